// Finding out what is called, and how closely to follow it.

#include "Engine/ApiCall.h"
#include "Engine/Interpreter.h"
#include "Engine/Queues.h"

namespace memspace::engine {

using ir::Instruction;

Interpreter::Interpreter(Program &Linked, Observer &Watcher, StoredFacts &Facts)
    : Linked(Linked), Watcher(Watcher), Facts(Facts), Reached(Linked.Routines.size()),
      Covered(Linked.Routines.size()), TooCostly(Linked.Routines.size()) {
  Store.Here = Locate;
  Value Unknown = Value::filler(Store.Numbers.fresh(Origin::Input));
  for (auto [Index, Each] : llvm::enumerate(Linked.Variables)) {
    const ir::Global &Declared = *Each.Declaration;
    ObjectInfo Info;
    Info.Storage = Declared.has(ir::Global::Literal) ? ObjectInfo::Literal : ObjectInfo::Global;
    Info.IsDeviceVariable = Declared.has(ir::Global::Device);
    Info.IsConstant = Declared.has(ir::Global::Constant);
    Info.Name = Each.Home->Module->string(Declared.Name);
    Info.Text = Each.Home->Module->string(Declared.Text);
    Info.Home = Each.Home;
    Info.Declared = Declared.Where;
    Space Kind = Declared.has(ir::Global::Managed) ? Space::Managed
                 : Info.IsDeviceVariable           ? Space::Device
                                                   : Space::Host;
    Globals.push_back(Store.create(
        std::move(Info), Kind, Unknown,
        Declared.Size > 0 ? Value::integer(Declared.Size).with(Value::Bytes) : Value()));
    Facts.nameGlobal(Globals.back(), Index);
    if (!Declared.has(ir::Global::Constant) && Declared.Where.Line != 0)
      Changeable.emplace_back(Globals.back(), Declared.Symbol != 0);
  }
}

States Interpreter::start(bool AtProgramStart) {
  EarlierSteps += std::exchange(Steps, 0);
  if (std::exchange(GlobalsAreZeroed, AtProgramStart) != AtProgramStart) {
    Value Unknown = Value::filler(Store.Numbers.fresh(Origin::Input));
    for (auto [Id, Each] : llvm::zip(Globals, Linked.Variables)) {
      Object &Initial = *Store.info(Id).Initial;
      bool Zeroed = AtProgramStart && Each.Declaration->has(ir::Global::Defined) &&
                    !Each.Declaration->has(ir::Global::Literal) && Initial.Kind == Space::Host;
      Initial.Background = Zeroed ? Value::integer(0) : Unknown;
    }
  }
  States Paths;
  Thread &First = Paths.emplace_back(std::make_unique<State>())->Threads.emplace_back();
  if (AtProgramStart)
    First.Device = Value::integer(0);
  else
    First.Contexts.push_back(Thread::UnknownContext);
  return Paths;
}

void Interpreter::enter(const Routine &Function, States &Paths, llvm::ArrayRef<Value> Arguments) {
  if (Paths.empty() || !Function.isInterpreted())
    return;
  Invocation Call{&Function, 0, Function.Code->Parameters.size(), &Function, nullptr};
  Value Result = Store.asPointer(Value::symbol(Store.Numbers.fresh(Origin::Input)));
  for (const auto &Path : Paths) {
    Path->Registers.assign(2 + Call.Count, Value());
    Call.second(*Path) = Result;
    llvm::copy(Arguments.take_front(Call.Count), Path->Registers.begin() + 2);
  }
  run(Call, Paths);
  for (const auto &Path : Paths)
    Store.escape(*Path, Call.result(*Path));
}

const Routine *Interpreter::resolve(const Instruction &I, State &S, const Invocation &Call) {
  Value Target = read(S, I.Operands[0]);
  if (Target.Kind != Value::Function)
    return nullptr;
  const Routine *Named = &Linked.Routines[Target.Target];
  if (!I.has(Instruction::Virtual) || Named->Code->VirtualSlot == 0)
    return Named;
  if (Kernel)
    recordUse(S, Call.argument(S, 0), sizeof(uint64_t), false);
  Value Type = Store.load(S, Store.asPointer(Call.argument(S, 0)), sizeof(uint64_t));
  if (Type.Kind == Value::Class)
    return Linked.dispatch(Type.Target, *Named);
  return Named->isSystem() && !Named->isInterpreted() ? Named : nullptr;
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
                  Top->Function, &Top->Function->Code->Calls[I.Size]};
  for (const auto &Path : Paths) {
    Path->Registers.resize(Call.First + I.Operands.size());
    for (size_t Index = 1; Index < I.Operands.size(); ++Index)
      Path->Registers[Call.First + Index] = read(*Path, I.Operands[Index]);
  }
  forEachCallee(
      Paths, [&](State &S) { return resolve(I, S, Call); },
      [&](const Routine *Callee, States &Group) {
        Call.Callee = Callee;
        if (I.Op == ir::Opcode::Call || Kernel)
          return invoke(Call, Group);
        for (const auto &Path : Group)
          launch(Call, *Path);
        settle(Group);
      });
  // What main's own variables still own when they are destroyed goes with the process.
  const ir::Instruction *Next = &I;
  while (Next->Op < ir::Opcode::Jump)
    ++Next;
  bool EndsMain = Next->Op == ir::Opcode::Return && !Top->Parent && Top->Function->isMain() &&
                  Call.Callee && Call.Callee->has(ir::Function::Destructor);
  for (const auto &Path : Paths) {
    Value Result = Call.result(*Path);
    Path->Registers.resize(Call.First);
    if (I.Dest != ir::NoRegister)
      Path->Registers[Top->Base + I.Dest] = Result;
    if (EndsMain)
      Path->Suspects.clear();
  }
}

