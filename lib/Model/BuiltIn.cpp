// The model files in data/. A program uses few libraries, so each is read when it is first needed.

#include "Model/Library.h"
#include <mutex>

using namespace llvm;

namespace memspace::model {
namespace {

struct EmbeddedFile {
  StringRef Name, Text;
};

constexpr EmbeddedFile Files[] = {
#include "ModelFiles.inc"
};

/// Built-in files put their bulk last.
StringRef outlineOf(StringRef Text) {
  for (const StringRef Key : {"\nmacros:", "\nfunctions:", "\ngroups:", "\nrules:", "\nalgorithms:",
                              "\ndefaults:", "\ntyped:", "\nprototypes:"})
    Text = Text.take_front(Text.find(Key));
  return Text;
}

/// Never destroyed: a thread may still look a name up while the process exits.
const Library *read(StringRef Name, StringRef Text) {
  Expected<std::unique_ptr<Library>> Result = readLibrary(Name, Text, /*IsBuiltIn=*/true);
  if (!Result)
    report_fatal_error(Result.takeError());
  return Result->release();
}

} // namespace

ArrayRef<const Library *> builtInOutlines() {
  static const auto Outlines = [] {
    std::array<const Library *, std::size(Files)> All{};
    for (size_t Index = 0; Index < All.size(); ++Index)
      All[Index] = read(Files[Index].Name, outlineOf(Files[Index].Text));
    return All;
  }();
  return Outlines;
}

const Library &builtInLibrary(size_t Index) {
  static std::array<std::once_flag, std::size(Files)> Once;
  static std::array<const Library *, std::size(Files)> All;
  std::call_once(Once[Index], [&] { All[Index] = read(Files[Index].Name, Files[Index].Text); });
  return *All[Index];
}

} // namespace memspace::model
