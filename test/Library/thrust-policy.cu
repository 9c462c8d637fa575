// Thrust's device policy on host memory is one short error that names the caller's line.
// RUN: not %nvcc -std=c++17 -I%root/include -c %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error

#include <memspace/memspace.hpp>

#include <thrust/execution_policy.h>
#include <thrust/fill.h>

void set(memspace::host_buffer<float> &host) {
  thrust::fill(thrust::host, host.begin(), host.end(), 1);
  // CHECK: error: {{.*}}host_memory_given_to_a_device_policy
  // CHECK: at line [[@LINE+2]] of {{.*}}thrust-policy.cu
  // CHECK-NOT: instantiation
  thrust::fill(thrust::device, host.begin(), host.end(), 1);
  // CHECK: 1 error detected
}
