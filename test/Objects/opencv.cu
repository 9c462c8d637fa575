// The library's headers are absent in the first run. The others have declarations like theirs.
// RUN: rm -rf %t && mkdir -p %t/.git && cp %s %t && %verify %t/opencv.cu
// RUN: %verify %s -- -isystem %S/Inputs
// RUN: %verify %s -- -I%S/Inputs
#include <cstring>
#include <opencv2/core/cuda.hpp>

__global__ void clear(unsigned char *v) { v[0] = 0; }
int sink;

void fieldOfAny(const cv::cuda::GpuMat &image) { sink = image.data[3]; } // expect: memspace-device-deref
void rowOfAny(cv::cuda::GpuMat &image, int y) { image.ptr<float>(y)[2] = 0; } // expect: memspace-device-deref
void uploaded(const cv::Mat &image, void *to) {
  cv::cuda::GpuMat there(image);
  std::memcpy(to, there.data, 16); // expect: memspace-device-deref
}
void addressOnly(cv::cuda::GpuMat &image) {
  clear<<<1, 1>>>(&image.data[image.cols]);
  clear<<<1, 1>>>(image.ptr<unsigned char>(1));
}
void roundTrip() {
  cv::Mat image = cv::imread("in.png"), result;
  cv::cuda::GpuMat there;
  there.upload(image);
  clear<<<1, 1>>>(there.data);
  there.download(result);
  sink = result.data[0] + image.at<unsigned char>(0, 0);
}

void readFromFile() {
  auto image = cv::imread("in.png");
  clear<<<1, 1>>>(image.data); // expect: memspace-host-kernel-arg
}
void regionOnHost() {
  cv::Mat image(8, 8, CV_8UC1);
  cv::Mat part = image(cv::Rect(0, 0, 4, 4));
  clear<<<1, 1>>>(part.ptr<unsigned char>(1)); // expect: memspace-host-kernel-arg
}
void anyMatrixMayBeMapped(const cv::Mat &image) { clear<<<1, 1>>>(image.data); }

void wrapsHostMemory() {
  cv::Mat image(8, 8, CV_8UC1);
  cv::cuda::GpuMat there(8, 8, CV_8UC1, image.data); // expect: memspace-host-kernel-arg
}
void viewOfHostMemory() {
  float values[4];
  cv::cuda::PtrStepSz<float> view(2, 2, values, 8); // expect: memspace-host-kernel-arg
}
void wrapsDeviceMemory() {
  float *d;
  cudaMalloc(&d, 256);
  cv::Mat image(8, 8, CV_32FC1, d);
  sink = image.at<float>(1, 1); // expect: memspace-device-deref
  cudaFree(d);
}
void wrapsManagedMemory() {
  unsigned char *both;
  cudaMallocManaged(&both, 64);
  cv::Mat here(8, 8, CV_8UC1, both);
  cv::cuda::GpuMat there(8, 8, CV_8UC1, both);
  sink = there.data[0];
  clear<<<1, 1>>>(here.data);
  cudaFree(there.data);
}

void afterRelease() {
  cv::cuda::GpuMat image(8, 8, CV_8UC1);
  unsigned char *p = image.data;
  image.release();
  clear<<<1, 1>>>(p); // expect: memspace-use-after-free
}
void keptByRegion() {
  cv::cuda::GpuMat image(8, 8, CV_8UC1);
  cv::cuda::GpuMat part = image(cv::Rect(0, 0, 4, 4));
  unsigned char *p = image.data;
  image.release();
  clear<<<1, 1>>>(p);
}
void releasedByHand() {
  cv::cuda::GpuMat image(8, 8, CV_8UC1);
  cudaFree(image.data); // expect: memspace-mismatched-free
}

void mayWrapOwnMemory(cv::cuda::GpuMat &image) { cudaFree(image.data); }

void downloadNotAwaited(const cv::cuda::GpuMat &image) {
  cv::cuda::HostMem locked(8, 8, CV_8UC1);
  cv::Mat result = locked.createMatHeader();
  cv::cuda::Stream stream;
  image.download(result, stream);
  const unsigned char *first = result.data;
  sink = *first; // expect: memspace-unsynchronized-access
}
void downloadAwaited(const cv::cuda::GpuMat &image) {
  cv::cuda::HostMem locked(8, 8, CV_8UC1);
  cv::Mat result = locked.createMatHeader();
  cv::cuda::Stream stream;
  image.download(result, stream);
  stream.waitForCompletion();
  const unsigned char *first = result.data;
  sink = *first;
}
