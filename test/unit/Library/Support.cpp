#include "Support.h"

#include <numeric>
#include <thread>

namespace {

/// Looks up a driver call as of CUDA 12.0, apart from the table that is under test.
template <class Signature>
Signature *driverFunction(const char *Name) {
  void *Function = nullptr;
#if CUDART_VERSION >= 12050
  ms::check(cudaGetDriverEntryPointByVersion(Name, &Function, 12000, cudaEnableDefault), Name);
#else
  ms::check(cudaGetDriverEntryPoint(Name, &Function, cudaEnableDefault), Name);
#endif
  return reinterpret_cast<Signature *>(Function);
}

} // namespace

bool hasDevice() {
  int Count = 0;
  return cudaGetDeviceCount(&Count) == cudaSuccess && Count > 0;
}

void RuntimeTest::SetUp() {
  if (!hasDevice())
    GTEST_SKIP() << "no CUDA device";
  ASSERT_EQ(cudaSetDevice(0), cudaSuccess);
}

void RuntimeTest::TearDown() {
  if (IsSkipped())
    return;
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  expectNothingLeaked();
}

ExtraContext::ExtraContext() {
  // A new context becomes current, so it is made on a thread that then ends.
  onNewThread([this] {
    using Create = int(CUctx_st **, void *, int, unsigned, int);
    EXPECT_EQ(driverFunction<Create>("cuCtxCreate")(&Handle, nullptr, 0, 0, 0), 0);
  });
}

ExtraContext::~ExtraContext() {
  EXPECT_EQ(driverFunction<int(CUctx_st *)>("cuCtxDestroy")(Handle), 0);
}

CUctx_st *currentContext() {
  static const auto GetCurrent = driverFunction<int(CUctx_st **)>("cuCtxGetCurrent");
  CUctx_st *Handle = nullptr;
  EXPECT_EQ(GetCurrent(&Handle), 0);
  return Handle;
}

void onNewThread(const std::function<void()> &Action) {
  std::thread([&] { EXPECT_NO_THROW(Action()); }).join();
}

Ints countFrom(int First, std::size_t Count) {
  Ints Values(Count);
  std::iota(Values.begin(), Values.end(), First);
  return Values;
}

cudaError_t codeOf(const std::function<void()> &Action) {
  try {
    Action();
  } catch (const ms::error &Error) {
    return Error.code();
  }
  return cudaSuccess;
}
