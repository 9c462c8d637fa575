// What only the place of a call tells about it: the types of its arguments, a format, a lambda.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Stdlib/Library.h"
#include "Frontend/Stdlib/ModelBody.h"
#include "Frontend/Walk.h"
#include "Model/Names.h"
#include "clang/AST/FormatString.h"

using namespace clang;

namespace memspace::frontend {

std::optional<Operand> FunctionLowering::lowerBuiltin(const CallExpr *Call,
                                                      const FunctionDecl *Callee) {
  StringRef Name = identifier(Callee);
  unsigned Count = Call->getNumArgs();
  if (isOneOf(Name, {"__builtin_is_constant_evaluated", "__builtin_constant_p"}))
    return constant(0);
  if (Count == 0)
    return std::nullopt;
  if (isOneOf(Name, {"__builtin_expect", "__builtin_addressof", "__builtin_launder",
                     "__builtin_assume_aligned"}) ||
      (Count == 1 && Callee->isInStdNamespace() &&
       isOneOf(Name, {"move", "forward", "move_if_noexcept", "addressof", "__addressof", "as_const",
                      "launder"})))
    return evaluate(Call->getArg(0));
  if (Name == "__builtin_assume")
    return unknown();
  if (isOneOf(Name, {"alloca", "__builtin_alloca"}) && Callee->getBuiltinID() != 0) {
    value(Call->getArg(0));
    return Code.local(0, 0);
  }
  if (Count == 2 && Callee->getOverloadedOperator() == OO_New &&
      Callee->isReservedGlobalPlacementOperator())
    return value(Call->getArg(1));
  if (Name == "atexit" && Builder.isSystem(Callee)) {
    runAtExit(value(Call->getArg(0)));
    return constant(0);
  }
  if (Name == "pthread_once" && Count == 2 && Builder.isSystem(Callee)) {
    Operand Flag = value(Call->getArg(0)), Action = value(Call->getArg(1));
    at(Call->getBeginLoc());
    runOnce(Code, Flag, [&] { Code.call(ir::Opcode::Call, Action, unknown(), {}, {}); });
    return constant(0);
  }
  return std::nullopt;
}

void FunctionLowering::readString(const CallExpr *Call, const CallSite &Site, unsigned Index) {
  at(Call->getArg(Index)->getBeginLoc());
  Code.load(Site.Arguments[Index], 1, ir::Instruction::Untracked,
            Site.Details.Arguments[Index].Text);
}

namespace {

/// Finds the arguments that a format prints with `%s`.
struct PrintedStrings : analyze_format_string::FormatStringHandler {
  bool HandlePrintfSpecifier(const analyze_printf::PrintfSpecifier &Specifier, const char *,
                             unsigned, const TargetInfo &) override {
    if (Specifier.getConversionSpecifier().getKind() ==
        analyze_format_string::ConversionSpecifier::sArg)
      Indices.push_back(Specifier.getArgIndex());
    return true;
  }

  SmallVector<unsigned> Indices;
};

} // namespace

void FunctionLowering::readPrintedStrings(const CallExpr *Call, const CallSite &Site) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  unsigned Next = Callee->getNumParams();
  if (Next == 0 || Next > Call->getNumArgs() || Site.Arguments.size() != Call->getNumArgs())
    return;
  if (QualType Last = Callee->getParamDecl(Next - 1)->getType();
      Callee->getOverloadedOperator() == OO_LessLess && Last->isPointerType() &&
      Last->getPointeeType()->isCharType() &&
      !isa<StringLiteral>(Call->getArg(Next - 1)->IgnoreParenImpCasts()))
    return readString(Call, Site, Next - 1);
  if (!Callee->isVariadic() || !identifier(Callee).ends_with("printf"))
    return;
  const auto *Format = dyn_cast<StringLiteral>(Call->getArg(Next - 1)->IgnoreParenImpCasts());
  if (!Format || !Format->isOrdinary())
    return;
  PrintedStrings Strings;
  analyze_format_string::ParsePrintfString(Strings, Format->getString().begin(),
                                           Format->getString().end(), Context.getLangOpts(),
                                           Context.getTargetInfo(), /*isFreeBSDKPrintf=*/false);
  for (unsigned Index : Strings.Indices)
    if (Next + Index < Site.Arguments.size())
      readString(Call, Site, Next + Index);
}

