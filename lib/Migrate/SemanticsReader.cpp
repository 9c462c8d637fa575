#include "Migrate/SemanticsReader.h"
#include "Migrate/CallRoles.h"
#include "Model/ApiTable.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;
using llvm::hash_code;
using llvm::hash_combine;

namespace memspace::migrate {

static QualType pointeeOf(QualType Type) {
  if (Type->isArrayType())
    return Type->getAsArrayTypeUnsafe()->getElementType();
  return Type->isPointerType() ? Type->getPointeeType() : typedElement(Type);
}

/// Whether a chain of pointers leads from Type to a typed pointer that is wider than a raw one.
static bool reachesWidePointer(QualType Type, const ASTContext &Context) {
  while (!Type.isNull() && !(Type = pointeeOf(Type)).isNull())
    if (!typedElement(Type).isNull() && !Type->isIncompleteType() &&
        Context.getTypeSize(Type) != Context.getTypeSize(Context.VoidPtrTy))
      return true;
  return false;
}

static bool mentionsTypedPointer(QualType Type) {
  return StringRef(Type.getCanonicalType().getAsString()).contains("basic_ptr<");
}

static bool isConstantQuery(const Expr *E) {
  const ValueDecl *Named = nullptr;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    Named = Reference->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(E))
    Named = Member->getMemberDecl();
  // A local's initialiser is recorded where it stands.
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(Named))
    return !Variable->isLocalVarDeclOrParm();
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return Call->getNumArgs() == 0 && Call->getDirectCallee() &&
           Call->getDirectCallee()->isConstexpr() && !Call->getBuiltinCallee() &&
           !isInLibrary(Call->getDirectCallee());
  return isa_and_nonnull<EnumConstantDecl>(Named) ||
         isa<UnaryExprOrTypeTraitExpr, OffsetOfExpr, TypeTraitExpr, ArrayTypeTraitExpr,
             CXXNoexceptExpr, ConceptSpecializationExpr, RequiresExpr>(E);
}

static std::string nameOfConstant(const Expr *E) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    return Reference->getDecl()->getNameAsString();
  if (const auto *Query = dyn_cast<UnaryExprOrTypeTraitExpr>(E))
    return Query->getKind() == UETT_SizeOf ? "sizeof" : "alignof";
  return "";
}

namespace {

class SemanticsReader {
public:
  SemanticsReader(ASTContext &Context, UnitText &Text, Identities &Ids, bool StrictMemoryCalls)
      : Context(Context), Text(Text), Ids(Ids), StrictMemoryCalls(StrictMemoryCalls) {}

  Semantics run() {
    for (const Decl *Each : Context.getTranslationUnitDecl()->noload_decls())
      enqueue(Each);
    Semantics Result;
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (size_t Next = 0; Next < Pending.size(); ++Next) {
      const Decl *Each = Pending[Next];
      if (declaration(Each))
        Result.Declarations[size_t(Ids.of(Each))].push_back(std::exchange(Current, {}));
    }
    return Result;
  }

private:
  void enqueue(const Decl *Declaration) {
    if (Declaration && !Declaration->isInvalidDecl() && Text.isUsers(Declaration->getLocation()))
      Pending.insert(Declaration);
  }

  template <class Range>
  void enqueueAll(const Range &Declarations) {
    for (const Decl *Each : Declarations)
      enqueue(Each);
  }

  void record(Decision::KindType Kind, SourceLocation At, hash_code Outcome,
              std::string Subject = "") {
    Current.push_back({Kind, Ids.originalPosition(At), size_t(Outcome), std::move(Subject)});
  }

  /// Returns whether it is of a kind that holds decisions.
  bool declaration(const Decl *D) {
    if (const auto *Function = dyn_cast<FunctionTemplateDecl>(D))
      enqueueAll(Function->specializations());
    else if (const auto *Class = dyn_cast<ClassTemplateDecl>(D))
      enqueueAll(Class->specializations());
    else if (const auto *Variable = dyn_cast<VarTemplateDecl>(D))
      enqueueAll(Variable->specializations());
    else if (const auto *Friend = dyn_cast<FriendDecl>(D))
      enqueue(Friend->getFriendDecl());
    if (D->isTemplated())
      return false;
    if (const auto *Function = dyn_cast<FunctionDecl>(D))
      return function(Function);
    if (const auto *Scope = dyn_cast<DeclContext>(D))
      enqueueAll(Scope->noload_decls());
    if (const auto *Record = dyn_cast<CXXRecordDecl>(D))
      return layout(Record);
    if (const auto *Variable = dyn_cast<VarDecl>(D)) {
      variable(Variable);
      return true;
    }
    return false;
  }

