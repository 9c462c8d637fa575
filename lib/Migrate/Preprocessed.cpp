#include "Migrate/Preprocessed.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace memspace::migrate {
namespace {

class Watcher : public PPCallbacks {
public:
  Watcher(const SourceManager &SM, Preprocessed &Result) : SM(SM), Result(Result) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason, SrcMgr::CharacteristicKind Kind,
                        FileID /*Previous*/, SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && !SrcMgr::isSystem(Kind))
      Result.Files.push_back(File);
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation /*Endif*/) override {
    Result.Skipped.push_back(Range);
  }

  void PragmaDirective(SourceLocation At, PragmaIntroducerKind Introducer) override {
    if (Introducer == PIK_HashPragma)
      Result.Pragmas.push_back(At);
  }

  void MacroExpands(const Token &, const MacroDefinition &Macro, SourceRange Use,
                    const MacroArgs *Arguments) override {
    if (!Arguments || SM.isInSystemHeader(Use.getBegin()))
      return;
    for (const auto [Index, Parameter] : llvm::enumerate(Macro.getMacroInfo()->params())) {
      const Token *First = Arguments->getUnexpArgument(Index);
      argument(Macro.getMacroInfo()->tokens(), Parameter,
               ArrayRef(First, MacroArgs::getArgLength(First)));
    }
  }

private:
  void argument(ArrayRef<Token> Body, const IdentifierInfo *Parameter, ArrayRef<Token> Given) {
    bool IsExpanded = false;
    for (size_t Index = 0; Index < Body.size() && !Given.empty(); ++Index) {
      if (Body[Index].getIdentifierInfo() != Parameter)
        continue;
      if (Index > 0 && Body[Index - 1].is(tok::hash))
        Result.Quoted.emplace_back(Given.front().getLocation(), Given.back().getLocation());
      else
        IsExpanded = true;
    }
    for (const Token &Each : Given)
      if (!IsExpanded && !Each.isAnnotation() && Each.getIdentifierInfo())
        Result.Dropped.emplace_back(Each.getLocation(), Each.getIdentifierInfo()->getName());
  }

  const SourceManager &SM;
  Preprocessed &Result;
};

} // namespace

void watchPreprocessor(Preprocessor &PP, Preprocessed &Result) {
  PP.addPPCallbacks(std::make_unique<Watcher>(PP.getSourceManager(), Result));
}

} // namespace memspace::migrate
