// Where and how a buffer is allocated.
#ifndef MEMSPACE_PLACEMENT_HPP
#define MEMSPACE_PLACEMENT_HPP

#include <memspace/detail/custodian.hpp>
#include <memspace/pool.hpp>
#include <memspace/space.hpp>
#include <memspace/stream.hpp>

MEMSPACE_BEGIN_NAMESPACE

namespace detail {

/// What `from_resource` returns, without the resource's type.
struct resource_choice {
  const custodian *resource = nullptr;
  cudaStream_t stream = nullptr;
  bool ordered = false;
};

} // namespace detail

/// Asks for page-locked memory that counts as such in every context.
struct portable_t {};
inline constexpr portable_t portable{};

/// The last argument of a buffer's factories. It is never named: pass `on_device(1)`, a CUcontext,
/// `portable`, `{context, portable}`, a stream, `{pool, stream}`, or `from_resource(resource)`.
template <class Space>
class placement {
public:
  /// In the current context.
  placement() noexcept = default;
  placement(const context &where) noexcept : home_{where} {
    static_assert(!std::is_same_v<Space, host_space>, "pageable memory belongs to no context");
  }
  placement(CUctx_st *where) : placement(context(where)) {}

  placement(portable_t tag) noexcept : placement(context(), tag) {}
  placement(const context &where, portable_t) noexcept : home_{where} {
    home_.portable = true;
    static_assert(detail::is_page_locked<Space>, "only page-locked memory can be portable");
  }

  /// Allocated and freed in the order of a stream, which must outlive the buffer.
  placement(const stream &on) noexcept : placement(on.context(), on.get(), nullptr) {
    static_assert(std::is_same_v<Space, device_space>, "only device memory is stream-ordered");
  }
  template <class view_of_a_temporary_owner = void>
  placement(const stream &&) = delete;
  placement(stream_ref on) : placement(cudaMemPool_t{}, on) {}
  placement(cudaStream_t on) : placement(stream_ref(on)) {}
  template <class Other, detail::when<detail::is_other_stream<Other>> = 0>
  placement(Other &&on) // NOLINT(bugprone-forwarding-reference-overload)
      : placement(stream_ref(static_cast<Other &&>(on))) {}
  /// The same, from a pool of the caller's.
  placement(const memory_pool &pool, const stream &on) noexcept
      : placement(on.context(), on.get(), pool.get()) {
    static_assert(std::is_same_v<Space, device_space>, "only device memory is stream-ordered");
  }
  template <class view_of_a_temporary_owner = void>
  placement(const memory_pool &, const stream &&) = delete;
  template <class view_of_a_temporary_owner>
  placement(const memory_pool &&, view_of_a_temporary_owner &&) = delete;
  placement(const memory_pool &pool, stream_ref on) : placement(pool.get(), on) {
    if (!home_.where)
      home_.where = pool.context();
  }
  placement(cudaMemPool_t pool, stream_ref on)
      : placement(detail::stream_handle_context(on.get()), on.get(), pool) {
    static_assert(std::is_same_v<Space, device_space>, "only device memory is stream-ordered");
  }

  /// From a memory resource of the caller's; see <memspace/resource.hpp>.
  placement(const detail::resource_choice &choice)
      : placement(choice.ordered ? placement(detail::stream_handle_context(choice.stream),
                                             choice.stream, nullptr)
                                 : placement()) {
    detail::require(!choice.ordered || std::is_same_v<Space, device_space>, "from_resource",
                    "only device memory is stream-ordered");
    resource_ = choice.resource;
  }

  /// Whether a context was named, by itself or through a stream.
  bool has_context() const noexcept { return static_cast<bool>(home_.where); }
  bool is_portable() const noexcept { return home_.portable; }
  /// The memory resource to copy, or null.
  const detail::custodian *resource() const noexcept { return resource_; }
  /// Where the memory will live, with `otherwise` or the current context if none was named.
  detail::home resolve(const context &otherwise = {}) const {
    detail::home result = home_;
    if constexpr (!std::is_same_v<Space, host_space>)
      if (!result.where)
        result.where = otherwise ? otherwise : context::current();
    return result;
  }

private:
  placement(const context &where, cudaStream_t on, cudaMemPool_t pool) noexcept
      : home_{where, on, true, true, false, pool} {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
    if (!on)
      home_.stream = cudaStreamPerThread;
#endif
  }

  detail::home home_;
  const detail::custodian *resource_ = nullptr;
};

MEMSPACE_END_NAMESPACE

#endif
