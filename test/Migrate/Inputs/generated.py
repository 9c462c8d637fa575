"""Migrates random programs, and compares the calls that they make before and after.

A program is a series of scenes. Each takes one way to hold a pointer, one allocator and a few
ordinary uses; some also get a trap, which a careless rewrite would turn into another program. All
the allocations of the scenes without a trap have to be typed.
"""

import argparse
import difflib
import random
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from string import Template

SCENES = 36
TRAPS = 8
# migrate is told only of the first.
CONFIGURATIONS = (["-DNDEBUG"], ["-DOTHER"])

PROLOGUE = """\
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>
#include <type_traits>
#include <vector>
inline void show(const void *) { puts("an address"); }
template <class T> void show(const T *) { puts("a pointer"); }
template <class T, class = typename T::value_type> void show(T) { puts("a class"); }
#ifdef OTHER
#define LOG(x) show(x)
#define TRACE(x) show(x)
#define CHECK(call) if ((call) != cudaSuccess) abort()
#else
#define LOG(x)
#define TRACE(x) (void)(x)
#define CHECK(call) call
#endif
"""

# In a fragment, $p is the pointer, $T its element, $n a count and $k the scene's number.
ALLOCATORS = {
    "device": ("cudaMalloc($out, $n * sizeof($T))", "cudaFree"),
    "managed": ("cudaMallocManaged($out, $n * sizeof($T))", "cudaFree"),
    "pinned": ("cudaMallocHost($out, $n * sizeof($T))", "cudaFreeHost"),
}


@dataclass
class Holder:
    pointer: str
    local: str = ""
    outside: str = ""


HOLDERS = [
    Holder("p$k", "$T *p$k;"),
    Holder("p$k", "$T spare = 0, *p$k = NULL;"),
    Holder("p$k", outside="static $T *p$k;"),
    Holder("p$k[1]", "$T *p$k[2];"),
    Holder("p$k[1]", "std::vector<$T *> p$k(2);"),
    Holder("s.p$k", "S$k s;", "struct S$k { int n; $T *p$k; };"),
    Holder("s$k.p$k", outside="struct S$k { $T *p$k; int n; }; S$k s$k;"),
]

# Each is what stands before the scene's function, and what stands in it.
USES = [
    ("", "cudaMemset($p, $k, $n * sizeof($T));"),
    ("", "cudaMemset(&$p[1], 1, sizeof($T));"),
    ("", "{ $T h[$n] = {1}; cudaMemcpy($p, h, sizeof h, cudaMemcpyDefault); }"),
    ("", '{ $T h; cudaMemcpy(&h, $p + 1, sizeof h, cudaMemcpyDefault); printf("%g\\n", 1. * h); }'),
    ("", "{ char *bytes = (char *)$p; cudaMemset(bytes + 1, 2, 1); }"),
    ("", "{ auto alias = $p; if (alias) cudaMemset(++alias, 3, 1); }"),
    ("", "[&] { cudaMemset($p, 4, 2); }();"),
    ("static void wipe$k($T *all) { cudaMemset(all, 0, $n * sizeof *all); }", "wipe$k($p);"),
    ("template <class E> void zero$k(E *one) { cudaMemset(one, 0, sizeof(E)); }", "zero$k($p);"),
    ("template <class P> void keep$k(P &a) { P b = a; a = b; }", "keep$k($p);"),
]

BOX = "struct Box$k { $T *in$k; char last; };"
BOXED = "Box$k box; box.in$k = $p; cudaMemset(box.in$k, 0, 1);"
SIZE = 'printf("%zu\\n", sizeof({}));'
TRAP_KINDS = [
    (
        "template <class P> void size$k(P &) { " + SIZE.format("std::remove_pointer_t<P>") + " }",
        "size$k($p);",
    ),
    (
        "template <class P> void test$k(P &a) {\n"
        "  if constexpr (std::is_pointer_v<P>) cudaMemset(a, 5, 1); }",
        "test$k($p);",
    ),
    (
        "template <class P> constexpr int rank$k = 0;\n"
        "template <class P> constexpr int rank$k<P *> = 1;\n"
        'template <class P> void tell$k(P &) { printf("%d\\n", rank$k<P>); }',
        "tell$k($p);",
    ),
    (
        'void pick$k(const $T *) { puts("plain"); }\n'
        'template <class A, class = typename A::value_type> void pick$k(A) { puts("any"); }',
        "pick$k($p);",
    ),
    (BOX, BOXED + ' printf("%d\\n", std::is_trivial<Box$k>::value);'),
    (BOX + " struct More$k : Box$k { char next; };", BOXED + SIZE.format("More$k")),
    (BOX.replace("};", "} __attribute__((packed));"), BOXED + SIZE.format("box")),
    ("", "assert((uintptr_t)$p % 2 == 0);"),
    ("", "LOG($p);"),
    ("", "TRACE($p);"),
    ("", "\n#ifdef OTHER\nshow($p);\n#endif\n"),
    ("", "\n#if OTHER == 1\nshow($p);\n#endif\n"),
    ("#define SHOW$k show($p)", "\n#ifndef NDEBUG\nSHOW$k;\n#endif\n"),
    (
        "",
        "{\n#ifdef OTHER\nif (rand() < 0) goto out$k;\n#endif\n"
        "$T *late; late = $p; cudaMemset(late, 0, 1); out$k:; }",
    ),
]


