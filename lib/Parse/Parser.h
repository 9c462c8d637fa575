// Runs Clang on one unit, in this process.

#ifndef MEMSPACE_PARSE_PARSER_H
#define MEMSPACE_PARSE_PARSER_H

#include "Parse/SourceFileSystem.h"
#include "Workspace/Toolchain.h"
#include "Workspace/Unit.h"
#include "llvm/ADT/StringSet.h"
#include <memory>

namespace clang {
class FrontendAction;
class Token;
} // namespace clang

namespace memspace::project {

/// The first parts of a prelude, precompiled.
struct PrecompiledPrelude {
  PartSet Parts = 0;
  llvm::StringRef Bytes;
};

using TokenWatcher = std::function<void(const clang::Token &)>;

struct ParseOptions {
  /// Skips the bodies in system headers, but for the standard library's and memspace's.
  bool SkipSystemBodies = true;
  /// Built for the same dialectArguments and SkipSystemBodies.
  PrecompiledPrelude Precompiled;
  /// New contents for files, by their real paths.
  const llvm::StringMap<std::string> *Overlay = nullptr;
  std::vector<std::string> ExtraArguments;  ///< For Clang's driver, after the unit's own.
  llvm::raw_ostream *Diagnostics = nullptr; ///< Gets the errors as Clang prints them.
  TokenWatcher OnToken;                     ///< Gets each token before the parser does.
  bool StandIns = false; ///< Makes up what missing headers would declare: see supplyStandIns.
  bool StandInsFromStart = false; ///< Also where no header is missing.
  bool FreeMemory = true;         ///< A process that is about to end saves time by clearing it.
};

struct ParseError {
  std::string File; ///< A real path. Empty if the error has no place.
  unsigned Line = 0;
  unsigned Column = 0;
  std::string Message;
  bool IsMissingHeader = false;
  /// The user's code collides with something that a system header declares or defines.
  bool IsClash = false;
  bool MissesStandardName = false; ///< It names something that `std` does not have.
  bool SuggestsOlderStandard = false;
  bool SuggestsNewerStandard = false;
};

struct ParseOutcome {
  bool Ran = false; ///< The action saw the whole file, though perhaps with errors.
  unsigned ErrorCount = 0;
  std::vector<ParseError> Errors; ///< Every missing header, and the first 100 others.
  std::vector<std::string> MissingHeaders;
  /// The names that nothing declares, whether that was an error or they got a stand-in.
  llvm::StringSet<> Undeclared;
  bool HasUndeclaredError = false;
  bool HasUnknownType = false; ///< One of those errors is about a type or a template.
  /// The user's code asks whether a system header has been included, as the prelude may have done.
  bool TestsIncludeGuard = false;
  Dependencies Read;
};

/// Neither a missing header nor any number of errors stops the parse. Clang's buffers have the
/// offsets of the files on disk but not always their bytes: see blankStrayBytes and
/// respellForClang.
ParseOutcome parse(const Toolchain &Tools, const Unit &Source,
                   std::unique_ptr<clang::FrontendAction> Action, const ParseOptions &Options = {});

/// Precompiles Source.Prelude into Bytes, which stays empty if there is an error.
ParseOutcome precompilePrelude(const Toolchain &Tools, const Unit &Source,
                               const ParseOptions &Options, std::string &Bytes);

} // namespace memspace::project

#endif // MEMSPACE_PARSE_PARSER_H
