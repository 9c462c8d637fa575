// The library's headers are absent in the first run. The second has declarations like theirs.
// RUN: rm -rf %t && mkdir -p %t/.git && cp %s %t && %verify %t/pytorch.cu
// RUN: %verify %s -- -isystem %S/Inputs
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <cstring>
#include <torch/extension.h>
#include <vector>

template <typename T>
__global__ void twice(T *v) { v[threadIdx.x] += v[threadIdx.x]; }
float sink;

// Factories and their options

void madeOnDevice() {
  auto t = torch::zeros({8}, torch::kCUDA);
  sink = t.data_ptr<float>()[0]; // expect: memspace-device-deref
}
void madeOnHost() {
  auto t = torch::zeros({8});
  sink = t.data_ptr<float>()[0];
  twice<<<1, 8>>>(t.data_ptr<float>()); // expect: memspace-host-kernel-arg
}
void onlyTypeGiven() {
  auto t = torch::ones({8}, torch::kUInt8);
  twice<<<1, 8>>>(t.data_ptr<unsigned char>()); // expect: memspace-host-kernel-arg
}
void typeIsNoDevice() {
  auto t = torch::ones({8}, torch::kInt8);
  sink = *t.data_ptr<signed char>();
}
void chainedOptions() {
  auto how = torch::TensorOptions().device(torch::kCUDA, 0).dtype(torch::kFloat32);
  torch::Tensor t = torch::empty({8}, how);
  twice<<<1, 8>>>(t.data_ptr<float>());
  sink = *t.data_ptr<float>(); // expect: memspace-device-deref
}
void deviceLeftOut() {
  torch::Tensor t = torch::full({8}, 1, torch::dtype(torch::kFloat32));
  twice<<<1, 8>>>(t.data_ptr<float>()); // expect: memspace-host-kernel-arg
}
void deviceObject() {
  torch::Device where(torch::kCUDA, 0);
  torch::Tensor t = torch::ones({8}, where);
  sink = *t.data_ptr<float>(); // expect: memspace-device-deref
}
void pinnedByOption() {
  auto t = torch::zeros({8}, torch::TensorOptions().pinned_memory(true).device(torch::kCPU));
  sink = *t.data_ptr<float>();
  twice<<<1, 8>>>(t.data_ptr<float>()); // expect: memspace-pinned-kernel-arg
  cudaDeviceSynchronize();
}
void likeAnother() {
  auto t = torch::zeros({8}, torch::kCUDA);
  auto u = torch::empty_like(t), v = torch::zeros({8}, t.options().dtype(torch::kInt32));
  auto w = torch::zeros({8}, t.options().device(torch::kCPU));
  sink = *w.data_ptr<float>();
  sink = *u.data_ptr<float>(); // expect: memspace-device-deref
  sink = *v.data_ptr<int>(); // expect: memspace-device-deref
}

// Moves and views

void movedThere() {
  auto t = torch::ones({8}).to(torch::kCUDA).to(torch::kFloat32).contiguous();
  sink = *t.data_ptr<float>(); // expect: memspace-device-deref
}
void movedBack() {
  auto t = torch::ones({8}).cuda();
  twice<<<1, 8>>>(t.data_ptr<float>());
  t = t.cpu();
  sink = *t.data_ptr<float>();
}
void resultDropped() {
  auto t = torch::ones({8});
  t.to(torch::kCUDA);
  twice<<<1, 8>>>(t.data_ptr<float>()); // expect: memspace-host-kernel-arg
}
void pinnedCopy() {
  auto t = torch::ones({8}).pin_memory(), d = torch::ones({8}, torch::kCUDA);
  cudaMemcpyAsync(t.data_ptr(), d.data_ptr(), 32, cudaMemcpyDeviceToHost);
  sink = *t.data_ptr<float>(); // expect: memspace-unsynchronized-access
  cudaDeviceSynchronize();
}
void pinnedCopyAwaited() {
  auto t = torch::ones({8}).pin_memory(), d = torch::ones({8}, torch::kCUDA);
  cudaMemcpyAsync(t.data_ptr(), d.data_ptr(), 32, cudaMemcpyDeviceToHost);
  cudaDeviceSynchronize();
  sink = *t.data_ptr<float>();
}
void reduced() {
  auto t = torch::ones({8}, torch::kCUDA);
  sink = t.sum().item<float>();
  sink = t.sum().data_ptr<float>()[0]; // expect: memspace-device-deref
}
void accessorOnDevice() {
  auto t = torch::ones({2, 4}, torch::kCUDA);
  auto a = t.accessor<float, 2>();
  sink = a[1][2]; // expect: memspace-device-deref
}
void accessorOnHost() {
  auto t = torch::ones({2, 4}), d = t.cuda();
  auto a = t.accessor<float, 2>(), b = d.accessor<float, 2>();
  sink = a[1][2];
  twice<<<1, 4>>>(static_cast<float *>(&b[1][0]));
}

