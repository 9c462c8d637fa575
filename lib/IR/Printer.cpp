#include "IR/Printer.h"
#include "IR/Syntax.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

namespace memspace::ir {
namespace {

using namespace syntax;
using llvm::ArrayRef;
using llvm::StringLiteral;
using llvm::StringRef;

template <typename T>
const T *elementOrNull(const std::vector<T> &Elements, int64_t Index) {
  return Index >= 0 && static_cast<size_t>(Index) < Elements.size() ? &Elements[Index] : nullptr;
}

/// Tells apart the elements that share a name: the second `f` is `f#2`, and so on.
using Ordinals = std::vector<unsigned>;

template <typename T, typename Getter>
Ordinals ordinalsOf(const std::vector<T> &All, Getter NameOf) {
  llvm::StringMap<unsigned> Seen;
  Ordinals Result;
  for (const T &Each : All)
    Result.push_back(++Seen[NameOf(Each)]);
  return Result;
}

class Printer {
public:
  Printer(const Module &Unit, llvm::raw_ostream &Out, PrintOptions Options)
      : Unit(Unit), Out(Out), Options(Options), Globals(ordinals(Unit.Globals)),
        Functions(ordinals(Unit.Functions)), Classes(ordinals(Unit.Classes)),
        Files(ordinalsOf(Unit.Files,
                         [](StringRef Path) { return llvm::sys::path::filename(Path); })) {}

  void printModule() {
    if (Options.Places)
      printSources();
    if (Unit.PerThreadDefaultStream)
      Out << "per-thread-default-stream\n";
    for (size_t Index = 0; Index < Unit.Globals.size(); ++Index)
      printGlobal(Index);
    for (const auto &[Index, Type] : llvm::enumerate(Unit.Classes)) {
      printNamed("class ", Unit.Classes, Classes, static_cast<int64_t>(Index));
      Out << ':';
      for (const uint32_t Method : Type.Methods)
        printNamed(" @", Unit.Functions, Functions, Method);
      Out << '\n';
    }
    for (const auto &[Index, Each] : llvm::enumerate(Unit.Functions))
      if (Options.System || !Each.has(Function::System))
        printFunction(Index);
  }

private:
  StringRef text(StringId Id) const {
    return Id < Unit.Strings.size() ? Unit.string(Id) : "<bad string>";
  }

  template <typename T>
  Ordinals ordinals(const std::vector<T> &All) const {
    return ordinalsOf(All, [this](const T &Each) { return text(Each.Name); });
  }

  void printString(StringRef Text) {
    Out << '"';
    Out.write_escaped(Text) << '"';
  }

  void printName(StringRef Name, unsigned Ordinal = 1) {
    if (Options.Places && (Name.empty() || Name == "_" || wordLength(Name) != Name.size()))
      printString(Name);
    else
      Out << Name;
    if (Options.Places && Ordinal != 1)
      Out << '#' << Ordinal;
  }

  void printDetail(StringRef Label, uint32_t Number) {
    if (Options.Places && Number != 0)
      Out << ' ' << Label << ' ' << Number;
  }

  void printSources() {
    for (const std::string &Path : Unit.Files) {
      Out << "file ";
      printString(Path);
      Out << '\n';
    }
    for (const auto &[Index, Step] : llvm::enumerate(Unit.Macros)) {
      Out << "macro " << Index + 1;
      printDetail("in", Step.Outer);
      endLine(Step.Spelled);
    }
    for (const StringId Release : Unit.DeclaredReleases) {
      Out << "release ";
      printString(text(Release));
      Out << '\n';
    }
  }

  void printQuoted(StringRef Label, StringId Id) {
    if (Id == 0)
      return;
    Out << Label;
    printString(text(Id));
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
        File && Options.Places && Where.Line != 0) {
      Out << " ; ";
      printName(llvm::sys::path::filename(*File), Files[Where.File]);
      Out << ':' << Where.Line << ':' << Where.Column;
    }
    Out << '\n';
  }

