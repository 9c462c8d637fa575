#include "Engine/Domain/Decisions.h"
#include "llvm/ADT/STLExtras.h"

namespace memspace::engine {

bool needsUnnamedValue(const Constraints &Known, std::optional<Time> Between) {
  return llvm::any_of(Known, [&](const Constraint &Choice) {
    const Time Middle = Between.value_or(Choice.FirstTested);
    return Choice.IsDecision && Choice.FirstTested <= Middle && Middle < Choice.LastSplit &&
           Choice.Possible.low() == INT64_MIN && Choice.Possible.high() == INT64_MAX &&
           Choice.Possible.holes() > 1;
  });
}

LastDecisions::LastDecisions(const States &Paths) {
  for (const auto &Path : Paths) {
    const Constraint *Last = nullptr;
    for (const Constraint &Each : Path->Known)
      if (Each.IsDecision && (!Last || Each.LastSplit > Last->LastSplit))
        Last = &Each;
    if (Last)
      Decisions.push_back({*Last, Path->Failure});
  }
}

/// Whether some decision tells the two paths apart.
static bool haveParted(const Symbols &Numbers, const State &Path, const State &Other) {
  return llvm::any_of(Path.Known, [&](const Constraint &Choice) {
    return Choice.IsDecision &&
           Numbers.rangeOf(Other.Known, Choice.Subject).intersect(Choice.Possible).isEmpty();
  });
}

void LastDecisions::restore(const Symbols &Numbers, States &Joined,
                            llvm::ArrayRef<States> Elsewhere) const {
  for (const auto &Path : Joined) {
    const Constraint *Restored = nullptr;
    for (const Decision &Each : Decisions) {
      const Constraint &Made = Each.Made;
      const auto WentOtherWay = [&](const std::unique_ptr<State> &Other) {
        const Constraint *Own = Other ? findConstraint(Other->Known, Made.Subject) : nullptr;
        return Own && Own->IsDecision && Own->Possible.intersect(Made.Possible).isEmpty() &&
               Other->Failure == Path->Failure && !haveParted(Numbers, *Path, *Other);
      };
      const auto AnyWentOtherWay = [&](const States &Others) {
        return llvm::any_of(Others, WentOtherWay);
      };
      // One condition is one choice, which is doubtful if any of its parts is.
      if (Each.Failure == Path->Failure && !findConstraint(Path->Known, Made.Subject) &&
          (!Restored || Numbers[Made.Subject].From == Origin::Doubtful) &&
          (AnyWentOtherWay(Joined) || llvm::any_of(Elsewhere, AnyWentOtherWay)))
        Restored = &Made;
    }
    if (!Restored)
      continue;
    const auto Next = llvm::partition_point(
        Path->Known, [&](const Constraint &Each) { return Each.Subject < Restored->Subject; });
    Constraint &Added = *Path->Known.insert(Next, *Restored);
    Added.Possible = Added.BeforeDecision = Numbers[Added.Subject].Possible;
  }
}

} // namespace memspace::engine
