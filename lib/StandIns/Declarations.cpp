#include "StandIns/Declarations.h"
#include "Model/ApiTable.h"
#include "StandIns/Marks.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace memspace::standins {

/// A call may have more arguments, but those cannot be braced lists.
static constexpr unsigned FunctionParameters = 24;
/// Constants count up from here: apart from most real `case` labels, and usable as a bound.
static constexpr unsigned FirstConstant = 4096;

template <class Kind>
static Kind *findIn(const DeclContext *Scope, StringRef Name) {
  return Scope->lookup(&Scope->getParentASTContext().Idents.get(Name)).find_first<Kind>();
}

static std::string qualify(const DeclContext *Scope, StringRef Name) {
  std::string Text = Name.str();
  for (; Scope && Scope->isNamespace(); Scope = Scope->getParent())
    Text.insert(0, (cast<NamespaceDecl>(Scope)->getName() + "::").str());
  return Text;
}

Declarations::Declarations(Sema &Semantics)
    : Semantics(Semantics), Context(Semantics.Context), Result(Context.LongTy) {
  mark(Context.getTranslationUnitDecl(), ResultName);
  auto *Support = findIn<NamespaceDecl>(Context.getTranslationUnitDecl(), SupportNamespace);
  if (!Support)
    return;
  Place = Support->getLocation();
  Any = findIn<CXXRecordDecl>(Support, "__any");
  NameTemplate = findIn<ClassTemplateDecl>(Support, "__name");
  TypeTemplate = findIn<ClassTemplateDecl>(Support, "__type");
  Result = findIn<TypedefDecl>(Support, "__result")->getUnderlyingType();
  Argument = Context.getTypeDeclType(findIn<TypeDecl>(Support, "__argument"));
}

void Declarations::mark(Decl *Declaration, StringRef Name) {
  Declaration->dropAttr<AnnotateAttr>();
  Declaration->addAttr(
      AnnotateAttr::CreateImplicit(Context, (Annotation + Name).str(), nullptr, 0));
}

TemplateArgumentListInfo asWritten(Sema &Semantics, ArrayRef<TemplateArgument> Arguments,
                                   SourceLocation Place) {
  TemplateArgumentListInfo Written(Place, Place);
  for (const TemplateArgument &Each : Arguments)
    Written.addArgument(Semantics.getTrivialTemplateArgumentLoc(Each, QualType(), Place));
  return Written;
}

QualType specializeWith(Sema &Semantics, ClassTemplateDecl *Template,
                        TemplateArgumentListInfo Arguments) {
#if LLVM_VERSION_MAJOR >= 22
  return Semantics.CheckTemplateIdType(ElaboratedTypeKeyword::None, TemplateName(Template),
                                       Template->getLocation(), Arguments, nullptr,
                                       /*ForNestedNameSpecifier=*/false);
#else
  return Semantics.CheckTemplateIdType(TemplateName(Template), Template->getLocation(), Arguments);
#endif
}

QualType Declarations::specialize(ClassTemplateDecl *Template,
                                  ArrayRef<TemplateArgument> Arguments) {
  return specializeWith(Semantics, Template, asWritten(Semantics, Arguments, Place));
}

TemplateParameterList *Declarations::makeParameters(StringRef Kinds) {
  DeclContext *Unit = Context.getTranslationUnitDecl();
  SmallVector<NamedDecl *> Parameters;
  const QualType Number =
      Context.getLangOpts().CPlusPlus17 ? Context.getAutoDeductType() : Context.LongLongTy;
  for (const auto [Index, Kind] : llvm::enumerate(Kinds))
    if (Kind == 't')
      Parameters.push_back(TemplateTypeParmDecl::Create(Context, Unit, Place, Place, 0, Index,
                                                        nullptr, true, false));
    else
      Parameters.push_back(
          NonTypeTemplateParmDecl::Create(Context, Unit, Place, Place, 0, Index, nullptr, Number,
                                          false, Context.getTrivialTypeSourceInfo(Number, Place)));
  // For `Name<>`, and for what a macro or a pack adds.
  Parameters.push_back(TemplateTypeParmDecl::Create(Context, Unit, Place, Place, 0, Kinds.size(),
                                                    nullptr, true, /*ParameterPack=*/true));
  return TemplateParameterList::Create(Context, Place, Place, Parameters, Place, nullptr);
}

/// A type goes by the last part of its name, so `Mat` is `cv::Mat` in this file and in any other.
NamedDecl *Declarations::makeType(DeclContext *Scope, IdentifierInfo *Name, const Usage &Use) {
  QualType Type = Result;
  TemplateParameterList *Parameters = Use.Arguments ? makeParameters(*Use.Arguments) : nullptr;
  if (Any) {
    SmallVector<TemplateArgument> Letters;
    for (const char Letter : Name->getName())
      Letters.emplace_back(Context, Context.MakeIntValue(Letter, Context.CharTy), Context.CharTy);
    const QualType Spelled = specialize(NameTemplate, Letters);
    if (Decl *Holder = Spelled->getAsCXXRecordDecl();
        Scope->isNamespace() || !Holder->hasAttr<AnnotateAttr>())
      mark(Holder, qualify(Scope, Name->getName()));
    SmallVector<TemplateArgument> Arguments{TemplateArgument(Spelled)};
    if (Parameters)
      for (const NamedDecl *Each : Parameters->asArray().drop_back())
        if (const auto *Parameter = dyn_cast<TemplateTypeParmDecl>(Each))
          Arguments.emplace_back(QualType(Parameter->getTypeForDecl(), 0));
    Type = specialize(TypeTemplate, Arguments);
  }
  TypeSourceInfo *Written = Context.getTrivialTypeSourceInfo(Type, Place);
  if (!Parameters)
    return TypedefDecl::Create(Context, Scope, Place, Place, Name, Written);
  auto *Alias = TypeAliasDecl::Create(Context, Scope, Place, Place, Name, Written);
  auto *Template = TypeAliasTemplateDecl::Create(Context, Scope, Place, Name, Parameters, Alias);
  Alias->setDescribedAliasTemplate(Template);
  return Template;
}

