// Whole programs, each with a fault in where memory lies, or in its size, and its repair.
// RUN: rm -rf %t && split-file --leading-lines %s %t && %verify %t -- -I%S/Inputs
// RUN: memspace audit %t -- -I%S/Inputs -DFIXED | count 0

//--- layers.cu
#include "common.h"
#include <memory>
#include <vector>
struct Layer { virtual ~Layer() = default; virtual float *forward(float *in) = 0; };
struct Loader : Layer {
  float *staged = pinnedFloats(32), *uploaded = deviceFloats(32);
  ~Loader() override { cudaFreeHost(staged); cudaFree(uploaded); }
  float *forward(float *) override { cudaMemcpy(uploaded, staged, 128, H2D); return FAULT_OR_FIX(staged, uploaded); }
};
struct Bias : Layer { float *forward(float *in) override { update<<<1, 32>>>(in); return in; } }; // expect: memspace-pinned-kernel-arg
int main() {
  std::vector<std::unique_ptr<Layer>> net;
  net.push_back(std::make_unique<Loader>());
  net.emplace_back(new Bias);
  float *x = nullptr;
  for (auto &layer : net) x = layer->forward(x);
}

//--- packed-arguments.cu
#include "common.h"
#include <tuple>
#include <vector>
template <class... A> void launch(void (*kernel)(A...), std::tuple<A...> values) {
  std::vector<void *> args;
  std::apply([&](auto &...each) { (args.push_back(&each), ...); }, values);
  CHECK(cudaLaunchKernel((const void *)kernel, 1, 32, args.data(), 0, nullptr)); // expect: memspace-host-kernel-arg
}
int main() {
  std::vector<float> h(32);
  float *d = deviceFloats(32);
  launch(update, std::make_tuple(FAULT_OR_FIX(h.data(), d)));
  cudaFree(d);
}

//--- grown.cu
#include "common.h"
template <class T> class Array {
  T *data_ = nullptr; size_t size_ = 0;
public:
  void resize(size_t n) {
    T *fresh;
    CHECK(cudaMalloc(&fresh, n * sizeof(T)));
    if (data_) CHECK(cudaMemcpy(fresh, data_, FAULT_OR_FIX(n, size_) * sizeof(T), D2D)); // expect: memspace-size-mismatch
    cudaFree(data_);
    data_ = fresh; size_ = n;
  }
  ~Array() { cudaFree(data_); }
};
int main(int argc, char **) { Array<int> a; a.resize(100 * argc); a.resize(200 * argc); }

//--- lazy-mirror.cu
#include "common.h"
class Mirror {
  enum { Empty, OnHost, OnDevice, Both } head_ = Empty; float *host_ = nullptr, *device_ = nullptr;
public:
  float *host() {
    if (!host_) host_ = new float[4];
    if (head_ == OnDevice) cudaMemcpy(host_, device_, 16, D2H);
    head_ = OnHost;
    return host_;
  }
  float *device() {
    if (!device_) device_ = deviceFloats(4);
    if (head_ == OnHost) cudaMemcpy(device_, host_, 16, H2D);
    head_ = OnDevice;
    return device_;
  }
  ~Mirror() { delete[] host_; cudaFree(device_); }
};
static float loss(Mirror &m) { return FAULT_OR_FIX(m.device(), m.host())[0]; } // expect: memspace-device-deref
int main() { Mirror m; m.host()[0] = 1; update<<<1, 4>>>(m.device()); return loss(m) > 0; }

//--- pitch.cu
#include "common.h"
int main() {
  const int width = 100, height = 50; static float image[height][width];
  float *d; size_t pitch;
  CHECK(cudaMallocPitch(&d, &pitch, FAULT_OR_FIX(width, width * sizeof(float)), height));
  CHECK(cudaMemcpy2D(d, pitch, image, sizeof image[0], width * sizeof(float), height, H2D)); // expect: memspace-size-mismatch
}

