// The model of a GPU call that has no row: all that such a call may do, going by the words in its
// name. That can hide a fault. It finds only one, which is passing memory that has been released.

#include "Model/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace memspace::model {
namespace {

/// Libraries that are built on the runtime, and so give their thread a context.
constexpr llvm::StringLiteral LibraryPrefixes[] = {
    "cublas", "cufft", "curand", "cusparse", "cusolver", "cudnn",    "cudss",
    "nccl",   "npp",   "nppi",   "npps",     "nvjpeg",   "cutensor",
};

/// Calls with one of these in their name only deal with settings and handles, and do not wait.
constexpr llvm::StringLiteral BookkeepingWords =
    "Get Set Create Occupancy Attribute bufferSize BufferSize Module Program Retain Release "
    "Profiler Node Instantiate";

/// A library may wait in any other call. Of CUDA's own, only these wait, or order work in a way
/// that is not followed.
constexpr llvm::StringLiteral OrderingWords =
    "Synchronize Query Wait Signal Record Value MemOp Memcpy Memset Launch Callback Free Destroy "
    "Detach Reset Unload Unmap Unregister Checkpoint";

constexpr llvm::StringLiteral ReleasingWords = "Free Destroy Release";

std::optional<Api> apiOf(StringRef Name) {
  if (Name.starts_with("cub::CachingDeviceAllocator::"))
    return Api::Library;
  if (Name.contains("::"))
    return std::nullopt;
  if (llvm::any_of(LibraryPrefixes, [&](StringRef Prefix) { return hasApiPrefix(Name, Prefix); }))
    return Api::Library;
  for (const auto &[Prefix, Owner] :
       {std::pair("cuda", Api::Runtime), {"cu", Api::Driver}, {"cl", Api::OpenCL}})
    if (hasApiPrefix(Name, Prefix))
      return Owner;
  return std::nullopt;
}

} // namespace

std::optional<CallModel> modelOtherGpuCall(const Signature &Callee) {
  const std::optional<Api> Owner = apiOf(Callee.Name);
  if (!Owner)
    return std::nullopt;
  const auto Mentions = [&](StringRef Words) {
    return llvm::any_of(llvm::split(Words, ' '),
                        [&](StringRef Word) { return Callee.Name.contains(Word); });
  };
  // cuFileRead and the like share the driver's prefix.
  const bool IsCuda = Owner == Api::Runtime || (Owner == Api::Driver && !Mentions("File"));

  CallModel Model = modelByPattern(*Owner);
  Model.IsFallback = true;
  if (Owner == Api::Runtime || Owner == Api::Library || (Mentions("Ctx") && !Mentions("Get")))
    addEffect(Model, Verb::MakeContext);
  if (!Mentions(BookkeepingWords) && (!IsCuda || Mentions(OrderingWords)))
    addEffect(Model, Verb::Wait);
  // A library or a graph's node uses the memory, and leaves releasing it to the caller. CUDA itself
  // may take it over, as cudaUserObjectCreate does, or hand it back, as cuMemGetAddressRange does.
  const bool Borrows = (!IsCuda || Mentions("Node")) && !Mentions(ReleasingWords);
  for (const auto &[Index, Parameter] : llvm::enumerate(Callee.Parameters)) {
    // A query may be about an address that is no longer allocated.
    if (Parameter.IsPointer && Owner != Api::OpenCL && !Mentions("Get") &&
        !Mentions(ReleasingWords))
      addAccess(Model, argumentSlot(Index), Side::Any, Mode::Read).Optional = true;
    // Not only pointers: a CUdeviceptr is an integer, and a class may hold pointers.
    addEffect(Model, Verb::Escape, argumentSlot(Index)).Borrowed = Borrows;
    if (Parameter.IsPointer && !Parameter.PointsToConst)
      addEffect(Model, Verb::Output, argumentSlot(Index));
  }
  return Model;
}

} // namespace memspace::model
