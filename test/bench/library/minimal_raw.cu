// Allocate, copy and launch with the runtime alone. minimal_typed.cu does the same.
__global__ void scale(float *x, float factor) { x[threadIdx.x] *= factor; }

int main() {
  float values[4] = {1, 2, 3, 4};
  float *x = nullptr;
  cudaMalloc(&x, sizeof values);
  cudaMemcpy(x, values, sizeof values, cudaMemcpyHostToDevice);
  scale<<<1, 4>>>(x, 2.0f);
  cudaMemcpy(values, x, sizeof values, cudaMemcpyDeviceToHost);
  cudaFree(x);
  return cudaGetLastError() == cudaSuccess && values[3] == 8 ? 0 : 1;
}
