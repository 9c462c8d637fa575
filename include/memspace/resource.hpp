// Buffers whose memory comes from a resource of CCCL, RMM or std::pmr.
#ifndef MEMSPACE_RESOURCE_HPP
#define MEMSPACE_RESOURCE_HPP

#include <memspace/buffer.hpp>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

// A resource is recognised by its members, which have had two spellings.

/// CCCL from 3.1, and the RMM that is built on it.
struct stream_first_calls {
  template <class R>
  static auto allocate(R &r, std::size_t bytes, std::size_t alignment)
      -> decltype(r.allocate_sync(bytes, alignment)) {
    return r.allocate_sync(bytes, alignment);
  }
  template <class R>
  static void deallocate(R &r, void *raw, std::size_t bytes, std::size_t alignment) {
    r.deallocate_sync(raw, bytes, alignment);
  }
  template <class R>
  static auto allocate(R &r, std::size_t bytes, std::size_t alignment, cudaStream_t on)
      -> decltype(r.allocate(on, bytes, alignment)) {
    return r.allocate(on, bytes, alignment);
  }
  template <class R>
  static void deallocate(R &r, void *raw, std::size_t bytes, std::size_t alignment,
                         cudaStream_t on) {
    r.deallocate(on, raw, bytes, alignment);
  }
};

/// Earlier CCCL and RMM, and std::pmr.
struct stream_last_calls {
  template <class R>
  static auto allocate(R &r, std::size_t bytes, std::size_t alignment)
      -> decltype(r.allocate(bytes, alignment)) {
    return r.allocate(bytes, alignment);
  }
  template <class R>
  static void deallocate(R &r, void *raw, std::size_t bytes, std::size_t alignment) {
    r.deallocate(raw, bytes, alignment);
  }
  template <class R>
  static auto allocate(R &r, std::size_t bytes, std::size_t alignment, cudaStream_t on)
      -> decltype(r.allocate_async(bytes, alignment, on)) {
    return r.allocate_async(bytes, alignment, on);
  }
  template <class R>
  static void deallocate(R &r, void *raw, std::size_t bytes, std::size_t alignment,
                         cudaStream_t on) {
    r.deallocate_async(raw, bytes, alignment, on);
  }
};

template <class Calls, class R, class... Stream>
auto try_allocate(int)
    -> decltype(Calls::allocate(std::declval<R &>(), 0, 0, Stream{}...), std::true_type{});
template <class...>
std::false_type try_allocate(...);
template <class Calls, class R, class... Stream>
inline constexpr bool allocates = decltype(try_allocate<Calls, R, Stream...>(0))::value;

/// Whether `R` can be copied and then compared with its copy, as a reference to a resource can.
template <class R, class = void>
inline constexpr bool is_comparable_value = false;
template <class R>
inline constexpr bool
    is_comparable_value<R, std::void_t<decltype(std::declval<R &>() == std::declval<R &>())>> =
        std::is_copy_constructible_v<R>;

template <class Space>
location checked_sides(void *raw) {
  const basic_ptr<void, Space> p = checked_allocation<void, Space>(raw);
  return {Space::kind, addresses::host(p), addresses::device(p)};
}

/// Both addresses of a new block; throws unless it is of `kind`.
inline location sides_of(void *raw, space kind) {
  switch (kind) {
  case space::host:
    return checked_sides<host_space>(raw);
  case space::pinned:
    return checked_sides<pinned_space>(raw);
  case space::mapped:
    return checked_sides<mapped_space>(raw);
  case space::managed:
    return checked_sides<managed_space>(raw);
  case space::write_combined:
    return checked_sides<write_combined_space>(raw);
  default:
    return checked_sides<device_space>(raw);
  }
}

/// Refers to a resource, or has a copy of it.
template <class R>
class resource_custodian final : public custodian {
  using calls =
      std::conditional_t<allocates<stream_first_calls, R>, stream_first_calls, stream_last_calls>;
  static constexpr bool has_streams = allocates<calls, R, cudaStream_t>;
  static_assert(
      allocates<calls, R>,
      "a memory resource needs allocate_sync(bytes, alignment) or allocate(bytes, alignment)");

public:
  /// Equal resources can free each other's memory. So a copy that equals `resource` can stand for
  /// it, and lets it end before the buffer does.
  explicit resource_custodian(R &resource) : resource_(&resource) {
    if constexpr (is_comparable_value<R>) {
      copy_.push_back(resource);
      if (copy_.front() == resource)
        resource_ = &copy_.front();
      else
        copy_.clear();
    }
  }
  resource_custodian(const resource_custodian &) = delete;
  resource_custodian &operator=(const resource_custodian &) = delete;