def scene(number: int, trap: tuple[str, str] | None, rng: random.Random) -> str:
    holder = rng.choice(HOLDERS)
    allocate, release = ALLOCATORS[rng.choice(sorted(ALLOCATORS))]
    parts = rng.sample(USES, rng.randint(1, 4)) + ([trap] if trap else [])
    rng.shuffle(parts)
    text = "\n".join(
        [
            holder.outside,
            *(outside for outside, _ in parts),
            "void scene$k() {",
            holder.local,
            rng.choice(["{};", "CHECK({});"]).format(allocate),
            *(inside for _, inside in parts),
            f"{release}($p);",
            "}\n",
        ]
    )
    text = text.replace("$out", rng.choice(["&$p", "(void **)&$p"])).replace("$p", holder.pointer)
    element = rng.choice(["char", "short", "int", "float"])
    return Template(text).substitute(k=number, T=element, n=rng.randint(3, 40))


def generate(seed: int) -> str:
    rng = random.Random(seed)
    # Consecutive seeds go through all the kinds.
    traps: list[tuple[str, str] | None] = [
        TRAP_KINDS[(seed * TRAPS + index) % len(TRAP_KINDS)] for index in range(TRAPS)
    ]
    traps += [None] * (SCENES - TRAPS)
    rng.shuffle(traps)
    scenes = "".join(scene(number, trap, rng) for number, trap in enumerate(traps))
    calls = " ".join(f"scene{number}();" for number in range(SCENES))
    return f"{PROLOGUE}{scenes}int main() {{ {calls} }}\n"


def trace(folder: Path, build: list[str]) -> list[str]:
    subprocess.run([*build, "main.cpp", "-o", "../program"], cwd=folder, check=True)
    return subprocess.check_output([folder.parent / "program"], text=True).splitlines()


def check(seed: int, folder: Path, build: list[str]) -> str | None:
    """Returns what is wrong, if anything."""
    (folder / ".git").mkdir(parents=True)
    (folder / "main.cpp").write_text(generate(seed))
    before = [trace(folder, build + flags) for flags in CONFIGURATIONS]
    log = subprocess.check_output(
        ["memspace", "migrate", "--write", "--", *CONFIGURATIONS[0]],
        cwd=folder,
        stderr=subprocess.STDOUT,
        text=True,
    )
    for flags, expected in zip(CONFIGURATIONS, before, strict=True):
        if difference := list(difflib.unified_diff(expected, trace(folder, build + flags))):
            return "\n".join([f"the calls differ with {flags[0]}", *difference])
    summary = re.search(rf"typed (\d+) of {SCENES} GPU", log)
    if not summary or int(summary[1]) < SCENES - TRAPS:
        return f"too little was typed\n{log}"
    print(f"seed {seed}: {summary[0]} allocations, {len(before[0])} lines alike")
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", required=True)
    parser.add_argument("--work", type=lambda name: Path(name).resolve(), required=True)
    parser.add_argument("compiler", nargs="+", help="with the flags that find the headers")
    options = parser.parse_args()
    options.work.mkdir(parents=True)
    recorder = options.work / "recorder.o"
    source = Path(__file__).with_name("recorder.cpp")
    subprocess.run([*options.compiler, "-c", source, "-o", recorder], check=True)
    for seed in options.seeds:
        if fault := check(seed, options.work / str(seed), [*options.compiler, str(recorder)]):
            print(f"seed {seed}: {fault}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
