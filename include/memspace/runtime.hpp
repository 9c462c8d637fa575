// Typed overloads of the CUDA runtime's memory calls.
//
// Argument-dependent lookup finds them, so existing calls and checking macros stay as they are
// when a declaration changes. They return cudaError_t and never throw. A raw pointer may stand on
// either side of a copy. The wrong space does not compile, and a copy kind that contradicts the
// types returns cudaErrorInvalidMemcpyDirection without copying.
#ifndef MEMSPACE_RUNTIME_HPP
#define MEMSPACE_RUNTIME_HPP

#include <memspace/atomic.hpp>
#include <memspace/detail/foreign_stream.hpp>
#include <memspace/detail/runtime_rules.hpp>
#include <memspace/kernel_arg.hpp>

// NOLINTBEGIN(readability-identifier-naming): these are the runtime's names.
namespace memspace::runtime {
MEMSPACE_BEGIN_MODE

// Allocation.

template <class T, class Space>
cudaError_t cudaMalloc(basic_ptr<T, Space> *out, std::size_t bytes) noexcept {
  static_assert(std::is_same_v<Space, device_space>,
                "cudaMalloc fills only a device_ptr; see cudaMallocHost and cudaMallocManaged");
  void *raw = nullptr;
  const cudaError_t status = ::cudaMalloc(&raw, bytes);
  return detail::store(status, out, raw, raw);
}

template <class T, class Space>
cudaError_t cudaMallocPitch(basic_ptr<T, Space> *out, std::size_t *pitch, std::size_t width,
                            std::size_t height) noexcept {
  static_assert(std::is_same_v<Space, device_space>, "cudaMallocPitch fills only a device_ptr");
  void *raw = nullptr;
  const cudaError_t status = ::cudaMallocPitch(&raw, pitch, width, height);
  return detail::store(status, out, raw, raw);
}

template <class T, class Space>
cudaError_t cudaMallocAsync(basic_ptr<T, Space> *out, std::size_t bytes,
                            cudaStream_t stream) noexcept {
  static_assert(std::is_same_v<Space, device_space>, "cudaMallocAsync fills only a device_ptr");
  void *raw = nullptr;
  const cudaError_t status = ::cudaMallocAsync(&raw, bytes, stream);
  return detail::store(status, out, raw, raw);
}

template <class T, class Space>
cudaError_t cudaMallocFromPoolAsync(basic_ptr<T, Space> *out, std::size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) noexcept {
  static_assert(std::is_same_v<Space, device_space>, "a pool fills only a device_ptr");
  void *raw = nullptr;
  const cudaError_t status = ::cudaMallocFromPoolAsync(&raw, bytes, pool, stream);
  return detail::store(status, out, raw, raw);
}

template <class T, class Space>
cudaError_t cudaMallocAsync(basic_ptr<T, Space> *out, std::size_t bytes, cudaMemPool_t pool,
                            cudaStream_t stream) noexcept {
  return runtime::cudaMallocFromPoolAsync(out, bytes, pool, stream);
}

template <class T, class Space>
cudaError_t cudaMallocManaged(basic_ptr<T, Space> *out, std::size_t bytes,
                              unsigned flags = cudaMemAttachGlobal) noexcept {
  static_assert(std::is_same_v<Space, managed_space>, "cudaMallocManaged fills only a managed_ptr");
  void *raw = nullptr;
  const cudaError_t status = ::cudaMallocManaged(&raw, bytes, flags);
  return detail::store(status, out, raw, raw);
}

template <class T, class Space>
cudaError_t cudaMallocHost(basic_ptr<T, Space> *out, std::size_t bytes,
                           unsigned flags = 0) noexcept {
  static_assert(detail::is_page_locked<Space>,
                "cudaMallocHost fills only a pinned_ptr or a mapped_ptr; see cudaMalloc");
  return detail::allocate_page_locked(out, bytes, flags);
}

template <class T, class Space>
cudaError_t cudaHostAlloc(basic_ptr<T, Space> *out, std::size_t bytes, unsigned flags) noexcept {
  static_assert(detail::is_page_locked<Space>,
                "cudaHostAlloc fills only a pinned_ptr or a mapped_ptr; see cudaMalloc");
  return detail::allocate_page_locked(out, bytes, flags);
}

template <class T, class Space, class Symbol>
cudaError_t cudaGetSymbolAddress(basic_ptr<T, Space> *out, const Symbol &symbol) noexcept {
  static_assert(std::is_same_v<Space, device_space>, "a symbol's address is a device_ptr");
  void *raw = nullptr;
  const cudaError_t status = ::cudaGetSymbolAddress(&raw, symbol);
  return detail::store(status, out, raw, raw);
}

// Release.

template <class T, class Space>
cudaError_t cudaFree(basic_ptr<T, Space> p) noexcept {
  constexpr bool pinned = detail::is_page_locked<Space>;
  constexpr bool pageable = std::is_same_v<Space, host_space>;
  static_assert(!pinned, "cudaFree of pinned or mapped memory; use cudaFreeHost");
  static_assert(!pageable, "cudaFree of pageable host memory, which CUDA did not allocate");
  return ::cudaFree(detail::untyped(p.get()));
}

template <class T, class Space>
cudaError_t cudaFreeAsync(basic_ptr<T, Space> p, cudaStream_t stream) noexcept {
  static_assert(std::is_same_v<Space, device_space>,
                "cudaFreeAsync takes only device memory; use cudaFreeHost or cudaFree");
  return ::cudaFreeAsync(detail::untyped(p.get()), stream);
}

template <class T, class Space>
cudaError_t cudaFreeHost(basic_ptr<T, Space> p) noexcept {
  constexpr bool device = detail::is_one_of<Space, device_space, managed_space>;
  constexpr bool pageable = std::is_same_v<Space, host_space>;
  static_assert(!device, "cudaFreeHost of device or managed memory; use cudaFree");
  static_assert(!pageable, "cudaFreeHost of pageable host memory, which CUDA did not allocate");
  return ::cudaFreeHost(detail::untyped(p.get()));
}

// `cudaFree(&p)`, carried over from `cudaMalloc(&p, n)`. A variable that points to a table of typed
// pointers is no temporary, and does not come here.
template <class T, class Space>
cudaError_t cudaFree(basic_ptr<T, Space> *&&) noexcept {
  static_assert(detail::address_of_pointer<T>::allowed);
  return cudaErrorInvalidValue;
}
template <class T, class Space>
cudaError_t cudaFreeAsync(basic_ptr<T, Space> *&&, cudaStream_t) noexcept {
  static_assert(detail::address_of_pointer<T>::allowed);
  return cudaErrorInvalidValue;
}
template <class T, class Space>
cudaError_t cudaFreeHost(basic_ptr<T, Space> *&&) noexcept {
  static_assert(detail::address_of_pointer<T>::allowed);
  return cudaErrorInvalidValue;
}

template <class T, class Space>
void free(basic_ptr<T, Space>) noexcept {
  static_assert(detail::never<T>, "free of a typed pointer; use cudaFree or cudaFreeHost");
}

// Registration and mapping.

template <class T, class Space>
cudaError_t cudaHostRegister(basic_ptr<T, Space> p, std::size_t bytes, unsigned flags) noexcept {
  static_assert(std::is_same_v<Space, host_space>, "only pageable memory can be registered");
  return ::cudaHostRegister(detail::untyped(p.get()), bytes, flags);
}

template <class T, class Space>
cudaError_t cudaHostUnregister(basic_ptr<T, Space> p) noexcept {
  static_assert(detail::space_converts<Space, host_space>,
                "only registered host memory can be unregistered");
  return ::cudaHostUnregister(detail::untyped(p.get()));
}

/// Fills a device_ptr, or both sides of a mapped_ptr. `host` may be raw.
template <class T, class Space, class Host>
cudaError_t cudaHostGetDevicePointer(basic_ptr<T, Space> *out, Host &&host,
                                     unsigned flags) noexcept {
  using side = detail::copy_side<Host>;
  static_assert(std::is_same_v<Space, device_space> || detail::is_pair<Space>,
                "cudaHostGetDevicePointer fills only a device_ptr or a mapped_ptr");
  static_assert(!detail::is_one_of<typename side::space_type, device_space, managed_space>,
                "cudaHostGetDevicePointer takes page-locked host memory");
  void *const raw = side::address(host, false);
  void *device = nullptr;
  const cudaError_t status = ::cudaHostGetDevicePointer(&device, raw, flags);
  return detail::store(status, out, detail::is_pair<Space> && device ? raw : device, device);
}

template <class U, class T, class Space>
cudaError_t cudaHostGetDevicePointer(U **out, basic_ptr<T, Space> host, unsigned flags) noexcept {
  static_assert(!detail::is_one_of<Space, device_space, managed_space>,
                "cudaHostGetDevicePointer takes page-locked host memory");
  return ::cudaHostGetDevicePointer(out, detail::untyped(host.get()), flags);
}

template <class T, class Space>
cudaError_t cudaHostGetFlags(unsigned *flags, basic_ptr<T, Space> p) noexcept {
  return ::cudaHostGetFlags(flags, detail::untyped(p.get()));
}

template <class T, class Space>
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *out, basic_ptr<T, Space> p) noexcept {
  return ::cudaPointerGetAttributes(out, detail::untyped(p.get()));
}

