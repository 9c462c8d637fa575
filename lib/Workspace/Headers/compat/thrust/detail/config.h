// Wraps the header that all of Thrust includes, to put back what Thrust 3 removed. The
// using-directive lets a program's own replacements take precedence.
#include_next <thrust/detail/config.h>

#if THRUST_VERSION >= 300000 && defined(THRUST_NAMESPACE_BEGIN) && !defined(__MEMSPACE_OLD_THRUST)
#define __MEMSPACE_OLD_THRUST
THRUST_NAMESPACE_BEGIN
namespace __memspace_removed {
template <class A, class R> struct unary_function {
  typedef A argument_type;
  typedef R result_type;
};
template <class A, class B, class R> struct binary_function {
  typedef A first_argument_type;
  typedef B second_argument_type;
  typedef R result_type;
};
template <class T = void> struct identity : unary_function<T, T> {
  template <class U> constexpr U operator()(U value) const { return value; }
};
}
using namespace __memspace_removed;
THRUST_NAMESPACE_END
#endif
