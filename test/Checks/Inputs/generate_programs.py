"""Generates pairs of small CUDA programs: a correct one, and the same with one marked fault.

Each program moves data from a host buffer through a kernel and back. What varies is where its
pointers are kept, how each step reaches them, and the control flow around the steps.
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

PRELUDE = """\
#include <cstdlib>
#include <cstring>
#include <vector>
#define CHECK(call) do { if ((call) != cudaSuccess) std::exit(1); } while (0)
struct Pair { int tag; float *data; };
struct Nested { double weight; Pair inner[2]; };
static __global__ void scale(float *x) { x[threadIdx.x] *= 2; }
"""

# How to declare a place for the pointer X, and how to spell it.
HOLDERS = (
    ("float *X;", "X"),
    ("static float *X;", "X"),
    ("Pair X;", "X.data"),
    ("Nested X = {};", "X.inner[1].data"),
    ("Pair *X = new Pair;", "X->data"),
    ("float *X[3];", "X[2]"),
    ("std::vector<float *> X(2);", "X[1]"),
    ("float *X_value, **X = &X_value;", "(*X)"),
    ("union { void *untyped; float *typed; } X;", "X.typed"),
)

SIZE = "n * sizeof(float)"
UPLOAD = f"cudaMemcpyAsync(d, h, {SIZE}, cudaMemcpyHostToDevice, s);"
DOWNLOAD = f"cudaMemcpyAsync(h, d, {SIZE}, cudaMemcpyDeviceToHost, s);"
DEVICE_ALLOCATORS = (
    f"CHECK(cudaMalloc(&d, {SIZE}));",
    f"cudaMalloc((void **)&d, {SIZE});",
    f"CHECK(cudaMallocAsync(&d, {SIZE}, s));",
    f"{{ void *raw; CHECK(cudaMalloc(&raw, {SIZE})); d = static_cast<float *>(raw); }}",
)
PINNED_ALLOCATORS = (
    f"CHECK(cudaMallocHost(&h, {SIZE}));",
    f"cudaHostAlloc((void **)&h, {SIZE}, cudaHostAllocPortable);",
)
WAITS = (
    "CHECK(cudaStreamSynchronize(s));",
    "cudaDeviceSynchronize();",
    "while (cudaStreamQuery(s) != cudaSuccess) {}",
    "{ cudaEvent_t e; cudaEventCreate(&e); cudaEventRecord(e, s); cudaEventSynchronize(e); }",
)


@dataclass(frozen=True)
class Step:
    code: str  # In terms of the pointers d and h, the count n and the stream s.
    repeatable: bool = False
    check: str = ""


Steps = dict[str, Step]


def correct_steps(rng: random.Random) -> Steps:
    return {
        "allocate device": Step(rng.choice(DEVICE_ALLOCATORS)),
        "allocate host": Step(rng.choice(PINNED_ALLOCATORS)),
        "fill": Step(rng.choice(("h[0] = 1;", f"std::memset(h, 0, {SIZE});")), repeatable=True),
        "upload": Step(UPLOAD, repeatable=True),
        "launch": Step("scale<<<1, n, 0, s>>>(d);", repeatable=True),
        "download": Step(DOWNLOAD),
        "wait": Step(rng.choice(WAITS)),
        "read": Step("h[0] += h[n - 1];", repeatable=True),
        "free device": Step(rng.choice(("CHECK(cudaFree(d));", "cudaFreeAsync(d, s);"))),
        "free host": Step("cudaFreeHost(h);"),
    }


def rewrite(name: str, code: str, check: str, blame: str = "") -> Callable[[Steps], None]:
    """A fault that changes one step. `$` in the code is the old code. The finding is on `blame`."""

    def plant(steps: Steps) -> None:
        steps[name] = replace(steps[name], code=code.replace("$", steps[name].code))
        steps[blame or name] = replace(steps[blame or name], check=check)

    return plant


FAULTS = (
    rewrite("launch", "scale<<<1, n, 0, s>>>(h);", "pinned-kernel-arg"),
    rewrite("launch", "{ float local[64] = {}; scale<<<1, 64>>>(local); }", "host-kernel-arg"),
    rewrite("free host", "cudaFree(h);", "mismatched-free"),
    rewrite("free host", "std::free(h);", "mismatched-free"),
    rewrite("free device", "delete[] d;", "mismatched-free"),
    rewrite("free device", "cudaFree(d + 1);", "invalid-free"),
    rewrite("read", "h[0] = d[n - 1];", "device-deref"),
    rewrite("upload", UPLOAD.replace("HostToDevice", "DeviceToHost"), "copy-direction"),
    rewrite("free device", "$ cudaMemset(d, 0, 4);", "use-after-free"),
    rewrite("free host", "$ $", "double-free"),
    rewrite("allocate device", "$ $", "leak"),
    rewrite("download", DOWNLOAD.replace("float", "double"), "size-mismatch"),
    rewrite("wait", "", "unsynchronized-access", blame="read"),
    rewrite("free host", "cudaHostUnregister(h); $", "invalid-mapping"),
    rewrite("free host", "cudaDeviceReset(); $", "wrong-context"),
    rewrite(
        "allocate host",
        f"cudaHostAlloc(&h, {SIZE}, cudaHostAllocWriteCombined);",
        "write-combined-read",
        blame="read",
    ),
    rewrite(
        "upload",
        "{ static float rows[1 << 16]; cudaStream_t two[2]; float *into; "
        "cudaMalloc(&into, 2 * sizeof rows); "
        "cudaStreamCreate(&two[0]); cudaStreamCreate(&two[1]); "
        "for (int k = 0; k < 4; ++k) "
        "cudaMemcpyAsync(into + (k % 2 << 16), rows, sizeof rows, "
        "cudaMemcpyHostToDevice, two[k % 2]); "
        "cudaFree(into); }",
        "pageable-async-copy",
    ),
)


def route(rng: random.Random, name: str, body: str, places: str) -> tuple[str, str]:
    """Definitions, and a statement that runs the body with d and h bound to the places."""
    parameters = "float *&d, float *&h, int n, cudaStream_t s"
    arguments = f"{places}, n, s"
    function = f"static void {name}({parameters}) {{\n{body}\n}}\n"
    return rng.choice(
        (
            ("", f"[]({parameters}) {{\n{body}\n}}({arguments});"),
            (function, f"{name}({arguments});"),
            (function, f"{{ auto *call = {name}; call({arguments}); }}"),
            (
                f"template <class T> static void {name}(T *&d, T *&h, int n, cudaStream_t s) "
                f"{{\n{body}\n}}\n",
                f"{name}({arguments});",
            ),
            (
                f"{function}static void {name}_outer({parameters}) {{ {name}(d, h, n, s); }}\n",
                f"{name}_outer({arguments});",
            ),
            (
                f"namespace {{ struct {name} {{ float *&d, *&h; int n; cudaStream_t s;\n"
                f"void run() {{\n{body}\n}} }}; }}\n",
                f"{name}{{{arguments}}}.run();",
            ),
        )
    )


def surround(rng: random.Random, statement: str, repeatable: bool) -> str:
    """Control flow that runs the statement once, or at least once if it may be repeated."""
    forms = ["@", "@", "do { @ } while (0);", "if (n > 0) { @ }", "if (verbose) ++notes;\n@"]
    if repeatable:
        forms += ["for (int i = 0; i < 10; ++i) { @ }", "for (int i = 0; i < n; ++i) { @ }"]
    return rng.choice(forms).replace("@", statement)


def parts(seed: str, fault: Callable[[Steps], None] | None) -> tuple[list[str], str]:
    """Definitions that may come in any order, and main. A fault changes nothing else in them."""
    rng = random.Random(seed)
    steps = correct_steps(rng)
    if fault:
        fault(steps)
    count = rng.choice(("64", "argc + 16"))
    definitions = []
    statements = [f"const int n = {count};", "const bool verbose = argc > 3;", "int notes = 0;"]
    statements.append("if (n <= 0) return 1;")
    statements.append("cudaStream_t s;\nCHECK(cudaStreamCreate(&s));")
    places = []
    for name in ("device", "host"):
        declaration, place = rng.choice(HOLDERS)
        statements.append(declaration.replace("X", name))
        places.append(place.replace("X", name))
    for name, step in steps.items():
        body = step.code + (f" // expect: memspace-{step.check}" if step.check else "")
        definition, statement = route(
            rng, name.replace(" ", "_") + "_step", body, ", ".join(places)
        )
        definitions.append(definition)
        statements.append(surround(rng, statement, step.repeatable))
    main = "\n".join(["int main(int argc, char **) {", *statements, "return notes;", "}"])
    return definitions, main


def program(seed: str, fault: Callable[[Steps], None] | None) -> str:
    definitions, main = parts(seed, fault)
    return f"{PRELUDE}{''.join(definitions)}{main}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pairs", type=int, default=90)
    args = parser.parse_args()
    args.output.mkdir(parents=True)
    for number in range(args.pairs):
        seed = f"{args.seed}/{number}"
        fault = FAULTS[number % len(FAULTS)]
        (args.output / f"{number}-correct.cu").write_text(program(seed, None))
        (args.output / f"{number}-faulty.cu").write_text(program(seed, fault))


if __name__ == "__main__":
    main()
