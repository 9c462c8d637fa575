#include "Results.h"

#include <algorithm>
#include <map>

namespace memspace::bandwidth {

Timing summarize(std::vector<double> Seconds) {
  std::sort(Seconds.begin(), Seconds.end());
  const auto Quartile = [&](std::size_t Quarters) {
    const std::size_t Position = (Seconds.size() - 1) * Quarters;
    const double Below = Seconds[Position / 4];
    const double Above = Seconds[(Position + 3) / 4];
    return Below + ((Above - Below) * static_cast<double>(Position % 4) / 4);
  };
  return {Seconds.size(), Quartile(0), Quartile(1), Quartile(2), Quartile(3), Quartile(4)};
}

std::vector<Crossover> findCrossovers(const Results &Measured) {
  std::map<unsigned, Crossover> ByPasses;
  for (const KernelResult &Kernel : Measured.Kernels) {
    Crossover &Found = ByPasses[Kernel.Passes];
    Found.Passes = Kernel.Passes;
    if (Found.CopyFrom)
      continue;
    if (Kernel.Mapped.LowerQuartile > Kernel.Copied.UpperQuartile)
      Found.CopyFrom = Kernel.Bytes;
    else
      Found.MappedUpTo = Kernel.Bytes;
  }
  std::vector<Crossover> Crossovers;
  Crossovers.reserve(ByPasses.size());
  for (const auto &Entry : ByPasses)
    Crossovers.push_back(Entry.second);
  return Crossovers;
}

std::optional<std::size_t> suggestAllowBytes(const Results &Measured) {
  std::optional<std::size_t> Bytes;
  if (Measured.Api == "cuda")
    for (const Crossover &Found : findCrossovers(Measured))
      Bytes = std::min(Bytes.value_or(Found.MappedUpTo), Found.MappedUpTo);
  return Bytes;
}

} // namespace memspace::bandwidth
