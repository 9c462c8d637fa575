#include "Project/SwitchedOff.h"
#include "Project/SourceScan.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace memspace::project {
namespace {

bool holdsGpuCode(StringRef Text) {
  const SourceFacts Facts = scanSource(Text);
  return Facts.ManagesGpuMemory || Facts.HasKernelSyntax ||
         llvm::any_of(Facts.Includes, [](const IncludeDirective &Include) {
           return StringRef(Include.Name).ends_with(".cuh");
         });
}

/// Whether a user could define it, unlike the compiler's own macros and those of other systems.
bool isOption(StringRef Name) {
  return !Name.starts_with("_") &&
         !llvm::is_contained({"defined", "not", "and", "or", "true", "false", "WIN32", "WIN64"},
                             Name);
}

class Watcher : public PPCallbacks {
public:
  Watcher(const Preprocessor &PP, std::vector<std::string> &Macros) : PP(PP), Macros(Macros) {}

  void SourceRangeSkipped(SourceRange Range, SourceLocation /*Endif*/) override {
    const SourceManager &Sources = PP.getSourceManager();
    if (Sources.isInSystemHeader(Range.getBegin()))
      return;
    // The lexer needs a text that ends in a zero.
    const std::string Text =
        Lexer::getSourceText(CharSourceRange::getCharRange(Range), Sources, PP.getLangOpts()).str();
    if (const StringRef Macro = firstUndefinedMacro(Text);
        !Macro.empty() && !llvm::is_contained(Macros, Macro) && holdsGpuCode(Text))
      Macros.push_back(Macro.str());
  }

private:
  /// In the directive that Text starts with. One that is negated is not why the text was skipped.
  StringRef firstUndefinedMacro(const std::string &Text) const {
    Lexer Words(SourceLocation(), PP.getLangOpts(), Text.data(), Text.data(),
                Text.data() + Text.size());
    Token Word;
    Words.LexFromRawLexer(Word); // The hash,
    Words.LexFromRawLexer(Word); // and the directive's name.
    bool IsNegated = false;
    while (!Words.LexFromRawLexer(Word) && !Word.isAtStartOfLine()) {
      if (Word.isOneOf(tok::exclaim, tok::ampamp, tok::pipepipe))
        IsNegated = Word.is(tok::exclaim);
      if (Word.isNot(tok::raw_identifier))
        continue;
      const StringRef Name = Word.getRawIdentifier();
      // Its operand is no macro, and nor is a header's name.
      if (Name.starts_with("__has_"))
        break;
      if (!IsNegated && isOption(Name) && !PP.getIdentifierInfo(Name)->hasMacroDefinition())
        return Name;
    }
    return "";
  }

  const Preprocessor &PP;
  std::vector<std::string> &Macros;
};

} // namespace

std::unique_ptr<PPCallbacks> watchSwitchedOffCode(const Preprocessor &PP,
                                                  std::vector<std::string> &Macros) {
  return std::make_unique<Watcher>(PP, Macros);
}

} // namespace memspace::project
