// What the benchmarks need from CUDA or OpenCL. Every call waits for its work, and throws on
// failure.
#ifndef MEMSPACE_BANDWIDTH_DEVICE_H
#define MEMSPACE_BANDWIDTH_DEVICE_H

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace memspace::bandwidth {

using Word = std::uint32_t;
using Words = std::vector<Word>;

/// Test data is `Index * PatternStep + Seed`. Every run has a new seed, so neither stale nor
/// misplaced words pass for right ones.
inline constexpr Word PatternStep = 2654435761U;

inline void writePattern(Word *Out, std::size_t Count, Word Seed) {
  for (std::size_t Index = 0; Index < Count; ++Index)
    Out[Index] = (static_cast<Word>(Index) * PatternStep) + Seed;
}

/// One way between a vector in pageable memory and the device. Making it allocates, registers and
/// maps what it needs, and destroying it undoes that.
class Route {
public:
  virtual ~Route() = default;

  /// Copies the vector into the route's own host memory, if it has any.
  virtual void fill() {}
  virtual void upload() = 0;
  virtual void download() = 0;
  /// Copies the route's own host memory, if it has any, into the vector.
  virtual void drain() {}

  /// Has a kernel write the pattern at the device's end.
  virtual void writeOnDevice(Word Seed) = 0;
  /// Has a kernel compare the device's end with the pattern.
  virtual bool isRightOnDevice(Word Seed) = 0;
};

/// Where a kernel finds input that is in page-locked host memory.
enum class Placement : std::uint8_t { Mapped, Copied, Resident };

/// A kernel that reads its whole input a number of times, and compares it with the pattern.
class Reader {
public:
  virtual ~Reader() = default;

  virtual void prepare(Placement Where, Word Seed) = 0;
  /// What is timed: any copy, the kernel and the wait.
  virtual void run(Placement Where, unsigned Passes, Word Seed) = 0;
  /// Whether the last run read the pattern.
  virtual bool wasRight(Word Seed) = 0;
};

struct Method {
  std::string Name;
  /// Why this device cannot do it; empty if it can.
  std::string Unsupported;
};

class Device {
public:
  virtual ~Device() = default;

  virtual std::string name() const = 0;
  virtual std::string driver() const = 0;
  virtual std::vector<Method> methods() const = 0;

  /// Allocates the device memory that routes and readers use. None of them may exist.
  virtual void resize(std::size_t Count) = 0;
  virtual std::unique_ptr<Route> makeRoute(const std::string &Method, Words &Data) = 0;
  virtual std::unique_ptr<Reader> makeReader() = 0;
};

/// Says why there is nothing to measure.
class NoDevice : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
  NoDevice(unsigned Index, const std::vector<std::string> &Present)
      : std::runtime_error(Present.empty() ? "the driver finds none" : list(Index, Present)) {}

private:
  static std::string list(unsigned Index, const std::vector<std::string> &Present) {
    std::string Text = "there is no number " + std::to_string(Index) + ", only";
    for (std::size_t Each = 0; Each < Present.size(); ++Each)
      Text += "\n  " + std::to_string(Each) + ": " + Present[Each];
    return Text;
  }
};

std::unique_ptr<Device> openCudaDevice(unsigned Index);
std::unique_ptr<Device> openOpenCLDevice(unsigned Index);

} // namespace memspace::bandwidth

#endif
