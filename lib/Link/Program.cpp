#include "Link/Program.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace memspace::link {

using ir::Function;
using ir::Instruction;
using ir::Opcode;
using ir::Operand;

Program::Program(llvm::ArrayRef<const ir::Module *> Modules, const model::Declarations *Declared)
    : Units(Modules.size()) {
  for (auto [Home, Module] : llvm::zip(Units, Modules)) {
    Home.Module = Module;
    Home.FirstClass = Classes.size();
    for (const ir::Class &Class : Module->Classes)
      Classes.emplace_back(&Home, &Class);
  }
  linkFunctions();
  linkVariables();
  nameFields();
  findOverriders();
  for (Routine &Each : Routines)
    findModel(Each, Declared);
  for (Unit &Home : Units)
    for (uint32_t Index : Home.Routines)
      if (const auto &Model = Routines[Index].Model; Model && Model->Api == model::Api::Hip)
        Home.Runtime = Model->Api;
  findHostReleases();
  summarize();
  findUses();
  findSignalFlags();
  findFacts();
}

void Program::findFacts() {
  for (const Variable &Each : Variables)
    Facts.HasManagedVariables |= Each.Declaration->has(ir::Global::Managed);
  for (const Routine &Each : Routines)
    if (Each.HasCallers && Each.Model)
      for (const model::Effect &Effect : Each.Model->Effects)
        if (Effect.Action == model::Verb::Reconfigure)
          Facts.Reconfigured.insert(Effect.Family);
}

void Program::linkFunctions() {
  llvm::StringMap<uint32_t> BySymbol;
  for (bool Definitions : {true, false})
    for (Unit &Home : Units) {
      Home.Routines.resize(Home.Module->Functions.size());
      for (auto [Linked, Code] : llvm::zip(Home.Routines, Home.Module->Functions)) {
        if (Code.isDefined() != Definitions)
          continue;
        Linked = Routines.size();
        // A file that defines a function calls its own: macros may make each file's differ.
        if (Code.Symbol != 0) {
          auto [Entry, Added] = BySymbol.try_emplace(Home.Module->string(Code.Symbol), Linked);
          if (!Added && !Definitions) {
            Linked = Entry->second;
            continue;
          }
        }
        Routine &Added = Routines.emplace_back();
        Added.Home = &Home;
        Added.Code = &Code;
        Added.Index = Linked;
        Added.Name = Home.Module->string(Code.Name);
      }
    }
}

void Program::linkVariables() {
  llvm::StringMap<uint32_t> BySymbol;
  for (Unit &Home : Units)
    for (const ir::Global &Global : Home.Module->Globals) {
      uint32_t Index = Variables.size();
      if (Global.Symbol != 0)
        Index = BySymbol.try_emplace(Home.Module->string(Global.Symbol), Index).first->second;
      // Without separate compilation, files may each define a device variable of one name.
      if (Index < Variables.size() && Global.has(ir::Global::Defined) &&
          (Global.has(ir::Global::Device) || Global.has(ir::Global::Managed)) &&
          Variables[Index].Declaration->has(ir::Global::Defined))
        Index = Variables.size();
      if (Index == Variables.size())
        Variables.push_back({&Home, &Global});
      else if (Global.has(ir::Global::Defined))
        Variables[Index] = {&Home, &Global};
      Home.Variables.push_back(Index);
    }
}

void Program::nameFields() {
  llvm::StringMap<uint16_t> ByName;
  for (Unit &Home : Units)
    for (const Function &Code : Home.Module->Functions)
      for (const ir::Block &Block : Code.Blocks)
        for (const Instruction &I : Block.Instructions)
          if (I.Op == Opcode::Field && I.Text != 0 && !Home.Fields.contains(I.Text) &&
              ByName.size() < UINT16_MAX)
            Home.Fields[I.Text] =
                ByName.try_emplace(Home.Module->string(I.Text), ByName.size() + 1).first->second;
}

