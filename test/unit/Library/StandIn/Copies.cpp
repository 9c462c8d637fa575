// Copies, memset and arrays. Each call waits for what the real one waits for, and for no more.
#include "State.h"

#include <algorithm>
#include <cstring>

using namespace standin;

namespace {

/// One side of a copy of `Rows` rows.
struct Side {
  char *Bytes = nullptr;
  std::size_t Pitch = 0;
  bool Pageable = false, OnHost = false, Valid = false;
};

Side linearSide(const void *Address, std::size_t Pitch, std::size_t Width, std::size_t Rows) {
  const Block *Found = findBlock(Address);
  char *Bytes = storageOf(Address);
  const bool Fits = !Found || Bytes + (Rows - 1) * Pitch + Width <= Found->Storage + Found->Size;
  const bool OnHost = !Found || Found->What == Kind::Pinned || Found->What == Kind::Registered;
  return {Bytes, Pitch, !Found, OnHost, Address && Fits && Width <= Pitch};
}

std::size_t elementSize(const cudaChannelFormatDesc &Format) {
  return (Format.x + Format.y + Format.z + Format.w) / 8;
}
std::size_t atLeastOne(std::size_t Size) { return std::max<std::size_t>(Size, 1); }

/// Only whole arrays are copied.
Side arraySide(cudaArray_t Array, cudaExtent Box) {
  if (!state().Arrays.count(Array))
    return {};
  const cudaExtent &Whole = Array->Extent;
  return {Array->Bytes.data(), Whole.width * elementSize(Array->Format), false, false,
          Box.width == Whole.width && Box.height == atLeastOne(Whole.height) &&
              Box.depth == atLeastOne(Whole.depth)};
}

cudaError_t copy(Side To, Side From, std::size_t Width, std::size_t Rows, cudaMemcpyKind Direction,
                 cudaStream_t Handle, bool Async) {
  CUstream_st *Stream = findStream(Handle);
  if (!Stream)
    return cudaErrorInvalidResourceHandle;
  if (Width == 0)
    return cudaSuccess;
  const bool ToDevice =
      Direction == cudaMemcpyHostToDevice || Direction == cudaMemcpyDeviceToDevice;
  const bool FromDevice =
      Direction == cudaMemcpyDeviceToHost || Direction == cudaMemcpyDeviceToDevice;
  if (!To.Valid || !From.Valid || (ToDevice && To.Pageable) || (FromDevice && From.Pageable))
    return cudaErrorInvalidValue;
  const std::uint64_t Id = enqueue(Stream, [=] {
    for (std::size_t Row = 0; Row < Rows; ++Row)
      std::memcpy(To.Bytes + Row * To.Pitch, From.Bytes + Row * From.Pitch, Width);
  });
  if (To.Pageable || From.Pageable || (!Async && (To.OnHost || From.OnHost)))
    finish(Id);
  return cudaSuccess;
}

cudaError_t copyLinear(void *To, const void *From, std::size_t Size, cudaMemcpyKind Direction,
                       cudaStream_t Stream, bool Async) {
  return copy(linearSide(To, Size, Size, 1), linearSide(From, Size, Size, 1), Size, 1, Direction,
              Stream, Async);
}

cudaError_t copyBox(const cudaMemcpy3DParms &P, cudaStream_t Stream, bool Async) {
  cudaArray_t Array = P.dstArray ? P.dstArray : P.srcArray;
  if (Array && !state().Arrays.count(Array))
    return cudaErrorInvalidResourceHandle;
  const std::size_t Width = P.extent.width * (Array ? elementSize(Array->Format) : 1);
  const std::size_t Rows = P.extent.height * P.extent.depth;
  const auto SideOf = [&](cudaArray_t Opaque, const cudaPitchedPtr &Linear) {
    if (Opaque)
      return arraySide(Opaque, P.extent);
    return Linear.ysize == P.extent.height ? linearSide(Linear.ptr, Linear.pitch, Width, Rows)
                                           : Side{};
  };
  return copy(SideOf(P.dstArray, P.dstPtr), SideOf(P.srcArray, P.srcPtr), Width, Rows, P.kind,
              Stream, Async);
}

cudaError_t set(void *Address, std::size_t Pitch, int Value, std::size_t Width, std::size_t Rows,
                cudaStream_t Handle) {
  CUstream_st *Stream = findStream(Handle);
  if (!Stream)
    return cudaErrorInvalidResourceHandle;
  const Side To = linearSide(Address, Pitch, Width, Rows);
  // Setting runs a kernel, which cannot reach the device memory of another context.
  if (!To.Valid || To.Pageable ||
      (findBlock(Address)->What == Kind::Device && findBlock(Address)->Context != Stream->Context))
    return cudaErrorInvalidValue;
  enqueue(Stream, [=] {
    for (std::size_t Row = 0; Row < Rows; ++Row)
      std::memset(To.Bytes + Row * Pitch, Value, Width);
  });
  return cudaSuccess;
}

} // namespace

