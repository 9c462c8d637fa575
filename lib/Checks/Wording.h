// The words that all checks use for pointers and memory.

#ifndef MEMSPACE_CHECKS_WORDING_H
#define MEMSPACE_CHECKS_WORDING_H

#include "Engine/Events.h"

namespace memspace::checks {

std::string quoted(llvm::StringRef Text);
/// The variable that a block is, or that it was allocated into. May be empty.
llvm::StringRef nameOf(const engine::ObjectInfo &Block);
/// The pointer as the source spells it here, or else where it was allocated. May be empty.
llvm::StringRef spelling(const engine::Subject &Target);
/// The same in quotes, or "the pointer".
std::string named(const engine::Subject &Target);
/// Such as "page-locked host memory".
std::string memoryOf(const engine::Subject &Target);
/// The same with its allocator: "device memory from cudaMalloc".
std::string sourceOf(const engine::Subject &Target);
/// The note that stands at an allocation.
std::string origin(const engine::ObjectInfo &Block);
/// How a kernel gets at memory: " through 'p'", or " through a pointer in 'args'".
std::string routeOf(const engine::Access &Use);
/// The start of most messages, such as "memcpy reads ".
std::string actionOf(const engine::Access &Use);
/// Who makes an access: "kernel 'scale'", "memcpy" or "host code".
std::string agentOf(const engine::Access &Use);
/// A release call as the user would write it.
std::string releaseName(llvm::StringRef Callee);
/// The call that releases the block: in the API of a faulty call, or else in that of its allocator.
std::string matchingRelease(const engine::ObjectInfo &Block, model::Api Faulty = model::Api::Host);
/// A key of the models' `words`, as the runtime that this code is written for spells it.
std::string apiWord(llvm::StringRef Key, const engine::Event &At);

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_WORDING_H
