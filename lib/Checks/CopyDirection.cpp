// A copy's kind, or its name, contradicts its pointers.

#include "Checks/Check.h"
#include "llvm/ADT/StringExtras.h"

namespace memspace::checks {
namespace {

using model::Side;

enum Verdict : uint8_t { Fits, Tolerated, Fails };

Verdict judge(const Copy &Call, const Subject &End, Side Claimed) {
  if (!End.Block || Claimed == Side::Cpu || Call.Api == model::Api::OpenCL)
    return Fits;
  if (Claimed == Side::Symbol)
    return isFalseSymbol(End, Claimed) ? Fails : Fits;
  if (Claimed == Side::Device && isDeviceVariableName(End))
    return Fails;
  if (Claimed == Side::Host)
    return End.space() == Space::Device && !isDeviceVariableName(End) ? Tolerated : Fits;
  if (Claimed != Side::Device || End.Block->has(Object::Mapped))
    return Fits;
  if (End.Block->isPageable() && !End.Block->has(Object::MaybeRegistered))
    return Fails;
  return End.Block->isPageLocked() ? Tolerated : Fits;
}

/// Empty unless both ends are known to be on one side.
std::string rightKind(const Copy &Call) {
  auto Word = [](const Subject &End, Side Claimed) -> std::string {
    // An array or a symbol is on the device.
    if (End.space() == Space::Device ||
        (End.Pointer.Kind == Value::Unknown && Claimed == Side::Any))
      return "device";
    return End.space() == Space::Host || End.space() == Space::Pinned ? "host" : "";
  };
  std::string From = Word(Call.From, Call.FromSide), To = Word(Call.To, Call.ToSide);
  bool SymbolIsWrong = (Call.ToSide == Side::Symbol && To != "device") ||
                       (Call.FromSide == Side::Symbol && From != "device");
  return From.empty() || To.empty() || SymbolIsWrong ? "" : apiWord(From + "-to-" + To, Call);
}

/// What names the two sides. A kind that is a template's argument is spelled as its number.
std::string claimant(const Copy &Call) {
  llvm::StringRef Kind = Call.Kind.Text;
  if (Kind.empty())
    return Call.Callee.str();
  return llvm::isDigit(Kind.front()) ? "the kind of " + Call.Callee.str() : quoted(Kind);
}

/// The C++ overloads take the symbol by reference, so `&x` or `(char *)x` gives them a temporary.
bool holdsAddressOfSymbol(const Copy &Call, const Subject &End) {
  const Value Held = Call.Store.peek(*End.Block, End.Pointer.Target, 0, sizeof(uint64_t));
  return Held.isPointer() && Call.Store.info(Held.Target).IsDeviceVariable;
}

class CopyDirectionCheck : public Check {
public:
  using Check::Check;

  void onCopy(const Copy &Call) override {
    Verdict To = judge(Call, Call.To, Call.ToSide), From = judge(Call, Call.From, Call.FromSide);
    if (To == Fits && From == Fits)
      return vindicate(Call);
    bool BlamesTo = To >= From;
    Subject Target = BlamesTo ? Call.To : Call.From;
    Side Claimed = BlamesTo ? Call.ToSide : Call.FromSide;
    Target.Position = 0; // Whichever end is wrong, it is one fault.
    if (Claimed == Side::Symbol && holdsAddressOfSymbol(Call, Target)) {
      report(Call, Target,
             Call.Callee.str() + " is given a pointer to a __device__ variable, so the copy fails; "
                                 "pass the variable itself, with no '&' or cast");
      return;
    }
    std::string Message = (Claimed == Side::Symbol ? Call.Callee.str() : claimant(Call)) +
                          " says that the " + (BlamesTo ? "destination " : "source ") +
                          named(Target) + " is " +
                          (Claimed == Side::Host     ? "host memory"
                           : Claimed == Side::Device ? "device memory"
                                                     : "a __device__ variable");
    if (isDeviceVariableName(Target)) {
      report(Call, Target,
             Message + ", but it is the host's stand-in for a __device__ variable; use " +
                 apiWord(BlamesTo ? "copy-to-symbol" : "copy-from-symbol", Call));
      return;
    }
    Message += ", but it points to " + sourceOf(Target);
    std::string Right = Call.Kind.Number.isConstant() ? rightKind(Call) : "";
    Message += std::max(To, From) == Fails ? ", so the copy fails"
                                           : "; the runtime tolerates this, but it is undefined";
    Message += Right.empty() ? "" : ": use " + Right;
    Fault &Found =
        std::max(To, From) == Fails ? report(Call, Target, Message) : warn(Call, Target, Message);
    Found.unlessHandledOtherwise();
    if (!Right.empty() && Call.Kind.Argument && !isParameter(Call, Call.To) &&
        !isParameter(Call, Call.From))
      Found.fix(Call.Kind.Argument->Editable, Call.Kind.Text, Right);
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(CopyDirection)

} // namespace memspace::checks
