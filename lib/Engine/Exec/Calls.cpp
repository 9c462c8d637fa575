// Finding out what is called, and making the call.

#include "Engine/Exec/Interpreter.h"
#include "Engine/Gpu/ApiCall.h"
#include "Engine/Gpu/Queues.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace memspace::engine {

using ir::Instruction;

#define DEBUG_TYPE "engine"
ALWAYS_ENABLED_STATISTIC(CallsRun, "Calls whose bodies were run in place");
ALWAYS_ENABLED_STATISTIC(CallsSummarised, "Calls that applied a summary");
ALWAYS_ENABLED_STATISTIC(CallsOutOfSight, "Calls of code that is out of sight");

States Interpreter::start(bool AtProgramStart) {
  Globals.start(AtProgramStart);
  States Paths;
  Thread &First = Paths.emplace_back(std::make_unique<State>())->Threads.emplace_back();
  if (AtProgramStart)
    First.Device = Value::integer(0);
  else
    First.Contexts.push_back(Thread::UnknownContext);
  return Paths;
}

void Interpreter::enter(const Routine &Function, States &Paths, llvm::ArrayRef<Value> Arguments,
                        Value KeptAt) {
  if (Paths.empty() || !Function.isInterpreted())
    return;
  Invocation Call{&Function, 0, Function.Code->Parameters.size(), &Function, nullptr};
  Inferred.enter(Function);
  Sources.note({Source::Entry, &Function});
  Value Result = Store.asPointer(Value::symbol(Store.Numbers.fresh(Origin::Input)));
  for (const auto &Path : Paths) {
    Path->Registers.assign(2 + Call.Count, Value());
    Call.second(*Path) = Result;
    llvm::copy(Arguments.take_front(Call.Count), Path->Registers.begin() + 2);
  }
  run(Call, Paths);
  for (const auto &Path : Paths)
    if (KeptAt.isPointer())
      Store.store(*Path, KeptAt, sizeof(uint64_t), Call.result(*Path));
    else
      Store.escape(*Path, Call.result(*Path));
}

void Interpreter::resume(const Routine &Function, ir::BlockId First, States &Paths) {
  llvm::SaveAndRestore<std::optional<ir::BlockId>> Resuming(ResumedAt, First);
  enter(Function, Paths);
}

const Routine *Interpreter::resolve(const Instruction &I, State &S, const Invocation &Call) {
  Value Target = Stack.read(S, I.Operands[0]);
  if (Target.Kind != Value::Function)
    return nullptr;
  const Routine *Named = &Linked.Routines[Target.Target];
  if (!I.has(Instruction::Virtual) || Named->Code->VirtualSlot == 0)
    return Named;
  if (Stack.kernel())
    Stack.kernel()->record(S, Call.argument(S, 0), sizeof(uint64_t), false);
  Value Type = Store.load(S, Store.asPointer(Call.argument(S, 0)), sizeof(uint64_t));
  if (Type.Kind == Value::Class && Stack.kernel())
    Stack.kernel()->noteDispatch(Call.argument(S, 0));
  if (Type.Kind == Value::Class)
    return Linked.dispatch(Type.Target, *Named);
  if (Named->isSystem() && !Named->isInterpreted())
    return Named;
  // The only overrider in sight is taken to be the one, unless it may be a mere hook for others.
  const auto Overriders = Linked.targetsOf(*Stack.top()->Function, I);
  const bool IsSole = Overriders.size() == 1 && !Named->has(ir::Function::Destructor);
  return IsSole && (Overriders.front()->Traits & UsesGpu) != 0 ? Overriders.front() : nullptr;
}

/// Runs Action on each group of paths that agree about what is called.
static void forEachCallee(States &Paths, llvm::function_ref<const Routine *(State &)> Resolve,
                          llvm::function_ref<void(const Routine *, States &)> Action) {
  llvm::SmallVector<std::pair<const Routine *, States>, 1> Groups;
  for (auto &Path : std::exchange(Paths, {})) {
    const Routine *Callee = Resolve(*Path);
    auto *Group = llvm::find_if(Groups, [&](const auto &Each) { return Each.first == Callee; });
    if (Group == Groups.end())
      Group = &Groups.emplace_back(Callee, States());
    Group->second.push_back(std::move(Path));
  }
  for (auto &[Callee, Members] : Groups) {
    Action(Callee, Members);
    std::move(Members.begin(), Members.end(), std::back_inserter(Paths));
  }
}

