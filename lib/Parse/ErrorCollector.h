// Collects Clang's errors, and tells what kind each is.

#ifndef MEMSPACE_PARSE_ERRORCOLLECTOR_H
#define MEMSPACE_PARSE_ERRORCOLLECTOR_H

#include "Parse/Parser.h"
#include "clang/Basic/Diagnostic.h"

namespace memspace::project {

class ErrorCollector : public clang::DiagnosticConsumer {
public:
  ErrorCollector(ParseOutcome &Outcome, llvm::raw_ostream *Echo) : Outcome(Outcome), Echo(Echo) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;
  void addMissingHeader(llvm::StringRef Name);
  /// The user's code sets a macro that was meant for headers which the prelude has read already.
  void addLateMacro(llvm::StringRef Name);
  void addStandInLimit();
  llvm::ArrayRef<ParseError> errors() const { return Outcome.Errors; }
  llvm::ArrayRef<clang::SourceLocation> ignoredRestricts() const { return IgnoredRestricts; }

private:
  ParseError &addCause(const llvm::Twine &Message);

  ParseOutcome &Outcome;
  llvm::raw_ostream *Echo;
  std::vector<clang::SourceLocation> IgnoredRestricts;
  bool KeepsNotes = false;     ///< The notes that come now belong to the last of Outcome.Errors.
  bool FollowsEncoded = false; ///< The last error was about a header in UTF-16 or the like.
};

} // namespace memspace::project

#endif // MEMSPACE_PARSE_ERRORCOLLECTOR_H
