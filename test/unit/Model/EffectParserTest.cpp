#include "Model/ApiTable.h"
#include <gtest/gtest.h>

namespace memspace::model {
namespace {

/// The effects as they are printed, or the error.
std::string parse(llvm::StringRef Text, llvm::ArrayRef<llvm::StringRef> Parameters = {}) {
  llvm::Expected<CallModel> Model = parseEffects(Text, Parameters);
  return Model ? printEffects(*Model) : llvm::toString(Model.takeError());
}

std::string declarationError(llvm::StringRef Text) {
  return llvm::toString(parseDeclarations(Text).takeError());
}

TEST(EffectParser, FillsEveryMember) {
  const CallModel Model = llvm::cantFail(parseEffects(
      "allocate(to=*1+16, space=pinned, family=delete[], bytes=#0x10, flags=*2+4:32, zeroed) "
      "status"));
  ASSERT_EQ(Model.Effects.size(), 1U);
  const Effect &Parsed = Model.Effects.front();
  EXPECT_EQ(Parsed.Action, Verb::Allocate);
  EXPECT_EQ(Parsed.Space, Space::Pinned);
  EXPECT_EQ(Parsed.Family, "delete[]");
  EXPECT_EQ(Parsed.To.Kind, Slot::Pointee);
  EXPECT_EQ(Parsed.To.Number, 1);
  EXPECT_EQ(Parsed.To.Offset, 16);
  EXPECT_EQ(Parsed.Bytes.Kind, Slot::Constant);
  EXPECT_EQ(Parsed.Bytes.Number, 16);
  EXPECT_EQ(Parsed.Flags.Kind, Slot::Pointee32);
  EXPECT_FALSE(Parsed.Count);
  EXPECT_TRUE(Parsed.Zeroed && Model.ReturnsStatus && Model.IsGpuCall);
}

TEST(EffectParser, IgnoresLayout) {
  EXPECT_EQ(parse("\n wait  release ( pointer = 0 ,\n family = pool::put )wait()"),
            "wait release(pointer=0, family=pool::put) wait");
  EXPECT_EQ(parse(""), "");
}

TEST(EffectParser, ResolvesParameterNames) {
  EXPECT_EQ(parse("alias(to=*out, pointer=in) status(to=*error:32)", {"in", "out", "error"}),
            "alias(to=*1, pointer=0) status(to=*2:32)");
}

TEST(EffectParser, GivesInterchangeableReleasesOneFamily) {
  EXPECT_EQ(parse("release(pointer=0, family=cuMemFree)"), "release(pointer=0, family=cudaFree)");
}

TEST(EffectParser, SaysWhatIsWrong) {
  const std::pair<const char *, const char *> Mistakes[] = {
      {"alocate(to=*0)", "in 'alocate(to=*0)': unknown effect 'alocate'; did you mean 'allocate'?"},
      {"release(pointer=0", "'release(' has no closing ')'"},
      {"wait, wait", "expected the name of an effect at ', wait'"},
      {"release(pointer=0)", "the key 'family' is missing"},
      {"query", "the key 'stream' or 'event' is missing"},
      {"retain(pointer=0, pointer=1)", "'pointer' is given twice"},
      {"retain(bytes=0)", "unknown key 'bytes'; expected one of pointer"},
      {"retain(pointer)", "'pointer' needs a value"},
      {"retain(pointer=-1)", "'-1' is no argument"},
      {"retain(pointer=99999999999999999999999)", "is no argument"},
      {"retain(pointer=block)", "no parameter names are declared"},
      {"retain(pointer=*0+x)", "expected an offset in bytes after '+', not 'x'"},
      {"retain(pointer=#)", "expected an integer after '#'"},
      {"escape(pointer=0, contents=1)", "'contents' takes no value"},
      {"allocate(to=result, space=gpu, family=f)", "unknown space 'gpu'; expected one of"},
      {"allocate(to=0, space=device, family=f)", "as in to=*0"},
      {"release(pointer=0, family=a b)", "'family' names the function"},
      {"copy(to=0, to-side=kind)", "the side 'kind' needs the key 'kind'"},
      {"status(to=1)", "status(to=*2:32)"},
  };
  for (const auto &[Text, Message] : Mistakes)
    EXPECT_NE(parse(Text).find(Message), std::string::npos) << Text << ": " << parse(Text);
  EXPECT_EQ(parse("retain(pointer=2)", {"a", "b"}),
            "in 'retain(pointer=2)': there is no argument 2; they count from 0 to 1");
}

TEST(Declarations, SplitsNamesFromEffects) {
  const llvm::StringMap<CallModel> Parsed = llvm::cantFail(parseDeclarations(
      "gpu::Pool::get(this, size): allocate(to=result, space=device, family=put, bytes=size);\n"
      "::put : release(pointer=0, family=put); trace:; flags: wait(stream=*0+8:32);\n"));
  ASSERT_EQ(Parsed.size(), 4U);
  EXPECT_EQ(printEffects(Parsed.at("gpu::Pool::get")),
            "allocate(to=result, bytes=1, space=device, family=put)");
  EXPECT_EQ(printEffects(Parsed.at("put")), "release(pointer=0, family=put)");
  EXPECT_EQ(printEffects(Parsed.at("trace")), "");
  EXPECT_EQ(printEffects(Parsed.at("flags")), "wait(stream=*0+8:32)");
  EXPECT_TRUE(llvm::cantFail(parseDeclarations(" ")).empty());
}

TEST(Declarations, SaysWhatIsWrong) {
  EXPECT_EQ(declarationError("ns::f wait"), "expected 'function: effects' at 'ns::f wait'");
  EXPECT_EQ(declarationError("f: wait; f: wait"), "'f' is declared twice");
  EXPECT_EQ(declarationError("void f: wait"), "'void f' is no function name");
  EXPECT_EQ(declarationError("f(void *p): wait"),
            "in 'f(void *p)': 'void *p' is no parameter name; leave out the types");
  EXPECT_EQ(declarationError("f: retain"), "f: in 'retain': the key 'pointer' is missing");
}

} // namespace
} // namespace memspace::model
