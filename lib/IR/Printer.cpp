#include "IR/Printer.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace memspace::ir {
namespace {

using llvm::ArrayRef;
using llvm::StringLiteral;
using llvm::StringRef;

constexpr StringLiteral OpcodeNames[] = {
    "move", "field", "index", "binary", "narrow", "load",   "store",  "copy",       "fill",
    "kill", "havoc", "call",  "launch", "jump",   "branch", "return", "unreachable"};
static_assert(std::size(OpcodeNames) == static_cast<size_t>(Opcode::LastOpcode) + 1);

constexpr StringLiteral OperatorNames[] = {"+", "-", "*",  "/",  "%", "<<", ">>", "&",
                                           "|", "^", "==", "!=", "<", "<=", ">",  ">="};
static_assert(std::size(OperatorNames) == static_cast<size_t>(Operator::LastOperator) + 1);

// Each list of flags is in the order of its bits.
constexpr StringLiteral InstructionFlags[] = {"unsigned",  "untracked",   "pointer",
                                              "volatile",  "loop-test",   "virtual",
                                              "discarded", "tests-status"};
constexpr StringLiteral ArgumentFlags[] = {
    "address",    "aggregate",  "read-only",      "to-pointer",
    "to-record",  "reference",  "holds-pointers", "inner-holds-pointers",
    "address-of", "one-object", "uses-sizeof"};
constexpr StringLiteral FunctionFlags[] = {
    "system",          "shareable",        "instantiation", "kernel",        "device-only",
    "no-return",       "method",           "constructor",   "destructor",    "private",
    "initializer",     "finalizer",        "device-policy", "host-policy",   "typed",
    "returns-integer", "returns-pointers", "third-party",   "smart-pointer", "no-sync-policy",
    "host-and-device"};
constexpr StringLiteral GlobalFlags[] = {"defined", "constant", "device", "managed", "literal"};

template <typename T>
const T *elementOrNull(const std::vector<T> &Elements, int64_t Index) {
  return Index >= 0 && static_cast<size_t>(Index) < Elements.size() ? &Elements[Index] : nullptr;
}

class Printer {
public:
  Printer(const Module &Unit, llvm::raw_ostream &Out, PrintOptions Options)
      : Unit(Unit), Out(Out), Options(Options) {}

  void printModule() {
    if (Unit.PerThreadDefaultStream)
      Out << "per-thread-default-stream\n";
    for (size_t Index = 0; Index < Unit.Globals.size(); ++Index)
      printGlobal(Index);
    for (const Class &Type : Unit.Classes) {
      Out << "class " << text(Type.Name) << ':';
      for (const uint32_t Method : Type.Methods)
        printNamed(" @", Unit.Functions, Method);
      Out << '\n';
    }
    for (const Function &Each : Unit.Functions)
      if (Options.System || !Each.has(Function::System))
        printFunction(Each);
  }

private:
  StringRef text(StringId Id) const {
    return Id < Unit.Strings.size() ? Unit.string(Id) : "<bad string>";
  }

  void printQuoted(StringRef Label, StringId Id) {
    if (Id == 0)
      return;
    Out << Label << '"';
    Out.write_escaped(text(Id)) << '"';
  }

  void printFlags(uint32_t Flags, ArrayRef<StringLiteral> Names) {
    for (unsigned Bit = 0; Bit < 32; ++Bit) {
      if (((Flags >> Bit) & 1U) == 0)
        continue;
      if (Bit < Names.size())
        Out << ' ' << Names[Bit];
      else
        Out << " flag" << Bit;
    }
  }

  void endLine(Place Where) {
    if (const std::string *File = elementOrNull(Unit.Files, Where.File);
        File && Options.Places && Where.Line != 0)
      Out << " ; " << llvm::sys::path::filename(*File) << ':' << Where.Line << ':' << Where.Column;
    Out << '\n';
  }

  template <typename T>
  void printNamed(StringRef Sigil, const std::vector<T> &All, int64_t Index) {
    Out << Sigil;
    const T *Element = elementOrNull(All, Index);
    if (!Element)
      Out << "<bad " << Index << '>';
    else if (Element->Name == 0)
      Out << Index;
    else
      Out << text(Element->Name);
  }

  void printGlobal(size_t Index) {
    const Global &Variable = Unit.Globals[Index];
    printNamed("global $", Unit.Globals, static_cast<int64_t>(Index));
    Out << " size " << Variable.Size;
    printFlags(Variable.Flags, GlobalFlags);
    printQuoted(" ", Variable.Text);
    printQuoted(" symbol ", Variable.Symbol);
    endLine(Variable.Where);
  }

