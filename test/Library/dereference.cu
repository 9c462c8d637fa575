// Memory is read and written only on a side that can reach it.
// RUN: %misuse

struct point {
  int x;
};
extern ms::device_ptr<point> device_point;
extern ms::managed_ptr<point> managed_point;

template <class Pointer>
MEMSPACE_HOST_DEVICE int load(Pointer p) {
  return *p;
}

struct kernel_memory {
  ms::host_ptr<int> host;
  ms::pinned_ptr<int> pinned;
  ms::pinned_span<int> pinned_span;
  ms::mapped_ptr<int> mapped;
  ms::device_ptr<int> device;
  ms::device_span<int> device_span;
};

// WRONG: x = *device
// RIGHT: x = *managed
// ERROR: device.memory.is.dereferenced.on.the.host

// WRONG: device[1] = x
// RIGHT: mapped[1] = x
// ERROR: device.memory.is.dereferenced.on.the.host

// WRONG: x = device_point->x
// RIGHT: x = managed_point->x
// ERROR: device.memory.is.dereferenced.on.the.host

// WRONG: x = device_buffer[0]
// RIGHT: x = pinned_buffer[0]
// ERROR: device.memory.is.dereferenced.on.the.host

// WRONG: x = device_buffer.span()[0]
// RIGHT: x = pinned_buffer.span()[0]
// ERROR: device.memory.is.dereferenced.on.the.host

// WRONG: for (int v : device_buffer) x += v
// RIGHT: for (int v : mapped_buffer) x += v
// ERROR: device.memory.is.dereferenced.on.the.host

// WRONG: x = load(device)
// RIGHT: x = load(pinned)
// ERROR: device.memory.is.dereferenced.on.the.host

// WRONG(kernel): *m.host = 1
// RIGHT: *m.mapped = 1
// ERROR: host.memory.is.dereferenced.in.device.code

// WRONG(kernel): *m.device = load(m.pinned)
// RIGHT: *m.mapped = load(m.device)
// ERROR: host.memory.is.dereferenced.in.device.code

// WRONG(kernel): m.pinned_span[0] = 1
// RIGHT: for (int &v : m.device_span) v = m.device_span[0]
// ERROR: host.memory.is.dereferenced.in.device.code

// WRONG: x = combined[0]
// RIGHT: combined[0] = x
// ERROR: write-combined memory must not be read on the host

// WRONG: combined_buffer[0] += 1
// RIGHT: combined_buffer[0] = 1
// ERROR: write-combined memory must not be read on the host

// WRONG: combined_buffer.copy_to(vector)
// RIGHT: combined_buffer.copy_to(device_buffer)
// ERROR: host_read_of_write_combined_memory

// WRONG: vector = combined_buffer.to_vector()
// RIGHT: vector = mapped_buffer.to_vector()
// ERROR: host_read_of_write_combined_memory
