#include "Support/Decoding.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace memspace {

size_t byteOrderMarkSize(StringRef Bytes) { return Bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0; }

std::string decodeText(StringRef Bytes) {
  const ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  if (std::string Text; hasUTF16ByteOrderMark(Raw) && convertUTF16ToUTF8String(Raw, Text))
    return Text;
  return Bytes.drop_front(byteOrderMarkSize(Bytes)).str();
}

static Expected<std::string> readAtMost(sys::fs::file_t File, size_t Mebibytes) {
  const size_t Limit = Mebibytes << 20;
  sys::fs::file_status Status;
  if (const std::error_code Failure = sys::fs::status(File, Status))
    return errorCodeToError(Failure);
  std::string Bytes;
  Bytes.reserve(Status.getSize() <= Limit ? Status.getSize() : 0);
  for (std::vector<char> Chunk(1 << 16); Status.getSize() <= Limit;) {
    Expected<size_t> Size = sys::fs::readNativeFile(File, Chunk);
    if (!Size)
      return Size.takeError();
    if (*Size == 0)
      return decodeText(Bytes);
    if (Bytes.size() + *Size > Limit)
      break;
    Bytes.append(Chunk.data(), *Size);
  }
  return createStringError("it is larger than " + Twine(Mebibytes) + " MiB");
}

Expected<std::string> readTextFile(StringRef Path, size_t Mebibytes) {
  Expected<sys::fs::file_t> File = sys::fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  Expected<std::string> Text = readAtMost(*File, Mebibytes);
  std::ignore = sys::fs::closeFile(*File);
  return Text;
}

Expected<json::Value> parseJson(StringRef Text) {
  constexpr int MaxDepth = 100;
  // LLVM takes 4 KiB for an object, and about 100 bytes for another value.
  constexpr size_t MaxObjects = 250'000, MaxValues = 10'000'000;
  int Depth = 0;
  size_t Objects = 0, Values = 0;
  bool InString = false;
  for (size_t At = 0; At < Text.size(); ++At) {
    const char C = Text[At];
    if (InString && C == '\\')
      ++At;
    else if (C == '"')
      InString = !InString;
    if (InString)
      continue;
    Depth += int{C == '[' || C == '{'} - int{C == ']' || C == '}'};
    Objects += C == '{' ? 1 : 0;
    Values += C == ',' || C == '[' ? 1 : 0;
    if (Objects > MaxObjects || Values > MaxValues)
      return createStringError("it holds more than " + Twine(MaxObjects) + " entries or " +
                               Twine(MaxValues) + " values");
    if (Depth > MaxDepth)
      return createStringError("it is nested too deeply");
  }
  return json::parse(Text);
}

} // namespace memspace
