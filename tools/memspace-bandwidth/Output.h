// The forms in which results are written, and the wording that they share.
#ifndef MEMSPACE_BANDWIDTH_OUTPUT_H
#define MEMSPACE_BANDWIDTH_OUTPUT_H

#include "Results.h"

#include <array>
#include <ostream>
#include <string>

namespace memspace::bandwidth {

void writeTable(std::ostream &Out, const Results &Measured);
void writeJson(std::ostream &Out, const Results &Measured);
void writeCsv(std::ostream &Out, const Results &Measured);
void writeSvg(std::ostream &Out, const Results &Measured);

/// One of a result's timings, with its names for programs and for people.
template <class Result>
struct Column {
  Timing Result::*Member;
  const char *Key;
  const char *Title;
};

inline constexpr std::array<Column<TransferResult>, 3> TransferColumns{{
    {&TransferResult::Alone, "transfer", "transfer alone"},
    {&TransferResult::WithHostCopy, "with_host_copy", "with filling or draining"},
    {&TransferResult::EndToEnd, "end_to_end", "end to end"},
}};

inline constexpr std::array<Column<KernelResult>, 3> KernelColumns{{
    {&KernelResult::Mapped, "mapped", "reads mapped"},
    {&KernelResult::Copied, "copied", "copy, then run"},
    {&KernelResult::Resident, "resident", "already there"},
}};

inline const char *describe(Direction Way) {
  return Way == Direction::ToDevice ? "to the device" : "to the host";
}

inline std::string formatSize(std::size_t Bytes) {
  constexpr std::array Units{" B", " KiB", " MiB", " GiB"};
  std::size_t Unit = 0;
  for (; Bytes != 0 && Bytes % 1024 == 0 && Unit + 1 < Units.size(); ++Unit)
    Bytes /= 1024;
  return std::to_string(Bytes) + Units[Unit];
}

inline std::string formatPasses(unsigned Passes) {
  return std::to_string(Passes) + (Passes == 1 ? " pass" : " passes");
}

} // namespace memspace::bandwidth

#endif
