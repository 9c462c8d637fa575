// Calls that the front end makes up and the engine carries out. Their names cannot occur in C++.

#ifndef MEMSPACE_IR_INTRINSICS_H
#define MEMSPACE_IR_INTRINSICS_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace memspace::ir {

enum class Intrinsic : uint8_t {
  Storage,        ///< (bytes, Tag): memory that a container owns.
  Resize,         ///< (storage, bytes): a container grows in place, so its iterators stay good.
  Discard,        ///< (storage): the container is done with it.
  Keep,           ///< (): storage that lives as long as the program.
  Scramble,       ///< (pointer): the contents are rearranged in ways that are not modelled.
  IsPrivate,      ///< (pointer): whether all code that can reach the memory is visible.
  Doubt,          ///< (): a value that the program knows and the analyser has lost.
  MayThrow,       ///< (): not zero if the code that follows throws.
  Spawn,          ///< (function, argument): runs a thread.
  BeginThread,    ///< (is a parallel loop): what follows runs on a new thread...
  EndThread,      ///< (is a parallel loop): ...up to here.
  PageableAccess, ///< (): the program asks whether the device can reach pageable memory.
  Adopt,          ///< (pointer, Tag): a raw pointer becomes a typed one.
  Certain,        ///< (condition): whether it is known to hold. This splits no path.
  TextKey,        ///< (string): a number that is the same for the same text.
  FindKey,        ///< (begin, end, stride, key, key size): an entry's index, or a KeySearch.
  MayWrite,       ///< (stand-in, address, bytes, may assign): with no model, it may change these.
  MayExit,        ///< (stand-in): with no model, that the path goes on is a doubtful choice.
  MayBeCaught,    ///< (): whether a caller that is out of sight could catch an exception.
  Unwound,        ///< (): the exception has left the function, and the program may go on.
  Coordinate,     ///< (Geometry): one coordinate of it.
};

enum KeySearch : int8_t { KeyIsAbsent = -1, KeyIsUndecided = -2 };

enum class Geometry : uint8_t { ThreadIndex, BlockIndex, BlockSize, GridSize };

/// The space that a type promises.
enum class Tag : uint8_t { Host, Pinned, Mapped, Device, Managed };

inline constexpr llvm::StringLiteral IntrinsicNames[] = {
    "memspace.storage",       "memspace.resize",     "memspace.discard",
    "memspace.keep",          "memspace.scramble",   "memspace.is-private",
    "memspace.doubt",         "memspace.may-throw",  "memspace.spawn",
    "memspace.begin-thread",  "memspace.end-thread", "memspace.pageable-access",
    "memspace.adopt",         "memspace.certain",    "memspace.text-key",
    "memspace.find-key",      "memspace.may-write",  "memspace.may-exit",
    "memspace.may-be-caught", "memspace.unwound",    "memspace.coordinate"};

inline llvm::StringRef nameOf(Intrinsic Which) {
  return IntrinsicNames[static_cast<unsigned>(Which)];
}

inline std::optional<Intrinsic> intrinsicNamed(llvm::StringRef Name) {
  if (Name.starts_with("memspace."))
    for (unsigned I = 0; I < std::size(IntrinsicNames); ++I)
      if (IntrinsicNames[I] == Name)
        return static_cast<Intrinsic>(I);
  return std::nullopt;
}

} // namespace memspace::ir

#endif // MEMSPACE_IR_INTRINSICS_H
