// The batched calls of cuBLAS and cuSOLVER other than matrix products, on tables of typed pointers.
#ifndef MEMSPACE_INTEROP_BATCHED_HPP
#define MEMSPACE_INTEROP_BATCHED_HPP

#include <memspace/batched.hpp>

// NOLINTBEGIN(readability-identifier-naming): these are the libraries' names.
namespace memspace::runtime {
MEMSPACE_BEGIN_MODE
MEMSPACE_BATCHED_FOR_EACH_TYPE(cublas, gels)
MEMSPACE_BATCHED_FOR_EACH_TYPE(cublas, gemv)
MEMSPACE_BATCHED_FOR_EACH_TYPE(cublas, geqrf)
MEMSPACE_BATCHED_FOR_EACH_TYPE(cublas, getrf)
MEMSPACE_BATCHED_FOR_EACH_TYPE(cublas, getri)
MEMSPACE_BATCHED_FOR_EACH_TYPE(cublas, getrs)
MEMSPACE_BATCHED_FOR_EACH_TYPE(cublas, matinv)
MEMSPACE_BATCHED_FOR_EACH_TYPE(cublas, trsm)
MEMSPACE_BATCHED_FOR_EACH_TYPE(cusolverDn, potrf)
MEMSPACE_BATCHED_FOR_EACH_TYPE(cusolverDn, potrs)
MEMSPACE_END_MODE
} // namespace memspace::runtime
// NOLINTEND(readability-identifier-naming)

#endif
