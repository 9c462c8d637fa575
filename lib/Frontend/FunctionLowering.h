// Lowers one function. The methods are grouped by the file that defines them.

#ifndef MEMSPACE_FRONTEND_FUNCTIONLOWERING_H
#define MEMSPACE_FRONTEND_FUNCTIONLOWERING_H

#include "Frontend/ModuleBuilder.h"
#include "IR/Limits.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace memspace::frontend {

/// How an object is deleted.
struct Deletion {
  clang::QualType Type;
  bool IsArray = false;
  bool IsGlobal = false; ///< As by `::delete`, which passes over the class's own operator.
  ir::Argument Pointer = {};
};

/// Where a function that returns this type builds its result, if it builds it in memory.
inline Operand resultFor(clang::QualType Type) {
  return isAggregate(Type) ? Operand{Operand::ResultAddress} : unknown();
}

class FunctionLowering {
public:
  FunctionLowering(ModuleBuilder &Builder, const ir::Function &Declaration)
      : Builder(Builder), Context(Builder.Context), Code(Declaration),
        InLibrary(Declaration.has(ir::Function::System)) {}

  ModuleBuilder &Builder;
  clang::ASTContext &Context;
  Emitter Code;
  /// Why a part of the body was left out, though Clang understood it.
  std::string Omission;

  /// Sets the place of the instructions that follow. A library's faults belong to its caller.
  void at(clang::SourceLocation Location) {
    if (InLibrary || Location.isInvalid())
      return;
    Code.Where = Builder.place(Location);
    Code.Macro = Builder.macroSteps(Location);
  }
  int64_t size(clang::QualType Type) const { return sizeOf(Context, Type); }
  /// A scalar parameter's value, or the address of a class or of what a reference names.
  Operand parameter(unsigned Index) { return Code.loadWord({Operand::LocalAddress, Index}); }

  // Bodies.cpp
  /// False if the function has no body that can be lowered.
  bool lowerBody(const clang::FunctionDecl *Function);
  void initializeGlobal(const clang::VarDecl *Variable);

  // ExitList.cpp
  void runAtExit(Operand Function);
  void destroyAtExit(const clang::VarDecl *Variable);
  void runExitList();

  // Objects.cpp
  void destroy(Operand Address, clang::QualType Type);
  Operand loadScalar(Operand Address, clang::QualType Type, ir::StringId Text = 0);
  void storeScalar(Operand Address, Operand Value, clang::QualType Type, ir::StringId Text = 0);
  /// The same pointer with its space, but with no claim about which block it is or its lifetime.
  Operand weakened(Operand Pointer);

  // PointerMembers.cpp
  /// Comes before a copy or an assignment. It does nothing unless the compiler has written that,
  /// for a class with a destructor.
  void spellImplicitCopy(Operand To, Operand From, const clang::CXXMethodDecl *Copier);
  /// For a struct that a kernel is given.
  void readPointerMembers(Operand Object, clang::QualType Type);
  /// Visit gets the offset of the class that declares the member.
  void forEachPointerMember(clang::QualType Type, int64_t Offset,
                            llvm::function_ref<void(const clang::FieldDecl *, int64_t)> Visit);

  // Heap.cpp
  void deleteObject(Operand Object, const Deletion &How);
  /// The same for an object that has been destroyed.
  void release(Operand Object, const Deletion &How);

  // Calls.cpp
  Operand intrinsic(ir::Intrinsic Which, llvm::ArrayRef<Operand> Arguments = {});
  /// Calls a method with this function's parameters from First on, and returns its result.
  void forward(const clang::CXXMethodDecl *Method, Operand Object, unsigned First);
  /// Calls a function with arguments that have no expressions.
  Operand callDirect(const clang::FunctionDecl *Callee, llvm::ArrayRef<Operand> Arguments,
                     Operand Result = {}, uint8_t Flags = 0);
  Operand callNamed(llvm::StringRef Name, Operand Argument, ir::Argument Description = {});

private:
  /// Something to destroy, and a local to end, when a scope or a full expression is left.
  struct Cleanup {
    Operand Address;
    clang::QualType Type;
    const clang::VarDecl *Variable = nullptr;
    clang::SourceRange Scope = {}; ///< A `goto` to a label outside it ends the object.
    /// For a temporary in an arm of `?:`, the locals that say whether it was made, innermost first.
    llvm::SmallVector<Operand, 0> Guards = {};
  };
  struct JumpTarget {
    Label To;
    size_t Cleanups = 0; ///< How many stay in force there.
  };
  struct CallSite {
    llvm::SmallVector<Operand, 8> Arguments;
    ir::CallDetails Details;
  };
  struct StandInSite : CallSite {
    uint32_t Flags = ir::Function::ThirdParty;
    bool TakesValues = false; ///< No parameter is a reference.
    std::string TemplateArguments;
    Operand Callee;
    /// The address and the type of each argument that may be passed by reference.
    llvm::SmallVector<std::pair<Operand, clang::QualType>> Writable;
  };
  /// Keeps the recursion within the stack however deeply the source nests.
  struct Nesting {
    explicit Nesting(FunctionLowering &Owner) : Owner(Owner) { ++Owner.Depth; }
    Nesting(const Nesting &) = delete;
    Nesting &operator=(const Nesting &) = delete;
    ~Nesting() { --Owner.Depth; }
    bool tooDeep() const {
      if (Owner.Depth > limits::Nesting)
        Owner.Omission = "it nests more than " + std::to_string(limits::Nesting) + " levels deep";
      return Owner.Depth > limits::Nesting;
    }
    FunctionLowering &Owner;
  };