bool Interpreter::canDescend(const Routine &Callee) const {
  constexpr unsigned DeepestCall = 12, DeepestLibraryCall = 64;
  if (Top->Depth >= DeepestLibraryCall || isExhausted() ||
      (Top->UserDepth >= DeepestCall && !Callee.isSystem()))
    return false;
  // Library code may be on the stack several times without any recursion of the user's.
  unsigned Active = 0;
  for (const Frame *Each = Top; Each; Each = Each->Parent)
    Active += Each->Function == &Callee ? 1 : 0;
  return Active < (Callee.isSystem() ? 3 : 1);
}

bool Interpreter::reachesGpuMemory(const State &S, Value Pointer, unsigned Depth) const {
  if (!Pointer.isPointer())
    return false;
  const Object &Block = Store.get(S, Pointer.Target);
  if ((Block.Kind != Space::Host && Block.Kind != Space::Unknown) ||
      Block.has(Object::Registered) || Block.Related != 0 ||
      llvm::any_of(S.Queued, [&](const Work &Item) { return Item.Memory == Pointer.Target; }))
    return true;
  bool Found = false;
  if (Depth != 0)
    Block.forEachPointer(
        [&](Value Held) { Found = Found || reachesGpuMemory(S, Held, Depth - 1); });
  return Found;
}

/// Loops that only compute, on plain host memory, can teach nothing.
bool Interpreter::isWorthRunning(const Invocation &Call, const States &Paths) const {
  const Routine &Callee = *Call.Callee;
  if (Kernel || Callee.isSystem() || Callee.Traits != Loops ||
      Callee.has(ir::Function::ReturnsPointers) || Callee.has(ir::Function::Method))
    return true;
  return llvm::any_of(Paths, [&](const auto &Path) {
    for (size_t Index = 0; Index < Call.Count; ++Index)
      if (Value Argument = Call.argument(*Path, Index);
          reachesGpuMemory(*Path, Argument, 2) ||
          (Argument.isPointer() && Store.get(*Path, Argument.Target).holdsPointers()))
        return true;
    return false;
  });
}

