// Walks the code of one translation unit, and records where each pointer comes from and goes.
//
// Every expression is visited by its consumer, in one of three ways: object() for what has an
// identity, pointer() for a pointer value, and other() for the rest. A consumer that is not
// understood calls escape(), which is always safe: values are unwrapped, and objects stay raw.

#ifndef MEMSPACE_MIGRATE_WALKER_H
#define MEMSPACE_MIGRATE_WALKER_H

#include "Migrate/CallRoles.h"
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
  /// Whether a macro at At names a function, and the rewrite holds whichever one that is. So it
  /// does if the function is declared through the same macro, or is given only raw values.
  bool suitsAnyName(Position At) const { return Renamable.count(At) && !Fixed.count(At); }

private:
  struct Value {
    llvm::SmallVector<Source, 1> Sources;
    Rewrite KeepTyped;
    Shape Target; ///< Of what it points to.
    Foreign Other;
    bool IsRecast = false;

    static Value foreign(Spaces Holds, ShapeRef Target = {}, FlowKey Key = 0) {
      return {{}, {}, Shape(Target), {Holds, Key}};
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
  Use &store(ShapeRef Target, const Value &V, const clang::Expr *E);

  // Expressions: Expressions.cpp.
  Shape object(const clang::Expr *E, Intent How = Access);
  Value pointer(const clang::Expr *E, Intent How = AddressOnly);
  void other(const clang::Expr *E);
  void escape(const clang::Expr *E, const llvm::Twine &Where = "code that cannot be followed",
              Demands Needs = Opaque);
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
  Use &consume(const Value &V, const clang::Expr *E, const llvm::Twine &WhyRaw, Demands Needs,
               Spaces Accepts = 0);
  Spaces reachableHere() const;

  // Calls: Calls.cpp.
  Shape call(const clang::CallExpr *Call);
  Shape construct(const clang::CXXConstructExpr *Construction);
  std::optional<Shape> containerCall(const clang::CallExpr *Call);
  void argument(const clang::FunctionDecl *Callee, unsigned Index, const clang::Expr *Argument,
                Demands Needs = Opaque);
  void deducedArgument(const clang::FunctionDecl *Callee, unsigned Index, const clang::Expr *E);
  void libraryArgument(const clang::FunctionDecl *Callee, unsigned Index, const clang::Expr *E,
                       Demands Needs);
  bool forwardedCall(const clang::CallExpr *Call);
  void noteName(const clang::FunctionDecl *Function, clang::SourceLocation At, bool OnlyRawValues);
  /// Skips the casts between pointers around E, and adds to Drop the edits that remove them.
  const clang::Expr *withoutCasts(const clang::Expr *E, Rewrite &Drop);

  // Smart pointers: Deleters.cpp.
  Shape ownedSlot(clang::QualType Owner);
  std::optional<Shape> ownerCall(const clang::CallExpr *Call);

  // Calls that handle GPU memory: MemoryCalls.cpp and Launches.cpp.
  bool undoUnwrapping(ShapeRef Parameter, const clang::Expr *Argument);
  bool undoAdoption(const clang::CallExpr *Call);
  bool fillInPlace(const clang::Expr *Argument);
  void launch(const clang::CUDAKernelCallExpr *Call);
  void launchArgument(const clang::CallExpr *Call, unsigned Index, bool NeedsExactType);
  void addFields(const clang::CXXRecordDecl *Record, Operand &Counted);
  bool runtimeCall(const clang::CallExpr *Call, const CallRoles &Roles);
  void allocation(const clang::CallExpr *Call, unsigned Index, const Role &Filled);
  void countRawCall(const clang::CallExpr *Call, const CallRoles &Roles);
  uint64_t identityOf(const clang::CallExpr *Call);
  Allocation &addAllocation(const clang::CallExpr *Call);
  void count(Operand Counted);
  Operand operand(const clang::CallExpr *Call, unsigned Index, OperationKind Kind);

  clang::ASTContext &Context;
  UnitText &Text;
  SlotTable &Slots;
  Facts &Found;
  const clang::FunctionDecl *Current = nullptr;
  bool IsUnevaluated = false;
  llvm::DenseSet<const clang::FunctionDecl *> Walked, Deleters;
  llvm::DenseSet<clang::SourceLocation> Seen;
  std::set<Position> Renamable, Fixed; ///< Where macros name functions. See suitsAnyName.
  Use Unrecorded;                      ///< Stands for a use that involves no slot.
};

inline bool isPointerValue(const clang::Expr *E) {
  return E->isPRValue() && E->getType()->isPointerType();
}

bool isNamed(const clang::FunctionDecl *Function, std::initializer_list<llvm::StringRef> Names);

/// Whether Cast, as it is written, goes to a base class, and so may change the address.
bool castsToBase(const clang::CastExpr *Cast);

/// The type of a parameter as its template spells it, or null if it depends on nothing.
clang::QualType dependentType(const clang::FunctionDecl *Callee, unsigned Index);
/// Whether a template argument may be deduced from this argument.
bool deducesFrom(const clang::CallExpr *Call, unsigned Index);

/// Skips the nodes that neither change a value nor are written, and parentheses.
const clang::Expr *skipWrappers(const clang::Expr *E);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_WALKER_H
