// The model of a GPU call that has no row. It forgets, so it can hide a fault but never invent one.

#include "Model/Rules.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace memspace::model {
namespace {

/// APIs that are built on the runtime, and so give their thread a context.
constexpr llvm::StringLiteral RuntimePrefixes[] = {
    "cuda",  "cublas", "cufft", "curand", "cusparse", "cusolver", "cudnn",
    "cudss", "nccl",   "npp",   "nppi",   "npps",     "nvjpeg",   "cutensor",
};

/// Calls with one of these in their name only deal with settings and handles, and do not wait.
constexpr llvm::StringLiteral BookkeepingWords[] = {
    "Get",    "Set",     "Create", "Occupancy", "Attribute", "bufferSize", "BufferSize",
    "Module", "Program", "Retain", "Release",   "Profiler",  "Node",       "Instantiate",
};

} // namespace

std::optional<CallModel> modelOtherGpuCall(const Signature &Callee) {
  const StringRef Name = Callee.Name;
  const auto HasPrefix = [&](StringRef Prefix) { return hasApiPrefix(Name, Prefix); };
  const auto Mentions = [&](StringRef Word) { return Name.contains(Word); };
  const bool IsClass = Name.starts_with("cub::CachingDeviceAllocator::");
  const bool UsesRuntime = llvm::any_of(RuntimePrefixes, HasPrefix);
  if (!IsClass && (Mentions("::") || !(UsesRuntime || HasPrefix("cu") || HasPrefix("cl"))))
    return std::nullopt;

  CallModel Model = modelByPattern(HasPrefix("cuda") ? Api::Runtime
                                   : HasPrefix("cu") ? Api::Driver
                                   : HasPrefix("cl") ? Api::OpenCL
                                                     : Api::Library);
  Model.IsFallback = true;
  if (IsClass || UsesRuntime || (Mentions("Ctx") && !Mentions("Get")))
    addEffect(Model, Verb::MakeContext);
  if (llvm::none_of(BookkeepingWords, Mentions))
    addEffect(Model, Verb::Wait);
  for (const auto &[Index, Parameter] : llvm::enumerate(Callee.Parameters)) {
    // Not only pointers: a CUdeviceptr is an integer, and a class may hold pointers.
    addEffect(Model, Verb::Escape, argumentSlot(Index));
    if (Parameter.IsPointer && !Parameter.PointsToConst)
      addEffect(Model, Verb::Output, argumentSlot(Index));
  }
  return Model;
}

} // namespace memspace::model
