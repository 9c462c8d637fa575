// Follows the caller's pointers through one function, regardless of order.

#include "Engine/Summary/Extent.h"
#include "Engine/Summary/Summary.h"
#include "IR/Limits.h"

namespace memspace::engine {

using ir::Instruction;
using ir::Opcode;
using ir::Operand;
using model::Verb;

namespace {

using AccessPaths = llvm::SmallVector<AccessPath, 2>;

void blurOffset(AccessPath &Path) { Path.Offset = AccessPath::AnyOffset; }
void blurOffset(SideEffect &Effect) {
  blurOffset(Effect.Where);
  Effect.Size = 0;
}

/// Returns whether the set grew. A full set takes no more exact offsets, so that growth ends.
template <class Set>
bool insert(Set &Into, typename Set::value_type Added, size_t Full) {
  if (llvm::any_of(Into, [&](const auto &Each) { return Each.covers(Added); }))
    return false;
  if (Into.size() >= Full)
    blurOffset(Added);
  llvm::erase_if(Into, [&](const auto &Each) { return Added.covers(Each); });
  Into.push_back(Added);
  return true;
}

bool unite(AccessPaths &Into, llvm::ArrayRef<AccessPath> Added) {
  bool Grew = false;
  for (const AccessPath &Each : Added)
    Grew |= insert(Into, Each, limits::AccessPathsInValue);
  return Grew;
}

AccessPaths displaced(AccessPaths Addresses, int64_t Bytes) {
  for (AccessPath &Each : Addresses)
    if (Each.isFromCaller() && !Each.IsBehind && Each.Offset != AccessPath::AnyOffset)
      Each.Offset = Bytes == AccessPath::AnyOffset ? Bytes : Each.Offset + Bytes;
  return Addresses;
}

/// A variable holds whatever any statement puts there, so the order of blocks does not matter.
class Tracer {
public:
  Tracer(const link::Program &Linked, const Routine &Function, const link::Layout &Shape,
         SummaryLookup Callees, Summary &Into)
      : Linked(Linked), Function(Function), Shape(Shape), Callees(Callees), Into(Into),
        Registers(Shape.Registers), LiveAcross(Function.Code->Registers) {}

  bool run() {
    for (uint32_t Index = 0; Index < Function.Code->Parameters.size(); ++Index) {
      AccessPaths *Variable = registerOf({Operand::LocalAddress, Index});
      unite(Variable ? *Variable : InVariables, AccessPath{Index});
    }
    do {
      VariablesGrew = false;
      for (const ir::Block &Block : Function.Code->Blocks) {
        std::copy_n(LiveAcross.begin(), std::min<size_t>(Block.LiveRegisters, LiveAcross.size()),
                    Registers.begin());
        for (const Instruction &I : Block.Instructions)
          trace(I);
      }
    } while (VariablesGrew);
    return Grew;
  }

private:
  void set(bool &Flag, bool Holds = true) { Grew |= Holds && !std::exchange(Flag, true); }

  AccessPaths *registerOf(Operand Address) {
    if (Address.Kind != Operand::LocalAddress ||
        Shape.RegisterOfLocal[Address.Number] == link::Layout::InMemory)
      return nullptr;
    return &Registers[Shape.RegisterOfLocal[Address.Number]];
  }

  AccessPaths read(Operand Source) const {
    if (Source.Kind == Operand::Temporary)
      return Registers[Source.Number];
    if (Source.Kind == Operand::LocalAddress)
      return {AccessPath{AccessPath::OwnVariable}};
    if (Source.Kind == Operand::GlobalAddress && isVariable(Source))
      return {AccessPath{AccessPath::Global, false, AccessPath::AnyOffset}};
    return AccessPaths(Source.Kind == Operand::ResultAddress ? 1 : 0);
  }

  bool isVariable(Operand Address) const {
    const ir::Global &Global = Function.Home->Module->Globals[Address.Number];
    return Global.Where.Line != 0 && !Global.has(ir::Global::Literal);
  }

  AccessPaths loaded(const AccessPaths &Addresses) const {
    AccessPaths Result;
    for (const AccessPath &Each : Addresses) {
      unite(Result, Each.Root == AccessPath::OwnVariable ? InVariables : InMemory);
      if (Each.Root != AccessPath::OwnVariable)
        unite(Result, AccessPath{Each.Root, Each.isFromCaller(), Each.Offset});
    }
    return Result;
  }