  // Bodies.cpp
  void queueLocalFunctions(const clang::Stmt *Body);
  void bindParameters(const clang::FunctionDecl *Function);
  void lowerInitializers(const clang::CXXConstructorDecl *Constructor);
  void destroyMembers(const clang::CXXRecordDecl *Class);
  bool forwardToLambda(const clang::CXXMethodDecl *Invoker);
  void declare(const clang::VarDecl *Variable);
  void declareStatic(const clang::VarDecl *Variable);

  // Coroutines.cpp
  Operand suspend(const clang::CoroutineSuspendExpr *Pause);
  void lowerCoreturn(const clang::CoreturnStmt *Return);

  // DynamicTypes.cpp
  void setDynamicType(const clang::CXXRecordDecl *Class);

  // Statements.cpp
  void statement(const clang::Stmt *S);
  void scoped(llvm::function_ref<void()> Body, clang::SourceLocation End = {});
  void fullExpression(llvm::function_ref<void()> Body);
  void runCleanups(llvm::ArrayRef<Cleanup> List, bool EndLocals,
                   const clang::VarDecl *Returned = nullptr);
  void destroyIf(llvm::ArrayRef<Operand> Guards, const Cleanup &Entry);
  void leave(JumpTarget Target);
  void statements(const clang::CompoundStmt *Block, const clang::Stmt *Except = nullptr);
  void lowerIf(const clang::IfStmt *If);
  void startLoop(llvm::ArrayRef<const clang::Stmt *> Setup);
  void lowerLoop(const clang::Stmt *Variable, const clang::Expr *Condition,
                 const clang::Stmt *Element, const clang::Stmt *Body, const clang::Expr *Step);
  void lowerFor(const clang::ForStmt *For);
  void lowerDo(const clang::DoStmt *Do);
  void lowerSwitch(const clang::SwitchStmt *Switch);
  void lowerReturn(const clang::ReturnStmt *Return);
  void lowerGoto(const clang::LabelDecl *Destination);
  Operand addressOfLabel(const clang::LabelDecl *Target);
  void lowerComputedGoto(const clang::IndirectGotoStmt *Goto);
  bool lowerOpenMP(const clang::Stmt *S);
  Label labelOf(const void *Key);

  // Unwinding.cpp
  void noteWhetherCallerCatches();
  void lowerTry(const clang::CXXTryStmt *Try);
  void forgetEffectsOf(const clang::CXXTryStmt *Try);
  void lowerThrow(const clang::CXXThrowExpr *Throw);
  /// Passes the exception on to the next handler out.
  void unwind();
  /// Makes a call, and unwinds if the callee has thrown.
  Operand catching(const clang::FunctionDecl *Callee, llvm::function_ref<Operand()> Call);

  // Values.cpp
  /// A scalar's value, or the address of an lvalue or of a class.
  Operand evaluate(const clang::Expr *E);
  Operand value(const clang::Expr *E);
  std::optional<Operand> folded(const clang::Expr *E);
  Operand lowerCast(const clang::CastExpr *Cast);
  Operand lowerDynamicCast(const clang::CastExpr *Cast);
  Operand lowerUnary(const clang::UnaryOperator *Unary);
  Operand lowerBinary(const clang::BinaryOperator *Binary);
  /// The ir::Instruction flag for comparing this value.
  uint8_t statusFlag(const clang::Expr *Compared) const;
  Operand arithmetic(clang::BinaryOperatorKind Kind, Operand Left, clang::QualType LeftType,
                     Operand Right, clang::QualType RightType);
  Operand advance(Operand Pointer, clang::QualType Type, Operand Count, bool Backwards);
  /// The address assigned to, and the value of the expression.
  std::pair<Operand, Operand> assign(const clang::BinaryOperator *Assignment);
  std::pair<Operand, Operand> increment(const clang::UnaryOperator *Unary);
  Operand statementValue(const clang::StmtExpr *E, Operand Result);

