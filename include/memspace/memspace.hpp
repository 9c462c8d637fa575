// Everything but the opt-in headers.
#ifndef MEMSPACE_MEMSPACE_HPP
#define MEMSPACE_MEMSPACE_HPP

// Each header comes before those that include it, which keeps the "included from" lines of an
// error message few.
// clang-format off
#include <memspace/detail/address.hpp>
#include <memspace/pointer.hpp>
#include <memspace/kernel_arg.hpp>
#include <memspace/runtime.hpp>
#include <memspace/stream.hpp>
#include <memspace/copy.hpp>
#include <memspace/contents.hpp>
#include <memspace/span.hpp>
#include <memspace/contiguous_owner.hpp>
#include <memspace/placement.hpp>
#include <memspace/buffer.hpp>
// clang-format on

#include <memspace/allocator.hpp>
#include <memspace/batched.hpp>
#include <memspace/cuda_array.hpp>
#include <memspace/detail/thrust_policy.hpp>
#include <memspace/launch.hpp>
#include <memspace/mapping.hpp>
#include <memspace/pitched.hpp>
#include <memspace/readonly_span.hpp>
#include <memspace/registration.hpp>
#include <memspace/restrict.hpp>

#endif
