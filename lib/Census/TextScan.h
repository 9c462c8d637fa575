// The calls and directives that a file spells, found without preprocessing it.

#ifndef MEMSPACE_CENSUS_TEXTSCAN_H
#define MEMSPACE_CENSUS_TEXTSCAN_H

#include "Finding/SourceFiles.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <vector>

namespace memspace::census {

/// One group of a conditional: the lines from an `#if`, `#elif` or `#else` to the next.
struct Conditional {
  uint32_t Offset = 0;       ///< Of its directive.
  llvm::StringRef Directive; ///< For an `#else`, that of the group before it.
  bool IsElse = false;
  bool IsNever = false;  ///< Like `#if 0`, it is a comment in every configuration.
  uint32_t Outer = 0;    ///< As for TextCall::Group.
  uint32_t Previous = 0; ///< Likewise the group before it, for an `#elif` or `#else`.
  uint32_t End = UINT32_MAX;
  /// Its tokens as an `#if` would have them.
  llvm::SmallVector<llvm::StringRef, 3> Condition = {};
  /// It is an `#ifndef` of a macro that it defines, as a header's guard and a default are.
  bool IsGuard = false;
};

struct MacroDefinition {
  llvm::StringRef Directive, Name;
  llvm::SmallVector<llvm::StringRef, 1> Body; ///< Empty if it takes arguments.
  uint32_t Group = 0;
  bool IsUndef = false, TakesArguments = false, IsHeaderGuard = false;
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
  std::vector<MacroDefinition> Definitions;
  std::vector<std::pair<llvm::StringRef, uint32_t>> Includes; ///< Each name with its group.
  std::vector<uint32_t> Refusals;                             ///< The groups that hold an `#error`.
  std::vector<uint32_t> Mains; ///< The offsets at which a conditional group declares `main`.
  bool IsLibrary = false;      ///< It is a part of Thrust, CUB or memspace.

  /// As for TextCall::Group.
  uint32_t groupAt(uint32_t Offset) const;
};

/// The result points into Text, which must have a zero after its end.
TextScan scanText(llvm::StringRef Text);

/// Reads and scans each file once. What it returns stays where it is.
class ScannedFiles {
public:
  const SourceFile &source(llvm::StringRef Path) { return Sources.get(Path); }
  const TextScan &scan(llvm::StringRef Path);
  /// Whether the file has this identifier outside its comments and strings.
  bool spells(llvm::StringRef Path, llvm::StringRef Name);

private:
  SourceFiles Sources;
  llvm::StringMap<TextScan> Scans;
  llvm::StringMap<llvm::StringMap<bool>> Spelled;
};

} // namespace memspace::census

#endif // MEMSPACE_CENSUS_TEXTSCAN_H
