// A staged copy refuses what other copies refuse, and memory that is not contiguous.
// REQUIRES: cuda
// RUN: %python %S/../OpenCL/Inputs/misuse.py %s %t clang++ -std=c++17 -I%root/include \
// RUN:   -isystem %cuda_path/include

#include <memspace/pitched.hpp>
#include <memspace/staged.hpp>

extern memspace::staged_copier copier;
extern memspace::device_buffer<int> device;
extern memspace::pitched_buffer<int> image;
extern std::vector<int> ints;
extern std::vector<float> floats;

// CASES

// WRONG: copier.copy(device, floats)
// RIGHT: copier.copy(device, ints)
// ERROR: copy_between_different_element_types

// WRONG: copier.copy(std::as_const(ints), device)
// RIGHT: copier.copy(ints, std::as_const(device))
// ERROR: copy_into_const_memory

// WRONG: copier.copy(device, ints.data())
// RIGHT: copier.copy(device.span(), memspace::host_span<int>(ints))
// ERROR: copy_needs_a_buffer_span_array_or_contiguous_range

// WRONG: copier.copy(image, ints)
// RIGHT: image.copy_from(ints)
// ERROR: needs contiguous memory
