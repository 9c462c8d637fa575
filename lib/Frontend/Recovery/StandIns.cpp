#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Types.h"
#include "Frontend/Walk.h"
#include "StandIns/Marks.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace memspace::frontend {

StringRef standInName(const Decl *Declaration) {
  const auto *Mark = Declaration ? Declaration->getAttr<AnnotateAttr>() : nullptr;
  StringRef Name = Mark ? Mark->getAnnotation() : "";
  return Name.consume_front(standins::Annotation) ? Name : "";
}

bool looksLikeMacro(StringRef Name) {
  return llvm::none_of(Name, [](char Letter) { return isLowercase(Letter) || Letter == ':'; });
}

bool isStandInSupport(const Decl *Declaration) {
  return Declaration && outerNamespace(Declaration) == standins::SupportNamespace &&
         standInName(Declaration).empty();
}

bool isStandIn(QualType Type) {
  return className(Type) == "__type" && isStandInSupport(Type->getAsCXXRecordDecl());
}

StringRef standInClass(QualType Type) {
  for (Subobject Part : subobjects(Type.isNull() ? nullptr : Type->getAsCXXRecordDecl()))
    if (identifier(Part.Class) == "__type" && isStandInSupport(Part.Class)) {
      StringRef Name = standInName(typeArgument(Part.Class, 0)->getAsCXXRecordDecl());
      return Name.empty() ? StringRef(standins::ResultName) : Name;
    }
  return "";
}

/// The object or the name from which a stand-in's result was got, or null.
static const Expr *sourceOf(const Expr *E) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    return Construct->getNumArgs() == 1 ? Construct->getArg(0) : nullptr;
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E))
    return Operator->getArg(0);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return Call->getCallee();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return standInName(Member->getMemberDecl()).empty() ? nullptr : Member->getBase();
  const VarDecl *Variable = variableOf(E);
  return Variable ? Variable->getInit() : nullptr;
}

std::string receiverName(const Expr *Object) {
  const auto ClassOf = [](const Expr *E) {
    return standInClass(E->getType()->isPointerType() ? E->getType()->getPointeeType()
                                                      : E->getType());
  };
  if (StringRef Name = ClassOf(Object); Name != standins::ResultName && !Name.empty())
    return Name.str();
  constexpr unsigned MaxSteps = 64; // A variable may be its own initialiser.
  for (unsigned Step = 0; Object && Step < MaxSteps; ++Step, Object = sourceOf(Object)) {
    Object = Object->IgnoreImplicit()->IgnoreParenImpCasts();
    const auto *Named = dyn_cast<DeclRefExpr>(Object);
    for (StringRef Name : {ClassOf(Object), standInName(Named ? Named->getDecl() : nullptr)})
      if (Name.contains("::"))
        return (Name.split("::").first + "::" + standins::ResultName).str();
  }
  return standins::ResultName.str();
}

bool holdsStandIn(QualType Type) {
  if (Type.isNull())
    return false;
  const RecordDecl *Record = Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (!hasLayout(Record))
    return false;
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  return isStandInSupport(Record) ||
         llvm::any_of(Record->fields(),
                      [](const FieldDecl *Field) { return holdsStandIn(Field->getType()); }) ||
         (Class && llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
            return holdsStandIn(Base.getType());
          }));
}

bool hasMadeUpSize(QualType Type) {
  for (QualType Inner = Type; const auto *Alias = Inner->getAs<TypedefType>();
       Inner = Alias->desugar())
    if (!standInName(Alias->getDecl()).empty())
      return true;
  return holdsStandIn(Type);
}

bool restsOnStandIn(const Expr *Constant) {
  bool Rests = false;
  llvm::SmallPtrSet<const Decl *, 4> Seen;
  for (SmallVector<const Expr *> Work{Constant}; !Work.empty() && !Rests;)
    walk(Work.pop_back_val(), [&](const Stmt *S) {
      if (const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(S))
        Rests |= hasMadeUpSize(Trait->getTypeOfArgument());
      const ValueDecl *Named = declarationOf(S);
      if (!Named || !Seen.insert(Named).second)
        return;
      Rests |= !standInName(Named).empty();
      if (const auto *Variable = dyn_cast<VarDecl>(Named);
          Variable && Named->getType().isConstQualified())
        Work.push_back(Variable->getAnyInitializer());
      else if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Named))
        Work.push_back(Enumerator->getInitExpr());
    });
  return Rests;
}

} // namespace memspace::frontend
