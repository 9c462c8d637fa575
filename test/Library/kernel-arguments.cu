// A kernel is given only memory that it can use.
// RUN: %misuse

struct good_job {
  double table[300];
  ms::device_span<int> parts[2];
};
struct bad_job {
  double table[300];
  ms::pinned_ptr<int> parts[2];
};
template <class Inner>
struct nested {
  int count;
  Inner inner;
  float scale;
};

struct fixed {
  explicit fixed(int);
};
template <class Pointer>
struct assorted : int2 {
  fixed no_default;
  unsigned bits : 3;
  dim3 shape;
  float *raw;
  union {
    int i;
    float f;
  };
  Pointer last;
};
extern assorted<ms::device_ptr<int>> good_mix;
extern assorted<ms::host_span<int>> bad_mix;
template <class T>
__global__ void takes(T) {}
__global__ void takes_bad_mix(decltype(bad_mix));

struct wrapper {
  operator int *() const;
};
struct four_ints {
  int values[4];
  int *data();
  int size() const;
};
struct ints_view {
  ints_view(four_ints &);
  int *first;
};
extern four_ints four;
extern ms::pinned_vector<int> pinned_vector;
extern ms::managed_vector<int> managed_vector;
__global__ void views(ints_view);

__global__ void writes(int *__restrict__ out);
__global__ void reads(ms::readonly_span<int> in);
__global__ void third(int, const int *, int **table);
extern ms::device_buffer<ms::device_ptr<int>> table;
extern ms::managed_buffer<ms::pinned_ptr<int>> host_table;
__global__ void good(nested<good_job> job);
__global__ void bad(nested<bad_job> job);
__global__ void shallow(nested<ms::host_ptr<int>> job);

// WRONG: ms::launch(writes, {1, 1}, host)
// RIGHT: ms::launch(writes, {1, 1}, device)
// ERROR: pageable_host_memory_given_to_a_kernel

// WRONG: ms::launch(writes, {1, 1}, pinned_buffer)
// RIGHT: ms::launch(writes, {1, 1}, ms::map(pinned_buffer))
// ERROR: pinned_host_memory_given_to_a_kernel

// WRONG: ms::launch(writes, {1, 1}, raw)
// RIGHT: ms::launch(writes, {1, 1}, ms::device_ptr<int>::checked(raw))
// ERROR: raw_pointer_given_to_a_kernel

// WRONG: ms::launch(writes, {1, 1}, vector)
// RIGHT: ms::launch(writes, {1, 1}, device_buffer)
// ERROR: host_container_given_to_a_kernel

// WRONG: ms::launch(writes, {1, 1}, wrapper())
// RIGHT: ms::launch(writes, {1, 1}, ms::kernel_arg(device))
// ERROR: raw_pointer_given_to_a_kernel

// WRONG: ms::launch(views, {1, 1}, four)
// RIGHT: ms::launch(takes<four_ints>, {1, 1}, four)
// ERROR: host_container_given_to_a_kernel

// WRONG: ms::launch(writes, {1, 1}, pinned_vector)
// RIGHT: ms::launch(writes, {1, 1}, ms::device_side(pinned_vector))
// ERROR: pinned_host_memory_given_to_a_kernel

// WRONG: ms::launch(reads, {1, 1}, ms::managed_vector<int>(4))
// RIGHT: ms::launch(reads, {1, 1}, managed_vector)
// ERROR: temporary_owner_given_to_a_kernel

// WRONG: ms::launch(writes, {1, 1}, mapped.host_side())
// RIGHT: ms::launch(writes, {1, 1}, mapped.device_side())
// ERROR: pinned_host_memory_given_to_a_kernel

// WRONG: ms::launch(shallow, {1, 1}, nested<ms::host_ptr<int>>{})
// RIGHT: ms::launch(good, {1, 1}, nested<good_job>{})
// ERROR: aggregate_holding_a_host_pointer

// WRONG: ms::launch(bad, {1, 1}, nested<bad_job>{})
// RIGHT: const nested<good_job> job{}; ms::launch(good, {1, 1}, job)
// ERROR: aggregate_holding_a_host_pointer

// WRONG: ms::launch(takes_bad_mix, {1, 1}, bad_mix)
// RIGHT: ms::launch(takes<decltype(good_mix)>, {1, 1}, good_mix)
// ERROR: aggregate_holding_a_host_pointer

// WRONG: ms::launch(writes, {1, 1}, const_buffer)
// RIGHT: ms::launch(reads, {1, 1}, const_buffer)
// ERROR: const_memory_given_to_a_kernel_parameter_that_can_write

// WRONG: ms::launch(reads, {1, 1}, device)
// RIGHT: ms::launch(reads, {1, 1}, ms::device_span<int>(device, 4))
// ERROR: argument_does_not_convert

// WRONG: ms::launch(writes, {1, 1}, ms::device_buffer<int>::zeros(1))
// RIGHT: ms::launch(writes, {1, 1}, device_buffer.first(1))
// ERROR: temporary_owner_given_to_a_kernel

// WRONG: ms::launch(writes, {1, 1}, device, 1)
// RIGHT: ms::launch(writes, {1, 1}, nullptr)
// ERROR: wrong_number_of_kernel_arguments

// WRONG(cuda): writes<<<1, 1>>>(ms::kernel_arg(host))
// RIGHT: writes<<<1, 1>>>(ms::kernel_arg(managed))
// ERROR: pageable_host_memory_given_to_a_kernel

// WRONG(cuda): writes<<<1, 1>>>(ms::kernel_arg(pinned))
// RIGHT: writes<<<1, 1>>>(ms::kernel_arg(ms::map(pinned)))
// ERROR: pinned_host_memory_given_to_a_kernel

// WRONG(cuda): writes<<<1, 1>>>(ms::kernel_arg(raw))
// RIGHT: writes<<<1, 1>>>(ms::kernel_arg(ms::device_ptr<int>::unchecked(raw)))
// ERROR: raw_pointer_given_to_a_kernel

// WRONG(cuda): reads<<<1, 1>>>(ms::kernel_arg(vector))
// RIGHT: reads<<<1, 1>>>(ms::kernel_arg(const_buffer))
// ERROR: host_container_given_to_a_kernel

// WRONG: ms::kernel_arg(mapped_buffer.host_side())
// RIGHT: ms::kernel_arg(mapped_buffer)
// ERROR: pinned_host_memory_given_to_a_kernel

// WRONG: ms::launch(third, {1, 1}, 1, pinned, table)
// RIGHT: ms::launch(third, {1, 1}, 1, NULL, table)
// ERROR: kernel_argument_number<2, [\w:]*pinned_host_memory_given_to_a_kernel

// WRONG: ms::launch(third, {1, 1}, 1, device, host_table)
// RIGHT: ms::launch(third, {1, 1}, 1, device, table.data())
// ERROR: kernel_argument_number<3, [\w:]*argument_does_not_convert