/// Host code that has nothing to do with the GPU is followed only while that is cheap. False if it
/// was given up, which leaves the paths as they were.
bool Interpreter::tryToRun(const Invocation &Call, States &Paths) {
  const Routine &Callee = *Call.Callee;
  bool SeesGpuMemory = llvm::any_of(Paths, [&](const auto &Path) {
    for (size_t Index = 0; Index < Call.Count; ++Index)
      if (reachesGpuMemory(*Path, Call.argument(*Path, Index), 2))
        return true;
    return false;
  });
  if (TooCostly[Callee.Index] && !SeesGpuMemory)
    return false;
  uint64_t Outer = Deadline, Allowed = MaxSteps / (SeesGpuMemory ? 32 : isHurried() ? 1024 : 256);
  States Saved;
  for (const auto &Path : Paths)
    Saved.push_back(std::make_unique<State>(*Path));
  Steps += Paths.size() * Paths.front()->weight();
  // A nested trial leaves its caller some steps to finish with.
  Deadline = Steps + std::min(Allowed, Outer > Steps ? (Outer - Steps) / 4 * 3 : 0);
  bool GotAll = Deadline == Steps + Allowed;
  run(Call, Paths);
  bool Finished = Steps <= Deadline;
  if (Deadline != UINT64_MAX)
    Deadline = Outer;
  if (!Finished) {
    TooCostly[Callee.Index] = TooCostly[Callee.Index] || GotAll;
    Paths = std::move(Saved);
  }
  return Finished;
}

void Interpreter::invoke(const Invocation &Call, States &Paths) {
  const Routine *Callee = Call.Callee;
  if (Callee && Callee->Intrinsic)
    return callIntrinsic(*Callee->Intrinsic, Call, Paths);
  // A call through a pointer has led to the GPU after all.
  if (Callee && (Callee->Traits & UsesGpu) != 0)
    Deadline = UINT64_MAX;
  if (Callee && Callee->Model && (!Kernel || Callee->Model->Effects.empty()))
    return ApiCall(*this, Call, Paths).apply();
  if (Callee && Callee->isInterpreted() && canDescend(*Callee)) {
    if (!isWorthRunning(Call, Paths)) {
      for (const auto &Path : Paths)
        passOver(Call, *Path);
      return;
    }
    if (Kernel || Callee->isSystem() || (Callee->Traits & (UsesGpu | Loops)) != Loops)
      return run(Call, Paths);
    if (tryToRun(Call, Paths))
      return;
    Store.nextStep();
  }
  for (const auto &Path : Paths)
    callUnknown(Call, *Path);
  settle(Paths);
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
        Invocation Call{Callee, Group.front()->Registers.size(), Count, Top->Function, nullptr};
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
        // It waits for something that only its creator will do, or ends its own thread.
        if (Group.empty()) {
          State &Resumed = *Group.emplace_back(std::make_unique<State>(std::move(Before)));
          Value Argument = LastArgument(Resumed);
          Store.escape(Resumed, Argument);
          if (Argument.isPointer())
            Store.blur(Resumed, Argument.Target);
          forgetGlobals(Resumed, true);
        }
      });
}

void Interpreter::beginThread(State &S) {
  // What other threads wait for, and when, is not followed.
  S.Queued.clear();
  S.Threads.push_back({Value::integer(0), true, {}, here(), Store.Numbers.tick()});
}

/// The thread runs to its end at once, with a device and a context of its own.
void Interpreter::spawn(States &Paths, llvm::function_ref<Value(State &)> Function,
                        llvm::function_ref<Value(State &)> Argument) {
  size_t Running = Paths.front()->Threads.size();
  for (const auto &Path : Paths)
    beginThread(*Path);
  callBack(Paths, Function, Argument);
  for (const auto &Path : Paths) {
    Path->Threads.truncate(Running);
    Path->Queued.clear();
  }
}

} // namespace memspace::engine