cudaError_t cudaMemcpy(void *To, const void *From, size_t Size, cudaMemcpyKind Direction) {
  return runtimeCall(__func__,
                     [=] { return copyLinear(To, From, Size, Direction, nullptr, false); });
}
cudaError_t cudaMemcpyAsync(void *To, const void *From, size_t Size, cudaMemcpyKind Direction,
                            cudaStream_t Stream) {
  return runtimeCall(__func__, [=] { return copyLinear(To, From, Size, Direction, Stream, true); });
}
cudaError_t cudaMemcpy2D(void *To, size_t ToPitch, const void *From, size_t FromPitch, size_t Width,
                         size_t Rows, cudaMemcpyKind Direction) {
  return runtimeCall(__func__, [=] {
    return copy(linearSide(To, ToPitch, Width, Rows), linearSide(From, FromPitch, Width, Rows),
                Width, Rows, Direction, nullptr, false);
  });
}
cudaError_t cudaMemcpy2DAsync(void *To, size_t ToPitch, const void *From, size_t FromPitch,
                              size_t Width, size_t Rows, cudaMemcpyKind Direction,
                              cudaStream_t Stream) {
  return runtimeCall(__func__, [=] {
    return copy(linearSide(To, ToPitch, Width, Rows), linearSide(From, FromPitch, Width, Rows),
                Width, Rows, Direction, Stream, true);
  });
}
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *Box) {
  return runtimeCall(__func__, [=] { return copyBox(*Box, nullptr, false); });
}
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *Box, cudaStream_t Stream) {
  return runtimeCall(__func__, [=] { return copyBox(*Box, Stream, true); });
}
cudaError_t cudaMemset(void *Address, int Value, size_t Size) {
  return runtimeCall(__func__, [=] { return set(Address, Size, Value, Size, 1, nullptr); });
}
cudaError_t cudaMemsetAsync(void *Address, int Value, size_t Size, cudaStream_t Stream) {
  return runtimeCall(__func__, [=] { return set(Address, Size, Value, Size, 1, Stream); });
}
cudaError_t cudaMemset2DAsync(void *Address, size_t Pitch, int Value, size_t Width, size_t Rows,
                              cudaStream_t Stream) {
  return runtimeCall(__func__, [=] { return set(Address, Pitch, Value, Width, Rows, Stream); });
}

cudaChannelFormatDesc cudaCreateChannelDesc(int X, int Y, int Z, int W,
                                            cudaChannelFormatKind Format) {
  return {X, Y, Z, W, Format};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *Out, const cudaChannelFormatDesc *Format,
                              cudaExtent Extent, unsigned Flags) {
  return runtimeCall(__func__, [=] {
    const bool Layered = Flags & cudaArrayLayered;
    if (Format->f == cudaChannelFormatKindNone)
      return cudaErrorInvalidChannelDescriptor;
    if (!Extent.width || (Layered ? !Extent.depth : Extent.depth && !Extent.height))
      return cudaErrorInvalidValue;
    const std::size_t Size =
        elementSize(*Format) * Extent.width * atLeastOne(Extent.height) * atLeastOne(Extent.depth);
    *Out = new cudaArray{bindContext(), *Format, Extent, Flags, std::vector<char>(Size, Garbage)};
    state().Arrays.insert(*Out);
    return cudaSuccess;
  });
}
cudaError_t cudaFreeArray(cudaArray_t Array) {
  return runtimeCall(__func__, [=] {
    finishContext(bindContext());
    if (!state().Arrays.erase(Array))
      return cudaErrorInvalidResourceHandle;
    delete Array;
    return cudaSuccess;
  });
}
cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *Format, cudaExtent *Extent, unsigned *Flags,
                             cudaArray_t Array) {
  return runtimeCall(__func__, [=] {
    if (!state().Arrays.count(Array))
      return cudaErrorInvalidResourceHandle;
    *Format = Array->Format;
    *Extent = Array->Extent;
    *Flags = Array->Flags;
    return cudaSuccess;
  });
}
