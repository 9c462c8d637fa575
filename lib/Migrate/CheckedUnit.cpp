#include "Migrate/CheckedUnit.h"

using namespace llvm;

namespace memspace::migrate {

CheckedUnit::CheckedUnit(project::Unit Source, UnitFacts &Read, const UnitReader &Reader,
                         Facts &Found)
    : Source(std::move(Source)), Reader(Reader), Found(Found), OldErrors(Read.Errors.size()),
      Original(std::move(Read.Meaning)) {
  for (const FileId Id : make_first_range(Read.Found.Files))
    Files.insert(Id);
}

void CheckedUnit::keepHeaderOrder() {
  Source.Prelude &= project::EssentialParts;
  Original = Reader.readRewritten(Source, {}, {}).Meaning;
}

std::optional<std::string> CheckedUnit::firstHarm(const EditPlan &Plan) {
  StringMap<std::string> Overlay;
  for (const FileId Id : Files)
    if (const auto Edits = Plan.find(Id); Edits != Plan.end())
      Overlay[Found.Files.at(Id).Path] = changeOf(Found.Files.at(Id), Edits->second).after();
  if (Overlay.empty() || Overlay == Verified)
    return std::nullopt;
  const UnitFacts Rewritten = Reader.readRewritten(Source, Overlay, Plan);
  if (Rewritten.Errors.size() > OldErrors)
    return "not compile: " + Rewritten.Errors.front();
  if (const std::optional<Decision> Changed = firstDifference(Original, Rewritten.Meaning, Plan))
    return describeDifference(*Changed, Found);
  Verified = std::move(Overlay);
  return std::nullopt;
}

// Looks among the first Suspects of Groups, while the others are left raw.
void CheckedUnit::bisect(ArrayRef<SlotId> Groups, size_t Suspects, Typing &Types) {
  Typing Trial = Types;
  for (const SlotId Id : Groups.drop_front(Suspects))
    Trial.block(Id, {}, "");
  const std::optional<std::string> Harm = firstHarm(planEdits(Found, Trial));
  if (!Harm)
    return;
  if (Suspects == 1) {
    Types.block(Groups[0], Found.Slots.at(Groups[0]).At, "typed, it would " + *Harm);
    return;
  }
  const size_t Half = Suspects / 2;
  bisect(Groups, Half, Types);
  bisect(Groups.drop_front(Half), Suspects - Half, Types);
}

void CheckedUnit::blame(StringRef Harm, Typing &Types) {
  const std::vector<SlotId> Groups = Types.typedGroups(Files);
  if (!Groups.empty())
    bisect(Groups, Groups.size(), Types);
  // Another unit's edits to a shared header may be what breaks this one.
  if (Groups == Types.typedGroups(Files) && firstHarm(planEdits(Found, Types)))
    for (const FileId File : Files)
      Found.Files.at(File).WhyFrozen = ("would, once rewritten, " + Harm).str();
}

} // namespace memspace::migrate