void Program::findOverriders() {
  // Each file that uses an inline method has a copy of it.
  llvm::StringSet<> Seen;
  for (const Routine &Each : Routines)
    if (Each.Code->VirtualSlot != 0 && Each.Code->isDefined() &&
        (Each.Code->Symbol == 0 || Seen.insert(Each.string(Each.Code->Symbol)).second))
      Overriders[Each.string(Each.Code->VirtualSlot)].push_back(&Each);
}

llvm::SmallVector<const Routine *, 1> Program::targetsOf(const Routine &Caller,
                                                         const Instruction &Call) const {
  const Routine *Named = Call.Op == Opcode::Call ? calleeOf(Caller, Call) : nullptr;
  if (!Named)
    return {};
  // All destructors share one slot.
  if (!Call.has(Instruction::Virtual) || Named->Code->VirtualSlot == 0 || Named->isSystem() ||
      Named->has(Function::Destructor))
    return {Named};
  return Overriders.lookup(Named->string(Named->Code->VirtualSlot));
}

llvm::StringRef Routine::apiName() const {
  llvm::StringRef Written = Name;
  Written.consume_front("__builtin_");
  // A library's class is spelled in many ways when its header is missing.
  if (Model && has(Function::Method) && Written.contains("::") &&
      (has(Function::StandIn) || model::hasRole("object-function", Name)))
    Written = Written.rsplit("::").second;
  return Written.drop_back(Model ? Model->SuffixLength : 0);
}

void Program::findModel(Routine &Callee, const model::Declarations *Declared) {
  Callee.Intrinsic = ir::intrinsicNamed(Callee.Name);
  if (Callee.Intrinsic)
    return;
  llvm::SmallVector<llvm::StringRef> Names;
  llvm::SmallVector<model::ParameterShape> Shapes;
  for (const ir::Parameter &Parameter : Callee.Code->Parameters) {
    auto Has = [&](uint8_t Flag) { return (Parameter.Flags & Flag) != 0; };
    Names.push_back(Callee.string(Parameter.Name));
    Shapes.push_back({Names.back(), Has(ir::Argument::Address) && !Has(ir::Argument::Reference),
                      Has(ir::Argument::ReadOnly), Has(ir::Argument::PointsToPointer)});
  }
  if (llvm::StringRef Text = Callee.string(Callee.Code->Annotation); !Text.empty()) {
    Callee.ReturnsTrue = Text == "true";
    if (Callee.ReturnsTrue || Text == "opaque")
      Callee.Model.emplace();
    else if (llvm::Expected<model::CallModel> Parsed = model::parseEffects(Text, Names))
      Callee.Model = std::move(*Parsed);
    else
      Problems.emplace_back(&Callee, llvm::toString(Parsed.takeError()));
    return;
  }
  using model::Signature;
  Signature::PolicyType Policy = Callee.has(Function::NoSyncPolicy)   ? Signature::OnDeviceNoSync
                                 : Callee.has(Function::DevicePolicy) ? Signature::OnDevice
                                 : Callee.has(Function::HostPolicy)   ? Signature::OnHost
                                                                      : Signature::NoPolicy;
  llvm::StringRef Arguments = Callee.string(Callee.Code->TemplateArguments);
  if (Arguments.empty())
    Arguments = Callee.string(Callee.Code->Class).split('<').second.rsplit('>').first;
  const Signature Asked{Callee.Name, Shapes, Policy, Arguments, Callee.has(Function::StandIn)};
  // Only a function's own row says more than its body does.
  if (auto Own = Declared ? Declared->lookUp(Asked) : std::nullopt;
      Own && !(Own->IsByPattern && Callee.Code->isDefined())) {
    Callee.Model = std::move(Own);
    return;
  }
  // Such a library's inline functions, which may come by -I, expect its objects' real layout.
  const bool IsOfObjects = model::hasRole("object-function", Callee.Name);
  if (Callee.Code->isDefined() && !(IsOfObjects && Callee.has(Function::Shareable)))
    return;
  Callee.Model = model::lookUpCall(Asked);
  // A function of the user's that merely shares a name with one of libc's is not that one.
  bool IsForeign = Callee.string(Callee.Code->Symbol).contains('#');
  if (Callee.Model && !Callee.isSystem() && !IsOfObjects &&
      (Callee.Model->IsByPattern || (IsForeign && !Callee.Model->IsGpuCall)))
    Callee.Model.reset();
}

