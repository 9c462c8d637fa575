#include "Engine/Explorer.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace memspace::engine {

using ir::Function;

void Explorer::runMain(const Routine &Main) {
  States Paths = Machine.start(/*AtProgramStart=*/true);
  for (const Routine &Each : Linked.Routines)
    if (Each.has(Function::Initializer))
      Machine.enter(Each, Paths);
  Machine.enter(Main, Paths);
  for (const auto &Path : Paths) {
    Path->Lost.clear();
    for (auto &[Id, Block] : Path->Objects)
      Machine.Store.edit(*Path, Id).Flags |= Object::Uncounted;
  }
  for (const Routine &Each : llvm::reverse(Linked.Routines))
    if (Each.has(Function::Finalizer))
      Machine.enter(Each, Paths);
}

void Explorer::markUnsetMembers(State &Constructed) {
  for (auto &[Id, Shared] : Constructed.Objects) {
    Object &Block = Machine.Store.edit(Constructed, Id);
    if (Block.Background.isUnset())
      Block.Background.Target = LeftByConstructor;
    for (Cell &Each : Block.Cells) {
      if (!Each.Content.isUnset())
        continue;
      const Value Address = Value::pointer(Id).withOffset(Value::integer(Each.Offset));
      Each.Content.Target = LeftByConstructor | (Each.IsRun ? 0 : Machine.variableAt(Address));
    }
  }
}

/// For a class with no visible user: its constructor, any one method, and its destructor.
void Explorer::runLifetime(const Routine &Constructor) {
  const Routine *Destructor = nullptr;
  llvm::SmallVector<const Routine *> Methods;
  bool ReleasesByHand = false;
  for (const Routine &Each : Linked.Routines) {
    if (!Each.has(Function::Method) || !Each.isInterpreted() || Each.has(Function::Constructor) ||
        Each.string(Each.Code->Class) != Constructor.string(Constructor.Code->Class))
      continue;
    if (Each.has(Function::Destructor)) {
      Destructor = &Each;
      continue;
    }
    ReleasesByHand |= (Each.Traits & (Releases | CallsUnknown)) != 0;
    if (!Each.has(Function::Private) && !Each.HasCallers)
      Methods.push_back(&Each);
  }

  States Constructed = Machine.start(/*AtProgramStart=*/false);
  Machine.Sources.note({Source::Entry, &Constructor});
  Memory &Store = Machine.Store;
  ObjectInfo Info;
  Info.Storage = ObjectInfo::Kept;
  Value This = Value::pointer(Store.create(std::move(Info), Space::Unknown,
                                           Value::filler(Store.Numbers.fresh(Origin::Doubtful))));
  Machine.enter(Constructor, Constructed, This);
  llvm::erase_if(Constructed, [](const auto &Path) { return Path->Failure != 0; });
  Methods.push_back(nullptr);
  for (const Routine *Method : Methods) {
    States Paths = copyOf(Constructed);
    for (const auto &Path : Paths) {
      Path->Lost.clear();
      Machine.forgetRuntime(*Path);
      if (Method)
        markUnsetMembers(*Path);
    }
    // This order of calls need not be the only one, so the method is still an entry of its own.
    std::vector<bool> Reached = Machine.Reached;
    if (Method)
      Machine.enter(*Method, Paths, This);
    if (Destructor)
      Machine.enter(*Destructor, Paths, This);
    Machine.Reached = std::move(Reached);
    if (!Method && Destructor && !ReleasesByHand)
      for (const auto &Path : Paths) {
        Store.erase(*Path, This.Target);
        Machine.findLeaks(*Path);
      }
  }
}

void Explorer::renewBudget() {
  const uint64_t Spent = Machine.totalSteps() / std::max<uint64_t>(MaxSteps, 1);
  Machine.setBudget(MaxSteps >> std::min(Spent, limits::BudgetHalvings));
}

void Explorer::explore(const Routine &Start) {
  renewBudget();
  if (Start.isMain() && !Machine.CoveredEarlier) {
    runMain(Start);
  } else if (Start.has(Function::Constructor) && !Start.has(Function::Private) &&
             !Machine.CoveredEarlier) {
    runLifetime(Start);
  } else {
    States Paths = Machine.start(/*AtProgramStart=*/false);
    Machine.enter(Start, Paths);
    for (const auto &Path : Paths)
      if (Path->Failure == 0)
        Machine.confirmLeaks(*Path);
  }
  // A second run has failed only if it did not get to what it was for.
  if (Machine.isExhausted() && (!Machine.CoveredEarlier || hasUnseenCode(Start)))
    Unfinished.insert(&Start);
}

static bool runsOnHost(const Routine &Candidate) {
  constexpr uint32_t NotForHost = Function::System | Function::Kernel | Function::DeviceOnly;
  return Candidate.isInterpreted() && (Candidate.Code->Flags & NotForHost) == 0;
}

bool Explorer::wantsEntry(const Routine &Candidate) const {
  return runsOnHost(Candidate) && !Candidate.has(Function::Finalizer) &&
         !Machine.Reached[Candidate.Index];
}

