#include "StandIns/UnusedTemplates.h"
#include "Model/Operations.h"
#include "StandIns/Declarations.h"
#include "StandIns/Marks.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/Template.h"
#include "clang/Sema/TemplateDeduction.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace memspace::standins {
namespace {

class Instantiator {
public:
  Instantiator(Sema &Semantics, llvm::function_ref<QualType()> StandIn)
      : Semantics(Semantics), Context(Semantics.Context), StandIn(StandIn) {}

  void visitScope(DeclContext *Scope) {
    for (Decl *Each : SmallVector<Decl *>(Scope->noload_decls())) {
      if (Each->isFromASTFile() || Each->isImplicit() || Each->isInvalidDecl() ||
          Context.getSourceManager().isInSystemHeader(Each->getLocation()))
        continue;
      if (auto *Function = dyn_cast<FunctionTemplateDecl>(Each))
        completeFunction(Function);
      else if (auto *Class = dyn_cast<ClassTemplateDecl>(Each))
        completeClass(Class, Class->getTemplatedDecl());
      else if (auto *Partial = dyn_cast<ClassTemplatePartialSpecializationDecl>(Each))
        completeClass(Partial->getSpecializedTemplate(), Partial);
      else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(Each))
        visitScope(cast<DeclContext>(Each));
    }
  }

private:
  bool isOperation(const Stmt *S) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      return isa<FunctionDecl>(Name->getDecl()) && isOperation(Name->getDecl()->getDeclName());
    const auto *Overloads = dyn_cast<UnresolvedLookupExpr>(S);
    return Overloads ? isOperation(Overloads->getName()) : isa<CUDAKernelCallExpr>(S);
  }

  bool isOperation(DeclarationName Name) {
    const auto [Entry, IsNew] = Operations.try_emplace(Name);
    if (IsNew && Name.isIdentifier())
      Entry->second = model::operationNamed(Name.getAsIdentifierInfo()->getName()).has_value();
    return Entry->second;
  }

  /// For a function that runs on the host, or a class with such a member.
  bool hasOperation(const Decl *Pattern) {
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Pattern))
      return llvm::any_of(Class->decls(), [&](const Decl *Each) { return hasOperation(Each); });
    const FunctionDecl *Function = Pattern->getAsFunction();
    if (!Function || Function->hasAttr<CUDAGlobalAttr>() ||
        (Function->hasAttr<CUDADeviceAttr>() && !Function->hasAttr<CUDAHostAttr>()))
      return false;
    for (SmallVector<const Stmt *> Work{Function->getBody()}; !Work.empty();)
      if (const Stmt *S = Work.pop_back_val()) {
        if (isOperation(S))
          return true;
        llvm::append_range(Work, S->children());
      }
    return false;
  }

  /// Arguments for the parameters before the first that has a default or is a pack.
  std::optional<SmallVector<TemplateArgument>> makeUp(const TemplateParameterList *Parameters,
                                                      QualType Type) {
    SmallVector<TemplateArgument> Arguments;
    for (const NamedDecl *Each :
         Parameters->asArray().take_front(Parameters->getMinRequiredArguments())) {
      if (isa<TemplateTypeParmDecl>(Each)) {
        Arguments.emplace_back(Type);
        continue;
      }
      const auto *Number = dyn_cast<NonTypeTemplateParmDecl>(Each);
      if (!Number)
        return std::nullopt;
      const QualType Kind =
          Number->getType()->isDependentType() ? Context.IntTy : Number->getType();
      if (!Kind->isIntegralOrEnumerationType())
        return std::nullopt;
      // Two suits a rank, a width and a block size alike.
      llvm::APSInt Value = Context.MakeIntValue(Kind->isBooleanType() ? 1 : 2, Kind);
      if (const auto *Enumeration = dyn_cast_or_null<EnumDecl>(Kind->getAsTagDecl());
          Enumeration && !Enumeration->enumerators().empty())
        Value = Enumeration->enumerator_begin()->getInitVal();
      Arguments.emplace_back(Context, Value, Kind);
    }
    return Arguments;
  }

  void withMadeUpArguments(const TemplateParameterList *Parameters,
                           llvm::function_ref<bool(ArrayRef<TemplateArgument>)> Attempt) {
    const auto Works = [&](QualType Type) {
      const std::optional<SmallVector<TemplateArgument>> Arguments = makeUp(Parameters, Type);
      return !Arguments || Attempt(*Arguments);
    };
    if (!Works(Context.FloatTy) && !Works(Context.IntTy))
      Works(StandIn());
  }

  bool define(FunctionDecl *Function) {
    const DiagnosticErrorTrap Errors(Semantics.getDiagnostics());
    Semantics.InstantiateFunctionDefinition(Function->getLocation(), Function, /*Recursive=*/true);
    // Where the file has errors of its own, they say nothing about the arguments.
    const bool Works = Function->hasBody() && !Function->isInvalidDecl() &&
                       (!Errors.hasErrorOccurred() || HadErrors);
    if (Works)
      Function->addAttr(AnnotateAttr::CreateImplicit(Context, RootAnnotation, nullptr, 0));
    return Works;
  }

  static bool isUsed(const FunctionTemplateDecl *Template) {
    return llvm::any_of(Template->specializations(), [](const FunctionDecl *Each) {
      return Each->isTemplateInstantiation() && Each->hasBody();
    });
  }

  bool completeFunction(FunctionTemplateDecl *Template) {
    const FunctionTemplateDecl *Written = Template;
    while (Written->getInstantiatedFromMemberTemplate())
      Written = Written->getInstantiatedFromMemberTemplate();
    // The members of a class template are reached through the class.
    if (Template->getDeclContext()->isDependentContext() || !Template->isCanonicalDecl() ||
        isUsed(Template) || !hasOperation(Written))
      return true;
    bool Works = false;
    withMadeUpArguments(Template->getTemplateParameters(), [&](ArrayRef<TemplateArgument> Made) {
      TemplateArgumentListInfo Arguments = asWritten(Semantics, Made, Template->getLocation());
      sema::TemplateDeductionInfo Deduction(Template->getLocation());
      FunctionDecl *Instance = nullptr;
      Works = Semantics.DeduceTemplateArguments(Template, &Arguments, Instance, Deduction) ==
                  TemplateDeductionResult::Success &&
              define(Instance);
      return Works;
    });
    return Works;
  }

  /// A member that one instance uses may be wrong for the others, so it is left alone in those.
  bool completeMembers(ArrayRef<CXXRecordDecl *> Instances) {
    llvm::DenseSet<SourceLocation> Used;
    for (const CXXRecordDecl *Instance : Instances)
      for (const Decl *Member : Instance->decls()) {
        const auto *Method = dyn_cast<CXXMethodDecl>(Member);
        const auto *Template = dyn_cast<FunctionTemplateDecl>(Member);
        if (Method && Method->hasBody() && Method->getInstantiatedFromMemberFunction())
          Used.insert(Method->getInstantiatedFromMemberFunction()->getLocation());
        else if (Template && isUsed(Template))
          Used.insert(Template->getLocation());
      }
    bool Works = true;
    for (CXXRecordDecl *Instance : Instances)
      for (Decl *Member : SmallVector<Decl *>(Instance->decls())) {
        auto *Method = dyn_cast<CXXMethodDecl>(Member);
        const FunctionDecl *Pattern =
            Method ? Method->getInstantiatedFromMemberFunction() : nullptr;
        auto *Nested = dyn_cast<CXXRecordDecl>(Member);
        if (auto *Template = dyn_cast<FunctionTemplateDecl>(Member)) {
          if (Used.insert(Template->getLocation()).second)
            Works &= completeFunction(Template);
        } else if (Nested && Nested->getInstantiatedFromMemberClass()) {
          if (hasOperation(Nested->getInstantiatedFromMemberClass()) &&
              Semantics.isCompleteType(Nested->getLocation(),
                                       Context.getTypeDeclType(cast<TypeDecl>(Nested))))
            Works &= completeMembers(Nested);
        } else if (Pattern && Pattern->hasBody() && !Method->hasBody() &&
                   !Used.contains(Pattern->getLocation()) &&
                   (hasOperation(Pattern) || isa<CXXConstructorDecl, CXXDestructorDecl>(Method))) {
          const bool IsDefined = define(Method);
          Works &= IsDefined;
          // Each instance is destroyed as it was constructed.
          if (IsDefined && !isa<CXXDestructorDecl>(Method))
            Used.insert(Pattern->getLocation());
        }
      }
    return Works;
  }

  /// What the class template must be given for the partial specialisation to get these.
  std::optional<TemplateArgumentListInfo> select(ClassTemplatePartialSpecializationDecl *Partial,
                                                 ArrayRef<TemplateArgument> Arguments) {
    if (Arguments.size() != Partial->getTemplateParameters()->size())
      return std::nullopt;
    const Sema::InstantiatingTemplate Substituting(Semantics, Partial->getLocation(), Partial);
    TemplateArgumentListInfo Selected;
    if (Semantics.SubstTemplateArguments(Partial->getTemplateArgsAsWritten()->arguments(),
                                         {Partial, Arguments, /*Final=*/true}, Selected))
      return std::nullopt;
    return Selected;
  }

  void completeClass(ClassTemplateDecl *Template, CXXRecordDecl *Pattern) {
    if (!Pattern->isThisDeclarationADefinition() || !hasOperation(Pattern))
      return;
    SmallVector<CXXRecordDecl *> Instances;
    for (CXXRecordDecl *Each : Template->specializations())
      if (Each->isCompleteDefinition() && !Each->isInvalidDecl() &&
          Each->getTemplateInstantiationPattern() == Pattern)
        Instances.push_back(Each);
    if (!Instances.empty()) {
      completeMembers(Instances);
      return;
    }
    auto *Partial = dyn_cast<ClassTemplatePartialSpecializationDecl>(Pattern);
    const SourceLocation Place = Pattern->getLocation();
    withMadeUpArguments(
        Partial ? Partial->getTemplateParameters() : Template->getTemplateParameters(),
        [&](ArrayRef<TemplateArgument> Made) {
          std::optional<TemplateArgumentListInfo> Arguments =
              Partial ? select(Partial, Made) : asWritten(Semantics, Made, Place);
          const QualType Type =
              Arguments ? specializeWith(Semantics, Template, *Arguments) : QualType();
          if (Type.isNull() || !Semantics.isCompleteType(Place, Type))
            return false;
          CXXRecordDecl *Instance = Type->getAsCXXRecordDecl();
          if (Instance->isInvalidDecl() || Instance->getTemplateInstantiationPattern() != Pattern)
            return false;
          Instances.push_back(Instance);
          return completeMembers(Instances);
        });
  }

  Sema &Semantics;
  ASTContext &Context;
  llvm::function_ref<QualType()> StandIn;
  const bool HadErrors = Semantics.getDiagnostics().hasErrorOccurred();
  llvm::DenseMap<DeclarationName, bool> Operations;
};

} // namespace

void instantiateUnused(Sema &Semantics, llvm::function_ref<QualType()> StandIn) {
  DiagnosticsEngine &Diagnostics = Semantics.getDiagnostics();
  const bool WasSilent = Diagnostics.getSuppressAllDiagnostics();
  Diagnostics.setSuppressAllDiagnostics(true);
  // Sema has dropped this scope by now, but an implicit assignment declares its memcpy there.
  const llvm::SaveAndRestore Scope(Semantics.TUScope, Semantics.getCurScope());
  Instantiator(Semantics, StandIn).visitScope(Semantics.Context.getTranslationUnitDecl());
  Semantics.PerformPendingInstantiations();
  Diagnostics.setSuppressAllDiagnostics(WasSilent);
}

} // namespace memspace::standins
