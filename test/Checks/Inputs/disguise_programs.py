"""Writes programs with marked faults, each changed in ways that must not change a finding.

A program is a generated one together with some of the pieces below, which are unrelated to it and
to each other. Its names are replaced, its definitions shuffled, and comments put between its lines.
"""

import argparse
import random
import re
from pathlib import Path

import generate_programs

# Names that start with `my_` are replaced, and so is COUNT.
PIECES = (
    """MEMSPACE_USES_ON_DEVICE(0) void my_use(float *);
void my_stack() { float my_rows[64];
my_use(my_rows); // expect: memspace-host-kernel-arg
}""",
    """MEMSPACE_EFFECTS("copy(to=0, from=1, to-side=device, from-side=host)")
void my_put(void *, const void *);
void my_upload() { float my_first[4] = {}, my_second[4] = {};
my_put(my_first, my_second); // expect: memspace-copy-direction
}""",
    """void my_product(const float *A, const float *values, float *C, const float *sendbuff);
void my_on_host() { float my_matrix[4] = {}; my_product(my_matrix, my_matrix, my_matrix, 0); }""",
    """__device__ int my_counter;
int my_peek() {
return my_counter; // expect: memspace-device-deref
}""",
    """#define my_qualifier __device__
my_qualifier int my_total;
int my_look() {
return my_total; // expect: memspace-device-deref
}""",
    """#define my_unified __device__ __managed__
my_unified int my_shared;
int my_read() { return my_shared; }""",
    """void my_pin(int my_count) { void *my_block = malloc(my_count * COUNT);
if (my_count == COUNT) return;
cudaHostRegister(my_block, my_count * COUNT, 0);
cudaHostRegister(my_block, my_count * COUNT, 0); // expect: memspace-invalid-mapping
cudaHostUnregister(my_block); free(my_block); }""",
    """static int my_depth(int my_level) { return my_level > 0 ? my_depth(my_level - 1) + 1 : 0; }
float my_fetch(const float *my_source) { float *my_sum; cudaMallocHost(&my_sum, sizeof(float));
cudaMemcpyAsync(my_sum, my_source, sizeof(float), cudaMemcpyDeviceToHost, 0);
my_depth(3);
float my_value = *my_sum; // expect: memspace-unsynchronized-access
cudaFreeHost(my_sum); return my_value; }""",
    """MEMSPACE_EFFECTS("allocate(to=*0, space=device, family=cudaFree)") void my_get(void **);
void my_drop() { void *my_memory; my_get(&my_memory);
free(my_memory); // expect: memspace-mismatched-free "use cudaFree"
}""",
    """MEMSPACE_EFFECTS("access(pointer=0, side=device, mode=read)") void my_touch(void *);
void my_stale(void *my_old, void *my_other) { cudaFree(my_old); my_touch(my_other);
cudaFree(my_old); // expect: memspace-double-free
}""",
    """MEMSPACE_EFFECTS("access(pointer=0, side=cpu, mode=read)") void my_scan(void *, int *);
void my_maybe(void *my_text) { int my_found = 0; my_scan(my_text, &my_found);
void *my_pinned; cudaMallocHost(&my_pinned, COUNT);
if (my_found) cudaFree(my_pinned); // expect: memspace-mismatched-free
else cudaFreeHost(my_pinned); }""",
    """MEMSPACE_RETURNS_MEMORY(host, 0, release_text) void *my_text_of(size_t);
void my_note() { static_cast<char *>(my_text_of(COUNT))[0] = 1; }""",
)

# What generate_programs.py calls its own functions, classes and variables.
OWN_NAME = re.compile(
    r"\b(my_\w+|\w+_step(?:_outer)?|(?:device|host)(?:_value)?|scale|Pair|Nested|inner|[dhns])\b"
    r"(?<!=device)(?<!=host)(?<!MEMORY\(host)"  # These are words of an annotation.
)
MISLEADING_NAMES = (
    "clear", "clEnqueue", "cudaFreeAll", "cudaMallocMine", "cuMemRelease", "custom", "cublasMul",
    "curveSetValues", "cusparseSolve", "ncclShare", "waitFor", "WaitAll", "log_printf", "Graph",
    "smart_ptr", "managed", "memcpy_to", "my_sizeof", "d_", "h_", "pinned", "Synchronize", "plain",
)  # fmt: skip
COMMENTS = (
    "// This is managed by the scheduler.",
    "/* __managed__ */",
    "/* __device__ */",
    "// was: #pragma acc parallel",
    "/*\n#pragma omp target teams\n*/",
    '// _Pragma("acc kernels")',
    "// cudaDeviceSynchronize(); cudaFree(p); return;",
    "// 712 means that it is already registered",
    "/* #define CUDA_API_PER_THREAD_DEFAULT_STREAM */",
)


def rename(rng: random.Random, text: str) -> str:
    names: dict[str, str] = {}

    def replacement(match: re.Match[str]) -> str:
        return names.setdefault(match[0], f"{rng.choice(MISLEADING_NAMES)}{len(names)}")

    def in_line(line: str) -> str:
        code, mark, check = line.partition("// expect")
        return OWN_NAME.sub(replacement, code) + mark + check

    return "\n".join(map(in_line, text.split("\n")))


def disguised(seed: str) -> str:
    rng = random.Random(seed)
    definitions, main = generate_programs.parts(seed, rng.choice((None, *generate_programs.FAULTS)))
    definitions += rng.sample(PIECES, rng.randrange(len(PIECES) // 2, len(PIECES)))
    rng.shuffle(definitions)
    text = "\n".join(
        ["#include <memspace/annotations.hpp>", generate_programs.PRELUDE, *definitions, main]
    )
    text = rename(rng, text).replace("COUNT", str(rng.choice((600, 711, 712, 713))))
    return "".join(
        f"{rng.choice(COMMENTS)}\n{line}\n" if rng.random() < 0.5 else f"{line}\n"
        for line in text.split("\n")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=36)
    args = parser.parse_args()
    args.output.mkdir(parents=True)
    for number in range(args.count):
        (args.output / f"{number}.cu").write_text(disguised(f"{args.seed}/{number}"))


if __name__ == "__main__":
    main()
