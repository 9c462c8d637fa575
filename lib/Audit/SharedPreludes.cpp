#include "Audit/SharedPreludes.h"
#include "IR/Archive.h"
#include "Workspace/Arguments.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace memspace::project {

/// Writing a precompiled header, and then reading it, costs about half as much again as the parse.
static bool paysOff(size_t Users, PartSet Parts, PartSet Shorter) {
  return Users * (costOf(Parts) - costOf(Shorter)) * 2 > size_t(costOf(Parts)) * 3;
}

Digest SharedPreludes::keyOf(const Unit &Source, PartSet Parts) const {
  return Digest::of(toBytes(StringRef("prelude"), dialectArguments(Space.Tools, Source),
                            Space.SystemDirectories, Source.Compatibility, Parts,
                            Parsing.SkipSystemBodies));
}

bool SharedPreludes::adopt(Digest Key, PartSet Parts, StringRef Entry) {
  Header Loaded;
  Loaded.Parts = Parts;
  if (!fromBytes(Entry, Loaded.Dependencies, Loaded.Bytes) || Loaded.Bytes.empty() ||
      !Freshness.holds(Loaded.Dependencies, "/"))
    return false;
  Headers[Key] = std::move(Loaded);
  return true;
}

bool SharedPreludes::load(Digest Key, PartSet Parts) {
  if (Headers.count(Key) != 0)
    return true;
  const std::optional<std::string> Entry = Store.load(Key);
  return Entry && adopt(Key, Parts, *Entry);
}

void SharedPreludes::prepare(ArrayRef<const Unit *> Units, const WorkerOptions &Workers) {
  std::vector<Unit> ToBuild;
  std::vector<const Unit *> Waiting;
  copy_if(Units, std::back_inserter(Waiting),
          [](const Unit *U) { return !U->ShadowsSystemHeaders; });
  // Long preludes come first. Units for which one does not pay off try again with a part less.
  for (unsigned Length = preludeParts().size(); Length > 0; --Length) {
    std::map<Digest, std::vector<const Unit *>> Groups;
    erase_if(Waiting, [&](const Unit *Source) {
      if (static_cast<unsigned>(popcount(Source->Prelude)) < Length)
        return false;
      Groups[keyOf(*Source, firstParts(Source->Prelude, Length))].push_back(Source);
      return true;
    });
    for (const auto &[Key, Users] : Groups) {
      const PartSet Parts = firstParts(Users.front()->Prelude, Length);
      if (load(Key, Parts))
        continue;
      if (paysOff(Users.size(), Parts, firstParts(Parts, Length - 1)))
        ToBuild.emplace_back(*Users.front()).Prelude = Parts;
      else
        append_range(Waiting, Users);
    }
  }

  const auto Build = [&](size_t Index) {
    const TimeTraceScope Scope("Precompile");
    std::string Bytes;
    const ParseOutcome Outcome = precompilePrelude(Space.Tools, ToBuild[Index], Parsing, Bytes);
    return toBytes(encodeDependencies(Space, Outcome.Read, "/"), Bytes);
  };
  runJobs(ToBuild.size(), Workers, Build, [&](size_t Index, Expected<std::string> Entry) {
    // Its users read the prelude as text instead, and report whatever is wrong with it.
    if (!Entry)
      return consumeError(Entry.takeError());
    const Digest Key = keyOf(ToBuild[Index], ToBuild[Index].Prelude);
    if (adopt(Key, ToBuild[Index].Prelude, *Entry)) {
      Store.store(Key, *Entry);
      ++Built;
    }
  });
}

const SharedPreludes::Header *SharedPreludes::find(const Unit &Source) const {
  if (Source.ShadowsSystemHeaders)
    return nullptr;
  for (unsigned Length = popcount(Source.Prelude); Length > 0; --Length)
    if (const auto Found = Headers.find(keyOf(Source, firstParts(Source.Prelude, Length)));
        Found != Headers.end())
      return &Found->second;
  return nullptr;
}

} // namespace memspace::project
