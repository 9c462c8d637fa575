// Writes files without ever leaving half of one.

#ifndef MEMSPACE_SUPPORT_FILES_H
#define MEMSPACE_SUPPORT_FILES_H

#include "Support/Paths.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace memspace {

/// Gives Path the new contents, or leaves it as it was. It keeps its permissions, and a link keeps
/// pointing to it. A device or pipe is simply written to.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Contents);

struct FileEdit {
  std::string Path;
  std::string Before; ///< The edit is refused if the file no longer holds this.
  std::string After;
};

/// Makes all of the edits, or none. An interrupt waits until that is settled, provided that the
/// process has no other thread to receive it.
llvm::Error replaceFiles(llvm::ArrayRef<FileEdit> Edits);

} // namespace memspace

#endif // MEMSPACE_SUPPORT_FILES_H
