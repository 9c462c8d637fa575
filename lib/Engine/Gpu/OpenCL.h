// What the rest of the engine needs to know of OpenCL.

#ifndef MEMSPACE_ENGINE_GPU_OPENCL_H
#define MEMSPACE_ENGINE_GPU_OPENCL_H

#include "Engine/Domain/Memory.h"

namespace memspace::engine {

/// A mapping that has not been unmapped, of a buffer or of the buffer that uses this host memory.
/// One that may be written is preferred. Zero if there is none.
ObjectId liveMappingOf(const Memory &Store, const State &S, ObjectId Id);

/// Whether the source of a program shows that a kernel writes through one of its parameters.
bool kernelWrites(llvm::StringRef Source, llvm::StringRef Kernel, size_t Parameter);

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_OPENCL_H
