// What each function does with pointers, in terms of its parameters, worked out bottom-up.

#ifndef MEMSPACE_FLOW_SUMMARY_H
#define MEMSPACE_FLOW_SUMMARY_H

#include "Flow/Graph.h"
#include <map>

namespace memspace::flow {

struct Summary {
  Terms Result;
  /// Those that mention a parameter, and so wait for a caller. The rest go straight to the graph.
  std::vector<Constraint> Constraints;
  /// The fields that it names in the objects that it is given, each with its parameter.
  std::vector<std::pair<uint32_t, uint32_t>> Members;
  bool HandsOutSeveralKinds = false;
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

  const link::Program &Linked;
  Graph &Flows;
  std::vector<Query> Queries;
  /// The methods that name each field.
  llvm::DenseMap<uint32_t, llvm::SmallVector<const link::Routine *, 2>> VirtualUsers;
  /// For each class, the functions that end its objects and release GPU memory: its destructor, or
  /// those that free such an object.
  llvm::StringMap<llvm::SmallVector<const link::Routine *, 1>> Destroyers;
  /// The fields that are set in a variable of the function's own, and those that are set from its
  /// parameters or from anything else. They tell a view, which anyone may make, from an owner.
  llvm::DenseSet<uint32_t> SetInVariable, SetFromParameter, SetInPlace;
  bool AsksForPageableAccess = false;

private:
  void close(const Summary &Open);
  void noteDestroyer(const link::Routine &Function, const Summary &Made);

  std::vector<std::optional<Summary>> General;
  std::map<std::pair<uint32_t, Constants>, std::optional<Summary>> Specialised;
  unsigned Nesting = 0;
};

} // namespace memspace::flow

#endif // MEMSPACE_FLOW_SUMMARY_H
