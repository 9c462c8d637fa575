// What existing CUDA code writes still compiles once its declarations are typed, without warnings
// and without exceptions.
// RUN: %nvcc -std=c++17 -I%root/include -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror,-fno-exceptions -c %s -o %t
// RUN: %clang_cuda -std=c++17 -fno-exceptions -O1 --cuda-host-only -c %s -o %t
// RUN: %clang_cuda -std=c++17 -fno-exceptions -O1 --cuda-device-only -c %s -o %t
// RUN: g++ %cxx_flags -std=c++17 -fno-exceptions -x c++ -c %s -o %t

#include <memspace/memspace.hpp>

#include <cstdlib>
#include <cstring>

using namespace memspace;

namespace {
struct particle {
  float x, y;
};
} // namespace

struct host_array {
  host_array();
  host_array(const host_array &) = delete;
  operator float *();
};

struct tree {
  device_ptr<tree> parent;
  device_span<tree> children;
};
tree copy_of(const tree &node) { return node; }

struct state {
  device_ptr<float> values;
  pinned_ptr<float> staging[2];
};
state global;
device_ptr<int> global_pointer = NULL;

// The overloads hide nothing, so the runtime's functions still have one address.
cudaError_t (*release)(void *) = +&cudaFree;
static_assert(sizeof(device_ptr<float>) == sizeof(void *));
static_assert(sizeof(mapped_ptr<float>) == 2 * sizeof(void *));
static_assert(std::is_trivially_copyable_v<state> && std::is_standard_layout_v<state>);

#ifdef __CUDACC__
__constant__ float table[16];
__device__ device_ptr<float> pointer_on_device;
__global__ void plain(const float *__restrict__ in, float *out, void *any) { *out = *in + !any; }
template <class T>
__global__ void deduced(T *out) {
  *out = 1;
}
__host__ __device__ inline float first_x(device_ptr<particle> p) { return p->x + p[1].y; }
__global__ void typed(device_ptr<particle> p, managed_ptr<float> m) { *m = first_x(p); }
__global__ void whole(state s) { s.values[threadIdx.x] = 0; }
#else
float table[16];
#endif

int allocate_and_copy(std::size_t bytes, cudaStream_t stream, cudaArray_t array) {
  device_ptr<float> d = 0, other = nullptr;
  device_ptr<void> bytes_only;
  device_ptr<particle> particles;
  pinned_ptr<float> h;
  mapped_ptr<float> m;
  managed_ptr<float> u;
  float stack[4] = {}, *raw = nullptr;
  const float *const_raw = stack;
  std::size_t pitch = 0;

  cudaMalloc(&d, bytes);
  cudaMalloc(&bytes_only, bytes);
  cudaMalloc(&particles, bytes);
  cudaMallocPitch(&other, &pitch, bytes, 4);
  cudaMallocAsync(&other, bytes, 0);
  cudaMallocHost(&h, bytes);
  cudaHostAlloc(&m, bytes, cudaHostAllocMapped);
  cudaMallocManaged(&u, bytes);
  cudaHostGetDevicePointer(&other, h, 0);
  cudaHostGetDevicePointer(&other, stack, 0);
  cudaHostGetDevicePointer(&raw, h, 0);
  cudaHostGetDevicePointer((void **)&raw, m, 0);
  if (!d || d == NULL || 0 == h || nullptr != other || (d && h) || d + 1 < other)
    return 1;

  h[0] = *m + u[bytes] + (&h[1])[0];
  cudaMemcpy(d + 1, stack, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(d + bytes, const_raw, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(&stack[1], 1 + d, bytes, cudaMemcpyDeviceToHost);
  cudaMemcpy((void *)raw, bytes_only, bytes, cudaMemcpyDefault);
  cudaMemcpy(bytes_only, h, bytes, cudaMemcpyHostToDevice);
  host_array wrapped;
  cudaMemcpy(wrapped, d, bytes, cudaMemcpyDeviceToHost);
  cudaMemcpy(raw, &d, sizeof d, cudaMemcpyHostToDevice);
  cudaMemcpyAsync(d, h, bytes, cudaMemcpyHostToDevice, 0);
  cudaMemcpyAsync(stack, d, bytes, cudaMemcpyDeviceToHost, stream);
  cudaMemcpy2D(other, pitch, stack, 8, 8, 2, cudaMemcpyHostToDevice);
  cudaMemcpy2DAsync(h, 8, other, pitch, 8, 2, cudaMemcpyDeviceToHost);
  cudaMemcpy2DToArray(array, 0, 0, h, 8, 8, 2, cudaMemcpyHostToDevice);
  cudaMemcpy2DToArrayAsync(array, 0, 0, h, 8, 8, 2, cudaMemcpyHostToDevice);
  cudaMemcpy2DFromArray(d, 8, array, 0, 0, 8, 2, cudaMemcpyDeviceToDevice);
  cudaMemcpy2DFromArrayAsync(d, 8, array, 0, 0, 8, 2, cudaMemcpyDeviceToDevice, stream);
  cudaMemcpyPeer(d, 0, other, 1, bytes);
  cudaMemcpyPeerAsync(d, 0, raw, 1, bytes, stream);
  cudaMemcpyToSymbol(table, h, bytes);
  cudaMemcpyToSymbolAsync(table, d, bytes, 0, cudaMemcpyDeviceToDevice, stream);
  cudaMemcpyFromSymbol(h, table, bytes);
  cudaMemcpyFromSymbolAsync(h, table, bytes);
  cudaGetSymbolAddress(&other, table);
  cudaMemset(d, 0, bytes);
  cudaMemsetAsync(u, 0, bytes, NULL);
  cudaMemset2D(other, pitch, 0, 8, 2);
  cudaMemset2DAsync(other, pitch, 0, 8, 2, stream);
  cudaMemPrefetchAsync(u, bytes, cudaCpuDeviceId);
  cudaMemAdvise(u, bytes, cudaMemAdviseSetReadMostly, 0);
#if CUDART_VERSION >= 12020
  cudaMemPrefetchAsync(u, bytes, cudaMemLocation{}, 0, stream);
  cudaMemAdvise(u, bytes, cudaMemAdviseSetReadMostly, cudaMemLocation{});
#endif
  cudaStreamAttachMemAsync(stream, u);

  auto *heap = static_cast<state *>(malloc(sizeof(state)));
  heap->values = NULL;
  cudaMalloc(&heap->values, bytes);
  cudaMallocHost(&global.staging[1], bytes);

#ifdef __CUDACC__
  cudaMalloc(&d, 4 * sizeof(*d) + sizeof d[0]);
  cudaMemcpyToSymbol(pointer_on_device, &d, sizeof d);
  plain<<<1, 1>>>(kernel_arg(d + 1), kernel_arg(m), kernel_arg(u));
  deduced<<<1, 1>>>(kernel_arg(d).get());
  deduced<float><<<1, 1>>>(kernel_arg(d));
  typed<<<1, 1>>>(kernel_arg(particles), kernel_arg(u));
  typed<<<1, 1>>>(particles, u);
  whole<<<1, 1>>>(*heap);
#endif

  cudaFree(heap->values);
  free(heap);
  cudaFreeAsync(other, stream);
  cudaFreeHost(h);
  cudaFreeHost(m);
  cudaFree(u);
  return cudaFree(d);
}
