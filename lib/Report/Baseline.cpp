#include "Report/Baseline.h"
#include "Finding/Fingerprint.h"
#include "Finding/Grouping.h"
#include "Finding/Overloads.h"
#include "Report/JsonText.h"
#include "Report/RunScope.h"
#include "Support/Paths.h"
#include <set>

using namespace llvm;

namespace memspace::report {

static BaselineEntry entryFor(const Finding &F, StringRef Root) {
  const std::string &Home = homeOf(F);
  std::set<std::string> Via;
  auto Pass = [&](const Location &Where) {
    if (Where.File != Home && isWithin(Where.File, Root))
      Via.insert(relativePath(Where.File, Root));
  };
  Pass(F.Where);
  for (const Note &Step : F.Notes)
    Pass(Step.Where);
  const std::string &Function = F.Trace.Caller.empty() ? F.Function : F.Trace.Caller;
  std::set<std::string> Route(F.Trace.Route.begin(), F.Trace.Route.end());
  Route.insert(F.Function);
  Route.erase(Function);
  return {relativePath(Home, Root),
          Function,
          F.Check,
          F.Subject,
          F.Fingerprint,
          {Via.begin(), Via.end()},
          F.Trace.Identity,
          F.Trace.Severity,
          {Route.begin(), Route.end()}};
}

/// The function, the cause, the callee, and last the file, as a baseline's text gives them back.
using GapKey = std::array<std::string, 4>;

static GapKey keyOf(const Gap &Each, StringRef Root) {
  return {jsonText(Each.Function), nameOf(Each.Cause), jsonText(Each.Callee),
          relativePath(Each.Where.File, Root)};
}

BaselineContents baselineOf(const Report &Result) {
  BaselineContents Contents;
  for (const Finding &F : Result.Findings)
    Contents.Findings.push_back(entryFor(F, Result.Root));
  std::map<GapKey, uint64_t> Counts;
  for (const Gap &Each : Result.Gaps)
    ++Counts[keyOf(Each, Result.Root)];
  for (const auto &[Key, Count] : Counts)
    Contents.Gaps.push_back({Key[3], Key[0], Key[1], Key[2], Count});
  return Contents;
}

namespace {

/// Pairs faults with the entries of one format, each entry with one fault at most.
class Matcher {
public:
  Matcher(ArrayRef<BaselineEntry> Entries, bool ByFingerprint) : ByFingerprint(ByFingerprint) {
    for (const BaselineEntry &Entry : Entries)
      if (Entry.Identity.empty() == ByFingerprint)
        Unseen[keyOf(Entry)] = &Entry;
  }

  /// Null for each fault that has no entry.
  std::vector<const BaselineEntry *> match(const Report &Result, const RunScope &Scope) {
    std::vector<const BaselineEntry *> Matches(Result.Findings.size());
    auto NameOf = [&](const Finding &F) {
      return ByFingerprint ? faultIdentity(F.Fingerprint) : StringRef(F.Trace.Identity);
    };
    for (auto [F, Match] : zip(Result.Findings, Matches)) {
      const std::string File = relativePath(ByFingerprint ? F.Where.File : homeOf(F), Result.Root);
      if (auto Node = Unseen.extract({NameOf(F), File}))
        Match = Node.mapped();
    }
    if (!ByFingerprint)
      matchEditedSignatures(Result, Matches);
    // A fault that left one file and appeared in another has moved with its function. Every program
    // has a main of its own, so that moves only with its whole file.
    std::multimap<StringRef, const BaselineEntry *> Departed;
    for (const auto &[Key, Entry] : Unseen)
      if (Scope.isGone(Entry->File) || (Entry->Function != "main" && Scope.wouldHaveSeen(*Entry)))
        Departed.emplace(Key.first, Entry);
    for (auto [F, Match] : zip(Result.Findings, Matches)) {
      if (Match)
        continue;
      if (auto Node = Departed.extract(NameOf(F))) {
        Match = Node.mapped();
        Unseen.erase(keyOf(*Match));
      }
    }
    return Matches;
  }

  /// Whether no fault has the entry. It says so only once for an entry that is listed twice.
  bool takeUnseen(const BaselineEntry &Entry) {
    return Entry.Identity.empty() == ByFingerprint && Unseen.erase(keyOf(Entry)) != 0;
  }

private:
  using Key = std::pair<StringRef, std::string>;

  /// An entry follows a function whose parameters were edited, but stays with an overload that is
  /// still there.
  void matchEditedSignatures(const Report &Result, MutableArrayRef<const BaselineEntry *> Matches) {
    SourceFiles Sources;
    Overloads Functions(Sources);
    std::multimap<Key, const BaselineEntry *> Unsigned;
    for (const auto &[Name, Entry] : Unseen)
      Unsigned.emplace(Key{Name.first.split('-').first, Name.second}, Entry);
    for (const auto &[Index, F] : enumerate(Result.Findings)) {
      if (Matches[Index])
        continue;
      auto [Next, End] = Unsigned.equal_range(
          {StringRef(F.Trace.Identity).split('-').first, relativePath(homeOf(F), Result.Root)});
      while (Next != End &&
             Functions.isDefined(F, StringRef(Next->second->Identity).split('-').second))
        ++Next;
      if (Next == End)
        continue;
      Matches[Index] = Next->second;
      Unseen.erase(keyOf(*Next->second));
      Unsigned.erase(Next);
    }
  }

