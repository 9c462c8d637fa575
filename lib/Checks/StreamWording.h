// The words that checks use for queued work and for streams.

#ifndef MEMSPACE_CHECKS_STREAMWORDING_H
#define MEMSPACE_CHECKS_STREAMWORDING_H

#include "Engine/Events.h"

namespace memspace::checks {

/// Such as "kernel 'scale'" or "cudaMemcpyAsync".
std::string workerOf(const engine::Task &Does);
/// Such as " while kernel 'scale' may still be writing it".
std::string whileBusy(const engine::Task &Does, bool Writes);
/// Whether the host gives up memory that CUDA's queued work uses, which is a use after its release.
bool endsTooSoon(const engine::Access &Use);
/// Such as "the default stream" or "stream 'copies'".
std::string streamOf(const engine::Hazard::Side &One);
/// The same for the earlier of the two, told apart from the later one's.
std::string earlierStreamOf(const engine::Hazard &Race);

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_STREAMWORDING_H