NamedDecl *Declarations::makeFunction(DeclContext *Scope, IdentifierInfo *Name, const Usage &Use) {
  const bool IsKernel = Use.Is == Role::Kernel;
  const unsigned Count = Any ? FunctionParameters : 0;
  FunctionProtoType::ExtProtoInfo Details;
  Details.Variadic = true;
  TemplateParameterList *Generic = Use.Arguments ? makeParameters(*Use.Arguments) : nullptr;
  QualType Returned = IsKernel ? Context.VoidTy
                      : Any    ? Context.getLValueReferenceType(Result)
                               : Result;
  // `tensor.data_ptr<float>()`
  if (Scope == Any && Use.Arguments == "t" && model::hasRole("returns-pointer", Name->getName()))
    Returned = Context.getPointerType(
        QualType(cast<TemplateTypeParmDecl>(Generic->getParam(0))->getTypeForDecl(), 0));
  const QualType Type =
      Context.getFunctionType(Returned, SmallVector<QualType>(Count, Argument), Details);
  TypeSourceInfo *Written = Context.getTrivialTypeSourceInfo(Type, Place);
  FunctionDecl *Function =
      Scope == Any
          ? CXXMethodDecl::Create(Context, Any, Place, {Name, Place}, Type, Written, SC_Static,
                                  false, false, ConstexprSpecKind::Unspecified, Place)
          : FunctionDecl::Create(Context, Scope, Place, Place, Name, Type, Written, SC_Extern);
  SmallVector<ParmVarDecl *> Parameters;
  for (unsigned Index = 0; Index < Count; ++Index) {
    // Only that there is a default matters: nothing converts or evaluates it.
    auto *Parameter = ParmVarDecl::Create(Context, Function, Place, Place, nullptr, Argument,
                                          Context.getTrivialTypeSourceInfo(Argument, Place),
                                          SC_None, new (Context) ImplicitValueInitExpr(Argument));
    Parameter->setScopeInfo(0, Index);
    Written->getTypeLoc().castAs<FunctionProtoTypeLoc>().setParam(Index, Parameter);
    Parameters.push_back(Parameter);
  }
  Function->setParams(Parameters);
  if (IsKernel) {
    Function->addAttr(CUDAGlobalAttr::CreateImplicit(Context));
  } else if (Context.getLangOpts().CUDA) {
    Function->addAttr(CUDAHostAttr::CreateImplicit(Context));
    Function->addAttr(CUDADeviceAttr::CreateImplicit(Context));
  }
  if (!Use.Arguments)
    return Function;
  if (Scope == Any)
    Function->setAccess(AS_public);
  auto *Template = FunctionTemplateDecl::Create(Context, Scope, Place, Name, Generic, Function);
  Function->setDescribedFunctionTemplate(Template);
  return Template;
}

/// A constant needs a value to compile. Lowering does not believe it.
NamedDecl *Declarations::makeVariable(DeclContext *Scope, IdentifierInfo *Name, bool IsConstant) {
  const QualType Type = IsConstant ? Context.IntTy.withConst() : Result;
  auto *Variable = VarDecl::Create(Context, Scope, Place, Place, Name, Type,
                                   Context.getTrivialTypeSourceInfo(Type, Place),
                                   Scope == Any ? SC_Static : SC_Extern);
  if (IsConstant) {
    Variable->setConstexpr(true);
    Variable->setInit(IntegerLiteral::Create(
        Context, Context.MakeIntValue(FirstConstant + Constants++, Context.IntTy), Context.IntTy,
        Place));
    SmallVector<PartialDiagnosticAt> Notes;
    Variable->checkForConstantInitialization(Notes);
  }
  return Variable;
}

NamedDecl *Declarations::make(DeclContext *Scope, IdentifierInfo *Name, const Usage &Use) {
  switch (Use.Is) {
  case Role::Scope:
    return NamespaceDecl::Create(Context, Scope, false, Place, Place, Name, nullptr, false);
  case Role::Type:
    return makeType(Scope, Name, Use);
  case Role::Function:
  case Role::Kernel:
    return makeFunction(Scope, Name, Use);
  case Role::Value:
  case Role::Constant:
    return makeVariable(Scope, Name, Use.Is == Role::Constant);
  }
  llvm_unreachable("unknown role");
}

NamedDecl *Declarations::get(DeclContext *Scope, IdentifierInfo *Name, Usage Use) {
  if (!Any && Use.Arguments)
    return nullptr;
  if (Scope == Any && Use.Is == Role::Scope)
    Use.Is = Role::Type;
  NamedDecl *&Entry = Made[{Scope, Name, Use.Is, Use.Arguments}];
  if (Entry)
    return Entry;
  Entry = make(Scope, Name, Use);
  Entry->setImplicit();
  if (Scope == Any)
    Entry->setAccess(AS_public);
  FunctionDecl *Function = Entry->getAsFunction();
  mark(Function ? Function : Entry, qualify(Scope, Name->getName()));
  Owned.insert(Entry);
  return Entry;
}

} // namespace memspace::standins
