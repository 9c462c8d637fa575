#include "Checks/SizeChecks.h"
#include "Engine/Gpu/Footprints.h"
#include "IR/Limits.h"

namespace memspace::checks {

using namespace engine;

using Terms = llvm::SmallVector<SymbolId>;

static void addTerms(const Symbols &Numbers, SymbolId Id, Terms &Into, unsigned Depth = 0) {
  if (Id == 0)
    return;
  Into.push_back(Id);
  if (!Numbers[Id].IsExpression || Depth == limits::TermDepth)
    return;
  addTerms(Numbers, Numbers.operandsOf(Id).Left.Symbol, Into, Depth + 1);
  addTerms(Numbers, Numbers.operandsOf(Id).Right.Symbol, Into, Depth + 1);
}

/// All that goes into the lengths of a copy or the numbers that a kernel is given.
static Terms sizesOf(const Task &Queued, const Symbols &Numbers) {
  Terms Sizes;
  for (const MemoryUse &Use : Queued.Uses)
    addTerms(Numbers, Use.Bytes.Symbol, Sizes);
  if (Queued.Call)
    for (const KernelArgument &Passed : Queued.Call->Arguments)
      if (Passed.Content.Kind == Value::Integer && !Passed.IsAddress)
        addTerms(Numbers, Passed.Content.Symbol, Sizes);
  return Sizes;
}

/// Whether large numbers pass the test. One that selects a mode or a small case caps them.
static bool admitsLargeSizes(const Symbols &Numbers, const Constraint &Choice) {
  return Numbers[Choice.Subject].isComparison() || Choice.Possible.high() >= INT32_MAX;
}

/// As `n > 1` and `block < n` do, and no test of a flag.
static bool setsLowerBound(const Symbols &Numbers, const Constraint &Choice) {
  const Symbol &Tested = Numbers[Choice.Subject];
  return Tested.isComparison() ? Tested.Operation == ir::Operator::Less
                               : Choice.Possible.low() >= 0 && admitsLargeSizes(Numbers, Choice);
}

/// The other way needs a negative number, which is an invalid size or the code of an error.
static bool rejectsOnlyNegatives(const Constraint &Choice) {
  return Choice.Possible.covers(Choice.BeforeDecision.intersect({0, INT64_MAX}));
}

llvm::SmallVector<SymbolId, 2> sizeChecksBefore(const Task &Queued, const Symbols &Numbers,
                                                const Constraints &Known) {
  const Terms Sizes = sizesOf(Queued, Numbers);
  llvm::SmallVector<SymbolId, 2> Found;
  for (const Constraint &Choice : Known) {
    if (!Choice.IsDecision)
      continue;
    Terms Tested;
    addTerms(Numbers, Choice.Subject, Tested);
    const auto IsSize = [&](SymbolId Id) { return llvm::is_contained(Sizes, Id); };
    const bool ChecksSize = rejectsOnlyNegatives(Choice) ||
                            (admitsLargeSizes(Numbers, Choice) && llvm::any_of(Tested, IsSize));
    if (ChecksSize && Choice.FirstTested < Queued.Birth)
      Found.push_back(Choice.Subject);
    else if (!ChecksSize && Choice.LastSplit > Queued.Birth && !setsLowerBound(Numbers, Choice))
      return {};
  }
  return Found;
}

} // namespace memspace::checks
