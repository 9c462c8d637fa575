// What parsing learns of a project's pointers, in a form that needs no AST.
//
// A slot is one `*` in a written type, so `float **p` has two, and all instantiations of a template
// share theirs. Slots are named by their place, which lets the facts of many files simply be
// joined.

#ifndef MEMSPACE_MIGRATE_FACTS_H
#define MEMSPACE_MIGRATE_FACTS_H

#include "Finding/Finding.h"
#include "Model/Operations.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace memspace::migrate {

using FileId = uint64_t;
using SlotId = uint64_t;
/// A pointer whose type cannot be rewritten, such as a library's parameter.
inline constexpr SlotId NoSlot = 0;

struct Position {
  FileId File = 0;
  unsigned Offset = 0;

  friend bool operator<(Position A, Position B) {
    return std::tie(A.File, A.Offset) < std::tie(B.File, B.Offset);
  }
};

struct Span {
  Position Begin;
  unsigned End = 0;

  bool contains(Position At) const {
    return At.File == Begin.File && Begin.Offset <= At.Offset && At.Offset < End;
  }
  friend bool operator<(Span A, Span B) {
    return std::tie(A.Begin, A.End) < std::tie(B.Begin, B.End);
  }
};

FileId fileId(llvm::StringRef RealPath);
/// Salt tells apart the slots that share a place, as the levels of an `auto` do.
SlotId slotId(Position At, uint64_t Salt = 0);

/// A set of memory spaces.
using Spaces = uint8_t;
inline constexpr Spaces Device = 1, Pinned = 2, Mapped = 4, Managed = 8;
inline constexpr Spaces HostReachable = Pinned | Mapped | Managed;
inline constexpr Spaces DeviceReachable = Device | Mapped | Managed;
inline constexpr Spaces AnySpace = HostReachable | DeviceReachable;
/// What else a pointer may hold. Neither is ever made its type.
inline constexpr Spaces Pageable = 16, UnknownSpace = 32;

/// A set of things that code does with a pointer, as far as they tell of its space.
using Demands = uint8_t;
inline constexpr Demands OnDevice = 1, OnHost = 2;
inline constexpr Demands Opaque = 4; ///< It goes to code of which nothing is known.
inline constexpr Demands Stored = 8; ///< It is kept in a field or a global, or returned.

/// Names a variable, a field or a call, both in the AST and in the IR. Zero names nothing.
using FlowKey = uint64_t;

/// The name of exactly one space, as in `device`.
llvm::StringRef spaceName(Spaces One);
/// The library's function that gives a raw pointer the type of that space.
std::string adopterOf(Spaces One);

struct TextEdit {
  Position At;
  unsigned Length = 0;
  std::string Text;
  int Order = 0; ///< Sorts insertions at one place, so that wrappers nest.

  auto key() const { return std::tie(At, Length, Order, Text); }
  friend bool operator<(const TextEdit &A, const TextEdit &B) { return A.key() < B.key(); }
  friend bool operator==(const TextEdit &A, const TextEdit &B) { return !(A < B) && !(B < A); }
};

/// By file; sorted, and without overlaps.
using EditPlan = std::map<FileId, std::vector<TextEdit>>;

/// Edits that belong together. They are impossible if any lies in a macro's body.
struct Rewrite {
  std::vector<TextEdit> Edits;
  bool Possible = true;

  static Rewrite impossible() { return {{}, false}; }
  bool isEmpty() const { return Possible && Edits.empty(); }
  Rewrite &operator+=(const Rewrite &More);
};

struct Slot {
  enum ReachKind : uint8_t { Local, Member, Global };
  std::string Name; ///< For messages, as in `'out' of 'scale'`.
  Position At;
  std::string Identifier; ///< By which other code gets at it: its own name, or its function's.
  ReachKind Reach = Local;
  bool IsLinked = false;    ///< Another file may declare it again.
  bool IsFunction = false;  ///< It is a parameter or a result.
  bool IsDefined = true;    ///< Some file has the definition.
  bool IsDeduced = false;   ///< It follows its initialiser without being respelled.
  bool NeedsCaller = false; ///< It hands memory out of a function of which no call was seen.
  bool IsResult = false;
  bool IsVirtual = false; ///< Overriders that are out of sight may depend on its type.
  FlowKey Key = 0;        ///< If it is the whole of a variable or a field.
  std::string Declarable; ///< The name by which a user declares its space, if there is one.
};

/// Why a slot has to stay raw.
struct Obstacle {
  SlotId Slot = NoSlot;
  Position At;
  std::string Reason;
};

/// In a requirement's edit, it stands for the name of the slot's space.
inline constexpr llvm::StringRef SpaceMark = "\1";

/// An edit that a slot needs if it is typed, and why the slot stays raw if that cannot be made.
struct Requirement {
  Obstacle Otherwise;
  Rewrite Change;
};

/// A read of a slot.
struct Source {
  SlotId Slot = NoSlot;
  Position At;
  /// Its text, which expansions and instantiations share. Nothing if that is in a macro's body.
  std::optional<Span> Written;
  Rewrite Unwrap;        ///< Makes the value raw again.
  Spaces RawAlready = 0; ///< Where the expression around it needs no Unwrap.
  FlowKey Key = 0;
};

/// The part of a value that is read from no slot, and so is raw.
struct Foreign {
  Spaces Holds = 0; ///< Zero if there is no such part.
  FlowKey Key = 0;
  bool IsUnwrapped = false; ///< The user has called get() for it.

  explicit operator bool() const { return Holds != 0; }
};

