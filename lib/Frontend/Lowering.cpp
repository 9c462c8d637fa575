#include "Frontend/Lowering.h"
#include "Frontend/FunctionLowering.h"
#include "Frontend/Stdlib/Library.h"
#include "Model/Names.h"
#include "StandIns/Marks.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace memspace {

using namespace frontend;

namespace {

bool isMadeRoot(const FunctionDecl *Instance) {
  return llvm::any_of(Instance->specific_attrs<AnnotateAttr>(), [](const AnnotateAttr *Each) {
    return Each->getAnnotation() == standins::RootAnnotation;
  });
}

/// Finds the user's definitions that may be used from outside what is lowered anyway.
class RootFinder {
public:
  explicit RootFinder(ModuleBuilder &Builder) : Builder(Builder) {}

  std::vector<const VarDecl *> Variables;
  std::vector<const FunctionDecl *> Functions;

  void visitScope(const DeclContext *Scope) {
    for (const Decl *Declaration : Scope->noload_decls())
      if (!Declaration->isFromASTFile() && !Builder.isSystem(Declaration))
        visit(Declaration);
  }

private:
  void visit(const Decl *Declaration) {
    if (const auto *Function = dyn_cast<FunctionDecl>(Declaration)) {
      visitFunction(Function);
    } else if (const auto *Variable = dyn_cast<VarDecl>(Declaration)) {
      visitVariable(Variable);
    } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Declaration)) {
      for (const FunctionDecl *Instance : Template->specializations())
        if (Instance->getTemplateSpecializationKind() == TSK_ExplicitInstantiationDefinition ||
            isMadeRoot(Instance))
          visitFunction(Instance);
    } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(Declaration)) {
      for (const CXXRecordDecl *Instance : Template->specializations())
        if (Visited.insert(Instance).second)
          visitScope(Instance);
    } else if (const auto *Friend = dyn_cast<FriendDecl>(Declaration)) {
      if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Friend->getFriendDecl()))
        visitFunction(Function);
    } else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, CXXRecordDecl>(Declaration)) {
      const auto *Scope = cast<DeclContext>(Declaration);
      if (!Scope->isDependentContext() && Visited.insert(Scope).second)
        visitScope(Scope);
    }
  }

  void visitFunction(const FunctionDecl *Function) {
    if (!Function->doesThisDeclarationHaveABody() || Function->isImplicit() ||
        (Function->getTemplateSpecializationKind() == TSK_ImplicitInstantiation &&
         !isMadeRoot(Function)))
      return;
    bool ForDevice = Function->hasAttr<CUDAGlobalAttr>() ||
                     (Function->hasAttr<CUDADeviceAttr>() && !Function->isConstexpr());
    if (!ForDevice || (Function->isExternallyVisible() && !Function->isInlined()))
      Builder.function(Function);
    if (!ForDevice)
      Functions.push_back(Function);
  }

  void visitVariable(const VarDecl *Variable) {
    Builder.GlobalsByName[Variable->getName()] = Variable;
    if (Variable->isThisDeclarationADefinition() == VarDecl::DeclarationOnly ||
        Variable->isTemplated() ||
        isTemplateInstantiation(Variable->getTemplateSpecializationKind()))
      return;
    Builder.global(Variable);
    Variables.push_back(Variable);
  }

  ModuleBuilder &Builder;
  llvm::DenseSet<const DeclContext *> Visited;
};

ir::Function fileScopeFunction(ModuleBuilder &Builder, StringRef Name, uint32_t Flags) {
  ir::Function Result;
  Result.Name = Builder.intern(Name);
  Result.Flags = Flags;
  return Result;
}

/// The functions that run before or after main.
template <class Attribute>
SmallVector<const FunctionDecl *> functionsWith(ArrayRef<const FunctionDecl *> Functions) {
  SmallVector<const FunctionDecl *> Found;
  llvm::copy_if(Functions, std::back_inserter(Found),
                [](const FunctionDecl *Each) { return Each->hasAttr<Attribute>(); });
  return Found;
}

