// Stands between the copier and the CUDA runtime, real or not, by way of the linker's --wrap.
#ifndef MEMSPACE_TEST_UNIT_STAGED_FAULTS_H
#define MEMSPACE_TEST_UNIT_STAGED_FAULTS_H

#include <atomic>
#include <string>

namespace faults {

/// Makes the `Nth` call from now of `Function` fail with cudaErrorUnknown, once. 1 is the next.
void failAt(const std::string &Function, unsigned Nth);
/// How often `Function` has been called since `reset`.
unsigned calls(const std::string &Function);
void reset();

extern std::atomic<int> LiveEvents, LiveHostBlocks;

} // namespace faults

#endif
