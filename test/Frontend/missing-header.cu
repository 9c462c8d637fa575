// What a missing header declares costs only the facts that depend on it.
// RUN: %verify %s
#include <cuda_runtime.h>
#include <functional>
#include <iostream>
#include <memory>
#include <vector>
#include <vendor/all.h>

using namespace vendor::geometry;
namespace fn = vendor::functional;
using vendor::Matrix;
using Cloud = vendor::Cloud<vendor::Point>;
namespace vendor {
struct Extension { vendor::Dims qualified; Dims bare; };
}

__global__ void fill(float *p, int n) { p[n] = VENDOR_ONE; }

class VENDOR_API Layer : public vendor::Plugin, public other::Listener {
  VENDOR_OBJECT
public:
  VENDOR_DECLARE(Layer)
  Layer(const vendor::Config &config, Options *) : vendor::Plugin(config), image(3, 4) {
    cudaMallocHost(&staging, config.size() * sizeof(vendor::Point));
    cudaMalloc(&weights, image.rows * image.cols);
  }
  VENDOR_API int run(const vendor::Tensor *in, cudaStream_t lane) VENDOR_NOEXCEPT override {
    return context->enqueue(in[0].dims, weights, lane);
  }
  ~Layer() {
    context->destroy();
    cudaFree(staging); // expect: memspace-mismatched-free
    cudaFree(weights);
  }

private:
  float *staging, *weights;
  vendor::Context *context = nullptr;
  vendor::Image image;
  algebra::Matrix<float, 3, 3> rotation;
  std::function<algebra::Vector<float, 3>(const vendor::Point &)> project;
  float table[VENDOR_MAX];
  std::vector<vendor::Box<float>> boxes;
  Cloud::Ptr cloud;
  std::unique_ptr<vendor::Engine> engine;
};

struct Bindings {
  void add() { void *d; cudaMalloc(&d, 16); all.push_back(d); }
  void run(vendor::Context *context) { context->launch(all.data()); }
  ~Bindings() { for (void *each : all) cudaFreeHost(each); } // expect: memspace-mismatched-free
  std::vector<void *> all;
};

template <class T> void inTemplate(vendor::Cloud<T> &cloud, typename vendor::Cloud<T>::Ptr other) {
  float *d;
  cudaMalloc(&d, cloud.points.size());
  other->clear();
  cudaFreeHost(d); // expect: memspace-mismatched-free
}
void instantiates(Cloud &cloud) { inTemplate(cloud, nullptr); }

void element(int n) {
  vendor::Point *points;
  cudaMalloc(&points, n * sizeof(vendor::Point));
  points[0].x = 1; // expect: memspace-device-deref
  cudaFree(points);
}

void restOfLaunch(vendor::Array a) {
  float host[4];
  fill<<<a.blocks(), vendor::kThreads, 0, vendor::stream()>>>(host, a.size(0)); // expect: memspace-host-kernel-arg
}

void loopAndSwitch(Cloud &cloud) {
  float *d;
  cudaMalloc(&d, 16);
  for (const vendor::Point &point : cloud)
    switch (point.kind) {
    case vendor::Kind::kNear:
      d[0] = 1; // expect: memspace-device-deref
      break;
    case vendor::Kind::kFar:
      break;
    }
  cudaFree(d);
}

void dispatched(vendor::Array a) {
  float host[4];
  VENDOR_DISPATCH(a.type(), "fill", ([&] {
    scalar_t *in = reinterpret_cast<scalar_t *>(a.data<scalar_t>());
    fill<<<1, 1>>>(host, in != nullptr); // expect: memspace-host-kernel-arg
  }));
}

void unresolved(vendor::Array a) {
  float *h;
  cudaMallocHost(&h, std::max(a.shape[0], 3) * sizeof(float));
  std::string name;
  name = a.name();
  LOG(INFO) << name << std::endl;
  cudaFree(h); // expect: memspace-mismatched-free
  float host[4];
  fill<<<1, 1>>>(host, std::min(a.shape[0], 3)); // expect: memspace-host-kernel-arg
}

template <class T> void unresolvedInTemplate(vendor::Array a) {
  T *h;
  auto count = std::max(a.shape[0], 3);
  cudaMallocHost(&h, count * sizeof(T));
  LOG(INFO) << "allocated" << std::endl;
  cudaFree(h); // expect: memspace-mismatched-free
}
template void unresolvedInTemplate<int>(vendor::Array);

void checked() {
  float *d;
  VENDOR_CHECK(cudaMalloc(&d, 16));
  VENDOR_CHECK(cudaFree(d));
  VENDOR_CHECK(cudaMemset(d, 0, 16)); // expect: memspace-use-after-free
}

TEST(Pool, Releases) {
  float *d;
  EXPECT_EQ(cudaMalloc(&d, 4), cudaSuccess);
  free(d); // expect: memspace-mismatched-free
}
VENDOR_REGISTER(Layer)

// Correct, if the library does what its names suggest.

void byReference() { float *d = nullptr; vendor::allocate(d, 16); cudaMemset(d, 0, 16); }
void byMacro() { float *d; VENDOR_ALLOCATE(d, 16); fill<<<1, 1>>>(d, 0); }
void reset() { float *d; cudaMalloc(&d, 16); cudaFree(d); VENDOR_RESET(d); cudaFree(d); }
void handedOver() { float *d; cudaMalloc(&d, 16); vendor::adopt(d); }
void owned() { float *d; cudaMalloc(&d, 16); vendor::Owner owner = d; }
void stored(vendor::Image &image) { cudaMalloc((void **)&image.data, 16); }
void assigned(vendor::Image &image) { float *d; cudaMalloc(&d, 16); image.data = d; }
void unset() { vendor::Handle handle; cudaMemset(handle, 0, 16); }
void counted() {
  int n = 0;
  float *d = nullptr;
  vendor::count(n);
  if (n > 0) cudaMalloc(&d, 16);
  if (n > 0) cudaMemset(d, 0, 16);
  cudaFree(d);
}
void exits(int n) {
  float *d;
  cudaMalloc(&d, 16);
  if (n > 4) {
    cudaFree(d);
    VENDOR_FAIL("too many");
  }
  cudaFree(d);
}
void logsFatally(int kind) {
  float *d = nullptr;
  if (kind == 1) cudaMalloc(&d, 16);
  else LOG(FATAL) << "no such kind";
  cudaMemset(d, 0, 16);
  cudaFree(d);
}
void asserts(bool pinned) {
  float *p;
  if (pinned) cudaMallocHost(&p, 16);
  else cudaMalloc(&p, 16);
  VENDOR_ASSERT(!pinned, "not on this path");
  cudaFree(p);
}
void sizes(const vendor::Point *from) {
  vendor::Point *d;
  cudaMalloc(&d, 2 * sizeof(vendor::Point));
  cudaMemcpy(d, from, 64, cudaMemcpyHostToDevice);
  cudaFree(d);
  float *e;
  constexpr int Count = VENDOR_COUNT * 2;
  cudaMalloc(&e, 64);
  cudaMemset(e, 0, Count);
  cudaFree(e);
}
struct Hooked : vendor::Application {
  void start() override { cudaMalloc(&d, 16); }
  ~Hooked() { cudaFree(d); }
  float *d = nullptr;
};
void calledBack() { Hooked app; app.initialise(); cudaMemset(app.d, 0, 16); }
struct Shared : vendor::Managed { float values[4]; };
void ownAllocator() { auto *both = new Shared; fill<<<1, 1>>>(both->values, 0); cudaDeviceSynchronize(); delete both; }
