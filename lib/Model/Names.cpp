#include "Model/Names.h"
#include "Model/Library.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace memspace::model {

StringRef Library::familyOf(StringRef Release) const {
  for (const Family &Known : Families)
    if (Known.Release == Release || is_contained(Known.Others, Release))
      return Known.Name;
  return "";
}

StringRef familyOf(StringRef Release) {
  for (const Library *Each : builtInOutlines())
    if (const StringRef Name = Each->familyOf(Release); !Name.empty())
      return Name;
  return Release;
}

const Family *findFamily(StringRef Name, Api Owner) {
  for (const Library *Each : builtInOutlines())
    if (Each->Api == Owner)
      for (const Family &Known : Each->Families)
        if (Known.Name == Name)
          return &Known;
  return nullptr;
}

StringRef releaseOf(StringRef Name, Api Owner) {
  const Family *Known = findFamily(Name, Owner);
  return Known ? Known->Release : Name;
}

std::vector<StringRef> offeredReleases() {
  std::vector<StringRef> Names;
  for (const Library *Each : builtInOutlines())
    for (const Family &Known : Each->Families)
      Names.push_back(Known.Release);
  return Names;
}

/// Gives each name in the text the prefix that it has in an API that is like its own.
static std::string respell(StringRef Text, Api Owner) {
  std::string Result = Text.str();
  for (const Library *Each : builtInOutlines())
    if (Each->Api == Owner)
      for (const auto &[Own, Other] : Each->Likes)
        for (size_t At = Result.find(Other); At != std::string::npos;
             At = Result.find(Other, At + Own.size()))
          Result.replace(At, Other.size(), Own.str());
  return Result;
}

std::string wordFor(StringRef Key, Api Owner) {
  for (const Api Tried : {Owner, Api::Runtime})
    for (const Library *Each : builtInOutlines())
      if (Each->Api == Tried && Each->Words.contains(Key))
        return respell(Each->Words.lookup(Key), Owner);
  report_fatal_error("no model has the word '" + Key + "'");
}

std::string adviceFor(StringRef Function, Api Owner) {
  for (const Library *Each : builtInOutlines())
    for (const auto &[Names, Text] : Each->Advice)
      if (Names.matches(Function))
        return respell(Text, Owner);
  return "copy it with " + wordFor("copy", Owner);
}

bool hasRole(StringRef Role, StringRef Name) {
  return any_of(builtInOutlines(), [&](const Library *Each) {
    const auto Found = Each->Roles.find(Role);
    return Found != Each->Roles.end() && Found->second.matches(Name);
  });
}

std::optional<int64_t> constantNamed(StringRef Name) {
  for (const Library *Each : builtInOutlines())
    if (const auto Found = Each->Constants.find(Name); Found != Each->Constants.end())
      return Found->second;
  return std::nullopt;
}

} // namespace memspace::model
