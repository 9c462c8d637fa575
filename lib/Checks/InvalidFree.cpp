// What is released is not the start of a block.

#include "Checks/Check.h"
#include "IR/Limits.h"

namespace memspace::checks {
namespace {

bool isSumOrProduct(const engine::Symbol &Term) {
  return Term.IsExpression &&
         (Term.Operation == ir::Operator::Add || Term.Operation == ir::Operator::Multiply);
}

bool occursIn(const engine::Symbols &Numbers, engine::SymbolId Wanted, engine::SymbolId Whole,
              unsigned Depth = 0) {
  if (Whole == Wanted || !isSumOrProduct(Numbers[Whole]) || Depth == limits::TermDepth)
    return Whole == Wanted;
  const engine::Operands &Parts = Numbers.operandsOf(Whole);
  return occursIn(Numbers, Wanted, Parts.Left.Symbol, Depth + 1) ||
         occursIn(Numbers, Wanted, Parts.Right.Symbol, Depth + 1);
}

/// Whether the number is made only of counts that also make up Size. As in `pool + n`, such a count
/// is there because it is not zero.
bool isShareOf(const engine::Symbols &Numbers, Value Part, Value Size, unsigned Depth = 0) {
  if (Part.Scale <= 0 || Part.Constant < 0 || Numbers[Part.Symbol].From != engine::Origin::Input)
    return false;
  if (occursIn(Numbers, Part.Symbol, Size.Symbol))
    return true;
  if (!isSumOrProduct(Numbers[Part.Symbol]) || Depth == limits::TermDepth)
    return false;
  const engine::Operands &Parts = Numbers.operandsOf(Part.Symbol);
  return isShareOf(Numbers, Parts.Left, Size, Depth + 1) &&
         isShareOf(Numbers, Parts.Right, Size, Depth + 1);
}

bool isInterior(const Release &Call) {
  const engine::Symbols &Numbers = Call.Store.Numbers;
  Value Offset = Call.Target.Pointer.offset();
  if (Offset.isConstant())
    return Offset.Constant != 0;
  return Call.Target.isExact() && (Numbers.rangeOf(Call.Path.Known, Offset).low() > 0 ||
                                   isShareOf(Numbers, Offset, Call.Target.Block->Size));
}

bool isArray(const Release &Call) {
  const ir::Argument *Given = Call.Target.Argument;
  return Call.ByGpuCall && Given && Given->has(ir::Argument::NamedArray);
}

/// Why the pointer cannot be released, or nothing.
std::string flawOf(const Release &Call) {
  const Subject &Target = Call.Target;
  if (Target.Pointer.Kind == Value::Undefined && Call.ByGpuCall && !misplacedFor(Call, Target) &&
      !mayBeSetFirst(Target.Pointer))
    return "was never set; initialise it to null";
  if (isArray(Call) && Target.Argument->has(ir::Argument::PointsToPointer))
    return "is an array of pointers, which no allocator returned; release each of its elements";
  if (Target.space() == Space::Unknown || Target.Info->Storage == ObjectInfo::Foreign)
    return isArray(Call) ? "is an array, which no allocator returned" : "";
  bool OnHeap = Target.Info->Storage == ObjectInfo::Heap;
  if (!OnHeap && !Call.ByGpuCall && Target.space() == Space::Host)
    return "";
  if (OnHeap ? isAddressOfPointer(Call) : isAddressOf(Target) && Target.Block->holdsPointers())
    return "points to " + memoryOf(Target) + "; pass the pointer, not its address";
  if (!OnHeap)
    return "points to " + memoryOf(Target) + ", which no allocator returned";
  if (Target.Pointer.has(Value::DeviceSide))
    return "is the device's address for " + sourceOf(Target) + "; release the host's pointer";
  if (Call.ByGpuCall && Target.Info->Family == Call.Family && isInterior(Call))
    return "points into the middle of " + sourceOf(Target) + "; release the start of the block";
  return "";
}

class InvalidFreeCheck : public Check {
public:
  using Check::Check;

  void onRelease(const Release &Call) override {
    const Subject &Target = Call.Target;
    std::string Flaw = flawOf(Call);
    if (Flaw.empty())
      return;
    // The users may always set the object up first, and one constructor mends all its members.
    if (Target.Pointer.Kind == Value::Undefined && !mayBeSetFirst(Target.Pointer) &&
        (Target.Pointer.Target & engine::LeftUnused) != 0) {
      warn(Call, Target,
           named(Target) + " is released with " + releaseName(Call.Callee) +
               ", but is still unset if its object ends right after its creation; initialise it to "
               "null")
          .causedBy(Call.Store.info(Target.Pointer.Target & ~engine::LeftUnused))
          .oncePerBlock();
      return;
    }
    Fault &Found =
        report(Call, Target,
               named(Target) + " is released with " + releaseName(Call.Callee) + ", but " + Flaw)
            .evenAfterFailure()
            .asCause();
    // The text is wrong by itself, so no choice on the way here can explain it.
    if (isArray(Call))
      Found.since(Call.Store.Numbers.tick());
    if (const ObjectInfo *Lost = Target.Block ? nullptr : lostNamesakeOf(Call, Target))
      Found.causedBy(*Lost).asConsequence();
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(InvalidFree)

} // namespace memspace::checks
