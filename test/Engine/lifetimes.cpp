// Host memory that ends while a transfer is still queued on it.
// REQUIRES: opencl
// RUN: %verify %s
#include "../Checks/Inputs/opencl.h"
#include <vector>

static void send(Device &d, cl_mem to, const float *from) { clEnqueueWriteBuffer(d.queue, to, CL_FALSE, 0, 16, from, 0, nullptr, nullptr); }

SCENARIO(container) { Device d(context, id); std::vector<float> v(4); send(d, other, v.data()); } // expect: memspace-unsynchronized-access
SCENARIO(variable) { Device d(context, id); float a[4] = {}; send(d, other, a); } // expect: memspace-unsynchronized-access
SCENARIO(block) { Device d(context, id); { float a[4] = {}; send(d, other, a); } clFinish(d.queue); } // expect: memspace-unsynchronized-access

// Correct code.
SCENARIO(finished) { Device d(context, id); std::vector<float> v(4); send(d, other, v.data()); clFinish(d.queue); }
SCENARIO(blockingReadAfter) {
  Device d(context, id);
  float a[4] = {};
  send(d, other, a);
  clEnqueueReadBuffer(d.queue, other, CL_TRUE, 0, 4, &sink, 0, nullptr, nullptr);
}
SCENARIO(movedAway) { Device d(context, id); std::vector<float> kept; { std::vector<float> v(4); send(d, other, v.data()); kept = std::move(v); } clFinish(d.queue); }
