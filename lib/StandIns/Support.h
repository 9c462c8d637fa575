// The C++ that every stand-in is made of. Lowering knows these names, and runs none of the bodies.

#ifndef MEMSPACE_STANDINS_SUPPORT_H
#define MEMSPACE_STANDINS_SUPPORT_H

#include "llvm/ADT/StringRef.h"

namespace memspace::standins {

/// A `__type` is one word that converts to and from anything, and takes every operator. The members
/// of all such types are supplied in `__any`. An `__argument` accepts any value or braced list.
///
/// The conversion to a reference is volatile so that it ranks below the other ways. The two that
/// are no templates serve `switch`, `new[]` and `delete`. With `value_type` and `rebind`, it
/// can be the allocator of a standard container.
///
/// Clang tries the conversions for each of the hundreds of built-in forms of an operator. It builds
/// a template parameter's condition anew each time, but an attribute's only once.
inline constexpr llvm::StringLiteral SupportText = R"cpp(
template <class _Tp> using __memspace_cast = _Tp;
namespace __memspace {
template <char...> struct __name {};
template <class, class...> struct __type;
typedef __type<__name<'?'>> __result;
struct __any { void *__word; };
struct __deleted {};

struct __element { template <class... _Tp> constexpr __element(_Tp &&...) {} };
struct __argument {
  template <class... _Tp> constexpr __argument(_Tp &&...) {}
  constexpr __argument(__element, __element = {}, __element = {}, __element = {}, __element = {},
                       __element = {}, __element = {}, __element = {}) {}
};

template <class> struct __is { static const bool __v = false; };
template <class _Tp> struct __is<_Tp &> : __is<_Tp> {};
template <class _Tp> struct __is<const _Tp> : __is<_Tp> {};
template <class... _Tp> struct __is<__type<_Tp...>> { static const bool __v = true; };
template <bool> struct __when {};
template <> struct __when<true> { typedef int __t; };
template <class _Self, bool, class...> struct __pointee { typedef _Self __t; };
template <class _Self, class _Tp> struct __pointee<_Self, true, _Tp> { typedef _Tp __t; };
template <class _Tp, class...> struct __first { typedef _Tp __t; };
template <class...> struct __one_class { static const bool __v = false; };
template <class _Tp> struct __one_class<_Tp> { static const bool __v = __is_class(_Tp); };
#define __MEMSPACE_IF(...) typename __when<(__VA_ARGS__)>::__t = 0
#define __MEMSPACE_ONLY(...) __attribute__((__enable_if__(__VA_ARGS__, "")))

template <class _Name, class... _Args> struct __type : __any {
  typedef typename __first<_Args..., __result>::__t value_type;
  template <class _Up> struct rebind { typedef __type<_Name, _Up> other; };
  static const bool __is_named = !__is_same(_Name, __name<'?'>);
  constexpr __type() : __any() {}
  template <class _Tp, class... _Up, __MEMSPACE_IF(__is_named || __is<_Tp>::__v)>
  constexpr __type(_Tp &&, _Up &&...) : __any() {}
  template <bool _Named = __is_named, __MEMSPACE_IF(_Named)>
  constexpr __type(__argument, __argument = {}, __argument = {}, __argument = {}, __argument = {},
                   __argument = {}) : __any() {}
  template <class _Tp> __type &operator=(_Tp &&) { return *this; }
  template <class _Tp> operator _Tp() const
      __MEMSPACE_ONLY(!__is<_Tp>::__v && !__is_same(const _Tp, const __argument) &&
                      !__is_same(const _Tp, const __element)) { __builtin_unreachable(); }
  template <class _Tp> operator _Tp &() const volatile
      __MEMSPACE_ONLY(!__is_same(_Tp, const _Tp)) { __builtin_unreachable(); }
  operator long() const { return 0; }
  operator __deleted *() const { return 0; }
  typename __pointee<__type, __one_class<_Args...>::__v, _Args...>::__t *operator->() const {
    return 0;
  }
  template <class _Tp> __result &operator[](_Tp &&) const { __builtin_unreachable(); }
  __result &operator[](__argument) const { __builtin_unreachable(); }
  __result &operator()(__argument = {}, __argument = {}, __argument = {}, __argument = {},
                       __argument = {}, __argument = {}, __argument = {}, __argument = {},
                       ...) const { __builtin_unreachable(); }
};

template <class _Tp, __MEMSPACE_IF(__is_same(const _Tp, const __result))>
__result &operator&(_Tp &) { __builtin_unreachable(); }
#define __MEMSPACE_UNARY(_Result, _Function, ...)                                                  \
  template <class _Tp, __MEMSPACE_IF(__is<_Tp>::__v)> _Result _Function(_Tp &&, ##__VA_ARGS__) {   \
    __builtin_unreachable();                                                                       \
  }
#define __MEMSPACE_BINARY(_Result, _Sign)                                                          \
  template <class _Tp, class _Up, __MEMSPACE_IF(__is<_Tp>::__v || __is<_Up>::__v)>                 \
  _Result operator _Sign(_Tp &&, _Up &&) { __builtin_unreachable(); }
#define __MEMSPACE_ARITHMETIC(_Sign)                                                               \
  __MEMSPACE_BINARY(__result &, _Sign) __MEMSPACE_BINARY(__result &, _Sign##=)
__MEMSPACE_UNARY(__result *, begin) __MEMSPACE_UNARY(__result *, end)
__MEMSPACE_UNARY(__result &, operator*) __MEMSPACE_UNARY(__result &, operator~)
__MEMSPACE_UNARY(__result &, operator+) __MEMSPACE_UNARY(__result &, operator-)
__MEMSPACE_UNARY(__result &, operator++) __MEMSPACE_UNARY(__result &, operator++, int)
__MEMSPACE_UNARY(__result &, operator--) __MEMSPACE_UNARY(__result &, operator--, int)
__MEMSPACE_ARITHMETIC(+) __MEMSPACE_ARITHMETIC(-) __MEMSPACE_ARITHMETIC(*) __MEMSPACE_ARITHMETIC(/)
__MEMSPACE_ARITHMETIC(%) __MEMSPACE_ARITHMETIC(&) __MEMSPACE_ARITHMETIC(|) __MEMSPACE_ARITHMETIC(^)
__MEMSPACE_ARITHMETIC(<<) __MEMSPACE_ARITHMETIC(>>)
__MEMSPACE_BINARY(bool, ==) __MEMSPACE_BINARY(bool, !=) __MEMSPACE_BINARY(bool, <)
__MEMSPACE_BINARY(bool, <=) __MEMSPACE_BINARY(bool, >) __MEMSPACE_BINARY(bool, >=)
};;
)cpp";

} // namespace memspace::standins

#endif // MEMSPACE_STANDINS_SUPPORT_H
