#include "Engine/Lifetimes.h"

namespace memspace::engine {
namespace {

using flow::Step;

class Lifetime {
public:
  Lifetime(Interpreter &Machine, const flow::Protocol &Plan)
      : Machine(Machine), Store(Machine.Store), Plan(Plan) {}

  void run(bool IsCreatorAnEntry) {
    if (!IsCreatorAnEntry)
      Machine.Visited.stopCountingCalls();
    const States Created = create();
    // These orders of calls need not be the only ones, so each function is still an entry.
    Machine.Visited.stopCountingCalls();
    if (Created.empty())
      return;
    if (IsCreatorAnEntry || Plan.MayEndUnused)
      endUnused(Created);
    if (Plan.Copy)
      endTwice(Created, *Plan.Copy);
    States Prepared;
    std::pair<const Routine *, bool> PreparedBy;
    for (const flow::Sequence &Each : Plan.Sequences) {
      const bool CanSpare = IsCreatorAnEntry && !Machine.Effort.hasUsed(limits::FewerPathsAfter);
      if ((Each.IsOptional && !CanSpare) || Machine.Effort.isExhausted())
        continue;
      const bool Repeats = Each.Setup && Each.Setup.Function == Each.Use.Function;
      if (const std::pair Wanted(Each.Setup.Function, Repeats);
          Each.Setup && std::exchange(PreparedBy, Wanted) != Wanted)
        Prepared = setUp(Created, Each.Setup, Repeats);
      States Paths = later(Each.Setup ? Prepared : Created);
      call(Each.Use, Paths);
      for (const auto &Path : Paths)
        if (Repeats && Path->Failure == 0)
          Machine.Leaks.confirm(*Path);
      if (!Each.MayEndObject)
        destroy(Paths, /*CountsLeaks=*/!Each.Setup && isClass());
    }
  }

private:
  bool isClass() const {
    return Plan.Create && Plan.Create.Function->has(ir::Function::Constructor);
  }

  Value newObject(Value Background) {
    ObjectInfo Info;
    Info.Storage = ObjectInfo::Kept;
    return Value::pointer(Store.create(std::move(Info), Space::Unknown, Background));
  }
  Value unknownBytes(Origin From) { return Value::filler(Store.Numbers.fresh(From)); }

  void call(Step Which, States &Paths) {
    if (!Which)
      return;
    llvm::SmallVector<Value> Arguments;
    if (Which.Passing == Step::Pointer || Which.Passing == Step::Reference) {
      Arguments.resize(Which.Parameter);
      Arguments.push_back(Which.Passing == Step::Pointer ? Handle : Variable);
    }
    Machine.enter(*Which.Function, Paths, Arguments,
                  Which.Passing == Step::Result ? Variable : Value());
  }

  /// The paths on which there is an object afterwards.
  States create() {
    States Paths = Machine.start(/*AtProgramStart=*/false);
    Machine.Sources.note({Source::Entry, &Plan.first()});
    Variable = newObject(Value::integer(0));
    if (isClass() || !Plan.Create) {
      // An object in static storage starts as zeros, so this is unset only with good reason.
      Handle =
          newObject(Plan.MayEndUnused ? Value::undefined()
                                      : unknownBytes(isClass() ? Origin::Doubtful : Origin::Input));
      if (!isClass())
        Store.store(*Paths.front(), Variable, sizeof(uint64_t), Handle);
    }
    call(Plan.Create, Paths);
    llvm::erase_if(Paths, [&](const auto &Path) {
      if (Path->Failure != 0 || isClass())
        return Path->Failure != 0;
      const Value Made = Store.load(*Path, Variable, sizeof(uint64_t));
      if (!Made.isExactPointer() || Store.get(*Path, Made.Target).Status != Life::Live)
        return true;
      if (!Handle.isPointer())
        Handle = Made;
      return Made != Handle;
    });
    return Paths;
  }

  /// The paths as some later call finds them. Other calls may have set what is still unset.
  States later(const States &Earlier, bool MayBeSetSince = true) {
    States Paths = copyOf(Earlier);
    for (const auto &Path : Paths) {
      Path->Lost.clear();
      Machine.forgetRuntime(*Path);
      MayBeSetSince ? markUnsetMembers(*Path) : markUnused(*Path);
    }
    return Paths;
  }

  void markUnsetMembers(State &Path) {
    for (auto &[Id, Shared] : Path.Objects) {
      Object &Block = Store.edit(Path, Id);
      if (Block.Background.isUnset())
        Block.Background.Target = LeftByConstructor;
      for (Cell &Each : Block.Cells) {
        if (!Each.Content.isUnset())
          continue;
        const Value Address = Value::pointer(Id).withOffset(Value::integer(Each.Offset));
        Each.Content.Target = LeftByConstructor | (Each.IsRun ? 0 : Store.variableAt(Address));
      }
    }
  }

