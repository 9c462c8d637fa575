// Copies fit both sides, and nothing outlives its owner.
// RUN: %misuse

struct counted {
  counted();
  counted(const counted &);
};
template <int>
struct matrix {
  ms::host_ptr<int> on_host;
  ms::device_ptr<int> on_device;
};
template <>
struct ms::carries_host_pointers<matrix<1>> : std::true_type {};
extern std::vector<float> floats;
extern std::vector<counted> objects;
extern ms::pinned_ptr<float> pinned_floats;
extern ms::device_ptr<const int> const_device;
extern ms::device_span<counted> device_objects;
extern ms::array_2d<int> array;
extern ms::pitched_buffer<int> image;
ms::pinned_buffer<int> make();
ms::device_buffer<int> make_on_device();
std::vector<int> make_vector();

// WRONG: device_buffer.copy_from(floats)
// RIGHT: device_buffer.region().copy_from(floats)
// ERROR: copy_between_different_element_types

// WRONG: cudaMemcpy(device, pinned_floats, 4, cudaMemcpyDefault)
// RIGHT: cudaMemcpy(device, pinned, 4, cudaMemcpyDefault)
// ERROR: copy_between_different_element_types

// WRONG: const_buffer.copy_from(vector)
// RIGHT: const_buffer.copy_to(vector)
// ERROR: copy_into_const_memory

// WRONG: array.copy_to(const_buffer.span())
// RIGHT: array.copy_to(device_buffer.span())
// ERROR: copy_into_const_memory

// WRONG: cudaMemcpy(const_device, pinned, 4, cudaMemcpyDefault)
// RIGHT: cudaMemcpy(pinned, const_device, 4, cudaMemcpyDefault)
// ERROR: copy_into_const_memory

// WRONG: device_buffer.copy_from(raw)
// RIGHT: device_buffer.copy_from(ms::host_span<int>::unchecked(raw, 4))
// ERROR: copy_needs_a_buffer_span_array_or_contiguous_range

// WRONG: device_buffer.copy_from_async(vector, stream).wait()
// RIGHT: device_buffer.copy_from_async(pinned_buffer, stream).wait()
// ERROR: async_copy_of_pageable_memory

// WRONG: device_buffer.copy_to_async(host_buffer).wait()
// RIGHT: ms::registration r(host_buffer); device_buffer.copy_to_async(r).wait()
// ERROR: async_copy_of_pageable_memory

// WRONG: cudaMemcpyAsync(device, host, 4, cudaMemcpyDefault)
// RIGHT: cudaMemcpyAsync(device, pinned, 4, cudaMemcpyDefault)
// ERROR: async_copy_of_pageable_memory

// WRONG: device_buffer.copy_from_async(make()).wait()
// RIGHT: device_buffer.copy_from(make())
// ERROR: async_copy_of_a_temporary

// WRONG: make().copy_to_async(device_buffer).wait()
// RIGHT: pinned_buffer.first(1).copy_to_async(device_buffer.first(1)).wait()
// ERROR: async_copy_of_a_temporary

// WRONG: make().copy_from_async(device_buffer).wait()
// RIGHT: pinned_buffer.first(1).copy_from_async(device_buffer.first(1)).wait()
// ERROR: async_copy_of_a_temporary

// WRONG: ms::device_buffer<counted> b
// RIGHT: ms::device_buffer<double2> b
// ERROR: must be trivially copyable

// WRONG: device_objects.copy_from(objects)
// RIGHT: device_buffer.span().copy_from(vector)
// ERROR: not_trivially_copyable

// WRONG: ms::device_buffer<int> b(4)
// RIGHT: auto b = ms::device_buffer<int>::zeros(4)
// ERROR: use_uninitialized_zeros_filled_or_from

// WRONG: auto b = device_buffer
// RIGHT: auto b = std::move(device_buffer)
// ERROR: an_owner_is_moved_not_copied|deleted

// WRONG: pinned_buffer = *&pinned_buffer
// RIGHT: pinned_buffer = make()
// ERROR: an_owner_is_moved_not_copied|deleted

// WRONG: auto a = array
// RIGHT: auto a = std::move(array)
// ERROR: an_owner_is_moved_not_copied|deleted

