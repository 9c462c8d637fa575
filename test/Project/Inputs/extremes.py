"""Writes machine-made programs of extreme shapes, each with one wrong release on its last line."""

import sys
from pathlib import Path

START = "int main(int n, char **v) { void *p; cudaMallocHost(&p, 4);\n"
PROGRAMS = {
    "long": START + "n += v[0][n];\n" * 100_000,
    "branches": START + "if (v[0][0]) n++;\n" * 5_000,
    "nested": START + "if (n) {\n" * 1_000 + "n++;" + "}" * 1_000,
    "loops": START + "for (int i = 0; i < n; i++)\n" * 100 + "v[0][0]++;",
    "expression": START + "n = n" + " + n" * 20_000 + ";",
    "chain": "void f0(void *p) { cudaMemset(p, 0, 4); }\n"
    + "".join(f"void f{i + 1}(void *p) {{ f{i}(p); }}\n" for i in range(5_000))
    + START
    + "{ void *q; cudaMalloc(&q, 4); f5000(q); cudaFree(q); }",
    "recursion": "void b(int); void a(int n) { if (n) { b(n - 1); b(n - 2); } }\n"
    + "void b(int n) { void *q; cudaMalloc(&q, 4); a(n); a(n / 2); cudaFree(q); }\n"
    + START
    + "a(n);",
}

folder = Path(sys.argv[1])
folder.mkdir()
for name, text in PROGRAMS.items():
    (folder / f"{name}.c").write_text(f"#include <cuda_runtime.h>\n{text}\ncudaFree(p); }}\n")
