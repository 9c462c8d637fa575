// Control flow. Blocks come out in source order, with each loop's blocks side by side.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Walk.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace memspace::frontend {

using ir::Instruction;

Label FunctionLowering::labelOf(const void *Key) {
  auto [Entry, Added] = Labels.try_emplace(Key);
  if (Added)
    Entry->second = Code.label();
  return Entry->second;
}

void FunctionLowering::destroyIf(ArrayRef<Operand> Guards, const Cleanup &Entry) {
  if (Guards.empty())
    return destroy(Entry.Address, Entry.Type);
  Code.ifThen(Code.loadWord(Guards.back()), [&] { destroyIf(Guards.drop_back(), Entry); });
}

void FunctionLowering::runCleanups(ArrayRef<Cleanup> List, bool EndLocals,
                                   const VarDecl *Returned) {
  SmallVector<Operand> Ended;
  for (const Cleanup &Entry : llvm::reverse(List)) {
    if (Returned && Entry.Variable == Returned)
      continue;
    uint32_t Mark = Code.registerMark();
    llvm::SaveAndRestore Here(Code.Where);
    llvm::SaveAndRestore Macro(Code.Macro);
    // A declaration tells the reader more than a closing brace does.
    if (Entry.Variable && Entry.Type.isDestructedType())
      at(Entry.Variable->getLocation());
    if (const auto *Hook = Entry.Variable ? Entry.Variable->getAttr<CleanupAttr>() : nullptr)
      callDirect(Hook->getFunctionDecl(), Entry.Address);
    destroyIf(Entry.Guards, Entry);
    if (Entry.Variable && Builder.HasStandIns)
      destroyGuard(Entry.Address, Entry.Variable);
    Code.releaseRegisters(Mark);
    if (EndLocals && Entry.Address.Kind == Operand::LocalAddress && !Entry.Type->isFloatingType())
      Ended.push_back(Entry.Address);
  }
  Code.kill(Ended);
}

void FunctionLowering::scoped(llvm::function_ref<void()> Body, SourceLocation End) {
  size_t Outer = Cleanups.size();
  {
    llvm::SaveAndRestore Scope(ScopeEnd, End.isValid() ? End : ScopeEnd);
    Body();
  }
  at(End);
  runCleanups(ArrayRef(Cleanups).drop_front(Outer), /*EndLocals=*/true);
  Cleanups.resize(Outer);
}

void FunctionLowering::fullExpression(llvm::function_ref<void()> Body) {
  uint32_t Mark = Code.registerMark();
  size_t Outer = Temporaries.size();
  Body();
  runCleanups(ArrayRef(Temporaries).drop_front(Outer), /*EndLocals=*/true);
  Temporaries.resize(Outer);
  Code.releaseRegisters(Mark);
}

void FunctionLowering::leave(JumpTarget Target) {
  runCleanups(ArrayRef(Cleanups).drop_front(Target.Cleanups), /*EndLocals=*/true);
  Code.jump(Target.To);
}

void FunctionLowering::statements(const CompoundStmt *Block, const Stmt *Except) {
  bool MayHaveGaps = (Builder.HasErrors || Builder.HasStandIns) && !InLibrary;
  SourceLocation Previous = Block->getLBracLoc();
  noteLastStatement(Block, /*EndsBranch=*/false);
  for (auto [S, Following] :
       llvm::zip(Block->body(), llvm::drop_begin(Block->body(), Block->body_empty() ? 0 : 1)))
    if (isa<BreakStmt>(Following))
      noteLastStatement(S, /*EndsBranch=*/true);
  for (const Stmt *S : Block->body()) {
    const bool FollowsGap =
        MayHaveGaps && havocGap(std::exchange(Previous, S->getEndLoc()), S->getBeginLoc());
    // What is left of `SCOPE_EXIT { ... }` or `FOR_EACH(x, all) { ... }`.
    if (FollowsGap && isa<CompoundStmt>(S))
      perhaps([&] { statement(S); });
    else if (S != Except)
      statement(S);
  }
  if (MayHaveGaps)
    havocGap(Previous, Block->getRBracLoc());
}

