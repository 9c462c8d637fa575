// Which calls count as GPU operations.

#ifndef MEMSPACE_MODEL_OPERATIONS_H
#define MEMSPACE_MODEL_OPERATIONS_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace memspace {

enum class OperationKind : uint8_t { Allocation, Release, Copy, Launch, LibraryCall };

namespace model {

struct CallModel;
struct Effect;

/// What an effect of a GPU call counts as. Waits, settings and handles count as nothing.
std::optional<OperationKind> operationOf(const Effect &E);

/// That of the call's first effect that counts.
std::optional<OperationKind> operationOf(const CallModel &Model);

/// The same for a call of which only the name is known.
std::optional<OperationKind> operationNamed(llvm::StringRef Name);

} // namespace model
} // namespace memspace

#endif // MEMSPACE_MODEL_OPERATIONS_H
