#include "Flow/Protocol.h"
#include "Flow/Summary.h"
#include "llvm/ADT/StringSet.h"

namespace memspace::flow {

using ir::Function;
using link::Routine;

namespace {

/// A function of a class, of a handle or of the globals.
struct Operation {
  Step Call;
  const Summary *Effects = nullptr;
  /// The object's places that it deals with, and that own GPU memory.
  llvm::SmallVector<Term> Places;

  bool does(Term Place, uint8_t AnyOf) const {
    return llvm::is_contained(Places, Place) && Effects->Touched.has(Place, AnyOf);
  }
  bool doesAny(uint8_t AnyOf) const {
    return llvm::any_of(Places, [&](Term Place) { return Effects->Touched.has(Place, AnyOf); });
  }
};

/// All that a user can call on one kind of object.
struct Interface {
  std::vector<Operation> Creators, Operations;
  Operation Destroyer;
  bool IsClass = false, ReleasesByHand = false;
};

} // namespace

/// Whether it compares a number that it keeps, and then changes it: `if (n > capacity) { ...;
/// capacity = n; }`.
static bool keepsCapacity(const Routine &Grower) {
  using Slot = std::pair<ir::Operand::KindType, int64_t>; // A global, or a member's offset.
  llvm::DenseMap<int64_t, Slot> Addresses, Values;        // By register.
  llvm::SmallVector<Slot> Compared;
  const auto SlotIn = [](const auto &Registers, ir::Operand Used) -> std::optional<Slot> {
    const auto Found = Registers.find(Used.Number);
    if (Used.Kind == ir::Operand::Temporary && Found != Registers.end())
      return Found->second;
    return std::nullopt;
  };
  const auto Addressed = [&](ir::Operand Used) {
    return Used.Kind == ir::Operand::GlobalAddress ? Slot(Used.Kind, Used.Number)
                                                   : SlotIn(Addresses, Used);
  };
  for (const ir::Block &Block : Grower.Code->Blocks)
    for (const ir::Instruction &I : Block.Instructions) {
      const bool Accesses = I.Op == ir::Opcode::Load || I.Op == ir::Opcode::Store;
      const std::optional<Slot> Accessed = Accesses ? Addressed(I.Operands[0]) : std::nullopt;
      if (I.Op == ir::Opcode::Store && Accessed && llvm::is_contained(Compared, *Accessed))
        return true;
      if (I.Op == ir::Opcode::Binary && I.Operation >= ir::Operator::Less)
        for (const ir::Operand Side : I.Operands)
          if (const std::optional<Slot> Read = SlotIn(Values, Side))
            Compared.push_back(*Read);
      Addresses.erase(I.Dest);
      Values.erase(I.Dest);
      if (I.Op == ir::Opcode::Field)
        Addresses[I.Dest] = {ir::Operand::Temporary, I.Size};
      else if (I.Op == ir::Opcode::Load && Accessed)
        Values[I.Dest] = *Accessed;
    }
  return false;
}

/// Whether it constructs a class that a source file defines and uses, which no other file can.
static bool hasAllUsersInSight(const Routine &Creator) {
  return Creator.has(Function::Constructor) && Creator.has(Function::Shareable) &&
         Creator.Code->Where.File == 0 && Creator.HasCallers;
}

namespace {

class Planner {
public:
  Planner(const Summaries &All, llvm::function_ref<bool(Term)> IsOwned)
      : All(All), Flows(All.Flows), IsOwned(IsOwned) {}

  std::vector<Protocol> run() {
    // Each file that uses an inline function has a copy of it.
    llvm::StringSet<> Seen;
    for (const Routine &Each : All.Linked.Routines)
      if (const Summary *Effects = All.of(Each);
          Effects && !Each.isSystem() &&
          (Each.Code->Symbol == 0 || Seen.insert(Each.string(Each.Code->Symbol)).second))
        Each.has(Function::Method) ? addMethod(Each, *Effects) : addFunction(Each, *Effects);
    std::vector<Protocol> Found;
    for (const auto &[Name, Each] : Interfaces) {
      for (const Operation &Creator : Each.Creators)
        Found.push_back(plan(Each, Creator));
      if (Each.Creators.empty())
        Found.push_back(plan(Each, {}));
    }
    llvm::erase_if(Found, [](const Protocol &Each) {
      return !Each.hasRequiredRuns() &&
             !(Each.Create && (Each.Create.Function->Traits & link::UsesGpu) != 0);
    });
    return Found;
  }

private:
  Operation describe(Step Call, const Summary &Effects,
                     llvm::function_ref<bool(Term)> IsOfObject) const {
    Operation Made{Call, &Effects, Effects.Touched.places(UINT8_MAX)};
    llvm::erase_if(Made.Places, [&](Term Each) { return !IsOfObject(Each) || !IsOwned(Each); });
    return Made;
  }

