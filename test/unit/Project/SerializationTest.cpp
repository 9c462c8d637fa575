#include "IR/Serialization.h"
#include "IR/Archive.h"
#include "IR/Printer.h"
#include "IR/Verifier.h"
#include <gtest/gtest.h>

using namespace memspace;
using namespace memspace::ir;

static Module example() {
  Module Unit;
  Unit.Files = {"/a.cu"};
  Unit.Strings = {"", "main", std::string("a\0\xFF", 3)};
  Unit.PerThreadDefaultStream = true;
  Unit.Globals.emplace_back().Text = 2;
  Function &Main = Unit.Functions.emplace_back();
  Main.Name = 1;
  Main.Registers = 1;
  Main.Calls.emplace_back().Arguments.resize(2);
  Instruction Call;
  Call.Op = Opcode::Call;
  Call.Dest = 0;
  Call.Where = {0, 70000, 3};
  Call.Operands = {{Operand::FunctionAddress, 0},
                   {},
                   {Operand::Constant, INT64_MIN},
                   {Operand::GlobalAddress, 0}};
  Instruction Jump;
  Jump.Op = Opcode::Jump;
  Main.Blocks.emplace_back().Instructions = {Call, Jump};
  return Unit;
}

static std::string printed(const Module &Unit) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  print(Unit, Out, {/*System=*/true, /*Places=*/true});
  return Text;
}

TEST(Serialization, KeepsAModule) {
  llvm::Expected<Module> Copy = deserialize(serialize(example()));
  ASSERT_EQ(llvm::toString(Copy.takeError()), "");
  EXPECT_EQ(printed(*Copy), printed(example()));
  EXPECT_NE(printed(*Copy).find("call @main(-9223372036854775808, $0) ; a.cu:70000:3"),
            std::string::npos);
}

TEST(Serialization, RefusesTooFewBytesAndTooMany) {
  const std::string Bytes = serialize(example());
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_TRUE(llvm::errorToBool(deserialize(Bytes.substr(0, Size)).takeError())) << Size;
  EXPECT_TRUE(llvm::errorToBool(deserialize(Bytes + '\0').takeError()));
}

TEST(Serialization, RefusesNumbersThatDoNotFit) {
  uint8_t Small = 0;
  EXPECT_FALSE(fromBytes(toBytes(256U), Small));
  std::vector<int> Many;
  EXPECT_FALSE(fromBytes(toBytes(UINT64_MAX), Many));
}

TEST(Verifier, NamesEachKindOfFault) {
  const auto FaultAfter = [](void (*Damage)(std::vector<Instruction> &)) {
    Module Unit = example();
    Damage(Unit.Functions[0].Blocks[0].Instructions);
    return llvm::toString(verify(Unit));
  };
  const auto InMain = [](const char *Fault) {
    return "invalid IR: " + std::string(Fault) + " in 'main'";
  };
  EXPECT_EQ(FaultAfter([](auto &Code) { Code[0].Dest = 1; }), InMain("a register is out of range"));
  EXPECT_EQ(FaultAfter([](auto &Code) { Code[0].Text = 3; }), InMain("a string is out of range"));
  EXPECT_EQ(FaultAfter([](auto &Code) { Code[0].Where.File = 1; }),
            InMain("a file is out of range"));
  EXPECT_EQ(FaultAfter([](auto &Code) { Code[0].Size = -1; }), InMain("a call has no details"));
  EXPECT_EQ(FaultAfter([](auto &Code) { Code[1].Target = 1; }), InMain("a target is out of range"));
  EXPECT_EQ(FaultAfter([](auto &Code) { Code[0].Operands[3].Number = 1; }),
            InMain("an operand is out of range"));
  EXPECT_EQ(FaultAfter([](auto &Code) { Code[1].Op = Opcode::Branch; }),
            InMain("an operand is missing"));
  EXPECT_EQ(FaultAfter([](auto &Code) { Code.pop_back(); }),
            InMain("a block does not end in its only terminator"));
}