void FunctionLowering::statement(const Stmt *S) {
  if (!S || isa<NullStmt>(S))
    return;
  Nesting Level(*this);
  if (Level.tooDeep())
    return havocMentioned(S);
  const Pragmas::Offloading Region =
      InLibrary ? Pragmas::Offloading() : Builder.Marks.offloadingOf(S);
  if (!Region.Api.empty())
    return omit(S, "it has an " + Region.Api + " region");
  const llvm::SaveAndRestore Swapped(DeviceNames,
                                     Region.isSet() ? ArrayRef(Region.DeviceNames) : DeviceNames);
  if (const auto *E = dyn_cast<Expr>(S); E && Builder.HasStandIns && lowerMacroStatement(E))
    return;
  if (const auto *E = dyn_cast<Expr>(S))
    return fullExpression([&] {
      Statement = E->IgnoreParens();
      evaluate(E);
    });
  if (const auto *Block = dyn_cast<CompoundStmt>(S))
    return scoped([&] { statements(Block); }, Block->getRBracLoc());
  if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *Declaration : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declaration)) {
        if (Variable->isInvalidDecl())
          havocText(S->getBeginLoc(), S->getEndLoc());
        declare(Variable);
        if (lostInitializer(Variable))
          havocText(S->getBeginLoc(), S->getEndLoc());
      }
    return;
  }
  // What the head of such a statement declares ends with it.
  const bool HasHead = isa<IfStmt, WhileStmt, ForStmt, CXXForRangeStmt, SwitchStmt>(S);
  const llvm::SaveAndRestore Scope(ScopeEnd, HasHead ? S->getEndLoc() : ScopeEnd);
  if (const auto *If = dyn_cast<IfStmt>(S))
    return scoped([&] { lowerIf(If); });
  if (const auto *While = dyn_cast<WhileStmt>(S))
    return lowerLoop(While->getConditionVariableDeclStmt(), While->getCond(), nullptr,
                     While->getBody(), nullptr);
  if (const auto *For = dyn_cast<ForStmt>(S))
    return scoped([&] { lowerFor(For); });
  if (const auto *For = dyn_cast<CXXForRangeStmt>(S); For && For->getCond())
    return scoped([&] {
      startLoop({For->getInit(), For->getRangeStmt(), For->getBeginStmt(), For->getEndStmt()});
      lowerLoop(nullptr, For->getCond(), For->getLoopVarStmt(), For->getBody(), For->getInc());
    });
  if (const auto *Do = dyn_cast<DoStmt>(S))
    return lowerDo(Do);
  if (const auto *Switch = dyn_cast<SwitchStmt>(S))
    return scoped([&] { lowerSwitch(Switch); });
  if (isa<SwitchCase>(S)) {
    for (; isa<SwitchCase>(S); S = cast<SwitchCase>(S)->getSubStmt())
      Code.bind(labelOf(S));
    return statement(S);
  }
  if (const auto *Labelled = dyn_cast<LabelStmt>(S)) {
    Code.bind(labelOf(Labelled->getDecl()));
    return statement(Labelled->getSubStmt());
  }
  if (const auto *Attributed = dyn_cast<AttributedStmt>(S))
    return statement(Attributed->getSubStmt());
  if (const auto *Captured = dyn_cast<CapturedStmt>(S))
    return statement(Captured->getCapturedStmt());
  at(S->getBeginLoc());
  if (const auto *Return = dyn_cast<ReturnStmt>(S))
    return lowerReturn(Return);
  if (const auto *Goto = dyn_cast<GotoStmt>(S))
    return lowerGoto(Goto->getLabel());
  if (isa<BreakStmt>(S) && !Breaks.empty())
    return leave(Breaks.back());
  if (isa<ContinueStmt>(S) && !Continues.empty())
    return leave(Continues.back());
  if (const auto *Goto = dyn_cast<IndirectGotoStmt>(S))
    return lowerComputedGoto(Goto);
  if (const auto *Return = dyn_cast<CoreturnStmt>(S))
    return lowerCoreturn(Return);
  if (const auto *Try = dyn_cast<CXXTryStmt>(S))
    return lowerTry(Try);
  if (isa<AsmStmt, CXXForRangeStmt>(S))
    return havocMentioned(S, /*HasErrors=*/!isa<AsmStmt>(S));
  if (!lowerOpenMP(S))
    omit(S, Twine("it has a statement that is not understood, a ") + S->getStmtClassName());
}