  /// All that any number of loads can reach from these.
  AccessPaths behind(const AccessPaths &Addresses) const {
    AccessPaths Result = loaded(displaced(Addresses, AccessPath::AnyOffset));
    unite(Result, loaded(displaced(Result, AccessPath::AnyOffset)));
    return Result;
  }

  void note(SideEffect::KindType Kind, const AccessPaths &Addresses, int64_t Size = 0) {
    for (const AccessPath &Each : Addresses) {
      const bool IsExact = !Each.IsBehind && Each.Offset != AccessPath::AnyOffset;
      if (Each.isFromCaller())
        Grew |= insert(Into.Effects, {Kind, Each, IsExact ? Size : 0}, limits::SideEffects);
    }
  }

  void keep(AccessPaths Pointers) {
    unite(HandedOn, displaced(Pointers, AccessPath::AnyOffset));
    if (llvm::any_of(Pointers,
                     [](const auto &Each) { return Each.Root == AccessPath::OwnVariable; }))
      unite(Pointers, InVariables);
    note(SideEffect::Keeps, Pointers);
  }

  void storePointers(const AccessPaths &Addresses, int64_t Size, const AccessPaths &Pointers) {
    note(SideEffect::WritesPointers, Addresses, Size);
    for (const AccessPath &Each : Addresses) {
      const bool IsOwn = Each.Root == AccessPath::OwnVariable;
      VariablesGrew |= unite(IsOwn ? InVariables : InMemory, Pointers);
      if (!IsOwn)
        keep(Pointers);
    }
  }

  /// A callee writes pointers there. Any of the caller's among them is one that it has kept.
  void receivePointers(const AccessPaths &Addresses, int64_t Size) {
    note(SideEffect::WritesPointers, Addresses, Size);
    for (const AccessPath &Each : Addresses)
      VariablesGrew |=
          unite(Each.Root == AccessPath::OwnVariable ? InVariables : InMemory, HandedOn);
  }

  /// Code that is out of sight has the pointer.
  void expose(const AccessPaths &Pointers, bool IsReadOnly = false, int64_t Size = 0) {
    keep(Pointers);
    if (IsReadOnly)
      return;
    receivePointers(Pointers, Size);
    note(SideEffect::WritesPointers, behind(Pointers));
  }

  void noteGlobal(uint32_t Variable) {
    if (Into.ChangesAnyGlobal || !Into.Globals.insert(Variable))
      return;
    Grew = true;
    Into.ChangesAnyGlobal = Into.Globals.size() > limits::GlobalsInSummary;
  }

  void noteGlobals(const Instruction &I) {
    for (const Operand Used :
         llvm::ArrayRef(I.Operands).drop_front(Linked.calleeOf(Function, I) ? 1 : 0)) {
      // Whoever gets a function may call it.
      set(Into.ChangesAnyGlobal,
          Used.Kind == Operand::FunctionAddress && !Function.isSystem() && I.Op != Opcode::Call);
      if (Used.Kind != Operand::GlobalAddress ||
          (I.Op == Opcode::Load && !I.has(Instruction::Pointer)))
        continue;
      if (isVariable(Used) &&
          !Function.Home->Module->Globals[Used.Number].has(ir::Global::Constant))
        noteGlobal(Function.Home->Variables[Used.Number]);
    }
  }

  AccessPaths argument(const Instruction &Call, size_t Index) const {
    Index += ir::FirstArgument;
    return Index < Call.Operands.size() ? read(Call.Operands[Index]) : AccessPaths();
  }

  /// Translates a path of the callee's.
  AccessPaths placesOf(const AccessPath &Where, const Instruction &Call) const {
    if (Where.Root == AccessPath::Global)
      return {Where};
    AccessPaths Places = displaced(argument(Call, Where.Root), Where.Offset);
    if (Where.IsBehind) {
      Places = displaced(loaded(Places), AccessPath::AnyOffset);
      unite(Places, loaded(Places));
    }
    return Places;
  }