// Copies.

template <class Dst, class Src, detail::when_copied<Dst, Src> = 0>
cudaError_t cudaMemcpy(Dst &&dst, Src &&src, std::size_t bytes, cudaMemcpyKind kind) noexcept {
  static_assert(detail::runtime_copy<Dst, Src>::allowed);
  if (!detail::kind_fits<Dst, Src>(kind))
    return cudaErrorInvalidMemcpyDirection;
  return ::cudaMemcpy(detail::destination(dst, kind), detail::source(src, kind), bytes, kind);
}

template <class Dst, class Src, detail::when_copied<Dst, Src> = 0>
cudaError_t cudaMemcpyAsync(Dst &&dst, Src &&src, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream = nullptr) noexcept {
  static_assert(detail::runtime_async_copy<Dst, Src>::allowed);
  if (!detail::kind_fits<Dst, Src>(kind))
    return cudaErrorInvalidMemcpyDirection;
  return ::cudaMemcpyAsync(detail::destination(dst, kind), detail::source(src, kind), bytes, kind,
                           stream);
}

template <class Dst, class Src, detail::when_copied<Dst, Src> = 0>
cudaError_t cudaMemcpy2D(Dst &&dst, std::size_t dst_pitch, Src &&src, std::size_t src_pitch,
                         std::size_t width, std::size_t height, cudaMemcpyKind kind) noexcept {
  static_assert(detail::runtime_copy<Dst, Src>::allowed);
  if (!detail::kind_fits<Dst, Src>(kind))
    return cudaErrorInvalidMemcpyDirection;
  return ::cudaMemcpy2D(detail::destination(dst, kind), dst_pitch, detail::source(src, kind),
                        src_pitch, width, height, kind);
}

