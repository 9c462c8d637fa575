#include "Workspace/SourceText.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace memspace::project {

std::optional<std::string> whyNotSource(StringRef Text) {
  if (const char *Encoding = clang::SrcMgr::ContentCache::getInvalidBOM(Text))
    return "it is saved as " + std::string(Encoding) +
           ", which compilers do not read: save it as UTF-8";
  if (Text.take_front(1024).contains('\0'))
    return "it holds binary data or UTF-16: it has a zero byte";
  if (Text.starts_with("version https://git-lfs."))
    return "it is a Git LFS pointer: fetch its contents";
  return std::nullopt;
}

std::optional<std::string> blankStrayBytes(StringRef Text) {
  std::optional<std::string> Blanked;
  const auto Blank = [&](size_t At) {
    if (!Blanked)
      Blanked = Text.str();
    (*Blanked)[At] = ' ';
  };
  if (const StringRef Trimmed = Text.rtrim(); Trimmed.ends_with("\x1A"))
    Blank(Trimmed.size() - 1);

  for (size_t At = Text.find('\\', 1); At != StringRef::npos; At = Text.find('\\', At + 1)) {
    if (isASCII(Text[At - 1]))
      continue;
    const StringRef After = Text.substr(At + 1).ltrim(" \t");
    if (!After.empty() && After.find_first_of("\r\n") != 0)
      continue;
    const StringRef Line = Text.slice(Text.take_front(At).find_last_of("\r\n") + 1, At);
    if (Line.contains("//") && !json::isUTF8(Line))
      Blank(At);
  }
  return Blanked;
}

} // namespace memspace::project
