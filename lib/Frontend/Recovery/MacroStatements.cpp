// Statements that an unknown macro may run later, several times or not at all.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Walk.h"
#include "Model/ApiTable.h"

using namespace clang;

namespace memspace::frontend {

static bool releases(const Stmt *Root) {
  bool Found = false;
  walk(Root, [&](const Stmt *S) {
    const FunctionDecl *Callee = calleeOf(S);
    if (!Callee || !Callee->getIdentifier())
      return;
    if (const std::optional<model::CallModel> Model = model::lookUpName(Callee->getName()))
      Found |= Model->find(model::Verb::Release) != nullptr;
  });
  return Found;
}

/// A macro's first argument is what it checks, and is evaluated at once. Only the name tells
/// `DEFER(cudaFree(p))` from `CHECK(cudaFree(p))`.
static bool mayPutOffRelease(const CallExpr &Call, StringRef Name) {
  const bool Defers = model::hasRole("deferring-macro", Name);
  return Call.getNumArgs() != 0 &&
         llvm::any_of(llvm::drop_begin(Call.arguments(), Defers ? 0 : 1), releases);
}

bool FunctionLowering::lowerMacroStatement(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E->IgnoreImplicit()->IgnoreParens());
  const auto *Word = dyn_cast<DeclRefExpr>((Call ? Call->getCallee() : E)->IgnoreParenImpCasts());
  const StringRef Name = Word ? standInName(Word->getDecl()) : "";
  if (Name.empty() || !looksLikeMacro(Name))
    return false;
  if (Call) {
    if (!mayPutOffRelease(*Call, Name))
      return false;
    perhaps([&] { fullExpression([&] { evaluate(E); }); });
    return true;
  }
  // `Py_RETURN_NONE;` is a call without the parentheses.
  fullExpression([&] {
    StandInSite Site;
    at(E->getBeginLoc());
    callStandIn(Site, Name, ir::Instruction::Discarded);
    if (LastStatements.contains(E->IgnoreParens()))
      intrinsic(ir::Intrinsic::MayExit, Site.Callee);
  });
  return true;
}

/// The choice is doubtful, so a fault that needs either way to be taken is not reported.
void FunctionLowering::perhaps(llvm::function_ref<void()> Lower) {
  fullExpression([&] { Code.ifThen(intrinsic(ir::Intrinsic::Doubt), Lower); });
}

} // namespace memspace::frontend
