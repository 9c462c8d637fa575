// The adapter between clang-tidy and the analysis.

#ifndef MEMSPACE_TIDY_CHECK_H
#define MEMSPACE_TIDY_CHECK_H

#include "StandIns/StandIns.h"
#include "Tidy/Settings.h"
#include "clang-tidy/ClangTidyCheck.h"

namespace memspace::tidy {

/// clang-tidy makes one of these for each check that is on. The first of them in the registry
/// analyses the file and reports for all, and the others do nothing.
class Check : public clang::tidy::ClangTidyCheck {
public:
  Check(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context);

  void registerPPCallbacks(const clang::SourceManager &Sources, clang::Preprocessor *PP,
                           clang::Preprocessor *ModuleExpander) override;
  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) override;
  void check(const clang::ast_matchers::MatchFinder::MatchResult &Match) override;
  void onEndOfTranslationUnit() override;
  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Stored) override;

private:
  void report(const Finding &Found, const clang::SourceManager &Sources);

  clang::tidy::ClangTidyContext &Tidy;
  std::vector<llvm::StringRef> Enabled;
  /// Set in the one instance that does the work.
  std::optional<Settings> Configured;
  standins::Hooks StandIns;
  clang::ASTContext *Parsed = nullptr;
};

} // namespace memspace::tidy

#endif // MEMSPACE_TIDY_CHECK_H
