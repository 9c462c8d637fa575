#include "Migrate/RuntimeCalls.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace memspace::migrate {

using P = TypedParameter;

// A row for a copy or a set also stands for its Async form.
static constexpr TypedParameter TypedParameters[] = {
    {"cudaMalloc", 0, P::Allocate, Device},
    {"cudaMallocPitch", 0, P::Allocate, Device},
    {"cudaMallocAsync", 0, P::Allocate, Device},
    {"cudaMallocFromPoolAsync", 0, P::Allocate, Device},
    {"cudaMallocManaged", 0, P::Allocate, Managed},
    {"cudaMallocHost", 0, P::Allocate, Pinned},
    {"cudaHostAlloc", 0, P::Allocate, Pinned},
    {"cudaGetSymbolAddress", 0, P::Locate, Device},
    {"cudaHostGetDevicePointer", 0, P::Locate, Device},
    {"cudaHostGetDevicePointer", 1, P::Plain, Pinned | Mapped},
    {"cudaFree", 0, P::Release, Device | Managed},
    {"cudaFreeAsync", 0, P::Release, Device},
    {"cudaFreeHost", 0, P::Release, Pinned | Mapped},
    {"cudaMemcpy", 0, P::Destination, AnySpace},
    {"cudaMemcpy", 1, P::Origin, AnySpace},
    {"cudaMemcpy2D", 0, P::Destination, AnySpace},
    {"cudaMemcpy2D", 2, P::Origin, AnySpace},
    {"cudaMemcpyToSymbol", 1, P::Origin, AnySpace},
    {"cudaMemcpyFromSymbol", 0, P::Destination, AnySpace},
    {"cudaMemcpy2DToArray", 3, P::Origin, AnySpace},
    {"cudaMemcpy2DFromArray", 0, P::Destination, AnySpace},
    {"cudaMemcpyPeer", 0, P::Destination, DeviceReachable},
    {"cudaMemcpyPeer", 2, P::Origin, DeviceReachable},
    {"cudaMemset", 0, P::Plain, AnySpace},
    {"cudaMemset2D", 0, P::Plain, AnySpace},
    {"cudaHostGetFlags", 1, P::Plain, AnySpace},
    {"cudaPointerGetAttributes", 1, P::Plain, AnySpace},
    {"cudaMemPrefetchAsync", 0, P::Plain, Managed},
    {"cudaMemAdvise", 0, P::Plain, Managed},
    {"cudaStreamAttachMemAsync", 1, P::Plain, Managed},
};

static StringRef rowName(StringRef Function) {
  // With per-thread default streams, macros rename the calls and their overloads alike.
  if (!Function.consume_back("_ptds"))
    Function.consume_back("_ptsz");
  if (Function.starts_with("cudaMemcpy") || Function.starts_with("cudaMemset"))
    Function.consume_back("Async");
  return Function;
}

bool hasTypedOverload(StringRef Function) {
  Function = rowName(Function);
  return any_of(TypedParameters, [&](const P &Row) { return Row.Function == Function; });
}

const TypedParameter *findTypedParameter(StringRef Function, unsigned Index) {
  Function = rowName(Function);
  for (const TypedParameter &Row : TypedParameters)
    if (Row.Index == Index && Row.Function == Function)
      return &Row;
  return nullptr;
}

} // namespace memspace::migrate
