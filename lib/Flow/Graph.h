// The whole program's flow of pointers through fields, globals and the heap.

#ifndef MEMSPACE_FLOW_GRAPH_H
#define MEMSPACE_FLOW_GRAPH_H

#include "Flow/Term.h"
#include "Link/Program.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace memspace::flow {

/// An allocation. Each call of a wrapper around it is a source of its own, so that two tables from
/// one `xmalloc` do not share their elements.
struct Source {
  const link::Routine *In = nullptr;
  const ir::Instruction *At = nullptr;
  const Source *Wrapped = nullptr; ///< The source inside the callee of At, if that is a wrapper.
  const link::Routine *Allocator = nullptr;
  model::Space Space = model::Space::Unknown;
  llvm::StringRef Family;
  std::optional<unsigned> Receiver = {}, Size = {}; ///< Arguments of the allocator.
  std::optional<int64_t> Bytes = {};
  bool IsMapped = false, IsWriteCombined = false, IsRegistered = false;
  bool IsGivenUp = false; ///< Something may release it, or it reaches code that is out of sight.
  unsigned Holders = 0;   ///< The fields and globals that may point to it.

  bool isGpuBlock() const { return Space != model::Space::Host && Family != link::ContainerFamily; }
  bool isLike(const Source &Other) const { return Space == Other.Space && Family == Other.Family; }
};

/// Something that the program does with a pointer, and that holds wherever the pointer came from.
struct Constraint {
  enum KindType : uint8_t { Store, Release, Register, Map, Escape, Transfer };
  KindType Kind = Store;
  Term Pointer;
  Term Address = {}; ///< Of a store, or the destination of a transfer between host and device.
  llvm::StringRef Family = {}; ///< Of a release.

  bool hasAddress() const { return Kind == Store || Kind == Transfer; }
  bool mentions(Term::RootType Root) const {
    return Pointer.Root == Root || (hasAddress() && Address.Root == Root);
  }
  auto key() const { return std::tuple(Kind, Pointer.key(), Address.key(), Family); }
};

/// `ns::Pool<T>` for `ns::Pool<T>::blocks`.
inline llvm::StringRef ownerOf(llvm::StringRef Member) { return Member.rsplit("::").first; }

class Graph {
public:
  /// The same instruction gives the same term each time.
  Term allocate(const Source &Made);
  Term wrap(Term Inner, const link::Routine &In, const ir::Instruction &Call);
  const Source &source(Term Block) const { return Sources[Block.Id]; }

  Term field(llvm::StringRef Name);
  /// A field that stands for a parameter of a virtual method, into which its callers store. The
  /// interpreter follows other calls itself, but not one on an object whose class it does not know.
  Term parameter(const link::Routine &Method, uint32_t Index);
  llvm::ArrayRef<llvm::StringRef> fieldNames() const { return FieldNames; }
  llvm::StringRef ownerOf(Term Field) const { return flow::ownerOf(FieldNames[Field.Id]); }

  /// It mentions no local and no parameter.
  void add(const Constraint &Added);
  /// Makes valuesOf answer for this term too.
  void want(Term Pointer) { nodeOf(Pointer); }
  void solve();

  /// What a term may be, as terms of depth zero. Null and unset pointers are left out.
  Terms valuesOf(Term Pointer) const;
  /// Whether calls of more than one family release this very term.
  bool isReleasedInSeveralWays(Term Pointer) const;
  /// Whether a call of this family does.
  bool isReleasedBy(Term Pointer, llvm::StringRef Family) const;
  /// Whether a call of another family than this one does.
  bool isReleasedOtherwise(Term Pointer, llvm::StringRef Family) const;
  /// The terms that stand at both ends of one transfer, or that share a block with its other end.
  llvm::ArrayRef<Term> onBothSides() const { return OnBothSides; }
  /// Whether its value may flow to a release, or to code that is out of sight.
  bool isGivenUp(Term Pointer) const;
  /// Whether memory of unknown origin is registered or mapped, which may be any block.
  bool registersUnknownMemory() const { return RegistersUnknown; }
  bool mapsUnknownMemory() const { return MapsUnknown; }

private:
  struct Node {
    Terms Values;
    /// The nodes that its values flow into, and whether an offset is added on the way.
    llvm::SmallVector<std::pair<uint32_t, bool>, 2> Successors;
    std::optional<uint32_t> Loaded;                   ///< The node that is one level deeper.
    llvm::SmallVector<llvm::StringRef, 0> ReleasedBy; ///< Families.
    bool IsGivenUp = false, IsQueued = false;
  };

  uint32_t nodeOf(Term Pointer);
  const Node *findNode(Term Pointer) const;
  void flow(Term From, uint32_t To);
  void addValue(uint32_t To, Term Value);
  void mark(const Constraint &Use);
  void markOwners();

  std::deque<Source> Sources;
  llvm::DenseMap<std::pair<const ir::Instruction *, const Source *>, uint32_t> SourceIds;
  llvm::StringMap<uint32_t> FieldIds;
  std::vector<llvm::StringRef> FieldNames;
  std::deque<Node> Nodes;
  llvm::DenseMap<uint64_t, uint32_t> NodeIds;
  llvm::DenseSet<std::pair<uint64_t, uint32_t>> Edges;
  std::vector<uint32_t> Work;
  std::vector<Constraint> Uses;
  std::vector<Term> OnBothSides;
  bool RegistersUnknown = false, MapsUnknown = false;
};

} // namespace memspace::flow

#endif // MEMSPACE_FLOW_GRAPH_H
