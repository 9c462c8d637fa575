// What a buffer shares with its slices and mappings.
#ifndef MEMSPACE_OPENCL_DETAIL_STORAGE_HPP
#define MEMSPACE_OPENCL_DETAIL_STORAGE_HPP

#include <memspace/opencl/detail/handle.hpp>

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace memspace::opencl::detail {

enum class use : unsigned char { read, write };

/// A memory object and its live mappings. OpenCL leaves a command that races with a mapping
/// undefined, and few implementations notice, so such commands are refused here.
class storage {
public:
  struct claim {
    std::size_t begin, end;
    use kind;
  };
  /// Ends a claim. The storage must still be alive.
  struct claim_ender {
    storage *of;
    void operator()(const claim *held) const noexcept {
      const std::lock_guard<std::mutex> lock(of->mutex_);
      of->claims_.remove_if([held](const claim &each) { return &each == held; });
    }
  };
  using ticket = std::unique_ptr<const claim, claim_ender>;

  explicit storage(handle<cl_mem> memory) noexcept : memory_(std::move(memory)) {}

  cl_mem get() const noexcept { return memory_.get(); }

  /// The memory object, for a command that uses it in this way.
  cl_mem get_for(use kind, const char *call) const {
    const std::lock_guard<std::mutex> lock(mutex_);
    for (const claim &held : claims_)
      if (kind == use::write || held.kind == use::write)
        throw error(CL_INVALID_OPERATION, call, "the buffer is still mapped");
    return get();
  }

  ticket add_mapping(const claim &wanted) {
    const std::lock_guard<std::mutex> lock(mutex_);
    for (const claim &held : claims_)
      if (wanted.begin < held.end && held.begin < wanted.end &&
          (wanted.kind == use::write || held.kind == use::write))
        throw error(CL_INVALID_OPERATION, "clEnqueueMapBuffer",
                    "these elements are already mapped, and only read mappings may overlap");
    return {&claims_.emplace_back(wanted), {this}};
  }

private:
  handle<cl_mem> memory_;
  mutable std::mutex mutex_;
  std::list<claim> claims_;
};

/// Some bytes of a memory object, and the queue that works on them. `memory` may be null only if
/// there are no bytes.
struct region {
  std::shared_ptr<storage> memory;
  handle<cl_command_queue> queue;
  std::size_t offset = 0;
  std::size_t bytes = 0;
};

inline void require_within(std::size_t offset, std::size_t count, std::size_t size,
                           const char *call) {
  if (offset > size || count > size - offset)
    throw error(CL_INVALID_VALUE, call,
                std::to_string(count) + " elements at offset " + std::to_string(offset) +
                    " do not fit in " + std::to_string(size));
}

inline void require_same_size(std::size_t source, std::size_t destination, const char *call) {
  if (source != destination)
    throw error(CL_INVALID_VALUE, call,
                "the source has " + std::to_string(source) + " elements and the destination " +
                    std::to_string(destination));
}

} // namespace memspace::opencl::detail

#endif
