// What a function does to its caller's memory, for the calls that are not run in place.

#ifndef MEMSPACE_ENGINE_SUMMARY_SUMMARY_H
#define MEMSPACE_ENGINE_SUMMARY_SUMMARY_H

#include "Link/Program.h"
#include "llvm/ADT/SetVector.h"

namespace memspace::engine {

using link::Routine;

/// Memory that a function can reach. With the parameter `p`, `&p->count` lies in p's object at the
/// offset of `count`. `p->table`, and all that is loaded from there, lies behind that of `table`.
struct AccessPath {
  enum : uint32_t {
    Global = UINT32_MAX - 2, ///< Any of the globals that the summary names.
    OwnVariable,             ///< A variable of the function's own.
    Elsewhere,               ///< A new block, or anything else.
  };
  static constexpr int64_t AnyOffset = INT64_MIN;
  uint32_t Root = Elsewhere; ///< A parameter, or one of those.
  bool IsBehind = false;
  int64_t Offset = 0;

  bool isFromCaller() const { return Root < OwnVariable; }
  bool covers(const AccessPath &Other) const {
    return Root == Other.Root && IsBehind == Other.IsBehind &&
           (Offset == AnyOffset || Offset == Other.Offset);
  }
};

/// Something that a call may do.
struct SideEffect {
  enum KindType : uint8_t {
    WritesNumbers,
    WritesPointers,
    Keeps, ///< It stores, returns or releases a pointer to that memory.
  };
  KindType Kind = Keeps;
  AccessPath Where;
  int64_t Size = 0; ///< Of a write. Zero if it runs to the end of the object.

  bool covers(const SideEffect &Other) const {
    return Kind == Other.Kind && Where.covers(Other.Where) &&
           (Size == 0 || (Other.Size != 0 && Size >= Other.Size));
  }
};

/// The first use of a parameter, if every call makes it: a load, a store or a release. Whether it
/// is a fault depends on the caller.
struct Demand {
  uint32_t Parameter = 0;
  const ir::Instruction *At = nullptr;
  /// If At only passes the pointer on, the callee and the position there. Otherwise null.
  const Routine *Callee = nullptr;
  uint32_t Position = 0; ///< For a release, that of its argument.
};

struct Summary {
  llvm::SmallVector<SideEffect, 0> Effects;
  llvm::SmallVector<Demand, 0> Demands;
  /// The indices of the variables that it may change, or hand on a pointer from.
  llvm::SmallSetVector<uint32_t, 4> Globals;
  bool ChangesAnyGlobal = false;
  bool SelectsDevice = false;    ///< Or a context.
  bool ReleasesAnything = false; ///< As a reset of the device does.
  bool WidensAccess = false; ///< It asks whether pageable memory can be used, or enables a peer.

  const Demand *demandOn(uint32_t Parameter) const {
    const auto *Found =
        llvm::find_if(Demands, [&](const Demand &Each) { return Each.Parameter == Parameter; });
    return Found == Demands.end() ? nullptr : Found;
  }
};

using SummaryLookup = llvm::function_ref<const Summary &(const Routine &)>;

/// Adds what the body does to Into, given its callees' summaries. Returns whether that grew.
bool addSideEffects(const link::Program &Linked, const Routine &Function, const link::Layout &Shape,
                    SummaryLookup Callees, Summary &Into);
llvm::SmallVector<Demand, 0> findDemands(const link::Program &Linked, const Routine &Function,
                                         const link::Layout &Shape, SummaryLookup Callees);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_SUMMARY_SUMMARY_H
