#include "IR/Parser.h"
#include "IR/Limits.h"
#include "IR/Scanner.h"
#include "IR/Verifier.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include <map>

namespace memspace::ir {
namespace {

using namespace syntax;
using llvm::StringRef;

/// Clang counts the bits of an object in 64 bits, so no size, stride or offset is larger.
constexpr int64_t LargestSize = int64_t{1} << 61;

/// How the text refers to something: `f`, `f#2`, or a bare number if it has no name.
using Label = std::pair<std::string, uint32_t>;
using Scope = std::map<Label, uint32_t>;

class Parser {
public:
  explicit Parser(StringRef Text) : In(Text) {}

  llvm::Expected<Module> run(StringRef Path) {
    const Scanner Start = In;
    while (In.nextLine())
      declareLine();
    IsOwnSource = Unit.Files.empty();
    if (IsOwnSource)
      addFile(Path.str());
    if (!In.failed())
      In = Start;
    while (In.nextLine()) {
      parseLine();
      if (!In.atEndOfLine())
        In.fail("expected the end of the line");
    }
    finishFunction();
    if (In.failed())
      return llvm::createStringError(Path + ":" + In.fault());
    if (llvm::Error Fault = verify(Unit))
      return llvm::createStringError(Path + ": " + llvm::toString(std::move(Fault)));
    return std::move(Unit);
  }

private:
  /// The first pass, which lets a name be used before the line that defines it.
  void declareLine() {
    if (In.take("file"))
      addFile(In.string());
    else if (In.take("global"))
      define("$", Globals);
    else if (In.take("class"))
      define("", Classes);
    else if (In.take("function") || In.take("declare"))
      define("@", Functions);
  }

  void addFile(std::string Path) {
    const StringRef Name = llvm::sys::path::filename(Path);
    Files.try_emplace({Name.str(), ++FilesNamed[Name]}, Unit.Files.size());
    Unit.Files.push_back(std::move(Path));
  }

  StringId intern(StringRef Text) {
    const auto [Entry, Added] = Interned.try_emplace(Text, Unit.Strings.size());
    if (Added)
      Unit.Strings.push_back(Text.str());
    return Entry->second;
  }

  uint32_t count() { return In.number(0, UINT32_MAX); }
  uint32_t countAfter(StringRef Keyword) { return In.take(Keyword) ? count() : 0; }
  int64_t sizeAfter(StringRef Keyword, int64_t Least = 0) {
    return In.take(Keyword) ? In.number(Least, LargestSize) : 0;
  }
  StringId textAfter(StringRef Keyword) { return In.take(Keyword) ? intern(In.string()) : 0; }
  StringId optionalText() { return In.at('"') ? intern(In.string()) : 0; }

  Label label(StringRef Sigil) {
    In.expect(Sigil);
    if (In.atNumber())
      return {"", count()};
    std::string Name = In.name();
    return {std::move(Name), In.take("#") ? count() : 1};
  }

  Label define(StringRef Sigil, Scope &Names) {
    const Place Where = In.place();
    Label Name = label(Sigil);
    if (!Names.try_emplace(Name, Names.size()).second)
      In.fail(Where, describe(Sigil, Name) + " is defined twice");
    return Name;
  }

  uint32_t lookUp(StringRef Sigil, const Scope &Names) {
    const Place Where = In.place();
    const Label Name = label(Sigil);
    if (const auto Found = Names.find(Name); Found != Names.end())
      return Found->second;
    In.fail(Where, describe(Sigil, Name) + " is not defined");
    return 0;
  }

  static std::string describe(StringRef Sigil, const Label &Name) {
    std::string Text = "'" + Sigil.str() + Name.first;
    if (Name.first.empty() || Name.second != 1)
      Text += (Name.first.empty() ? "" : "#") + std::to_string(Name.second);
    return Text + "'";
  }

  template <typename T>
  void parseFlags(T &Flags, llvm::ArrayRef<llvm::StringLiteral> Names) {
    while (true) {
      const Place Where = In.place();
      std::optional<size_t> Bit = In.takeOneOf(Names);
      if (!Bit)
        Bit = In.takeNumbered("flag");
      if (!Bit)
        return;
      if (*Bit >= std::numeric_limits<T>::digits)
        return In.fail(Where, "this flag cannot stand here");
      Flags |= 1U << *Bit;
    }
  }

  Place placeOr(Place Default) {
    if (!In.take(";"))
      return Default;
    Place Where;
    Where.File = lookUp("", Files);
    In.expect(":");
    Where.Line = count();
    In.expect(":");
    Where.Column = count();
    return Where;
  }
  Place place() { return placeOr(IsOwnSource ? LineStart : Place()); }

