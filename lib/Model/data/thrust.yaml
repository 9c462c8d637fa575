# The algorithms of Thrust and of the standard library: which ranges each reads and writes.
library: Thrust
api: library
prefixes: "thrust:: std:: __memspace_"

words:
  device-container: thrust::device_vector

advice:
  thrust::*: pass the policy thrust::device

roles:
  gpu-namespace: thrust
  # Its code is the library's even where it is not in a system header.
  modelled-namespace: thrust
  includes-runtime: thrust/*

functions:
  thrust::cuda_cub::par_t::on|thrust::cuda_cub::par_nosync_t::on(_, stream):
    hold-stream(stream=*stream)
  # The front end puts this before a call that runs a functor on the device.
  __memspace_run_functor(function, object, size, runs):
    run-functor(function=function, pointer=object, bytes=size, count=runs)

algorithms:
  gpu-prefix: "thrust::"
  host-prefix: "std::"
  policies: "{,_,__}{exec,policy}"
  # These return nothing that the device computes, so with par_nosync they only queue their work.
  queued:
    fill fill_n generate generate_n sequence tabulate uninitialized_fill uninitialized_fill_n
    for_each for_each_n copy copy_n transform gather scatter replace replace_if swap_ranges sort
    inclusive_scan exclusive_scan
  # One word for each overload, shortest first, and in it one letter for each parameter after the
  # policy: a range that is r(ead), w(ritten) or u(pdated), '-' for an end or a count, and '.' for a
  # value or a function. The longest word that fits applies; '.' fills it up.
  shapes:
    # Whether for_each writes is up to the function that it is given.
    r-:
      accumulate reduce transform_reduce count count_if find find_if find_if_not all_of any_of
      none_of min_element max_element minmax_element is_sorted is_sorted_until is_partitioned
      partition_point adjacent_find lower_bound upper_bound binary_search equal_range for_each
      for_each_n
    r-r: equal mismatch inner_product lexicographical_compare search includes
    w-:
      fill fill_n generate generate_n iota sequence tabulate uninitialized_fill uninitialized_fill_n
    u-:
      sort stable_sort reverse unique remove remove_if replace replace_if partition stable_partition
      shuffle random_shuffle make_heap sort_heap next_permutation
    u--: nth_element partial_sort rotate inplace_merge
    r-w:
      copy copy_n move uninitialized_copy uninitialized_copy_n reverse_copy unique_copy remove_copy
      replace_copy partial_sum inclusive_scan exclusive_scan adjacent_difference
      transform_inclusive_scan transform_exclusive_scan copy_backward move_backward
    r-w. r-rw.: transform copy_if remove_copy_if
    u-u: swap_ranges sort_by_key stable_sort_by_key unique_by_key
    r-r-w: merge set_union set_intersection set_difference set_symmetric_difference
    r-rw: gather scatter inclusive_scan_by_key exclusive_scan_by_key
    r-rww: reduce_by_key unique_by_key_copy
