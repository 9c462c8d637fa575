#include "Model/Declarations.h"
#include "Model/Document.h"
#include "Model/Library.h"
#include "Support/Decoding.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::model {

static Error tooLarge(StringRef File) {
  return createStringError(File + ": a model file holds at most " + Twine(MaxModelBytes >> 20) +
                           " MiB");
}

/// LLVM's scanner stops at such a byte as if the file ended there.
static Error checkCharacters(StringRef File, StringRef Text) {
  const auto *Position = Text.bytes_begin();
  isLegalUTF8String(&Position, Text.bytes_end());
  const StringRef Good = Text.take_front(Position - Text.bytes_begin()).take_until([](char C) {
    return isASCII(C) && !isPrint(C) && C != '\n' && C != '\r' && C != '\t';
  });
  if (Good.size() == Text.size())
    return Error::success();
  return errorAt(File, Good.count('\n') + 1, "this is not text; save the file as UTF-8");
}

Error Declarations::addFunctions(StringRef Text) {
  Expected<StringMap<CallModel>> Parsed = parseDeclarations(Text);
  if (!Parsed)
    return Parsed.takeError();
  for (const auto &Function : *Parsed)
    Functions.insert_or_assign(Function.getKey(), Function.getValue());
  Added += (Text + Twine('\0')).str();
  return Error::success();
}

Error Declarations::addModel(StringRef File, StringRef Bytes) {
  if (Bytes.size() > MaxModelBytes)
    return tooLarge(File);
  const std::string Text = decodeText(Bytes);
  if (Error Problem = checkCharacters(File, Text))
    return Problem;
  Expected<std::unique_ptr<Library>> Read = readLibrary(File, Text, /*IsBuiltIn=*/false);
  if (!Read)
    return Read.takeError();
  if (Error Problem = (*Read)->verify())
    return Problem;
  Libraries.insert(Libraries.begin(), std::move(*Read));
  Added += Text + '\0';
  return Error::success();
}

Error Declarations::addFile(StringRef Path) {
  const std::string Resolved = resolvedPath(Path);
  if (is_contained(Paths, Resolved))
    return Error::success();
  const auto Unreadable = [&](const Twine &Why) {
    return createStringError("cannot read the model file '" + Path + "': " + Why);
  };
  sys::fs::file_status Status;
  if (const std::error_code Failure = sys::fs::status(Path, Status))
    return Unreadable(Failure.message());
  if (!sys::fs::is_regular_file(Status))
    return Unreadable("it is not a file");
  if (Status.getSize() > MaxModelBytes)
    return tooLarge(Path);
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return Unreadable(Buffer.getError().message());
  if (Error Problem = addModel(Path, (*Buffer)->getBuffer()))
    return Problem;
  Paths.push_back(Resolved);
  return Error::success();
}

Error Declarations::addFiles(StringRef List, StringRef Folder) {
  SmallVector<StringRef> Items;
  SplitString(List, Items, ";\n");
  for (const StringRef Item : Items) {
    if (Item.trim().empty())
      continue;
    SmallString<256> Path(Item.trim());
    for (StringRef Above = Folder; sys::path::is_relative(Path);
         Above = sys::path::parent_path(Above)) {
      if (Above.empty())
        return createStringError("the model file '" + Path + "' is neither in '" + Folder +
                                 "' nor above it");
      SmallString<256> Tried(Above);
      sys::path::append(Tried, Path);
      if (sys::fs::exists(Tried))
        Path = Tried;
    }
    if (Error Problem = addFile(Path))
      return Problem;
  }
  return Error::success();
}

std::optional<CallModel> Declarations::lookUp(const Signature &Callee) const {
  if (const auto Found = Functions.find(Callee.Name); Found != Functions.end())
    return Found->second;
  for (const std::shared_ptr<const Library> &Each : Libraries)
    if (Each->mayDeclare(Callee.Name))
      if (std::optional<CallModel> Model = lookUpIn(*Each, Callee))
        return Model;
  return std::nullopt;
}

} // namespace memspace::model
