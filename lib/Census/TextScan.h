// The calls that a file spells, found without preprocessing it.

#ifndef MEMSPACE_CENSUS_TEXTSCAN_H
#define MEMSPACE_CENSUS_TEXTSCAN_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <vector>

namespace memspace::census {

/// One group of a conditional: the lines from an `#if`, `#elif` or `#else` to the next.
struct Conditional {
  uint32_t Offset = 0;       ///< Of its directive.
  llvm::StringRef Directive; ///< For an `#else`, that of the group before it.
  bool IsElse = false;
  bool IsNever = false; ///< Like `#if 0`, it is a comment in every configuration.
  uint32_t Outer = 0;   ///< As for TextCall::Group.
};

struct TextCall {
  uint32_t Offset = 0;
  llvm::StringRef Name; ///< With its qualifiers.
  bool IsLaunch = false;
  llvm::StringRef Macro; ///< In whose definition it stands. There, a name alone counts as a call.
  uint32_t Group = 0;    ///< One more than the index of the innermost conditional, or zero.
};

struct TextScan {
  std::vector<TextCall> Calls; ///< Without methods, declarations and what `#if 0` hides.
  std::vector<Conditional> Groups;
  bool IsLibrary = false; ///< It is a part of Thrust, CUB or memspace.
};

/// The result points into Text, which must have a zero after its end.
TextScan scanText(llvm::StringRef Text);

} // namespace memspace::census

#endif // MEMSPACE_CENSUS_TEXTSCAN_H
