// RUN: rm -rf %t && mkdir -p %t/.git && cp %s %t && %verify %t/module.cpp
#include <cstring>
#include <torch/script.h>
#include <vector>

void resultOnDevice(const char *path, float *report) {
  auto model = torch::jit::load(path);
  model.to(torch::kCUDA);
  std::vector<torch::jit::IValue> inputs;
  inputs.push_back(torch::rand({3, 8}).to(torch::kCUDA));
  torch::Tensor result = model.forward(inputs).toTensor();
  std::memcpy(report, result.data_ptr<float>(), 32); // expect: memspace-device-deref
}
void resultFetched(torch::jit::script::Module &model, float *report) {
  torch::Tensor result = model.forward({torch::rand({3, 8}).cuda()}).toTensor().cpu();
  std::memcpy(report, result.data_ptr<float>(), 32);
}
void inputFromCaller(torch::jit::script::Module &model, torch::Tensor input, float *report) {
  torch::Tensor result = model.forward({input}).toTensor();
  std::memcpy(report, result.data_ptr<float>(), 32);
}

// A class of the user's is not the library's, whatever its name.
struct Tensor {
  Tensor cuda() const;
  float *data_ptr() const;
};
float ownClass(const Tensor &t) { return *t.cuda().data_ptr(); }
