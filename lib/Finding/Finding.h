// What the analyser tells the user.

#ifndef MEMSPACE_FINDING_FINDING_H
#define MEMSPACE_FINDING_FINDING_H

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace memspace {

/// A position as Clang counts it: from 1, columns in bytes, a byte-order mark included.
struct Location {
  std::string File; ///< An absolute path.
  unsigned Line = 0;
  unsigned Column = 0;

  friend bool operator==(const Location &A, const Location &B) {
    return std::tie(A.File, A.Line, A.Column) == std::tie(B.File, B.Line, B.Column);
  }
  friend bool operator<(const Location &A, const Location &B) {
    return std::tie(A.File, A.Line, A.Column) < std::tie(B.File, B.Line, B.Column);
  }
};

enum class Level : uint8_t { Warning, Error };

constexpr const char *levelName(Level L) { return L == Level::Error ? "error" : "warning"; }

struct Note {
  Location Where;
  std::string Message;
};

/// Replaces the text Original, which starts at Where and lies on one line.
struct Edit {
  Location Where;
  std::string Original;
  std::string Replacement;
};

struct Finding {
  std::string Check; ///< In full, as in `memspace-mismatched-free`.
  Level Severity = Level::Warning;
  Location Where;
  std::string Message;
  std::vector<Note> Notes; ///< From the allocation, through each call, to the fault.
  std::vector<Edit> Fixes; ///< Only edits that are certainly right.
  std::string Function;    ///< The function around Where.
  std::string Subject;     ///< The pointer, as the source spells it.
  std::string Fingerprint;
};

/// One place that allocates GPU memory, with all that was seen to happen to that memory.
struct AllocationSite {
  Location Where;
  std::string Function;
  std::string Variable;
  std::string Allocator;         ///< The call, as in `cudaMallocHost`.
  std::string Space;             ///< `device`, `pinned`, `mapped`, `managed`, `array` or `opencl`.
  std::string Size;              ///< As the source spells it.
  std::optional<uint64_t> Bytes; ///< If it is always the same constant.
  bool Typed = false;            ///< It is held in one of the library's types.
  std::vector<std::string> Kernels;
  std::vector<Location> Releases;
};

} // namespace memspace

#endif // MEMSPACE_FINDING_FINDING_H
