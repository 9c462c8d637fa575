// A YAML file as a tree whose nodes know their lines.

#ifndef MEMSPACE_MODEL_DOCUMENT_H
#define MEMSPACE_MODEL_DOCUMENT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"
#include <vector>

namespace memspace::model {

struct Node {
  enum KindType : uint8_t { Scalar, List, Map };
  KindType Kind = Scalar;
  unsigned Line = 1;    ///< Of its key, if it has one.
  llvm::StringRef Key;  ///< In a map.
  llvm::StringRef Text; ///< Of a scalar. A value that is left out is an empty one.
  std::vector<Node> Items;
};

/// "FILE:LINE: MESSAGE".
llvm::Error errorAt(llvm::StringRef File, unsigned Line, const llvm::Twine &Message);

/// The tree's strings live in Strings.
llvm::Expected<Node> parseDocument(llvm::StringRef File, llvm::StringRef Text,
                                   llvm::StringSaver &Strings);

} // namespace memspace::model

#endif // MEMSPACE_MODEL_DOCUMENT_H
