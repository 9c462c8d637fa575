#include "Engine/Exec/HostRisk.h"
#include "llvm/ADT/DenseSet.h"

namespace memspace::engine {

namespace {

class RiskSearch {
public:
  RiskSearch(const Program &Linked, const Memory &Store, const State &S, const Routine &Callee)
      : Store(Store), S(S) {
    llvm::SmallSetVector<const Routine *, 8> Reached;
    Reached.insert(&Callee);
    for (size_t Next = 0; Next < Reached.size(); ++Next) {
      const Routine &Each = *Reached[Next];
      for (const ir::Block &Block : Each.Code->Blocks)
        for (const ir::Instruction &I : Block.Instructions) {
          if (I.Op == ir::Opcode::Field)
            Fields.insert(Each.Home->Fields.lookup(I.Text));
          NamesAnyField |= I.Op == ir::Opcode::Call && !Linked.calleeOf(Each, I);
          for (const Routine *Target : Linked.targetsOf(Each, I))
            if (Target->isInterpreted())
              Reached.insert(Target);
        }
    }
  }

  bool findsFrom(Value Pointer, bool MayLose, unsigned Depth = limits::ArgumentDepth) const {
    if (!Pointer.isPointer())
      return false;
    const Object &Block = Store.get(S, Pointer.Target);
    const bool IsOnHeap = Block.Kind == Space::Host || Block.Kind == Space::Unknown;
    if (isForbidden(Pointer.Target, Block, IsOnHeap) ||
        (MayLose && (!IsOnHeap || Block.has(Object::Registered))))
      return true;
    const auto Leads = [&](const auto &Held) {
      // With `&s.member`, it is the caller who names it.
      return (mayName(Held.Field) || Held.Field == Pointer.Field) &&
             findsFrom(Held.Content, MayLose, Depth - 1);
    };
    return Depth != 0 && (llvm::any_of(Block.Cells, Leads) || llvm::any_of(Block.Loose, Leads));
  }

private:
  bool mayName(uint16_t Field) const {
    return Field == 0 || NamesAnyField || Fields.contains(Field);
  }

  bool isForbidden(ObjectId Id, const Object &Block, bool IsOnHeap) const {
    if (S.Gpu.shares(Id) || Block.Related != 0)
      return true;
    const bool IsShared = Block.isPageLocked() || Block.Kind == Space::Managed;
    return !IsOnHeap && (!IsShared || Block.has(Object::WriteCombined) ||
                         Block.Status == Life::Released || Block.Status == Life::Orphaned);
  }

  const Memory &Store;
  const State &S;
  /// The members that hold pointers, and that the callee or its own callees name.
  llvm::DenseSet<uint32_t> Fields;
  bool NamesAnyField = false;
};

} // namespace

bool mayMisuseMemory(const Program &Linked, const Memory &Store, const Invocation &Call,
                     const Summary &Does, const State &S) {
  const RiskSearch Search(Linked, Store, S, *Call.Callee);
  const auto MayLose = [&](uint32_t Root) {
    const bool UsesHeap = (Call.Callee->Traits & Allocates) != 0;
    return llvm::any_of(Does.Effects, [&](const SideEffect &E) {
      return E.Where.Root == Root &&
             (E.Kind == SideEffect::WritesPointers || (E.Kind == SideEffect::Keeps && UsesHeap));
    });
  };
  for (uint32_t Index = 0; Index < Call.Count; ++Index)
    if (Search.findsFrom(Call.argument(S, Index), MayLose(Index)))
      return true;
  return llvm::any_of(Does.Globals, [&](uint32_t Variable) {
    return Search.findsFrom(Value::pointer(GlobalVariables::objectOf(Variable)),
                            MayLose(AccessPath::Global));
  });
}

} // namespace memspace::engine
