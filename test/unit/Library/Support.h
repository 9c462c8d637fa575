// What the library's run-time tests share.
#ifndef MEMSPACE_TEST_UNIT_LIBRARY_SUPPORT_H
#define MEMSPACE_TEST_UNIT_LIBRARY_SUPPORT_H

#include <memspace/memspace.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <vector>

namespace ms = memspace;

using Ints = std::vector<int>;

bool hasDevice();
/// Fails the test if the runtime can tell that something is still allocated.
void expectNothingLeaked();

/// Skips without a GPU. A test must leave no error and no allocation behind.
class RuntimeTest : public testing::Test {
protected:
  void SetUp() override;
  void TearDown() override;
};

/// Owns a driver context that is not the primary one, and is not current.
class ExtraContext {
public:
  ExtraContext();
  ExtraContext(const ExtraContext &) = delete;
  ExtraContext &operator=(const ExtraContext &) = delete;
  ~ExtraContext();

  CUctx_st *get() const { return Handle; }

private:
  CUctx_st *Handle = nullptr;
};

/// The thread's context, without giving it one.
CUctx_st *currentContext();
void onNewThread(const std::function<void()> &Action);
Ints countFrom(int First, std::size_t Count);
/// The code of the error that `Action` throws, or cudaSuccess.
cudaError_t codeOf(const std::function<void()> &Action);

#define EXPECT_CODE(Code, ...) EXPECT_EQ(codeOf([&] { (void)(__VA_ARGS__); }), Code)
#define EXPECT_REFUSED(...) EXPECT_CODE(cudaErrorInvalidValue, __VA_ARGS__)

#endif