  void callSummarised(const Instruction &Call, const Summary &Callee) {
    // A recursive call adds to the lists that it reads.
    const auto Effects = llvm::to_vector(Callee.Effects);
    for (const SideEffect &Effect : Effects)
      if (Effect.Kind == SideEffect::Keeps)
        keep(placesOf(Effect.Where, Call));
    for (const SideEffect &Effect : Effects)
      if (Effect.Kind == SideEffect::WritesPointers)
        receivePointers(placesOf(Effect.Where, Call), Effect.Size);
      else if (Effect.Kind == SideEffect::WritesNumbers)
        note(Effect.Kind, placesOf(Effect.Where, Call), Effect.Size);
    set(Into.ReleasesAnything, Callee.ReleasesAnything);
    set(Into.WidensAccess, Callee.WidensAccess);
    for (const uint32_t Variable : llvm::to_vector(Callee.Globals))
      noteGlobal(Variable);
    set(Into.ChangesAnyGlobal, Callee.ChangesAnyGlobal);
    set(Into.SelectsDevice, Callee.SelectsDevice);
  }

  /// A launch has no model, and only reads and writes.
  void callModelled(const Instruction &Call, llvm::ArrayRef<model::Effect> Effects) {
    for (auto [Index, Passed] : llvm::enumerate(Function.Code->Calls[Call.Size].Arguments))
      if (Passed.has(ir::Argument::Address) && !Passed.has(ir::Argument::ReadOnly))
        note(mayHoldPointers(Call, Index) && Call.Op == Opcode::Call ? SideEffect::WritesPointers
                                                                     : SideEffect::WritesNumbers,
             argument(Call, Index), extentOf(Passed));
    for (const model::Effect &E : Effects) {
      set(Into.SelectsDevice,
          llvm::is_contained({Verb::SetDevice, Verb::ResetDevice, Verb::CreateContext,
                              Verb::SetContext, Verb::PushContext, Verb::PopContext,
                              Verb::DestroyContext, Verb::MakeContext},
                             E.Action));
      set(Into.ReleasesAnything, E.Action == Verb::ResetDevice || E.Action == Verb::DestroyContext);
      set(Into.WidensAccess, E.Action == Verb::GetAttribute || E.Action == Verb::EnablePeer);
      set(Into.ChangesAnyGlobal, E.Action == Verb::Thread || E.Action == Verb::Callback);
      if (E.Action == Verb::Copy && E.From.Kind == model::Slot::Argument &&
          mayHoldPointers(Call, E.From.Number))
        keep(behind(argument(Call, E.From.Number)));
      const bool OnlyUses = llvm::is_contained(
          {Verb::Access, Verb::Copy, Verb::Fill, Verb::Output, Verb::Launch}, E.Action);
      for (const model::Slot &Used : {E.Pointer, E.From})
        if (!OnlyUses && (Used.Kind == model::Slot::Argument || Used.Kind == model::Slot::Pointee))
          keep(argument(Call, Used.Number));
      if (E.To.Kind == model::Slot::Pointee)
        receivePointers(displaced(argument(Call, E.To.Number), E.To.Offset), sizeof(uint64_t));
    }
  }

  /// Bytes of no type may.
  bool mayHoldPointers(const Instruction &Call, size_t Index) const {
    const std::vector<ir::Argument> &Given = Function.Code->Calls[Call.Size].Arguments;
    return Index < Given.size() &&
           (Given[Index].has(ir::Argument::HoldsPointers) || Given[Index].PointeeSize <= 1);
  }

  void callUnknown(const Instruction &Call, const Routine *Callee) {
    const bool IsLibrary = Callee && (Callee->isSystem() || Callee->Intrinsic);
    const std::vector<ir::Argument> &Given = Function.Code->Calls[Call.Size].Arguments;
    for (size_t Index = 0; Index + ir::FirstArgument < Call.Operands.size(); ++Index) {
      const ir::Argument Passed = Index < Given.size() ? Given[Index] : ir::Argument();
      expose(argument(Call, Index), Passed.has(ir::Argument::ReadOnly), extentOf(Passed));
      set(Into.ChangesAnyGlobal,
          Call.Operands[Index + ir::FirstArgument].Kind == Operand::FunctionAddress &&
              Passed.Text != 0);
    }
    set(Into.WidensAccess, Callee && Callee->Intrinsic == ir::Intrinsic::PageableAccess);
    set(Into.ChangesAnyGlobal, !IsLibrary);
    set(Into.SelectsDevice, !IsLibrary || Callee->has(ir::Function::ThirdParty));
  }

