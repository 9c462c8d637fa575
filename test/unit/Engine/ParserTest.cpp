#include "IR/Parser.h"
#include "IR/Limits.h"
#include "IR/Printer.h"
#include "IR/Serialization.h"
#include "Random.h"
#include "llvm/ADT/STLExtras.h"

using namespace memspace;
using namespace memspace::ir;
using namespace memspace::test;

namespace {

std::string printed(const Module &Unit) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  print(Unit, Out, {/*System=*/true, /*Places=*/true});
  return Text;
}

std::string errorIn(llvm::StringRef Text) {
  return llvm::toString(parse(Text, "t.ir").takeError());
}

/// Makes a valid module that uses every field, with names that clash or look like syntax.
class Generator {
public:
  /// Strings get their numbers from Order, which is all that a module's text does not say.
  Generator(Random Dice, std::vector<std::string> Order) : Dice(Dice) {
    Unit.Strings = std::move(Order);
  }

  Module run() {
    Unit.Files = {"/src/a.cu", "/other/a.cu", "/my dir/3d \"x\".h"};
    Unit.PerThreadDefaultStream = Dice.oneIn(2);
    Unit.DeclaredReleases = {text(), text()};
    Unit.Macros = {{place(), 0}, {place(), Dice.below(2)}};
    for (int Each = 0; Each < Count; ++Each) {
      Unit.Globals.push_back({text(), text(), text(), byte(), Dice.below(99), place()});
      Unit.Classes.push_back({text(), {Dice.below(Count), Dice.below(Count)}});
      Unit.Functions.push_back(function());
    }
    return Unit;
  }

private:
  static constexpr int Count = 4;

  uint8_t byte() { return Dice.below(256); }
  Place place() {
    return Dice.oneIn(3) ? Place() : Place{Dice.below(3), 1 + Dice.below(99), Dice.below(99)};
  }

  StringId text() {
    const std::string Text =
        Dice.among<std::string>({"", "", "f", "f", "A::~A", "(start)", "operator<", "_", "7", "f#2",
                                 "a:", "size", "b0", "a; b // c", "\"\\\n\t\r",
                                 std::string("\0\xFF"
                                             "1",
                                             3)});
    if (!llvm::is_contained(Unit.Strings, Text))
      Unit.Strings.push_back(Text);
    return llvm::find(Unit.Strings, Text) - Unit.Strings.begin();
  }

  Operand operand() {
    const auto Kind = static_cast<Operand::KindType>(Dice.below(Operand::LastKind + 1));
    if (Kind == Operand::Unknown || Kind == Operand::Undefined || Kind == Operand::ResultAddress)
      return {Kind};
    return {Kind, Kind < Operand::Temporary ? Dice.among<int64_t>({INT64_MIN, -1, 0, INT64_MAX})
                                            : Dice.below(Count)};
  }

  Function function() {
    Function Body{text(), text(),  text(), text(), text(), text(), text(), Dice.below(1U << 31),
                  Count,  place(), {},     {},     {},     {}};
    for (unsigned Left = Dice.below(3); Left != 0; --Left)
      Body.Parameters.push_back({text(), byte(), Dice.below(9)});
    if (Dice.oneIn(4))
      return Body;
    for (int Each = 0; Each < Count; ++Each) {
      Body.Locals.push_back({text(), Dice.below(9), place()});
      Body.Blocks.push_back({Dice.below(Count),
                             {instruction(Body, Opcode::Move, Opcode::Launch),
                              instruction(Body, Opcode::Jump, Opcode::LastOpcode)}});
    }
    return Body;
  }

