// Pointers keep their space: in the runtime's calls, and among themselves.
// RUN: %misuse

void reads(ms::device_ptr<const int>);
void reads_all(ms::device_span<const int>);
void anywhere(ms::host_ptr<const int>);
void anywhere(ms::device_ptr<const int>);
void anywhere(ms::host_span<const int>);
void anywhere(ms::device_span<const int>);

// WRONG: cudaFree(pinned)
// RIGHT: cudaFreeHost(pinned)
// ERROR: use cudaFreeHost

// WRONG: cudaFree(mapped)
// RIGHT: cudaFreeHost(mapped)
// ERROR: use cudaFreeHost

// WRONG: cudaFree(host)
// RIGHT: std::free(host.get())
// ERROR: cudaFree of pageable host memory

// WRONG: cudaFreeHost(device)
// RIGHT: cudaFree(device)
// ERROR: cudaFreeHost of device or managed memory

// WRONG: cudaFreeHost(managed)
// RIGHT: cudaFree(managed)
// ERROR: cudaFreeHost of device or managed memory

// WRONG: free(pinned)
// RIGHT: cudaFreeHost(pinned)
// ERROR: free of a typed pointer

// WRONG: free(mapped)
// RIGHT: cudaFreeHost(mapped)
// ERROR: free of a typed pointer

// WRONG: free(device)
// RIGHT: cudaFree(device)
// ERROR: free of a typed pointer

// WRONG: free(managed)
// RIGHT: cudaFree(managed)
// ERROR: free of a typed pointer

// WRONG: std::free(device)
// RIGHT: cudaFreeAsync(device, stream.get())
// ERROR: typed_pointer_given_as_a_raw_one

// WRONG: delete device
// RIGHT: cudaFree(device)
// ERROR: delete|must be a pointer

// WRONG: delete[] pinned
// RIGHT: cudaFreeHost(pinned)
// ERROR: delete|must be a pointer

// WRONG: cudaMalloc(&pinned, 4)
// RIGHT: cudaMallocHost(&pinned, 4)
// ERROR: cudaMalloc fills only a device_ptr

// WRONG: cudaMallocHost(&device, 4)
// RIGHT: cudaMalloc(&device, 4)
// ERROR: cudaMallocHost fills only a pinned_ptr

// WRONG: cudaMemPrefetchAsync(device, 4, 0)
// RIGHT: cudaMemPrefetchAsync(managed, 4, 0)
// ERROR: only managed memory

// WRONG: cudaHostRegister(pinned, 4, 0)
// RIGHT: cudaHostRegister(host, 4, 0)
// ERROR: only pageable memory

// WRONG: device = pinned
// RIGHT: host = pinned
// ERROR: different_memory_space

// WRONG: ms::pinned_ptr<int> p = host
// RIGHT: ms::pinned_ptr<const int> p = mapped
// ERROR: different_memory_space

// WRONG: ms::device_ptr<const void> p(pinned)
// RIGHT: ms::device_ptr<const void> p = device
// ERROR: different_memory_space

// WRONG: ms::device_ptr<const int> p; p = pinned
// RIGHT: ms::device_ptr<const int> p; p = device
// ERROR: different_memory_space

// WRONG: reads(pinned)
// RIGHT: anywhere(device); anywhere(pinned); anywhere(mapped)
// ERROR: pinned

// WRONG: reads_all(pinned_buffer)
// RIGHT: anywhere(device_buffer); anywhere(vector); anywhere(pinned_buffer.first(1))
// ERROR: pinned

// WRONG: ms::host_span<int> s = device_buffer.span()
// RIGHT: ms::host_span<int> s = mapped_buffer.span()
// ERROR: different_memory_space

// WRONG: ms::host_span<int> s(device_buffer)
// RIGHT: ms::host_span<int> s = pinned_buffer
// ERROR: different_memory_space

// WRONG: ms::device_span<const int> s; s = vector
// RIGHT: ms::device_span<const int> s; s = device_buffer
// ERROR: different_memory_space

// WRONG: x = device == pinned
// RIGHT: x = device == device + 1
// ERROR: different memory spaces are compared

// WRONG: x = managed < device
// RIGHT: x = managed.device_side() < device
// ERROR: different memory spaces are compared

// WRONG: x = device - host
// RIGHT: x = (device + 1) - device
// ERROR: different memory spaces are subtracted

// WRONG: ms::device_ptr<int> p = raw
// RIGHT: auto p = ms::device_ptr<int>::unchecked(raw)
// ERROR: adopt_a_raw_pointer_with_checked_or_unchecked

// WRONG: pinned = raw
// RIGHT: pinned = ms::pinned_ptr<int>::checked(raw)
// ERROR: adopt_a_raw_pointer_with_checked_or_unchecked

// WRONG: ms::device_span<int> s(raw, 4)
// RIGHT: auto s = ms::device_span<int>::checked(raw, 4)
// ERROR: adopt_a_raw_pointer_with_checked_or_unchecked

// WRONG: raw = device
// RIGHT: raw = device.get()
// ERROR: conver|incompatible

// WRONG: cudaFree(&device)
// RIGHT: ms::device_ptr<int> *table = nullptr; cudaFree(table)
// ERROR: drop_the_ampersand

// WRONG: cudaFreeHost(&pinned)
// RIGHT: cudaMallocHost(&pinned, 4); cudaFreeHost(pinned)
// ERROR: drop_the_ampersand

// WRONG: cudaMemcpy(&device, raw, 4, cudaMemcpyHostToDevice)
// RIGHT: cudaMemcpy(&device, &raw, 8, cudaMemcpyHostToDevice)
// ERROR: drop_the_ampersand

// WRONG: cudaMemcpyAsync(pinned, &device, 4, cudaMemcpyDeviceToHost)
// RIGHT: cudaMemcpyAsync(&device, &device, 8, cudaMemcpyHostToDevice)
// ERROR: drop_the_ampersand

// WRONG: cudaMemcpy(device, &vector, 4, cudaMemcpyHostToDevice)
// RIGHT: int values[1] = {}; cudaMemcpy(device, &values, 4, cudaMemcpyHostToDevice)
// ERROR: address_of_a_container

// WRONG: cudaStreamDestroy(stream)
// RIGHT: cudaStreamSynchronize(stream); cudaMemsetAsync(device, 0, 4, stream)
// ERROR: a stream destroys its own handle
