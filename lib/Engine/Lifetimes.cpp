#include "Engine/Lifetimes.h"

namespace memspace::engine {

using ir::Function;

static void markUnsetMembers(Memory &Store, State &Constructed) {
  for (auto &[Id, Shared] : Constructed.Objects) {
    Object &Block = Store.edit(Constructed, Id);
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

void runLifetime(Interpreter &Machine, const Routine &Constructor) {
  const Routine *Destructor = nullptr;
  llvm::SmallVector<const Routine *> Methods;
  bool ReleasesByHand = false;
  for (const Routine &Each : Machine.Linked.Routines) {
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
  // This order of calls need not be the only one, so each method is still an entry of its own.
  Machine.Visited.stopCountingCalls();
  Methods.push_back(nullptr);
  for (const Routine *Method : Methods) {
    States Paths = copyOf(Constructed);
    for (const auto &Path : Paths) {
      Path->Lost.clear();
      Machine.forgetRuntime(*Path);
      if (Method)
        markUnsetMembers(Store, *Path);
    }
    if (Method)
      Machine.enter(*Method, Paths, This);
    if (Destructor)
      Machine.enter(*Destructor, Paths, This);
    if (!Method && Destructor && !ReleasesByHand)
      for (const auto &Path : Paths) {
        Store.erase(*Path, This.Target);
        Machine.Leaks.find(*Path);
      }
  }
}

} // namespace memspace::engine
