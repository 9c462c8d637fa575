// What each function does with pointers, in terms of its parameters, worked out bottom-up.

#ifndef MEMSPACE_FLOW_SUMMARY_H
#define MEMSPACE_FLOW_SUMMARY_H

#include "Flow/Footprint.h"
#include "Flow/Graph.h"
#include <map>

namespace memspace::flow {

/// An object that a function is given or hands out, and of whose class it names a member.
struct NamedObject {
  llvm::StringRef Class;
  Term Pointer;

  friend bool operator==(const NamedObject &A, const NamedObject &B) {
    return A.Pointer == B.Pointer && A.Class == B.Class;
  }
};

struct Summary {
  Terms Result;
  /// Those that mention a parameter, and so wait for a caller. The rest go straight to the graph.
  std::vector<Constraint> Constraints;
  std::vector<NamedObject> Objects;
  Footprint Touched;
  /// The fields that a system function copies implicitly, for which its caller answers.
  llvm::SmallVector<uint32_t, 1> Copied;
  bool HandsOutSeveralKinds = false;

  /// Whether it gives the pointer back to the host's heap.
  bool frees(Term Pointer) const;
};

/// An instruction of the user's that yields a pointer.
struct Query {
  const link::Routine *In = nullptr;
  const ir::Instruction *At = nullptr;
  Terms Pointer;
  bool IsScalar = false;   ///< It loads one pointer variable or member, not an element.
  bool IsOwn = false;      ///< That is a global, or a member of the method's own object.
  bool IsArgument = false; ///< It may be what a virtual method is given.
};

/// A GPU call of the user's that releases what a member holds.
struct MemberRelease {
  Term Member;
  link::Site Call;
};

/// The arguments of a call that are constants.
using Constants = llvm::SmallVector<std::optional<int64_t>, 4>;

class Summaries {
public:
  Summaries(const link::Program &Linked, Graph &Flows) : Linked(Linked), Flows(Flows) {}

  /// Summarises every host function, and fills the graph.
  void build();

  /// Null for a call that closes a cycle. For `get(n, /*pinned=*/true)` it is a summary of the
  /// branches that those constants take, where that tells the kinds of memory apart.
  const Summary *find(const link::Routine &Callee, const Constants &Arguments);
  /// Null for what does not run on the host.
  const Summary *of(const link::Routine &Function) const {
    const std::optional<Summary> &Known = General[Function.Index];
    return Known ? &*Known : nullptr;
  }
  /// Of a field, with its class, or of a global.
  llvm::StringRef nameOf(Term Place) const;

  const link::Program &Linked;
  Graph &Flows;
  std::vector<Query> Queries;
  std::vector<MemberRelease> MemberReleases;
  /// The methods that name each field.
  llvm::DenseMap<uint32_t, llvm::SmallVector<const link::Routine *, 2>> VirtualUsers;
  /// For each class, the functions that end its objects and release GPU memory: its destructor, or
  /// those that free such an object.
  llvm::StringMap<llvm::SmallVector<const link::Routine *, 1>> Destroyers;
  /// The fields that are set in a variable of the function's own, and those that are set from its
  /// parameters or from anything else. They tell a view, which anyone may make, from an owner.
  llvm::DenseSet<uint32_t> SetInVariable, SetFromParameter, SetInPlace;
  /// For each field, the names of the functions that load or store through it on the host.
  llvm::DenseMap<uint32_t, llvm::SmallDenseSet<llvm::StringRef, 4>> HostUsers;
  /// For each field, the first place where the compiler's own copy of an object duplicates it.
  llvm::DenseMap<uint32_t, link::Site> ImplicitCopies;
  bool AsksForPageableAccess = false, HasMain = false;

private:
  void close(const Summary &Open);
  void noteDestroyer(const link::Routine &Function, const Summary &Made);

  std::vector<std::optional<Summary>> General;
  std::map<std::pair<uint32_t, Constants>, std::optional<Summary>> Specialised;
  unsigned Nesting = 0;
};

} // namespace memspace::flow

#endif // MEMSPACE_FLOW_SUMMARY_H
