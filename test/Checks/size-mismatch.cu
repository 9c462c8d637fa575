// RUN: %verify %s
#include "Inputs/common.h"
#include <cuda.h>
#include <vector>

__constant__ float weights[4];

void countInAllocation(const float *h, int n) { float *d; cudaMalloc(&d, n); cudaMemcpy(d, h, n * sizeof(float), H2D); cudaFree(d); } // expect: memspace-size-mismatch
void countInCopy(const float *h, int n) { float *d = deviceFloats(n); cudaMemcpy(d, h, n, H2D); cudaFree(d); } // expect: memspace-size-mismatch
void countInFill(int n) { float *d = deviceFloats(n); cudaMemset(d, 0, n); cudaFree(d); } // expect: memspace-size-mismatch
void constantCount() { const int n = 256; float h[n], *d = deviceFloats(n); cudaMemcpy(h, d, n, D2H); cudaFree(d); } // expect: memspace-size-mismatch
void area(const float *h, int w, int rows) { float *d = deviceFloats(w * rows); cudaMemcpy(d, h, w * rows, H2D); cudaFree(d); } // expect: memspace-size-mismatch
void vectorSize(const std::vector<float> &v) {
  float *d = deviceFloats(v.size());
  cudaMemcpy(d, v.data(), v.size(), H2D); // expect: memspace-size-mismatch
  cudaFree(d);
}
void decayed(float h[64]) { float *d = deviceFloats(64); cudaMemcpy(d, h, sizeof(h), H2D); cudaFree(d); } // expect: memspace-size-mismatch
void sizeOfVector() { std::vector<float> v(64); float *d = deviceFloats(64); cudaMemcpy(d, v.data(), sizeof(v), H2D); cudaFree(d); } // expect: memspace-size-mismatch
struct Big { double cells[8]; };
void sizeOfPointer() { Big *d; cudaMalloc(&d, sizeof(d)); cudaFree(d); } // expect: memspace-size-mismatch
void tableOfPointers(int n) { float **d; cudaMalloc(&d, n * sizeof(float)); cudaFree(d); } // expect: memspace-size-mismatch
void widerType(const double *h, int n) { float *d = deviceFloats(n); cudaMemcpy(d, h, n * sizeof(double), H2D); cudaFree(d); } // expect: memspace-size-mismatch
void oneMore(const float *h, int n) { float *d = deviceFloats(n); cudaMemcpy(d, h, (n + 1) * sizeof(float), H2D); cudaFree(d); } // expect: memspace-size-mismatch
void fromOffset(const float *h, int n) { float *d = deviceFloats(n); cudaMemcpy(d + 1, h, n * sizeof(float), H2D); cudaFree(d); } // expect: memspace-size-mismatch
void bytesAsOffset(const float *h) { float *d = deviceFloats(64); cudaMemcpy(d + 32 * sizeof(float), h, 128, H2D); cudaFree(d); } // expect: memspace-size-mismatch
void intoScalar(const double *d) { float x; cudaMemcpy(&x, d, sizeof(double), D2H); } // expect: memspace-size-mismatch
void intoSymbol(const float *h) { cudaMemcpyToSymbol(weights, h, 8 * sizeof(float)); } // expect: memspace-size-mismatch
void hostTooSmall(const float *d, int n) { float *h = (float *)malloc(n); cudaMemcpy(h, d, n * sizeof(float), D2H); free(h); } // expect: memspace-size-mismatch
void vectorObject(const float *d) { std::vector<float> v(64); cudaMemcpy(&v, d, 64 * sizeof(float), D2H); } // expect: memspace-size-mismatch
void bytesAsWords(size_t n) { CUdeviceptr d; cuMemAlloc(&d, n * sizeof(int)); cuMemsetD32(d, 0, n * sizeof(int)); cuMemFree(d); } // expect: memspace-size-mismatch
void hostFill(int n) { float *h = pinnedFloats(n); memset(h, 0, n * sizeof(double)); cudaFreeHost(h); } // expect: memspace-size-mismatch
void precedence(const float *h, int n) { float *d; cudaMalloc(&d, n + 1 * sizeof(float)); cudaMemcpy(d, h, (n + 1) * sizeof(float), H2D); cudaFree(d); } // expect: memspace-size-mismatch

