// The terms in which the API table, and users' own declarations, say what a call does to memory.
//
// As text, a call's effects are a list such as
//   allocate(to=*0, space=device, family=cudaFree, bytes=1) status
// Each verb and key is the name of an enumerator or member below, in lower case with hyphens.

#ifndef MEMSPACE_MODEL_EFFECT_H
#define MEMSPACE_MODEL_EFFECT_H

#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <string>

namespace memspace::model {

enum class Space : uint8_t {
  Unknown,
  Host, ///< Pageable: the heap, the stack and global variables.
  Pinned,
  Mapped,
  Device,
  Managed,
  Array,    ///< A CUDA array, known by its handle.
  ClBuffer, ///< An OpenCL memory object, known by its handle.
  ClMapping,
  ClShared, ///< OpenCL shared virtual memory.
};

/// Where an effect finds a value, or puts one. Arguments count from zero. A method's object is
/// argument zero, and a class passed by value is passed as its address. Using a slot is never a
/// fault: beyond the last argument or behind a null pointer, it is unknown and is not written.
struct Slot {
  enum KindType : uint8_t {
    None,
    Argument,  ///< `2`: argument Number.
    Pointee,   ///< `*2` or `*2+16`: the pointer-sized word Offset bytes into what it points to.
    Pointee32, ///< `*2+16:32`: the same for a 32-bit value.
    Result,    ///< `result`: what the call returns.
    Constant,  ///< `#4`: the integer Number.
  };
  KindType Kind = None;
  int64_t Number = 0;
  int64_t Offset = 0;

