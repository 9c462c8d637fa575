#include "Config/Globs.h"
#include "Support/NearestName.h"
#include "Support/Paths.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tidy::GlobList;

namespace memspace::config {

bool namesMemspace(StringRef Name) {
  // A slip in the prefix would otherwise pass for another tool's check.
  return Name.take_while(isAlpha).take_front(20).edit_distance_insensitive("memspace") <= 2;
}

Error validateChecks(StringRef Checks, const Catalog &Known, bool AllowOtherTools) {
  std::vector<StringRef> Names;
  for (const CheckInfo &Check : Known.Checks)
    Names.push_back(Check.Name);
  const GlobList Globs(Checks);
  for (const auto &Glob : Globs.getItems())
    if ((AllowOtherTools ? namesMemspace(Glob.Text) : !Glob.Text.empty()) &&
        none_of(Names, [&](StringRef Name) { return Glob.Regex.match(Name); }))
      return unknownName("check", Glob.Text, Names);
  return Error::success();
}

bool listsMemspace(StringRef Checks) {
  return any_of(GlobList(Checks).getItems(),
                [](const auto &Glob) { return namesMemspace(Glob.Text); });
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

} // namespace memspace::config
