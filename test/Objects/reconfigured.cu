// A program that changes a library's default, or asks about it, may use other spaces.
// RUN: rm -rf %t && mkdir -p %t/.git && cp %s %t && %verify %t/reconfigured.cu
// RUN: %verify %s -- -isystem %S/Inputs
#include <NvInfer.h>
#include <opencv2/core/cuda.hpp>
#include <rmm/device_uvector.hpp>

__global__ void clear(unsigned char *v) { v[0] = 0; }

void bindShape(nvinfer1::ICudaEngine &engine, nvinfer1::IExecutionContext &context) {
  static int shape[2];
  if (engine.isShapeInferenceIO("shape"))
    context.setTensorAddress("shape", shape);
}

void pinMatrices(cv::MatAllocator *pinning) { cv::Mat::setDefaultAllocator(pinning); }
void launchOnMatrix() {
  cv::Mat image(4, 4, CV_8UC1);
  clear<<<1, 1>>>(image.data);
  cudaDeviceSynchronize();
}

void manageAll(rmm::mr::device_memory_resource *managed) { rmm::mr::set_current_device_resource(managed); }
float readVector(rmm::cuda_stream_view stream) {
  rmm::device_uvector<float> v(8, stream);
  return v.data()[0];
}

// The others' settings leave this one alone.
int readGpuMatrix(const cv::cuda::GpuMat &image) { return image.data[0]; } // expect: memspace-device-deref