void Interpreter::call(const Instruction &I, States &Paths) {
  Invocation Call{nullptr, Paths.front()->Registers.size(), I.Operands.size() - ir::FirstArgument,
                  Stack.top()->Function, &Stack.top()->Function->Code->Calls[I.Size]};
  for (const auto &Path : Paths) {
    Path->Registers.resize(Call.First + I.Operands.size());
    for (size_t Index = 1; Index < I.Operands.size(); ++Index)
      Path->Registers[Call.First + Index] = Stack.read(*Path, I.Operands[Index]);
  }
  forEachCallee(
      Paths, [&](State &S) { return resolve(I, S, Call); },
      [&](const Routine *Callee, States &Group) {
        Call.Callee = Callee;
        if (!Stack.kernel() &&
            (I.Op == ir::Opcode::Launch ||
             (Callee && (Callee->Traits & (UsesGpu | Allocates)) != 0 && Callee->Model)))
          Seen.noteCall(Store, Sources, *Stack.here(), Call, Group, Stack.isMuted());
        if (I.Op == ir::Opcode::Call || Stack.kernel())
          return invoke(Call, Group);
        for (const auto &Path : Group)
          Kernels.launch(Call, *Path);
        Events.settle(Group);
      });
  // What main's own variables still own when they are destroyed goes with the process.
  const ir::Instruction *Next = &I;
  while (Next->Op < ir::Opcode::Jump)
    ++Next;
  bool EndsMain = Next->Op == ir::Opcode::Return && !Stack.top()->Parent &&
                  Stack.top()->Function->isMain() && Call.Callee &&
                  Call.Callee->has(ir::Function::Destructor);
  for (const auto &Path : Paths) {
    Value Result = Call.result(*Path);
    Path->Registers.resize(Call.First);
    if (I.Dest != ir::NoRegister)
      Path->Registers[Stack.top()->Base + I.Dest] = Result;
    if (EndsMain)
      Path->Suspects.clear();
  }
}

void Interpreter::invoke(const Invocation &Call, States &Paths) {
  const Routine *Callee = Call.Callee;
  if (Callee && Callee->Intrinsic == ir::Intrinsic::Spawn)
    return spawn(
        Paths, [&](State &S) { return Call.argument(S, 0); },
        [&](State &S) { return Call.argument(S, 1); });
  if (Callee && Callee->Intrinsic)
    return MadeUp.call(*Callee->Intrinsic, Call, Paths);
  // A call through a pointer has led to the GPU after all.
  if (Callee && (Callee->Traits & UsesGpu) != 0 && Globals.isAtProgramStart())
    Effort.commit();
  if (Callee && Callee->Model && (!Stack.kernel() || Callee->Model->Effects.empty()))
    return ApiCall(*this, Call, Paths).apply();
  const bool HasBody = Callee && Callee->isInterpreted();
  if (HasBody &&
      Policy.follow(Call, Paths, [this](const Invocation &Made, States &On) { run(Made, On); })) {
    ++CallsRun;
    return;
  }
  Stack.noteSource(HasBody ? Source::SkippedCall : Source::UnknownCall);
  if (HasBody && !Stack.kernel() && !Callee->has(ir::Function::Kernel)) {
    ++CallsSummarised;
    Summarised.call(Call, Paths, [this](const Invocation &Made, States &On) {
      Seen.noteCall(Store, Sources, *Stack.here(), Made, On, Stack.isMuted());
      invoke(Made, On);
    });
  } else {
    ++CallsOutOfSight;
    for (const auto &Path : Paths)
      Unknown.call(Call, *Path);
    Events.settle(Paths);
  }
  if (Callee && Callee->NeverReturns)
    Paths.clear();
}

void Interpreter::callBack(States &Paths, llvm::function_ref<Value(State &)> Function,
                           llvm::function_ref<Value(State &)> LastArgument) {
  forEachCallee(
      Paths,
      [&](State &S) {
        Value Target = Function(S);
        return Target.Kind == Value::Function ? &Linked.Routines[Target.Target] : nullptr;
      },
      [&](const Routine *Callee, States &Group) {
        size_t Count = Callee ? std::max<size_t>(Callee->Code->Parameters.size(), 1) : 1;
        Invocation Call{Callee, Group.front()->Registers.size(), Count, Stack.top()->Function,
                        nullptr};
        State Before = *Group.front();
        for (const auto &Path : Group) {
          Value Argument = LastArgument(*Path);
          Path->Registers.resize(Call.First + 2 + Count);
          Path->Registers.back() = Argument;
        }
        invoke(Call, Group);
        for (const auto &Path : Group) {
          Store.escape(*Path, Call.result(*Path));
          Path->Registers.resize(Call.First);
        }
        // It never returned, as in `while (!ready) {}` or with pthread_exit. Its creator goes on.
        if (Group.empty()) {
          State &Resumed = *Group.emplace_back(std::make_unique<State>(std::move(Before)));
          Value Argument = LastArgument(Resumed);
          Store.escape(Resumed, Argument);
          if (Argument.isPointer())
            Store.weaken(Resumed, Argument.Target);
          Globals.forget(Resumed, Reach::AllGlobals);
          Queues(Store, Resumed).forget();
        }
      });
}

/// The thread runs to its end at once, with a device and a context of its own.
void Interpreter::spawn(States &Paths, llvm::function_ref<Value(State &)> Function,
                        llvm::function_ref<Value(State &)> Argument) {
  size_t Running = Paths.front()->Threads.size();
  for (const auto &Path : Paths)
    MadeUp.beginThread(*Path);
  callBack(Paths, Function, Argument);
  for (const auto &Path : Paths) {
    Queues(Store, *Path).endThread();
    Path->Threads.truncate(Running);
  }
}

} // namespace memspace::engine
