// Everyday code needs no get(), and compiles without a warning.
// RUN: %nvcc -std=c++17 -I%root/include -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror --default-stream per-thread -c %s -o %t
// RUN: %clang_cuda -std=c++17 -isystem %cuda_path/include/cccl -fsyntax-only %s
// RUN: not %clang_cuda -std=c++17 -isystem %cuda_path/include/cccl -fsyntax-only --cuda-host-only -DWRONG %s 2>&1 | FileCheck %s

#include <memspace/interop/batched.hpp>
#include <memspace/intrinsics.hpp>
#include <memspace/memspace.hpp>
#include <memspace/resource.hpp>
#include <memspace/shared_buffer.hpp>

#include <cublas_v2.h>
#include <cuda/stream_ref>

namespace ms = memspace;
using floats = ms::device_buffer<float>;
using table = ms::device_buffer<ms::device_ptr<float>>;

__device__ float head(ms::device_span<const float> values) { return values[0]; }
__global__ void intrinsics(ms::readonly_span<float> in, ms::device_ptr<float> sum,
                           ms::managed_ptr<unsigned> count, ms::device_ptr<__half> half) {
  atomicAdd(sum + 1, head(in) + in.last(4).as<float4>()[0].w + __ldg(in.data()));
  atomicMax_system(count, 1);
  atomicAdd(half, __float2half(1));
}
#ifdef WRONG
// CHECK: host memory is dereferenced in device code
// CHECK: everyday.cu:[[@LINE+1]]
__global__ void on_host_memory(ms::pinned_ptr<int> p) { atomicAdd(p, 1); }
#endif

struct parameters {
  ms::device_ptr<float> a;
  ms::device_span<float> b;
  int n;
};
__constant__ parameters constants{};
__global__ void from_constants() { constants.b[0] = *constants.a; }

template <class T>
__global__ void deduced(ms::readonly_span<T>, ms::device_span<const T>, ms::device_span<T>,
                        ms::pitched_span<T>, ms::device_ptr<T>) {}
__global__ void converted(ms::managed_span<float>, ms::device_span<const void>, const void *,
                          ms::device_ptr<const float>, ms::readonly_span<float>) {}
__global__ void tables(float **, const float *const *, ms::device_ptr<float> *) {}

void templates(floats &x, const floats &fixed, ms::managed_buffer<float> &managed,
               ms::pitched_buffer<float> &image, ms::device_buffer<void> &bytes, table &t) {
  using ms::kernel_arg;
  deduced<<<1, 1>>>(kernel_arg(x), kernel_arg(fixed), kernel_arg(managed), kernel_arg(image),
                    x.data());
  converted<<<1, 1>>>(kernel_arg(managed), kernel_arg(x), kernel_arg(bytes), kernel_arg(x),
                      kernel_arg(ms::readonly_span<float>(x)));
  tables<<<1, 1>>>(kernel_arg(t), kernel_arg(std::as_const(t)), kernel_arg(t));
  ms::launch(tables, {1, 1}, t, t, NULL);
}

template <class Stream>
void streams(Stream &on, floats &x, ms::pinned_buffer<float> &host, ms::memory_pool &pool,
             ms::pending_copy &slot) {
  ms::device_ptr<float> p;
  cudaMallocAsync(&p, 4, on);
  cudaMemsetAsync(p, 0, 4, on);
  cudaMemcpyAsync(host.data(), p, 4, cudaMemcpyDeviceToHost, on);
  cudaFreeAsync(p, on);
  x = floats::uninitialized(4, on);
  x = floats::zeros(4, {pool, on});
  x.fill_async(1, on);
  slot = x.copy_to_async(host, on);
  ms::launch(from_constants, {1, 1, 0, on});
}
struct converting_stream {
  operator cudaStream_t() const;
};
void all_streams(ms::stream &own, ms::stream_ref reference, cuda::stream_ref cccl,
                 converting_stream other, floats &x, ms::pinned_buffer<float> &host,
                 ms::memory_pool &pool, ms::pending_copy &slot, cublasHandle_t handle) {
  streams(own, x, host, pool, slot);
  streams(reference, x, host, pool, slot);
  streams(cccl, x, host, pool, slot);
  streams(other, x, host, pool, slot);
  from_constants<<<1, 1, 0, own>>>();
  cublasSetStream(handle, own);
  (void)cuda::stream_ref(own);
}

void batched(cublasHandle_t handle, const table &a, table &c, float one,
             ms::device_buffer<int> &status) {
  cublasSgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 4, 4, 4, &one, a, 4, a.data().get(), 4, &one,
                     c, 4, 2);
  cublasSgetrfBatched(handle, 4, c, 4, nullptr, status, 2);
}
