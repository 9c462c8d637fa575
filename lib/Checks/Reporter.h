// Turns faults on single paths into findings that hold for the program.

#ifndef MEMSPACE_CHECKS_REPORTER_H
#define MEMSPACE_CHECKS_REPORTER_H

#include "Checks/Analysis.h"
#include "Engine/Events.h"
#include <map>
#include <set>

namespace memspace::checks {

Location locationOf(const engine::Unit &Home, ir::Place Where);
/// Of the innermost step that is the user's own code.
Location locationOf(const engine::Site &Where);

/// Something wrong on one path. Whether it is reported depends on the other paths.
class Fault {
public:
  /// Adds a step to the story, between the allocation and the fault.
  Fault &note(const engine::Site *Where, std::string Message);
  Fault &fix(ir::Place Where, llvm::StringRef Original, llvm::StringRef Replacement);
  /// Further faults of this check on the same block become notes of the first.
  Fault &oncePerBlock();
  /// Choices before this time, which is otherwise that of the allocation, cannot explain it away.
  Fault &since(engine::Time Start);
  /// A choice that the analyser could not follow explains it away only if the other way also
  /// deals with the block. That is so for a flag that says which space a block is in.
  Fault &unlessHandledOtherwise();
  /// Names the block that the fault is about, if the pointer does not point to it.
  Fault &causedBy(const engine::ObjectInfo &Allocation);
  /// It counts in the code that handles a failed call too, which is otherwise not judged.
  Fault &evenAfterFailure();
  /// One mistake gives one finding: a consequence is dropped if another check reports a cause for
  /// the same allocation or, where the cause has none, for a pointer of the same name.
  Fault &asCause();
  Fault &asConsequence();

private:
  friend class Reporter;
  bool isLike(const Fault &Other) const {
    return Check == Other.Check && Position == Other.Position;
  }

  llvm::StringRef Check;
  Level Severity = Level::Warning;
  std::string Message, Subject;
  const engine::State *Path = nullptr;
  const engine::Site *Where = nullptr;
  const engine::ObjectInfo *Block = nullptr;
  unsigned Position = 0;
  engine::ObjectId BlockId = 0;
  engine::Time Since = 0;
  bool OncePerBlock = false, IsMuted = false, IsExact = false, NeedsAlternative = false;
  bool CountsAfterFailure = false, IsCause = false, IsConsequence = false;
  /// The doubtful choices that all paths to it have made.
  std::vector<engine::Constraint> Doubts;
  std::vector<Note> Story;
  std::vector<Edit> Fixes;
};

class Reporter {
public:
  Fault &add(llvm::StringRef Check, Level Severity, const engine::Event &At,
             const engine::Subject &Target, std::string Message);
  /// The instruction is right as it stands on some path, so no edit of it is certainly right.
  void vindicate(llvm::StringRef Check, const engine::Site &Where);
  /// Remembers under which doubtful choices a block is used.
  void noteUse(const engine::Event &At, const engine::Subject &Target);
  /// Judges the faults of one instruction against all the paths that ran it.
  void settle(const engine::Memory &Store, const engine::States &Paths);
  /// Reports the fault that was added last, whatever other paths do.
  void acceptLast();
  std::vector<Finding> finish();
  std::vector<Finding> finish(const engine::Program &) { return finish(); }

private:
  struct Entry {
    Finding Result;
    const engine::Site *Where = nullptr, *Allocated = nullptr;
    bool IsCause = false, IsConsequence = false;
  };
  void findDoubts(Fault &Candidate, const engine::Memory &Store) const;
  bool holds(const Fault &Candidate, const engine::Memory &Store,
             const engine::States &Paths) const;
  bool isHandledOtherwise(const Fault &Doubted) const;
  static bool explains(const Entry &Cause, const Entry &Other);
  void accept(const Fault &Accepted);
  void extend(Entry &Existing, const Fault &Another);

  std::deque<Fault> Candidates;
  std::vector<Fault> Deferred;
  std::map<std::pair<engine::ObjectId, engine::SymbolId>, std::vector<engine::Range>> UsedUnder;
  std::vector<Entry> Entries;
  std::map<std::tuple<llvm::StringRef, Location, std::string>, size_t> ByPlace;
  std::map<std::pair<llvm::StringRef, const engine::ObjectInfo *>, size_t> ByBlock;
  std::set<std::pair<llvm::StringRef, const ir::Instruction *>> Vindicated;
};

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_REPORTER_H
