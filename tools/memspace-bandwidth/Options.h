// The command line.
#ifndef MEMSPACE_BANDWIDTH_OPTIONS_H
#define MEMSPACE_BANDWIDTH_OPTIONS_H

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace memspace::bandwidth {

/// How long a series of runs goes on, after its warm-up.
struct Effort {
  std::size_t Runs = 15;
  /// Short runs are noisy and cheap, so they are repeated until this much time has passed.
  double AtLeastSeconds = 0.03;
  /// Very slow ones end after this time, if there are three.
  double AtMostSeconds = 3;
};

struct Options {
  /// Empty takes the first that has a device.
  std::string Api;
  unsigned DeviceIndex = 0;
  /// In bytes, rising.
  std::vector<std::size_t> Sizes;
  std::vector<unsigned> Passes;
  /// Empty means all.
  std::vector<std::string> Methods;
  Effort Series;
  bool Transfers = true, Kernels = true;
  std::string Format = "table";
  std::string OutputFile, PlotFile;
  bool Quiet = false, Help = false, Version = false;
};

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// `Arguments` leaves out the program's name. Throws UsageError.
Options parseOptions(const std::vector<std::string> &Arguments);

const char *helpText();

} // namespace memspace::bandwidth

#endif
