// The sets of pointers that a framework is given to run on, and those that it gives to a plugin.

#include "Engine/Gpu/ObjectCalls.h"
#include "llvm/Support/DJB.h"
#include "llvm/Support/SaveAndRestore.h"

namespace memspace::engine {

using model::Mode;

/// A context's bindings are kept in its own object, far beyond its members: first those whose names
/// are known, by a hash of the name, and then the others in order.
static constexpr int64_t NamedBindings = int64_t{1} << 32, OtherBindings = int64_t{1} << 40;
/// This far behind a named binding, a word says whether it is an output.
static constexpr int64_t ToOutputFlag = int64_t{1} << 36;

void ObjectCall::use(Value Pointer, int64_t Argument, Mode How) {
  model::Effect Access;
  Access.Pointer = {model::Slot::Argument, Argument, 0};
  Access.Side = isReconfigured() ? model::Side::Any : model::Side::Device;
  Access.Mode = How;
  Access.Stream = E.Stream;
  Access.Optional = true;
  const llvm::SaveAndRestore Passed(argument(Argument), Pointer);
  Api.access(Access, S);
  // Any of them may be an output.
  if (E.Stream && Pointer.isPointer() && Store.get(S, Pointer.Target).Kind != Space::Device)
    Store.forget(S, Pointer, 0, Origin::Input, /*KeepPointers=*/true);
}

void ObjectCall::bind() {
  const Value Name = Api.read(S, E.Value), Pointer = Store.asPointer(Api.read(S, E.Pointer));
  use(Pointer, E.Pointer.Number, Mode::Read);
  const Value Context = Store.asPointer(Api.read(S, E.From));
  if (!Context.isExactPointer())
    return Store.escape(S, Pointer);
  const auto At = [&](int64_t Offset) { return Context.withOffset(Value::integer(Offset)); };
  // A name that is not known may be that of any earlier binding.
  const bool IsNamed = Name.isExactPointer() && Name.offset().is(0) &&
                       Store.info(Name.Target).Storage == ObjectInfo::Literal;
  int64_t Next = OtherBindings;
  bool ReplacesOthers = IsNamed;
  for (const Cell &Each : Store.get(S, Context.Target).Cells)
    if (Each.Offset >= OtherBindings && !Each.IsRun) {
      Next = Each.end();
      ReplacesOthers |= !Each.Content.isPointer();
    }
  if (!IsNamed)
    Store.forget(S, At(NamedBindings), OtherBindings - NamedBindings, Origin::Doubtful);
  if (ReplacesOthers)
    Store.forget(S, At(Next = OtherBindings), ToTheEnd, Origin::Doubtful);
  if (IsNamed) {
    Next = NamedBindings + PointerBytes * llvm::djbHash(Store.info(Name.Target).Text);
    Store.store(S, At(Next + ToOutputFlag), PointerBytes, Value::integer(E.IsOutput ? 1 : 0));
  }
  Store.escape(S, Pointer);
  Store.store(S, At(Next), PointerBytes, Pointer);
}

void ObjectCall::useBound() {
  const Value Context = Store.asPointer(Api.read(S, E.From));
  if (!Context.isExactPointer())
    return;
  llvm::SmallVector<std::pair<int64_t, Value>> Bound;
  int64_t End = OtherBindings;
  for (const Cell &Each : Store.get(S, Context.Target).Cells) {
    if (Each.Offset < NamedBindings || !Each.Content.isPointer())
      continue;
    End = std::max(End, Each.end());
    // Its space was judged when it was bound. One without a name may have been replaced.
    const Object &Block = Store.get(S, Each.Content.Target);
    if (!Block.isPageable() && (Block.Status == Life::Live || Each.Offset < OtherBindings))
      Bound.emplace_back(Each.Offset, Each.Content);
  }
  // What is bound after this starts a new set.
  if (End != OtherBindings)
    Store.store(S, Context.withOffset(Value::integer(End)), PointerBytes, Value::integer(0));
  for (const auto &[Offset, Pointer] : Bound) {
    const Value Flag = Context.withOffset(Value::integer(Offset + ToOutputFlag));
    const bool IsOutput = Offset < OtherBindings && Store.load(S, Flag, PointerBytes).is(1);
    use(Pointer, E.From.Number, IsOutput ? Mode::Write : Mode::Read);
  }
}

void ObjectCall::useArray() {
  const Value Array = Store.asPointer(Api.read(S, E.Pointer));
  if (!Array.isPointer())
    return;
  const auto At = [&](int64_t Index) {
    return Array.withOffset(
        Store.Numbers.add(Array.offset(), Value::integer(Index * PointerBytes)));
  };
  Api.Machine.Events.hostAccess(S, Array, PointerBytes, /*Writes=*/false,
                                Call.text(E.Pointer.Number), 0);
  // There is at least one input and one output.
  llvm::SmallVector<Value> Elements{Store.load(S, At(0), PointerBytes),
                                    Store.load(S, At(1), PointerBytes)};
  const Object &Holder = Store.get(S, Array.Target);
  const bool IsWhole = Array.offset().is(0) && Array.Field == 0 && Array.isExactPointer();
  int64_t End = Array.Constant + 2 * PointerBytes;
  for (const Cell &Each : Holder.Cells)
    if (Each.Offset == End && Each.Content.isPointer() && Each.Field == Array.Field &&
        (IsWhole || Array.Field != 0)) {
      Elements.push_back(Each.Content);
      End += PointerBytes;
    }
  const size_t Output = IsWhole && Holder.Size.is(End) ? Elements.size() - 1 : SIZE_MAX;
  for (const LooseCell &Each : Holder.Loose)
    if (IsWhole && Each.Field == 0 && Each.Content.isPointer())
      Elements.push_back(Each.Content);
  for (const auto [Index, Pointer] : llvm::enumerate(Elements))
    if (!Pointer.isUnset())
      use(Pointer, E.Pointer.Number, Index == Output ? Mode::Write : Mode::Read);
}

/// A caller that is in sight passes what it likes.
void ObjectCall::supply() {
  const Value Given = Store.asPointer(Api.read(S, E.Pointer));
  if (!Store.isForeign(Given) || Store.find(S, Given.Target))
    return;
  if (!E.Contents) {
    Store.editInfo(Given.Target).Allocator = E.Family;
    Store.info(Given.Target).Initial->Kind = E.Space;
    return;
  }
  constexpr int64_t Followed = 8;
  for (int64_t Index = 0; Index < Followed; ++Index)
    Store.store(S, Given.withOffset(Value::integer(Given.Constant + Index * PointerBytes)),
                PointerBytes, Value::pointer(newBlock(E.Space, Object::Escaped).Target));
}

} // namespace memspace::engine
