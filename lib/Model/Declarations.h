// What users say about their own functions: in model files, and in the option memspace.Functions.

#ifndef MEMSPACE_MODEL_DECLARATIONS_H
#define MEMSPACE_MODEL_DECLARATIONS_H

#include "Model/Effect.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <optional>
#include <vector>

namespace memspace::model {

struct Library;
struct Signature;

/// The option in .clang-tidy that names model files.
constexpr llvm::StringLiteral ModelsKey = "memspace.Models";

/// What is added later wins. An error adds nothing.
class Declarations {
public:
  /// The value of memspace.Functions.
  llvm::Error addFunctions(llvm::StringRef Text);
  /// The value of memspace.Models. A relative path is looked for in Folder and then above it.
  llvm::Error addFiles(llvm::StringRef List, llvm::StringRef Folder);
  /// A file that has been added before is passed over.
  llvm::Error addFile(llvm::StringRef Path);
  /// The bytes of a model file, as it was saved.
  llvm::Error addModel(llvm::StringRef File, llvm::StringRef Bytes);

  std::optional<CallModel> lookUp(const Signature &Callee) const;
  /// All that was added, on which cached results depend.
  const std::string &text() const { return Added; }

private:
  llvm::StringMap<CallModel> Functions;
  std::vector<std::shared_ptr<const Library>> Libraries; ///< The latest first.
  std::vector<std::string> Paths;
  std::string Added;
};

/// Parses `name: effects; name(parameter, parameter): effects`.
llvm::Expected<llvm::StringMap<CallModel>> parseDeclarations(llvm::StringRef Text);

} // namespace memspace::model

#endif // MEMSPACE_MODEL_DECLARATIONS_H
