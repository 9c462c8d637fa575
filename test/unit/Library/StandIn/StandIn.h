// Controls a stand-in for the CUDA runtime, which tests link in place of libcudart.
//
// It has two devices and runs no kernels. It is stricter than a GPU where that shows a mistake:
// the host cannot read device memory, new memory holds garbage, queued work is done only when
// something waits for it, and a driver call after the runtime has been unloaded aborts.
#ifndef MEMSPACE_TEST_UNIT_LIBRARY_STANDIN_STANDIN_H
#define MEMSPACE_TEST_UNIT_LIBRARY_STANDIN_STANDIN_H

#include <cuda_runtime_api.h>

#include <cstddef>
#include <string>
#include <vector>

namespace standin {

/// Makes one call fail with `Code` and have no effect: the one after the next `Skip` calls named
/// `Name`, or of any name if that is empty. The driver's calls count too.
void failCall(const std::string &Name, std::size_t Skip = 0, cudaError_t Code = cudaErrorUnknown);
/// Withdraws that request. Returns the name of the call that it hit, or an empty string.
std::string stopFailing();

/// The names of the calls since this was last asked.
std::vector<std::string> takeCalls();

/// Allocations, registrations and arrays that have not been released.
std::size_t liveBlocks();
/// Streams, events and pools that have not been destroyed.
std::size_t liveHandles();
/// Takes away all pools and their memory, which a reset leaves.
void dropPools();

/// Without it, as on Windows, the host faults on managed memory while any kernel is queued.
void setConcurrentManagedAccess(bool Concurrent);

/// The flags that page-locked memory was allocated or registered with.
unsigned hostFlags(const void *Address);
/// The device on which cudaLaunchKernel was last called.
int lastLaunchDevice();

} // namespace standin

#endif
