// What parsing learns of a project's pointers, in a form that needs no AST.
//
// A slot is one `*` in a written type, so `float **p` has two, and all instantiations of a template
// share theirs. Slots are named by their place, which lets the facts of many files simply be
// joined.

#ifndef MEMSPACE_MIGRATE_FACTS_H
#define MEMSPACE_MIGRATE_FACTS_H

#include "Finding/Finding.h"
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

/// The name of exactly one space, as in `device`.
llvm::StringRef spaceName(Spaces One);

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
  std::string Symbol;       ///< Set if another file may declare it again.
  bool IsFunction = false;  ///< It is a parameter or a result.
  bool IsDefined = true;    ///< Some file has the definition.
  bool IsDeduced = false;   ///< It follows its initialiser without being respelled.
  bool NeedsCaller = false; ///< It hands memory out of a function of which no call was seen.
};

/// Why a slot has to stay raw.
struct Obstacle {
  SlotId Slot = NoSlot;
  Position At;
  std::string Reason;
};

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
};

/// A pointer value, from the slots that it is read from to what consumes it. It stays typed if it
/// can. Otherwise each typed source is unwrapped.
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
  std::map<Position, Spelling> Spellings;       ///< By the start of the element type.
  std::vector<std::pair<SlotId, SlotId>> Twins; ///< Slots that must have one type.
  std::vector<Use> Uses;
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
