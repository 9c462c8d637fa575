// Refuses Thrust's device policy on host memory, at the call and without including Thrust.
//
// Each algorithm hands its policy and iterators to a function of the same name, which it finds by
// argument-dependent lookup. Without these, the mistake is found only in the kernel, by ptxas.
#ifndef MEMSPACE_DETAIL_THRUST_POLICY_HPP
#define MEMSPACE_DETAIL_THRUST_POLICY_HPP

#include <memspace/detail/traits.hpp>

// One pass is enough to refuse a program, and the others are spared the time.
#ifdef __CUDA_ARCH__

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

template <class T>
inline constexpr bool is_host_pointer = false;
template <class T, class Space>
inline constexpr bool is_host_pointer<basic_ptr<T, Space>> = !is_device_accessible_v<Space>;

/// Only the policies of Thrust's CUDA system have a stream.
template <class Call, class = cudaStream_t>
struct device_policy_meets_host {};
template <class Policy, class... Args>
struct device_policy_meets_host<void(Policy &, Args...),
                                decltype(get_stream(std::declval<Policy &>()))>
    : std::enable_if<(is_host_pointer<Args> || ...)> {};

} // namespace detail
MEMSPACE_END_NAMESPACE

#define MEMSPACE_REFUSE(name)                                                                      \
  template <class Policy, class... Args,                                                           \
            class host_memory_given_to_a_device_policy =                                           \
                typename detail::device_policy_meets_host<void(Policy &, Args...)>::type>          \
  __host__ __device__ auto name(Policy &, Args...) = delete;

namespace memspace::runtime {
// clang-format off
MEMSPACE_REFUSE(adjacent_difference) MEMSPACE_REFUSE(all_of) MEMSPACE_REFUSE(any_of)
MEMSPACE_REFUSE(binary_search) MEMSPACE_REFUSE(copy) MEMSPACE_REFUSE(copy_if)
MEMSPACE_REFUSE(copy_n) MEMSPACE_REFUSE(count) MEMSPACE_REFUSE(count_if) MEMSPACE_REFUSE(equal)
MEMSPACE_REFUSE(equal_range) MEMSPACE_REFUSE(exclusive_scan) MEMSPACE_REFUSE(exclusive_scan_by_key)
MEMSPACE_REFUSE(fill) MEMSPACE_REFUSE(fill_n) MEMSPACE_REFUSE(find) MEMSPACE_REFUSE(find_if)
MEMSPACE_REFUSE(find_if_not) MEMSPACE_REFUSE(for_each) MEMSPACE_REFUSE(for_each_n)
MEMSPACE_REFUSE(gather) MEMSPACE_REFUSE(gather_if) MEMSPACE_REFUSE(generate)
MEMSPACE_REFUSE(generate_n) MEMSPACE_REFUSE(inclusive_scan) MEMSPACE_REFUSE(inclusive_scan_by_key)
MEMSPACE_REFUSE(inner_product) MEMSPACE_REFUSE(is_partitioned) MEMSPACE_REFUSE(is_sorted)
MEMSPACE_REFUSE(is_sorted_until) MEMSPACE_REFUSE(lower_bound) MEMSPACE_REFUSE(max_element)
MEMSPACE_REFUSE(merge) MEMSPACE_REFUSE(merge_by_key) MEMSPACE_REFUSE(min_element)
MEMSPACE_REFUSE(minmax_element) MEMSPACE_REFUSE(mismatch) MEMSPACE_REFUSE(none_of)
MEMSPACE_REFUSE(partition) MEMSPACE_REFUSE(partition_copy) MEMSPACE_REFUSE(partition_point)
MEMSPACE_REFUSE(reduce) MEMSPACE_REFUSE(reduce_by_key) MEMSPACE_REFUSE(remove)
MEMSPACE_REFUSE(remove_copy) MEMSPACE_REFUSE(remove_copy_if) MEMSPACE_REFUSE(remove_if)
MEMSPACE_REFUSE(replace) MEMSPACE_REFUSE(replace_copy) MEMSPACE_REFUSE(replace_copy_if)
MEMSPACE_REFUSE(replace_if) MEMSPACE_REFUSE(reverse) MEMSPACE_REFUSE(reverse_copy)
MEMSPACE_REFUSE(scatter) MEMSPACE_REFUSE(scatter_if) MEMSPACE_REFUSE(sequence)
MEMSPACE_REFUSE(set_difference) MEMSPACE_REFUSE(set_difference_by_key)
MEMSPACE_REFUSE(set_intersection) MEMSPACE_REFUSE(set_intersection_by_key)
MEMSPACE_REFUSE(set_symmetric_difference) MEMSPACE_REFUSE(set_symmetric_difference_by_key)
MEMSPACE_REFUSE(set_union) MEMSPACE_REFUSE(set_union_by_key) MEMSPACE_REFUSE(shuffle)
MEMSPACE_REFUSE(shuffle_copy) MEMSPACE_REFUSE(sort) MEMSPACE_REFUSE(sort_by_key)
MEMSPACE_REFUSE(stable_partition) MEMSPACE_REFUSE(stable_partition_copy)
MEMSPACE_REFUSE(stable_sort) MEMSPACE_REFUSE(stable_sort_by_key) MEMSPACE_REFUSE(swap_ranges)
MEMSPACE_REFUSE(tabulate) MEMSPACE_REFUSE(transform) MEMSPACE_REFUSE(transform_exclusive_scan)
MEMSPACE_REFUSE(transform_if) MEMSPACE_REFUSE(transform_inclusive_scan)
MEMSPACE_REFUSE(transform_reduce) MEMSPACE_REFUSE(uninitialized_copy)
MEMSPACE_REFUSE(uninitialized_copy_n) MEMSPACE_REFUSE(uninitialized_fill)
MEMSPACE_REFUSE(uninitialized_fill_n) MEMSPACE_REFUSE(unique) MEMSPACE_REFUSE(unique_by_key)
MEMSPACE_REFUSE(unique_by_key_copy) MEMSPACE_REFUSE(unique_copy) MEMSPACE_REFUSE(unique_count)
MEMSPACE_REFUSE(upper_bound)
// clang-format on
} // namespace memspace::runtime

#undef MEMSPACE_REFUSE

#endif
#endif
