// The host's code in and around OpenACC and OpenMP regions is analysed.
// RUN: %verify %s

__global__ void add(float *to, const float *from) { *to += *from; }

void hostData() {
  float mapped[4], plain[4];
#pragma acc host_data use_device(mapped)
  {
    add<<<1, 1>>>(mapped, mapped);
    add<<<1, 1>>>(mapped, plain); // expect: memspace-host-kernel-arg
  }
}

void targetData(int n) {
  float *p = new float[n], *staging;
  cudaMallocHost(&staging, 4);
#pragma omp target data map(p[0:n]) use_device_ptr(p)
  {
    add<<<1, 1>>>(p, p);
    cudaFree(staging); // expect: memspace-mismatched-free
  }
  delete[] p;
}

void compute() {
  float *d;
  cudaMalloc(&d, 16);
#pragma acc parallel loop deviceptr(d)
  for (int i = 0; i < 4; ++i) d[i] = 0;
  cudaFree(d);
}

void afterAcc() {
  float *d;
  cudaMalloc(&d, 16);
#pragma acc parallel loop deviceptr(d)
  for (int i = 0; i < 4; ++i) d[i] = 0;
  cudaFreeHost(d); // expect: memspace-mismatched-free
}

void afterTarget() {
  float *d;
  cudaMalloc(&d, 16);
#pragma omp target teams distribute parallel for is_device_ptr(d)
  for (int i = 0; i < 4; ++i) d[i] = 0;
  cudaFreeHost(d); // expect: memspace-mismatched-free
}