/// A declared release is the host's own affair if all that its family allocates is pageable.
void Program::findHostReleases() {
  llvm::StringMap<bool> OnlyPageable;
  for (const Routine &Each : Routines)
    if (Each.Model)
      for (const model::Effect &Effect : Each.Model->Effects)
        if (Effect.Action == model::Verb::Allocate)
          OnlyPageable.try_emplace(Effect.Family, true).first->second &=
              Effect.Space == model::Space::Host;
  for (Routine &Each : Routines) {
    if (!Each.Model || Each.Model->Api != model::Api::Declared)
      continue;
    auto IsHostRelease = [&](const model::Effect &Effect) {
      return Effect.Action == model::Verb::Release && OnlyPageable.lookup(Effect.Family);
    };
    if (llvm::any_of(Each.Model->Effects, IsHostRelease) &&
        llvm::all_of(Each.Model->Effects, [&](const model::Effect &Effect) {
          return IsHostRelease(Effect) || Effect.Action == model::Verb::Wait;
        }))
      Each.Model->IsGpuCall = false;
  }
}

/// Marks what signal handlers write, if they only set flags and return. A handler is a function
/// whose address is taken beside a call that installs one.
void Program::findSignalFlags() {
  auto InstructionsOf = [](const Routine &Function, auto Visit) {
    for (const ir::Block &Block : Function.Code->Blocks)
      llvm::for_each(Block.Instructions, Visit);
  };
  SetBySignal.resize(Variables.size());
  llvm::SetVector<const Routine *> Handlers;
  for (const Routine &Each : Routines) {
    bool Installs = false;
    InstructionsOf(Each, [&](const Instruction &I) {
      const Routine *Callee = calleeOf(Each, I);
      Installs |= Callee && Callee->isSystem() && model::installsHandler(Callee->Name);
    });
    if (Installs)
      InstructionsOf(Each, [&](const Instruction &I) {
        for (Operand Used : llvm::ArrayRef(I.Operands).drop_front(calleeOf(Each, I) ? 1 : 0))
          if (Used.Kind == Operand::FunctionAddress)
            Handlers.insert(&Routines[Each.Home->Routines[Used.Number]]);
      });
  }
  Handlers.remove_if([](const Routine *Each) {
    return Each->NeverReturns || (Each->Traits & (UsesGpu | Allocates)) != 0;
  });
  for (size_t Next = 0; Next < Handlers.size(); ++Next) {
    const Routine &Handler = *Handlers[Next];
    InstructionsOf(Handler, [&](const Instruction &I) {
      if (const Routine *Callee = calleeOf(Handler, I); Callee && !Callee->isSystem())
        Handlers.insert(Callee);
      for (Operand Used : I.Operands)
        if (Used.Kind == Operand::GlobalAddress && I.Op != Opcode::Load) {
          uint32_t Index = Handler.Home->Variables[Used.Number];
          const ir::Global &Written = *Variables[Index].Declaration;
          SetBySignal[Index] =
              !Written.has(ir::Global::Constant) && Written.Size <= int64_t{sizeof(int)};
        }
    });
  }
}

const Routine *Program::calleeOf(const Routine &Caller, const Instruction &Call) const {
  if ((Call.Op != Opcode::Call && Call.Op != Opcode::Launch) ||
      Call.Operands[0].Kind != Operand::FunctionAddress)
    return nullptr;
  return &Routines[Caller.Home->Routines[Call.Operands[0].Number]];
}

