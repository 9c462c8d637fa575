// Copies fit both sides, and nothing outlives its owner.
// RUN: %misuse

struct counted {
  counted();
  counted(const counted &);
};
extern std::vector<float> floats;
extern std::vector<counted> objects;
extern ms::pinned_ptr<float> pinned_floats;
extern ms::device_ptr<const int> const_device;
extern ms::device_span<counted> device_objects;
extern ms::array_2d<int> array;
ms::pinned_buffer<int> make();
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