void FunctionLowering::lowerIf(const IfStmt *If) {
  if (If->isConsteval())
    return statement(If->isNegatedConsteval() ? If->getThen() : If->getElse());
  Label Done = Code.label();
  // A loop, so that a long chain of else-if costs no stack.
  while (true) {
    statement(If->getInit());
    statement(If->getConditionVariableDeclStmt());
    Label Then = Code.label(), Else = If->getElse() ? Code.label() : Done;
    noteLastStatement(If->getThen(), /*EndsBranch=*/true);
    noteLastStatement(If->getElse(), /*EndsBranch=*/true);
    condition(If->getCond(), Then, Else);
    Code.bind(Then);
    scoped([&] { statement(If->getThen()); });
    if (!If->getElse())
      break;
    Code.jump(Done);
    Code.bind(Else);
    const auto *Next = dyn_cast<IfStmt>(If->getElse());
    if (!Next || Next->getInit() || Next->getConditionVariable() || Next->isConsteval()) {
      scoped([&] { statement(If->getElse()); });
      break;
    }
    If = Next;
  }
  Code.bind(Done);
}

void FunctionLowering::startLoop(ArrayRef<const Stmt *> Setup) {
  llvm::SaveAndRestore Starting(StartsLoop, true);
  for (const Stmt *S : Setup)
    statement(S);
}

void FunctionLowering::lowerLoop(const Stmt *Variable, const Expr *Condition, const Stmt *Element,
                                 const Stmt *Body, const Expr *Step) {
  Label Head = Code.label(), Turn = Code.label(), Next = Code.label(), Done = Code.label();
  Code.bind(Head);
  JumpTarget Again{Head, Cleanups.size()};
  scoped([&] {
    statement(Variable);
    if (Condition)
      condition(Condition, Turn, Done, Instruction::LoopTest);
    Code.bind(Turn);
    Breaks.push_back({Done, Cleanups.size()});
    Continues.push_back({Next, Cleanups.size()});
    scoped([&] {
      statement(Element);
      statement(Body);
    });
    Breaks.pop_back();
    Continues.pop_back();
    Code.bind(Next);
    statement(Step);
    leave(Again);
    Code.bind(Done);
  });
}

void FunctionLowering::lowerFor(const ForStmt *For) {
  const size_t Outer = Counters.size();
  walk(For->getInc(), [&](const Stmt *Part) {
    const Expr *Stepped = nullptr;
    if (const auto *Unary = dyn_cast<UnaryOperator>(Part); Unary && Unary->isIncrementDecrementOp())
      Stepped = Unary->getSubExpr();
    else if (const auto *Update = dyn_cast<CompoundAssignOperator>(Part))
      Stepped = Update->getLHS();
    if (Stepped && Stepped->getType()->isIntegerType() && variableOf(Stepped))
      Counters.push_back(variableOf(Stepped));
  });
  startLoop(For->getInit());
  lowerLoop(For->getConditionVariableDeclStmt(), For->getCond(), nullptr, For->getBody(),
            For->getInc());
  Counters.truncate(Outer);
}

void FunctionLowering::lowerDo(const DoStmt *Do) {
  Label Head = Code.label(), Next = Code.label(), Done = Code.label();
  Code.bind(Head);
  Breaks.push_back({Done, Cleanups.size()});
  Continues.push_back({Next, Cleanups.size()});
  scoped([&] { statement(Do->getBody()); });
  Breaks.pop_back();
  Continues.pop_back();
  Code.bind(Next);
  condition(Do->getCond(), Head, Done, Instruction::LoopTest);
  Code.bind(Done);
}

void FunctionLowering::lowerSwitch(const SwitchStmt *Switch) {
  statement(Switch->getInit());
  statement(Switch->getConditionVariableDeclStmt());
  havocLostCases(Switch);
  uint32_t Mark = Code.registerMark();
  Operand Selector = Code.temporary();
  fullExpression([&] { Code.move(Selector, value(Switch->getCond())); });
  Label Done = Code.label(), Default = Done;
  for (const SwitchCase *Entry = Switch->getSwitchCaseList(); Entry;
       Entry = Entry->getNextSwitchCase()) {
    const auto *Case = dyn_cast<CaseStmt>(Entry);
    if (!Case) {
      Default = labelOf(Entry);
      continue;
    }
    Label Next = Code.label();
    fullExpression([&] {
      Operand Matches = Code.binary(
          Case->getRHS() ? ir::Operator::GreaterEqual : ir::Operator::Equal, Selector,
          value(Case->getLHS()), statusFlag(Switch->getCond()) | statusFlag(Case->getLHS()));
      if (Case->getRHS()) {
        Label AboveLow = Code.label();
        Code.branch(Matches, AboveLow, Next);
        Code.bind(AboveLow);
        Matches = Code.binary(ir::Operator::LessEqual, Selector, value(Case->getRHS()));
      }
      Code.branch(Matches, labelOf(Entry), Next);
    });
    Code.bind(Next);
  }
  // An enumeration is taken to hold one of its enumerators.
  if (Default.Id == Done.Id && Switch->isAllEnumCasesCovered())
    Code.unreachable();
  Code.jump(Default);
  Code.releaseRegisters(Mark);
  Breaks.push_back({Done, Cleanups.size()});
  statement(Switch->getBody());
  Breaks.pop_back();
  Code.bind(Done);
}