// Correct code.
void pitched(float *h, int w, int rows) {
  float *d, *flat = deviceFloats(w * rows); size_t pitch;
  cudaMallocPitch(&d, &pitch, w * sizeof(float), rows);
  cudaMemset(d, 0, pitch * rows);
  cudaMemcpy2D(d, pitch, h, w * sizeof(float), w * sizeof(float), rows, H2D);
  cudaMemcpy2D(h, sizeof(float), d + w - 1, pitch, sizeof(float), rows, D2H);
  cudaMemcpy2D(flat, w * sizeof(float), (char *)d + pitch, pitch, w * sizeof(float), rows - 1, D2D);
  cudaFree(d); cudaFree(flat);
}
void bytesGiven(const float *h, size_t bytes) { float *d; cudaMalloc(&d, bytes); cudaMemcpy(d, h, bytes, H2D); cudaFree(d); }
void literals(const float *h, int n) { float *d; cudaMalloc(&d, n * 4); cudaMemcpy(d, h, n << 2, H2D); cudaMemset(d, 0, 4); cudaFree(d); }
void characters(const char *h, int n) { char *d; cudaMalloc(&d, n); cudaMemcpy(d, h, n, H2D); cudaFree(d); }
void partial(float *h, int n, int m) {
  float *d = deviceFloats(n);
  cudaMemcpy(h, d, sizeof(float), D2H);
  cudaMemcpy(h, d + n / 2, n / 2 * sizeof(float), D2H);
  cudaMemcpy(h, d + n - 1, sizeof(float), D2H);
  cudaMemcpy(h, d + 1, (n - 1) * sizeof(float), D2H);
  cudaMemcpy(h, d, m * sizeof(float), D2H);
  cudaFree(d);
}
void chunks(const float *h) {
  float *d = deviceFloats(1000);
  for (int at = 0; at < 1000; at += 256) cudaMemcpy(d + at, h + at, (1000 - at < 256 ? 1000 - at : 256) * sizeof(float), H2D);
  cudaFree(d);
}
void pointers(float **h, int n) { float **d; cudaMalloc(&d, n * sizeof(float *)); cudaMemcpy(d, h, n * sizeof(h[0]), H2D); cudaFree(d); }
void untypedPointers(void *h, int n) { void *d; cudaMalloc(&d, n * sizeof(void *)); cudaMemcpy(d, h, n * sizeof(void *), H2D); cudaFree(d); }
void vectorType(const float *h, int n) { float4 *d; cudaMalloc(&d, 4 * n * sizeof(float)); cudaMemcpy(d, h, n * sizeof(float4), H2D); cudaFree(d); }
void bitMask(int bits) { unsigned *d; cudaMalloc(&d, (bits + 31) / 32 * 4); cudaMemset(d, 0, bits / 8); cudaFree(d); }
void reserved(const float *d, int n) { std::vector<float> v; v.resize(n); cudaMemcpy(v.data(), d, n * sizeof(float), D2H); }
void quarterOfPlainBytes() { int *d; cudaMalloc(&d, 4096); for (size_t part = 1024; part <= 4096; part += 1024) cudaMemset(d, 0, part); cudaFree(d); }
void fillsTheOtherEnd() { float all[16] = {}; cudaMemcpyToSymbol(weights, all, 16); }

// One of several sizes equals the number of elements by chance.
void sweep() {
  float *h = pinnedFloats(4096), *d = deviceFloats(4096);
  for (int bytes = 8192; bytes >= 2048; bytes /= 2) cudaMemcpy(d, h, bytes, H2D);
  cudaFree(d); cudaFreeHost(h);
}

// The size of another type, and sizeof twice.
void smallerType(float4 *&d, int n) { cudaMalloc(&d, n * sizeof(float3)); } // expect: memspace-size-mismatch
void smallerTypeInVariable(short4 *&d, int n) { size_t bytes = sizeof(short3) * n; cudaMalloc((void **)&d, bytes); } // expect: memspace-size-mismatch
void twice(float *&d) { size_t bytes = 256 * sizeof(float); cudaMalloc(&d, bytes * sizeof(float)); } // expect: memspace-size-mismatch
void twiceInCopy(int *d, const int *h, int n) { size_t bytes = n * sizeof(int); cudaMemcpy(d, h, sizeof(int) * bytes, H2D); } // expect: memspace-size-mismatch
// Correct code.
void countsComponents(float3 *&d, int scalars) { cudaMalloc(&d, scalars * sizeof(float)); }
void countsBytes(float3 *&d, int bytes) { cudaMalloc(&d, bytes * sizeof(char)); }
void countsHalves(float4 *&d, int pairs) { cudaMalloc(&d, pairs * sizeof(float2)); }
void largerType(float3 *&d, int n) { cudaMalloc(&d, n * sizeof(float4)); }
void headerAndPayload(Big *&d, int n) { cudaMalloc(&d, sizeof(Big) + n * sizeof(float3)); }
void grownLater(float4 *&d, int n) { size_t bytes = n * sizeof(float3); bytes += 4 * n; cudaMalloc(&d, bytes); }
void backToCount(float *&d, int n) { size_t size = n * sizeof(float); size /= 4; cudaMalloc(&d, size * sizeof(float)); }
void countByQuotient(float *&d, size_t bytes) { size_t n = bytes / sizeof(float); cudaMalloc(&d, n * sizeof(float)); }
void counterForEachBit(int *&d, int words) { int bits = words * 8 * sizeof(int); cudaMalloc(&d, bits * sizeof(int)); }
void tableForEachDigit(int *&d) { const int bins = 256 * sizeof(int); cudaMalloc(&d, bins * sizeof(int)); }