template <class Dst, class Src, detail::when_copied<Dst, Src> = 0>
cudaError_t cudaMemcpy2DAsync(Dst &&dst, std::size_t dst_pitch, Src &&src, std::size_t src_pitch,
                              std::size_t width, std::size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream = nullptr) noexcept {
  static_assert(detail::runtime_async_copy<Dst, Src>::allowed);
  if (!detail::kind_fits<Dst, Src>(kind))
    return cudaErrorInvalidMemcpyDirection;
  return ::cudaMemcpy2DAsync(detail::destination(dst, kind), dst_pitch, detail::source(src, kind),
                             src_pitch, width, height, kind, stream);
}

template <class Symbol, class Src, detail::when_typed<Src> = 0>
cudaError_t cudaMemcpyToSymbol(const Symbol &symbol, Src &&src, std::size_t bytes,
                               std::size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) noexcept {
  static_assert(detail::runtime_copy<detail::device_storage, Src>::allowed);
  if (!detail::kind_fits<detail::device_storage, Src>(kind))
    return cudaErrorInvalidMemcpyDirection;
  return ::cudaMemcpyToSymbol(symbol, detail::source(src, kind), bytes, offset, kind);
}

template <class Symbol, class Src, detail::when_typed<Src> = 0>
cudaError_t cudaMemcpyToSymbolAsync(const Symbol &symbol, Src &&src, std::size_t bytes,
                                    std::size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) noexcept {
  static_assert(detail::runtime_async_copy<detail::device_storage, Src>::allowed);
  if (!detail::kind_fits<detail::device_storage, Src>(kind))
    return cudaErrorInvalidMemcpyDirection;
  return ::cudaMemcpyToSymbolAsync(symbol, detail::source(src, kind), bytes, offset, kind, stream);
}

