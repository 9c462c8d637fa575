// The exception that every failure throws.
#ifndef MEMSPACE_ERROR_HPP
#define MEMSPACE_ERROR_HPP

#include <memspace/detail/config.hpp>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
// Brings std::exception, as the base of std::bad_alloc, for far less than <exception> costs.
#include <new>

namespace memspace {

/// A CUDA call that failed, or a request that was refused before any call was made.
class error : public std::exception {
public:
  /// `call` must outlive the exception. `reason` is copied, and defaults to CUDA's own text.
  error(cudaError_t code, const char *call, const char *reason = nullptr) noexcept
      : code_(code), call_(call) {
    // A long `call`, as from a checking macro, must leave room for the reason.
    std::snprintf(message_, sizeof message_, "%.200s: %s (%s)", call,
                  reason ? reason : ::cudaGetErrorString(code), ::cudaGetErrorName(code));
  }

  cudaError_t code() const noexcept { return code_; }
  const char *call() const noexcept { return call_; }
  const char *what() const noexcept override { return message_; }

private:
  cudaError_t code_;
  const char *call_;
  char message_[400];
};

} // namespace memspace

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

/// Throws, or prints the message and aborts where exceptions are turned off.
[[noreturn]] inline void fail(cudaError_t code, const char *call, const char *reason = nullptr) {
#ifdef __cpp_exceptions
  throw error(code, call, reason);
#else
  std::fprintf(stderr, "memspace: %s\n", error(code, call, reason).what());
  std::abort();
#endif
}

/// For a call that may fail: a failure must not be what the caller's cudaGetLastError finds.
inline bool succeeded(cudaError_t status) noexcept {
  if (status == cudaSuccess)
    return true;
  (void)::cudaGetLastError();
  return false;
}

/// A precondition that throws on the host and traps in device code.
MEMSPACE_HOST_DEVICE inline void require(bool holds, [[maybe_unused]] const char *call,
                                         [[maybe_unused]] const char *reason) {
  if (holds)
    return;
#ifdef __CUDA_ARCH__
  __trap();
#else
  fail(cudaErrorInvalidValue, call, reason);
#endif
}

/// `count * size`, refused when it is more than a pointer difference can hold.
inline std::size_t checked_product(std::size_t count, std::size_t size, const char *call) {
  constexpr std::size_t limit = static_cast<std::size_t>(-1) / 2;
  require(size == 0 || count <= limit / size, call, "the size in bytes overflows");
  return count * size;
}

} // namespace detail

/// Throws `error` unless `status` is success. The failure is taken out of cudaGetLastError. `call`
/// must outlive the exception, as a string literal does.
inline void check(cudaError_t status, const char *call) {
  if (!detail::succeeded(status))
    detail::fail(status, call);
}

MEMSPACE_END_NAMESPACE

#endif
