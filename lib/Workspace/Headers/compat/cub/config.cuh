// Wraps the header that all of CUB includes, to put back the operators and iterators that CUB 3
// removed. The using-directive lets a program's own replacements take precedence.
#include_next <cub/config.cuh>

#if CUB_VERSION >= 300000 && defined(CUB_NAMESPACE_BEGIN) && !defined(__MEMSPACE_OLD_CUB)
#define __MEMSPACE_OLD_CUB
#include <iterator>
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

template <class Self, class T, class Offset> struct __iterator {
  typedef T value_type, *pointer, reference;
  typedef Offset difference_type;
  typedef std::random_access_iterator_tag iterator_category;
  __host__ __device__ T operator*() const;
  __host__ __device__ T operator[](Offset) const;
  __host__ __device__ Self operator+(Offset) const;
  __host__ __device__ Self &operator+=(Offset);
  __host__ __device__ Self &operator++();
};
#define __MEMSPACE_GENERATOR(name)                                                                 \
  template <class T, class Offset = std::ptrdiff_t>                                                \
  struct name : __iterator<name<T, Offset>, T, Offset> {                                           \
    __host__ __device__ name(T) {}                                                                 \
  };
__MEMSPACE_GENERATOR(ConstantInputIterator)
__MEMSPACE_GENERATOR(CountingInputIterator)
#undef __MEMSPACE_GENERATOR
template <class T, class Op, class Input, class Offset = std::ptrdiff_t>
struct TransformInputIterator : __iterator<TransformInputIterator<T, Op, Input, Offset>, T, Offset> {
  __host__ __device__ TransformInputIterator(Input, Op);
};
}
using namespace __memspace_operators;
CUB_NAMESPACE_END
#undef __MEMSPACE_OPERATOR
#endif