/// Return is null at the closing brace.
void FunctionLowering::lowerReturn(const ReturnStmt *Return) {
  uint32_t Mark = Code.registerMark();
  Operand Result = Current && Current->isMain() ? constant(0) : unknown();
  const VarDecl *InPlace = Return ? Return->getNRVOCandidate() : nullptr;
  if (InPlace && !(InPlace->isNRVOVariable() && isAggregate(InPlace->getType())))
    InPlace = nullptr;
  if (const Expr *E = Return ? Return->getRetValue() : nullptr; E && !InPlace) {
    Result = Code.temporary();
    fullExpression([&] {
      bool Aggregate = Current && isAggregate(Current->getReturnType());
      if (Aggregate)
        initialize({Operand::ResultAddress}, Current->getReturnType(), E);
      Code.move(Result, Aggregate ? unknown() : evaluate(E));
    });
    at(Return->getBeginLoc());
  }
  runCleanups(Cleanups, /*EndLocals=*/false, InPlace);
  if (const auto *Destructor = dyn_cast_or_null<CXXDestructorDecl>(Current))
    destroyMembers(Destructor->getParent());
  Code.ret(Result);
  Code.releaseRegisters(Mark);
}

void FunctionLowering::lowerGoto(const LabelDecl *Destination) {
  // The jump leaves behind the objects whose scope does not hold the label.
  const SourceManager &Sources = Context.getSourceManager();
  auto IsBefore = [&](SourceLocation A, SourceLocation B) {
    return A.isValid() && B.isValid() && Sources.isBeforeInTranslationUnit(A, B);
  };
  SourceLocation Target = Destination->getLocation();
  size_t Kept = Cleanups.size();
  while (Kept > 0 && (IsBefore(Target, Cleanups[Kept - 1].Scope.getBegin()) ||
                      IsBefore(Cleanups[Kept - 1].Scope.getEnd(), Target)))
    --Kept;
  leave({labelOf(Destination), Kept});
}

Operand FunctionLowering::addressOfLabel(const LabelDecl *Target) {
  return constant(int64_t{labelOf(Target).Id} + 1);
}

/// Becomes a switch over the labels whose addresses the function takes.
void FunctionLowering::lowerComputedGoto(const IndirectGotoStmt *Goto) {
  llvm::SmallSetVector<const LabelDecl *, 8> Targets;
  walk(
      Current ? Current->getBody() : nullptr,
      [&](const Stmt *S) {
        if (const auto *Taken = dyn_cast<AddrLabelExpr>(S))
          Targets.insert(Taken->getLabel());
      },
      Lambdas::Skip);
  fullExpression([&] {
    Operand Chosen = value(Goto->getTarget());
    for (const LabelDecl *Target : Targets)
      Code.ifThen(Code.binary(ir::Operator::Equal, Chosen, addressOfLabel(Target)),
                  [&] { lowerGoto(Target); });
  });
  Code.unreachable();
}

bool FunctionLowering::lowerOpenMP(const Stmt *S) {
  const auto *Directive = dyn_cast<OMPExecutableDirective>(S);
  if (!Directive || isOpenMPTargetExecutionDirective(Directive->getDirectiveKind()))
    return false;
  if (!Directive->hasAssociatedStmt())
    return true;
  bool Parallel = isOpenMPParallelDirective(Directive->getDirectiveKind());
  const Operand IsLoop = constant(isOpenMPLoopDirective(Directive->getDirectiveKind()));
  if (Parallel)
    fullExpression([&] { intrinsic(ir::Intrinsic::BeginThread, IsLoop); });
  statement(Directive->getRawStmt());
  if (Parallel)
    fullExpression([&] { intrinsic(ir::Intrinsic::EndThread, IsLoop); });
  return true;
}

} // namespace memspace::frontend
