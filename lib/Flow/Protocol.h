// The orders in which a user who is out of sight may call the functions of a class, of a C handle,
// or of a library's globals. The interpreter runs them.

#ifndef MEMSPACE_FLOW_PROTOCOL_H
#define MEMSPACE_FLOW_PROTOCOL_H

#include "Flow/Term.h"
#include "Link/Program.h"

namespace memspace::flow {

class Summaries;

/// One call. All its arguments but the object are unknown.
struct Step {
  enum PassingType : uint8_t {
    NoObject,  ///< It works on globals.
    Pointer,   ///< `use(handle)`, or a method.
    Reference, ///< `create(&handle)` or `destroy(&handle)`.
    Result,    ///< `handle = create()`.
  };
  const link::Routine *Function = nullptr; ///< Null if there is no such call.
  PassingType Passing = NoObject;
  uint32_t Parameter = 0;

  explicit operator bool() const { return Function != nullptr; }
};

/// What happens between an object's creation and its end.
struct Sequence {
  /// The one function that allocates what Use needs. If it is Use itself, its code shows that it is
  /// meant to be called again.
  Step Setup;
  Step Use;
  /// Use may be another way to end the object, so the destroyer is not run after it.
  bool MayEndObject = false;
  /// Nothing that it does with GPU memory calls for this run. It only shows the method with the
  /// values that the constructor leaves.
  bool IsOptional = false;
};

/// Where the program copies an object, and with it a pointer that the destructor releases.
struct ImplicitCopy {
  link::Site Where;
  llvm::StringRef Member; ///< With its class.
};

struct Protocol {
  /// Without a creator, the object's contents are unknown.
  Step Create, Destroy;
  std::vector<Sequence> Sequences; ///< Those with one setup stand side by side.
  /// The creator prepares for the destroyer, so the object may end with nothing else having run.
  bool MayEndUnused = false;
  /// Some method other than the destructor may release what the constructor allocates.
  bool ReleasesByHand = false;
  std::optional<ImplicitCopy> Copy;

  const link::Routine &first() const {
    return *(Create ? Create : Sequences.front().Setup).Function;
  }
  bool hasRequiredRuns() const {
    return MayEndUnused || Copy ||
           llvm::any_of(Sequences, [](const Sequence &Each) { return !Each.IsOptional; });
  }
};

/// There is one for each way to create an object. Only the members and globals that IsOwned accepts
/// imply an order.
std::vector<Protocol> findProtocols(const Summaries &All, llvm::function_ref<bool(Term)> IsOwned);

} // namespace memspace::flow

#endif // MEMSPACE_FLOW_PROTOCOL_H
