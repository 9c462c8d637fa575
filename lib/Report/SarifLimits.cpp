#include "Report/SarifLimits.h"
#include "Report/Formats.h"
#include "llvm/Support/Compression.h"

using namespace llvm;

namespace memspace::report {

/// The size after gzip, or the plain size where that is small enough or LLVM has no zlib.
static size_t uploadSize(const Report &Result, SourceFiles &Sources, size_t Limit) {
  std::string Text;
  raw_string_ostream OS(Text);
  writeSarif(OS, Result, Sources);
  if (Text.size() <= Limit || !compression::zlib::isAvailable())
    return Text.size();
  SmallVector<uint8_t, 0> Compressed;
  compression::zlib::compress(arrayRefFromStringRef(Text), Compressed);
  return Compressed.size();
}

static Report mostSevere(const Report &Result, size_t Count) {
  Report Short = Result;
  Short.Findings.clear();
  for (const Level Severity : {Level::Error, Level::Warning})
    for (const Finding &F : Result.Findings)
      if (F.Severity == Severity && Short.Findings.size() < Count)
        Short.Findings.push_back(F);
  Short.Remarks.push_back("the SARIF file holds only the " + utostr(Count) + " most severe of " +
                          utostr(Result.Findings.size()) +
                          " findings, as GitHub rejects a larger one; JSON holds all");
  return Short;
}

std::optional<Report> shortenForSarif(const Report &Result, SourceFiles &Sources,
                                      const SarifLimits &Limits) {
  std::optional<Report> Short;
  if (Result.Findings.size() > Limits.Results)
    Short = mostSevere(Result, Limits.Results);
  while (true) {
    const Report &Current = Short ? *Short : Result;
    const size_t Size = uploadSize(Current, Sources, Limits.CompressedBytes);
    if (Size <= Limits.CompressedBytes || Current.Findings.empty())
      return Short;
    // Findings differ in size, so aiming a little low saves most further rounds.
    Short = mostSevere(Result, Current.Findings.size() * Limits.CompressedBytes / Size * 49 / 50);
  }
}

} // namespace memspace::report
