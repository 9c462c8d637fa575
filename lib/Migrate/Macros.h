// Every definition of the user's macros, as it is written, in whichever branch it stands.

#ifndef MEMSPACE_MIGRATE_MACROS_H
#define MEMSPACE_MIGRATE_MACROS_H

#include "Migrate/Tokens.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace memspace::migrate {

using Words = llvm::SetVector<llvm::StringRef>;

/// Its words refer to the text of the files that it was given.
class MacroTable {
public:
  /// IsSkipped takes an offset in the file.
  void add(const Tokens &All, llvm::function_ref<bool(unsigned)> IsSkipped);
  /// Call once, after the last add, before asking about other configurations.
  void findVariable();

  auto names() const { return Macros.keys(); }
  /// Word, and all that some expansion of it may spell. `name_##x` gives `name_##`.
  Words expansions(llvm::StringRef Word) const;
  /// Those that come from a definition that was skipped.
  const Words &skippedExpansions(llvm::StringRef Word) const;
  /// Whether another configuration may do something else with the arguments that follow Word.
  bool isVariable(llvm::StringRef Word) const { return Variable.count(Word); }
  /// Whether every configuration makes Word just another name, which is no macro.
  bool isAlias(llvm::StringRef Word) const;
  /// Whether the token begins an argument of a macro.
  bool isArgument(const Tokens &All, size_t Index) const;
  /// The words between the parentheses at Open whose type a macro could depend on. Those in a
  /// nested call are left out: in `CHECK(f(p))`, every definition of CHECK gives p to f.
  std::vector<size_t> exposedWords(const Tokens &All, size_t Open) const;

private:
  struct Definition {
    std::string Text; ///< Without blanks and comments.
    bool IsSkipped = false;
    bool TakesArguments = false;
    const Tokens *File = nullptr;
    size_t Begin = 0, End = 0; ///< Of its body.
    std::vector<llvm::StringRef> Parameters;
    std::vector<std::string> Spelled; ///< The words of its body, but for the parameters.
  };

  static Definition read(const Tokens &All, size_t Name);
  llvm::ArrayRef<Definition> definitions(llvm::StringRef Word) const;
  bool passesOn(const Definition &Macro) const;

  llvm::StringMap<std::vector<Definition>> Macros;
  llvm::StringMap<Words> Skipped;
  std::set<llvm::StringRef> Variable;
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_MACROS_H
