// Calls and operators that Clang cannot resolve because an operand's real type is unknown, as in
// `std::min(image.rows, 64)`, and the calls around them.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Spelling.h"
#include "StandIns/Marks.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace memspace::frontend {

static bool lacksRealType(const Expr *E) {
  // The project may declare a class of the library's without defining it.
  const CXXRecordDecl *Pointee = E->getType()->getPointeeCXXRecordDecl();
  return E->containsErrors() || E->isTypeDependent() || isStandIn(E->getType()) ||
         (Pointee && !Pointee->hasDefinition());
}

/// The functions that the expression may name.
static SmallVector<const NamedDecl *> candidatesOf(const Expr *Name) {
  SmallVector<const NamedDecl *> Found;
  if (const auto *Overloads = dyn_cast<UnresolvedLookupExpr>(Name))
    for (const NamedDecl *Each : Overloads->decls())
      Found.push_back(Each->getUnderlyingDecl());
  else if (const auto *Reference = dyn_cast<DeclRefExpr>(Name);
           Reference && isa<FunctionDecl>(Reference->getDecl()))
    Found.push_back(Reference->getDecl());
  return Found;
}

/// Whether the arguments can be passed as they are, with no conversion but of scalars.
static bool takesAsWritten(const FunctionDecl *Callee, ArrayRef<const Expr *> Arguments) {
  return Callee && !isa<CXXMethodDecl>(Callee) && Callee->getNumParams() == Arguments.size() &&
         llvm::all_of_zip(
             Callee->parameters(), Arguments, [](const ParmVarDecl *Parameter, const Expr *Passed) {
               const QualType Type = Parameter->getType();
               return Type->isScalarType()
                          ? lacksRealType(Passed) || !Passed->getType()->isRecordType()
                          : Type->isRecordType() && !isStandIn(Type) &&
                                Type->getAsRecordDecl() == Passed->getType()->getAsRecordDecl();
             });
}

bool FunctionLowering::lowerUnresolved(const Expr *E) {
  if (!Builder.HasStandIns || !isa<RecoveryExpr, CallExpr, BinaryOperator, CastExpr>(E))
    return false;
  const auto *Call = dyn_cast<CallExpr>(E);
  SmallVector<const Expr *> Operands;
  if (Call && !isa<CXXOperatorCallExpr>(Call))
    Operands.push_back(Call->getCallee());
  if (Call)
    llvm::append_range(Operands, Call->arguments());
  else
    for (const Stmt *Child : E->children())
      Operands.push_back(cast<Expr>(Child));
  if (Operands.empty())
    return false;
  const Expr *First = Operands.front()->IgnoreParenImpCasts();
  const SmallVector<const NamedDecl *> Candidates = candidatesOf(First);
  const NamedDecl *Named = Candidates.empty() ? nullptr : Candidates.front();
  const FunctionDecl *Callee = Named ? Named->getAsFunction() : nullptr;
  // A method of the user's may do anything to its object and to globals.
  const bool IsMethod =
      First->hasPlaceholderType(BuiltinType::BoundMember) || isa<UnresolvedMemberExpr>(First);
  if (IsMethod || (standInName(Callee).empty() && llvm::none_of(Operands, lacksRealType)))
    return false;
  const ArrayRef<const Expr *> Arguments = ArrayRef(Operands).drop_front(Named ? 1 : 0);
  const bool IsUsers = Named && !Builder.isSystem(Named);
  if (IsUsers &&
      (Candidates.size() > 1 || !takesAsWritten(dyn_cast<FunctionDecl>(Named), Arguments)))
    return false;

  StandInSite Site;
  Site.TakesValues = IsUsers;
  for (const Expr *Each : Arguments)
    addStandInArgument(Site, Each);
  if (Callee)
    describeCallee(Site, First, Callee);
  at(E->getBeginLoc());
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (IsUsers && Callee->hasAttr<CUDAGlobalAttr>())
    Code.call(ir::Opcode::Launch, Builder.function(Callee), intrinsic(ir::Intrinsic::Doubt),
              Site.Arguments, Site.Details);
  else if (IsUsers)
    Code.call(ir::Opcode::Call, Builder.function(Callee), unknown(), Site.Arguments, Site.Details);
  else if (Named)
    callStandIn(Site,
                standInName(Callee).empty() ? qualifiedName(Named) : standInName(Callee).str());
  else if (isa<CastExpr>(E) || (Binary && !Binary->isAssignmentOp()))
    for (Operand Each : Site.Arguments)
      intrinsic(ir::Intrinsic::Scramble, Each);
  else
    callStandIn(Site, standins::UnresolvedName);
  return true;
}

} // namespace memspace::frontend
