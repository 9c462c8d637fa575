// Copies and fills, after the types have been checked and taken away.
#ifndef MEMSPACE_DETAIL_TRANSFER_HPP
#define MEMSPACE_DETAIL_TRANSFER_HPP

#include <memspace/detail/traits.hpp>
#include <memspace/pending.hpp>

#include <cstring>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

/// One side of a copy.
struct side {
  void *address = nullptr;
  std::size_t bytes = 0;
  space kind = space::host;
  const home *origin = nullptr; ///< Null for a view, which does not know its context.
  // The rest is zero for linear memory.
  cudaArray_t array = nullptr;
  std::size_t element_bytes = 0, row_bytes = 0, height = 0, depth = 0, pitch = 0;
};

template <class Memory>
side side_of(Memory &memory) noexcept {
  side result;
  result.kind = space_type_of<Memory>::kind;
  result.bytes = static_cast<std::size_t>(std::size(memory)) * sizeof(stored<element_of<Memory>>);
  if constexpr (std::is_base_of_v<owner, plain<Memory>>)
    result.origin = &home_of(memory);
  if constexpr (layout_of<Memory> == layout::opaque)
    result.array = memory.get();
  else if constexpr (!has_space<Memory>)
    result.address = untyped(std::data(memory));
  else
    result.address = untyped(first_element(memory).get());
  if constexpr (layout_of<Memory> != layout::linear) {
    result.element_bytes = sizeof(element_of<Memory>);
    result.row_bytes = memory.width() * result.element_bytes;
    result.height = memory.height();
    result.depth = 1;
  }
  if constexpr (layout_of<Memory> == layout::opaque)
    result.depth = memory.depth() * memory.layers();
  if constexpr (layout_of<Memory> == layout::pitched)
    result.pitch = memory.pitch();
  return result;
}

inline cudaMemcpyKind direction(const side &to, const side &from) noexcept {
  if (to.kind == space::managed || from.kind == space::managed)
    return cudaMemcpyDefault;
  if (to.kind == space::device)
    return from.kind == space::device ? cudaMemcpyDeviceToDevice : cudaMemcpyHostToDevice;
  return from.kind == space::device ? cudaMemcpyDeviceToHost : cudaMemcpyHostToHost;
}

inline CUctx_st *context_handle(const side &memory) {
  return memory.origin ? live_handle(memory.origin->where) : nullptr;
}

/// The context to work in, or null for the current one. Device memory belongs to its context. Any
/// context reaches the rest, so theirs is taken only by a thread that has none.
MEMSPACE_OPAQUE inline CUctx_st *context_for(const side &to, const side &from) {
  CUctx_st *const target = context_handle(to);
  CUctx_st *const source = context_handle(from);
  if (target && to.kind == space::device && (to.array || !from.array))
    return target;
  if (source && from.kind == space::device)
    return source;
  if ((!target && !source) || current_handle())
    return nullptr;
  return target ? target : source;
}

MEMSPACE_OPAQUE inline CUctx_st *context_for(const side &memory) {
  return context_for(memory, memory);
}

/// A stream that the caller created decides for itself.
MEMSPACE_OPAQUE inline CUctx_st *context_for(const side &to, const side &from,
                                             cudaStream_t stream) {
  // Asked in any case, because it throws for memory whose context is gone.
  CUctx_st *const of_memory = context_for(to, from);
  CUctx_st *const of_stream = stream_handle_context(stream);
  return of_stream ? of_stream : of_memory;
}

/// Waits for work on `memory` that the current context's default stream would not wait for: on its
/// own stream, or in its own context.
inline void settle(const side &memory) {
  if (!memory.origin || memory.kind == space::host || memory.kind == space::pinned)
    return;
  if (!memory.origin->ordered && memory.origin->where.get() == current_handle())
    return;
  const context_switch inside(memory.origin->where.get());
  // The per-thread stream may be that of another thread. The legacy stream follows them all.
  cudaStream_t stream = memory.origin->stream;
  check(::cudaStreamSynchronize(stream == cudaStreamPerThread ? cudaStreamLegacy : stream),
        "cudaStreamSynchronize");
}

inline void wait_for_default_stream() {
  check(::cudaStreamSynchronize(nullptr), "cudaStreamSynchronize");
}

inline void require_same_size(const side &to, const side &from) {
  if (to.bytes == from.bytes)
    return;
  char reason[112];
  std::snprintf(reason, sizeof reason, "the source has %zu bytes and the destination %zu",
                from.bytes, to.bytes);
  fail(cudaErrorInvalidValue, "copy", reason);
}

/// The calls that copy between two pieces of linear memory.
struct linear_copy {
  /// Throws if the sides do not fit. Returns whether there is anything to do.
  static bool needed(const side &to, const side &from) {
    require_same_size(to, from);
    const auto a = reinterpret_cast<std::uintptr_t>(to.address);
    const auto b = reinterpret_cast<std::uintptr_t>(from.address);
    if (to.bytes == 0 || a == b)
      return false;
    require((a < b ? b - a : a - b) >= to.bytes, "copy", "the source and the destination overlap");
    return true;
  }
  static void on_host(const side &to, const side &from) noexcept {
    std::memcpy(to.address, from.address, to.bytes);
  }
  static void now(const side &to, const side &from) {
    check(::cudaMemcpy(to.address, from.address, to.bytes, direction(to, from)), "cudaMemcpy");
  }
  static void enqueue(const side &to, const side &from, cudaStream_t stream) {
    check(::cudaMemcpyAsync(to.address, from.address, to.bytes, direction(to, from), stream),
          "cudaMemcpyAsync");
  }
};

