// The words that all checks use for pointers and memory.

#ifndef MEMSPACE_CHECKS_WORDING_H
#define MEMSPACE_CHECKS_WORDING_H

#include "Engine/Events.h"

namespace memspace::checks {

std::string quoted(llvm::StringRef Text);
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
/// Who makes an access: "kernel 'scale'", "memcpy" or "host code".
std::string agentOf(const engine::Access &Use);
/// "reads", "writes" or "uses".
llvm::StringRef verbOf(const engine::Access &Use);
/// A release call as the user would write it.
std::string releaseName(llvm::StringRef Callee);

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_WORDING_H
