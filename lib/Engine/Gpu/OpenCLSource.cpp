// A glance at OpenCL C source, which is only a string to the host's compiler.

#include "Engine/Gpu/OpenCL.h"
#include "Model/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace memspace::engine {

using llvm::StringRef;

static bool isWordCharacter(char Character) { return llvm::isAlnum(Character) || Character == '_'; }

/// The position of the next use of a whole word.
static size_t findWord(StringRef Text, StringRef Word, size_t From) {
  for (size_t At = Text.find(Word, From); At != StringRef::npos; At = Text.find(Word, At + 1))
    if ((At == 0 || !isWordCharacter(Text[At - 1])) &&
        !(At + Word.size() < Text.size() && isWordCharacter(Text[At + Word.size()])))
      return At;
  return StringRef::npos;
}

/// Splits text that starts with a bracket into what it encloses and what follows.
static std::pair<StringRef, StringRef> splitGroup(StringRef Text, char Open, char Close) {
  int Depth = 0;
  for (size_t At = 0; At < Text.size() && Text.front() == Open; ++At) {
    Depth += Text[At] == Open ? 1 : Text[At] == Close ? -1 : 0;
    if (Depth == 0)
      return {Text.slice(1, At), Text.drop_front(At + 1).ltrim()};
  }
  return {"", Text};
}

static bool isAssigned(StringRef Before, StringRef After) {
  const StringRef Call = Before.rtrim("&( ");
  const StringRef Callee =
      Call.substr(llvm::find_if_not(llvm::reverse(Call), isWordCharacter).base() - Call.begin());
  if (model::hasRole("kernel-writer", Callee))
    return true;
  if (!After.starts_with("[") && !After.starts_with("->") && !Before.ends_with("*"))
    return false;
  After = splitGroup(After, '[', ']').second;
  if (After.consume_front(".") || After.consume_front("->"))
    After = After.drop_while(isWordCharacter).ltrim();
  if (After.starts_with("++") || After.starts_with("--"))
    return true;
  After = After.ltrim("+-*/|&^%");
  return After.starts_with("=") && !After.starts_with("==");
}

bool kernelWrites(StringRef Source, StringRef Kernel, size_t Parameter) {
  size_t At = Kernel.empty() ? StringRef::npos : findWord(Source, Kernel, 0);
  if (At == StringRef::npos)
    return false;
  auto [List, Rest] = splitGroup(Source.drop_front(At + Kernel.size()).ltrim(), '(', ')');
  llvm::SmallVector<StringRef> Parameters;
  List.split(Parameters, ',');
  if (Parameter >= Parameters.size())
    return false;
  StringRef Declared = Parameters[Parameter].rtrim();
  StringRef Name = Declared.substr(Declared.find_last_of("* \t\n") + 1);
  StringRef Body = splitGroup(Rest, '{', '}').first;
  for (At = Name.empty() ? StringRef::npos : findWord(Body, Name, 0); At != StringRef::npos;
       At = findWord(Body, Name, At + 1))
    if (isAssigned(Body.take_front(At).rtrim(), Body.drop_front(At + Name.size()).ltrim()))
      return true;
  return false;
}

} // namespace memspace::engine
