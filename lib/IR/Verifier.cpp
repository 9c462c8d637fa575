#include "IR/Verifier.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

namespace memspace::ir {
namespace {

/// The engine allocates this many values for each call.
constexpr uint32_t MaxRegisters = 1U << 24;

size_t operandsNeeded(Opcode Op) {
  switch (Op) {
  case Opcode::Kill:
  case Opcode::Havoc:
  case Opcode::Jump:
  case Opcode::Unreachable:
    return 0;
  case Opcode::Move:
  case Opcode::Field:
  case Opcode::Narrow:
  case Opcode::Load:
  case Opcode::Branch:
  case Opcode::Return:
    return 1;
  case Opcode::Index:
  case Opcode::Binary:
  case Opcode::Store:
  case Opcode::Copy:
  case Opcode::Fill:
  case Opcode::Call:
  case Opcode::Launch:
    return 2;
  }
  return 0;
}

bool isTerminator(Opcode Op) {
  return llvm::is_contained({Opcode::Jump, Opcode::Branch, Opcode::Return, Opcode::Unreachable},
                            Op);
}

bool isBelow(int64_t Index, size_t Size) { return Index >= 0 && static_cast<size_t>(Index) < Size; }

class Verifier {
public:
  explicit Verifier(const Module &Unit) : Unit(Unit) {}

  llvm::Error run() {
    require(!Unit.Strings.empty() && Unit.Strings.front().empty(), "string zero is not empty");
    require(!Unit.Files.empty(), "there is no main file");
    for (const StringId Release : Unit.DeclaredReleases)
      checkStrings({Release});
    for (const auto &[Index, Step] : llvm::enumerate(Unit.Macros)) {
      checkPlace(Step.Spelled);
      require(Step.Outer <= Index, "a macro's outer step does not come before it");
    }
    for (const Global &Variable : Unit.Globals) {
      checkStrings({Variable.Name, Variable.Symbol, Variable.Text});
      checkPlace(Variable.Where);
    }
    for (const Class &Type : Unit.Classes) {
      checkStrings({Type.Name});
      for (const uint32_t Method : Type.Methods)
        require(Method < Unit.Functions.size(), "a class's method is out of range");
    }
    for (const Function &Each : Unit.Functions)
      checkFunction(Each);
    return Fault.empty() ? llvm::Error::success() : llvm::createStringError("invalid IR: " + Fault);
  }

private:
  bool require(bool Holds, const char *Otherwise) {
    if (!Holds && Fault.empty()) {
      Fault = Otherwise;
      if (Current && Current->Name < Unit.Strings.size())
        Fault += " in '" + Unit.Strings[Current->Name] + "'";
    }
    return Holds;
  }

  void checkStrings(std::initializer_list<StringId> Ids) {
    for (const StringId Id : Ids)
      require(Id < Unit.Strings.size(), "a string is out of range");
  }

  void checkPlace(Place Where) {
    require(Where.File < Unit.Files.size(), "a file is out of range");
  }

  void checkFunction(const Function &Body) {
    Current = &Body;
    checkStrings({Body.Name, Body.Symbol, Body.Class, Body.VirtualSlot, Body.Annotation,
                  Body.Overrides, Body.TemplateArguments});
    checkPlace(Body.Where);
    require(Body.Registers <= MaxRegisters, "there are too many registers");
    require(!Body.isDefined() || Body.Parameters.size() <= Body.Locals.size(),
            "a parameter has no local");
    for (const Parameter &Each : Body.Parameters)
      checkStrings({Each.Name});
    for (const Local &Variable : Body.Locals) {
      checkStrings({Variable.Name});
      checkPlace(Variable.Where);
    }
    for (const CallDetails &Details : Body.Calls) {
      checkStrings({Details.Callee});
      checkPlace(Details.Editable);
      for (const Argument &Each : Details.Arguments) {
        checkStrings({Each.Text});
        checkPlace(Each.Editable);
      }
    }
    for (const Block &Each : Body.Blocks) {
      require(!Each.Instructions.empty(), "a block is empty");
      for (const Instruction &Step : Each.Instructions) {
        require(isTerminator(Step.Op) == (&Step == &Each.Instructions.back()),
                "a block does not end in its only terminator");
        checkInstruction(Step);
      }
    }
  }

  void checkInstruction(const Instruction &Step) {
    require(Step.Op <= Opcode::LastOpcode, "an opcode is unknown");
    require(Step.Operation <= Operator::LastOperator, "an operator is unknown");
    require(Step.Dest == NoRegister || Step.Dest < Current->Registers,
            "a register is out of range");
    require(Step.Dest != NoRegister || Step.Op > Opcode::Load, "a result has no register");
    require(Step.Op != Opcode::Kill ||
                llvm::all_of(Step.Operands,
                             [](Operand Ended) { return Ended.Kind == Operand::LocalAddress; }),
            "something other than a local is killed");
    require(Step.Operands.size() >= operandsNeeded(Step.Op), "an operand is missing");
    checkStrings({Step.Text});
    checkPlace(Step.Where);
    require(Step.Macro <= Unit.Macros.size(), "a macro is out of range");
    for (const Operand Value : Step.Operands)
      require(isValid(Value), "an operand is out of range");
    if (Step.Op == Opcode::Jump || Step.Op == Opcode::Branch)
      require(Step.Target < Current->Blocks.size() &&
                  (Step.Op == Opcode::Jump || Step.Otherwise < Current->Blocks.size()),
              "a target is out of range");
    if ((Step.Op == Opcode::Call || Step.Op == Opcode::Launch) &&
        require(isBelow(Step.Size, Current->Calls.size()), "a call has no details"))
      require(Current->Calls[Step.Size].Arguments.size() + FirstArgument == Step.Operands.size(),
              "a call's details do not match its arguments");
  }

  bool isValid(Operand Value) const {
    switch (Value.Kind) {
    case Operand::Temporary:
      return isBelow(Value.Number, Current->Registers);
    case Operand::LocalAddress:
      return isBelow(Value.Number, Current->Locals.size());
    case Operand::GlobalAddress:
      return isBelow(Value.Number, Unit.Globals.size());
    case Operand::FunctionAddress:
      return isBelow(Value.Number, Unit.Functions.size());
    case Operand::DynamicType:
      return isBelow(Value.Number, Unit.Classes.size());
    default:
      return Value.Kind <= Operand::LastKind;
    }
  }

  const Module &Unit;
  const Function *Current = nullptr;
  std::string Fault;
};

} // namespace

llvm::Error verify(const Module &Unit) { return Verifier(Unit).run(); }

} // namespace memspace::ir
