// Code that Clang could not type, or dropped. Whatever it names becomes unknown.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Walk.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace memspace::frontend {

void FunctionLowering::havocMentioned(const Stmt *Root, bool HasErrors) {
  uint32_t Mark = Code.registerMark();
  SmallVector<Operand> Touched;
  llvm::SmallPtrSet<const void *, 16> Seen;
  llvm::SmallPtrSet<const Stmt *, 16> Read;
  llvm::SetVector<const ValueDecl *> Pointers;
  const auto *Directive = dyn_cast<OMPExecutableDirective>(Root);
  const bool WorksOnCopies =
      Directive && isOpenMPTargetExecutionDirective(Directive->getDirectiveKind());
  walk(Root, [&](const Stmt *S) {
    // In code without errors, a pointer that is only read stays what it was.
    if (const Expr *LValue = lvalueReadBy(S); LValue && !HasErrors)
      Read.insert(LValue);
    if (const auto *Reference = dyn_cast<DeclRefExpr>(S)) {
      const ValueDecl *Named = Reference->getDecl();
      if (!isa<VarDecl, BindingDecl>(Named) || Builder.isSystem(Named))
        return;
      if ((WorksOnCopies || Read.contains(S)) && Named->getType()->isPointerType())
        Pointers.insert(Named);
      else if (Seen.insert(Named).second)
        Touched.push_back(addressOfDeclaration(Named));
    } else if (isa<CXXThisExpr>(S) && Seen.insert(Current).second) {
      Touched.push_back(thisPointer());
    }
  });
  at(Root->getBeginLoc());
  for (const ValueDecl *Named : Pointers)
    if (!Seen.contains(Named))
      Touched.push_back(Code.loadWord(addressOfDeclaration(Named)));
  Code.havoc(Touched, HasErrors);
  Code.releaseRegisters(Mark);
}

void FunctionLowering::omit(const Stmt *S, const Twine &Reason) {
  Omission = Reason.str();
  havocMentioned(S);
}

void FunctionLowering::lowerBroken(const Stmt *S) {
  Nesting Level(*this);
  const auto *E = dyn_cast<Expr>(S);
  if (!E || Level.tooDeep())
    return havocMentioned(S, /*HasErrors=*/true);
  E = E->IgnoreParens();
  if (!E->containsErrors() && !E->isTypeDependent()) {
    // An undeclared checking macro still leaves the call inside it whole.
    if (isa<CallExpr>(E->IgnoreParenCasts()))
      Code.havoc(evaluate(E), /*HasErrors=*/true);
    else
      havocMentioned(E, /*HasErrors=*/true);
    return;
  }
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (isa<AbstractConditionalOperator, LambdaExpr, StmtExpr>(E) ||
      (Binary && Binary->isLogicalOp()))
    return havocMentioned(E, /*HasErrors=*/true);
  if (Binary && Binary->isAssignmentOp() && !Binary->getLHS()->containsErrors() &&
      Binary->getLHS()->isGLValue() && !Binary->getLHS()->isTypeDependent() &&
      !isAggregate(Binary->getLHS()->getType())) {
    lowerBroken(Binary->getRHS());
    Operand Target = address(Binary->getLHS());
    return write(Binary->getLHS(), Target, intrinsic(ir::Intrinsic::Doubt));
  }
  if (lowerUnresolved(E))
    return;
  if (E->children().empty())
    return havocText(E->getBeginLoc(), E->getEndLoc());
  for (const Stmt *Child : E->children())
    if (Child)
      lowerBroken(Child);
}

/// The identifiers from one place to another in a file, but for those in directives and in text
/// that the preprocessor skips.
static SmallVector<StringRef> identifiersIn(const ModuleBuilder &Builder, SourceLocation Begin,
                                            SourceLocation End, bool Inclusive) {
  const ASTContext &Context = Builder.Context;
  const SourceManager &Sources = Context.getSourceManager();
  SmallVector<StringRef> Names;
  if (Begin.isInvalid() || End.isInvalid())
    return Names;
  auto [File, From] = Sources.getDecomposedLoc(Begin);
  auto [EndFile, To] = Sources.getDecomposedLoc(End);
  if (File != EndFile || From > To)
    return Names;
  StringRef Buffer = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), Context.getLangOpts(), Buffer.begin(),
            Buffer.begin() + From, Buffer.end());
  bool InDirective = false;
  for (Token Next; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    unsigned Offset = Sources.getFileOffset(Next.getLocation());
    if (Offset > To || (Offset == To && !Inclusive))
      break;
    if (Next.isAtStartOfLine())
      InDirective = Next.is(tok::hash);
    const auto IsAround = [At = Next.getLocation()](SourceRange Range) {
      return Range.getBegin() < At && At < Range.getEnd();
    };
    if (Next.is(tok::raw_identifier) && !InDirective && (Inclusive || Offset != From) &&
        llvm::none_of(Builder.Skipped, IsAround))
      Names.push_back(Next.getRawIdentifier());
  }
  return Names;
}

