// The places where a raw pointer becomes one of the library's typed ones, unchecked.

#include "Frontend/FunctionLowering.h"

using namespace clang;

namespace memspace::frontend {

void FunctionLowering::noteAdoption(Operand Typed, QualType Type, const Expr *Raw) {
  std::optional<ir::Tag> Promised = InLibrary ? std::nullopt : promisedSpace(Type);
  if (!Promised)
    return;
  ir::CallDetails Details;
  Details.Arguments.push_back(describe(Raw));
  at(Raw->getBeginLoc());
  Code.call(ir::Opcode::Call, Builder.namedFunction(ir::nameOf(ir::Intrinsic::Adopt)), unknown(),
            {Code.loadWord(Typed), constant(static_cast<int64_t>(*Promised))}, std::move(Details));
}

/// Finds the calls through which a raw pointer gets into a typed one unchecked.
void FunctionLowering::noteAdoptions(const CallExpr *Call, const CallSite &Site, Operand Result) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (!Callee->getIdentifier() || Call->getNumArgs() == 0)
    return;
  if (Callee->getName().starts_with("unchecked") || Callee->getName() == "bit_cast")
    return noteAdoption(Result, Call->getType(), Call->getArg(0));
  // A typed pointer passed off as a raw one for the callee to fill, as in `(void **)&typed`.
  const Expr *First = Call->getArg(0);
  QualType Original = First->IgnoreParenCasts()->getType();
  if (Site.Arguments.size() == Call->getNumArgs() && First->getType()->isPointerType() &&
      Original->isPointerType() && !First->getType()->getPointeeType()->isRecordType())
    noteAdoption(Site.Arguments.front(), Original->getPointeeType(), First);
}

} // namespace memspace::frontend
