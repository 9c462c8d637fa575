#include "Report/Baseline.h"
#include "Finding/Files.h"
#include "Finding/Fingerprint.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace memspace::report {

std::vector<BaselineEntry> baselineEntries(const Report &Result) {
  std::vector<BaselineEntry> Entries;
  for (const Finding &F : Result.Findings) {
    std::set<std::string> Via;
    for (const Note &Step : F.Notes)
      if (Step.Where.File != F.Where.File && isWithin(Step.Where.File, Result.Root))
        Via.insert(relativePath(Step.Where.File, Result.Root));
    Entries.push_back({relativePath(F.Where.File, Result.Root), F.Function, F.Check, F.Subject,
                       F.Fingerprint, std::vector(Via.begin(), Via.end())});
  }
  return Entries;
}

namespace {

/// Knows what a run looked at.
class RunScope {
public:
  RunScope(const Report &Result, ArrayRef<std::string> Audited, Configuration &Config)
      : Result(Result), Audited(Audited), Config(Config),
        Complete(Result.count(Coverage::Full) == Result.Files.size()) {
    for (const FileResult &File : Result.Files)
      Statuses[File.Path] = File.Status;
  }

  std::string absolute(StringRef File) const {
    SmallString<256> Path(Result.Root);
    sys::path::append(Path, File);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    return std::string(Path);
  }

  bool isGone(const BaselineEntry &Entry) const { return !sys::fs::exists(absolute(Entry.File)); }

  bool wouldHaveSeen(const BaselineEntry &Entry) const {
    const std::string Own = absolute(Entry.File);
    if (!isReported(Entry.Check, Own) || Config.excludes(Own))
      return false;
    std::vector<std::string> Involved{Own};
    for (const std::string &File : Entry.Via)
      Involved.push_back(absolute(File));

    bool SawSource = false;
    for (const std::string &Path : Involved) {
      if (const auto Found = Statuses.find(Path); Found != Statuses.end()) {
        if (Found->second != Coverage::Full)
          return false;
        SawSource = true;
      } else if (sys::fs::exists(Path) ? isSourceName(Path) : !coversWholly(Path)) {
        return false;
      }
    }
    // Any file might be the one that includes a header, or that code has moved to.
    return SawSource || coversWholly(Own);
  }

private:
  bool coversWholly(StringRef Path) const {
    return Complete && any_of(Audited, [&](StringRef Folder) { return isWithin(Path, Folder); });
  }

  bool isReported(StringRef Check, StringRef Path) const {
    Expected<const Settings &> Own = Config.forFile(Path);
    if (Own)
      return Own->enables(Check) && (isSourceName(Path) || Own->showsHeader(Path));
    consumeError(Own.takeError());
    return false;
  }

  const Report &Result;
  ArrayRef<std::string> Audited;
  Configuration &Config;
  bool Complete;
  StringMap<Coverage> Statuses;
};

} // namespace

BaselineComparison compareWithBaseline(const Report &Result, ArrayRef<BaselineEntry> Entries,
                                       ArrayRef<std::string> Audited, Configuration &Config) {
  const RunScope Scope(Result, Audited, Config);
  std::map<std::pair<StringRef, std::string>, const BaselineEntry *> Unseen;
  for (const BaselineEntry &Entry : Entries)
    Unseen[{faultIdentity(Entry.Fingerprint), Entry.File}] = &Entry;

  std::vector<const Finding *> Unlisted;
  for (const Finding &F : Result.Findings)
    if (Unseen.erase({faultIdentity(F.Fingerprint), relativePath(F.Where.File, Result.Root)}) == 0)
      Unlisted.push_back(&F);

  // A fault that left one file and appeared in another has moved with its function. Every program
  // has a main of its own, so that moves only with its whole file.
  auto HasLeft = [&](const auto &Item) {
    const BaselineEntry &Entry = *Item.second;
    return Scope.isGone(Entry) || (Entry.Function != "main" && Scope.wouldHaveSeen(Entry));
  };
  BaselineComparison Comparison;
  for (const Finding *F : Unlisted) {
    const StringRef Identity = faultIdentity(F->Fingerprint);
    auto Same = Unseen.lower_bound({Identity, ""});
    while (Same != Unseen.end() && Same->first.first == Identity && !HasLeft(*Same))
      ++Same;
    if (Same != Unseen.end() && Same->first.first == Identity)
      Unseen.erase(Same);
    else
      Comparison.New.push_back(*F);
  }

  BaselineOutcome &Outcome = Comparison.Outcome;
  Outcome.Accepted = Result.Findings.size() - Comparison.New.size();
  for (const BaselineEntry &Entry : Entries)
    if (Unseen.erase({faultIdentity(Entry.Fingerprint), Entry.File}) != 0)
      (Scope.wouldHaveSeen(Entry) ? Outcome.Fixed : Outcome.Unchecked).push_back(Entry);
  return Comparison;
}

} // namespace memspace::report
