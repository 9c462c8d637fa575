// std::unique_ptr with a deleter of the user's.
//
// Its pointer type is the deleter's `pointer` if there is one. So all owners with one deleter share
// the slot of that deleter's parameter, and typing it adds one line to the deleter.

#include "Migrate/Deleters.h"
#include "Migrate/Lines.h"
#include "Migrate/Walker.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace memspace::migrate {

const CXXMethodDecl *deleterOf(QualType Owner) {
  const auto *Class =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Owner->getAsCXXRecordDecl());
  if (!Class || !Class->isInStdNamespace() || Class->getName() != "unique_ptr")
    return nullptr;
  const CXXRecordDecl *Deleter = Class->getTemplateArgs()[1].getAsType()->getAsCXXRecordDecl();
  if (!Deleter || !Deleter->hasDefinition() || Deleter->isLambda() || Deleter->getNumBases() != 0)
    return nullptr;
  ASTContext &Context = Class->getASTContext();
  Deleter = Deleter->getDefinition();
  const auto Calls = Deleter->lookup(Context.DeclarationNames.getCXXOperatorName(OO_Call));
  const auto *Call = Calls.isSingleResult() ? dyn_cast<CXXMethodDecl>(Calls.front()) : nullptr;
  const QualType Element = Context.getBaseElementType(Class->getTemplateArgs()[0].getAsType());
  const bool Fits = Call && Call->getNumParams() == 1 && Call->getAccess() == AS_public &&
                    Context.hasSameUnqualifiedType(Call->getParamDecl(0)->getType(),
                                                   Context.getPointerType(Element)) &&
                    Deleter->lookup(&Context.Idents.get("pointer")).empty();
  return Fits ? Call : nullptr;
}

Shape Walker::ownedSlot(QualType Owner) {
  const CXXMethodDecl *Deleter = deleterOf(Owner);
  const Shape Levels = Deleter ? Slots.shapeOf(Deleter->getParamDecl(0)) : Shape();
  if (outermost(Levels) == NoSlot || !Deleters.insert(Deleter).second)
    return Levels;
  Slots.noteCall(Deleter);
  const FunctionDecl *Written = Deleter->getCanonicalDecl();
  const Position At = Text.position(Written->getBeginLoc());
  const auto Pointer =
      Written->getParamDecl(0)->getTypeSourceInfo()->getTypeLoc().getAs<PointerTypeLoc>();
  const std::optional<Span> Spelled =
      Pointer ? Text.span({Written->getParamDecl(0)->getBeginLoc(), Pointer.getStarLoc()})
              : std::nullopt;
  Rewrite Alias = Rewrite::impossible();
  if (Spelled && Levels.size() == 1 && Text.isWritten(Written->getBeginLoc())) {
    const StringRef Source = Text.text(At.File);
    const StringRef Indent = Source.slice(lineStart(Source, At.Offset), At.Offset);
    const std::string Gap =
        Indent.trim(Blanks).empty() ? (lineEnding(Source, At.Offset) + Indent).str() : " ";
    const StringRef Element = Source.slice(Spelled->Begin.Offset, Spelled->End - 1).rtrim();
    Alias = {{{At, 0,
               ("using pointer = memspace::" + SpaceMark + "_ptr<" + Element + ">;" + Gap).str()}}};
  }
  Found.Requirements.push_back(
      {{Levels[0], At, "its deleter cannot be given a pointer type"}, std::move(Alias)});
  return Levels;
}

std::optional<Shape> Walker::ownerCall(const CallExpr *Call) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call->getDirectCallee());
  const Shape Owned = Method && Method->isInstance()
                          ? ownedSlot(Method->getFunctionObjectParameterType())
                          : Shape();
  if (Owned.empty())
    return std::nullopt;
  if (llvm::is_contained({OO_Star, OO_Arrow, OO_Subscript}, Method->getOverloadedOperator())) {
    Value Held;
    Held.Sources.push_back(
        {Owned[0], Text.position(Call->getExprLoc()), std::nullopt, Rewrite::impossible()});
    Use &Read = consume(Held, Call, "", OnHost, HostReachable);
    Read.Refuses = Device;
    Read.Fault = "it is device memory that the host dereferences";
    return std::nullopt;
  }
  const auto *Member = dyn_cast<MemberExpr>(Call->getCallee()->IgnoreParens());
  if (!Member || !isNamed(Method, {"get", "release", "reset"}))
    return std::nullopt;
  member(Member, Access);
  for (const Expr *Argument : Call->arguments())
    if (!isa<CXXDefaultArgExpr>(Argument) && isPointerValue(Argument))
      initialize(Owned, Argument);
  return isPointerValue(Call) ? Owned : Shape();
}

} // namespace memspace::migrate
