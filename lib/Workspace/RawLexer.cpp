#include "Workspace/RawLexer.h"
#include "llvm/TargetParser/Triple.h"

using namespace clang;

namespace memspace::project {

static const LangOptions &cudaLanguage() {
  static const LangOptions Cuda = [] {
    LangOptions Options;
    std::vector<std::string> Includes;
    LangOptions::setLangDefaults(Options, Language::CUDA, llvm::Triple(), Includes,
                                 LangStandard::lang_gnucxx17);
    return Options;
  }();
  return Cuda;
}

RawLexer::RawLexer(StringRef Text)
    : Words(SourceLocation(), cudaLanguage(), Text.begin(), Text.begin(), Text.end()) {}

RawToken RawLexer::next() {
  Token Last;
  Words.LexFromRawLexer(Last);
  return describe(Last);
}

RawToken RawLexer::nextHeaderName() {
  Token Last;
  Words.LexIncludeFilename(Last);
  return describe(Last);
}

RawToken RawLexer::describe(const Token &Last) const {
  StringRef Text(Words.getBufferLocation() - Last.getLength(), Last.getLength());
  // A token that starts a continued line includes the backslash.
  if (Last.needsCleaning())
    Text = Text.ltrim("\\\r\n");
  return {Last.getKind(), Text, Last.isAtStartOfLine() || Last.is(tok::eof),
          Last.hasLeadingSpace()};
}

} // namespace memspace::project
