#include "Engine/Exec/Inference.h"
#include "Engine/Exec/Containers.h"

namespace memspace::engine {

static void describe(ObjectInfo &Info, const flow::Fact &Known) {
  const flow::Source &Example = *Known.Example;
  const Site &Allocated = *Known.Allocated;
  const std::optional<model::CallModel> &Model = Example.Allocator->Model;
  Info.Inferred = Known.Level;
  Info.Allocated = &Allocated;
  Info.Family = Example.Family;
  if (!Model) {
    Info.Allocator = containerAllocator(Example.Space);
    return;
  }
  if (const model::Effect *Owns = Model->find(model::Verb::Own)) {
    Info.Allocator = Owns->Family;
    return;
  }
  Info.Allocator = Example.Allocator->apiName();
  Info.Api = Model->Api;
  Info.FromGpuCall = Model->IsGpuCall && Example.Space != Space::Host;
  const std::vector<ir::Argument> &Given = Allocated.In->Code->Calls[Allocated.At->Size].Arguments;
  if (Example.Receiver && *Example.Receiver < Given.size()) {
    Info.Name = Allocated.In->string(Given[*Example.Receiver].Text);
    Info.Name.consume_front("&");
  }
  if (Example.Size && *Example.Size < Given.size())
    Info.SizeText = Allocated.In->string(Given[*Example.Size].Text);
}

static bool isSizedWithSizeof(const flow::Fact &Known) {
  const Site &Allocated = *Known.Allocated;
  const std::vector<ir::Argument> &Given = Allocated.In->Code->Calls[Allocated.At->Size].Arguments;
  const std::optional<unsigned> Index = Known.Example->Size;
  return Index && *Index < Given.size() &&
         (Given[*Index].UnitSize != 0 || Given[*Index].has(ir::Argument::UsesSizeof));
}

static void shape(Object &Block, const flow::Fact &Known) {
  Block.Kind = Known.Example->Space;
  if (Known.Bytes)
    Block.Size = Value::integer(*Known.Bytes).with(isSizedWithSizeof(Known) ? Value::Bytes : 0);
  if (Block.Kind == Space::Host)
    Block.Flags |= Known.MayBeRegistered ? Object::MaybeRegistered : 0;
  if (Block.Kind == Space::Pinned)
    Block.Flags |= (Known.MayBeMapped ? Object::Mapped : 0) |
                   (Known.IsWriteCombined ? Object::WriteCombined : 0);
}

void InferredSpaces::apply(const ir::Instruction &I, States &Paths) {
  const flow::Fact *Known = Stack.kernel() || IsEntryForDevice ? nullptr : Inferred.factAt(I);
  if (!Known)
    return;
  for (const auto &Path : Paths) {
    Value &Yielded = Path->Registers[Stack.top()->Base + I.Dest];
    Value Pointer = Store.asPointer(Store.Numbers.simplify(Path->Known, Yielded));
    if (!Pointer.isPointer())
      continue;
    if (Path->Failure == 0)
      Visited.confirm(I);
    if (!Store.isForeign(Pointer))
      continue;
    if (const ObjectInfo &Raw = Store.info(Pointer.Target); !Raw.Inferred) {
      // What this run has seen a caller put there is the caller's, whatever others put there.
      const bool IsAssigned = Assigned.contains(Raw.Address);
      if (IsAssigned && Known->Level != flow::Confidence::Closed)
        continue;
      // A join may give one symbol to many places, and the fact is about this one alone.
      const Source::CauseType From = Sources.sourceOf(Pointer).Cause;
      if (!IsAssigned && From != Source::Entry && From != Source::Global) {
        const uint32_t Kind = UINT32_MAX - static_cast<uint32_t>(Known->Example->Space);
        const SymbolId Own = Store.Numbers.derived(Raw.Address, Kind, Value::integer(0));
        Yielded = Pointer = Store.asPointer(Value::symbol(Own)).withOffset(Pointer.offset());
      }
    }
    if (const ObjectInfo &Info = Store.info(Pointer.Target);
        !Info.Inferred ||
        (*Info.Inferred < Known->Level && Info.Family == Known->Example->Family)) {
      describe(Store.editInfo(Pointer.Target), *Known);
      shape(*Info.Initial, *Known);
    }
    if (const Object *Own = Store.find(*Path, Pointer.Target);
        Own && Own->Kind == Space::Unknown && Own->Status == Life::Live)
      shape(Store.edit(*Path, Pointer.Target), *Known);
    if (Known->Example->Space != Space::Host || Known->Level == flow::Confidence::Closed)
      Yielded = Pointer;
  }
}

void InferredSpaces::noteAssignment(Value Stored) {
  if (const Value Pointer = Store.asPointer(Stored); Store.isForeign(Pointer))
    Assigned.insert(Store.info(Pointer.Target).Address);
}

} // namespace memspace::engine