// WRONG: auto s = stream
// RIGHT: ms::stream_ref s = stream
// ERROR: an_owner_is_moved_not_copied|deleted

// WRONG: make().span()
// RIGHT: pinned_buffer.span()
// ERROR: view_of_a_temporary_owner

// WRONG: pinned = make().data()
// RIGHT: pinned = pinned_buffer.data()
// ERROR: view_of_a_temporary_owner

// WRONG: ms::pinned_span<const int> s = make()
// RIGHT: ms::pinned_span<const int> s = pinned_buffer
// ERROR: view_of_a_temporary_owner

// WRONG: ms::host_span<int> s = make_vector()
// RIGHT: ms::host_span<int> s = vector
// ERROR: view_of_a_temporary_owner

// WRONG: ms::map(make())
// RIGHT: ms::map(pinned_buffer)
// ERROR: view_of_a_temporary_owner

// WRONG: ms::registration r(make_vector())
// RIGHT: ms::registration r(vector)
// ERROR: view_of_a_temporary_owner

// WRONG: (void)ms::pinned_buffer<int>::zeros(1, stream)
// RIGHT: (void)ms::device_buffer<int>::zeros(1, stream)
// ERROR: only device memory is stream-ordered

// WRONG: make().cbegin()
// RIGHT: pinned_buffer.cbegin()
// ERROR: view_of_a_temporary_owner

// WRONG: make().as<char>()
// RIGHT: ms::device_span<const char> s = const_buffer.as<char>()
// ERROR: view_of_a_temporary_owner

// WRONG: ms::readonly_span<int> s = make_on_device()
// RIGHT: ms::readonly_span<int> s = const_buffer; s = mapped_buffer
// ERROR: view_of_a_temporary_owner

// WRONG: ms::pitched_span<int> s = ms::pitched_buffer<int>()
// RIGHT: ms::pitched_span<const int> s = image; s = ms::device_side(image)
// ERROR: view_of_a_temporary_owner

// WRONG: cudaStream_t s = ms::stream().get()
// RIGHT: cudaStream_t s = stream.get()
// ERROR: view_of_a_temporary_owner

// WRONG: (void)ms::device_buffer<int>::zeros(1, {ms::memory_pool(), stream})
// RIGHT: ms::memory_pool pool; (void)ms::device_buffer<int>::zeros(1, {pool, stream})
// ERROR: view_of_a_temporary_owner

// WRONG: (void)ms::device_buffer<int>::adopt(device_buffer)
// RIGHT: (void)ms::device_buffer<int>::adopt(device_buffer.release())
// ERROR: adoption_of_memory_that_has_an_owner

// WRONG: (void)ms::host_buffer<int>::adopt(vector)
// RIGHT: (void)ms::host_buffer<int>::adopt({host, 4})
// ERROR: adoption_of_memory_that_has_an_owner

// WRONG: (void)ms::pitched_buffer<int>::adopt(image)
// RIGHT: (void)ms::pitched_buffer<int>::adopt(image.release())
// ERROR: adoption_of_memory_that_has_an_owner

// WRONG: (void)ms::host_buffer<int>::adopt(pinned_buffer.release())
// RIGHT: (void)ms::pinned_buffer<int>::adopt(mapped_buffer.release())
// ERROR: different_memory_space

// WRONG: x = device_buffer == pinned_buffer.region()
// RIGHT: x = device_buffer == pinned_buffer.region().as<int>()
// ERROR: comparison_of_different_element_types

// WRONG: ms::device_buffer<matrix<0>> b
// RIGHT: ms::device_buffer<matrix<1>> b; ms::managed_buffer<matrix<0>> m
// ERROR: host_pointer_in_device_memory

// WRONG: pinned_buffer.fill_async(1, stream)
// RIGHT: device_buffer.fill_async(1, stream)
// ERROR: fill_async_needs_device_or_managed_memory

// WRONG: float one; device_buffer.first(1).copy_to(one)
// RIGHT: device_buffer.first(1).copy_to(x)
// ERROR: copy_needs_a_buffer_span_array_or_contiguous_range

// WRONG: x = combined_buffer.load(0)
// RIGHT: combined_buffer.store(0, const_buffer.load(0))
// ERROR: host_read_of_write_combined_memory
