// The mistakes that copies and launches refuse, as types.
#ifndef MEMSPACE_MISUSE_HPP
#define MEMSPACE_MISUSE_HPP

/// A call works out which of these it is and then asks for the member `allowed`, which only `none`
/// has. Every compiler answers with one short error that spells out the type's name.
namespace memspace::misuse {

struct none {
  static constexpr bool allowed = true;
};

/// What is wrong with one argument of `launch`. The kernel's first is number 1.
template <int Number, class Misuse>
struct kernel_argument_number {};

struct view_of_a_temporary_owner {};
struct adoption_of_memory_that_has_an_owner_release_it_first {};
struct adoption_of_memory_of_a_different_memory_space {};

struct host_pointer_in_device_memory_see_carries_host_pointers {};

struct copy_between_different_element_types {};
struct comparison_of_different_element_types {};
struct copy_into_const_memory {};
struct copy_needs_a_buffer_span_array_or_contiguous_range {};
struct copy_of_elements_that_are_not_trivially_copyable {};
struct async_copy_of_pageable_memory_use_pinned_memory {};
struct async_copy_of_a_temporary {};
struct host_read_of_write_combined_memory {};
struct address_of_a_typed_pointer_given_for_its_memory_drop_the_ampersand {};
struct address_of_a_container_given_for_its_elements_use_data {};
struct fill_async_needs_device_or_managed_memory {};
struct cudaMemset_of_pageable_memory_use_memset {};

struct argument_is_not_a_typed_pointer_span_or_buffer {};
struct cuda_array_given_to_a_kernel_pass_a_texture_or_surface_object {};
struct pageable_host_memory_given_to_a_kernel_copy_it_to_the_device {};
struct pinned_host_memory_given_to_a_kernel_use_map_or_device_side {};
struct raw_pointer_given_to_a_kernel_adopt_it_with_checked_or_unchecked {};
struct host_container_given_to_a_kernel_copy_it_to_a_device_buffer {};
struct aggregate_holding_a_host_pointer_given_to_a_kernel {};
struct temporary_owner_given_to_a_kernel {};
struct const_memory_given_to_a_kernel_parameter_that_can_write {};
struct argument_does_not_convert_to_the_kernel_parameter {};
struct wrong_number_of_kernel_arguments {};

} // namespace memspace::misuse

#endif
