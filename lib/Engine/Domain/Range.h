// The values that a symbol may have: an interval with a few holes.

#ifndef MEMSPACE_ENGINE_DOMAIN_RANGE_H
#define MEMSPACE_ENGINE_DOMAIN_RANGE_H

#include <array>
#include <cstdint>

namespace memspace::engine {

class Range {
public:
  Range() = default;
  Range(int64_t Low, int64_t High) : Low(Low), High(High) {}
  static Range only(int64_t Number) { return {Number, Number}; }
  static Range allBut(int64_t Number);

  int64_t low() const { return Low; }
  int64_t high() const { return High; }
  bool isEmpty() const { return Low > High; }
  bool isSingle() const { return Low == High; }
  /// How many numbers between the bounds are left out.
  uint32_t holes() const { return HoleCount; }
  bool contains(int64_t Number) const;
  bool covers(const Range &Other) const;
  Range intersect(const Range &Other) const;
  Range unite(const Range &Other) const;
  /// The range of `Constant + Scale * x`.
  Range affine(int64_t Scale, int64_t Constant) const;

private:
  void exclude(int64_t Number);

  int64_t Low = INT64_MIN, High = INT64_MAX;
  std::array<int32_t, 7> Holes{};
  uint32_t HoleCount = 0;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_DOMAIN_RANGE_H
