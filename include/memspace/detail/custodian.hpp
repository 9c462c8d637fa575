// Who takes a buffer's memory back, where that is not the CUDA runtime.
#ifndef MEMSPACE_DETAIL_CUSTODIAN_HPP
#define MEMSPACE_DETAIL_CUSTODIAN_HPP

#include <memspace/owner.hpp>

#include <cstddef>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

/// A deleter or a memory resource, without its type. Each buffer owns one of its own. All members
/// are virtual, so that a file which makes no custodian compiles none of this.
class custodian {
public:
  virtual ~custodian() = default;

  /// A copy that can allocate, or null for a deleter.
  virtual custodian *clone() const { return nullptr; }
  /// Throws unless the memory is of `kind`.
  virtual location allocate(std::size_t /*bytes*/, std::size_t /*alignment*/, space kind,
                            const home & /*at*/) {
    return {kind, nullptr, nullptr};
  }

  /// Gives the memory back once no queued work can be using it, and ends the custodian.
  virtual void dismiss(void *raw, std::size_t bytes, home at) noexcept {
    context_switch inside;
    const bool live = at.where && enter_to_release(inside, at.where);
    // On another thread, the per-thread handle names another stream.
    at.ordered = at.ordered && live && at.stream != cudaStreamPerThread;
    if (live && !at.ordered)
      (void)succeeded(::cudaDeviceSynchronize());
    else if (live && !keeps_stream_order())
      (void)succeeded(::cudaStreamSynchronize(at.stream));
    give_back(raw, bytes, at);
    delete this;
  }

private:
  /// Whether `give_back` follows the work on the memory's stream by itself.
  virtual bool keeps_stream_order() const noexcept { return false; }
  virtual void give_back(void *raw, std::size_t bytes, const home &at) noexcept = 0;
};

template <class T, class Deleter>
class deleter_custodian final : public custodian {
public:
  explicit deleter_custodian(Deleter &&deleter) : deleter_(std::move(deleter)) {}

private:
  void give_back(void *raw, std::size_t, const home &) noexcept override {
    (void)deleter_(static_cast<T *>(raw));
  }

  Deleter deleter_;
};

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
