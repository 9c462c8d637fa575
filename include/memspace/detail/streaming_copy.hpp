// A memcpy that does not leave its destination in the cache.
#ifndef MEMSPACE_DETAIL_STREAMING_COPY_HPP
#define MEMSPACE_DETAIL_STREAMING_COPY_HPP

#include <memspace/detail/config.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

/// Uses non-temporal stores where they are known to help, and is memcpy elsewhere.
inline void streaming_copy(char *to, const char *from, std::size_t bytes) noexcept {
#ifdef __SSE2__
  // The hardware prefetches within a page, so several pages at once keep more reads in flight.
  constexpr std::size_t line = 64, page = 4096, block = 4 * page, ahead = 4 * line;
  const std::size_t head = -reinterpret_cast<std::uintptr_t>(to) % line;
  if (bytes >= head + block) {
    std::memcpy(to, from, head);
    for (to += head, from += head, bytes -= head; bytes >= block;
         to += block, from += block, bytes -= block) {
      for (std::size_t column = 0; column < page; column += line) {
        for (std::size_t at = column; at < block; at += page) {
          _mm_prefetch(from + (at + ahead < bytes ? at + ahead : at), _MM_HINT_T0);
          for (std::size_t part = at; part < at + line; part += sizeof(__m128i))
            _mm_stream_si128(reinterpret_cast<__m128i *>(to + part),
                             _mm_loadu_si128(reinterpret_cast<const __m128i *>(from + part)));
        }
      }
    }
    // A later release store does not order these by itself.
    _mm_sfence();
  }
#endif
  std::memcpy(to, from, bytes);
}

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
