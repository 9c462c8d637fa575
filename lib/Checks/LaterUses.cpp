#include "Checks/LaterUses.h"
#include "Checks/CallChain.h"
#include "llvm/ADT/SetVector.h"

namespace memspace::checks {

using namespace engine;
using ir::Opcode, ir::Operand;

/// A register, or with NoRegister the function's result, as a local past the declared ones.
static PointerCell temporary(const Routine &In, ir::Register Number) {
  const auto Declared = static_cast<uint32_t>(In.Code->Locals.size());
  return {PointerCell::Local, In.Index, Number == ir::NoRegister ? Number : Declared + Number, {}};
}

/// The blocks that earlier ones may lead to with no edge that shows it: a branch that a constant
/// has switched off, and a handler, which is entered from the start of its try block.
static std::vector<ir::BlockId> findSideEntries(const Program &Linked, const Routine &Function) {
  const ir::Function &Code = *Function.Code;
  std::vector<bool> IsTarget(Code.Blocks.size());
  std::vector<ir::BlockId> Found;
  for (ir::BlockId Id = 0; Id < Code.Blocks.size(); ++Id) {
    if (Id != 0 && !IsTarget[Id])
      Found.push_back(Id);
    const ir::Instruction &Last = Code.Blocks[Id].Instructions.back();
    const bool StartsTry = llvm::any_of(Code.Blocks[Id].Instructions, [&](const auto &Each) {
      const Routine *Callee = Linked.calleeOf(Function, Each);
      return Callee && Callee->Intrinsic == ir::Intrinsic::MayThrow;
    });
    if (!StartsTry)
      IsTarget[Last.Target] = true;
    IsTarget[Last.Otherwise] = true;
  }
  return Found;
}

LaterUses::LaterUses(const Program &Linked) : Linked(Linked), Callers(Linked.Routines.size()) {
  for (const Routine &Function : Linked.Routines) {
    SideEntries.push_back(findSideEntries(Linked, Function));
    if (!Function.isInterpreted())
      continue;
    std::vector<Derivation> Registers(Function.Code->Registers);
    forEachInstruction(Function, [&](ir::BlockId Block, const ir::Instruction &I,
                                     llvm::ArrayRef<Term> Operands) {
      const Point Here{&Function, Block, &I};
      for (const Routine *Callee : Linked.targetsOf(Function, I))
        Callers[Callee->Index].push_back(Here);
      if (const Routine *Kernel = I.Op == Opcode::Launch ? Linked.calleeOf(Function, I) : nullptr)
        Callers[Kernel->Index].push_back(Here);
      if (Function.isSystem())
        return;
      llvm::SmallVector<Derivation, 4> Given;
      for (const Operand &Each : I.Operands)
        Given.push_back(Each.Kind == Operand::Temporary ? Registers[Each.Number] : Derivation());
      noteAccesses(Here, Operands, !Given.empty() && Given.front().IsIndexed);
      Derivation Result = noteFlows(Here, Operands, Given);
      if (I.Dest != ir::NoRegister)
        Registers[I.Dest] = std::move(Result);
    });
  }
}

void LaterUses::noteAccesses(const Point &Here, llvm::ArrayRef<Term> Operands, bool IsIndexed) {
  const ir::Instruction &I = *Here.At;
  if (llvm::is_contained({Opcode::Field, Opcode::Index, Opcode::Kill, Opcode::Fill}, I.Op))
    return;
  if (I.Op == Opcode::Call)
    BlockOfCall[&I] = Here.Block;
  const Routine *Callee = Linked.calleeOf(*Here.In, I);
  const bool Allocates = Callee && Callee->effect(model::Verb::Allocate);
  for (const auto &[Position, Each] : llvm::enumerate(Operands)) {
    const std::optional<PointerCell> Target = Each.pointee();
    // To release an array is not to read its elements.
    if (Target && !(Callee && Callee->effect(model::Verb::Release)))
      Accesses[*Target].push_back(
          {Here, Allocates || (I.Op == Opcode::Store && Position == 0), IsIndexed});
  }
}

void LaterUses::addFlows(llvm::ArrayRef<PointerCell> From, const std::optional<PointerCell> &To,
                         const Point &Here) {
  for (const PointerCell &Source : From)
    Flows[Source].push_back({To, Here});
}

LaterUses::Derivation LaterUses::noteFlows(const Point &Here, llvm::ArrayRef<Term> Operands,
                                           llvm::ArrayRef<Derivation> Given) {
  const ir::Instruction &I = *Here.At;
  // Whoever has the address of a cell can copy what it holds.
  auto Expose = [&](const Term &Address) {
    if (Address.Kind == Term::Address)
      addFlows(Address.Of, std::nullopt, Here);
  };
  Derivation Result;
  switch (I.Op) {
  case Opcode::Load:
    if (const std::optional<PointerCell> Source = Operands[0].pointee();
        Source && I.has(ir::Instruction::Pointer))
      Result.From.push_back(*Source);
    Result.IsIndexed = Given[0].IsIndexed;
    break;
  case Opcode::Field:
  case Opcode::Index:
    Result = Given[0];
    Result.IsIndexed |= I.Op == Opcode::Index && I.Operands[1].Kind == Operand::Temporary;
    break;
  case Opcode::Binary:
    if (I.Operation < ir::Operator::Equal)
      for (const Derivation &Each : Given)
        llvm::append_range(Result.From, Each.From);
    break;
  case Opcode::Move:
    Result.From.push_back(temporary(*Here.In, I.Dest));
    addFlows(Given[0].From, Result.From.front(), Here);
    Expose(Operands[0]);
    break;
  case Opcode::Store:
    addFlows(Given[1].From, Operands[0].pointee(), Here);
    Expose(Operands[1]);
    break;
  case Opcode::Copy:
    Expose(Operands[1]);
    break;
  case Opcode::Return:
    addFlows(Given[0].From, temporary(*Here.In, ir::NoRegister), Here);
    Expose(Operands[0]);
    break;
  case Opcode::Call:
    return noteCall(Here, Operands, Given);
  default:
    break;
  }
  return Result;
}

LaterUses::Derivation LaterUses::noteCall(const Point &Here, llvm::ArrayRef<Term> Operands,
                                          llvm::ArrayRef<Derivation> Given) {
  Derivation Result;
  auto Targets = Linked.targetsOf(*Here.In, *Here.At);
  if (Targets.empty())
    Targets.push_back(nullptr);
  for (const Routine *Callee : Targets) {
    const bool IsFollowed = Callee && Callee->isInterpreted() && !Callee->isSystem();
    // A plain function of the system's keeps a pointer only in its result.
    const bool Borrows =
        Callee && (Callee->Model || (Callee->isSystem() && !Callee->has(ir::Function::Method) &&
                                     !Callee->has(ir::Function::ThirdParty)));
    if (IsFollowed)
      Result.From.push_back(temporary(*Callee, ir::NoRegister));
    for (uint32_t Position = 0; Position + ir::FirstArgument < Given.size(); ++Position) {
      const Term &Passed = Operands[Position + ir::FirstArgument];
      const llvm::ArrayRef<PointerCell> From = Given[Position + ir::FirstArgument].From;
      std::optional<PointerCell> To;
      if (Borrows && Operands[1].Kind != Term::Address) {
        if (Callee->has(ir::Function::ReturnsPointers))
          llvm::append_range(Result.From, From);
        continue;
      }
      if (IsFollowed && Position < Callee->Code->Parameters.size())
        To = PointerCell{PointerCell::Local, Callee->Index, Position, {}};
      addFlows(From, To, Here);
      if (To)
        To->Depth = 1;
      if (Passed.Kind == Term::Address)
        addFlows(Passed.Of, To, Here);
    }
  }
  return Result;
}

/// Gives the place at which a copy goes out of sight, if one does.
std::optional<LaterUses::Point> LaterUses::addCopies(std::set<PointerCell> &Holders) const {
  const std::set<PointerCell> Sources = Holders;
  // What a wrapper holds in its own locals is another block in each call, so it does not reach the
  // wrapper's other callers.
  using Item = std::pair<PointerCell, bool>;
  std::set<Item> Seen;
  llvm::SmallVector<Item> Pending;
  for (const PointerCell &Source : Sources)
    Pending.emplace_back(Source, Source.Kind == PointerCell::Local);
  while (!Pending.empty()) {
    const auto [From, IsOfOneCall] = Pending.pop_back_val();
    const auto Found = Flows.find(From);
    if (Found == Flows.end() || (IsOfOneCall && From.Index == ir::NoRegister))
      continue;
    for (const Flow &Each : Found->second) {
      if (!Each.To ||
          (Each.Where.At->Op == Opcode::Store && Each.To->Depth != 0 && !Sources.count(*Each.To)))
        return Each.Where;
      Holders.insert(*Each.To);
      const Item Next{*Each.To, IsOfOneCall && Each.To->Kind == PointerCell::Local &&
                                    Each.To->Owner == From.Owner};
      if (Seen.insert(Next).second)
        Pending.push_back(Next);
    }
  }
  return std::nullopt;
}

llvm::DenseSet<const Routine *> LaterUses::withCallers(const Routine &Function) const {
  llvm::DenseSet<const Routine *> All{&Function};
  for (llvm::SmallVector<const Routine *> Pending{&Function}; !Pending.empty();)
    for (const Point &Call : Callers[Pending.pop_back_val()->Index])
      if (All.insert(Call.In).second)
        Pending.push_back(Call.In);
  return All;
}

/// Looks for a way from a release to a read of one cell on which the cell is not overwritten.
class LaterUses::Liveness {
public:
  Liveness(const LaterUses &Index, const PointerCell &Held, llvm::ArrayRef<Access> All,
           const Point &Release)
      : Index(Index), Held(Held), Release(Release) {
    for (const Access &Each : All) {
      // Elsewhere, a member that is set may well be that of another object.
      if (Each.Overwrites && Held.Kind == PointerCell::Field && Each.Where.In != Release.In)
        continue;
      if (!Each.Overwrites && Each.Where.In == Release.In && Each.Where.Block == Release.Block &&
          Each.Where.At + 1 == Release.At)
        OwnRead = &Each;
      if (&Each != OwnRead || !Each.IsIndexed)
        Events[Each.Where.At].Direct = &Each;
      if (Held.Kind != PointerCell::Local)
        addCallsOf(*Each.Where.In);
    }
  }

