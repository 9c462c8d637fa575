// Reads the files of settings that users and their tools write, however they were saved.

#ifndef MEMSPACE_SUPPORT_DECODING_H
#define MEMSPACE_SUPPORT_DECODING_H

#include "llvm/Support/JSON.h"

namespace memspace {

/// The size of the byte-order mark of UTF-8 that Bytes start with, or zero.
size_t byteOrderMarkSize(llvm::StringRef Bytes);

/// Without a byte-order mark, and converted to UTF-8 if that marks UTF-16.
std::string decodeText(llvm::StringRef Bytes);

/// The largest baseline or compilation database, and the largest file that is written by hand.
constexpr size_t JsonMebibytes = 512, SettingsMebibytes = 4;

/// The decoded text of a file or a pipe, of which no more than the limit is read.
llvm::Expected<std::string> readTextFile(llvm::StringRef Path, size_t Mebibytes);

/// Refuses text on which LLVM's parser would overflow the stack, or take gigabytes.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

} // namespace memspace

#endif // MEMSPACE_SUPPORT_DECODING_H