  bool has_copy() const noexcept { return !copy_.empty(); }

  custodian *clone() const override { return new resource_custodian(*resource_); }

  location allocate(std::size_t bytes, std::size_t alignment, space kind, const home &at) override {
    // Kernels count on CUDA's alignment, as in loading float4 from a buffer of float.
    alignment_ = at.where && alignment < cuda_alignment ? cuda_alignment : alignment;
    struct unless_accepted {
      resource_custodian &self;
      void *raw;
      std::size_t bytes;
      const home &at;
      ~unless_accepted() { self.give_back(raw, bytes, at); }
    } block{*this, take(bytes, at), bytes, at};
    if (!block.raw)
      fail(cudaErrorMemoryAllocation, "the memory resource");
    const location found = sides_of(block.raw, kind);
    block.raw = nullptr;
    return found;
  }

private:
  bool keeps_stream_order() const noexcept override { return has_streams; }

  void *take(std::size_t bytes, [[maybe_unused]] const home &at) {
    if constexpr (has_streams)
      if (at.ordered)
        return calls::allocate(*resource_, bytes, alignment_, at.stream);
    return calls::allocate(*resource_, bytes, alignment_);
  }

  void give_back(void *raw, std::size_t bytes, [[maybe_unused]] const home &at) noexcept override {
    if (!raw)
      return;
    if constexpr (has_streams)
      if (at.ordered)
        return calls::deallocate(*resource_, raw, bytes, alignment_, at.stream);
    calls::deallocate(*resource_, raw, bytes, alignment_);
  }

  R *resource_;
  /// At most one.
  std::vector<std::conditional_t<is_comparable_value<R>, R, char>> copy_;
  std::size_t alignment_ = 0;
};

template <class R>
class chosen_resource : public resource_choice {
public:
  chosen_resource(R &given, bool temporary, cudaStream_t on, bool in_order)
      : resource_choice{nullptr, on, in_order}, prototype_(given) {
    require(!temporary || prototype_.has_copy(), "from_resource",
            "a temporary resource must equal its copies");
    resource = &prototype_;
  }

private:
  resource_custodian<R> prototype_;
};

template <class Resource>
auto choose_resource(Resource &&resource, cudaStream_t on, bool ordered) {
  using type = std::remove_reference_t<Resource>;
  if constexpr (std::is_pointer_v<type>) {
    require(resource != nullptr, "from_resource", "the resource is null");
    return chosen_resource<std::remove_pointer_t<type>>(*resource, false, on, ordered);
  } else if constexpr (std::is_const_v<type> && std::is_copy_constructible_v<plain<type>>) {
    // A const reference to a resource allocates through its copy.
    plain<type> copy = resource;
    return chosen_resource<plain<type>>(copy, true, on, ordered);
  } else {
    constexpr bool temporary = !std::is_lvalue_reference_v<Resource>;
    static_assert(refuse_if < temporary && !is_comparable_value<type>,
                  misuse::view_of_a_temporary_owner > ::allowed);
    return chosen_resource<type>(resource, temporary, on, ordered);
  }
}

} // namespace detail

/// As the last argument of a buffer's factory, makes it allocate from `resource`, or from what that
/// points to. A resource that equals its copies is copied; any other must outlive the buffer. The
/// factory throws if the memory is not of the buffer's space. Freeing waits for the context.
template <class Resource>
auto from_resource(Resource &&resource) {
  return detail::choose_resource(static_cast<Resource &&>(resource), nullptr, false);
}

/// The same for device memory that is allocated and freed in the order of `on`.
template <class Resource>
auto from_resource(Resource &&resource, stream_ref on) {
  return detail::choose_resource(static_cast<Resource &&>(resource), on.get(), true);
}

MEMSPACE_END_NAMESPACE

#endif