  void markUnused(State &Path) {
    Object &Block = Store.edit(Path, Handle.Target);
    const auto Mark = [&](Value &Content) {
      if (Content.Kind == Value::Undefined)
        Content.Target = LeftUnused | Handle.Target;
    };
    Mark(Block.Background);
    for (Cell &Each : Block.Cells)
      Mark(Each.Content);
  }

  /// A setter may have replaced the sizes and modes that the creator has left.
  void forgetDefaults(State &Path) {
    Object &Block = Store.edit(Path, Handle.Target);
    if (Block.Background.is(0))
      Block.Background = unknownBytes(Origin::Doubtful);
    for (Cell &Each : Block.Cells)
      if (Each.Content.isConstant() && Each.Field == 0)
        Each.Content = Each.IsRun ? unknownBytes(Origin::Doubtful)
                                  : Value::symbol(Store.Numbers.fresh(Origin::Doubtful));
  }

  /// The paths on which the setup has allocated. On the others, it may have refused its arguments.
  States setUp(const States &Created, Step Setup, bool WillRepeat) {
    States Paths = later(Created);
    for (const auto &Path : Paths)
      if (!WillRepeat)
        forgetDefaults(*Path);
    const Time Start = Store.Numbers.tick();
    call(Setup, Paths);
    llvm::erase_if(Paths, [&](const auto &Path) {
      return Path->Failure != 0 || llvm::none_of(Path->Objects, [&](const auto &Each) {
               const ObjectInfo &Info = Store.info(Each.first);
               return Info.Storage == ObjectInfo::Heap && Info.FromGpuCall && Info.Birth > Start &&
                      Each.second->Status == Life::Live;
             });
    });
    // What the first call chose is now merely the state in which the second finds the object.
    for (const auto &Path : Paths)
      for (Constraint &Each : Path->Known)
        Each.IsDecision &= !WillRepeat || Paths.size() > 1;
    return Paths;
  }

  void destroy(States &Paths, bool CountsLeaks) {
    // The user may be meant to call another function first, which releases the rest.
    if (!CountsLeaks)
      for (const auto &Path : Paths)
        for (auto &[Id, Block] : Path->Objects)
          if (Store.info(Id).Storage == ObjectInfo::Heap)
            Store.edit(*Path, Id).Flags |= Object::Escaped;
    call(Plan.Destroy, Paths);
  }

  void endUnused(const States &Created) {
    States Paths = later(Created, /*MayBeSetSince=*/false);
    destroy(Paths, /*CountsLeaks=*/isClass());
    if (Plan.Destroy && !Plan.ReleasesByHand)
      for (const auto &Path : Paths) {
        Store.erase(*Path, Handle.Target);
        Machine.Leaks.find(*Path);
      }
  }

  /// The copy ends, and then the original. Only the one pointer of the copy is known, as the
  /// program may go on to clear a flag in it, and other members may copy themselves properly.
  void endTwice(const States &Created, const flow::ImplicitCopy &Copy) {
    States Paths = later(Created);
    const uint16_t Member = fieldNamed(Copy.Member);
    const Value Twin = newObject(unknownBytes(Origin::Doubtful));
    llvm::SmallVector<ObjectId> Shared;
    for (const auto &Path : Paths)
      for (const Cell &Each : std::vector(Store.get(*Path, Handle.Target).Cells))
        if (Each.Field == Member && Each.Content.isExactPointer()) {
          Store.store(*Path, Twin.withOffset(Value::integer(Each.Offset)), Each.Size, Each.Content);
          Shared.push_back(Each.Content.Target);
        }
    Machine.enter(*Plan.Destroy.Function, Paths, Twin);
    llvm::erase_if(Paths, [](const auto &Path) { return Path->Failure != 0; });
    for (const ObjectId Id : Shared)
      Store.editInfo(Id).Copied = &Copy.Where;
    destroy(Paths, /*CountsLeaks=*/false);
    for (const ObjectId Id : Shared)
      Store.editInfo(Id).Copied = nullptr;
  }

  uint16_t fieldNamed(llvm::StringRef Name) const {
    for (const Unit &Home : Machine.Linked.Units)
      for (const auto &[Text, Number] : Home.Fields)
        if (Home.Module->string(Text) == Name)
          return Number;
    return UINT16_MAX;
  }

  Interpreter &Machine;
  Memory &Store;
  const flow::Protocol &Plan;
  Value Handle;   ///< Points to the object.
  Value Variable; ///< Points to the user's variable that holds a C handle.
};

} // namespace

void runLifetime(Interpreter &Machine, const flow::Protocol &Plan, bool IsCreatorAnEntry) {
  Lifetime(Machine, Plan).run(IsCreatorAnEntry);
}

} // namespace memspace::engine
