// Tells a function that works out a number from one that may wait for the GPU, without its body.

#ifndef MEMSPACE_ENGINE_GPU_QUANTITIES_H
#define MEMSPACE_ENGINE_GPU_QUANTITIES_H

#include "Engine/Exec/Invocation.h"

namespace memspace::engine {

/// Whether a call is given only numbers, and its caller multiplies or divides with the result, as
/// in `block = tuned(rows); bytes = rows * block`. Nobody does that with the status of a wait.
bool computesQuantity(const Invocation &Call, const ir::Instruction &At);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_QUANTITIES_H
