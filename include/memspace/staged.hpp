// Fast copies between pageable and device memory. Opt-in, because it starts threads.
#ifndef MEMSPACE_STAGED_HPP
#define MEMSPACE_STAGED_HPP

#include <memspace/buffer.hpp>
#include <memspace/detail/staging_pipeline.hpp>

#include <algorithm>
#include <mutex>
#include <numeric>
#include <thread>

MEMSPACE_BEGIN_NAMESPACE

/// The defaults were tuned on a PCIe 5 bus.
struct staging_options {
  /// Threads that copy, the caller's included. 0 takes the machine's, up to 12.
  unsigned threads = 0;
  /// The pinned memory: 2 to 32 chunks, each a multiple of 4096 bytes.
  unsigned chunks = 8;
  std::size_t chunk_bytes = std::size_t{4} << 20;
  /// Smaller copies go straight to the runtime.
  std::size_t min_bytes = std::size_t{4} << 20;
};

/// Copies pageable memory to and from the device at nearly the rate of pinned memory: several
/// threads copy it through pinned chunks while other chunks cross the bus.
///
/// Making one takes milliseconds, so keep it. Its threads sleep between copies. Any number of
/// threads may share it, and it serves every device; large copies then take turns.
class staged_copier {
public:
  explicit staged_copier(const staging_options &options = {})
      : options_(resolve(options)), helpers_(options_.threads - 1) {
    options_.threads = helpers_.size() + 1;
    // The runtime stages as well, and one thread cannot do it better.
    if (options_.threads > 1)
      ring_ = pinned_buffer<char>::uninitialized(
          detail::checked_product(options_.chunks, options_.chunk_bytes, "staged_copier"),
          portable);
  }

  /// The options in force, with the real number of threads.
  const staging_options &options() const noexcept { return options_; }

  /// Copies between two spans, buffers or contiguous host ranges of the same element type and
  /// size, after the work already queued on `on`. It blocks as cudaMemcpy does: on return the host
  /// side may be used, and later work on `on` sees the data. What staging would not speed up goes
  /// straight to the runtime.
  ///
  /// If it throws, part of the destination may have been written, nothing is still in flight, and
  /// the copier can be used again.
  template <class Dst, class Src>
  void copy(Dst &&destination, const Src &source, stream_ref on = {}) {
    using verdict = detail::copy_misuse<Dst, const Src &>;
    static_assert(verdict::allowed);
    if constexpr (detail::is_allowed<verdict>) {
      static_assert(std::is_same_v<detail::calls_for<Dst, Src>, detail::linear_copy>,
                    "a staged copy needs contiguous memory on both sides");
      copy_sides(detail::side_of(destination), detail::side_of(source), on.get());
    }
  }

private:
  using side = detail::side;

  static staging_options resolve(staging_options options) {
    detail::require(options.chunks >= 2 && options.chunks <= detail::max_staging_chunks,
                    "staged_copier", "there must be 2 to 32 chunks");
    detail::require(options.chunk_bytes != 0 && options.chunk_bytes % 4096 == 0, "staged_copier",
                    "a chunk must be a positive multiple of 4096 bytes");
    detail::require(options.threads <= 256, "staged_copier", "there must be at most 256 threads");
    if (options.threads == 0)
      options.threads = std::clamp(std::thread::hardware_concurrency(), 1U, 12U);
    return options;
  }

  void copy_sides(const side &to, const side &from, cudaStream_t stream) {
    const bool large = !ring_.empty() && to.bytes >= options_.min_bytes;
    const bool host_only = to.kind == space::host && from.kind == space::host;
    if (!stream && (!large || host_only))
      return detail::copy_now<detail::linear_copy>(to, from);
    if (!detail::linear_copy::needed(to, from))
      return;

    const detail::context_switch inside(detail::context_for(to, from, stream));
    detail::settle(to);
    detail::settle(from);
    if (large && (can_stage(to, from) || can_stage(from, to)))
      return stage(to, from, stream);
    detail::linear_copy::enqueue(to, from, stream);
    check(::cudaStreamSynchronize(stream), "cudaStreamSynchronize");
  }

  /// A host range may turn out to be page-locked, and the bus can then read it directly.
  static bool can_stage(const side &host, const side &device) {
    const char *const first = static_cast<const char *>(host.address);
    return host.kind == space::host && device.kind == space::device &&
           (space_of(first) == space::host || space_of(first + host.bytes - 1) == space::host);
  }

  void stage(const side &to, const side &from, cudaStream_t stream) {
    (void)detail::live_handle(ring_.context());
    // Earlier work may still use the host side. Waiting before taking a turn keeps one busy stream
    // from holding up other threads' copies.
    check(::cudaStreamSynchronize(stream), "cudaStreamSynchronize");
    const detail::staging_plan plan = make_plan(to, from, stream);
    const auto helpers =
        static_cast<unsigned>(std::min<std::size_t>(helpers_.size(), to.bytes / plan.piece_bytes));
    const std::lock_guard turn(turn_);
    detail::staging_pipeline(plan).run(helpers_, helpers);
  }

  detail::staging_plan make_plan(const side &to, const side &from, cudaStream_t stream) {
    detail::staging_plan plan{};
    plan.destination = static_cast<char *>(to.address);
    plan.source = static_cast<const char *>(from.address);
    plan.bytes = to.bytes;
    plan.to_device = to.kind == space::device;
    plan.stream = stream;
    plan.ring = ring_.data().get();
    plan.piece_bytes = std::gcd(options_.chunk_bytes, std::size_t{128} << 10);
    // Copying and transfer overlap only if there are several chunks.
    plan.chunk_bytes = std::clamp(to.bytes / 4 / plan.piece_bytes * plan.piece_bytes,
                                  plan.piece_bytes, options_.chunk_bytes);
    plan.slots = static_cast<unsigned>(
        std::min<std::size_t>(ring_.size() / plan.chunk_bytes, detail::max_staging_chunks));
    // Streaming stores are faster for each thread, and the bus is slow to read lines that a core
    // has only just written. Once the threads outrun the bus, they only add memory traffic.
    plan.streaming = options_.threads < 8 || (plan.to_device && to.bytes <= ring_.size());
    return plan;
  }

  staging_options options_;
  std::mutex turn_;
  pinned_buffer<char> ring_;
  detail::crew helpers_;
};

MEMSPACE_END_NAMESPACE

#endif