  bool function(const FunctionDecl *Function) {
    if (Function->isDefaulted() || !Function->doesThisDeclarationHaveABody())
      return false;
    record(Decision::Type, Function->getLocation(), Ids.of(Function->getReturnType()),
           Function->getNameAsString());
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        statement(Initializer->getInit());
    statement(Function->getBody());
    return true;
  }

  // Code that is not parsed may read a struct's bytes too, so no layout is allowed to change.
  bool layout(const CXXRecordDecl *Record) {
    if (!Record->isCompleteDefinition() || Record->isLambda())
      return false;
    const ASTRecordLayout &Layout = Context.getASTRecordLayout(Record);
    hash_code Outcome =
        hash_combine(Layout.getSize().getQuantity(), Layout.getAlignment().getQuantity());
    for (const unsigned Field : llvm::seq(Layout.getFieldCount()))
      Outcome = hash_combine(Outcome, Layout.getFieldOffset(Field));
    record(Decision::Layout, Record->getLocation(), Outcome, Record->getNameAsString());
    if (Record->isAnonymousStructOrUnion() && !Record->isTrivial())
      record(Decision::Triviality, Record->getLocation(), 0);
    for (const FieldDecl *Field : Record->fields()) {
      record(Decision::Type, Field->getLocation(), Ids.of(Field->getType()),
             Field->getNameAsString());
      statement(Field->getBitWidth());
    }
    return true;
  }

  void variable(const VarDecl *Variable) {
    const SourceLocation At = Variable->getLocation();
    record(Decision::Type, At, Ids.of(Variable->getType()), Variable->getNameAsString());
    const Expr *Init = Variable->getInit();
    if (Variable->hasGlobalStorage() && !Variable->isStaticLocal()) {
      const auto *Construction = dyn_cast_or_null<CXXConstructExpr>(Init);
      const bool IsStatic = !Init || Variable->hasConstantInitialization() ||
                            (Construction && Construction->getNumArgs() == 0 &&
                             Construction->getConstructor()->isTrivial());
      record(Decision::Initialisation, At, IsStatic, Variable->getNameAsString());
    }
    statement(Init);
  }