template <class Dst, class Symbol, detail::when_typed<Dst> = 0>
cudaError_t cudaMemcpyFromSymbol(Dst &&dst, const Symbol &symbol, std::size_t bytes,
                                 std::size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) noexcept {
  static_assert(detail::runtime_copy<Dst, detail::device_storage>::allowed);
  if (!detail::kind_fits<Dst, detail::device_storage>(kind))
    return cudaErrorInvalidMemcpyDirection;
  return ::cudaMemcpyFromSymbol(detail::destination(dst, kind), symbol, bytes, offset, kind);
}

template <class Dst, class Symbol, detail::when_typed<Dst> = 0>
cudaError_t cudaMemcpyFromSymbolAsync(Dst &&dst, const Symbol &symbol, std::size_t bytes,
                                      std::size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) noexcept {
  static_assert(detail::runtime_async_copy<Dst, detail::device_storage>::allowed);
  if (!detail::kind_fits<Dst, detail::device_storage>(kind))
    return cudaErrorInvalidMemcpyDirection;
  return ::cudaMemcpyFromSymbolAsync(detail::destination(dst, kind), symbol, bytes, offset, kind,
                                     stream);
}

template <class Src, detail::when_typed<Src> = 0>
cudaError_t cudaMemcpy2DToArray(cudaArray_t dst, std::size_t x, std::size_t y, Src &&src,
                                std::size_t pitch, std::size_t width, std::size_t height,
                                cudaMemcpyKind kind) noexcept {
  static_assert(detail::runtime_copy<detail::device_storage, Src>::allowed);
  if (!detail::kind_fits<detail::device_storage, Src>(kind))
    return cudaErrorInvalidMemcpyDirection;
  return ::cudaMemcpy2DToArray(dst, x, y, detail::source(src, kind), pitch, width, height, kind);
}

template <class Src, detail::when_typed<Src> = 0>
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t dst, std::size_t x, std::size_t y, Src &&src,
                                     std::size_t pitch, std::size_t width, std::size_t height,
                                     cudaMemcpyKind kind, cudaStream_t stream = nullptr) noexcept {
  static_assert(detail::runtime_async_copy<detail::device_storage, Src>::allowed);
  if (!detail::kind_fits<detail::device_storage, Src>(kind))
    return cudaErrorInvalidMemcpyDirection;
  return ::cudaMemcpy2DToArrayAsync(dst, x, y, detail::source(src, kind), pitch, width, height,
                                    kind, stream);
}

template <class Dst, detail::when_typed<Dst> = 0>
cudaError_t cudaMemcpy2DFromArray(Dst &&dst, std::size_t pitch, cudaArray_const_t src,
                                  std::size_t x, std::size_t y, std::size_t width,
                                  std::size_t height, cudaMemcpyKind kind) noexcept {
  static_assert(detail::runtime_copy<Dst, detail::device_storage>::allowed);
  if (!detail::kind_fits<Dst, detail::device_storage>(kind))
    return cudaErrorInvalidMemcpyDirection;
  return ::cudaMemcpy2DFromArray(detail::destination(dst, kind), pitch, src, x, y, width, height,
                                 kind);
}