const Routine *Program::dispatch(uint32_t Class, const Routine &Method) const {
  auto [Home, Declaration] = Classes[Class];
  llvm::StringRef Slot = Method.string(Method.Code->VirtualSlot);
  for (uint32_t Index : Declaration->Methods)
    if (Home->Module->string(Home->Module->Functions[Index].VirtualSlot) == Slot)
      return &Routines[Home->Routines[Index]];
  return nullptr;
}

static uint8_t traitsOfDeclaration(const Routine &Callee) {
  // How many elements a container gets decides how exact the loops over it are.
  if (Callee.Intrinsic == ir::Intrinsic::Storage)
    return MovesPointers;
  if (Callee.Intrinsic)
    return *Callee.Intrinsic == ir::Intrinsic::Spawn ? CallsUnknown : 0;
  if (!Callee.Model)
    return !Callee.isSystem() || model::waitsForThread(Callee.Name) ? CallsUnknown : 0;
  uint8_t Traits = Callee.Model->IsGpuCall ? UsesGpu : 0;
  for (const model::Effect &Effect : Callee.Model->Effects) {
    if (Effect.Action == model::Verb::Allocate || Effect.Action == model::Verb::Release)
      Traits |= Allocates;
    if (Effect.Action == model::Verb::Release && Callee.Model->IsGpuCall)
      Traits |= Releases;
    if (Effect.Action == model::Verb::Thread)
      Traits |= CallsUnknown;
  }
  return Traits;
}

static bool makesGpuPointer(const Routine &Callee, const Instruction &Call) {
  return Callee.Intrinsic == ir::Intrinsic::Adopt ||
         (Callee.Intrinsic == ir::Intrinsic::Storage &&
          Call.Operands.back().Number != static_cast<int64_t>(ir::Tag::Host));
}

uint8_t Program::traitsOf(const Routine &Function, const ir::Block &Block, bool WithCallees) const {
  constexpr uint32_t NotPlainHostCode = ir::Function::Kernel | ir::Function::DeviceOnly |
                                        ir::Function::HostAndDevice | ir::Function::Initializer |
                                        ir::Function::Finalizer;
  uint8_t Traits = 0;
  for (const Instruction &I : Block.Instructions) {
    if (I.Op == Opcode::Launch)
      Traits |= UsesGpu;
    if (I.Op == Opcode::Havoc)
      Traits |= CallsUnknown;
    if (I.Op == Opcode::Call) {
      const Routine *Callee = calleeOf(Function, I);
      if (!Callee || I.has(Instruction::Virtual))
        Traits |= CallsUnknown;
      if (Callee && WithCallees)
        Traits |= Callee->Traits;
      if (Callee && makesGpuPointer(*Callee, I))
        Traits |= UsesGpu;
    }
    // Library code moves pointers all the time, as iterators.
    if (I.Op == Opcode::Store && I.has(Instruction::Pointer) && !Function.isSystem() &&
        I.Operands[0].Kind != Operand::LocalAddress)
      Traits |= MovesPointers;
    for (Operand Used : I.Operands) {
      if (Used.Kind != Operand::GlobalAddress)
        continue;
      const ir::Global &Global = Function.Home->Module->Globals[Used.Number];
      if (Global.Where.Line == 0 || Global.has(ir::Global::Constant))
        continue;
      if (I.Op != Opcode::Load || I.has(Instruction::Pointer))
        Traits |= UsesGlobals;
      if (Global.has(ir::Global::Device) && (Function.Code->Flags & NotPlainHostCode) == 0)
        Traits |= UsesGpu;
    }
  }
  return Traits;
}

