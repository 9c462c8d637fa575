// Users' text as JSON.

#ifndef MEMSPACE_REPORT_JSONTEXT_H
#define MEMSPACE_REPORT_JSONTEXT_H

#include "Finding/SourceFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"

namespace memspace::report {

/// JSON is UTF-8, so each byte that is not becomes U+FFFD. Lengths stay as utf16Length has them.
inline std::string jsonText(llvm::StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    const auto [Bytes, CodePoint] = takeCharacter(Text);
    Result += CodePoint ? Bytes : "\xEF\xBF\xBD";
  }
  return Result;
}

inline llvm::json::Array jsonTexts(llvm::ArrayRef<std::string> Texts) {
  return llvm::json::Array(llvm::map_range(Texts, jsonText));
}

} // namespace memspace::report

#endif // MEMSPACE_REPORT_JSONTEXT_H
