// What every way of giving memory to another library needs: its shape, and when it is ready.
#ifndef MEMSPACE_DETAIL_HANDOVER_HPP
#define MEMSPACE_DETAIL_HANDOVER_HPP

#include <memspace/shared_buffer.hpp>

#include <cstdint>
#include <vector>

MEMSPACE_BEGIN_NAMESPACE

/// A tensor's extents, outermost first. Its elements lie in row-major order.
using tensor_shape = std::vector<std::int64_t>;

namespace detail {

inline std::size_t element_count(const tensor_shape &shape, const char *call) {
  std::size_t count = 1;
  for (const std::int64_t extent : shape) {
    require(extent >= 0, call, "an extent is negative");
    count = checked_product(count, static_cast<std::size_t>(extent), call);
  }
  return count;
}

/// An event that follows the work on `written_on`, and on the stream of stream-ordered memory. It
/// is null for pageable memory.
inline event mark_ready(const owner &memory, stream_ref written_on) {
  const home &at = home_of(memory);
  if (!at.where)
    return event::adopt(nullptr, {});
  const context_switch inside(live_handle(at.where));
  event ready(at.where, cudaEventDisableTiming);
  if (at.ordered && at.stream != written_on.get()) {
    ready.record(at.stream);
    written_on.wait_for(ready);
  }
  ready.record(written_on);
  return ready;
}

/// Takes a moved buffer, or shares a shared one. A wrong shape leaves it with the caller.
template <class Memory>
auto share_as(Memory &&memory, const tensor_shape &shape, const char *call) {
  using shared = shared_buffer<element_of<Memory>, space_type_of<Memory>>;
  static_assert(std::is_constructible_v<shared, Memory>,
                "a tensor owns its memory: give it std::move(buffer), or a shared_buffer");
  require(element_count(shape, call) == memory.size(), call, "the shape does not match the size");
  return shared(static_cast<Memory &&>(memory));
}

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
