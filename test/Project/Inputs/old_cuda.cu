// What programs for CUDA 4 to 12 use, and CUDA 13 or Clang lacks.
#include <cuda.h>
#include <cufft.h>
#include <cutil_inline.h>
#include <mpi.h>

texture<float, 2, cudaReadModeElementType> image;
texture<uchar4, cudaTextureType1D, cudaReadModeNormalizedFloat> colours;
texture<unsigned char, 1, cudaReadModeNormalizedFloat> greys;
surface<void, 2> canvas;

__global__ void child(float *p) { __stcs(p, __ldcg(p) + __ldg(p)); }
__global__ void kernel(float *p) {
  float value = tex2D(image, 1, 2) + tex1Dfetch(colours, 0).w + tex1D(greys, 0.5f);
  value += __shfl_down(value, 1) + __shfl_xor(value, 2) + __shfl(value, 0) + __ballot(__any(1));
  surf2Dwrite(value, canvas, 0, 0);
  *p = value;
#if __clang_major__ >= 22
  child<<<1, 1>>>(p);
#endif
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  CUT_DEVICE_INIT(argc, argv);
  cudaDeviceProp device;
  cutilSafeCall(cudaGetDeviceProperties(&device, 0));
  int clockRate = max(device.clockRate, device.memoryClockRate) + device.deviceOverlap +
                  device.computeMode + device.kernelExecTimeoutEnabled + CUFFT_PARSE_ERROR;
  CUcontext context;
  cuCtxCreate(&context, 0, 0);

  float *p;
  CUDA_SAFE_CALL(cudaMallocManaged(&p, 400))
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, argv);
  clockRate += attributes.memoryType + attributes.isManaged;
  cudaMemPrefetchAsync(p, 400, 0);
  cudaMemAdvise(p, 400, cudaMemAdviseSetReadMostly, 0);
  image.filterMode = cudaFilterModeLinear;
  cudaBindTexture2D(0, image, p, cudaCreateChannelDesc<float>(), 10, 10, 40);
  cudaBindTexture(0, colours, p, 400);
  kernel<<<1, 1>>>(p);
  CUT_CHECK_ERROR("kernel");
  cudaThreadSynchronize();
  cudaUnbindTexture(image);
  cutilSafeCall(cudaFreeHost(p));
  cudaThreadExit();
}