  void statement(const Stmt *S) {
    if (!S || (isa<Expr>(S) && cast<Expr>(S)->containsErrors()))
      return;
    if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *Each : Declarations->decls()) {
        if (const auto *Variable = dyn_cast<VarDecl>(Each); Variable && !Each->isInvalidDecl())
          variable(Variable);
        else
          enqueue(Each);
      }
      return;
    }
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      enqueue(Lambda->getCallOperator());
      enqueue(Lambda->getDependentCallOperator());
      for (const Expr *Capture : Lambda->capture_inits())
        statement(Capture);
      return;
    }
    if (const auto *E = dyn_cast<Expr>(S); E && (constant(E) || !expression(E)))
      return;
    if (const auto *Region = dyn_cast<CapturedStmt>(S))
      return statement(Region->getCapturedStmt());
    for (const Stmt *Child : S->children())
      statement(Child);
  }

  bool constant(const Expr *E) {
    Expr::EvalResult Result;
    if (!isConstantQuery(E) || E->isValueDependent() || !E->getType()->isArithmeticType() ||
        !E->EvaluateAsRValue(Result, Context) || Result.HasSideEffects)
      return false;
    record(Decision::Constant, E->getExprLoc(),
           hash_combine(Result.Val.getAsString(Context, E->getType())), nameOfConstant(E));
    return true;
  }

  /// Returns whether its operands are evaluated.
  bool expression(const Expr *E) {
    const SourceLocation At = E->getExprLoc();
    if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
      name(Reference->getDecl(), At);
    else if (const auto *Member = dyn_cast<MemberExpr>(E))
      name(Member->getMemberDecl(), At);
    else if (const auto *Construction = dyn_cast<CXXConstructExpr>(E))
      name(Construction->getConstructor(), At);
    else if (const auto *Call = dyn_cast<CallExpr>(E))
      memoryCall(Call);
    else if (const auto *Cast = dyn_cast<CastExpr>(E))
      conversion(Cast);
    else if (const auto *New = dyn_cast<CXXNewExpr>(E))
      record(Decision::Type, At, Ids.of(New->getAllocatedType()), "new");
    else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(E))
      statement(Argument->getExpr());
    else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
      statement(Default->getExpr());
    else if (const auto *Query = dyn_cast<CXXTypeidExpr>(E))
      return typeQuery(Query);
    return true;
  }

  // The program can tell a typed pointer from a raw one by this.
  bool typeQuery(const CXXTypeidExpr *Query) {
    const QualType Type = Query->isTypeOperand() ? Query->getTypeOperandSourceInfo()->getType()
                                                 : Query->getExprOperand()->getType();
    record(Decision::Type, Query->getExprLoc(),
           hash_combine(Ids.of(Type), mentionsTypedPointer(Type)), "typeid");
    return Query->isPotentiallyEvaluated();
  }

  bool isRuntimeCall(const FunctionDecl *Function) {
    return Function->getIdentifier() && !Text.isUsers(Function->getLocation()) &&
           !model::typedArguments(Function->getName()).empty();
  }

  // The differences that are meant: a call of the runtime moves to the library's overload, and the
  // library's own functions do what the language did for a raw pointer.
  void name(const ValueDecl *Named, SourceLocation At) {
    const auto *Function = dyn_cast<FunctionDecl>(Named);
    if (!Function || Function->isDefaulted() || (isInLibrary(Function) && !isRuntimeCall(Function)))
      return;
    enqueue(Function->getDefinition());
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function);
    record(Decision::Callee, At,
           isRuntimeCall(Function) ? hash_combine(Function->getName()) : Ids.of(Function),
           Constructor ? Constructor->getParent()->getNameAsString() : Function->getNameAsString());
  }

  void conversion(const CastExpr *Cast) {
    if (isa<ExplicitCastExpr>(Cast))
      record(Decision::Cast, Cast->getBeginLoc(), Ids.of(Cast->getType()));
    if (Cast->getCastKind() == CK_BitCast &&
        (reachesWidePointer(Cast->getType(), Context) ||
         reachesWidePointer(Cast->getSubExpr()->getType(), Context)))
      record(Decision::Bytes, Cast->getExprLoc(), 0);
  }

  void memoryCall(const CallExpr *Call) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee || Call->getNumArgs() == 0)
      return;
    if (isRuntimeCall(Callee)) {
      // The typed overloads count bytes too, but need no cast.
      const CallRoles Roles = rolesOf(Callee);
      for (const unsigned Index : llvm::seq(Call->getNumArgs())) {
        const Role Given = Roles[Index];
        const QualType Type = Call->getArg(Index)->getType();
        if (Given.Typed &&
            reachesWidePointer(Given.receivesPointer() ? pointeeOf(Type) : Type, Context))
          record(Decision::Bytes, Call->getExprLoc(), 0);
      }
    } else if (StrictMemoryCalls) {
      classMemoryAccess(Call, Callee->getMemoryFunctionKind());
    }
  }

  // Clang has no counterpart of GCC's -Wclass-memaccess, which allows a copy from the same type or
  // from plain bytes.
  void classMemoryAccess(const CallExpr *Call, unsigned Function) {
    const auto Operand = [&](unsigned Index) {
      const QualType Type = pointeeOf(Call->getArg(Index)->IgnoreParenImpCasts()->getType());
      return Type.isNull() ? Context.VoidTy : Context.getBaseElementType(Type);
    };
    const CXXRecordDecl *Target = Operand(0)->getAsCXXRecordDecl();
    if (!Target || !Target->hasDefinition() || Target->isTrivial())
      return;
    const bool Copies = Function == Builtin::BImemcpy || Function == Builtin::BImemmove;
    if (Function == Builtin::BImemset || Function == Builtin::BIbzero ||
        (Copies && Call->getNumArgs() > 1 && !Operand(1)->isVoidType() &&
         !Operand(1)->isCharType() && !Context.hasSameUnqualifiedType(Operand(0), Operand(1))))
      record(Decision::Triviality, Call->getExprLoc(), 0, Target->getNameAsString());
  }

  ASTContext &Context;
  UnitText &Text;
  Identities &Ids;
  bool StrictMemoryCalls;
  llvm::SetVector<const Decl *> Pending;
  Decisions Current;
};

} // namespace

Semantics readSemantics(ASTContext &Context, UnitText &Text, Identities &Ids,
                        bool StrictMemoryCalls) {
  return SemanticsReader(Context, Text, Ids, StrictMemoryCalls).run();
}

} // namespace memspace::migrate