  void call(const Instruction &Call) {
    HandedOn = {AccessPath()};
    const auto Targets = Linked.targetsOf(Function, Call);
    // A class that is out of sight may override a virtual method too.
    if (Targets.empty() || Call.has(Instruction::Virtual))
      callUnknown(Call, nullptr);
    for (const Routine *Callee : Targets)
      if (Callee->Model)
        callModelled(Call, Callee->Model->Effects);
      else if (Callee->isInterpreted())
        callSummarised(Call, Callees(*Callee));
      else
        callUnknown(Call, Callee);
    receivePointers(read(Call.Operands[1]), 0);
  }

  void store(const Instruction &I) {
    if (AccessPaths *Variable = registerOf(I.Operands[0]))
      VariablesGrew |= unite(*Variable, read(I.Operands[1]));
    else if (I.has(Instruction::Pointer))
      storePointers(read(I.Operands[0]), I.Size, read(I.Operands[1]));
    else
      note(SideEffect::WritesNumbers, read(I.Operands[0]), I.Size);
  }

  void leaveFor(ir::BlockId Target) {
    const size_t Live =
        std::min<size_t>(Function.Code->Blocks[Target].LiveRegisters, LiveAcross.size());
    for (size_t Register = 0; Register < Live; ++Register)
      VariablesGrew |= unite(LiveAcross[Register], Registers[Register]);
  }

  void trace(const Instruction &I) {
    noteGlobals(I);
    AccessPaths Result;
    switch (I.Op) {
    case Opcode::Move:
    case Opcode::Field:
      Result = displaced(read(I.Operands[0]), I.Op == Opcode::Field ? I.Size : 0);
      break;
    case Opcode::Index:
      Result = displaced(read(I.Operands[0]), AccessPath::AnyOffset);
      break;
    case Opcode::Binary:
      if (I.Operation < ir::Operator::Equal)
        for (const Operand Side : I.Operands)
          unite(Result, displaced(read(Side), AccessPath::AnyOffset));
      break;
    case Opcode::Load:
      if (const AccessPaths *Variable = registerOf(I.Operands[0]))
        Result = *Variable;
      else if (I.Size == sizeof(uint64_t) && !I.has(Instruction::Untracked))
        Result = loaded(read(I.Operands[0]));
      break;
    case Opcode::Store:
      return store(I);
    case Opcode::Copy:
      return storePointers(read(I.Operands[0]), I.Size,
                           loaded(displaced(read(I.Operands[1]), AccessPath::AnyOffset)));
    case Opcode::Fill:
      return storePointers(read(I.Operands[0]), std::max<int64_t>(I.Size, 0), {});
    case Opcode::Havoc:
      for (const Operand Named : I.Operands)
        expose(read(Named));
      set(Into.ReleasesAnything);
      return set(Into.SelectsDevice);
    case Opcode::Call:
      call(I);
      Result = HandedOn;
      break;
    case Opcode::Launch:
      callModelled(I, {});
      break;
    case Opcode::Return:
      return keep(read(I.Operands[0]));
    case Opcode::Branch:
      leaveFor(I.Otherwise);
      [[fallthrough]];
    case Opcode::Jump:
      return leaveFor(I.Target);
    default:
      break;
    }
    if (I.Dest != ir::NoRegister)
      Registers[I.Dest] = std::move(Result);
  }

  const link::Program &Linked;
  const Routine &Function;
  const link::Layout &Shape;
  const SummaryLookup Callees;
  Summary &Into;
  std::vector<AccessPaths> Registers;
  std::vector<AccessPaths> LiveAcross; ///< What temporaries carry from block to block.
  AccessPaths InVariables;             ///< In all those whose address is taken, as one.
  AccessPaths InMemory;                ///< What it has stored anywhere else, and may load again.
  AccessPaths HandedOn;                ///< What the callee at hand may return or store.
  bool Grew = false, VariablesGrew = false;
};

} // namespace

bool addSideEffects(const link::Program &Linked, const Routine &Function, const link::Layout &Shape,
                    SummaryLookup Callees, Summary &Into) {
  return Tracer(Linked, Function, Shape, Callees, Into).run();
}

} // namespace memspace::engine