/// The same where a side is pitched or an array. Linear memory takes the other side's shape.
struct shaped_copy {
  static bool needed(const side &to, const side &from) {
    require_same_size(to, from);
    if (to.bytes == 0 || (to.array && to.array == from.array) ||
        (to.pitch && to.pitch == from.pitch && to.row_bytes == from.row_bytes &&
         to.address == from.address))
      return false;
    require(!to.row_bytes || !from.row_bytes || to.row_bytes == from.row_bytes, "copy",
            "the source and the destination differ in width");
    require(!to.array || !from.array || to.height == from.height, "copy",
            "the source and the destination differ in height");
    require(to.array || from.array || !overlap(describe(to, from)), "copy",
            "the source and the destination overlap");
    return true;
  }
  static void on_host(const side &to, const side &from) noexcept {
    const cudaMemcpy3DParms box = describe(to, from);
    for (std::size_t y = 0; y < box.extent.height; ++y)
      std::memcpy(static_cast<char *>(to.address) + y * box.dstPtr.pitch,
                  static_cast<char *>(from.address) + y * box.srcPtr.pitch, box.extent.width);
  }
  static void now(const side &to, const side &from) {
    const cudaMemcpy3DParms box = describe(to, from);
    check(::cudaMemcpy3D(&box), "cudaMemcpy3D");
  }
  static void enqueue(const side &to, const side &from, cudaStream_t stream) {
    const cudaMemcpy3DParms box = describe(to, from);
    check(::cudaMemcpy3DAsync(&box, stream), "cudaMemcpy3DAsync");
  }

private:
  /// Whether a row of one side meets a row of the other. Rectangles side by side do not.
  static bool overlap(const cudaMemcpy3DParms &box) noexcept {
    const auto to = reinterpret_cast<std::uintptr_t>(box.dstPtr.ptr);
    const auto from = reinterpret_cast<std::uintptr_t>(box.srcPtr.ptr);
    const std::size_t width = box.extent.width, rows = box.extent.height;
    if (to >= from + rows * box.srcPtr.pitch || from >= to + rows * box.dstPtr.pitch)
      return false;
    for (std::size_t i = 0, j = 0; i < rows && j < rows;) {
      const std::uintptr_t a = to + i * box.dstPtr.pitch, b = from + j * box.srcPtr.pitch;
      if ((a < b ? b - a : a - b) < width)
        return true;
      ++(a < b ? i : j);
    }
    return false;
  }

  static cudaMemcpy3DParms describe(const side &to, const side &from) noexcept {
    const side &shape = to.array || (to.row_bytes && !from.array) ? to : from;
    const std::size_t row = shape.row_bytes;
    cudaMemcpy3DParms box{};
    box.dstArray = to.array;
    box.srcArray = from.array;
    if (!to.array)
      box.dstPtr = {to.address, to.pitch ? to.pitch : row, row, shape.height};
    if (!from.array)
      box.srcPtr = {from.address, from.pitch ? from.pitch : row, row, shape.height};
    // The width counts elements when an array takes part, and bytes otherwise.
    box.extent = {shape.array ? row / shape.element_bytes : row, shape.height, shape.depth};
    box.kind = direction(to, from);
    return box;
  }
};

template <class Dst, class Src>
using calls_for =
    std::conditional_t<layout_of<Dst> == layout::linear && layout_of<Src> == layout::linear,
                       linear_copy, shaped_copy>;

template <class Calls>
void copy_now(const side &to, const side &from) {
  if (!Calls::needed(to, from))
    return;
  if (to.kind == space::host && from.kind == space::host)
    return Calls::on_host(to, from);
  const context_switch inside(context_for(to, from));
  settle(to);
  settle(from);
  Calls::now(to, from);
  // cudaMemcpy may return before it has written device memory, and may treat managed memory so too.
  if (to.kind == space::device || to.kind == space::managed || from.kind == space::managed)
    wait_for_default_stream();
}

template <class Calls>
pending_copy copy_later(const side &to, const side &from, cudaStream_t stream) {
  if (!Calls::needed(to, from))
    return {};
  const context_switch inside(context_for(to, from, stream));
  const context where = context::current();
  cudaEvent_t created = nullptr;
  check(::cudaEventCreateWithFlags(&created, cudaEventDisableTiming), "cudaEventCreateWithFlags");
  event done = event::adopt(created, where);
  Calls::enqueue(to, from, stream);
  const cudaError_t recorded = ::cudaEventRecord(done.get(), stream);
  // Without a handle, nothing would keep the memory alive while the exception unwinds.
  if (recorded != cudaSuccess)
    (void)::cudaStreamSynchronize(stream);
  check(recorded, "cudaEventRecord");
  return pending_copy(std::move(done));
}

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
