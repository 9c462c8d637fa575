// Random choices that are the same on every run and with every standard library.

#ifndef MEMSPACE_TEST_UNIT_ENGINE_RANDOM_H
#define MEMSPACE_TEST_UNIT_ENGINE_RANDOM_H

#include <cstdint>
#include <gtest/gtest.h>
#include <random>

namespace memspace::test {

class Random {
public:
  explicit Random(unsigned Seed) : Bits(Seed) {}

  int64_t between(int64_t Least, int64_t Most) {
    return Least + static_cast<int64_t>(Bits() % (Most - Least + 1));
  }
  uint32_t below(size_t Count) { return Bits() % Count; }
  bool oneIn(size_t Count) { return below(Count) == 0; }
  template <typename Container>
  auto among(const Container &All) {
    return *std::next(std::begin(All), below(std::size(All)));
  }
  template <typename T>
  T among(std::initializer_list<T> All) {
    return All.begin()[below(All.size())];
  }

private:
  std::mt19937 Bits;
};

/// Tries a property with each seed, up to the first that fails.
template <typename Property>
void forSeeds(unsigned Count, Property Try) {
  for (unsigned Seed = 0; Seed < Count && !testing::Test::HasFailure(); ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    Random Dice(Seed);
    Try(Dice);
  }
}

} // namespace memspace::test

#endif // MEMSPACE_TEST_UNIT_ENGINE_RANDOM_H
