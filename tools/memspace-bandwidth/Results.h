// What was measured, and what follows from it.
#ifndef MEMSPACE_BANDWIDTH_RESULTS_H
#define MEMSPACE_BANDWIDTH_RESULTS_H

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace memspace::bandwidth {

/// The distribution of a series of runs, in seconds.
struct Timing {
  std::size_t Runs = 0;
  double Min = 0, LowerQuartile = 0, Median = 0, UpperQuartile = 0, Max = 0;
};

/// `Seconds` must not be empty.
Timing summarize(std::vector<double> Seconds);

inline double gigabytesPerSecond(std::size_t Bytes, double Seconds) {
  return static_cast<double>(Bytes) / Seconds / 1e9;
}

enum class Direction : std::uint8_t { ToDevice, ToHost };

struct TransferResult {
  Direction Way = Direction::ToDevice;
  std::string Method;
  std::size_t Bytes = 0;
  Timing Alone;
  /// Also fills or drains the method's own host memory, which is kept between runs.
  Timing WithHostCopy;
  /// Also allocates, registers, maps and releases.
  Timing EndToEnd;
};

struct KernelResult {
  std::size_t Bytes = 0;
  unsigned Passes = 0;
  Timing Mapped, Copied, Resident;
};

struct Results {
  std::string Api, Device, Driver;
  /// Both are in order of rising size.
  std::vector<TransferResult> Transfers;
  std::vector<KernelResult> Kernels;
  /// Methods that the device does not support, each with the reason.
  std::vector<std::string> Skipped;
  /// Measurements that failed or moved wrong data. They have no result.
  std::vector<std::string> Failures;
};

/// Where copying first starts to beat reading mapped memory.
struct Crossover {
  unsigned Passes = 0;
  /// The largest size up to which mapped memory was never clearly slower, or 0.
  std::size_t MappedUpTo = 0;
  /// The first size at which it was: the middle halves of the two series do not overlap.
  std::optional<std::size_t> CopyFrom;
};

/// One for each number of passes, in rising order.
std::vector<Crossover> findCrossovers(const Results &Measured);

/// The size up to which mapped memory held its own for every number of passes. The option belongs
/// to a CUDA check, so other APIs have none.
std::optional<std::size_t> suggestAllowBytes(const Results &Measured);

} // namespace memspace::bandwidth

#endif