// Memory that is not the tensor's own

void hostBlobOnDevice() {
  std::vector<float> v(8);
  auto t = torch::from_blob(v.data(), {8}, torch::kCUDA); // expect: memspace-host-kernel-arg
}
void deviceBlobOnHost() {
  float *d;
  cudaMalloc(&d, 32);
  auto t = torch::from_blob(d, {8}); // expect: memspace-device-deref
  sink = t.sum().item<float>();
  cudaFree(d);
}
void blobs() {
  std::vector<float> v(8);
  float *d, *m;
  cudaMalloc(&d, 32);
  cudaMallocManaged(&m, 32);
  auto a = torch::from_blob(v.data(), {8}).to(torch::kCUDA);
  auto b = torch::from_blob(d, {8}, torch::kCUDA), c = torch::from_blob(m, {8}, torch::kCUDA);
  sink = *c.data_ptr<float>();
  twice<<<1, 8>>>(a.data_ptr<float>());
  twice<<<1, 8>>>(b.data_ptr<float>());
  cudaFree(d);
  cudaFree(m);
}
void releasedByHand() {
  auto t = torch::zeros({8}, torch::kCUDA);
  cudaFree(t.data_ptr()); // expect: memspace-mismatched-free
}

// Lifetime

void ofTemporary() {
  auto t = torch::ones({8}, torch::kCUDA);
  float *p = t.cpu().data_ptr<float>();
  sink = p[0]; // expect: memspace-use-after-free
}
void withinExpression() {
  auto t = torch::ones({8}, torch::kCUDA);
  sink = t.cpu().data_ptr<float>()[0];
  twice<<<1, 8>>>(torch::ones({8}).cuda().data_ptr<float>());
}
void boundToReference() {
  const auto &t = torch::ones({8}, torch::kCUDA);
  float *p = t.data_ptr<float>();
  twice<<<1, 8>>>(p);
}
static float *scratch() {
  torch::Tensor t = torch::zeros({8}, torch::kCUDA);
  return t.data_ptr<float>();
}
void ofLocal() { twice<<<1, 8>>>(scratch()); } // expect: memspace-use-after-free
void reassigned() {
  auto t = torch::zeros({8}, torch::kCUDA);
  float *p = t.data_ptr<float>();
  t = torch::ones({8}, torch::kCUDA);
  twice<<<1, 8>>>(p); // expect: memspace-use-after-free
}
void keptByOthers() {
  torch::Tensor copy, view, unfollowed;
  std::vector<torch::Tensor> list;
  float *p, *q, *r, *s;
  {
    auto a = torch::zeros({8}, torch::kCUDA), b = torch::zeros({8}, torch::kCUDA);
    auto c = torch::zeros({8}, torch::kCUDA), d = torch::zeros({8}, torch::kCUDA);
    p = a.data_ptr<float>(), q = b.data_ptr<float>(), r = c.data_ptr<float>();
    s = d.data_ptr<float>();
    copy = a, view = b.view({2, 4}), unfollowed = c.unfold(0, 2, 2);
    list.push_back(d);
  }
  twice<<<1, 8>>>(p);
  twice<<<1, 8>>>(q);
  twice<<<1, 8>>>(r);
  twice<<<1, 8>>>(s);
}
void contiguousAlready() {
  auto t = torch::zeros({8}, torch::kCUDA);
  float *p = t.contiguous().data_ptr<float>(), *q = t.cuda().data_ptr<float>();
  twice<<<1, 8>>>(p);
  twice<<<1, 8>>>(q);
}

