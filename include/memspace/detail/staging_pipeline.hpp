// One copy between pageable and device memory, through a ring of pinned chunks.
#ifndef MEMSPACE_DETAIL_STAGING_PIPELINE_HPP
#define MEMSPACE_DETAIL_STAGING_PIPELINE_HPP

#include <memspace/detail/crew.hpp>
#include <memspace/detail/streaming_copy.hpp>
#include <memspace/error.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstring>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

inline constexpr unsigned max_staging_chunks = 32;

/// What to copy, and through what.
struct staging_plan {
  char *destination;
  const char *source;
  std::size_t bytes;
  bool to_device;
  cudaStream_t stream;
  char *ring;
  unsigned slots;          ///< The ring holds this many chunks.
  std::size_t chunk_bytes; ///< The unit of transfer.
  std::size_t piece_bytes; ///< The unit of a thread's work. It divides `chunk_bytes`.
  bool streaming;          ///< Whether the host's stores bypass the cache.
};

/// Each chunk is copied on the host, piece by piece and by any thread, and transferred over the
/// bus; the direction decides which comes first. Only the thread that calls `run` talks to CUDA,
/// so its device, context and default stream apply, and the helpers cannot fail.
class staging_pipeline {
public:
  explicit staging_pipeline(const staging_plan &plan) noexcept
      : plan_(plan), chunks_((plan.bytes + plan.chunk_bytes - 1) / plan.chunk_bytes) {}
  staging_pipeline(const staging_pipeline &) = delete;
  staging_pipeline &operator=(const staging_pipeline &) = delete;
  ~staging_pipeline() {
    for (const slot &used : slots_)
      if (used.transferred)
        (void)succeeded(::cudaEventDestroy(used.transferred));
  }

  /// Does the copy. Whether or not it fails, neither a helper nor the device uses any of the memory
  /// afterwards.
  void run(crew &workers, unsigned helpers) {
    open_pieces();
    workers.start(*this, helpers);
    drive();
    stopped_.store(true, std::memory_order_relaxed);
    workers.finish();
    if (status_ != cudaSuccess)
      (void)::cudaStreamSynchronize(plan_.stream);
    check(status_, failed_call_);
  }

  void help() noexcept {
    backoff idle;
    while (!stopped_.load(std::memory_order_relaxed) &&
           claimed_.load(std::memory_order_relaxed) < plan_.bytes) {
      if (copy_piece())
        idle.reset();
      else
        idle.pause();
    }
  }

private:
  struct slot {
    std::atomic<std::size_t> bytes_copied{0};
    cudaEvent_t transferred = nullptr;
  };

  void drive() noexcept {
    backoff idle;
    while (status_ == cudaSuccess && std::min(copied_, transferred_) < chunks_) {
      // Keeping the bus busy comes before copying.
      if (collect_copy() || queue_transfer() || collect_transfer() || copy_piece())
        idle.reset();
      else
        idle.pause();
    }
  }

  /// Claims only a piece that is ready, so that a thread never sleeps while others wait for it.
  bool copy_piece() noexcept {
    std::size_t offset = claimed_.load(std::memory_order_relaxed);
    do {
      if (offset >= open_.load(std::memory_order_acquire))
        return false;
    } while (!claimed_.compare_exchange_weak(offset, offset + plan_.piece_bytes,
                                             std::memory_order_relaxed));
    const std::size_t chunk = offset / plan_.chunk_bytes;
    const std::size_t bytes = std::min(plan_.piece_bytes, plan_.bytes - offset);
    char *const staged = memory_of(chunk) + (offset % plan_.chunk_bytes);
    char *const to = plan_.to_device ? staged : plan_.destination + offset;
    const char *const from = plan_.to_device ? plan_.source + offset : staged;
    if (plan_.streaming)
      streaming_copy(to, from, bytes);
    else
      std::memcpy(to, from, bytes);
    slot_of(chunk).bytes_copied.fetch_add(bytes, std::memory_order_release);
    return true;
  }

  bool collect_copy() noexcept {
    std::atomic<std::size_t> &bytes = slot_of(copied_).bytes_copied;
    if (copied_ == chunks_ || bytes.load(std::memory_order_acquire) != size_of(copied_))
      return false;
    bytes.store(0, std::memory_order_relaxed);
    ++copied_;
    return true;
  }

  bool queue_transfer() noexcept {
    if (queued_ == chunks_ || queued_ == copied_ + (plan_.to_device ? 0 : plan_.slots))
      return false;
    const std::size_t chunk = queued_++;
    const std::size_t offset = chunk * plan_.chunk_bytes;
    note(plan_.to_device ? ::cudaMemcpyAsync(plan_.destination + offset, memory_of(chunk),
                                             size_of(chunk), cudaMemcpyHostToDevice, plan_.stream)
                         : ::cudaMemcpyAsync(memory_of(chunk), plan_.source + offset,
                                             size_of(chunk), cudaMemcpyDeviceToHost, plan_.stream),
         "cudaMemcpyAsync");
    // An event belongs to a device. Making them for each copy lets one ring serve every device.
    cudaEvent_t &event = slot_of(chunk).transferred;
    if (status_ == cudaSuccess && !event)
      note(::cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "cudaEventCreateWithFlags");
    if (status_ == cudaSuccess)
      note(::cudaEventRecord(event, plan_.stream), "cudaEventRecord");
    return true;
  }

  bool collect_transfer() noexcept {
    if (transferred_ == queued_)
      return false;
    const cudaError_t status = ::cudaEventQuery(slot_of(transferred_).transferred);
    if (status == cudaErrorNotReady)
      return false;
    note(status, "cudaEventQuery");
    if (status == cudaSuccess) {
      ++transferred_;
      open_pieces();
    }
    return true;
  }

  void open_pieces() noexcept {
    const std::size_t ready = transferred_ + (plan_.to_device ? plan_.slots : 0);
    open_.store(std::min(ready * plan_.chunk_bytes, plan_.bytes), std::memory_order_release);
  }

  void note(cudaError_t status, const char *call) noexcept {
    status_ = status;
    failed_call_ = call;
  }

  slot &slot_of(std::size_t chunk) noexcept { return slots_[chunk % plan_.slots]; }
  char *memory_of(std::size_t chunk) const noexcept {
    return plan_.ring + (chunk % plan_.slots * plan_.chunk_bytes);
  }
  std::size_t size_of(std::size_t chunk) const noexcept {
    return std::min(plan_.chunk_bytes, plan_.bytes - (chunk * plan_.chunk_bytes));
  }

  const staging_plan plan_;
  const std::size_t chunks_;
  std::array<slot, max_staging_chunks> slots_;

  // Offsets into the copy: the pieces below `open_` are ready, and those below `claimed_` taken.
  std::atomic<std::size_t> open_{0};
  std::atomic<std::size_t> claimed_{0};
  std::atomic<bool> stopped_{false};

  // How many chunks have passed each step. The helpers use nothing from here on.
  std::size_t copied_ = 0;
  std::size_t queued_ = 0;
  std::size_t transferred_ = 0;
  cudaError_t status_ = cudaSuccess;
  const char *failed_call_ = "";
};

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
