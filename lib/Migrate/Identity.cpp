#include "Migrate/Identity.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using llvm::hash_code;
using llvm::hash_combine;

namespace memspace::migrate {

bool isInLibrary(const Decl *Declaration) {
  for (const DeclContext *Scope = Declaration->getDeclContext(); Scope; Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope);
        Namespace && Namespace->getName() == "memspace")
      return true;
  return false;
}

QualType typedElement(QualType Type) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Type->getAsTagDecl());
  return Class && Class->getName() == "basic_ptr" && isInLibrary(Class)
             ? Class->getTemplateArgs()[0].getAsType()
             : QualType();
}

Spaces spaceOfType(QualType Type) {
  if (typedElement(Type).isNull())
    return 0;
  const auto *Pointer = cast<ClassTemplateSpecializationDecl>(Type->getAsTagDecl());
  const TagDecl *Tag = Pointer->getTemplateArgs()[1].getAsType()->getAsTagDecl();
  for (const Spaces One : {Device, Pinned, Mapped, Managed})
    if (Tag && Tag->getName() == spaceName(One))
      return One;
  return 0;
}

const Expr *unwrappedBy(const Expr *E) {
  const auto *Get = dyn_cast<CXXMemberCallExpr>(E->IgnoreParenImpCasts());
  if (!Get || !Get->getMethodDecl() || Get->getMethodDecl()->getNameAsString() != "get")
    return nullptr;
  const Expr *Typed = Get->getImplicitObjectArgument();
  return spaceOfType(Typed->getType()) ? Typed : nullptr;
}

Position Identities::originalPosition(SourceLocation Loc) {
  const Position At = Text.position(Loc);
  const auto Edits = Plan.find(At.File);
  if (Edits == Plan.end())
    return At;
  unsigned Offset = At.Offset;
  for (const TextEdit &Edit : Edits->second) {
    if (Offset < Edit.At.Offset)
      break;
    if (Offset < Edit.At.Offset + Edit.Text.size())
      return Edit.At;
    Offset = Offset - Edit.Text.size() + Edit.Length;
  }
  return {At.File, Offset};
}

// `p` is an lvalue and `p.get()` is not, so a reference to a pointer counts as the pointer.
hash_code Identities::of(QualType Type) {
  Type = Type.getCanonicalType();
  const QualType Value = Type.getNonReferenceType();
  const QualType Element = Value->isPointerType() ? Value->getPointeeType() : typedElement(Value);
  if (!Element.isNull())
    return hash_combine('*', of(Element));
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe()) {
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    return hash_combine('[', of(Array->getElementType()), Sized ? Sized->getZExtSize() : 0);
  }
  return hash_combine(Type.getCVRQualifiers(), ofUnqualified(Type.getTypePtr()));
}

hash_code Identities::ofUnqualified(const clang::Type *Type) {
  hash_code Result = hash_combine(Type->getTypeClass());
  if (const TagDecl *Tag = Type->getAsTagDecl())
    return of(Tag);
  if (const auto *Builtin = dyn_cast<BuiltinType>(Type))
    return hash_combine(Result, Builtin->getKind());
  if (const auto *Function = dyn_cast<FunctionProtoType>(Type)) {
    for (const QualType Parameter : Function->param_types())
      Result = hash_combine(Result, of(Parameter));
    return hash_combine(Result, of(Function->getReturnType()),
                        Function->getMethodQuals().getCVRQualifiers(), Function->getRefQualifier());
  }
  if (const QualType Target = Type->getPointeeType(); !Target.isNull())
    return hash_combine(Result, of(Target));
  return hash_combine(Result, QualType(Type, 0).getAsString());
}

hash_code Identities::of(const TemplateArgument &Argument) {
  switch (Argument.getKind()) {
  case TemplateArgument::Type:
    return of(Argument.getAsType());
  case TemplateArgument::Integral:
    return hash_value(Argument.getAsIntegral());
  case TemplateArgument::Declaration:
    return of(Argument.getAsDecl());
  case TemplateArgument::Template:
    return of(Argument.getAsTemplate().getAsTemplateDecl());
  case TemplateArgument::Pack:
    return of(Argument.pack_elements());
  default:
    return hash_combine(Argument.getKind());
  }
}

hash_code Identities::of(ArrayRef<TemplateArgument> Arguments) {
  hash_code Result = 0;
  for (const TemplateArgument &Argument : Arguments)
    Result = hash_combine(Result, of(Argument));
  return Result;
}

hash_code Identities::of(const Decl *Declaration) {
  if (!Declaration || isa<TranslationUnitDecl>(Declaration))
    return 0;
  // A function may return a type that is declared inside it, and so meet this placeholder.
  if (const auto [Entry, IsNew] = Known.try_emplace(Declaration, 0); !IsNew)
    return Entry->second;
  const hash_code Result = compute(Declaration);
  return Known[Declaration] = Result;
}

hash_code Identities::compute(const Decl *Declaration) {
  hash_code Result = of(cast<Decl>(Declaration->getDeclContext()->getRedeclContext()));
  if (const auto *Named = dyn_cast<NamedDecl>(Declaration))
    Result = Named->getIdentifier() ? hash_combine(Result, Named->getName())
                                    : hash_combine(Result, Named->getDeclName().getNameKind(),
                                                   Named->getDeclName().getCXXOverloadedOperator());
  const SourceLocation Loc = Declaration->getCanonicalDecl()->getLocation();
  if (!isa<NamespaceDecl>(Declaration) && Text.isUsers(Loc)) {
    const Position At = originalPosition(Loc);
    Result = hash_combine(Result, At.File, At.Offset);
  }

  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Declaration))
    return hash_combine(Result, of(Class->getTemplateArgs().asArray()));
  if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(Declaration))
    return hash_combine(Result, of(Variable->getTemplateArgs().asArray()));
  if (const auto *Function = dyn_cast<FunctionDecl>(Declaration)) {
    if (const TemplateArgumentList *Arguments = Function->getTemplateSpecializationArgs())
      Result = hash_combine(Result, of(Arguments->asArray()));
    for (const ParmVarDecl *Parameter : Function->parameters())
      Result = hash_combine(Result, of(Parameter->getType()));
  }
  return Result;
}

} // namespace memspace::migrate