/// Whether every path meets an exit, or a call of a function that is known never to return.
static bool neverReturns(const Program &Linked, const Routine &Function) {
  const std::vector<ir::Block> &Blocks = Function.Code->Blocks;
  std::vector<bool> Seen(Blocks.size());
  bool Exits = false;
  for (llvm::SmallVector<ir::BlockId> Work{0}; !Work.empty();) {
    ir::BlockId Id = Work.pop_back_val();
    if (Seen[Id])
      continue;
    Seen[Id] = true;
    for (const Instruction &I : Blocks[Id].Instructions) {
      const Routine *Callee = Linked.calleeOf(Function, I);
      if (I.Op == Opcode::Unreachable ||
          (Callee && Callee->NeverReturns && !I.has(Instruction::Virtual))) {
        Exits = true;
        break;
      }
      if (I.Op == Opcode::Return)
        return false;
      if (I.Op == Opcode::Jump || I.Op == Opcode::Branch)
        Work.push_back(I.Target);
      if (I.Op == Opcode::Branch)
        Work.push_back(I.Otherwise);
    }
  }
  return Exits;
}

/// A file that does not use a template may hold an instantiation that was made up.
void Program::findUses() {
  const auto SourceOf = [](const Routine &Each) {
    const ir::Place Where = Each.Code->Where;
    return std::tuple(llvm::StringRef(Each.Home->Module->Files[Where.File]), Where.Line,
                      Where.Column);
  };
  llvm::DenseSet<std::tuple<llvm::StringRef, uint32_t, uint32_t>> Templates;
  for (Routine &Each : Routines) {
    Each.IsUsed |= Each.HasCallers;
    if (Each.IsUsed && Each.has(Function::Instantiation))
      Templates.insert(SourceOf(Each));
  }
  for (Routine &Each : Routines)
    Each.IsUsed |= Each.has(Function::Instantiation) && Templates.contains(SourceOf(Each));
}

void Program::summarize() {
  std::vector<llvm::SmallVector<uint32_t, 2>> Callers(Routines.size());
  std::vector<uint32_t> Work;
  for (Routine &Each : Routines) {
    Work.push_back(Each.Index);
    if (!Each.isInterpreted()) {
      Each.Traits = traitsOfDeclaration(Each);
      continue;
    }
    for (auto [Id, Block] : llvm::enumerate(Each.Code->Blocks)) {
      Each.Traits |= traitsOf(Each, Block, /*WithCallees=*/false);
      const Instruction &Last = Block.Instructions.back();
      if ((Last.Op == Opcode::Jump || Last.Op == Opcode::Branch) && Last.Target <= Id)
        Each.Traits |= Loops;
      auto MayCall = [&](uint32_t Callee) {
        if (Callers[Callee].empty() || Callers[Callee].back() != Each.Index)
          Callers[Callee].push_back(Each.Index);
      };
      for (const Instruction &I : Block.Instructions) {
        if (const Routine *Callee = calleeOf(Each, I); Callee && Callee != &Each)
          Routines[Callee->Index].HasCallers = true;
        if (I.Op == Opcode::Call && I.has(Instruction::Virtual))
          for (const Routine *Overrider : targetsOf(Each, I))
            Routines[Overrider->Index].IsUsed = true;
        // Whoever takes a function's address, or makes an object, may be the one to call it.
        for (Operand Used : llvm::ArrayRef(I.Operands).drop_front(I.Op == Opcode::Launch ? 1 : 0))
          if (Used.Kind == Operand::FunctionAddress)
            MayCall(Each.Home->Routines[Used.Number]);
          else if (Used.Kind == Operand::DynamicType)
            for (uint32_t Method : Each.Home->Module->Classes[Used.Number].Methods)
              MayCall(Each.Home->Routines[Method]);
      }
    }
  }
  while (!Work.empty()) {
    Routine &Changed = Routines[Work.back()];
    Work.pop_back();
    bool Stops = !Changed.NeverReturns && Changed.isInterpreted() && neverReturns(*this, Changed);
    Changed.NeverReturns |= Stops;
    for (uint32_t Caller : Callers[Changed.Index])
      if (Stops || (Changed.Traits & ~Routines[Caller].Traits) != 0) {
        Routines[Caller].Traits |= Changed.Traits;
        Work.push_back(Caller);
      }
  }
}

} // namespace memspace::link