  Instruction instruction(Function &Body, Opcode First, Opcode Last) {
    Instruction Step;
    Step.Op = static_cast<Opcode>(Dice.between(static_cast<int>(First), static_cast<int>(Last)));
    Step.Flags = byte();
    Step.Dest = Step.Op > Opcode::Load && Dice.oneIn(2) ? NoRegister : Dice.below(Count);
    Step.Text = text();
    Step.Where = place();
    Step.Macro = Dice.below(3);
    Step.Operands = {operand(), operand()};
    switch (Step.Op) {
    case Opcode::Jump:
      Step.Operands.clear();
      Step.Target = Dice.below(Count);
      break;
    case Opcode::Branch:
      Step.Operands.pop_back();
      Step.Target = Dice.below(Count);
      Step.Otherwise = Dice.below(Count);
      break;
    case Opcode::Call:
    case Opcode::Launch:
      Step.Size = static_cast<int64_t>(Body.Calls.size());
      Body.Calls.push_back({text(), place(), {}});
      for (unsigned Left = Dice.below(3); Left != 0; --Left) {
        Step.Operands.push_back(operand());
        Argument &Each = Body.Calls.back().Arguments.emplace_back();
        Each.Text = text();
        Each.Flags = Dice.below(1U << 16);
        Each.PointeeSize = Dice.below(9);
        Each.InnerSize = Dice.below(9);
        Each.UnitSize = Dice.below(9);
        Each.Editable = place();
      }
      break;
    case Opcode::Binary:
      Step.Operation =
          static_cast<Operator>(Dice.between(0, static_cast<int>(Operator::LastOperator)));
      break;
    case Opcode::Field:
    case Opcode::Index:
      Step.Size = Dice.between(-8, 8);
      break;
    case Opcode::Kill:
      Step.Operands.assign(Dice.below(3), {Operand::LocalAddress, Dice.below(Count)});
      break;
    case Opcode::Havoc:
      Step.Operands.resize(Dice.below(3));
      [[fallthrough]];
    default:
      Step.Size = Dice.below(9);
    }
    return Step;
  }

  Random Dice;
  Module Unit;
};

constexpr llvm::StringLiteral Short = R"(// Adds one.
function @f(n)
  local &n size 4
b0:
  %2 = load &n size 4 // No place.
  call @g(%2, 1) ; t.ir:70:9
    argument "n"
  return %2
declare @g(_, _)
)";

} // namespace

TEST(Parser, ReadsBackEveryFieldThatWasPrinted) {
  forSeeds(300, [](Random &Dice) {
    const std::string Text = printed(Generator(Dice, {""}).run());
    llvm::Expected<Module> Copy = parse(Text, "t.ir");
    ASSERT_EQ(llvm::toString(Copy.takeError()), "") << Text;
    EXPECT_EQ(printed(*Copy), Text);
    EXPECT_TRUE(serialize(*Copy) == serialize(Generator(Dice, Copy->Strings).run())) << Text;
  });
}

TEST(Parser, FillsInWhatATestLeavesOut) {
  llvm::Expected<Module> Unit = parse(Short, "/t.ir");
  ASSERT_EQ(llvm::toString(Unit.takeError()), "");
  EXPECT_EQ(printed(*Unit), R"(file "/t.ir"

function @f(n) registers 3 ; t.ir:2:1
  local &n size 4 ; t.ir:3:3
b0: live 3
  %2 = load &n size 4 ; t.ir:5:3
  call @g(%2, 1) ; t.ir:70:9
    argument "n"
    argument
  return %2 ; t.ir:8:3

declare @g(_, _) ; t.ir:9:1
)");
}

TEST(Parser, TakesAByteOrderMarkAndCarriageReturns) {
  std::string Saved = "\xEF\xBB\xBF";
  for (const char Each : Short)
    Saved += Each == '\n' ? "\r\n" : std::string(1, Each);
  EXPECT_EQ(printed(llvm::cantFail(parse(Saved, "t.ir"))),
            printed(llvm::cantFail(parse(Short, "t.ir"))));
}