void lowerGlobals(ModuleBuilder &Builder, const RootFinder &Roots) {
  ArrayRef<const VarDecl *> Variables = Roots.Variables;
  auto Constructors = functionsWith<ConstructorAttr>(Roots.Functions);
  auto Destructors = functionsWith<DestructorAttr>(Roots.Functions);
  if (Variables.empty() && !Builder.hasExitList() && Constructors.empty() && Destructors.empty())
    return;
  FunctionLowering Start(Builder, fileScopeFunction(Builder, "(start)", ir::Function::Initializer));
  // Constants come first, then the constructor functions, then the other initialisers.
  auto ComesFirst = [&](const VarDecl *Variable) {
    return Constructors.empty() || Variable->hasConstantInitialization();
  };
  for (const VarDecl *Variable : llvm::make_filter_range(Variables, ComesFirst))
    Start.initializeGlobal(Variable);
  for (const FunctionDecl *Constructor : Constructors)
    Start.callDirect(Constructor, {});
  for (const VarDecl *Variable : llvm::make_filter_range(Variables, std::not_fn(ComesFirst)))
    Start.initializeGlobal(Variable);
  // What was listed this early must outlive the variables, so it is left out.
  if (Builder.hasExitList())
    Start.Code.storeWord(Builder.exitList(), 0, constant(0));
  Builder.addFunction(Start.Code.finish());

  FunctionLowering End(Builder, fileScopeFunction(Builder, "(end)", ir::Function::Finalizer));
  if (Builder.hasExitList())
    End.runExitList();
  for (const VarDecl *Variable : llvm::reverse(Variables)) {
    End.at(Variable->getLocation());
    if (!Variable->isInvalidDecl())
      End.destroy(Builder.global(Variable), Variable->getType());
  }
  for (const FunctionDecl *Destructor : llvm::reverse(Destructors))
    End.callDirect(Destructor, {});
  Builder.addFunction(End.Code.finish());
}

bool declares(ASTContext &Context, StringRef Name) {
  return !Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name)).empty();
}

/// The headers define these if the user's macro came before them. In a CUDA file only an option
/// can, because nvcc includes the runtime's header before the first line.
bool usesPerThreadStream(ASTContext &Context) {
  auto IsDefined = [&](StringRef Macro) { return Context.Idents.get(Macro).hasMacroDefinition(); };
  return IsDefined("__CUDART_API_PER_THREAD_DEFAULT_STREAM") ||
         (!Context.getLangOpts().CUDA && IsDefined("__CUDA_API_PER_THREAD_DEFAULT_STREAM"));
}

} // namespace

bool needsSystemBody(const Decl *Function) {
  const auto *Plain = dyn_cast<FunctionDecl>(Function);
  return isStandard(Function) || isOneOf(outerNamespace(Function), {"memspace", "cl"}) ||
         (Plain && isInterpreted(Plain, /*CalledByLibrary=*/false));
}

std::string whyNotLowered(const FunctionDecl &Function) {
  const FunctionDecl *Definition = Function.getDefinition();
  if (!Definition || !Definition->getBody() || Definition->isDependentContext())
    return "";
  ModuleBuilder Builder(Function.getASTContext(), Definition->getSourceRange());
  FunctionLowering Lowering(Builder, Builder.declare(Definition));
  Lowering.lowerBody(Definition);
  return Lowering.Omission;
}

ir::Module lowerTranslationUnit(ASTContext &Context, ArrayRef<SourceRange> Skipped) {
  ModuleBuilder Builder(Context);
  Builder.Skipped = Skipped;
  RootFinder Roots(Builder);
  Roots.visitScope(Context.getTranslationUnitDecl());
  Builder.Throwing.survey(Roots.Functions);
  Builder.lowerQueuedBodies();
  lowerGlobals(Builder, Roots);
  Builder.lowerQueuedBodies();

  for (StringRef Release : model::offeredReleases())
    if (declares(Context, Release) || declares(Context, (Release + "_v2").str()))
      Builder.module().DeclaredReleases.push_back(Builder.intern(Release));
  Builder.module().PerThreadDefaultStream = usesPerThreadStream(Context);
  return Builder.take();
}

} // namespace memspace