/// The same for the copies of a header's function that each file has.
static std::string identity(const Routine &Copy) {
  const ir::Function &Code = *Copy.Code;
  if (Code.Where.Line == 0)
    return std::to_string(Copy.Index);
  std::string Key =
      (Copy.Home->Module->Files[Code.Where.File] + ":" + llvm::Twine(Code.Where.Line) + ":" +
       llvm::Twine(Code.Where.Column) + ":" + llvm::Twine(Code.Blocks.size()))
          .str();
  if (!Code.has(Function::Instantiation))
    return Key + Copy.Name.str();
  return Key + (Code.Symbol != 0 ? Copy.string(Code.Symbol).str() : std::to_string(Copy.Index));
}

/// Whether it reads GPU memory, or may release host memory, from a place where no path has found
/// any.
bool Explorer::hasUnconfirmedFact(const Routine &Candidate) const {
  if (!runsOnHost(Candidate) || Candidate.has(Function::HostAndDevice))
    return false;
  for (const ir::Block &Block : Candidate.Code->Blocks)
    for (const ir::Instruction &I : Block.Instructions)
      if (const flow::Fact *Known = Inferred.factAt(I);
          Known && !Machine.Confirmed.contains(&I) &&
          (Known->Example->Space != Space::Host || (Candidate.Traits & Releases) != 0))
        return true;
  return false;
}

bool Explorer::hasUnseenCode(const Routine &Candidate) {
  const llvm::BitVector &Covered = Machine.Covered[Candidate.Index];
  if (Candidate.isSystem() || !Machine.Reached[Candidate.Index] ||
      (Candidate.Traits & UsesGpu) == 0)
    return false;
  const Layout &Shape = Linked.layoutOf(Candidate);
  for (auto [Id, Block] : llvm::enumerate(Candidate.Code->Blocks))
    if (!Covered.test(Id) && Shape.Blocks[Id].IsReachable && !Shape.Blocks[Id].IsSilent &&
        (Linked.traitsOf(Candidate, Block, /*WithCallees=*/true) & (UsesGpu | Allocates)) != 0)
      return true;
  return false;
}

/// Branches that this program's own arguments never take can hold faults too.
void Explorer::visitUnseenCode() {
  const std::vector<llvm::BitVector> Earlier = Machine.Covered;
  llvm::SaveAndRestore OnlyNew(Machine.CoveredEarlier, &Earlier);
  llvm::StringSet<> Done;
  for (const Routine &Each : Linked.Routines)
    if (!Unfinished.contains(&Each) &&
        (hasUnseenCode(Each) || (Machine.Reached[Each.Index] && hasUnconfirmedFact(Each))) &&
        Done.insert(identity(Each)).second)
      explore(Each);
}

/// No path leads to a handler of an exception from another file, to a branch that a variable's
/// value rules out, or past the end of a budget. Such a block is run as it stands.
void Explorer::visitPendingOperations() {
  std::vector<llvm::BitVector> Earlier = Machine.Covered;
  llvm::SaveAndRestore<const std::vector<llvm::BitVector> *> OnlyNew(Machine.CoveredEarlier,
                                                                     &Earlier);
  const auto IsPending = [&](const ir::Instruction &I) { return Machine.Seen.isPending(I); };
  for (const Routine &Each : Linked.Routines) {
    if (!runsOnHost(Each))
      continue;
    for (auto [Id, Block] : llvm::enumerate(Each.Code->Blocks)) {
      if (llvm::none_of(Block.Instructions, IsPending) ||
          !Linked.layoutOf(Each).Blocks[Id].IsReachable)
        continue;
      Earlier[Each.Index] = Machine.Covered[Each.Index];
      if (Id < Earlier[Each.Index].size())
        Earlier[Each.Index].reset(Id);
      renewBudget();
      States Paths = Machine.start(/*AtProgramStart=*/false);
      Machine.resume(Each, Id, Paths);
      if (Machine.isExhausted())
        Unfinished.insert(&Each);
    }
  }
}

void Explorer::run() {
  if (!Machine.Watchpoint && llvm::none_of(Linked.Routines, [](const Routine &Each) {
        return (Each.Traits & UsesGpu) != 0;
      }))
    return;
  llvm::StringSet<> Done;
  auto Visit = [&](llvm::function_ref<bool(const Routine &)> Selects) {
    for (const Routine &Each : Linked.Routines)
      if (Machine.Reached[Each.Index] && !Each.isSystem())
        Done.insert(identity(Each));
    for (const Routine &Each : Linked.Routines) {
      if (!wantsEntry(Each) || !Selects(Each) || !Done.insert(identity(Each)).second)
        continue;
      explore(Each);
    }
  };
  auto Matters = [](const Routine &Each) { return (Each.Traits & UsesGpu) != 0; };
  Visit([](const Routine &Each) { return Each.isMain(); });
  Visit([&](const Routine &Each) {
    return Matters(Each) && !Each.HasCallers && Each.has(Function::Constructor);
  });
  Visit([&](const Routine &Each) { return Matters(Each) && !Each.HasCallers; });
  Visit(Matters);

  // The rest can only misuse what others have stored.
  Visit([&](const Routine &Each) { return hasUnconfirmedFact(Each); });
  visitUnseenCode();
  visitPendingOperations();
  if (const Probe *Watchpoint = Machine.Watchpoint)
    Visit([&](const Routine &Each) {
      return llvm::any_of(Each.Code->Blocks, [&](const ir::Block &Block) {
        return llvm::any_of(Block.Instructions,
                            [&](const auto &I) { return Watchpoint->watches(Each, I); });
      });
    });
}

} // namespace memspace::engine