  void parseLine() {
    LineStart = In.place();
    if (In.take("file"))
      In.string();
    else if (In.take("macro"))
      parseMacro();
    else if (In.take("release"))
      Unit.DeclaredReleases.push_back(intern(In.string()));
    else if (In.take("per-thread-default-stream"))
      Unit.PerThreadDefaultStream = true;
    else if (In.take("global"))
      parseGlobal();
    else if (In.take("class"))
      parseClass();
    else if (In.take("function"))
      parseFunction(/*Defines=*/true);
    else if (In.take("declare"))
      parseFunction(/*Defines=*/false);
    else if (Unit.Functions.empty())
      In.fail("expected a global, a class or a function");
    else if (In.take("local"))
      parseLocal();
    else if (In.take("argument"))
      parseArgument();
    else if (In.take("callee"))
      parseCallee();
    else if (const std::optional<BlockId> Id = In.takeNumbered("b"))
      parseBlock(*Id);
    else
      parseInstruction();
  }

  void parseMacro() {
    MacroStep &Step = Unit.Macros.emplace_back();
    In.expect(std::to_string(Unit.Macros.size()));
    Step.Outer = countAfter("in");
    Step.Spelled = place();
  }

  void parseGlobal() {
    Global &Variable = Unit.Globals.emplace_back();
    Variable.Name = intern(label("$").first);
    Variable.Size = sizeAfter("size");
    parseFlags(Variable.Flags, GlobalFlags);
    Variable.Text = optionalText();
    Variable.Symbol = textAfter("symbol");
    Variable.Where = place();
  }

  void parseClass() {
    Class &Type = Unit.Classes.emplace_back();
    Type.Name = intern(label("").first);
    In.expect(":");
    while (In.at('@'))
      Type.Methods.push_back(lookUp("@", Functions));
  }

  /// Reads up to and with the closing parenthesis.
  void parseList(llvm::function_ref<void()> ParseItem) {
    In.expect("(");
    if (In.take(")"))
      return;
    do
      ParseItem();
    while (In.take(","));
    In.expect(")");
  }

  void parseFunction(bool Defines) {
    finishFunction();
    Open = {};
    Open.Start = LineStart;
    Open.Defines = Defines;
    Function &Body = Unit.Functions.emplace_back();
    Body.Name = intern(label("@").first);
    parseList([&] {
      Parameter &Each = Body.Parameters.emplace_back();
      Each.Name = In.take("_") ? 0 : intern(In.name());
      parseFlags(Each.Flags, ArgumentFlags);
      Each.Size = countAfter("size");
    });
    parseFlags(Body.Flags, FunctionFlags);
    Body.Class = textAfter("class");
    Body.VirtualSlot = textAfter("slot");
    Body.Annotation = textAfter("effects");
    Body.Overrides = textAfter("overrides");
    Body.TemplateArguments = textAfter("template");
    Body.Symbol = textAfter("symbol");
    Open.CountsRegisters = In.peekWord() != "registers";
    Body.Registers = countAfter("registers");
    Body.Where = place();
  }

  void finishFunction() {
    if (Unit.Functions.empty())
      return;
    Function &Body = current();
    if (Open.Defines != Body.isDefined())
      In.fail(Open.Start,
              Open.Defines ? "the function has no blocks" : "the declaration has blocks");
    for (const auto &[Target, Where] : Open.Targets)
      if (Target >= Body.Blocks.size())
        In.fail(Where, "'b" + llvm::Twine(Target) + "' is not defined");
    for (const BlockId Id : Open.AllLive)
      Body.Blocks[Id].LiveRegisters = Body.Registers;
  }

  Function &current() { return Unit.Functions.back(); }

  void parseLocal() {
    Local &Variable = current().Locals.emplace_back();
    Variable.Name = intern(define("&", Open.Locals).first);
    Variable.Size = sizeAfter("size");
    Variable.Where = place();
  }

  void parseBlock(BlockId Id) {
    if (Id != current().Blocks.size())
      return In.fail(LineStart, "expected 'b" + llvm::Twine(current().Blocks.size()) + "'");
    In.expect(":");
    Open.Arguments.reset();
    if (In.peekWord() != "live")
      Open.AllLive.push_back(Id);
    current().Blocks.emplace_back().LiveRegisters = countAfter("live");
  }

  BlockId target() {
    const Place Where = In.place();
    const std::optional<BlockId> Id = In.takeNumbered("b");
    if (!Id)
      In.fail("expected a block");
    return Open.Targets.emplace_back(Id.value_or(0), Where).first;
  }

  Register parseRegister() {
    const Register Number = In.number(0, NoRegister - 1);
    if (Open.CountsRegisters)
      current().Registers = std::max(current().Registers, Number + 1);
    return Number;
  }

