// Mistakes that compiled before migration no longer do.
// RUN: %migrate && %compile main.cu

// RUN: sed 's/cudaFree(d)/cudaFreeHost(d)/; s/cudaFreeHost(h)/cudaFree(h)/' main.cu > swapped.cu
// RUN: not %compile swapped.cu 2>&1 | FileCheck %s --check-prefix=SWAPPED
// SWAPPED-DAG: cudaFreeHost of device or managed memory; use cudaFree
// SWAPPED-DAG: cudaFree of pinned or mapped memory; use cudaFreeHost

// RUN: sed 's/= h\[0\]/= d[0]/' main.cu > read.cu
// RUN: not %compile read.cu 2>&1 | FileCheck %s --check-prefix=READ
// READ: device memory is dereferenced on the host

// RUN: sed 's/kernel_arg(d)/kernel_arg(h)/' main.cu > launch.cu
// RUN: not %compile launch.cu 2>&1 | FileCheck %s --check-prefix=LAUNCH
// LAUNCH: pinned_host_memory_given_to_a_kernel

__global__ void fill(int *out) { *out = 1; }

int main() {
  int *h, *d;
  cudaMallocHost((void **)&h, sizeof(int));
  cudaMalloc((void **)&d, sizeof(int));
  fill<<<1, 1>>>(d);
  cudaMemcpy(h, d, sizeof(int), cudaMemcpyDeviceToHost);
  const int result = h[0];
  cudaFree((void *)d);
  cudaFreeHost(h);
  return result;
}