TEST(Parser, SaysWhereTheTextIsWrong) {
  EXPECT_EQ(errorIn("\n  nonsense"), "t.ir:2:3: expected a global, a class or a function");
  EXPECT_EQ(errorIn("global $a\nglobal $a"), "t.ir:2:8: '$a' is defined twice");
  EXPECT_EQ(errorIn("global $a \"text"), "t.ir:1:11: the string does not end");
  EXPECT_EQ(errorIn("global $a \"a\\777\""), "t.ir:1:13: unknown escape");
  EXPECT_EQ(errorIn("global $a ; b.cu:1:1"), "t.ir:1:13: 'b.cu' is not defined");
  EXPECT_EQ(errorIn("declare @f(a address-of)"), "t.ir:1:14: this flag cannot stand here");
  EXPECT_EQ(errorIn("declare @f(a"), "t.ir:1:13: expected ')'");
  EXPECT_EQ(errorIn("function @f()"), "t.ir:1:1: the function has no blocks");
  EXPECT_EQ(errorIn("function @f()\nreturn 0"), "t.ir:2:1: expected a local or 'b0:'");

  const auto InBody = [](const std::string &Line) {
    return errorIn("function @f()\nb0:\n" + Line);
  };
  EXPECT_EQ(InBody("return 0"), "");
  EXPECT_EQ(InBody("%0 = lode 0"), "t.ir:3:6: expected an instruction");
  EXPECT_EQ(InBody("return 0 pointr"), "t.ir:3:10: expected the end of the line");
  EXPECT_EQ(InBody("return &x"), "t.ir:3:8: '&x' is not defined");
  EXPECT_EQ(InBody("call @f#2()"), "t.ir:3:6: '@f#2' is not defined");
  EXPECT_EQ(InBody("binary 1 ? 2"), "t.ir:3:10: expected an operator");
  EXPECT_EQ(InBody("store 1,"), "t.ir:3:9: expected an operand");
  EXPECT_EQ(InBody("branch 1, b0, b1"), "t.ir:3:15: 'b1' is not defined");
  EXPECT_EQ(InBody("call @f()\nargument"), "t.ir:4:1: no argument of a call is left to describe");
  EXPECT_EQ(InBody("callee"), "t.ir:3:1: there is no call to describe");
}

TEST(Parser, VerifiesWhatItHasRead) {
  EXPECT_EQ(errorIn("function @f()\nb0:\n%0 = move 1"),
            "t.ir: invalid IR: a block does not end in its only terminator in 'f'");
  EXPECT_EQ(errorIn("function @f()\nb0:\nmove 1\nreturn 0"),
            "t.ir: invalid IR: a result has no register in 'f'");
  EXPECT_EQ(errorIn("function @f()\nb0:\nkill 5\nreturn 0"),
            "t.ir: invalid IR: something other than a local is killed in 'f'");
  EXPECT_EQ(errorIn("function @f() registers 1\nb0:\nreturn %1"),
            "t.ir: invalid IR: an operand is out of range in 'f'");
}

TEST(Parser, RefusesAbsurdSizes) {
  EXPECT_EQ(errorIn("function @f()\nb4000000000:"), "t.ir:2:1: expected 'b0'");
  EXPECT_EQ(errorIn("function @f()\nb0:\nreturn %4000000000"),
            "t.ir: invalid IR: there are too many registers in 'f'");
  for (const std::string Size : {"-1", "9223372036854775807", "99999999999999999999999"})
    EXPECT_EQ(errorIn("global $a size " + Size),
              "t.ir:1:16: expected a number from 0 to 2305843009213693952");
  // Pages that are never touched cost nothing.
  const std::unique_ptr<char[]> Huge(new char[limits::SourceBytes + 1]);
  EXPECT_EQ(errorIn({Huge.get(), limits::SourceBytes + 1}),
            "t.ir: the text is longer than 1073741824 bytes");
}

TEST(Parser, GivesAnErrorOrAValidModuleForDamagedText) {
  forSeeds(1000, [](Random &Dice) {
    std::string Text = printed(Generator(Dice, {""}).run());
    const size_t Where = Dice.below(Text.size()), Length = Dice.below(12);
    Text.replace(Where, Length,
                 Dice.among<const char *>({"", "\n", "\"", "\\", "9", "-", "\nb0:"}));
    llvm::Expected<Module> Unit = parse(Text, "t.ir");
    if (Unit)
      EXPECT_EQ(errorIn(printed(*Unit)), "");
    else
      EXPECT_EQ(llvm::toString(Unit.takeError()).substr(0, 5), "t.ir:");
  });
}
