// Results as text for people.
#include "Output.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace memspace::bandwidth {

static constexpr int SizeWidth = 10, NameWidth = 16, TimeWidth = 10, SpreadWidth = 7,
                     RateWidth = 12;

/// Three significant digits, or all that stand before the point.
static std::string formatNumber(double Value) {
  const int Decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(Value))), 0, 3);
  std::ostringstream Text;
  Text << std::fixed << std::setprecision(Decimals) << Value;
  return Text.str();
}

static std::string formatSeconds(double Seconds) {
  if (Seconds < 1e-3)
    return formatNumber(Seconds * 1e6) + " us";
  return Seconds < 1 ? formatNumber(Seconds * 1e3) + " ms" : formatNumber(Seconds) + " s ";
}

/// Text that is too wide for its column is still set apart from the last.
static void writeCell(std::ostream &Out, int Width, const std::string &Text) {
  Out << ' ' << std::setw(Width - 1) << Text;
}

static void writeTime(std::ostream &Out, const Timing &Time) {
  const long Percent = std::lround((Time.UpperQuartile - Time.LowerQuartile) / Time.Median * 100);
  writeCell(Out, TimeWidth, formatSeconds(Time.Median));
  writeCell(Out, SpreadWidth, "(" + std::to_string(Percent) + "%)");
}

static void writeRowHead(std::ostream &Out, const std::string &Size, const std::string &Name) {
  Out << std::setw(SizeWidth - 2) << Size << "  " << std::left << std::setw(NameWidth) << Name
      << std::right;
}

/// A size is named once, on its first row.
static std::string sizeLabel(std::size_t Bytes, std::size_t &Previous) {
  const bool Repeated = Bytes == Previous;
  Previous = Bytes;
  return Repeated ? "" : formatSize(Bytes);
}

static void writeTransfers(std::ostream &Out, const Results &Measured, Direction Way) {
  Out << (Way == Direction::ToDevice ? "\nFrom pageable memory to the device\n"
                                     : "\nFrom the device to pageable memory\n");
  writeRowHead(Out, "size", "method");
  for (const auto &Shown : TransferColumns)
    Out << std::setw(RateWidth + TimeWidth + SpreadWidth) << Shown.Title;
  Out << '\n';
  std::size_t Previous = 0;
  for (const TransferResult &Row : Measured.Transfers) {
    if (Row.Way != Way)
      continue;
    writeRowHead(Out, sizeLabel(Row.Bytes, Previous), Row.Method);
    for (const auto &Shown : TransferColumns) {
      const Timing &Time = Row.*Shown.Member;
      writeCell(Out, RateWidth, formatNumber(gigabytesPerSecond(Row.Bytes, Time.Median)) + " GB/s");
      writeTime(Out, Time);
    }
    Out << '\n';
  }
}

static void writeKernels(std::ostream &Out, const Results &Measured) {
  Out << "\nA kernel whose input is in page-locked memory\n";
  writeRowHead(Out, "size", "passes");
  for (const auto &Shown : KernelColumns)
    Out << std::setw(TimeWidth + SpreadWidth) << Shown.Title;
  Out << "  mapped/copy\n";
  std::size_t Previous = 0;
  for (const KernelResult &Row : Measured.Kernels) {
    writeRowHead(Out, sizeLabel(Row.Bytes, Previous), std::to_string(Row.Passes));
    for (const auto &Shown : KernelColumns)
      writeTime(Out, Row.*Shown.Member);
    Out << std::setw(13) << formatNumber(Row.Mapped.Median / Row.Copied.Median) << '\n';
  }
}

static void writeCrossovers(std::ostream &Out, const Results &Measured) {
  Out << '\n';
  for (const Crossover &Found : findCrossovers(Measured)) {
    Out << formatPasses(Found.Passes) << ": ";
    if (!Found.CopyFrom)
      Out << "mapped memory keeps up at every size measured";
    else if (Found.MappedUpTo == 0)
      Out << "copying first wins from the smallest size measured, " << formatSize(*Found.CopyFrom);
    else
      Out << "mapped memory keeps up to " << formatSize(Found.MappedUpTo)
          << "; copying first wins at " << formatSize(*Found.CopyFrom);
    Out << '\n';
  }
  if (const std::optional<std::size_t> Bytes = suggestAllowBytes(Measured))
    Out << "\nSuggested for .clang-tidy on this machine:\n  CheckOptions:\n"
        << "    memspace-pinned-kernel-arg.AllowBytes: " << *Bytes << '\n';
}

void writeTable(std::ostream &Out, const Results &Measured) {
  Out << Measured.Device << ", " << Measured.Driver << '\n'
      << "Medians after a warm-up, with the interquartile range as a share of the median.\n";
  if (!Measured.Transfers.empty()) {
    Out << "End to end also counts allocating, registering, mapping and releasing host memory.\n";
    writeTransfers(Out, Measured, Direction::ToDevice);
    writeTransfers(Out, Measured, Direction::ToHost);
  }
  if (!Measured.Kernels.empty()) {
    writeKernels(Out, Measured);
    writeCrossovers(Out, Measured);
  }
}

} // namespace memspace::bandwidth
