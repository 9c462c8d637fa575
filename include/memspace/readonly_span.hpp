// A view that kernels read through the read-only data cache.
#ifndef MEMSPACE_READONLY_SPAN_HPP
#define MEMSPACE_READONLY_SPAN_HPP

#include <memspace/span.hpp>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

/// Loads any element as the widest words that its alignment allows.
template <class T>
MEMSPACE_HOST_DEVICE T load_readonly(const T *element) noexcept {
#ifdef __CUDA_ARCH__
  using word = std::conditional_t<
      alignof(T) >= 16, uint4,
      std::conditional_t<
          alignof(T) == 8, unsigned long long,
          std::conditional_t<alignof(T) == 4, unsigned,
                             std::conditional_t<alignof(T) == 2, unsigned short, unsigned char>>>>;
  alignas(T) unsigned char bytes[sizeof(T)];
  for (std::size_t i = 0; i < sizeof(T) / sizeof(word); ++i) {
    const word loaded = __ldg(reinterpret_cast<const word *>(element) + i);
    ::memcpy(bytes + i * sizeof(word), &loaded, sizeof(word));
  }
  return *reinterpret_cast<const T *>(bytes);
#else
  return *element;
#endif
}

} // namespace detail

/// Device memory that nothing writes while the kernel runs. Elements are loaded with
/// `ld.global.nc`, as through `const T *__restrict__`, which has no effect on a member.
template <class T>
class readonly_span {
public:
  using element_type = const T;
  using space_type = device_space;
  using value_type = std::remove_cv_t<T>;
  static constexpr detail::layout layout = detail::layout::linear;

  /// Enough for a range-based for loop.
  class iterator {
  public:
    MEMSPACE_HOST_DEVICE explicit iterator(device_ptr<const T> at) noexcept : at_(at) {}
    MEMSPACE_DEVICE_ONLY(, value_type operator*() const noexcept, detail::load_readonly(at_.get()))
    MEMSPACE_HOST_DEVICE iterator &operator++() noexcept {
      ++at_;
      return *this;
    }
    MEMSPACE_HOST_DEVICE bool operator==(iterator other) const noexcept { return at_ == other.at_; }
    MEMSPACE_HOST_DEVICE bool operator!=(iterator other) const noexcept { return at_ != other.at_; }

  private:
    device_ptr<const T> at_;
  };

  constexpr readonly_span() noexcept = default;
  template <class U, class Space,
            detail::when<detail::views_as<U, const T> && is_device_accessible_v<Space>> = 0>
  MEMSPACE_HOST_DEVICE constexpr readonly_span(basic_span<U, Space> memory) noexcept
      : view_(memory.device_side()) {}
  /// Views a buffer.
  template <class Owner,
            detail::when<detail::is_owner<Owner> &&
                         is_device_accessible_v<detail::space_type_of<Owner>> &&
                         detail::is_viewable<Owner, const T, detail::space_type_of<Owner>>> = 0>
  readonly_span(Owner &&memory) noexcept // NOLINT(bugprone-forwarding-reference-overload)
      : readonly_span(basic_span<const T, detail::space_type_of<Owner>>(memory)) {
    static_assert(detail::view_misuse<Owner>::allowed);
  }

  MEMSPACE_HOST_DEVICE constexpr device_ptr<const T> data() const noexcept { return view_.data(); }
  MEMSPACE_HOST_DEVICE constexpr std::size_t size() const noexcept { return view_.size(); }
  MEMSPACE_HOST_DEVICE constexpr std::size_t size_bytes() const noexcept {
    return view_.size_bytes();
  }
  MEMSPACE_HOST_DEVICE constexpr bool empty() const noexcept { return view_.empty(); }
  MEMSPACE_HOST_DEVICE iterator begin() const noexcept { return iterator(view_.begin()); }
  MEMSPACE_HOST_DEVICE iterator end() const noexcept { return iterator(view_.end()); }
  MEMSPACE_HOST_DEVICE constexpr readonly_span device_side() const noexcept { return *this; }
  MEMSPACE_HOST_DEVICE readonly_span subspan(std::size_t offset, std::size_t count = rest) const {
    return view_.subspan(offset, count);
  }
  MEMSPACE_HOST_DEVICE readonly_span first(std::size_t count) const { return view_.first(count); }
  MEMSPACE_HOST_DEVICE readonly_span last(std::size_t count) const { return view_.last(count); }
  /// The same memory as elements of `U`, such as float4. Refused unless size and alignment fit.
  template <class U>
  MEMSPACE_HOST_DEVICE readonly_span<std::remove_cv_t<U>> as() const {
    return view_.template as<const U>();
  }

  MEMSPACE_DEVICE_ONLY(template <class Index>, value_type operator[](Index index) const noexcept,
                       detail::load_readonly(data().get() + index))

private:
  device_span<const T> view_;
};

MEMSPACE_END_NAMESPACE

#endif
