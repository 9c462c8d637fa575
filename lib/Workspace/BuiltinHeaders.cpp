#include "Workspace/BuiltinHeaders.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::project {

const StringMap<StringRef> &builtinHeaders() {
  static const StringMap<StringRef> Headers = [] {
    StringMap<StringRef> All{
#include "BuiltinHeaders.inc"
    };
    const StringMap<StringRef> Library{
#include "LibraryHeaders.inc"
    };
    for (const auto &Header : Library)
      All[("library/" + Header.getKey()).str()] = Header.getValue();
    return All;
  }();
  return Headers;
}

Error writeBuiltinHeaders(StringRef Directory) {
  for (const auto &Header : builtinHeaders()) {
    const std::string Path = joinPath(Directory, Header.getKey());
    // An editor that watches the folder need not parse everything again.
    if (const auto Old = MemoryBuffer::getFile(Path);
        Old && (*Old)->getBuffer() == Header.getValue())
      continue;
    if (const std::error_code Code = sys::fs::create_directories(sys::path::parent_path(Path)))
      return createFileError(sys::path::parent_path(Path), Code);
    if (Error Failure = replaceFile(Path, Header.getValue()))
      return Failure;
  }
  return Error::success();
}

} // namespace memspace::project
