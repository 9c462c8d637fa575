#include "Migrate/Tally.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace memspace::migrate {

static Share *shareOf(Tally &Counts, OperationKind Kind) {
  switch (Kind) {
  case OperationKind::Launch:
    return &Counts.LaunchArguments;
  case OperationKind::Copy:
    return &Counts.CopyArguments;
  case OperationKind::Release:
    return &Counts.ReleaseArguments;
  default:
    return nullptr;
  }
}

/// Pageable memory has no typed form in a migration.
static bool isOnHost(const Operand &Each, const Typing &Types) {
  Spaces Holds = Each.HasRawPart ? UnknownSpace : 0;
  for (const SlotId Id : Each.Slots)
    Holds |= Types.holds(Id);
  return Each.Kind == OperationKind::Copy && !Each.IsTypedAlready &&
         (Each.IsHostSide ? !(Holds & HostReachable) : Holds == Pageable);
}

Tally tally(const Facts &Found, const Typing &Types, ArrayRef<Crossing> Crossings,
            ArrayRef<Operation> Audited, function_ref<bool(StringRef)> IsInScope) {
  std::set<uint64_t> Unwrapped;
  for (const Crossing &Each : Crossings)
    Unwrapped.insert(Each.Operand);
  // Each stands for all its instantiations and configurations.
  struct Outcome {
    const Operand *Example = nullptr;
    bool IsChecked = true;
  };
  std::map<uint64_t, Outcome> Arguments, Launches;
  for (const Operand &Each : Found.Operands) {
    if (!Each.At.File || !IsInScope(Found.Files.at(Each.At.File).Path) || isOnHost(Each, Types))
      continue;
    const bool IsChecked = !Each.HasRawPart && !Unwrapped.count(Each.Identity) &&
                           all_of(Each.Slots, [&](SlotId Id) { return Types.spaceOf(Id); });
    const auto Note = [&](Outcome &Known) { Known = {&Each, Known.IsChecked && IsChecked}; };
    Note(Arguments[Each.Identity]);
    if (Each.Kind == OperationKind::Launch)
      Note(Launches[Each.Call]);
  }

  Tally Counts;
  for (const Outcome &Each : make_second_range(Arguments))
    shareOf(Counts, Each.Example->Kind)->add(Each.IsChecked);
  for (const Outcome &Each : make_second_range(Launches)) {
    Counts.Launches.add(Each.IsChecked);
    if (!Each.IsChecked)
      Counts.Unchecked.push_back(Found.locate(Each.Example->At));
  }
  std::set<std::pair<std::string, unsigned>> SeenLines;
  for (const Position At : Found.Calls) {
    const Location Where = Found.locate(At);
    SeenLines.emplace(Where.File, Where.Line);
  }
  for (const Operation &Each : Audited) {
    Share *Unseen = shareOf(Counts, Each.Kind);
    if (!Unseen || Each.State != OperationState::NotAnalysed || !IsInScope(Each.Where.File) ||
        SeenLines.count({Each.Where.File, Each.Where.Line}))
      continue;
    Unseen->add(false);
    if (Each.Kind == OperationKind::Launch) {
      Counts.Launches.add(false);
      Counts.Unchecked.push_back(Each.Where);
    }
  }
  return Counts;
}

} // namespace memspace::migrate
