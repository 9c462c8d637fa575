#include "Workspace/Prelude.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace::project {

static constexpr PreludePart Parts[] = {
    {"cuda", "", "", 300, true},
    {"library",
     "algorithm array chrono cmath condition_variable cstdint cstdio cstdlib cstring fstream "
     "functional iomanip iostream limits map memory mutex numeric random set sstream stdexcept "
     "string unordered_map vector",
     "algorithm bitset chrono complex deque fstream functional future iomanip iostream istream "
     "iterator list map memory mutex numeric ostream queue random regex set sstream stack "
     "stdexcept string thread unordered_map unordered_set vector",
     700, false},
    {"runtime", "",
     "builtin_types.h cublas* cuda_bf16.h cuda_fp16.h cuda_gl_interop.h cuda_profiler_api.h "
     "cuda_runtime.h cuda_runtime_api.h cudnn.h cufft* curand* cusolver* cusparse* cutil* "
     "driver_types.h helper_cuda.h nccl.h npp* thrust/*",
     60, false},
    {"half", "cuda_fp16.h cuda_bf16.h",
     "cub/* cublas* cuda_bf16.h cuda_fp16.h cuda_fp8.h cusolver* cusparse* mma.h nccl* thrust/*",
     300, false},
    {"thrust",
     "thrust/copy.h thrust/device_vector.h thrust/execution_policy.h "
     "thrust/host_vector.h thrust/reduce.h thrust/scan.h thrust/sequence.h thrust/sort.h "
     "thrust/transform.h",
     "cub/* thrust/*", 2000, true},
    {"cub", "cub/cub.cuh", "cub/*", 400, true},
    {"groups", "cooperative_groups.h", "cooperative_groups* nccl_device.h", 500, true},
    {"collectives", "cooperative_groups/reduce.h", "cooperative_groups/reduce.h", 400, true},
    {"atomic", "cuda/atomic", "cuda/atomic cuda/barrier cuda/pipeline nccl_device.h", 600, true},
};

ArrayRef<PreludePart> preludeParts() { return Parts; }

PartSet partsForHeader(StringRef Name, Language Lang) {
  PartSet Set = 0;
  for (const auto &[Index, Part] : enumerate(Parts)) {
    if (Part.NeedsCuda && Lang != Language::Cuda)
      continue;
    for (StringRef Trigger : split(Part.Triggers, ' '))
      if (Trigger.consume_back("*") ? Name.starts_with(Trigger) : Name == Trigger)
        Set |= PartSet(1) << Index;
  }
  if (Lang == Language::C)
    return Set & HostRuntimePart;
  // The later parts take the library too, so that fewer sets are distinct.
  if (Set >= 2 * HostRuntimePart)
    Set |= LibraryPart | HostRuntimePart;
  // The wrapper has the runtime.
  if (Lang == Language::Cuda)
    Set &= ~HostRuntimePart;
  return Set;
}

unsigned costOf(PartSet Set) {
  unsigned Cost = 0;
  for (const auto &[Index, Part] : enumerate(Parts))
    Cost += ((Set >> Index) & 1U) != 0 ? Part.Cost : 0;
  return Cost;
}

PartSet firstParts(PartSet Set, unsigned Count) {
  PartSet Rest = Set;
  for (; Count > 0 && Rest != 0; --Count)
    Rest &= Rest - 1;
  return Set ^ Rest;
}

} // namespace memspace::project