void FunctionLowering::havocText(SourceLocation Begin, SourceLocation End) {
  const SourceManager &Sources = Context.getSourceManager();
  SmallVector<StringRef> Names = identifiersIn(Builder, Sources.getExpansionLoc(Begin),
                                               Sources.getExpansionRange(End).getEnd(), true);
  if (Names.empty())
    return;
  uint32_t Mark = Code.registerMark();
  llvm::sort(Names);
  Names.erase(std::unique(Names.begin(), Names.end()), Names.end());
  SmallVector<Operand> Touched{thisPointer()};
  for (StringRef Name : Names) {
    const ValueDecl *Named = LocalsByName.lookup(Name);
    for (const auto &Capture : Captures)
      if (!Named && Capture.first->getIdentifier() && Capture.first->getName() == Name)
        Named = Capture.first;
    if (!Named)
      Named = Builder.GlobalsByName.lookup(Name);
    if (Named)
      Touched.push_back(addressOfDeclaration(Named));
  }
  at(Begin);
  Code.havoc(Touched, /*HasErrors=*/true);
  Code.releaseRegisters(Mark);
}

/// Words between two statements are a statement that Clang dropped.
bool FunctionLowering::havocGap(SourceLocation After, SourceLocation Before) {
  const SourceManager &Sources = Context.getSourceManager();
  After = Sources.getExpansionRange(After).getEnd();
  Before = Sources.getExpansionLoc(Before);
  SmallVector<StringRef> Names = identifiersIn(Builder, After, Before, false);
  if (Names.empty())
    return false;
  // Without an error, only an unknown macro can have been dropped.
  if (!Builder.HasErrors &&
      (!looksLikeMacro(Names.front()) || Context.Idents.get(Names.front()).hadMacroDefinition()))
    return false;
  auto LocationOf = [&](StringRef Name) {
    return After.getLocWithOffset(static_cast<int>(Name.data() - Sources.getCharacterData(After)));
  };
  havocText(LocationOf(Names.front()), LocationOf(Names.back()));
  if (llvm::is_contained(Names, "return"))
    mayReturnUnseen();
  return true;
}

/// Code that was dropped here may have returned any value.
void FunctionLowering::mayReturnUnseen() {
  if (!Current || Current->getReturnType()->isVoidType())
    return;
  fullExpression([&] {
    Code.ifThen(intrinsic(ir::Intrinsic::Doubt), [&] {
      Code.fill(resultFor(Current->getReturnType()), unknown(), size(Current->getReturnType()));
      Code.ret(intrinsic(ir::Intrinsic::Doubt));
    });
  });
}

/// Unlike the lexer's own search, this also works in the body of a macro.
static std::optional<Token> tokenAfter(const ASTContext &Context, SourceLocation Word) {
  const SourceManager &Sources = Context.getSourceManager();
  const SourceLocation Spelled = Sources.getSpellingLoc(Word);
  const unsigned Length = Lexer::MeasureTokenLength(Spelled, Sources, Context.getLangOpts());
  if (SourceLocation Outer;
      Word.isMacroID() && Sources.isAtEndOfImmediateMacroExpansion(
                              Word.getLocWithOffset(static_cast<int>(Length)), &Outer))
    return tokenAfter(Context, Outer);
  return Lexer::findNextToken(Spelled, Sources, Context.getLangOpts());
}

/// Clang keeps a variable whose initialiser it cannot read, as if it had none.
bool FunctionLowering::lostInitializer(const VarDecl *Variable) const {
  if (!Builder.HasErrors || InLibrary || Variable->hasInit())
    return false;
  std::optional<Token> Next = tokenAfter(Context, Variable->getEndLoc());
  return !Next || !Next->isOneOf(tok::semi, tok::comma);
}

void FunctionLowering::havocLostInitializers(const CXXConstructorDecl *Constructor) {
  if (!Builder.HasErrors || InLibrary || !Constructor->isUserProvided())
    return;
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation Begin = Constructor->getTypeSpecEndLoc(),
                 End = Constructor->getBody()->getBeginLoc();
  llvm::SmallPtrSet<const FieldDecl *, 8> Written;
  for (const CXXCtorInitializer *Init : Constructor->inits())
    if (Init->isWritten())
      Written.insert(Init->getAnyMember());
  SmallVector<StringRef> Names =
      identifiersIn(Builder, Sources.getExpansionLoc(Begin), Sources.getExpansionLoc(End), false);
  if (Written.empty() ||
      llvm::any_of(Constructor->getParent()->fields(), [&](const FieldDecl *Field) {
        return !Written.contains(Field) && llvm::is_contained(Names, identifier(Field));
      }))
    havocText(Begin, End);
}

/// A label that Clang cannot read is dropped, and nothing leads to the code behind it.
void FunctionLowering::havocLostCases(const SwitchStmt *Switch) {
  if (!Builder.HasErrors || InLibrary)
    return;
  const SourceManager &Sources = Context.getSourceManager();
  SmallVector<StringRef> Names =
      identifiersIn(Builder, Sources.getExpansionLoc(Switch->getBeginLoc()),
                    Sources.getExpansionLoc(Switch->getEndLoc()), true);
  ptrdiff_t Lost = llvm::count(Names, "case");
  walk(Switch, [&](const Stmt *S) { Lost -= isa<CaseStmt>(S) ? 1 : 0; });
  if (Lost <= 0)
    return;
  havocText(Switch->getBeginLoc(), Switch->getEndLoc());
  if (llvm::is_contained(Names, "return"))
    mayReturnUnseen();
}

} // namespace memspace::frontend
