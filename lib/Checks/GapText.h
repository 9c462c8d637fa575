// Gaps as plain lines, for the plugin, which has no report to put them in.

#ifndef MEMSPACE_CHECKS_GAPTEXT_H
#define MEMSPACE_CHECKS_GAPTEXT_H

#include "Checks/Analysis.h"
#include "llvm/Support/raw_ostream.h"

namespace memspace {

inline void printGaps(llvm::raw_ostream &OS, const AnalysisResult &Result) {
  for (const Gap &Each : Result.Gaps)
    OS << "memspace: " << Each.Where.File << " was not analysed in full: " << Each.Reason << '\n';
}

} // namespace memspace

#endif // MEMSPACE_CHECKS_GAPTEXT_H
