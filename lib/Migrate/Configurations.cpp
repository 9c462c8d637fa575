#include "Migrate/Configurations.h"
#include "Migrate/Tokens.h"
#include "Migrate/Typing.h"

using namespace llvm;

namespace memspace::migrate {

/// Adds the options that give the directive at Hash the value Wanted. Returns false if it cannot.
static bool decide(const Tokens &All, size_t Hash, bool Wanted, MacroOptions &Options) {
  bool Negated = All[Hash + 1].Text.ends_with("ndef");
  for (size_t Index = Hash + 2, End = All.nextLine(Hash); Index < End; ++Index) {
    const RawToken Token = All[Index];
    if (Token.Text == "!")
      Negated = !Negated;
    if (Token.isOneOf({"!", "defined", "(", ")", "&&", "||"}))
      continue;
    if (!Token.IsWord || Token.Text.starts_with("_"))
      return false;
    Options.push_back((Wanted != std::exchange(Negated, false) ? "-D" : "-U") + Token.Text.str());
  }
  return true;
}

static std::optional<MacroOptions> optionsToReach(const Facts &Found, const Tokens &All,
                                                  Position At) {
  // For each `#if` around At, its directives up to the branch that holds At.
  std::vector<std::vector<size_t>> Open;
  for (size_t Index = 0, End = All.indexAt(At.Offset); Index < End; Index = All.nextLine(Index)) {
    const StringRef Name = All.isDirective(Index) ? All[Index + 1].Text : "";
    if (Name.starts_with("if"))
      Open.push_back({Index});
    else if (Name.starts_with("el") && !Open.empty())
      Open.back().push_back(Index);
    else if (Name == "endif" && !Open.empty())
      Open.pop_back();
  }
  MacroOptions Options{"-UNDEBUG"};
  for (const std::vector<size_t> &Chain : Open) {
    if (Found.isParsed({At.File, All[All.nextLine(Chain.back())].Offset}))
      continue;
    for (const size_t Hash : Chain)
      if (!decide(All, Hash, Hash == Chain.back(), Options))
        return std::nullopt;
  }
  return Options;
}

std::map<MacroOptions, std::set<Position>> findConfigurations(Facts &Found) {
  std::vector<Doubt> Doubts = std::exchange(Found.Doubts, {});
  const Typing Undoubted(Found);
  Found.Doubts = std::move(Doubts);
  std::set<Position> Places;
  for (const Doubt &Each : Found.Doubts)
    if (Each.Skipped && Undoubted.spaceOf(Each.Cause.Slot) && !Found.isResolved(Each))
      Places.insert(*Each.Skipped);

  std::map<FileId, Tokens> Lexed;
  std::map<MacroOptions, std::set<Position>> Result;
  for (const Position At : Places) {
    const Tokens &All = Lexed.try_emplace(At.File, Found.Files.at(At.File).Text).first->second;
    if (const std::optional<MacroOptions> Options = optionsToReach(Found, All, At))
      Result[*Options].insert(At);
  }
  return Result;
}

} // namespace memspace::migrate