  const Access *findRead() {
    llvm::DenseSet<const Routine *> Left;
    for (llvm::SmallVector<Point> Pending{Release}; !Pending.empty();) {
      const Point From = Pending.pop_back_val();
      const Outcome Rest = walk(*From.In, From.Block, From.At + 1);
      if (Rest.Read)
        return Rest.Read;
      if (!Rest.Returns || endsWith(*From.In) || !Left.insert(From.In).second)
        continue;
      const std::vector<Point> &Calls = Index.Callers[From.In->Index];
      llvm::append_range(Pending, Calls);
      if (const Access *Read = Calls.empty() ? findReadAfter(*From.In) : nullptr)
        return Read;
    }
    return nullptr;
  }

private:
  struct Event {
    const Access *Direct = nullptr;
    llvm::SmallVector<const Routine *, 1> Callees; ///< Those that deal with the cell.
  };
  struct Outcome {
    const Access *Read = nullptr;
    bool Returns = false; ///< With the cell as it was.
  };

  void addCallsOf(const Routine &Function) {
    for (llvm::SmallVector<const Routine *> Pending{&Function}; !Pending.empty();) {
      const Routine *Callee = Pending.pop_back_val();
      if (!Users.insert(Callee))
        continue;
      for (const Point &Call : Index.Callers[Callee->Index]) {
        Events[Call.At].Callees.push_back(Callee);
        Pending.push_back(Call.In);
      }
    }
  }