  std::optional<Operand> optionalOperand() {
    if (In.take("unknown"))
      return Operand();
    if (In.take("undefined"))
      return Operand{Operand::Undefined};
    if (In.take("result"))
      return Operand{Operand::ResultAddress};
    if (In.atNumber())
      return Operand{Operand::Constant, In.number(INT64_MIN, INT64_MAX)};
    if (In.take("%"))
      return Operand{Operand::Temporary, parseRegister()};
    if (In.at('&'))
      return Operand{Operand::LocalAddress, lookUp("&", Open.Locals)};
    if (In.at('$'))
      return Operand{Operand::GlobalAddress, lookUp("$", Globals)};
    if (In.at('@'))
      return Operand{Operand::FunctionAddress, lookUp("@", Functions)};
    if (In.take("type"))
      return Operand{Operand::DynamicType, lookUp("", Classes)};
    const bool IsBytes = In.take("bytes");
    if (!IsBytes && !In.take("pointer-bytes"))
      return std::nullopt;
    In.expect("(");
    const int64_t Number = In.number(INT64_MIN, INT64_MAX);
    In.expect(")");
    return Operand{IsBytes ? Operand::ByteCount : Operand::SizeOfPointer, Number};
  }

  Operand operand() {
    const std::optional<Operand> Value = optionalOperand();
    if (!Value)
      In.fail("expected an operand");
    return Value.value_or(Operand());
  }

  void parseCall(Instruction &Step) {
    Step.Operands = {operand(), Operand()};
    parseList([&] { Step.Operands.push_back(operand()); });
    if (In.take(Step.Op == Opcode::Launch ? "on" : "into"))
      Step.Operands[1] = operand();
    Step.Size = static_cast<int64_t>(current().Calls.size());
    current().Calls.emplace_back().Arguments.resize(Step.Operands.size() - FirstArgument);
    Open.Arguments = 0;
  }

  void parseOperands(Instruction &Step) {
    switch (Step.Op) {
    case Opcode::Call:
    case Opcode::Launch:
      return parseCall(Step);
    case Opcode::Jump:
      Step.Target = target();
      return;
    case Opcode::Branch:
      Step.Operands = {operand()};
      In.expect(",");
      Step.Target = target();
      In.expect(",");
      Step.Otherwise = target();
      return;
    case Opcode::Binary:
      Step.Operands = {operand()};
      if (const std::optional<size_t> Found = In.takeOneOf(OperatorNames))
        Step.Operation = static_cast<Operator>(*Found);
      else
        In.fail("expected an operator");
      Step.Operands.push_back(operand());
      break;
    default:
      if (const std::optional<Operand> First = optionalOperand())
        for (Step.Operands = {*First}; In.take(",");)
          Step.Operands.push_back(operand());
    }
    const bool MayGoBack = Step.Op == Opcode::Field || Step.Op == Opcode::Index;
    Step.Size =
        sizeAfter(Step.Op == Opcode::Field ? "offset" : "size", MayGoBack ? -LargestSize : 0);
  }

  void parseInstruction() {
    if (current().Blocks.empty())
      return In.fail("expected a local or 'b0:'");
    Open.Arguments.reset();
    Instruction &Step = current().Blocks.back().Instructions.emplace_back();
    if (In.take("%")) {
      Step.Dest = parseRegister();
      In.expect("=");
    }
    const std::optional<size_t> Op = In.takeOneOf(OpcodeNames);
    if (!Op)
      return In.fail("expected an instruction");
    Step.Op = static_cast<Opcode>(*Op);
    parseOperands(Step);
    parseFlags(Step.Flags, InstructionFlags);
    Step.Text = optionalText();
    Step.Macro = countAfter("macro");
    Step.Where = place();
  }

  void parseArgument() {
    if (!Open.Arguments || *Open.Arguments == current().Calls.back().Arguments.size())
      return In.fail(LineStart, "no argument of a call is left to describe");
    Argument &Each = current().Calls.back().Arguments[(*Open.Arguments)++];
    Each.Text = optionalText();
    parseFlags(Each.Flags, ArgumentFlags);
    Each.PointeeSize = countAfter("pointee");
    Each.InnerSize = countAfter("inner");
    Each.UnitSize = countAfter("unit");
    Each.Editable = placeOr({});
  }

  void parseCallee() {
    if (!Open.Arguments)
      return In.fail(LineStart, "there is no call to describe");
    current().Calls.back().Callee = optionalText();
    current().Calls.back().Editable = placeOr({});
  }

  /// What is kept about the last function until it ends.
  struct OpenFunction {
    Place Start;
    bool Defines = false;
    bool CountsRegisters = false;
    Scope Locals;
    std::vector<std::pair<BlockId, Place>> Targets;
    std::vector<BlockId> AllLive;
    std::optional<size_t> Arguments; ///< After a call, how many have been described.
  };

  Scanner In;
  Module Unit;
  llvm::StringMap<StringId> Interned{{"", 0}};
  llvm::StringMap<uint32_t> FilesNamed;
  Scope Files, Globals, Classes, Functions;
  OpenFunction Open;
  Place LineStart;
  bool IsOwnSource = false;
};

} // namespace

llvm::Expected<Module> parse(StringRef Text, StringRef Path) {
  if (Text.size() > limits::SourceBytes)
    return llvm::createStringError(Path + ": the text is longer than " +
                                   llvm::Twine(limits::SourceBytes) + " bytes");
  return Parser(Text).run(Path);
}

} // namespace memspace::ir
