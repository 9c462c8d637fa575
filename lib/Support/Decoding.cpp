#include "Support/Decoding.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace memspace {

size_t byteOrderMarkSize(StringRef Bytes) { return Bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0; }

std::string decodeText(StringRef Bytes) {
  const ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  if (std::string Text; hasUTF16ByteOrderMark(Raw) && convertUTF16ToUTF8String(Raw, Text))
    return Text;
  return Bytes.drop_front(byteOrderMarkSize(Bytes)).str();
}

Expected<json::Value> parseJson(StringRef Text) {
  constexpr int MaxDepth = 100;
  int Depth = 0;
  bool InString = false;
  for (size_t At = 0; At < Text.size(); ++At) {
    const char C = Text[At];
    if (InString && C == '\\')
      ++At;
    else if (C == '"')
      InString = !InString;
    else if (!InString)
      Depth += int{C == '[' || C == '{'} - int{C == ']' || C == '}'};
    if (Depth > MaxDepth)
      return createStringError("it is nested too deeply");
  }
  return json::parse(Text);
}

} // namespace memspace
