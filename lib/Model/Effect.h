// The terms in which the API table, and users' own declarations, say what a call does to memory.
//
// As text, a call's effects are a list such as
//   allocate(to=*0, space=device, family=cudaFree, bytes=1) status
// Words.def lists the verbs and their keys.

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

/// The slots `current` and `own`, as constants: a framework's current stream, and one that a
/// library keeps to itself.
constexpr int64_t CurrentStream = -1, OwnStream = -2;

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

enum class Verb : uint8_t {
#define MEMSPACE_VERB(Name, Word, Required, Optional) Name,
#include "Model/Words.def"
};

struct Effect {
  Verb Action = Verb::Access;
  model::Space Space = Space::Unknown;
  model::Side Side = Side::Any;
  model::Side ToSide = Side::Any;
  model::Side FromSide = Side::Any;
  model::Mode Mode = Mode::ReadWrite;
  std::string Family;
#define MEMSPACE_SWITCH(Member, Key) bool Member = false;
#include "Model/Words.def"
#define MEMSPACE_SLOT(Member, Key) Slot Member;
#include "Model/Words.def"
};

/// Whose function it is.
enum class Api : uint8_t {
  Host,    ///< C, C++ or the operating system.
  Runtime, ///< The CUDA runtime.
  Driver,  ///< The CUDA driver.
  Library, ///< One of NVIDIA's libraries, Thrust and CUB among them.
  OpenCL,
  Hip,
  Declared, ///< The user's: from a model file, an annotation or the option memspace.Functions.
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
  /// How much of the function's name a header's macro has added, as in `cuMemFree_v2`.
  unsigned SuffixLength = 0;

  /// The first effect with this verb, or null.
  const Effect *find(Verb Action) const {
    for (const Effect &Each : Effects)
      if (Each.Action == Action)
        return &Each;
    return nullptr;
  }
};

} // namespace memspace::model

#endif // MEMSPACE_MODEL_EFFECT_H
