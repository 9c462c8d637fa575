// The copies that every span, buffer and array has.
#ifndef MEMSPACE_COPY_HPP
#define MEMSPACE_COPY_HPP

#include <memspace/detail/fill.hpp>

MEMSPACE_BEGIN_NAMESPACE

namespace operators {
/// Through this base, argument-dependent lookup finds the operators of <memspace/contents.hpp>,
/// which no other type should see.
struct operand {};
} // namespace operators

namespace detail {

template <class Dst, class Src, bool Async>
constexpr auto find_copy_misuse() {
  using to = std::remove_cv_t<element_of<Dst>>;
  using from = std::remove_cv_t<element_of<Src>>;
  if constexpr (layout_of<Dst> == layout::none || layout_of<Src> == layout::none)
    return misuse::copy_needs_a_buffer_span_array_or_contiguous_range{};
  else if constexpr (std::is_const_v<element_of<Dst>>)
    return misuse::copy_into_const_memory{};
  else if constexpr (!std::is_same_v<to, from> && !std::is_void_v<to> && !std::is_void_v<from>)
    return misuse::copy_between_different_element_types{};
  else if constexpr (!is_bitwise_copyable<to>::value || !is_bitwise_copyable<from>::value)
    return misuse::copy_of_elements_that_are_not_trivially_copyable{};
  else if constexpr (is_write_combined<space_type_of<Src>> &&
                     !std::is_same_v<space_type_of<Dst>, device_space>)
    return misuse::host_read_of_write_combined_memory{};
  else if constexpr (Async && is_one_of<host_space, space_type_of<Dst>, space_type_of<Src>>)
    return misuse::async_copy_of_pageable_memory_use_pinned_memory{};
  else
    return refuse_if<Async && (is_temporary_owner<Dst> || is_temporary_owner<Src>),
                     misuse::async_copy_of_a_temporary>{};
}
template <class Dst, class Src>
using copy_misuse = decltype(find_copy_misuse<Dst, Src, false>());
template <class Dst, class Src>
using async_copy_misuse = decltype(find_copy_misuse<Dst, Src, true>());

/// A single element as a side of a copy.
template <class T>
struct one_element {
  T *at;
  T *data() const noexcept { return at; }
  std::size_t size() const noexcept { return 1; }
};

/// `other` itself, or a range of it if it is one element of `T`.
template <class T, class Other>
decltype(auto) as_side(Other &other) noexcept {
  if constexpr (std::is_same_v<std::remove_cv_t<Other>, std::remove_cv_t<T>>)
    return one_element<Other>{__builtin_addressof(other)};
  else
    return other;
}

// These do nothing for a refused copy, so that one mistake gives one error.
template <class Dst, class Src>
void copy([[maybe_unused]] Dst &to, [[maybe_unused]] Src &from) {
  if constexpr (is_allowed<copy_misuse<Dst &, Src &>>)
    copy_now<calls_for<Dst, Src>>(side_of(to), side_of(from));
}
template <class Dst, class Src>
pending_copy copy_async([[maybe_unused]] Dst &to, [[maybe_unused]] Src &from,
                        [[maybe_unused]] stream_ref on) {
  if constexpr (is_allowed<copy_misuse<Dst &, Src &>>)
    return copy_later<calls_for<Dst, Src>>(side_of(to), side_of(from), on.get());
  else
    return {};
}

/// The element at `index` of linear memory, with its owner's stream and context.
template <class Memory>
side side_at(Memory &memory, std::size_t index, const char *call) {
  require(index < memory.size(), call, "the index lies outside the memory");
  side element = side_of(memory);
  element.bytes = sizeof(stored<element_of<Memory>>);
  element.address = static_cast<char *>(element.address) + index * element.bytes;
  return element;
}

template <class Memory>
auto load_at(Memory &memory, std::size_t index) {
  using element = stored<element_of<Memory>>;
  alignas(element) unsigned char bytes[sizeof(element)];
  const one_element<element> value{reinterpret_cast<element *>(bytes)};
  copy_now<linear_copy>(side_of(value), side_at(memory, index, "load"));
  return *value.at;
}

template <class Memory, class T>
void store_at(Memory &memory, std::size_t index, const T &element) {
  const one_element<const T> value{__builtin_addressof(element)};
  copy_now<linear_copy>(side_at(memory, index, "store"), side_of(value));
}

/// Uninitialised room on the host, for elements that need not have a default constructor.
template <class T>
class host_room {
public:
  explicit host_room(std::size_t size) : slots_(size) {}
  T *data() noexcept { return reinterpret_cast<T *>(slots_.data()); }
  std::size_t size() const noexcept { return slots_.size(); }

private:
  struct slot {
    slot() noexcept {} // NOLINT(modernize-use-equals-default): that would write zeros.
    alignas(T) unsigned char bytes[sizeof(T)];
  };
  std::vector<slot> slots_;
};

} // namespace detail

