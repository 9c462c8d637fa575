// The calls that lead to a fault and to its memory, and which of them answer for it.

#ifndef MEMSPACE_CHECKS_CALLCHAIN_H
#define MEMSPACE_CHECKS_CALLCHAIN_H

#include "Engine/Domain/State.h"
#include "Finding/Finding.h"

namespace memspace::checks {

Location locationOf(const engine::Unit &Home, ir::Place Where);
/// Of the innermost step that is the user's own code.
Location locationOf(const engine::Site &Where);
/// The places in macro definitions through which an instruction was written, innermost first.
std::vector<Location> macrosOf(const engine::Unit &Home, const ir::Instruction &At);

/// The user's own steps that lead to a site, outermost first, with what each one calls.
using CallChain = llvm::SmallVector<std::pair<const engine::Site *, llvm::StringRef>>;
CallChain callsTo(const engine::Site *Where);
/// How many calls two chains start with in common.
size_t sharedCalls(const CallChain &A, const CallChain &B);

/// The call that obtains a block from wrappers which hand it to their callers, as `dev(4)` does in
/// `p = dev(4)`. There is none if the block is allocated directly, or in a call that holds Use too.
std::optional<CallChain::value_type> wrapperCall(const engine::ObjectInfo &Block,
                                                 const engine::Site *Use);
/// That call, or else the allocation.
const engine::Site &originOf(const engine::ObjectInfo &Block, const engine::Site *Use);

/// The position of a function's parameter.
std::optional<size_t> parameterNamed(const engine::Routine &In, llvm::StringRef Name);

/// The call that passes Pointer down to Use, if it is a parameter there.
const engine::Site *passingCall(const engine::Site &Use, llvm::StringRef Pointer,
                                const engine::Site *Allocated);

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_CALLCHAIN_H