  Key keyOf(const BaselineEntry &Entry) const {
    return {ByFingerprint ? faultIdentity(Entry.Fingerprint) : StringRef(Entry.Identity),
            Entry.File};
  }

  bool ByFingerprint;
  std::map<Key, const BaselineEntry *> Unseen;
};

} // namespace

/// Format 1 has one entry for all the faults of a check at one place or on one block, and none for
/// the faults that these explain. It does not say how many there were.
static std::vector<bool> widenToGroups(ArrayRef<Finding> Faults,
                                       ArrayRef<const BaselineEntry *> Matches) {
  std::set<std::pair<StringRef, FaultName>> Blocks;
  for (const auto &[F, Match] : zip(Faults, Matches))
    if (Match)
      Blocks.emplace(F.Check, F.Trace.First);
  std::vector<bool> Accepted;
  // There a cause explains every leak of its allocating call, or with none, of its pointer's name.
  std::set<Location> Causes, Allocations;
  std::set<StringRef> Names;
  for (const Finding &F : Faults) {
    Accepted.push_back(Blocks.count({F.Check, F.Trace.First}) != 0);
    if (!Accepted.back() || !F.Trace.IsCause)
      continue;
    Causes.insert(F.Where);
    if (F.Notes.empty() || !StringRef(F.Notes.front().Message).contains("allocated here"))
      Names.insert(F.Subject);
    else
      Allocations.insert(F.Notes.front().Where);
  }
  for (const auto &[Index, F] : enumerate(Faults))
    if (any_of(F.Trace.ExplainedBy, [&](const Location &At) { return Causes.count(At) != 0; }) ||
        (F.Trace.Loss.Line != 0 &&
         (Allocations.count(F.Where) != 0 || (!F.Subject.empty() && Names.count(F.Subject) != 0))))
      Accepted[Index] = true;
  return Accepted;
}

static void compareFaults(const Report &Result, ArrayRef<BaselineEntry> Entries,
                          const RunScope &Scope, BaselineComparison &Comparison) {
  Matcher Single(Entries, /*ByFingerprint=*/false), Grouped(Entries, /*ByFingerprint=*/true);
  const std::vector<const BaselineEntry *> Own = Single.match(Result, Scope),
                                           Leading = Grouped.match(Result, Scope);
  const std::vector<bool> InGroup = widenToGroups(Result.Findings, Leading);
  std::vector<Finding> Accepted;
  for (const auto &[Index, F] : enumerate(Result.Findings)) {
    const bool HasEntry = Own[Index] && F.Trace.Severity <= Own[Index]->Severity;
    (HasEntry || InGroup[Index] ? Accepted : Comparison.New).push_back(F);
    Comparison.AcceptedAsGroup += InGroup[Index] && !Leading[Index] && !HasEntry ? 1 : 0;
  }
  BaselineOutcome &Outcome = Comparison.Outcome;
  Outcome.Accepted = groupFindings(std::move(Accepted)).size();
  for (const BaselineEntry &Entry : Entries)
    if (Single.takeUnseen(Entry) || Grouped.takeUnseen(Entry))
      (Scope.wouldHaveSeen(Entry) ? Outcome.Fixed : Outcome.Unchecked).push_back(Entry);
}

static void compareGaps(const Report &Result, ArrayRef<GapEntry> Entries, const RunScope &Scope,
                        BaselineComparison &Comparison) {
  // The gaps of a file that is gone are filed under no name, for the file that it has become.
  std::map<GapKey, uint64_t> Allowed;
  std::set<GapKey> Counted;
  for (const GapEntry &Entry : Entries) {
    const bool IsGone = Scope.isGone(Entry.File);
    if (Counted.insert({Entry.Function, Entry.Cause, Entry.Callee, Entry.File}).second)
      Allowed[{Entry.Function, Entry.Cause, Entry.Callee, IsGone ? "" : Entry.File}] += Entry.Count;
    if (!Scope.wouldHaveRead(Entry.File))
      Comparison.UncheckedGaps.push_back(Entry);
  }
  auto Take = [&](const GapKey &Key) {
    const auto Found = Allowed.find(Key);
    if (Found == Allowed.end() || Found->second == 0)
      return false;
    --Found->second;
    return true;
  };
  for (const Gap &Each : Result.Gaps) {
    const GapKey Key = keyOf(Each, Result.Root);
    if (Take(Key) || Take({Key[0], Key[1], Key[2], ""}))
      ++Comparison.Outcome.AcceptedGaps;
    else
      Comparison.Outcome.NewGaps.push_back(Each);
  }
}

BaselineComparison compareWithBaseline(const Report &Result, const BaselineContents &Accepted,
                                       ArrayRef<std::string> Audited,
                                       config::Configuration &Config) {
  const RunScope Scope(Result, Audited, Config);
  BaselineComparison Comparison;
  compareFaults(Result, Accepted.Findings, Scope, Comparison);
  compareGaps(Result, Accepted.Gaps, Scope, Comparison);
  return Comparison;
}

} // namespace memspace::report