  void addMethod(const Routine &Method, const Summary &Effects) {
    Interface &Class = Interfaces[Method.string(Method.Code->Class)];
    Class.IsClass = true;
    Operation Made = describe({&Method, Step::Pointer, 0}, Effects, [&](Term Place) {
      return Place.Root == Term::Field &&
             llvm::is_contained(Effects.Objects,
                                NamedObject{Flows.ownerOf(Place), Term{Term::Parameter}});
    });
    if (Method.has(Function::Destructor)) {
      Class.Destroyer = std::move(Made);
      return;
    }
    const bool Constructs = Method.has(Function::Constructor);
    Class.ReleasesByHand |=
        !Constructs && (Method.Traits & (link::Releases | link::CallsUnknown)) != 0;
    if (!Method.has(Function::Private))
      (Constructs ? Class.Creators : Class.Operations).push_back(std::move(Made));
  }

  void addFunction(const Routine &Free, const Summary &Effects) {
    if ((Free.Traits & link::UsesGpu) == 0 || Free.isMain() || Free.has(Function::Initializer) ||
        Free.has(Function::Finalizer) || (Free.Code->Symbol == 0 && Free.HasCallers))
      return;
    Operation OnGlobals =
        describe({&Free}, Effects, [](Term Place) { return Place.Root == Term::Global; });
    if (!OnGlobals.Places.empty())
      Interfaces["(globals)"].Operations.push_back(std::move(OnGlobals));
    llvm::StringSet<> Owners;
    for (const NamedObject &Named : Effects.Objects) {
      if (!Owners.insert(Named.Class).second)
        continue;
      const Step Creation = creationOf(Free, Effects, Named.Class);
      const Step Call{&Free, Named.Pointer.Depth == 0 ? Step::Pointer : Step::Reference,
                      Named.Pointer.Id};
      // Of two objects, either may be the one that the other calls are about.
      const bool HasTwin = llvm::any_of(Effects.Objects, [&](const NamedObject &Other) {
        return Other.Class == Named.Class && Other.Pointer.Id != Named.Pointer.Id;
      });
      if (!Creation && (Named.Pointer.Root != Term::Parameter || HasTwin))
        continue;
      Operation Made = describe(Creation ? Creation : Call, Effects, [&](Term Place) {
        return Place.Root == Term::Field && Flows.ownerOf(Place) == Named.Class;
      });
      Interface &Handle = Interfaces[Named.Class];
      if (Creation)
        Handle.Creators.push_back(std::move(Made));
      else if (!Effects.frees(Named.Pointer))
        Handle.Operations.push_back(std::move(Made));
      else if (!Handle.Destroyer.Call)
        Handle.Destroyer = std::move(Made);
    }
  }

  /// How the function hands out a new object of the class, if it does.
  Step creationOf(const Routine &Free, const Summary &Effects, llvm::StringRef Class) const {
    const auto IsNamed = [&](Term Pointer) {
      return llvm::is_contained(Effects.Objects, NamedObject{Class, Pointer});
    };
    const auto IsNew = [&](Term Value) {
      return Value.Root == Term::Block && Value.Depth == 0 && !Value.HasOffset &&
             Flows.source(Value).Space == model::Space::Host;
    };
    if (llvm::any_of(Effects.Result, [&](Term Value) { return IsNew(Value) && IsNamed(Value); }))
      return {&Free, Step::Result};
    for (const Constraint &Each : Effects.Constraints)
      if (Each.Kind == Constraint::Store && Each.Address.Root == Term::Parameter &&
          Each.Address.Depth == 0 && Each.Address.Id < Free.Code->Parameters.size() &&
          IsNew(Each.Pointer) && (IsNamed(Each.Pointer) || IsNamed(loadedFrom(Each.Address))))
        return {&Free, Step::Reference, Each.Address.Id};
    return {};
  }

  /// Of several functions that allocate it, a caller may need any. One that replaces the block, or
  /// that the program calls itself, is not the first.
  static const Operation *allocatorOf(const Interface &Object, Term Place) {
    llvm::SmallVector<const Operation *> Found;
    for (const Operation &Each : Object.Operations)
      if (Each.does(Place, Footprint::Allocates))
        Found.push_back(&Each);
    const auto Prefer = [&](auto IsWorse) {
      if (!llvm::all_of(Found, IsWorse))
        llvm::erase_if(Found, IsWorse);
    };
    Prefer([](const Operation *Each) { return Each->Call.Function->HasCallers; });
    Prefer([&](const Operation *Each) { return Each->does(Place, Footprint::Replaces); });
    return Found.size() == 1 ? Found.front() : nullptr;
  }

  /// Whether the setup also fills a place that may hold other kinds of memory, and that the user
  /// deals with. A flag that neither of them sets may say which kind it is.
  static bool sharesUnownedPlace(const Operation &Setup, const Operation &User) {
    return User.Effects &&
           llvm::any_of(Setup.Effects->Touched.places(Footprint::Allocates), [&](Term Place) {
             return !llvm::is_contained(Setup.Places, Place) &&
                    User.Effects->Touched.has(Place, Footprint::Releases | Footprint::Copies);
           });
  }

