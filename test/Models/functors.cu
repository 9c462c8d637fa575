// The pointers inside what Thrust and CUB run on the device.
// REQUIRES: cuda
// RUN: %verify %s
#include <cub/device/device_select.cuh>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/transform.h>
#include <vector>

struct LookUp {
  const int *table;
  const char *label; // Only the host follows it.
  __host__ __device__ int operator()(int key) const { return table[key]; }
};

void hostTable(thrust::device_vector<int> &keys) {
  std::vector<int> table(16);
  thrust::transform(keys.begin(), keys.end(), keys.begin(), LookUp{table.data(), "a"}); // expect: memspace-host-kernel-arg
}
void deviceTable(thrust::device_vector<int> &keys) {
  thrust::device_vector<int> table(16);
  thrust::transform(keys.begin(), keys.end(), keys.begin(), LookUp{table.data().get(), "a"});
}
void onTheHost(int *keys) {
  std::vector<int> table(16);
  thrust::transform(thrust::host, keys, keys + 4, keys, LookUp{table.data(), "a"});
}
void captured(int *keys) {
  int counts[16] = {}, *into = counts;
  thrust::for_each(thrust::device, keys, keys + 4, [=] __device__(int key) { into[key] = 1; }); // expect: memspace-host-kernel-arg
}
void released(int *keys) {
  int *table;
  cudaMalloc(&table, 64);
  LookUp find{table, "a"};
  cudaFree(table);
  thrust::transform(thrust::device, keys, keys + 4, keys, find); // expect: memspace-use-after-free
}
void selected(int *keys, int *kept, int *count) {
  int table[16] = {};
  void *scratch = nullptr;
  size_t bytes = 0;
  cub::DeviceSelect::If(scratch, bytes, keys, kept, count, 4, LookUp{table, "a"});
  cudaMalloc(&scratch, bytes);
  cub::DeviceSelect::If(scratch, bytes, keys, kept, count, 4, LookUp{table, "a"}); // expect: memspace-host-kernel-arg
  cudaFree(scratch);
}
