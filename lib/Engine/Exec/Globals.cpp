#include "Engine/Exec/Globals.h"

namespace memspace::engine {

static Reach reachNeededToChange(const ir::Global &Declared) {
  if (Declared.has(ir::Global::Constant) || Declared.Where.Line == 0)
    return Reach::Nothing;
  return Declared.Symbol != 0 ? Reach::PublicGlobals : Reach::AllGlobals;
}

GlobalVariables::GlobalVariables(const Program &Linked, Memory &Store, Provenance &Sources)
    : Linked(Linked), Store(Store), Sources(Sources),
      Unknown(Value::filler(Store.Numbers.fresh(Origin::Input))) {
  Value Lost = Value::filler(Store.Numbers.fresh(Origin::Doubtful));
  for (const Variable &Each : Linked.Variables) {
    const ir::Global &Declared = *Each.Declaration;
    ObjectInfo Info;
    Info.Storage = Declared.has(ir::Global::Literal) ? ObjectInfo::Literal : ObjectInfo::Global;
    Info.IsDeviceVariable = Declared.has(ir::Global::Device);
    Info.IsConstant = Declared.has(ir::Global::Constant);
    Info.Name = Each.Home->Module->string(Declared.Name);
    Info.Text = Each.Home->Module->string(Declared.Text);
    Info.Home = Each.Home;
    Info.Declared = Declared.Where;
    Info.ChangedBy = reachNeededToChange(Declared);
    Space Kind = Declared.has(ir::Global::Managed) ? Space::Managed
                 : Info.IsDeviceVariable           ? Space::Device
                                                   : Space::Host;
    Value Size = Declared.Size > 0 ? Value::integer(Declared.Size).with(Value::Bytes) : Value();
    if (Info.ChangedBy != Reach::Nothing) {
      Info.Forgotten = llvm::makeIntrusiveRefCnt<Object>();
      Info.Forgotten->Kind = Kind;
      Info.Forgotten->Size = Size;
      Info.Forgotten->Background = Lost;
    }
    [[maybe_unused]] const ObjectId Id = Store.create(std::move(Info), Kind, Unknown, Size);
    assert(Id == objectOf(&Each - Linked.Variables.data()) && "the store was not empty");
  }
}

void GlobalVariables::start(bool AtProgramStart) {
  if (std::exchange(AreZeroed, AtProgramStart) == AtProgramStart)
    return;
  for (auto [Index, Each] : llvm::enumerate(Linked.Variables)) {
    Object &Initial = *Store.info(objectOf(Index)).Initial;
    const bool Zeroed = AtProgramStart && Each.Declaration->has(ir::Global::Defined) &&
                        !Each.Declaration->has(ir::Global::Literal) && Initial.Kind == Space::Host;
    Initial.Background = Zeroed ? Value::integer(0) : Unknown;
  }
}

/// A program may have thousands of globals, so those that the path has not touched are forgotten
/// all at once.
void GlobalVariables::forget(State &S, Reach Extent) {
  Sources.noteForgottenGlobals();
  llvm::SmallVector<ObjectId, 16> Touched;
  for (const auto &[Id, Block] : S.Objects) {
    if (!contains(Id))
      break;
    if (Store.info(Id).isWithin(Extent))
      Touched.push_back(Id);
  }
  for (ObjectId Id : Touched)
    Store.weaken(S, Id);
  // One that is unknown already can stay so: at worst it is taken for a constant setting.
  if (AreZeroed)
    S.Forgotten = std::max(S.Forgotten, Extent);
}

} // namespace memspace::engine
