// Walks the code of one translation unit, and records where each pointer comes from and goes.
//
// Every expression is visited by its consumer, in one of three ways: object() for what has an
// identity, pointer() for a pointer value, and other() for the rest. A consumer that is not
// understood calls escape(), which is always safe: values are unwrapped, and objects stay raw.

#ifndef MEMSPACE_MIGRATE_WALKER_H
#define MEMSPACE_MIGRATE_WALKER_H

#include "Migrate/RuntimeCalls.h"
#include "Migrate/SlotTable.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/DenseSet.h"

namespace memspace::migrate {

class Walker {
public:
  Walker(clang::ASTContext &Context, UnitText &Text, SlotTable &Slots, Facts &Found)
      : Context(Context), Text(Text), Slots(Slots), Found(Found) {}

  /// Takes a function, a field or a variable outside functions; none of them a template's pattern.
  void walk(const clang::DeclaratorDecl *Declaration);
  /// Whether the walk met the name at Loc.
  bool hasSeen(clang::SourceLocation Loc) const { return Seen.contains(Loc); }

private:
  struct Value {
    llvm::SmallVector<Source, 1> Sources;
    Rewrite KeepTyped;
    Shape Target;               ///< Of what it points to.
    llvm::StringRef WhyForeign; ///< Set if it may come from something other than its sources.
    bool IsRecast = false;

    static Value foreign(llvm::StringRef Why, ShapeRef Target = {}) {
      return {{}, {}, Shape(Target), Why};
    }
  };
  /// What is done with the memory that an expression names.
  enum Intent : uint8_t { Access, AddressOnly };

  // Statements and initialisation: Walker.cpp.
  void walkFunction(const clang::FunctionDecl *Function);
  void statement(const clang::Stmt *S);
  void variable(const clang::VarDecl *Variable);
  void staticVariable(const clang::VarDecl *Variable);
  bool kernelArgumentArray(const clang::VarDecl *Variable);
  void lambda(const clang::LambdaExpr *Lambda);
  void initialize(ShapeRef Target, const clang::Expr *E);
  void initializeFromList(ShapeRef Target, const clang::InitListExpr *List);
  void store(ShapeRef Target, const Value &V, const clang::Expr *E);

  // Expressions: Expressions.cpp.
  Shape object(const clang::Expr *E, Intent How = Access);
  Value pointer(const clang::Expr *E, Intent How = AddressOnly);
  void other(const clang::Expr *E);
  void escape(const clang::Expr *E, const llvm::Twine &Where = "code that cannot be followed");
  void escapeChildren(const clang::Stmt *S);
  void discard(const clang::Expr *E);
  void condition(const clang::Expr *E);
  void compare(const clang::BinaryOperator *Comparison);
  Shape name(const clang::ValueDecl *Named, clang::SourceLocation At);
  Shape member(const clang::MemberExpr *Member, Intent How);
  Shape dereference(const clang::Expr *Pointer, Intent How);
  Value read(ShapeRef Levels, const clang::Expr *E);
  Value load(const clang::Expr *E);
  Value addressOf(const clang::UnaryOperator *Address);
  Value convert(const clang::CastExpr *Cast, Intent How);
  Rewrite respellCast(const clang::ExplicitCastExpr *Cast);
  Value merge(Value A, const Value &B, clang::SourceLocation At);
  /// Records that V goes somewhere that takes typed pointers of the spaces Accepts.
  Use &consume(const Value &V, const clang::Expr *E, Spaces Accepts = 0);
  Spaces reachableHere() const;

  // Calls: Calls.cpp.
  Shape call(const clang::CallExpr *Call);
  Shape construct(const clang::CXXConstructExpr *Construction);
  std::optional<Shape> containerCall(const clang::CallExpr *Call);
  void argument(const clang::FunctionDecl *Callee, unsigned Index, const clang::Expr *Argument);
  void libraryArgument(const clang::FunctionDecl *Callee, unsigned Index, const clang::Expr *E);
  void launchArgument(const clang::Expr *Argument, bool NeedsExactType);
  /// Skips the casts between pointers around E, and adds to Drop the edits that remove them.
  const clang::Expr *withoutCasts(const clang::Expr *E, Rewrite &Drop);

  // Calls that handle GPU memory: MemoryCalls.cpp.
  bool undoUnwrapping(ShapeRef Parameter, const clang::Expr *Argument);
  bool runtimeCall(const clang::CallExpr *Call, const clang::FunctionDecl *Callee);
  void allocation(const clang::CallExpr *Call, const TypedParameter &Role);
  void countAllocation(const clang::CallExpr *Call, const clang::FunctionDecl *Callee);
  Allocation &addAllocation(const clang::CallExpr *Call);

  clang::ASTContext &Context;
  UnitText &Text;
  SlotTable &Slots;
  Facts &Found;
  const clang::FunctionDecl *Current = nullptr;
  bool IsUnevaluated = false;
  llvm::DenseSet<const clang::FunctionDecl *> Walked;
  llvm::DenseSet<clang::SourceLocation> Seen;
  Use Unrecorded; ///< Stands for a use that involves no slot.
};

inline bool isPointerValue(const clang::Expr *E) {
  return E->isPRValue() && E->getType()->isPointerType();
}

bool isNamed(const clang::FunctionDecl *Function, std::initializer_list<llvm::StringRef> Names);

/// Whether Cast, as it is written, goes to a base class, and so may change the address.
bool castsToBase(const clang::CastExpr *Cast);

/// Skips the nodes that neither change a value nor are written, and parentheses.
const clang::Expr *skipWrappers(const clang::Expr *E);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_WALKER_H