  void printFunction(const Function &Body) {
    Current = &Body;
    Out << (Body.isDefined() ? "\nfunction @" : "\ndeclare @") << text(Body.Name) << '(';
    llvm::ListSeparator Comma;
    for (const Parameter &Each : Body.Parameters) {
      Out << Comma << (Each.Name != 0 ? text(Each.Name) : "_");
      printFlags(Each.Flags, ArgumentFlags);
    }
    Out << ')';
    printFlags(Body.Flags, FunctionFlags);
    printQuoted(" class ", Body.Class);
    printQuoted(" slot ", Body.VirtualSlot);
    printQuoted(" effects ", Body.Annotation);
    printQuoted(" symbol ", Body.Symbol);
    endLine(Body.Where);
    for (const auto &[Index, Variable] : llvm::enumerate(Body.Locals)) {
      printNamed("  local &", Body.Locals, static_cast<int64_t>(Index));
      Out << " size " << Variable.Size;
      endLine(Variable.Where);
    }
    for (const auto &[Index, Each] : llvm::enumerate(Body.Blocks)) {
      Out << 'b' << Index << ":\n";
      for (const Instruction &Step : Each.Instructions)
        printInstruction(Step);
    }
  }

  void printOperand(Operand Value) {
    switch (Value.Kind) {
    case Operand::Unknown:
      Out << "unknown";
      return;
    case Operand::Undefined:
      Out << "undefined";
      return;
    case Operand::Constant:
      Out << Value.Number;
      return;
    case Operand::ByteCount:
      Out << "bytes(" << Value.Number << ')';
      return;
    case Operand::SizeOfPointer:
      Out << "pointer-bytes(" << Value.Number << ')';
      return;
    case Operand::Temporary:
      Out << '%' << Value.Number;
      return;
    case Operand::LocalAddress:
      printNamed("&", Current->Locals, Value.Number);
      return;
    case Operand::GlobalAddress:
      printNamed("$", Unit.Globals, Value.Number);
      return;
    case Operand::FunctionAddress:
      printNamed("@", Unit.Functions, Value.Number);
      return;
    case Operand::DynamicType:
      printNamed("type ", Unit.Classes, Value.Number);
      return;
    case Operand::ResultAddress:
      Out << "result";
      return;
    }
  }

  void printOperands(ArrayRef<Operand> Values, StringRef Separator = ", ") {
    llvm::interleave(Values, Out, [this](Operand Value) { printOperand(Value); }, Separator);
  }

  void printCall(const Instruction &Step) {
    printOperand(Step.Operands[0]);
    Out << '(';
    printOperands(ArrayRef(Step.Operands).drop_front(FirstArgument));
    Out << ')';
    if (Step.Op == Opcode::Launch || Step.Operands[1].Kind != Operand::Unknown) {
      Out << (Step.Op == Opcode::Launch ? " on " : " into ");
      printOperand(Step.Operands[1]);
    }
  }

  void printArguments(const CallDetails &Details) {
    for (const Argument &Each : Details.Arguments) {
      Out << "    argument";
      printQuoted(" ", Each.Text);
      printFlags(Each.Flags, ArgumentFlags);
      if (Each.PointeeSize != 0)
        Out << " pointee " << Each.PointeeSize;
      if (Each.InnerSize != 0)
        Out << " inner " << Each.InnerSize;
      endLine(Each.Editable);
    }
  }

  void printInstruction(const Instruction &Step) {
    Out << "  ";
    if (Step.Dest != NoRegister)
      Out << '%' << Step.Dest << " = ";
    Out << OpcodeNames[static_cast<size_t>(Step.Op)] << (Step.Operands.empty() ? "" : " ");
    const bool IsCall = (Step.Op == Opcode::Call || Step.Op == Opcode::Launch) &&
                        Step.Operands.size() >= FirstArgument;
    if (IsCall)
      printCall(Step);
    else if (Step.Op == Opcode::Binary)
      printOperands(Step.Operands,
                    (" " + OperatorNames[static_cast<size_t>(Step.Operation)] + " ").str());
    else
      printOperands(Step.Operands);

    if (Step.Op == Opcode::Jump)
      Out << " b" << Step.Target;
    else if (Step.Op == Opcode::Branch)
      Out << ", b" << Step.Target << ", b" << Step.Otherwise;
    else if (Step.Op == Opcode::Field)
      Out << " offset " << Step.Size;
    else if (!IsCall && Step.Size != 0)
      Out << " size " << Step.Size;
    printFlags(Step.Flags, InstructionFlags);
    printQuoted(" ", Step.Text);
    endLine(Step.Where);
    if (IsCall && Options.Places)
      if (const CallDetails *Details = elementOrNull(Current->Calls, Step.Size))
        printArguments(*Details);
  }

  const Module &Unit;
  llvm::raw_ostream &Out;
  PrintOptions Options;
  const Function *Current = nullptr;
};

} // namespace

void print(const Module &Unit, llvm::raw_ostream &Out, PrintOptions Options) {
  Printer(Unit, Out, Options).printModule();
}

} // namespace memspace::ir