/// A pointer value, from the slots that it is read from to what consumes it. It stays typed if it
/// can. Otherwise each typed source is unwrapped, and for a typed sink the whole is adopted.
struct Use {
  llvm::SmallVector<Source, 1> Sources;
  Position At;
  SlotId Sink = NoSlot; ///< The slot that it is stored in, if any.
  Spaces Accepts = 0;   ///< Without a sink: the spaces in which it may stay typed.
  Spaces Refuses = 0;   ///< The spaces for which this use is a fault.
  llvm::StringRef Fault;
  Rewrite KeepTyped;
  /// A copy's other side, if its elements differ, so that only one side may stay typed.
  SlotId Rival = NoSlot;
  Foreign Other;
  Demands Needs = 0;
  std::string WhyRaw;        ///< Without a sink: why a typed source would be unwrapped.
  std::optional<Span> Whole; ///< With a sink: the text of the value, if it could be adopted.
  bool AddsConst = false;    ///< The sink is a `const T *` from which T is deduced.
  bool IsInPlace = false;    ///< It is stored through a cast of the sink's address, with no edit.
  bool EndsInGet = false;    ///< KeepTyped has a get() of its own.
  uint64_t Operand = 0;      ///< The identity of the Operand that it is, if any.
};

/// An argument of a launch, a copy or a release that is or holds a pointer.
struct Operand {
  OperationKind Kind = OperationKind::Launch;
  Position At;                        ///< Of the call.
  uint64_t Call = 0, Identity = 0;    ///< The same for all instantiations.
  llvm::SmallVector<SlotId, 1> Slots; ///< They all have to be typed for it to be checked.
  bool IsTypedAlready = false;        ///< It has a part that is.
  bool HasRawPart = false;            ///< Then it is never checked.
  bool IsHostSide = false;            ///< Of a copy. It counts only if it holds GPU memory.
};

/// A call that stores a pointer to GPU memory.
struct Allocation {
  SlotId Slot = NoSlot;
  Position At;
  uint64_t Identity = 0; ///< The same for all instantiations of one call.
  Spaces Space = 0;
  bool IsNewMemory = true; ///< Otherwise it only yields an address, and is not counted.
  bool IsTyped = false;    ///< It was migrated before.
  std::string WhyNoSlot;
};

/// A mention of a slot in code that one file's AST does not show.
struct Doubt {
  Obstacle Cause;
  /// A place in the branch that the doubt is about. Without one, it is about the mention itself.
  std::optional<Position> Skipped;
};

/// How a declaration or a type is written. The offsets are in one file.
struct Spelling {
  struct Star {
    SlotId Slot = NoSlot;
    unsigned End = 0; ///< After its qualifiers.
    bool IsConst = false;
  };
  struct Declarator {
    unsigned Comma = 0; ///< The one before it.
    unsigned Begin = 0;
    llvm::SmallVector<Star, 2> Stars;
  };
  unsigned Begin = 0; ///< Of specifiers such as `static`.
  unsigned ElementEnd = 0;
  bool CanSplit = true;
  llvm::SmallVector<Declarator, 1> Declarators;
};

/// The offsets at which a file may come to include the library.
struct IncludeWindow {
  static constexpr unsigned End = std::numeric_limits<unsigned>::max();
  unsigned Earliest = 0; ///< Before this, some header would see other macros than it does.
  unsigned Latest = End; ///< From here on, a macro of the user's may break the library.
  std::string Cause;     ///< Of Earliest, as in `'X' is defined in main.cpp`.

  void narrow(const IncludeWindow &Other);
};

struct SourceFile {
  std::string Path;
  std::string Text;
  std::string WhyFrozen;   ///< If set, the file is not edited. Completes "the file ...".
  bool IsAnalysed = false; ///< Some unit that reads it was analysed in full.
  IncludeWindow Window;
};

struct Facts {
  std::map<FileId, SourceFile> Files;
  std::map<SlotId, Slot> Slots;
  std::map<Position, Spelling> Spellings;              ///< By the start of the element type.
  std::vector<std::pair<SlotId, SlotId>> Twins;        ///< Slots that must have one type.
  std::vector<std::pair<std::string, SlotId>> Symbols; ///< By which other files declare them.
  std::vector<Use> Uses;
  std::vector<Operand> Operands;
  std::set<Position> Calls; ///< The launches, copies and releases that some AST shows.
  std::vector<Allocation> Allocations;
  std::vector<Obstacle> Obstacles;
  std::vector<Requirement> Requirements;
  std::vector<Doubt> Doubts;
  /// The slots stored in each struct without a constructor, by any of its names. Code that has an
  /// object of it depends on them without naming them: it may fill it with braces, or be a global.
  std::map<std::string, std::set<SlotId>> PlainStructs;
  std::set<Span> Quoted;                   ///< The arguments that macros turn into strings.
  std::set<Position> Seen;                 ///< Mentions that some AST does show.
  std::map<FileId, std::set<Span>> Parsed; ///< The text that some unit does not skip.
  std::map<FlowKey, Spaces> Inferred;      ///< What lib/Flow is sure of, over all programs.
  std::set<std::string> TypedNames;  ///< The declarable names of pointers that are typed already.
  std::map<SlotId, Spaces> Declared; ///< What the user says.

  void absorb(Facts Other);
  bool isParsed(Position At) const;
  /// Whether some other unit checks the code.
  bool isResolved(const Doubt &Raised) const;
  bool isAnalysed(llvm::StringRef RealPath) const;
  /// Needs the text of the files. It is empty for a place in none of them.
  Location locate(Position At) const;
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_FACTS_H