  /// Whether the cell is gone once the function returns.
  bool endsWith(const Routine &Function) const {
    if (Held.Kind == PointerCell::Local)
      return Held.Owner == Function.Index;
    return Function.has(ir::Function::Finalizer) ||
           (Held.Kind == PointerCell::Field && Function.has(ir::Function::Destructor) &&
            splitName(Held.Name).first == splitName(Function.Name).first);
  }

  /// Destructors and exit handlers follow main. Anything may follow another entry point.
  const Access *findReadAfter(const Routine &Entry) {
    if (Held.Kind == PointerCell::Local)
      return nullptr;
    if (Entry.isMain()) {
      for (const Routine *Other : Users)
        if (Other != &Entry && Index.Callers[Other->Index].empty())
          if (const Access *Read = summary(*Other).Read)
            return Read;
      return nullptr;
    }
    for (const Access &Each : Index.Accesses.at(Held))
      if (!Each.Overwrites && &Each != OwnRead)
        return &Each;
    return nullptr;
  }

  Outcome summary(const Routine &Function) {
    if (const auto [Known, IsNew] = Summaries.try_emplace(&Function, Outcome{nullptr, true});
        !IsNew)
      return Known->second;
    const Outcome Whole = walk(Function, 0, Function.Code->Blocks.front().Instructions.data());
    return Summaries[&Function] = Whole;
  }

