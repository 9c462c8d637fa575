#include "Checks/CallChain.h"

namespace memspace::checks {

using namespace engine;

Location locationOf(const Unit &Home, ir::Place Where) {
  return {Home.Module->Files[Where.File], Where.Line, Where.Column};
}

Location locationOf(const Site &Where) {
  const Site &Own = Where.user();
  return locationOf(*Own.In->Home, Own.At->Where);
}

std::vector<Location> macrosOf(const Unit &Home, const ir::Instruction &At) {
  const std::vector<ir::MacroStep> &Steps = Home.Module->Macros;
  std::vector<Location> Places;
  for (uint32_t Step = At.Macro; Step != 0; Step = Steps[Step - 1].Outer)
    Places.push_back(locationOf(Home, Steps[Step - 1].Spelled));
  return Places;
}

CallChain callsTo(const Site *Where) {
  CallChain Calls;
  for (const Site *Step = Where ? &Where->user() : nullptr; Step && Step->Caller;) {
    const Site &Outer = Step->Caller->user();
    if (Outer.At->Where.Line != 0)
      Calls.emplace_back(&Outer, Step->In->Name);
    Step = &Outer;
  }
  std::reverse(Calls.begin(), Calls.end());
  return Calls;
}

size_t sharedCalls(const CallChain &A, const CallChain &B) {
  size_t Shared = 0;
  while (Shared < std::min(A.size(), B.size()) && A[Shared].first->At == B[Shared].first->At)
    ++Shared;
  return Shared;
}

static bool handsOutPointers(const Routine &Function) {
  return !Function.has(ir::Function::Constructor) &&
         (Function.has(ir::Function::ReturnsPointers) ||
          llvm::any_of(Function.Code->Parameters, [](const ir::Parameter &Each) {
            return (Each.Flags & ir::Argument::PointsToPointer) != 0;
          }));
}

std::optional<CallChain::value_type> wrapperCall(const ObjectInfo &Block, const Site *Use) {
  // A member's class answers for it, whoever asked for the object.
  if (Block.Name.contains("->") || Block.Name.contains('.'))
    return std::nullopt;
  const CallChain Calls = callsTo(Block.Allocated);
  std::optional<CallChain::value_type> Outermost;
  const Routine *Inner = Block.Allocated->user().In;
  for (const auto &Call :
       llvm::reverse(llvm::drop_begin(Calls, sharedCalls(Calls, callsTo(Use))))) {
    if (!handsOutPointers(*Inner))
      break;
    Outermost = Call;
    Inner = Call.first->In;
  }
  return Outermost;
}

const Site &originOf(const ObjectInfo &Block, const Site *Use) {
  const auto Call = wrapperCall(Block, Use);
  return Call ? *Call->first : Block.Allocated->user();
}

std::optional<size_t> parameterNamed(const Routine &In, llvm::StringRef Name) {
  for (const auto &[Position, Each] : llvm::enumerate(In.Code->Parameters))
    if (In.string(Each.Name) == Name)
      return Position;
  return std::nullopt;
}

const Site *passingCall(const Site &Use, llvm::StringRef Pointer, const Site *Allocated) {
  const CallChain Calls = callsTo(&Use);
  const Site *Outermost = nullptr;
  const Routine *Inner = Use.user().In;
  for (const Site *Call : llvm::make_first_range(
           llvm::reverse(llvm::drop_begin(Calls, sharedCalls(Calls, callsTo(Allocated)))))) {
    const llvm::StringRef Name = Pointer.ltrim("*&");
    const std::optional<size_t> Position = parameterNamed(*Inner, Name);
    if (Name.empty() || !Position || Call->At->Op != ir::Opcode::Call)
      break;
    Outermost = Call;
    Inner = Call->In;
    const std::vector<ir::Argument> &Given = Inner->Code->Calls[Call->At->Size].Arguments;
    Pointer = *Position < Given.size() ? Inner->string(Given[*Position].Text) : "";
  }
  return Outermost;
}

} // namespace memspace::checks