/// The body of a lambda that is run for its effects, or that names a global with pointers in it.
static const CXXMethodDecl *lambdaWithEffects(ModuleBuilder &Builder, const Expr *Passed) {
  const CXXRecordDecl *Class = Passed->getType()->getAsCXXRecordDecl();
  const CXXMethodDecl *Call = Class && Class->isLambda() ? Class->getLambdaCallOperator() : nullptr;
  if (!Call || Builder.isSystem(Call))
    return nullptr;
  bool HasEffects = Call->getReturnType()->isVoidType();
  walk(Call->getBody(), [&](const Stmt *S) {
    const VarDecl *Named = variableOf(S);
    HasEffects |= Named && Named->hasGlobalStorage() && !Named->getType()->isDependentType() &&
                  holdsPointers(Named->getType()) && !Builder.isSystem(Named);
  });
  return HasEffects ? Call : nullptr;
}

/// The engine knows what to forget when unknown code is given a function, but sees only data in a
/// lambda.
void FunctionLowering::passCallback(const Expr *Passed) {
  if (const CXXMethodDecl *Lambda = lambdaWithEffects(Builder, Passed))
    callNamed("(callback)", Builder.function(Lambda));
}

void FunctionLowering::beforeLibraryCall(const CallExpr *Call, const CallSite &Site) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (reordersPointers(Callee)) {
    intrinsic(ir::Intrinsic::Scramble, Site.Arguments.front());
    Code.fill(Site.Arguments.front(), unknown(), RestOfBlock);
  }
  readPrintedStrings(Call, Site);
  at(Call->getBeginLoc());
  runFunctors(Call, Site);
  // Thrust and CUB run their lambdas on the device.
  if (Builder.isOpaque(Callee) && !model::hasRole("modelled-namespace", outerNamespace(Callee)))
    for (const Expr *Passed : Call->arguments())
      passCallback(Passed);
}

/// Programs pick an allocator by name in this way, and must get the same answer each time.
static bool comparesWithLiteral(const CallExpr *Call, const FunctionDecl *Callee) {
  return identifier(Callee) == "strcmp" && Callee->isExternC() && Call->getNumArgs() == 2 &&
         llvm::any_of(Call->arguments(), [](const Expr *Passed) {
           return isa<StringLiteral>(Passed->IgnoreParenImpCasts());
         });
}

Operand FunctionLowering::afterLibraryCall(const CallExpr *Call, const CallSite &Site,
                                           Operand Value, Operand Result) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (comparesWithLiteral(Call, Callee))
    return Code.binary(ir::Operator::NotEqual, intrinsic(ir::Intrinsic::TextKey, Site.Arguments[0]),
                       intrinsic(ir::Intrinsic::TextKey, Site.Arguments[1]));
  if (InLibrary)
    return Value;
  noteAdoptions(Call, Site, Result);
  if (!StartsLoop && beginsMap(Callee))
    pickFirstEntry(*this, Site.Arguments.front(), {Result, Call->getType()});
  if (QualType Type = Call->getType();
      Type->isPointerType() && Builder.isOpaque(Callee) && findsInRange(Callee))
    for (auto [Passed, Start] : llvm::zip(Call->arguments(), Site.Arguments))
      if (Context.hasSameType(Passed->getType(), Type))
        return advance(Start, Type, intrinsic(ir::Intrinsic::Doubt), /*Backwards=*/false);
  return Value;
}

} // namespace memspace::frontend
