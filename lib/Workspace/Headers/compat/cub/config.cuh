// Wraps the header that all of CUB includes, to put back the operators that CUB 3 removed. The
// using-directive lets a program's own replacements take precedence.
#include_next <cub/config.cuh>

#if CUB_VERSION >= 300000 && defined(CUB_NAMESPACE_BEGIN) && !defined(__MEMSPACE_OLD_CUB)
#define __MEMSPACE_OLD_CUB
#define __MEMSPACE_OPERATOR(name, result)                                                          \
  struct name {                                                                                    \
    template <class A, class B> __host__ __device__ auto operator()(A a, B b) const {              \
      return result;                                                                               \
    }                                                                                              \
  };
CUB_NAMESPACE_BEGIN
namespace __memspace_operators {
__MEMSPACE_OPERATOR(Sum, a + b)
__MEMSPACE_OPERATOR(Difference, a - b)
__MEMSPACE_OPERATOR(Division, a / b)
__MEMSPACE_OPERATOR(Min, b < a ? b : a)
__MEMSPACE_OPERATOR(Max, b > a ? b : a)
__MEMSPACE_OPERATOR(Equality, a == b)
__MEMSPACE_OPERATOR(Inequality, a != b)
}
using namespace __memspace_operators;
CUB_NAMESPACE_END
#undef __MEMSPACE_OPERATOR
#endif
