// Iterators and references into mapped memory.
#ifndef MEMSPACE_OPENCL_DETAIL_ITERATOR_HPP
#define MEMSPACE_OPENCL_DETAIL_ITERATOR_HPP

#include <cstddef>
#include <iterator>
#include <type_traits>

namespace memspace::opencl::detail {

/// An element that can be assigned and not read.
template <class T>
class write_only_reference {
public:
  explicit write_only_reference(T &element) noexcept : element_(&element) {}
  write_only_reference(const write_only_reference &) = default;

  // NOLINTNEXTLINE(misc-unconventional-assign-operator): output iterators assign through const.
  const write_only_reference &operator=(const T &value) const noexcept {
    *element_ = value;
    return *this;
  }
  void operator=(const write_only_reference &) const = delete; // a write mapping cannot be read
  operator T() const = delete;                                 // a write mapping cannot be read

private:
  T *element_;
};

/// Random-access, and on purpose not contiguous: std::span accepts any contiguous range, even a
/// temporary, and would then outlive the mapping.
template <class T, class Reference>
class mapped_iterator {
public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using reference = Reference;
  using pointer = std::conditional_t<std::is_reference_v<Reference>, T *, void>;

  mapped_iterator() = default;
  explicit mapped_iterator(T *at) noexcept : at_(at) {}

  reference operator*() const noexcept { return static_cast<reference>(*at_); }
  reference operator[](difference_type n) const noexcept { return *(*this + n); }
  pointer operator->() const noexcept {
    static_assert(std::is_reference_v<Reference>, "memspace: a write mapping cannot be read");
    return at_;
  }

  mapped_iterator &operator+=(difference_type n) noexcept {
    at_ += n;
    return *this;
  }
  mapped_iterator &operator-=(difference_type n) noexcept { return *this += -n; }
  mapped_iterator &operator++() noexcept { return *this += 1; }
  mapped_iterator &operator--() noexcept { return *this -= 1; }
  mapped_iterator operator++(int) noexcept { return mapped_iterator(at_++); }
  mapped_iterator operator--(int) noexcept { return mapped_iterator(at_--); }

  friend mapped_iterator operator+(mapped_iterator a, difference_type n) noexcept { return a += n; }
  friend mapped_iterator operator+(difference_type n, mapped_iterator a) noexcept { return a += n; }
  friend mapped_iterator operator-(mapped_iterator a, difference_type n) noexcept { return a -= n; }
  friend difference_type operator-(mapped_iterator a, mapped_iterator b) noexcept {
    return a.at_ - b.at_;
  }
  friend bool operator==(mapped_iterator a, mapped_iterator b) noexcept { return a.at_ == b.at_; }
  friend bool operator!=(mapped_iterator a, mapped_iterator b) noexcept { return a.at_ != b.at_; }
  friend bool operator<(mapped_iterator a, mapped_iterator b) noexcept { return a.at_ < b.at_; }
  friend bool operator>(mapped_iterator a, mapped_iterator b) noexcept { return a.at_ > b.at_; }
  friend bool operator<=(mapped_iterator a, mapped_iterator b) noexcept { return a.at_ <= b.at_; }
  friend bool operator>=(mapped_iterator a, mapped_iterator b) noexcept { return a.at_ >= b.at_; }

private:
  T *at_ = nullptr;
};

} // namespace memspace::opencl::detail

#endif