  // Conditions.cpp
  void condition(const clang::Expr *E, Label IfTrue, Label IfFalse, uint8_t Flags = 0);
  void choose(const clang::AbstractConditionalOperator *Choice,
              llvm::function_ref<void(const clang::Expr *)> Arm);
  Operand chosen(const clang::AbstractConditionalOperator *Choice);

  // Addresses.cpp
  Operand address(const clang::Expr *E);
  Operand addressOfDeclaration(const clang::ValueDecl *Declaration);
  Operand addressOfMember(const clang::MemberExpr *Member);
  Operand addressOfField(Operand Object, const clang::FieldDecl *Field);
  Operand convertClass(Operand Object, const clang::CastExpr *Cast);
  Operand thisPointer();
  Operand materialize(const clang::Expr *E, bool OutlivesExpression = false);
  Operand read(const clang::Expr *LValue, Operand Address);
  void write(const clang::Expr *LValue, Operand Address, Operand Value);
  ir::StringId pointerText(const clang::Expr *LValue, Operand Address);

  // Objects.cpp
  void initialize(Operand Address, clang::QualType Type, const clang::Expr *Initializer);
  void initializeField(Operand Object, const clang::FieldDecl *Field,
                       const clang::Expr *Initializer);
  void initializeAggregate(Operand Address, const clang::Expr *E);
  void initializeFromList(Operand Address, clang::QualType Type,
                          llvm::ArrayRef<clang::Expr *> Elements, const clang::Expr *Filler,
                          const clang::FieldDecl *UnionMember);
  void initializeArray(Operand Address, const clang::ConstantArrayType *Array,
                       llvm::ArrayRef<clang::Expr *> Elements, const clang::Expr *Filler);
  void construct(Operand Address, const clang::CXXConstructExpr *Construct);
  void constructOne(Operand Address, const clang::CXXConstructExpr *Construct);

  // Heap.cpp
  Operand lowerNew(const clang::CXXNewExpr *New);
  void lowerDelete(const clang::CXXDeleteExpr *Delete);

  // Calls.cpp
  Operand lowerCall(const clang::CallExpr *Call, Operand Result);
  Operand lowerLaunch(const clang::CUDAKernelCallExpr *Launch);
  void addObject(CallSite &Site, const clang::Expr *Object, const clang::CXXMethodDecl *Method);
  void addArguments(CallSite &Site, llvm::ArrayRef<const clang::Expr *> Arguments,
                    const clang::FunctionDecl *Callee);
  void describeCallee(CallSite &Site, const clang::Expr *Name, const clang::FunctionDecl *Callee);
  void escapeVariadicArguments(const clang::FunctionDecl *Callee, const CallSite &Site);
  ir::Argument describe(const clang::Expr *Argument);

  // LibraryCalls.cpp
  std::optional<Operand> lowerBuiltin(const clang::CallExpr *Call,
                                      const clang::FunctionDecl *Callee);
  void beforeLibraryCall(const clang::CallExpr *Call, const CallSite &Site);
  /// Returns the call's value, which is Value unless more is known of it.
  Operand afterLibraryCall(const clang::CallExpr *Call, const CallSite &Site, Operand Value,
                           Operand Result);
  void passCallback(const clang::Expr *Passed);
  void readPrintedStrings(const clang::CallExpr *Call, const CallSite &Site);
  void readString(const clang::CallExpr *Call, const CallSite &Site, unsigned Index);

  // Functors.cpp
  void runFunctors(const clang::CallExpr *Call, const CallSite &Site);

  // Adoption.cpp
  void noteAdoption(Operand Typed, clang::QualType Type, const clang::Expr *Raw);
  void noteAdoptions(const clang::CallExpr *Call, const CallSite &Site, Operand Result);