// A number has no components, so another number's size is wrong for it, even where nothing is known of the block.
void halfAsMuch(double *&d, int n) { cudaMalloc((void **)&d, n * sizeof(float)); } // expect: memspace-size-mismatch "allows 4 bytes"
void halfCopied(double *d, const double *h, int n) { cudaMemcpy(d, h, n * sizeof(int), H2D); } // expect: memspace-size-mismatch "allows 4 bytes"
void halfCleared(double *d, int n) { const size_t bytes = sizeof(float) * n; cudaMemset(d, 0, bytes); } // expect: memspace-size-mismatch
// Correct code.
void sameSize(float *d, const float *h, int n) { cudaMemcpy(d, h, n * sizeof(int), H2D); }
void words(unsigned long long *&d, const unsigned long long *h, int n) { cudaMalloc(&d, 2 * n * sizeof(unsigned)); cudaMemcpy(d, h, 2 * n * sizeof(unsigned), H2D); }
void complexNumbers(float *d, const float *h, int n) { cudaMemcpy(d, h, n * sizeof(float2), H2D); }
void rawBytes(unsigned char *d, const unsigned char *h, int n) { cudaMemcpy(d, h, n * sizeof(float), H2D); }
void castWorkspace(double *work, int n) { cudaMemset((int *)work, 0, n * sizeof(int)); }
void intoWorkspace(double *work, const int *h, int n) { cudaMemcpy(work, h, n * sizeof(int), H2D); }
void roomForEither(float *&d, int n) { cudaMalloc(&d, n * sizeof(double)); cudaMemset(d, 0, n * sizeof(double)); }
void mayHaveRoom(float *d, const float *h, int n) { cudaMemcpy(d, h, n * sizeof(double), H2D); }
void halves(float *d, const float *h, int n) { cudaMemcpy(d, h, n * sizeof(unsigned short), H2D); }
void indicesBehind(double *&d, int n) { cudaMalloc(&d, n * (sizeof(double) + sizeof(int))); cudaMemset(d + n, 0, n * sizeof(int)); }
void pairsOfFloats(double *&d, int n) { cudaMalloc(&d, 2 * n * sizeof(float)); }
void halfOfThem(double *d, int n) { cudaMemset(d, 0, n / 2 * sizeof(float)); }
template <class T> void clearAs(double *work, int n) { cudaMemset(work, 0, n * sizeof(T)); }
template void clearAs<float>(double *, int);
void rowsOfTwo(float (*d)[2], int n) { cudaMemset(d, 0, 2 * n * sizeof(float)); }

// A literal size may equal the number of elements by chance.
static float *fourFloats, *inBytes, *inFloats;
void prepare() { cudaMalloc(&fourFloats, 4 * sizeof(float)); cudaMalloc(&inBytes, 64); cudaMalloc(&inFloats, 16 * sizeof(float)); }
void oneElement(const float *h) { cudaMemcpy(fourFloats, h, 4, H2D); }
void aQuarter(const float *h) { cudaMemcpy(inBytes, h, 16, H2D); }
void theCount(const float *h) { cudaMemcpy(inFloats, h, 16, H2D); } // expect: memspace-size-mismatch

// An allocator of bytes may keep them in any type. One that is given the typed pointer may not.
struct alignas(512) Unit { char first; };
static void reserveUnits(Unit **units, size_t size) { cudaMalloc(units, size); }
static void *reserveBytes(size_t size) { Unit *units; reserveUnits(&units, size); return units; }
void tableFromBytes(int n) { cudaFree(reserveBytes(n * sizeof(float *))); }
static void reserveBig(Big *&d, size_t size) { cudaMalloc(&d, size); } // expect: memspace-size-mismatch
void sizeOfPointerInCaller(int n) { Big *d; reserveBig(d, n * sizeof(d)); cudaFree(d); }
