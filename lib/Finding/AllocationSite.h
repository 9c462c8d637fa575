// An entry of the inventory.

#ifndef MEMSPACE_FINDING_ALLOCATIONSITE_H
#define MEMSPACE_FINDING_ALLOCATIONSITE_H

#include "Finding/Finding.h"
#include "Model/Effect.h"

namespace memspace {

/// What became of the memory. Where programs differ, the later one here holds.
enum class Fate : uint8_t {
  NotAnalysed,   ///< The allocation lies in a gap.
  NeverReleased, ///< It was followed to its end, and nothing released it.
  LostTrack,     ///< No release was seen, but it reached code or data that was not followed.
  Released,
};

constexpr const char *nameOf(Fate End) {
  constexpr const char *Names[] = {"not-analysed", "never-released", "lost-track", "released"};
  return Names[static_cast<unsigned>(End)];
}

/// As the inventory calls it.
constexpr const char *spaceName(model::Space Kind) {
  constexpr const char *Names[] = {"unknown", "host",    "pinned", "mapped",
                                   "device",  "managed", "array"};
  return Kind >= model::Space::ClBuffer ? "opencl" : Names[static_cast<unsigned>(Kind)];
}

/// One place that allocates GPU memory, with all that was seen to happen to that memory.
struct AllocationSite {
  Location Where;
  std::string Function;
  std::string Variable;
  std::string Allocator;         ///< The call, as in `cudaMallocHost`.
  std::string Space;             ///< See spaceName.
  std::string Size;              ///< As the source spells it.
  std::optional<uint64_t> Bytes; ///< If it is always the same constant.
  bool Typed = false;            ///< It is held in one of the library's types.
  std::vector<std::string> Kernels;
  std::vector<Location> Releases;
  Fate End = Fate::LostTrack;

  template <typename Archive>
  friend void transfer(Archive &Bytes, AllocationSite &Value) {
    auto &[Where, Function, Variable, Allocator, Space, Size, Count, Typed, Kernels, Releases,
           End] = Value;
    Bytes(Where, Function, Variable, Allocator, Space, Size, Count, Typed, Kernels, Releases, End);
  }
};

} // namespace memspace

#endif // MEMSPACE_FINDING_ALLOCATIONSITE_H