  Outcome cross(const ir::Instruction *First, const ir::Instruction *Last) {
    for (const auto &[At, Each] :
         llvm::make_range(Events.lower_bound(First), Events.upper_bound(Last))) {
      if (Each.Direct)
        return {Each.Direct->Overwrites ? nullptr : Each.Direct, false};
      for (const Routine *Callee : Each.Callees)
        if (const Outcome Inner = summary(*Callee);
            Inner.Read || (!Inner.Returns && !At->has(ir::Instruction::Virtual)))
          return Inner;
    }
    return {nullptr, true};
  }

  Outcome walk(const Routine &Function, ir::BlockId Start, const ir::Instruction *First) {
    const std::vector<ir::Block> &Blocks = Function.Code->Blocks;
    std::vector<bool> Entered(Blocks.size());
    llvm::SmallVector<std::pair<ir::BlockId, const ir::Instruction *>> Pending{{Start, First}};
    auto Enter = [&](ir::BlockId Id) {
      if (!Entered[Id])
        Pending.emplace_back(Id, Blocks[Id].Instructions.data());
      Entered[Id] = true;
    };
    llvm::ArrayRef<ir::BlockId> Skipped = Index.SideEntries[Function.Index];
    Outcome Whole;
    while (!Pending.empty()) {
      const auto [Id, From] = Pending.pop_back_val();
      const ir::Instruction &Last = Blocks[Id].Instructions.back();
      const Outcome Part = cross(From, &Last);
      if (Part.Read)
        return Part;
      if (!Part.Returns)
        continue;
      Whole.Returns |= Last.Op == Opcode::Return;
      if (Last.Op == Opcode::Jump || Last.Op == Opcode::Branch)
        Enter(Last.Target);
      if (Last.Op == Opcode::Branch)
        Enter(Last.Otherwise);
      for (; !Skipped.empty() && Skipped.back() > Id; Skipped = Skipped.drop_back())
        Enter(Skipped.back());
    }
    return Whole;
  }

  const LaterUses &Index;
  const PointerCell &Held;
  const Point &Release;
  const Access *OwnRead = nullptr;
  /// The instructions of a block lie together, so they are in order here.
  std::map<const ir::Instruction *, Event> Events;
  llvm::SetVector<const Routine *> Users;
  std::map<const Routine *, Outcome> Summaries;
};

std::optional<Location> LaterUses::find(const Site &Release, const std::set<PointerCell> &Sources,
                                        std::vector<Carrier> &Carriers) const {
  auto PlaceOf = [](const Point &Where) {
    return locationOf(*Where.In->Home,
                      Where.At->Where.Line != 0 ? Where.At->Where : Where.In->Code->Where);
  };
  std::set<PointerCell> Holders = Sources;
  if (const std::optional<Point> Escape = addCopies(Holders))
    return PlaceOf(*Escape);
  const Point Start{Release.In, BlockOfCall.lookup(Release.At), Release.At};
  const llvm::DenseSet<const Routine *> Running = withCallers(*Release.In);
  for (const PointerCell &Held : Holders) {
    const auto Found = Accesses.find(Held);
    if (Found == Accesses.end() ||
        (Held.Kind == PointerCell::Local && !Running.contains(&Linked.Routines[Held.Owner])))
      continue;
    if (const Access *Read = Liveness(*this, Held, Found->second, Start).findRead())
      return PlaceOf(Read->Where);
    if (!Sources.count(Held))
      Carriers.push_back(carrierOf(Linked, Held));
  }
  return std::nullopt;
}

} // namespace memspace::checks
