#include "Engine/Domain/Dump.h"

namespace memspace::engine {

using llvm::raw_ostream;

static void printSymbol(raw_ostream &OS, const Memory &Store, SymbolId Id) {
  OS << '$' << Id << (Store.Numbers[Id].From == Origin::Doubtful ? "?" : "");
}

static void printNumber(raw_ostream &OS, const Memory &Store, Value Number) {
  if (Number.Symbol == 0) {
    OS << Number.Constant;
    return;
  }
  if (Number.Scale != 1)
    OS << Number.Scale << '*';
  printSymbol(OS, Store, Number.Symbol);
  if (Number.Constant != 0)
    OS << (Number.Constant > 0 ? "+" : "") << Number.Constant;
}

void print(raw_ostream &OS, const Memory &Store, Value Held) {
  switch (Held.Kind) {
  case Value::Unknown:
    OS << "unknown";
    return;
  case Value::Undefined:
    OS << "undefined";
    return;
  case Value::Integer:
    return printNumber(OS, Store, Held);
  case Value::Function:
  case Value::Class:
    OS << (Held.Kind == Value::Class ? "class " : "function ") << Held.Target;
    return;
  case Value::Pointer:
    OS << "&#" << Held.Target;
    if (!Held.offset().is(0))
      printNumber(OS << '+', Store, Held);
    OS << (Held.has(Value::Weak) ? " weak" : "") << (Held.has(Value::MaybeNull) ? " or null" : "");
  }
}

static void printObject(raw_ostream &OS, const Memory &Store, ObjectId Id, const Object &Block) {
  constexpr std::array Storages{"stack", "global", "literal", "heap", "kept", "foreign", "handle"};
  constexpr std::array Lives{"live", "released", "orphaned", "cancelled", "uncertain"};
  const ObjectInfo &Info = Store.info(Id);
  OS << '#' << Id << " '" << Info.Name << "' " << Storages[Info.Storage] << ' '
     << Lives[static_cast<size_t>(Block.Status)];
  if (!Info.Allocator.empty())
    OS << (Info.Inferred ? " inferred from " : " from ") << Info.Allocator;
  if (Block.Size.Kind != Value::Unknown)
    print(OS << " size ", Store, Block.Size);
  if (Block.Flags != 0)
    OS << " flags 0x" << llvm::Twine::utohexstr(Block.Flags);
  for (const Cell &Each : Block.Cells)
    print(OS << " [" << Each.Offset << "]=", Store, Each.Content);
  for (const LooseCell &Each : Block.Loose) {
    print(OS << " [", Store, Each.Offset);
    print(OS << "]=", Store, Each.Content);
  }
  OS << '\n';
}

static void printWork(raw_ostream &OS, const Memory &Store, const Work &Item) {
  constexpr std::array Lanes{"unknown", "#",       "node #", "legacy", "per-thread",
                             "given",   "current", "own",    "host"};
  OS << "queued " << Item.Does->Name << (Item.IsInexact ? " inexactly" : "") << " before";
  for (const Lane Each : Item.Before) {
    OS << ' ' << Lanes[Each.Kind];
    if (Each.Kind == Lane::Handle || Each.Kind == Lane::Node)
      OS << Each.Id;
  }
  for (const MemoryUse &Use : Item.Does->Uses)
    print(OS << (Use.Writes ? ", writes " : ", reads "), Store,
          Value::pointer(Use.Memory).withOffset(Use.Offset));
  OS << '\n';
}

void dump(raw_ostream &OS, const Memory &Store, const State &S) {
  for (auto [Register, Held] : llvm::enumerate(S.Registers))
    if (Held.Kind != Value::Unknown) {
      print(OS << '%' << Register << " = ", Store, Held);
      OS << '\n';
    }
  for (const auto &[Id, Block] : S.Objects)
    printObject(OS, Store, Id, *Block);
  for (const Constraint &Each : S.Known) {
    printSymbol(OS, Store, Each.Subject);
    OS << " in [" << Each.Possible.low() << ", " << Each.Possible.high() << ']'
       << (Each.Possible.low() < 0 && Each.Possible.high() > 0 && !Each.Possible.contains(0)
               ? " but 0"
               : "")
       << (Each.IsDecision ? " by choice\n" : "\n");
  }
  for (const Work &Item : S.Gpu.Queued)
    printWork(OS, Store, Item);
  if (S.Failure != 0) {
    printSymbol(OS, Store, S.Failure);
    OS << " is the status of a call that failed\n";
  }
}

} // namespace memspace::engine
