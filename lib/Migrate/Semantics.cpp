#include "Migrate/Semantics.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::migrate {

static bool isReplaced(Position At, const EditPlan &Plan) {
  const auto Edits = Plan.find(At.File);
  return Edits != Plan.end() && any_of(Edits->second, [&](const TextEdit &Edit) {
           return Edit.At.Offset <= At.Offset && At.Offset < Edit.At.Offset + Edit.Length;
         });
}

/// Of two decisions that stand in the same place of their lists, the one that tells the cause.
static const Decision *moreTelling(const Decision *Old, const Decision *New) {
  if (!Old || !New)
    return Old ? Old : New;
  // These two are recorded only where they do harm, so they are what was added.
  return New->Kind == Decision::Bytes || New->Kind == Decision::Triviality ? New : Old;
}

static const Decision *compare(const Decisions &Before, const Decisions &After,
                               const EditPlan &Plan) {
  const auto Comparable = [&](const Decisions &All) {
    std::vector<const Decision *> Kept;
    for (const Decision &Each : All)
      if (Each.Kind != Decision::Cast || !isReplaced(Each.At, Plan))
        Kept.push_back(&Each);
    return Kept;
  };
  std::vector<const Decision *> Old = Comparable(Before), New = Comparable(After);
  Old.resize(std::max(Old.size(), New.size()));
  New.resize(Old.size());
  for (const auto [A, B] : zip(Old, New))
    if (!A || !B || A->Kind != B->Kind || A->Outcome != B->Outcome)
      return moreTelling(A, B);
  return nullptr;
}

// Each instantiation on either side needs its like on the other.
static const Decision *compareInstances(ArrayRef<Decisions> Before, ArrayRef<Decisions> After,
                                        const EditPlan &Plan) {
  for (const Decisions &New : After)
    if (all_of(Before, [&](const Decisions &Old) { return compare(Old, New, Plan); }))
      return compare(Before.front(), New, Plan);
  for (const Decisions &Old : Before)
    if (all_of(After, [&](const Decisions &New) { return compare(Old, New, Plan); }))
      return compare(Old, After.front(), Plan);
  return nullptr;
}

std::optional<Decision> firstDifference(const Semantics &Before, const Semantics &After,
                                        const EditPlan &Plan) {
  // An instantiation that only one side has follows from a decision in one that both have.
  const Decision *First = nullptr;
  const auto Rank = [](const Decision *D) { return std::tuple(D->At.Offset, D->Kind, D->Subject); };
  for (const auto &[Identity, Old] : Before.Declarations)
    if (const auto New = After.Declarations.find(Identity); New != After.Declarations.end())
      if (const Decision *Changed = compareInstances(Old, New->second, Plan);
          Changed && (!First || Rank(Changed) < Rank(First)))
        First = Changed;
  if (First)
    return *First;

  // The project's own compiler may not give the warnings that were there before.
  std::map<std::string, ptrdiff_t> Allowance;
  for (const Decision &Old : Before.Warnings)
    ++Allowance[Old.Subject];
  for (const Decision &New : After.Warnings)
    if (--Allowance[New.Subject] < 0)
      return New;
  return std::nullopt;
}

static std::string describe(const Decision &Changed) {
  const std::string Name = "'" + Changed.Subject + "'";
  const auto NameOr = [&](const char *Other) { return Changed.Subject.empty() ? Other : Name; };
  switch (Changed.Kind) {
  case Decision::Callee:
    return "change which " + Name + " is called";
  case Decision::Type:
  case Decision::Cast:
    return "change the type of " + NameOr("an expression");
  case Decision::Constant:
    return "change the value of " + NameOr("a constant");
  case Decision::Layout:
    return "change the layout of " + NameOr("a struct");
  case Decision::Bytes:
    return "be two words wide where code handles it as bytes";
  case Decision::Triviality:
    return "give " + NameOr("a struct") + " a constructor, which GCC refuses";
  case Decision::Initialisation:
    return "change when " + Name + " is initialised";
  case Decision::Warning:
    return "fail the build with -W" + Changed.Subject;
  }
  llvm_unreachable("every kind is handled");
}

std::string describeDifference(const Decision &Changed, const Facts &Found) {
  const Location Where = Found.locate(Changed.At);
  if (Where.File.empty())
    return describe(Changed);
  return (describe(Changed) + " at " + sys::path::filename(Where.File) + ":" + Twine(Where.Line))
      .str();
}

} // namespace memspace::migrate