//--- fixed-scratch.cu
#include "common.h"
#include <vector>
struct Batch {
  int capacity = 0; float *data = nullptr;
  void ensure(int n) { if (FAULT_OR_FIX(data, n <= capacity)) return; cudaFree(data); data = deviceFloats(capacity = n); }
  void load(const std::vector<float> &v) { ensure(v.size()); CHECK(cudaMemcpy(data, v.data(), v.size() * sizeof(float), H2D)); } // expect: memspace-size-mismatch
};
int main() { Batch b; b.load(std::vector<float>(8)); b.load(std::vector<float>(32)); }

//--- rows-not-contiguous.cu
#include "common.h"
int main() {
  const int n = 16; float **rows = new float *[n], *flat = new float[n * n], *d = deviceFloats(n * n);
  for (int i = 0; i < n; ++i) rows[i] = flat + i * n;
  cudaMemcpy(d, FAULT_OR_FIX(rows, rows[0]), n * n * sizeof(float), H2D); // expect: memspace-size-mismatch
}

//--- constant-parameters.cu
#include "common.h"
#include <vector>
struct Parameters { int taps; const float *weights; };
__constant__ Parameters parameters;
__global__ void filter(float *x) { for (int i = 0; i < parameters.taps; ++i) x[0] += parameters.weights[i]; }
int main() {
  std::vector<float> weights(4); float *d = deviceFloats(4);
  Parameters p{4, FAULT_OR_FIX(weights.data(), d)};
  cudaMemcpyToSymbol(parameters, &p, sizeof p);
  filter<<<1, 1>>>(d); // expect: memspace-host-kernel-arg
}

//--- vector-member.cu
#include "common.h"
#include <vector>
struct View { const float *cells; int n; __device__ float operator[](int i) const { return cells[i]; } };
template <class V> __global__ void total(V view, float *out) { extern __shared__ float part[]; part[threadIdx.x] = view[threadIdx.x]; __syncthreads(); atomicAdd(out, part[0]); }
int main() {
  std::vector<float> h(32); float *d = deviceFloats(33);
  total<<<1, 32, 128>>>(View{FAULT_OR_FIX(h.data(), d + 1), 32}, d); // expect: memspace-host-kernel-arg
}

//--- cached-loads.cu
#include "common.h"
__global__ void gather(float4 *out, const float *__restrict__ in) { out->x = __ldg(in + blockIdx.x * blockDim.x + threadIdx.x); }
int main() {
  float *h = pinnedFloats(32), *d = deviceFloats(64);
  gather<<<1, 32>>>(reinterpret_cast<float4 *>(d), FAULT_OR_FIX(h, d + 32)); // expect: memspace-pinned-kernel-arg
}

//--- polymorphic.cu
#include "common.h"
#include <new>
struct Shape { __host__ __device__ virtual float area() const { return 0; } };
struct Scene { Shape *shapes[2]; int count; };
__global__ void measure(Scene scene, float *out) { for (int i = 0; i < scene.count; ++i) *out += scene.shapes[i]->area(); }
__global__ void build(Shape *at) { new (at) Shape; }
int main() {
  Shape *onDevice;
  cudaMalloc(&onDevice, sizeof(Shape));
  build<<<1, 1>>>(onDevice);
  Scene scene{{FAULT_OR_FIX(new Shape, onDevice)}, 1};
  float *total = deviceFloats(1);
  measure<<<1, 1>>>(scene, total); // expect: memspace-host-kernel-arg
}

//--- symbol-pointer.cu
#include "common.h"
__device__ float *table;
__global__ void lookUp(float *out) { *out = table[0]; }
int main() {
  float *d, *out = deviceFloats(1);
  cudaMalloc(FAULT_OR_FIX(&table, &d), 16);
  FAULT_OR_FIX(, cudaMemcpyToSymbol(table, &d, sizeof d));
  lookUp<<<1, 1>>>(out); // expect: memspace-unallocated-pointer
}

//--- reserved-only.cu
#include "common.h"
#include <vector>
int main() {
  float *d = deviceFloats(64); std::vector<float> out;
  FAULT_OR_FIX(, out.resize(64));
  cudaMemcpy(out.data(), d, 256, D2H); // expect: memspace-unallocated-pointer
}
