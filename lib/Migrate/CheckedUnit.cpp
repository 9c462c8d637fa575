#include "Migrate/CheckedUnit.h"

using namespace llvm;

namespace memspace::migrate {

CheckedUnit::CheckedUnit(project::Unit Source, const UnitFacts &Read, const UnitReader &Reader,
                         Facts &Found)
    : Source(std::move(Source)), Reader(Reader), Found(Found), OldErrors(Read.Errors.size()) {
  for (const FileId Id : make_first_range(Read.Found.Files))
    Files.insert(Id);
}

void CheckedUnit::keepHeaderOrder() { Source.Prelude &= project::EssentialParts; }

std::optional<std::string> CheckedUnit::firstError(const EditPlan &Plan) {
  StringMap<std::string> Overlay;
  for (const FileId Id : Files)
    if (const auto Edits = Plan.find(Id); Edits != Plan.end())
      Overlay[Found.Files.at(Id).Path] = applyEdits(Found.Files.at(Id).Text, Edits->second);
  if (Overlay.empty() || Overlay == Verified)
    return std::nullopt;
  const std::vector<std::string> Errors = Reader.findErrors(Source, Overlay);
  if (Errors.size() > OldErrors)
    return Errors.front();
  Verified = std::move(Overlay);
  return std::nullopt;
}

// Looks among the first Suspects of Groups, while the others are left raw.
void CheckedUnit::bisect(ArrayRef<SlotId> Groups, size_t Suspects, Typing &Types) {
  Typing Trial = Types;
  for (const SlotId Id : Groups.drop_front(Suspects))
    Trial.block(Id, {}, "");
  const std::optional<std::string> Error = firstError(planEdits(Found, Trial));
  if (!Error)
    return;
  if (Suspects == 1) {
    Types.block(Groups[0], Found.Slots.at(Groups[0]).At, "typed, it would not compile: " + *Error);
    return;
  }
  const size_t Half = Suspects / 2;
  bisect(Groups, Half, Types);
  bisect(Groups.drop_front(Half), Suspects - Half, Types);
}

void CheckedUnit::blame(StringRef Error, Typing &Types) {
  const std::vector<SlotId> Groups = Types.typedGroups(Files);
  if (!Groups.empty())
    bisect(Groups, Groups.size(), Types);
  // Another unit's edits to a shared header may be what breaks this one.
  if (Groups == Types.typedGroups(Files) && firstError(planEdits(Found, Types)))
    for (const FileId File : Files)
      Found.Files.at(File).WhyFrozen = ("would not compile once rewritten: " + Error).str();
}

} // namespace memspace::migrate
