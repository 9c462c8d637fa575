#include "Workspace/Guess/HeaderTemplate.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace memspace::project {

/// The lines of Text that hold a directive whose name starts with Name, from that name on.
static SmallVector<StringRef> directives(StringRef Text, StringRef Name) {
  SmallVector<StringRef> Found;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.trim();
    if (Line.consume_front("#") && Line.ltrim().starts_with(Name))
      Found.push_back(Line.ltrim());
  }
  return Found;
}

bool hasTemplateSuffix(StringRef Path) {
  return any_of(TemplateSuffixes, [Path](StringRef Suffix) { return Path.ends_with(Suffix); });
}

bool isUsableTemplate(StringRef Path) {
  const auto File = MemoryBuffer::getFile(Path);
  return File && (directives((*File)->getBuffer(), "undef").empty() ||
                  !directives((*File)->getBuffer(), "cmakedefine").empty());
}

std::string forbidOptions(StringRef Path, ArrayRef<std::string> Macros) {
  const auto File = MemoryBuffer::getFile(Path);
  std::string Text;
  for (const StringRef Line : directives(File ? (*File)->getBuffer() : "", "cmakedefine")) {
    const StringRef Name =
        getToken(Line).second.ltrim().take_while([](char C) { return isAlnum(C) || C == '_'; });
    const auto Decides = [Name](StringRef Flag) { return Flag.substr(2).split('=').first == Name; };
    if (!Name.empty() && none_of(Macros, Decides))
      Text += formatv("#pragma GCC poison {0}\n", Name);
  }
  return Text;
}

std::optional<std::string> blankOptions(StringRef Text) {
  std::optional<std::string> Blanked;
  for (const StringRef Line : directives(Text, "cmakedefine")) {
    if (!Blanked)
      Blanked = Text.str();
    // A comment that starts here may end on a later line. The hash that stays is a null directive.
    const size_t Length = std::min(Line.size(), Line.find("/*"));
    Blanked->replace(Line.data() - Text.data(), Length, Length, ' ');
  }
  return Blanked;
}

} // namespace memspace::project
