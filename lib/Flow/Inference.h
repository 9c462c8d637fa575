// Infers, for a whole program and regardless of order, which kind of memory its pointers hold.

#ifndef MEMSPACE_FLOW_INFERENCE_H
#define MEMSPACE_FLOW_INFERENCE_H

#include "Flow/Graph.h"
#include "Flow/Protocol.h"

namespace memspace::flow {

/// How far a fact can be relied on, from the least to the most.
enum class Confidence : uint8_t {
  /// Objects of one struct may hold different kinds of memory here. A release is still judged,
  /// since code seldom releases what others have put there.
  ForRelease,
  Open,   ///< Every allocation in sight agrees, and a caller may store others through a setter.
  Closed, ///< Every value that reaches it is in sight.
};

/// What an instruction yields, unless that is null or unset.
struct Fact {
  Confidence Level = Confidence::Closed;
  const Source *Example = nullptr;
  const link::Site *Allocated = nullptr; ///< The example, with the calls of its wrappers.
  std::optional<int64_t> Bytes;          ///< If it is the start of a block of a constant size.
  bool MayBeMapped = false, MayBeRegistered = false, IsWriteCombined = false;
};

/// A member or a global that holds GPU memory, and that nothing releases.
struct ForgottenMember {
  llvm::StringRef Name; ///< With its class.
  const Source *Allocated = nullptr;
  /// The function that releases the memory beside it.
  const link::Routine *Destroyer = nullptr;
};

/// A GPU call releases a member that holds host memory, or GPU memory of another family.
struct StrayRelease {
  llvm::StringRef Name;              ///< With its class.
  const Source *Allocated = nullptr; ///< On the GPU's side.
  link::Site Call;
};

class Inference {
public:
  explicit Inference(const link::Program &Linked);

  /// For a load or a call in the user's code. Null unless all its sources are of one kind.
  const Fact *factAt(const ir::Instruction &I) const { return ByInstruction.lookup(&I); }
  llvm::ArrayRef<ForgottenMember> forgottenMembers() const { return Forgotten; }
  llvm::ArrayRef<StrayRelease> strayReleases() const { return Stray; }
  llvm::ArrayRef<Protocol> protocols() const { return Protocols; }
  /// Null unless it is one that users may call to create an object with work on the GPU.
  const Protocol *protocolOf(const link::Routine &Creator) const;

private:
  class Judge;

  Graph Flows;
  std::vector<ForgottenMember> Forgotten;
  std::vector<StrayRelease> Stray;
  std::vector<Protocol> Protocols;
  std::deque<Fact> Facts;
  std::deque<link::Site> Sites;
  llvm::DenseMap<const ir::Instruction *, const Fact *> ByInstruction;
};

} // namespace memspace::flow

#endif // MEMSPACE_FLOW_INFERENCE_H
