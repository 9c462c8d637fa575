// Pools, pitched memory, and addresses that the program does not allocate itself.
// RUN: %verify %s
#include "Inputs/common.h"
#include <cuda.h>

static cudaMemPool_t poolOf(cudaMemAllocationType type, cudaMemLocationType where) {
  cudaMemPoolProps props; memset(&props, 0, sizeof props); props.allocType = type; props.location.type = where;
  cudaMemPool_t pool; cudaMemPoolCreate(&pool, &props); return pool;
}
static float *from(cudaMemPool_t pool) { float *p; cudaMallocAsync(&p, 16, pool, 0); cudaStreamSynchronize(0); return p; }

void devicePool() { float *p = from(poolOf(cudaMemAllocationTypePinned, cudaMemLocationTypeDevice)); p[0] = 1; cudaFree(p); } // expect: memspace-device-deref
void defaultPool() { CUmemoryPool pool; cuDeviceGetDefaultMemPool(&pool, 0); float *p = from(pool); p[0] = 1; cudaFree(p); } // expect: memspace-device-deref
void hostPool(float *d) { float *p = from(poolOf(cudaMemAllocationTypePinned, cudaMemLocationTypeHostNuma)); p[0] = 1; cudaMemcpy(d, p, 16, H2D); update<<<1, 1>>>(p); cudaFreeAsync(p, 0); }
void hostPoolRelease() { cudaFreeHost(from(poolOf(cudaMemAllocationTypePinned, cudaMemLocationTypeHost))); } // expect: memspace-mismatched-free
#if CUDART_VERSION >= 13000
void managedPool() { float *p = from(poolOf(cudaMemAllocationTypeManaged, cudaMemLocationTypeDevice)); p[0] = 1; cudaFreeAsync(p, 0); }
#endif
void unknownPool(cudaMemPool_t pool) { float *p = from(pool); p[0] = 1; cudaFreeAsync(p, 0); }
void unknownPoolRelease(cudaMemPool_t pool) { free(from(pool)); } // expect: memspace-mismatched-free

// Stream-ordered memory outlives its context, and lies on its stream's device.
void afterReset() { cudaSetDevice(0); float *p; cudaMallocAsync(&p, 16, 0); cudaDeviceReset(); cudaMemset(p, 0, 16); cudaFreeAsync(p, 0); }
void afterContext(CUcontext other) { CUcontext c; cuCtxCreate(&c, nullptr, 0, 0); CUdeviceptr p; cuMemAllocAsync(&p, 16, 0); cuCtxDestroy(c); cuCtxSetCurrent(other); cuMemsetD8(p, 0, 16); cuMemFreeAsync(p, 0); }
void streamsDevice() { cudaSetDevice(1); cudaStream_t s = newStream(); cudaSetDevice(0); float *p; cudaMallocAsync(&p, 16, s); cudaSetDevice(1); update<<<1, 1>>>(p); cudaFreeAsync(p, 0); }
void currentDevice() { cudaSetDevice(1); cudaStream_t s = newStream(); cudaSetDevice(0); float *p; cudaMallocAsync(&p, 16, s); cudaStreamSynchronize(s); update<<<1, 1>>>(p); cudaFreeAsync(p, 0); } // expect: memspace-wrong-context
void callersStream(cudaStream_t s) { cudaSetDevice(0); float *p; cudaMallocAsync(&p, 16, s); cudaSetDevice(1); update<<<1, 1, 0, s>>>(p); cudaFreeAsync(p, s); }

// Rows are padded.
struct Image {
  float *d; size_t pitch;
  Image(size_t w, size_t h) { cudaMallocPitch(&d, &pitch, w * sizeof(float), h); }
  ~Image() { cudaFree(d); }
};
void packed(int w, int h) { Image x(w, h); float *p = new float[w * h]; cudaMemcpy(x.d, p, x.pitch * h, H2D); delete[] p; } // expect: memspace-size-mismatch "padding"
void packedByDriver() { CUdeviceptr d; size_t pitch; char h[100][8]; cuMemAllocPitch(&d, &pitch, 100, 8, 4); cuMemcpyDtoH(h, d, 8 * pitch); cuMemFree(d); } // expect: memspace-size-mismatch
void oneRowMore() { Image x(100, 8); cudaMemset(x.d, 0, x.pitch * 9); } // expect: memspace-size-mismatch
void paddedBranch() { Image x(100, 8); if (x.pitch != 400) x.d[0] = 1; } // expect: memspace-device-deref
void wholeUnits() { Image x(1024, 8); static float h[8][1024]; cudaMemcpy(h, x.d, x.pitch * 8, D2H); }
void tested(int w, int h) { Image x(w, h); float *p = new float[w * h]; if (x.pitch == w * sizeof(float)) cudaMemcpy(p, x.d, x.pitch * h, D2H); delete[] p; }
void paddedToo(int w, int h) { Image x(w, h); void *p = malloc(x.pitch * h); cudaMemcpy(p, x.d, x.pitch * h, D2H); cudaMemset(x.d, 0, x.pitch * h); free(p); }
void intoPadding() { Image x(100, 8); cudaMemset(x.d, 0, 512 * 8); }

// Memory that belongs to something else.
void graphics(cudaGraphicsResource_t r) { float *p; size_t n; cudaGraphicsResourceGetMappedPointer((void **)&p, &n, r); p[0] = 1; } // expect: memspace-device-deref
void graphicsInKernel(cudaGraphicsResource_t r) { float *p; size_t n; cudaGraphicsResourceGetMappedPointer((void **)&p, &n, r); update<<<1, 1>>>(p); cudaGraphicsUnmapResources(1, &r); }
static float *reserved(CUmemLocationType where) {
  CUdeviceptr p; cuMemAddressReserve(&p, 1 << 21, 0, 0, 0); CUmemAccessDesc access = {}; access.location.type = where;
  cuMemSetAccess(p, 1 << 21, &access, 1); return (float *)p;
}
void reservedForDevice() { reserved(CU_MEM_LOCATION_TYPE_DEVICE)[0] = 1; } // expect: memspace-device-deref
void reservedForHost() { reserved(CU_MEM_LOCATION_TYPE_HOST_NUMA)[0] = 1; }

// Calls without a row.
void retire(void *);
void handedOver() { cudaUserObject_t owner; cudaUserObjectCreate(&owner, deviceFloats(4), retire, 1, cudaUserObjectNoDestructorSync); }
void handedBack() { CUdeviceptr base; cuMemGetAddressRange(&base, nullptr, (CUdeviceptr)(deviceFloats(4) + 1)); cuMemFree(base); }
void releasedIntoGraph(cudaGraph_t g, float *to) {
  float *d = deviceFloats(4); cudaFree(d); cudaGraphNode_t node;
  cudaGraphAddMemcpyNode1D(&node, g, nullptr, 0, to, d, 16, D2D); // expect: memspace-use-after-free
}

// A string named a symbol until CUDA 5.
void byName(const float *h) { cudaMemcpyToSymbol("w", h, 64 * sizeof(float)); }

// An index into one member does not reach another.
struct Painter { int *before; float *layers[6]; int *after; };
int neighbours(Painter *p, int n) { for (int i = 0; i < n; ++i) cudaMalloc(&p->layers[i], 16); return *p->before + *p->after; }
void notANeighbour(Painter *p, int k) { int local; p->before = p->after = &local; update<<<1, 1>>>(p->layers[k]); }