  explicit operator bool() const { return Kind != None; }
};

/// Who touches the memory behind a pointer, and so where it has to be.
enum class Side : uint8_t {
  Any,    ///< Either will do: unified addressing, or a cuBLAS scalar.
  Cpu,    ///< Host code dereferences it, as memcpy and fread do.
  Host,   ///< The call's name says host memory, as for the source of cuMemcpyHtoD.
  Device, ///< It must be reachable from the device.
  Kind,   ///< The copy's cudaMemcpyKind says.
  Symbol, ///< It names a __device__ variable.
  /// The slot is the memory type in a CUDA_MEMCPY2D or its kin. The coordinates come before that,
  /// and the host's and the device's pointer after it.
  Tagged,
};

enum class Mode : uint8_t { Read = 1, Write = 2, ReadWrite = 3 };

/// The members of Effect that each verb uses follow it, optional ones in brackets. Work is queued
/// if Stream is given, unless Blocking is given too and is not zero. A Stream that is no known
/// stream, such as a library's handle, could be any of them, so every wait covers it.
enum class Verb : uint8_t {
  /// To, Space, Family, [Bytes, Count, Flags, Stream, Zeroed, Pointer]. The size is Bytes times
  /// Count. Flags are those of cudaHostAlloc for pinned memory, cl_mem_flags for OpenCL, where
  /// Pointer is host_ptr. Family names the call that releases it, the same for interchangeable
  /// calls: free, delete, delete[], cudaFree, cudaFreeHost, cudaFreeArray, clSVMFree and so on.
  /// With [Pitch], each of the Count rows is padded, to a length that goes there. With [Pool], the
  /// pool decides the space.
  Allocate,
  Lend, ///< To, Space, Family: memory that lives as long as something that is not followed.
  /// Pointer, DeviceIf, Count: the host may now reach it, unless only one device is named.
  Grant,
  /// To, Flags (the cudaMemAllocationType), Value (the cudaMemLocationType).
  CreatePool,
  Release, ///< Pointer, Family, [Stream].
  Retain,  ///< Pointer: it may now be released more than once.
  /// [To, From], ToSide, FromSide, [Bytes, Count, Kind, Stream, Blocking, Event]. An end that is a
  /// CUDA array or cannot be followed is left out. For strided copies, Bytes is a lower bound.
  /// [Value] is the offset into a symbol or a cl_mem. OpenCL calls put their new event in Event.
  Copy,
  Fill,          ///< Pointer, Side, [Value, Bytes, Count, Stream, Blocking].
  Access,        ///< Pointer, Side, Mode, [Bytes, Count, Stream, DeviceIf, End].
  Escape,        ///< Pointer, [Contents, Borrowed]: the call keeps it, or may release it.
  Output,        ///< Pointer: what it points to becomes unknown. This counts as no access.
  Alias,         ///< To, Pointer: the call hands back the pointer that it was given.
  Inspect,       ///< Pointer: the program asks which space it is in.
  Register,      ///< Pointer, Bytes, Flags.
  Unregister,    ///< Pointer.
  DeviceAddress, ///< To, Pointer: the device's address for page-locked memory.
  SymbolAddress, ///< To, Pointer: the address of a __device__ variable.
  /// Function, Pointer (the array of argument addresses), [Stream]. With From instead of Pointer,
  /// the call's own arguments from that one on are those addresses.
  Launch,
  CreateStream, ///< To, [Flags]; bit 0 of Flags means non-blocking.
  CreateEvent,  ///< To.
  Record,       ///< Event, Stream.
  StreamWait,   ///< Stream, Event, [Count]; with Count, Event is the first of an array.
  /// [Stream or Event, Count]; with neither, the host waits for everything, or with [OneDevice] for
  /// the current device. With [UnlessPooled], not if that is null or stream-ordered memory.
  Wait,
  RunGraph,     ///< A graph runs, and may allocate again at the addresses that it has released.
  Query,        ///< Stream or Event: success counts as a wait.
  Capture,      ///< Stream: work on it is recorded into a graph instead of run.
  EndCapture,   ///< Stream.
  Callback,     ///< Function, Pointer (its last argument), Stream.
  Thread,       ///< Function, Pointer (its one argument).
  SetDevice,    ///< [Value]; without it, some unknown device.
  GetDevice,    ///< To.
  GetAttribute, ///< To, Value (the cudaDeviceAttr or CUdevice_attribute).
  DeviceHandle, ///< To, Value: the CUdevice of an ordinal.
  EnablePeer,
  ResetDevice,
  CreateContext,   ///< To, [Value] (the device). The context becomes current.
  PrimaryContext,  ///< To, Value (the device).
  SetContext,      ///< Value.
  PushContext,     ///< Value.
  PopContext,      ///< [To].
  GetContext,      ///< To.
  DestroyContext,  ///< Value.
  NeedContext,     ///< The call fails on a thread that has no context, unless it names a stream.
  MakeContext,     ///< The call gives the thread a context if it has none.
  ClCreateQueue,   ///< To, [Flags] (properties as a bit field), [Pointer] (or as a list).
  ClCreateProgram, ///< To, Pointer (the array of source strings).
  ClCreateKernel,  ///< To, From (the program), Pointer (the kernel's name).
  ClSetArgument,   ///< Function (the kernel), Value (the index), Pointer (the buffer or address).
  ClLaunch,        ///< Function, Stream, [Event].
  ClMap,       ///< To, From (the buffer), Flags, Stream, Blocking, [Value (offset), Bytes, Event].
  ClUnmap,     ///< From (the buffer), Pointer, Stream.
  ClMapShared, ///< Pointer, Flags, Stream, Blocking.
  ClUnmapShared, ///< Pointer, Stream.
};

struct Effect {
  Verb Action = Verb::Access;
  model::Space Space = Space::Unknown;
  model::Side Side = Side::Any;
  model::Side ToSide = Side::Any;
  model::Side FromSide = Side::Any;
  model::Mode Mode = Mode::ReadWrite;
  bool Zeroed = false;
  /// The pointers of an Access or Copy may be null or unset, and are then not used.
  bool Optional = false;
  /// Only the pointers stored in the block escape, not the block itself.
  bool Contents = false;
  /// GPU memory stays the caller's to release.
  bool Borrowed = false;
  bool OneDevice = false;
  std::string Family;
  Slot To, From, Pointer, Bytes, Count, Flags, Kind, Value, Function, Stream, Event, Blocking;
  /// Side is Device if this handle is known to be 1, as the row that creates it arranges.
  Slot DeviceIf;
  Slot Pitch, Pool, UnlessPooled;
  Slot End; ///< Of the range that starts at Pointer.
};

/// Whose function it is.
enum class Api : uint8_t {
  Host,    ///< C, C++ or the operating system.
  Runtime, ///< The CUDA runtime.
  Driver,  ///< The CUDA driver.
  Library, ///< One of NVIDIA's libraries, Thrust and CUB among them.
  OpenCL,
  Declared, ///< The user's, with an annotation or an entry in the option memspace.Functions.
};

/// All that a call does to the memory that the analyser tracks. Arguments that no effect names
/// do not escape, though the integers behind pointers to non-const may change.
struct CallModel {
  llvm::SmallVector<Effect, 1> Effects;
  /// `status`: the call returns zero for success, and if it fails it has allocated nothing.
  bool ReturnsStatus = false;
  /// `status(to=*4:32)`: it puts such a status here instead, as clCreateBuffer does.
  Slot StatusTo;
  /// `inputs`: not even the integers change, as for printf.
  bool HasOnlyInputs = false;
  model::Api Api = Api::Host;
  /// Set for calls of CUDA, OpenCL and their libraries, and for users' declarations that deal with
  /// more than pageable memory.
  bool IsGpuCall = false;
  /// It was found by a pattern, which a function of the user's may fit by chance.
  bool IsByPattern = false;
  /// Only the start of the name was recognised, so the effects are what it may do at most.
  bool IsFallback = false;
};

} // namespace memspace::model

#endif // MEMSPACE_MODEL_EFFECT_H
