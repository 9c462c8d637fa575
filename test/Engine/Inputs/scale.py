"""Prints a program of a given shape and size. Usage: scale.py SHAPE COUNT"""

import sys

shape, count = sys.argv[1], int(sys.argv[2])
print("#include <cuda_runtime.h>\n#define TEN(x) x x x x x x x x x x")
if shape == "chain":
    print("float read0(float *p) { return p[3]; }\nvoid drop0(float *p) { cudaFree(p); }")
    for i in range(count):
        print(f"float read{i + 1}(float *p) {{ return read{i}(p); }}")
        print(f"void drop{i + 1}(float *p) {{ drop{i}(p); }}")
    print("int main() { float *d, *h; cudaMalloc(&d, 64); cudaMallocHost(&h, 64);")
    print(f"  read{count}(h); read{count}(d); drop{count}(d); drop{count}(h); }}")
else:
    print("static void clear(float *d) { TEN(TEN(cudaMemset(d, 0, 16);)) }")
    for i in range(count):
        print(f"void api{i}() {{ float *d; cudaMalloc(&d, 16); TEN(clear(d);) cudaFree(d); }}")
    print("static void by(int m) { float *h; cudaMallocHost(&h, 16);")
    print("  if (m == 0) { cudaFreeHost(h); return; }\n  cudaFree(h); }\nvoid last() { by(0); }")
