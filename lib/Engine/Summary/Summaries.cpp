#include "Engine/Summary/Summaries.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/Statistic.h"

namespace memspace::engine {

#define DEBUG_TYPE "engine"
ALWAYS_ENABLED_STATISTIC(Summarised, "Functions that were summarised");

static std::vector<const Routine *> calleesWithBodies(const link::Program &Linked,
                                                      const Routine &Caller) {
  std::vector<const Routine *> Callees;
  for (const ir::Block &Block : Caller.Code->Blocks)
    for (const ir::Instruction &I : Block.Instructions)
      for (const Routine *Callee : Linked.targetsOf(Caller, I))
        if (Callee->isInterpreted())
          Callees.push_back(Callee);
  return Callees;
}

/// The functions call each other, or there is one. All their other callees are done.
void Summaries::solve(llvm::ArrayRef<const Routine *> Cycle) {
  static const Summary Nothing;
  const auto Lookup = [&](const Routine &Callee) -> const Summary & {
    return All[Callee.Index] ? *All[Callee.Index] : Nothing;
  };
  // Calls within the cycle add no demand, so these do not depend on the order.
  std::vector<std::unique_ptr<Summary>> Made;
  bool IsRecursive = false;
  for (const Routine *Each : Cycle) {
    Made.emplace_back(std::make_unique<Summary>())->Demands =
        findDemands(Linked, *Each, Linked.layoutOf(*Each), Lookup);
    for (const Routine *Callee : calleesWithBodies(Linked, *Each))
      IsRecursive |= !All[Callee->Index];
  }
  for (auto [Each, Own] : llvm::zip(Cycle, Made))
    All[Each->Index] = std::move(Own);
  for (bool Grew = true; std::exchange(Grew, false);)
    for (const Routine *Each : Cycle)
      Grew |= addSideEffects(Linked, *Each, Linked.layoutOf(*Each), Lookup, *All[Each->Index]) &&
              IsRecursive;
  Summarised += Cycle.size();
}

namespace {

/// A function that is not summarised yet, as a node for llvm::scc_iterator.
struct Pending {
  const Routine *Function = nullptr;
  std::vector<Pending *> Callees;
};

struct PendingTraits {
  using NodeRef = Pending *;
  using ChildIteratorType = std::vector<Pending *>::iterator;
  static NodeRef getEntryNode(NodeRef Root) { return Root; }
  // NOLINTBEGIN(readability-identifier-naming)
  static ChildIteratorType child_begin(NodeRef Caller) { return Caller->Callees.begin(); }
  static ChildIteratorType child_end(NodeRef Caller) { return Caller->Callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

} // namespace

const Summary &Summaries::of(const Routine &Function) {
  assert(Function.isInterpreted() && "a declaration has a model or nothing");
  const std::lock_guard Lock(Busy);
  if (All[Function.Index])
    return *All[Function.Index];

  std::deque<Pending> Nodes{{&Function, {}}};
  llvm::DenseMap<const Routine *, Pending *> NodeOf{{&Function, &Nodes.front()}};
  for (size_t Next = 0; Next < Nodes.size(); ++Next)
    for (const Routine *Callee : calleesWithBodies(Linked, *Nodes[Next].Function)) {
      if (All[Callee->Index])
        continue;
      Pending *&Node = NodeOf[Callee];
      if (!Node)
        Node = &Nodes.emplace_back(Pending{Callee, {}});
      Nodes[Next].Callees.push_back(Node);
    }
  for (auto Next = llvm::scc_iterator<Pending *, PendingTraits>::begin(&Nodes.front());
       !Next.isAtEnd(); ++Next) {
    llvm::SmallVector<const Routine *, 1> Cycle;
    for (const Pending *Node : *Next)
      Cycle.push_back(Node->Function);
    llvm::sort(Cycle);
    solve(Cycle);
  }
  return *All[Function.Index];
}

} // namespace memspace::engine