template <class Dst, detail::when_typed<Dst> = 0>
cudaError_t cudaMemcpy2DFromArrayAsync(Dst &&dst, std::size_t pitch, cudaArray_const_t src,
                                       std::size_t x, std::size_t y, std::size_t width,
                                       std::size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream = nullptr) noexcept {
  static_assert(detail::runtime_async_copy<Dst, detail::device_storage>::allowed);
  if (!detail::kind_fits<Dst, detail::device_storage>(kind))
    return cudaErrorInvalidMemcpyDirection;
  return ::cudaMemcpy2DFromArrayAsync(detail::destination(dst, kind), pitch, src, x, y, width,
                                      height, kind, stream);
}

template <class Dst, class Src, detail::when_copied<Dst, Src> = 0>
cudaError_t cudaMemcpyPeer(Dst &&dst, int dst_device, Src &&src, int src_device,
                           std::size_t bytes) noexcept {
  constexpr cudaMemcpyKind kind = cudaMemcpyDeviceToDevice;
  static_assert(detail::runtime_copy<Dst, Src>::allowed);
  static_assert(detail::kind_fits<Dst, Src>(kind), "a peer copy needs device memory on both sides");
  return ::cudaMemcpyPeer(detail::destination(dst, kind), dst_device, detail::source(src, kind),
                          src_device, bytes);
}

template <class Dst, class Src, detail::when_copied<Dst, Src> = 0>
cudaError_t cudaMemcpyPeerAsync(Dst &&dst, int dst_device, Src &&src, int src_device,
                                std::size_t bytes, cudaStream_t stream = nullptr) noexcept {
  constexpr cudaMemcpyKind kind = cudaMemcpyDeviceToDevice;
  static_assert(detail::runtime_copy<Dst, Src>::allowed);
  static_assert(detail::kind_fits<Dst, Src>(kind), "a peer copy needs device memory on both sides");
  return ::cudaMemcpyPeerAsync(detail::destination(dst, kind), dst_device,
                               detail::source(src, kind), src_device, bytes, stream);
}

// Setting bytes.

template <class T, class Space>
cudaError_t cudaMemset(basic_ptr<T, Space> p, int value, std::size_t bytes) noexcept {
  static_assert(detail::runtime_set<T, Space>::allowed);
  return ::cudaMemset(detail::untyped(p.get()), value, bytes);
}

template <class T, class Space>
cudaError_t cudaMemsetAsync(basic_ptr<T, Space> p, int value, std::size_t bytes,
                            cudaStream_t stream = nullptr) noexcept {
  static_assert(detail::runtime_set<T, Space>::allowed);
  return ::cudaMemsetAsync(detail::untyped(p.get()), value, bytes, stream);
}

template <class T, class Space>
cudaError_t cudaMemset2D(basic_ptr<T, Space> p, std::size_t pitch, int value, std::size_t width,
                         std::size_t height) noexcept {
  static_assert(detail::runtime_set<T, Space>::allowed);
  return ::cudaMemset2D(detail::untyped(p.get()), pitch, value, width, height);
}

template <class T, class Space>
cudaError_t cudaMemset2DAsync(basic_ptr<T, Space> p, std::size_t pitch, int value,
                              std::size_t width, std::size_t height,
                              cudaStream_t stream = nullptr) noexcept {
  static_assert(detail::runtime_set<T, Space>::allowed);
  return ::cudaMemset2DAsync(detail::untyped(p.get()), pitch, value, width, height, stream);
}

// Managed memory. CUDA 12 names a place by device number and CUDA 13 by cudaMemLocation; both forms
// work with both, the second from 12.2.

