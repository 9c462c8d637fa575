"""Writes a program that comes up against one of the engine's limits: limits.py SHAPE SIZE."""

import sys

TEN = "#define TEN(x) x x x x x x x x x x\n"


def calls(depth: int) -> str:
    """A host read of device memory, at the end of a chain of calls."""
    chain = "".join(f"float f{i + 1}(float *p) {{ return f{i}(p); }}\n" for i in range(depth))
    main = f"int main() {{ float *d; cudaMalloc(&d, 4 * sizeof(float)); return f{depth}(d); }}\n"
    return "float f0(float *p) { return p[0]; }\n" + chain + main


def methods(count: int) -> str:
    """The last method releases what the destructor releases too."""
    harmless = "".join(f"  void m{i}() {{ cudaMemset(d, 0, 4); }}\n" for i in range(count))
    return (
        "struct S {\n  char *d;\n  S() { cudaMalloc(&d, 4); }\n  ~S() { cudaFree(d); }\n"
        + harmless
        + "  void close() { cudaFree(d); }\n};\n"
    )


def entries(count: int) -> str:
    """Costly entry points, and then a fault in a branch that no call takes."""
    busy = "".join(
        f"void api{i}() {{ char *d; cudaMalloc(&d, 4); work(d); cudaFree(d); }}\n"
        for i in range(count)
    )
    return (
        TEN
        + "static void work(char *d) { TEN(TEN(cudaMemset(d, 0, 4);)) }\n"
        + busy
        + "static void drop(void *p) { cudaFree(p); }\n"
        + "static void by(int m) { void *h; cudaMallocHost(&h, 4);\n"
        + "  if (m == 0) cudaFreeHost(h); else drop(h); }\n"
        + "void last() { by(0); }\n"
    )


def effort(levels: int) -> str:
    """Host code that is too long to follow, and is given device memory."""
    nest = "".join(
        f"static void l{i + 1}(float **p) {{ l{i}(p); l{i}(p); }}\n" for i in range(levels)
    )
    main = f"int main() {{ float *d[2]; cudaMalloc(d, 4); l{levels}(d); cudaFree(d[0]); }}\n"
    return "static void l0(float **p) { while (!p[1]) p[1] = p[0]; }\n" + nest + main


def kernel(length: int) -> str:
    """A kernel that follows a host pointer in its argument only after much other work."""
    return (
        TEN
        + "struct Arguments { float *device, *host; };\n__global__ void k(Arguments a) {\n"
        + "TEN(TEN(a.device[0] += 1;))\n" * length
        + "a.host[0] = 1; }\n"
        + "int main() { float h[1]; Arguments a{nullptr, h}; cudaMalloc(&a.device, 4);\n"
        + "  k<<<1, 1>>>(a); cudaFree(a.device); }\n"
    )


if __name__ == "__main__":
    shapes = {shape.__name__: shape for shape in (calls, methods, entries, effort, kernel)}
    print(shapes[sys.argv[1]](int(sys.argv[2])))
