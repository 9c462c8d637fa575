#include "Rewrite/FileChange.h"
#include "Support/Files.h"

using namespace llvm;
using namespace clang::tooling;

namespace memspace::rewrite {

void FileChange::replace(unsigned Offset, unsigned Length, StringRef Text) {
  assert(Offset + Length <= Before.size() && "the edit lies outside the file");
  // Replacements refuses a second insertion at one offset, as it cannot know their order.
  cantFail(handleErrors(Edits.add(Replacement(Path, Offset, Length, Text)),
                        [&]([[maybe_unused]] const ReplacementError &Conflict) {
                          assert(Conflict.get() == replacement_error::insert_conflict);
                          const Replacement Later(Path, Edits.getShiftedCodePosition(Offset), 0,
                                                  Text);
                          Edits = Edits.merge(Replacements(Later));
                        }));
}

std::string FileChange::after() const { return cantFail(applyAllReplacements(Before, Edits)); }

Error writeChanges(ArrayRef<FileChange> Changes) {
  std::vector<FileEdit> Files;
  for (const FileChange &Change : Changes)
    Files.push_back({Change.Path, Change.Before, Change.after()});
  return replaceFiles(Files);
}

} // namespace memspace::rewrite
