// Times a device's routes and its reader, and checks the data of every run.
#ifndef MEMSPACE_BANDWIDTH_BENCHMARK_H
#define MEMSPACE_BANDWIDTH_BENCHMARK_H

#include "Device.h"
#include "Options.h"
#include "Results.h"

#include <functional>

namespace memspace::bandwidth {

/// Called before each measurement. `Step` counts from 1.
using Progress = std::function<void(std::size_t Step, std::size_t Steps, const std::string &What)>;

/// A measurement that fails is listed in the results, and the others go on. Throws UsageError for
/// a method that the device's API does not have.
Results measure(Device &Target, const Options &Asked, const Progress &Announce);

} // namespace memspace::bandwidth

#endif
