#include "Frontend/UnsetMembers.h"
#include "Frontend/Walk.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace memspace::frontend {

using Definitions = SmallVector<const FunctionDecl *>;

/// The bodies of all the code that may name the class's private members, if that is all in sight.
static std::optional<Definitions> codeWithAccess(const CXXRecordDecl *Class) {
  if (Class->isInvalidDecl() || Class->isUnion() || Class->hasFriends())
    return std::nullopt;
  // With no constructor of its own, it may be a mere view of bytes that come from elsewhere.
  if (!Class->hasUserDeclaredConstructor())
    return std::nullopt;
  Definitions Found;
  for (const Decl *Member : Class->decls()) {
    if (Member->isImplicit())
      continue;
    if (Member->isInvalidDecl() || isa<TemplateDecl>(Member))
      return std::nullopt;
    if (const auto *Nested = dyn_cast<CXXRecordDecl>(Member);
        Nested && (!Nested->hasDefinition() ||
                   !llvm::all_of(Nested->getDefinition()->methods(),
                                 [](const Decl *Each) { return Each->isImplicit(); })))
      return std::nullopt;
    const auto *Method = dyn_cast<CXXMethodDecl>(Member);
    if (!Method || Method->isDeleted() || Method->isPureVirtual() || Method->isDefaulted())
      continue;
    const FunctionDecl *Definition = Method->getDefinition();
    if (!Definition || !Definition->getBody() || Definition->isInvalidDecl())
      return std::nullopt;
    Found.push_back(Definition);
  }
  return Found;
}

/// How often the text of a function spells the name, even where Clang has dropped or skipped it.
static int timesWritten(const FunctionDecl *Function, StringRef Name) {
  const ASTContext &Context = Function->getASTContext();
  const SourceManager &Sources = Context.getSourceManager();
  const StringRef Text = Lexer::getSourceText(Sources.getExpansionRange(Function->getSourceRange()),
                                              Sources, Context.getLangOpts());
  const auto IsInName = [&](size_t At) {
    return At < Text.size() && isAsciiIdentifierContinue(Text[At]);
  };
  int Count = 0;
  for (size_t At = Text.find(Name); At != StringRef::npos; At = Text.find(Name, At + 1))
    Count += IsInName(At - 1) || IsInName(At + Name.size()) ? 0 : 1;
  return Count;
}

static bool isNull(const Expr *E, ASTContext &Context) {
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    E = Default->getExpr();
  E = E->IgnoreParenCasts();
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return llvm::all_of(List->inits(), [&](const Expr *Each) { return isNull(Each, Context); });
  return isa<ImplicitValueInitExpr>(E) ||
         (!E->isValueDependent() &&
          E->isNullPointerConstant(Context, Expr::NPC_ValueDependentIsNotNull) !=
              Expr::NPCK_NotNull);
}

/// Whether an object of the class is handed on as plain bytes, as to memset or cudaMemcpy.
static bool exposesBytes(const Stmt *S, const CXXRecordDecl *Class) {
  const auto *Cast = dyn_cast<CastExpr>(S);
  return Cast && Cast->getCastKind() == CK_BitCast &&
         Cast->getSubExpr()->getType()->getPointeeCXXRecordDecl() == Class;
}

static std::optional<ir::Operand> onlyValueOf(const FieldDecl *Field) {
  const auto *Class = cast<CXXRecordDecl>(Field->getParent());
  ASTContext &Context = Field->getASTContext();
  const std::optional<Definitions> Code = codeWithAccess(Class);
  if (!Code)
    return std::nullopt;
  // A constructor that is not the user's may leave zeros.
  bool IsNulled = Field->hasInClassInitializer() ||
                  (Class->hasDefaultConstructor() && !Class->hasUserProvidedDefaultConstructor());
  const auto IsField = [&](const Stmt *S) { return declarationOf(S) == Field; };
  for (const FieldDecl *Each : Class->fields()) {
    const Expr *Init = Each->getInClassInitializer();
    bool MaySet =
        Each->hasInClassInitializer() && (!Init || (Each == Field && !isNull(Init, Context)));
    walk(Init, [&](const Stmt *S) { MaySet |= IsField(S); });
    if (MaySet)
      return std::nullopt;
  }
  for (const FunctionDecl *Function : *Code) {
    int Uses = 0, Harmless = 0;
    bool IsExposed = false;
    const auto Visit = [&](const Stmt *S) {
      Uses += IsField(S) ? 1 : 0;
      IsExposed |= exposesBytes(S, Class);
      const auto *Assignment = dyn_cast<BinaryOperator>(S);
      const bool Nulls = Assignment && Assignment->getOpcode() == BO_Assign &&
                         IsField(Assignment->getLHS()->IgnoreParens()) &&
                         isNull(Assignment->getRHS(), Context);
      Harmless += IsField(lvalueReadBy(S)) || Nulls ? 1 : 0;
      IsNulled |= Nulls;
    };
    walkDefinition(Function, Visit);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Init : Constructor->inits()) {
        if (Init->getMember() != Field || !Init->isWritten())
          continue;
        ++Uses;
        Harmless += isNull(Init->getInit(), Context) ? 1 : 0;
        IsNulled = true;
      }
    if (IsExposed || Uses != Harmless || timesWritten(Function, Field->getName()) > Uses)
      return std::nullopt;
  }
  return ir::Operand{IsNulled ? ir::Operand::Constant : ir::Operand::Undefined, 0};
}

std::optional<ir::Operand> UnsetMembers::valueOf(const Expr *Read) {
  const auto *Member = dyn_cast<MemberExpr>(Read->IgnoreParens());
  const auto *Field = Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  if (!Field || Field->getAccess() != AS_private || !Field->getType()->isPointerType() ||
      !Field->getIdentifier())
    return std::nullopt;
  const auto [Entry, IsNew] = Known.try_emplace(Field);
  if (IsNew)
    Entry->second = onlyValueOf(Field);
  return Entry->second;
}

} // namespace memspace::frontend
