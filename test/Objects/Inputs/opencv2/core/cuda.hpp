// As much of OpenCV's interface as the tests use. Its data is a field, and not the first.
#pragma once
#include <cstddef>
#define CV_8UC1 0
#define CV_32FC1 5

namespace cv {
struct MatAllocator;
struct Rect { Rect(int, int, int, int); int x, y, width, height; };
struct Mat {
  Mat();
  Mat(const Mat &m);
  Mat(int rows, int cols, int type);
  Mat(int rows, int cols, int type, void *data, size_t step = 0);
  ~Mat();
  Mat clone() const, operator()(const Rect &roi) const;
  template <class T> T *ptr(int y = 0) { return reinterpret_cast<T *>(data + y * cols); }
  template <class T> T &at(int y, int x) { return ptr<T>(y)[x]; }
  static void setDefaultAllocator(MatAllocator *allocator);
  int flags, dims, rows, cols;
  unsigned char *data;
};
struct _InputArray { _InputArray(const Mat &m); ~_InputArray(); int flags; void *object; };
struct _OutputArray { _OutputArray(Mat &m); ~_OutputArray(); int flags; void *object; };
Mat imread(const char *filename, int flags = 1);
namespace cuda {
template <class T> struct PtrStepSz {
  PtrStepSz(int rows, int cols, T *data, size_t step);
  T *data;
  size_t step;
};
struct Stream { Stream(); void waitForCompletion(); void *impl; };
struct GpuMat {
  struct Allocator;
  static Allocator *defaultAllocator();
  explicit GpuMat(Allocator *allocator = defaultAllocator());
  explicit GpuMat(const _InputArray &arr, Allocator *allocator = defaultAllocator());
  GpuMat(int rows, int cols, int type, Allocator *allocator = defaultAllocator());
  GpuMat(int rows, int cols, int type, void *data, size_t step = 0);
  GpuMat(const GpuMat &m);
  ~GpuMat();
  void upload(const _InputArray &arr), release();
  void download(const _OutputArray &dst) const, download(const _OutputArray &dst, Stream &stream) const;
  GpuMat operator()(Rect roi) const;
  template <class T> T *ptr(int y = 0) { return reinterpret_cast<T *>(data + y * step); }
  int flags, rows, cols;
  size_t step;
  unsigned char *data;
};
struct HostMem {
  HostMem(int rows, int cols, int type, int alloc_type = 1);
  Mat createMatHeader() const;
  int flags, rows, cols;
  unsigned char *data;
};
} // namespace cuda
} // namespace cv