/// The other side of a copy is any span, buffer, array or contiguous host range, of the same
/// element type and size; in a blocking copy, also a single element. The direction comes from the
/// types.
///
/// A blocking copy is ordered with the default stream, and is complete when it returns. An
/// asynchronous one refuses pageable memory and temporary owners. It does not block, unless both
/// sides are page-locked host memory, which CUDA copies before it returns.
template <class Self, class T>
class copy_operations : public operators::operand {
public:
  template <class Src>
  void copy_from(const Src &source) {
    auto &&from = detail::as_side<T>(source);
    static_assert(detail::copy_misuse<Self &, decltype((from))>::allowed);
    detail::copy(self(), from);
  }
  template <class Src>
  void copy_from(const Src &source) const {
    auto &&from = detail::as_side<T>(source);
    static_assert(detail::copy_misuse<const Self &, decltype((from))>::allowed);
    detail::copy(self(), from);
  }
  template <class Dst>
  void copy_to(Dst &&destination) const {
    auto &&to = detail::as_side<T>(destination);
    static_assert(detail::copy_misuse<decltype((to)), const Self &>::allowed);
    detail::copy(to, self());
  }

  template <class Src>
  [[nodiscard]] pending_copy copy_from_async(Src &&source, stream_ref on = {}) & {
    static_assert(detail::async_copy_misuse<Self &, Src>::allowed);
    return detail::copy_async(self(), source, on);
  }
  template <class Src>
  [[nodiscard]] pending_copy copy_from_async(Src &&source, stream_ref on = {}) const & {
    static_assert(detail::async_copy_misuse<const Self &, Src>::allowed);
    return detail::copy_async(self(), source, on);
  }
  template <class Src>
  [[nodiscard]] pending_copy copy_from_async(Src &&source, stream_ref on = {}) const && {
    static_assert(detail::async_copy_misuse<Self, Src>::allowed);
    return detail::copy_async(self(), source, on);
  }
  template <class Dst>
  [[nodiscard]] pending_copy copy_to_async(Dst &&destination, stream_ref on = {}) const & {
    static_assert(detail::async_copy_misuse<Dst, const Self &>::allowed);
    return detail::copy_async(destination, self(), on);
  }
  template <class Dst>
  [[nodiscard]] pending_copy copy_to_async(Dst &&destination, stream_ref on = {}) const && {
    static_assert(detail::async_copy_misuse<Dst, Self>::allowed);
    return detail::copy_async(destination, self(), on);
  }

  /// The elements, by a blocking copy. Untyped memory gives bytes.
  std::vector<detail::stored<T>> to_vector() const {
    using element = detail::stored<T>;
    static_assert(detail::copy_misuse<detail::host_room<element> &, const Self &>::allowed);
    // std::vector<bool> is not contiguous.
    if constexpr (std::is_default_constructible_v<element> && !std::is_same_v<element, bool>) {
      std::vector<element> elements(self().size());
      detail::copy(elements, self());
      return elements;
    } else {
      detail::host_room<element> elements(self().size());
      detail::copy(elements, self());
      return std::vector<element>(elements.data(), elements.data() + elements.size());
    }
  }

private:
  Self &self() noexcept { return static_cast<Self &>(*this); }
  const Self &self() const noexcept { return static_cast<const Self &>(*this); }
};

MEMSPACE_END_NAMESPACE

#endif