#if CUDART_VERSION >= 12020
template <class T, class Space>
cudaError_t cudaMemPrefetchAsync(basic_ptr<T, Space> p, std::size_t bytes, cudaMemLocation where,
                                 unsigned flags, cudaStream_t stream = nullptr) noexcept {
  static_assert(std::is_same_v<Space, managed_space>, "only managed memory can be prefetched");
  return ::cudaMemPrefetchAsync(detail::untyped(p.get()), bytes, where, flags, stream);
}

template <class T, class Space>
cudaError_t cudaMemAdvise(basic_ptr<T, Space> p, std::size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation where) noexcept {
  static_assert(std::is_same_v<Space, managed_space>, "only managed memory takes advice");
  return ::cudaMemAdvise(detail::untyped(p.get()), bytes, advice, where);
}
#endif

template <class T, class Space>
cudaError_t cudaMemPrefetchAsync(basic_ptr<T, Space> p, std::size_t bytes, int device,
                                 cudaStream_t stream = nullptr) noexcept {
  static_assert(std::is_same_v<Space, managed_space>, "only managed memory can be prefetched");
#if CUDART_VERSION >= 13000
  return ::cudaMemPrefetchAsync(detail::untyped(p.get()), bytes, detail::place(device), 0, stream);
#else
  return ::cudaMemPrefetchAsync(detail::untyped(p.get()), bytes, device, stream);
#endif
}

template <class T, class Space>
cudaError_t cudaMemAdvise(basic_ptr<T, Space> p, std::size_t bytes, cudaMemoryAdvise advice,
                          int device) noexcept {
  static_assert(std::is_same_v<Space, managed_space>, "only managed memory takes advice");
  return ::cudaMemAdvise(detail::untyped(p.get()), bytes, advice, detail::place(device));
}

template <class T, class Space>
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, basic_ptr<T, Space> p,
                                     std::size_t bytes = 0,
                                     unsigned flags = cudaMemAttachSingle) noexcept {
  static_assert(std::is_same_v<Space, managed_space>, "only managed memory can be attached");
  return ::cudaStreamAttachMemAsync(stream, detail::untyped(p.get()), bytes, flags);
}

// Each call above that takes a stream also takes a cuda::stream_ref, or another library's like it.
#define MEMSPACE_TAKE_ANY_STREAM(name)                                                             \
  template <class... Args, detail::when<(detail::is_foreign_stream<Args> || ...)> = 0>             \
  cudaError_t name(Args &&...arguments) noexcept {                                                 \
    return runtime::name(detail::with_raw_stream(static_cast<Args &&>(arguments))...);             \
  }
MEMSPACE_TAKE_ANY_STREAM(cudaFreeAsync)
MEMSPACE_TAKE_ANY_STREAM(cudaMallocAsync)
MEMSPACE_TAKE_ANY_STREAM(cudaMallocFromPoolAsync)
MEMSPACE_TAKE_ANY_STREAM(cudaMemPrefetchAsync)
MEMSPACE_TAKE_ANY_STREAM(cudaMemcpy2DAsync)
MEMSPACE_TAKE_ANY_STREAM(cudaMemcpy2DFromArrayAsync)
MEMSPACE_TAKE_ANY_STREAM(cudaMemcpy2DToArrayAsync)
MEMSPACE_TAKE_ANY_STREAM(cudaMemcpyAsync)
MEMSPACE_TAKE_ANY_STREAM(cudaMemcpyFromSymbolAsync)
MEMSPACE_TAKE_ANY_STREAM(cudaMemcpyPeerAsync)
MEMSPACE_TAKE_ANY_STREAM(cudaMemcpyToSymbolAsync)
MEMSPACE_TAKE_ANY_STREAM(cudaMemset2DAsync)
MEMSPACE_TAKE_ANY_STREAM(cudaMemsetAsync)
MEMSPACE_TAKE_ANY_STREAM(cudaStreamAttachMemAsync)
#undef MEMSPACE_TAKE_ANY_STREAM

MEMSPACE_END_MODE
} // namespace memspace::runtime
// NOLINTEND(readability-identifier-naming)

#endif