  static llvm::SmallVector<const Operation *>
  setupsFor(const Interface &Object, const Operation &Creator, const Operation &User) {
    llvm::SmallVector<const Operation *> Found;
    for (const Term Place : User.Places)
      if (User.does(Place, Footprint::Releases | Footprint::Copies) &&
          !User.does(Place, Footprint::Allocates) && !Creator.does(Place, Footprint::Allocates))
        if (const Operation *Setup = allocatorOf(Object, Place);
            Setup && !llvm::is_contained(Found, Setup) && !sharesUnownedPlace(*Setup, User) &&
            !sharesUnownedPlace(*Setup, Object.Destroyer))
          Found.push_back(Setup);
    return Found;
  }

  /// `deinit(h)` beside `destroy(h)` may be for the objects that `init(h)` has set up in place.
  static bool mayEndObject(const Interface &Object, const Operation &User) {
    if (User.Effects->frees({Term::Parameter, 0, false, User.Call.Parameter}))
      return true;
    return !Object.IsClass && llvm::any_of(User.Places, [&](Term Place) {
      return User.does(Place, Footprint::Releases) && !User.does(Place, Footprint::Allocates) &&
             llvm::any_of(Object.Operations, [&](const Operation &Other) {
               return Other.does(Place, Footprint::Allocates);
             });
    });
  }

  static void addSequences(const Interface &Object, const Operation &Creator, Protocol &Plan) {
    constexpr uint8_t Matters = Footprint::Allocates | Footprint::Releases | Footprint::Copies;
    for (const Operation &User : Object.Operations) {
      // What the program calls itself is run in the program's own order.
      if (User.Call.Function->HasCallers)
        continue;
      const bool MayEnd = mayEndObject(Object, User);
      const bool MeetsCreator = llvm::any_of(User.Places, [&](Term Place) {
        return User.does(Place, Matters) && Creator.does(Place, Footprint::Allocates);
      });
      if (MeetsCreator || (Object.IsClass && Creator.Call))
        Plan.Sequences.push_back({{}, User.Call, MayEnd, !MeetsCreator});
      for (const Operation *Setup : setupsFor(Object, Creator, User))
        Plan.Sequences.push_back({Setup->Call, User.Call, MayEnd});
      if (sharesUnownedPlace(User, User) || sharesUnownedPlace(User, Object.Destroyer))
        continue;
      if (User.doesAny(Footprint::Replaces) ||
          (User.doesAny(Footprint::Allocates) && keepsCapacity(*User.Call.Function)))
        Plan.Sequences.push_back({User.Call, User.Call, MayEnd});
    }
    for (const Operation *Setup : setupsFor(Object, Creator, Object.Destroyer))
      if (!Setup->Call.Function->HasCallers)
        Plan.Sequences.push_back({Setup->Call, {}});
    const auto Key = [](const Sequence &Each) {
      const auto Order = [](Step Call) { return Call ? Call.Function->Index : UINT32_MAX; };
      return std::tuple(static_cast<bool>(Each.Setup), Order(Each.Setup), Order(Each.Use));
    };
    llvm::sort(Plan.Sequences, [&](const auto &A, const auto &B) { return Key(A) < Key(B); });
  }

  Protocol plan(const Interface &Object, const Operation &Creator) const {
    Protocol Plan;
    Plan.Create = Creator.Call;
    Plan.Destroy = Object.Destroyer.Call;
    Plan.ReleasesByHand = Object.ReleasesByHand || !Object.IsClass;
    addSequences(Object, Creator, Plan);
    if (!Creator.Call)
      return Plan;
    bool Prepares = false, LeavesUnset = false;
    for (const Term Place : Object.Destroyer.Places) {
      if (!Object.Destroyer.does(Place, Footprint::Releases))
        continue;
      const bool Allocates = Creator.does(Place, Footprint::Allocates);
      // Where the program creates the object itself, it shows whether a setup always follows.
      Prepares |=
          Allocates ? !Creator.Call.Function->HasCallers : Creator.does(Place, Footprint::Clears);
      LeavesUnset |= !Allocates && !Creator.does(Place, Footprint::Clears | Footprint::Sets);
      if (const auto Copy = All.ImplicitCopies.find(Place.Id);
          Allocates && Object.IsClass && !All.HasMain && Copy != All.ImplicitCopies.end() &&
          !Plan.Copy)
        Plan.Copy = {Copy->second, All.nameOf(Place)};
    }
    Plan.MayEndUnused = Prepares && LeavesUnset && !hasAllUsersInSight(*Creator.Call.Function);
    return Plan;
  }

  const Summaries &All;
  const Graph &Flows;
  llvm::function_ref<bool(Term)> IsOwned;
  llvm::MapVector<llvm::StringRef, Interface> Interfaces;
};

} // namespace

std::vector<Protocol> findProtocols(const Summaries &All, llvm::function_ref<bool(Term)> IsOwned) {
  return Planner(All, IsOwned).run();
}

} // namespace memspace::flow
