// Everything but the opt-in headers.
#ifndef MEMSPACE_MEMSPACE_HPP
#define MEMSPACE_MEMSPACE_HPP

#include <memspace/pointer.hpp>
#include <memspace/runtime.hpp>

#endif