  // Recovery.cpp
  /// Lowers what can be trusted of code that has errors or is not understood.
  void lowerBroken(const clang::Stmt *S);
  void havocMentioned(const clang::Stmt *S, bool HasErrors = false);
  /// The same for code without errors.
  void omit(const clang::Stmt *S, const llvm::Twine &Reason);
  void havocText(clang::SourceLocation Begin, clang::SourceLocation End);
  /// Whether there was any.
  bool havocGap(clang::SourceLocation After, clang::SourceLocation Before);
  bool lostInitializer(const clang::VarDecl *Variable) const;
  void havocLostInitializers(const clang::CXXConstructorDecl *Constructor);
  void havocLostCases(const clang::SwitchStmt *Switch);
  void mayReturnUnseen();

  // MacroStatements.cpp
  /// False unless the statement is an unknown macro that is more than a call.
  bool lowerMacroStatement(const clang::Expr *E);
  void perhaps(llvm::function_ref<void()> Lower);

  // UnresolvedCalls.cpp
  /// False if it is no such expression, or the callee is the user's and in doubt.
  bool lowerUnresolved(const clang::Expr *E);

  // StandInCalls.cpp
  /// For a stand-in, or one of the functions that their types are made of.
  Operand lowerStandInCall(const clang::CallExpr *Call);
  Operand lowerStandInOperator(const clang::CallExpr *Call);
  Operand standInArithmetic(clang::BinaryOperatorKind Kind, const clang::Expr *Left,
                            const clang::Expr *Right);
  Operand convertStandIn(const clang::CXXMemberCallExpr *Call);
  void constructStandIn(Operand Address, const clang::CXXConstructExpr *Construct);
  Operand addressOfStandInField(const clang::MemberExpr *Member);
  void destroyGuard(Operand Address, const clang::VarDecl *Variable);
  /// Returns the kernel.
  Operand addStandInKernel(CallSite &Launch, const clang::CallExpr *Call);
  void addStandInArgument(StandInSite &Site, const clang::Expr *Passed);
  void addStandInObject(StandInSite &Site, Operand Address, clang::QualType Type);
  Operand callStandIn(StandInSite &Site, const llvm::Twine &Name, uint8_t Flags = 0);
  /// The address of a new stand-in object that holds the value.
  Operand standInResult(Operand Value);
  Operand keptInStandIn(const clang::Expr *Source);
  Operand wordOf(const clang::Expr *E);
  const clang::Expr *converted(const clang::Expr *E, clang::QualType Type,
                               clang::CastKind Kind) const;
  void mayExit(const clang::CallExpr *Call, const StandInSite &Site, bool IsMacro);
  void noteLastStatement(const clang::Stmt *S, bool EndsBranch);

  // LibraryObjects.cpp
  std::optional<Operand> addressOfKnownConstant(const clang::VarDecl *Variable);
  std::optional<Operand> addressOfKnownField(const clang::MemberExpr *Member,
                                             const clang::FieldDecl *Field);
  bool lowerAssertion(llvm::StringRef Macro, const clang::Expr *Condition);
  void applyContract(const clang::FunctionDecl *Function);

  const bool InLibrary;
  const clang::FunctionDecl *Current = nullptr;
  /// The address of each local's storage, which for a reference or a class parameter holds the
  /// address of the object.
  llvm::DenseMap<const clang::ValueDecl *, Operand> Locals;
  llvm::StringMap<const clang::VarDecl *> LocalsByName;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *CapturedThis = nullptr;
  /// What `this` means in a default member initialiser of an aggregate.
  std::optional<Operand> ObjectBeingInitialized;
  llvm::DenseMap<const clang::OpaqueValueExpr *, Operand> OpaqueValues;
  Operand ArrayInitIndex;
  llvm::ArrayRef<llvm::StringRef> DeviceNames; ///< As Pragmas::Offloading has them.
  /// The plain integers to which the status of a CUDA call has been assigned.
  llvm::DenseSet<const clang::VarDecl *> StatusHolders;
  /// The integers that the enclosing `for` loops step.
  llvm::SmallVector<const clang::VarDecl *> Counters;
  llvm::DenseMap<const void *, Label> Labels;
  std::vector<Cleanup> Cleanups, Temporaries;
  std::vector<JumpTarget> Breaks, Continues, Handlers;
  /// The local that says whether the caller is ready for an exception.
  std::optional<Operand> CallerCatches;
  const clang::Expr *Statement = nullptr; ///< The last expression that stood as one.
  /// The statements that end a block, and whether that is a branch.
  llvm::DenseMap<const clang::Expr *, bool> LastStatements;
  clang::SourceLocation ScopeEnd;
  bool StartsLoop = false;     ///< Set in the statements that a `for` runs before its first turn.
  bool BindsReference = false; ///< Set in the initialiser of one.
  unsigned Depth = 0;
};

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_FUNCTIONLOWERING_H