// Tensors from the caller

void readsAny(torch::Tensor x) { sink = *x.data_ptr<float>(); }
void launchesAny(torch::Tensor x) { twice<<<1, 8>>>(x.data_ptr<float>()); }
void asserted(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda(), "x must be on the device");
  sink = *x.data_ptr<float>(); // expect: memspace-device-deref
}
void assertedAmongOthers(const torch::Tensor &x, const torch::Tensor &y) {
  TORCH_CHECK(y.dim() == 1 && x.device().is_cuda() && y.is_contiguous());
  sink = *y.data_ptr<float>();
  sink = *x.data_ptr<float>(); // expect: memspace-device-deref
}
void assertedByType(torch::Tensor x) {
  TORCH_CHECK(x.device().type() == torch::kCUDA);
  auto out = torch::zeros({8}, x.options());
  std::memset(out.data_ptr(), 0, 32); // expect: memspace-device-deref
}
void eitherMayDo(torch::Tensor x, torch::Tensor y) {
  TORCH_CHECK(x.is_cuda() || y.is_cuda());
  sink = *y.data_ptr<float>();
}
void dispatchedByDevice(torch::Tensor x) {
  auto out = torch::zeros_like(x);
  if (x.is_cuda())
    twice<<<1, 8>>>(x.data_ptr<float>());
  else
    sink = *x.data_ptr<float>() + *out.data_ptr<float>();
}
void branchesSwapped(torch::Tensor x) {
  if (!x.is_cuda())
    return;
  sink = *x.data_ptr<float>(); // expect: memspace-device-deref
}
void hostTensorMayBePinned(torch::Tensor y) {
  TORCH_CHECK(!y.is_cuda());
  twice<<<1, 8>>>(y.data_ptr<float>());
}
void wrongKind(torch::Tensor x, torch::Tensor y) {
  TORCH_CHECK(x.is_cuda());
  TORCH_CHECK(!y.is_cuda());
  cudaMemcpy(x.data_ptr(), y.data_ptr(), 32, cudaMemcpyHostToDevice);
  cudaMemcpy(x.data_ptr(), y.data_ptr(), 32, cudaMemcpyDeviceToHost); // expect: memspace-copy-direction
}
void dispatchedByType(torch::Tensor x) {
  auto out = torch::zeros({8}, x.scalar_type());
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "twice", [&] { twice<scalar_t><<<1, 8>>>(out.data_ptr<scalar_t>()); }); // expect: memspace-host-kernel-arg
}
void dispatchedRightly(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda());
  auto out = torch::zeros({8}, x.options());
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "twice", [&] { twice<scalar_t><<<1, 8>>>(out.data_ptr<scalar_t>()); });
}

// The current stream

void streamLeftOut(torch::Tensor x) {
  const c10::cuda::CUDAGuard guard(x.device());
  cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  twice<<<1, 8>>>(x.data_ptr<float>()); // expect: memspace-stream-race
}
void streamGiven(torch::Tensor x) {
  const c10::cuda::CUDAGuard guard(x.device());
  auto stream = at::cuda::getCurrentCUDAStream();
  twice<<<1, 8, 0, stream>>>(x.data_ptr<float>());
  twice<<<1, 8, 0, stream.stream()>>>(x.data_ptr<float>());
}

// Members

struct Layer {
  void load(const torch::Tensor &from);
  float first() const;
  torch::Tensor weights;
};
void Layer::load(const torch::Tensor &from) { weights = from.cuda(); }
float Layer::first() const { return *weights.data_ptr<float>(); } // expect: memspace-device-deref