  template <typename T>
  void printNamed(StringRef Sigil, const std::vector<T> &All, const Ordinals &Among,
                  int64_t Index) {
    Out << Sigil;
    const T *Element = elementOrNull(All, Index);
    if (!Element)
      Out << "<bad " << Index << '>';
    else if (Element->Name == 0)
      Out << Index;
    else
      printName(text(Element->Name), Among[Index]);
  }

  void printGlobal(size_t Index) {
    const Global &Variable = Unit.Globals[Index];
    printNamed("global $", Unit.Globals, Globals, static_cast<int64_t>(Index));
    Out << " size " << Variable.Size;
    printFlags(Variable.Flags, GlobalFlags);
    printQuoted(" ", Variable.Text);
    printQuoted(" symbol ", Variable.Symbol);
    endLine(Variable.Where);
  }

  void printFunction(size_t Position) {
    const Function &Body = Unit.Functions[Position];
    Current = &Body;
    Locals = ordinals(Body.Locals);
    printNamed(Body.isDefined() ? "\nfunction @" : "\ndeclare @", Unit.Functions, Functions,
               static_cast<int64_t>(Position));
    Out << '(';
    llvm::ListSeparator Comma;
    for (const Parameter &Each : Body.Parameters) {
      Out << Comma;
      if (Each.Name != 0)
        printName(text(Each.Name));
      else
        Out << '_';
      printFlags(Each.Flags, ArgumentFlags);
      printDetail("size", Each.Size);
    }
    Out << ')';
    printFlags(Body.Flags, FunctionFlags);
    printQuoted(" class ", Body.Class);
    printQuoted(" slot ", Body.VirtualSlot);
    printQuoted(" effects ", Body.Annotation);
    printQuoted(" overrides ", Body.Overrides);
    printQuoted(" template ", Body.TemplateArguments);
    printQuoted(" symbol ", Body.Symbol);
    printDetail("registers", Body.Registers);
    endLine(Body.Where);
    for (const auto &[Index, Variable] : llvm::enumerate(Body.Locals)) {
      printNamed("  local &", Body.Locals, Locals, static_cast<int64_t>(Index));
      Out << " size " << Variable.Size;
      endLine(Variable.Where);
    }
    for (const auto &[Index, Each] : llvm::enumerate(Body.Blocks)) {
      Out << 'b' << Index << ':';
      if (Options.Places)
        Out << " live " << Each.LiveRegisters;
      Out << '\n';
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
      printNamed("&", Current->Locals, Locals, Value.Number);
      return;
    case Operand::GlobalAddress:
      printNamed("$", Unit.Globals, Globals, Value.Number);
      return;
    case Operand::FunctionAddress:
      printNamed("@", Unit.Functions, Functions, Value.Number);
      return;
    case Operand::DynamicType:
      printNamed("type ", Unit.Classes, Classes, Value.Number);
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
      if (Each.UnitSize != 0)
        Out << " unit " << Each.UnitSize;
      endLine(Each.Editable);
    }
    if (Details.Callee != 0 || Details.Editable.Line != 0) {
      Out << "    callee";
      printQuoted(" ", Details.Callee);
      endLine(Details.Editable);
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
    printDetail("macro", Step.Macro);
    endLine(Step.Where);
    if (IsCall && Options.Places)
      if (const CallDetails *Details = elementOrNull(Current->Calls, Step.Size))
        printArguments(*Details);
  }

  const Module &Unit;
  llvm::raw_ostream &Out;
  PrintOptions Options;
  const Ordinals Globals, Functions, Classes, Files;
  Ordinals Locals;
  const Function *Current = nullptr;
};

} // namespace

void print(const Module &Unit, llvm::raw_ostream &Out, PrintOptions Options) {
  Printer(Unit, Out, Options).printModule();
}

} // namespace memspace::ir
