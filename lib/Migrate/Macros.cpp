#include "Migrate/Macros.h"

using namespace llvm;

namespace memspace::migrate {

MacroTable::Definition MacroTable::read(const Tokens &All, size_t Name) {
  Definition Result;
  Result.File = &All;
  Result.Begin = Name + 1;
  Result.End = All.nextLine(Name);
  Result.TakesArguments = All[Name + 1].Text == "(" && All[Name + 1].Offset == All[Name].end();
  if (Result.TakesArguments) {
    for (; Result.Begin < Result.End && All[Result.Begin - 1].Text != ")"; ++Result.Begin)
      if (All[Result.Begin].IsWord)
        Result.Parameters.push_back(All[Result.Begin].Text);
    Result.Parameters.emplace_back("__VA_ARGS__");
  }
  for (size_t Index = Name; Index < Result.End; ++Index) {
    const StringRef Word = All[Index].Text;
    Result.Text += Word;
    if (Index < Result.Begin || !All[Index].IsWord || is_contained(Result.Parameters, Word))
      continue;
    const bool IsPasted = All[Index - 1].Text == "##" || All[Index + 1].Text == "##";
    Result.Spelled.push_back(Word.str() + (IsPasted ? "##" : ""));
  }
  return Result;
}

void MacroTable::add(const Tokens &All, function_ref<bool(unsigned)> IsSkipped) {
  for (size_t Index = 0; Index < All.size(); Index = All.nextLine(Index)) {
    if (!All.isDirective(Index) || All[Index + 1].Text != "define" || !All[Index + 2].InDirective)
      continue;
    Definition Added = read(All, Index + 2);
    Added.IsSkipped = IsSkipped(All[Index].Offset);
    std::vector<Definition> &Known = Macros[All[Index + 2].Text];
    const auto Same = find_if(Known, [&](const Definition &D) { return D.Text == Added.Text; });
    if (Same == Known.end())
      Known.push_back(std::move(Added));
    else
      Same->IsSkipped &= Added.IsSkipped;
  }
}

ArrayRef<MacroTable::Definition> MacroTable::definitions(StringRef Word) const {
  const auto Entry = Macros.find(Word);
  return Entry == Macros.end() ? ArrayRef<Definition>() : ArrayRef(Entry->second);
}

Words MacroTable::expansions(StringRef Word) const {
  Words Result;
  Result.insert(Word);
  for (size_t Next = 0; Next < Result.size(); ++Next)
    for (const Definition &Each : definitions(Result[Next]))
      Result.insert(Each.Spelled.begin(), Each.Spelled.end());
  return Result;
}

const Words &MacroTable::skippedExpansions(StringRef Word) const {
  static const Words None;
  const auto Entry = Skipped.find(Word);
  return Entry == Skipped.end() ? None : Entry->second;
}

bool MacroTable::isAlias(StringRef Word) const {
  return all_of(definitions(Word), [&](const Definition &Each) {
    const RawToken Name = (*Each.File)[Each.Begin];
    return !Each.TakesArguments && Each.End == Each.Begin + 1 && Name.IsWord &&
           definitions(Name.Text).empty();
  });
}

// A name in capitals may be a macro of a file that was not read.
bool MacroTable::isArgument(const Tokens &All, size_t Index) const {
  if (!All[Index - 1].isOneOf({"(", ","}))
    return false;
  for (int Depth = 0; Index-- > 0 && !All[Index].isOneOf({";", "{", "}"});)
    if ((Depth += (All[Index].Text == ")") - (All[Index].Text == "(")) < 0)
      return !definitions(All[Index - 1].Text).empty() ||
             (All[Index - 1].IsWord && All[Index - 1].Text.upper() == All[Index - 1].Text);
  return false;
}

std::vector<size_t> MacroTable::exposedWords(const Tokens &All, size_t Open) const {
  std::vector<size_t> Result;
  if (All[Open].Text != "(")
    return Result;
  for (size_t Index = Open + 1, End = All.closeParenthesis(Open); Index < End; ++Index) {
    if (!All[Index].IsWord)
      continue;
    Result.push_back(Index);
    const bool IsMacro =
        any_of(definitions(All[Index].Text), [](const Definition &D) { return D.TakesArguments; });
    if (All[Index + 1].Text == "(" && !IsMacro)
      Index = All.closeParenthesis(Index + 1);
  }
  return Result;
}

/// Whether the macro hands its arguments, or those that follow it, to a variable one.
bool MacroTable::passesOn(const Definition &Macro) const {
  const Tokens &All = *Macro.File;
  for (size_t Index = Macro.Begin; Index < Macro.End; ++Index) {
    if (!isVariable(All[Index].Text))
      continue;
    if (Index + 1 == Macro.End || any_of(exposedWords(All, Index + 1), [&](size_t Word) {
          return is_contained(Macro.Parameters, All[Word].Text);
        }))
      return true;
  }
  return false;
}

void MacroTable::findVariable() {
  for (bool Grew = true; std::exchange(Grew, false);)
    for (const auto &Macro : Macros)
      if (any_of(Macro.second, [&](const Definition &D) { return D.IsSkipped || passesOn(D); }))
        Grew |= Variable.insert(Macro.getKey()).second;

  for (const StringRef Name : names())
    for (const StringRef Inner : expansions(Name))
      for (const Definition &Each : definitions(Inner)) {
        const Tokens &All = *Each.File;
        if (Each.IsSkipped) {
          for (const std::string &Word : Each.Spelled)
            Skipped[Name].set_union(expansions(Word));
          continue;
        }
        // In `#define SHOW LOG(p)`, p is at the mercy of LOG.
        for (size_t Index = Each.Begin; Index < Each.End; ++Index)
          if (isVariable(All[Index].Text))
            for (const size_t Word : exposedWords(All, Index + 1))
              if (!is_contained(Each.Parameters, All[Word].Text) && All[Word + 1].Text != "(")
                Skipped[Name].set_union(expansions(All[Word].Text));
      }
}

} // namespace memspace::migrate
