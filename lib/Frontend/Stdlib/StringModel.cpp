// A std::string is a number that stands for its text, so that it can serve as a key or a mode.
// Whatever changes the string is an unknown call, which forgets the number. Its second word points
// to its characters, once the program has asked for them.

#include "Frontend/Stdlib/ModelBody.h"

using namespace clang;

namespace memspace::frontend {

using ir::Intrinsic;

constexpr int64_t Characters = WordSize;

Operand textKey(ModelBody &Body, Stored Text) {
  if (isString(Text.Type))
    return Body.Code.loadWord(Text.Address);
  if (Text.Type->isArrayType())
    return Body.Lowering.intrinsic(Intrinsic::TextKey, Text.Address);
  if (Text.Type->isPointerType())
    return Body.Lowering.intrinsic(Intrinsic::TextKey, Body.Code.loadWord(Text.Address));
  return Body.Lowering.intrinsic(Intrinsic::Doubt);
}

static bool setText(ModelBody &Body, Operand Key) {
  if (Body.isConstructor()) {
    Body.Code.fill(
        Body.self(), unknown(),
        Body.Lowering.size(cast<CXXMethodDecl>(Body.Function)->getFunctionObjectParameterType()));
    Body.Code.storeWord(Body.self(), Characters, constant(0));
  }
  Body.Code.storeWord(Body.self(), 0, Key);
  Body.Code.ret(Body.self());
  return true;
}

static bool giveCharacters(ModelBody &Body) {
  Emitter &Code = Body.Code;
  Operand Self = Body.self();
  Operand Old = Code.loadWord(Self, Characters);
  Body.ifUncertain(Old, [&] {
    Operand Storage = Body.hostStorage();
    // After an unknown call, the program may still hold the same characters as another object.
    Body.ifCertain(
        Code.binary(ir::Operator::Equal, Old, constant(0)),
        [&] { Code.storeWord(Self, Characters, Storage); },
        [&] { Code.storeWord(Self, Characters, Body.Lowering.weakened(Storage)); });
  });
  if (!cast<CXXMethodDecl>(Body.Function)->isConst())
    Code.storeWord(Self, 0, Body.Lowering.intrinsic(Intrinsic::Doubt));
  Operand Start = Code.loadWord(Self, Characters);
  int64_t Stride = Body.Lowering.size(typeArgument(Body.Class, 0));
  return Body.returnWord(Body.count() == 0 ? Start : Code.index(Start, Body.scalar(0), Stride));
}

bool lowerString(ModelBody &Body) {
  if (!Body.Class)
    return Body.returnWord(
        Body.Code.binary(Body.is(OO_EqualEqual) ? ir::Operator::Equal : ir::Operator::NotEqual,
                         textKey(Body, Body.argument(0)), textKey(Body, Body.argument(1))));
  if (Body.is("c_str") || Body.is("data") || Body.is(OO_Subscript))
    return giveCharacters(Body);
  if (Body.isConstructor() && Body.count() > 1 && Body.type(0)->isPointerType() &&
      Body.type(1)->isIntegerType()) {
    Body.Code.load(Body.scalar(0), 1, ir::Instruction::Untracked);
    return setText(Body, Body.Lowering.intrinsic(Intrinsic::Doubt));
  }
  bool TakesWholeText =
      Body.count() == 1 || (Body.count() == 2 && className(Body.type(1)) == "allocator");
  if (!(Body.isConstructor() || Body.is(OO_Equal)) || !TakesWholeText)
    return Body.isDestructor();
  if (Body.type(0)->isPointerType())
    Body.Code.load(Body.scalar(0), 1, ir::Instruction::Untracked);
  return setText(Body, textKey(Body, Body.argument(0)));
}

} // namespace memspace::frontend
