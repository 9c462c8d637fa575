// Comparing and printing elements, wherever they are.
#ifndef MEMSPACE_CONTENTS_HPP
#define MEMSPACE_CONTENTS_HPP

#include <memspace/copy.hpp>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

// Written without `!=`, which would consider the operator that it constrains.
template <class Memory>
inline constexpr bool is_memory = static_cast<bool>(layout_of<const Memory>);

template <class A, class B>
using when_comparable = when<is_memory<A> && is_memory<B> && (has_space<A> || has_space<B>) &&
                             (is_owner<A> || is_owner<B>)>;

template <class Memory>
using contents = host_room<stored<element_of<Memory>>>;

template <class Memory>
contents<const Memory> read(const Memory &memory) {
  contents<const Memory> elements(std::size(memory));
  detail::copy(elements, memory);
  return elements;
}

} // namespace detail

namespace operators {

/// Compares elements in order, with their own `==`, and reads both sides by blocking copies. One
/// side must be an owner or container: of two views, it might as well ask whether they view the
/// same memory.
template <class A, class B, detail::when_comparable<A, B> = 0>
bool operator==(const A &a, const B &b) {
  using elements = detail::contents<const A>;
  // A copy would let untyped bytes stand for any element.
  using mixed = detail::refuse_if<!std::is_same_v<elements, detail::contents<const B>>,
                                  misuse::comparison_of_different_element_types>;
  using verdict = detail::first_misuse<mixed, detail::copy_misuse<elements &, const A &>,
                                       detail::copy_misuse<elements &, const B &>>;
  static_assert(verdict::allowed);
  if (std::size(a) != std::size(b))
    return false;
  auto left = detail::read(a);
  auto right = detail::read(b);
  for (std::size_t i = 0; i < left.size(); ++i)
    if (!(left.data()[i] == right.data()[i]))
      return false;
  return true;
}
template <class A, class B, detail::when_comparable<A, B> = 0>
bool operator!=(const A &a, const B &b) {
  return !(a == b);
}

/// Prints the elements of an owner or view as `[1, 2, 3]`, and one-byte integers as numbers.
template <class Stream, class Memory, detail::when<std::is_base_of_v<operand, Memory>> = 0,
          class = typename Stream::sentry,
          class Element = detail::stored<detail::element_of<Memory>>,
          class = decltype(std::declval<Stream &>() << std::declval<Element &>())>
Stream &operator<<(Stream &out, const Memory &memory) {
  static_assert(detail::copy_misuse<detail::contents<Memory> &, const Memory &>::allowed);
  auto elements = detail::read(memory);
  out << '[';
  for (std::size_t i = 0; i < elements.size(); ++i) {
    out << (i ? ", " : "");
    if constexpr (detail::is_one_of<Element, signed char, unsigned char>)
      out << +elements.data()[i];
    else
      out << elements.data()[i];
  }
  out << ']';
  return out;
}

} // namespace operators
MEMSPACE_END_NAMESPACE

#endif
