#include "Config/Globs.h"
#include "Support/Files.h"
#include "Support/NearestName.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::report {

bool CheckGlob::matches(StringRef Check) const {
  SmallVector<StringRef> Pieces;
  StringRef(Pattern).split(Pieces, '*');
  if (Pieces.size() == 1)
    return Check == Pattern;
  if (!Check.consume_front(Pieces.front()) || !Check.consume_back(Pieces.back()))
    return false;
  for (const StringRef Piece : ArrayRef(Pieces).drop_front().drop_back()) {
    const size_t At = Check.find(Piece);
    if (At == StringRef::npos)
      return false;
    Check = Check.drop_front(At + Piece.size());
  }
  return true;
}

bool CheckGlob::namesMemspace() const {
  // A slip in the prefix would otherwise pass for another tool's check.
  const StringRef Prefix = StringRef(Pattern).take_until([](char C) { return !isAlpha(C); });
  return Prefix.take_front(20).edit_distance_insensitive("memspace") <= 2;
}

CheckGlobs splitCheckGlobs(StringRef List) {
  SmallVector<StringRef> Items;
  SplitString(List, Items, ",\n");
  CheckGlobs Globs;
  for (StringRef Item : Items) {
    Item = Item.trim();
    const bool Disables = Item.consume_front("-");
    if (!Item.empty())
      Globs.push_back({!Disables, Item.trim().str()});
  }
  return Globs;
}

Error validateCheckGlobs(const CheckGlobs &Globs, const Catalog &Known, bool AllowOtherTools) {
  std::vector<StringRef> Names;
  for (const CheckInfo &Check : Known.Checks)
    Names.push_back(Check.Name);
  for (const CheckGlob &Glob : Globs)
    if ((!AllowOtherTools || Glob.namesMemspace()) &&
        none_of(Names, [&](StringRef Name) { return Glob.matches(Name); }))
      return unknownName("check", Glob.Pattern, Names);
  return Error::success();
}

bool selects(const CheckGlobs &Globs, StringRef Check, bool Default) {
  for (const CheckGlob &Glob : reverse(Globs))
    if (Glob.matches(Check))
      return Glob.Enables;
  return Default;
}

Expected<PathGlob> PathGlob::create(StringRef Pattern, StringRef Base) {
  PathGlob Result;
  Result.Base = Base.str();
  StringRef Rest = Pattern;
  if (Rest.starts_with("/"))
    Result.Anchor = AtRoot;
  else if (Rest.consume_front("./") || Rest.starts_with("../"))
    Result.Anchor = AtBase;
  else
    Rest.consume_front("**/");
  Result.Text = std::make_shared<const std::string>(Rest.rtrim('/'));
  if (Result.Text->empty())
    return createStringError("the path pattern '" + Pattern + "' is empty");

  Expected<GlobPattern> Glob = GlobPattern::create(*Result.Text, /*MaxSubPatterns=*/256);
  if (!Glob)
    return createStringError("invalid path pattern '" + Pattern +
                             "': " + toString(Glob.takeError()));
  Result.Glob = std::move(*Glob);
  return Result;
}

bool PathGlob::matches(StringRef AbsolutePath) const {
  const std::string Path = Anchor == AtRoot ? AbsolutePath.str() : relativePath(AbsolutePath, Base);
  for (StringRef Tail = Path; !Tail.empty(); Tail = Tail.split('/').second) {
    for (StringRef Part = Tail; !Part.empty(); Part = sys::path::parent_path(Part))
      if (Part == *Text || (sys::path::filename(Part) != ".." && Glob.match(Part)))
        return true;
    if (Anchor != Anywhere)
      break;
  }
  return false;
}

} // namespace memspace::report
