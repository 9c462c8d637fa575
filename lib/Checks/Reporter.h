// Judges which faults on single paths hold for the program. There is one for each entry point.

#ifndef MEMSPACE_CHECKS_REPORTER_H
#define MEMSPACE_CHECKS_REPORTER_H

#include "Checks/Analysis.h"
#include "Checks/CallChain.h"
#include "Engine/Events.h"
#include "llvm/ADT/DenseSet.h"
#include <map>
#include <set>

namespace memspace::checks {

/// What one change would mend, if a check's faults tend to come in floods.
enum class SharedCause : uint8_t {
  None,
  Block,     ///< The memory should be allocated in another space.
  FirstNote, ///< A wait is missing after that work, or that context ends too soon.
};

/// The part of a fault that outlives its entry.
struct FaultRecord {
  llvm::StringRef Check;
  Level Severity = Level::Warning;
  std::string Message, NeverReleased, Subject;
  const engine::Site *Where = nullptr, *Lost = nullptr;
  const engine::ObjectInfo *Block = nullptr;
  SharedCause Shares = SharedCause::None;
  bool OncePerBlock = false, IsCause = false, IsConsequence = false;
  bool YieldsToVindication = false, IsDoubted = false;
  std::vector<Note> Story;
  const engine::Site *FirstNote = nullptr;
  std::vector<Edit> Suggestions;
};

/// Something wrong on one path. Whether it is reported depends on the other paths.
class Fault : FaultRecord {
public:
  Fault &sharing(SharedCause Cause);
  /// Adds a step to the story, between the allocation and the fault.
  Fault &note(const engine::Site *Where, std::string Message);
  /// Suggests an edit. Whether --fix applies it is for decideFixes to say.
  Fault &fix(ir::Place Where, llvm::StringRef Original, llvm::StringRef Replacement);
  /// Further faults of this check on the same block are shown as notes of the first.
  Fault &oncePerBlock();
  /// Choices before this time, which is otherwise that of the allocation, cannot explain it away.
  Fault &since(engine::Time Start);
  /// The same from the time at which some work was queued. A path that skips the work only because
  /// its sizes are empty or invalid does not explain the fault away either.
  Fault &sinceQueued(const engine::Task &Earlier, const engine::Symbols &Numbers);
  /// The same as `since`, but only if every path to the instruction has the fault.
  Fault &sinceIfOnAllPaths(engine::Time Start);
  /// A choice that the analyser could not follow explains it away only if the other way also
  /// deals with the block. That is so for a flag that says which space a block is in.
  Fault &unlessHandledOtherwise();
  /// No other kind of memory reaches this release, so no choice can be between two kinds. Only a
  /// right release of the block explains it away, as with a pointer whose kind is inferred.
  Fault &ofOnlyKind();
  /// It is dropped if its check vindicates the instruction on any path.
  Fault &unlessVindicated();
  /// Names the block that the fault is about, if the pointer does not point to it.
  Fault &causedBy(const engine::ObjectInfo &Allocation);
  /// It counts in the code that handles a failed call too, which is otherwise not judged.
  Fault &evenAfterFailure();
  /// One mistake gives one finding: a consequence is not shown beside another check's cause for
  /// the same allocation or, where the cause has none, for a pointer of the same name.
  Fault &asCause();
  Fault &asConsequence();
  /// Makes it a leak. Never replaces its message if no path releases such a block.
  Fault &lostAt(const engine::Site &Loss, std::string Never);

private:
  friend class Reporter;
  /// What it takes to withhold a fault that is on every path at its site.
  enum Excuse : uint8_t {
    AnyDoubt,
    UseOnOtherBranch, ///< A doubt, whose other way deals with the block rightly.
    RightRelease,     ///< Some path of the entry releases the block rightly.
  };
  Excuse excuse() const;
  bool isLike(const Fault &Other) const {
    return Check == Other.Check && Position == Other.Position;
  }

  const engine::State *Path = nullptr;
  const engine::ObjectInfo *Inferred = nullptr; ///< Block, if the fault rests on its inferred kind.
  unsigned Position = 0;
  engine::ObjectId BlockId = 0;
  engine::Time Since = 0, SinceIfOnAllPaths = 0;
  bool IsMuted = false, IsExact = false, NeedsAlternative = false;
  bool CountsAfterFailure = false, IsRelease = false, IsOfOnlyKind = false;
  bool Holds = false;           ///< By the paths at its site alone.
  engine::SymbolId Failure = 0; ///< That of its path.
  /// The doubtful choices that all paths to it have made.
  std::vector<engine::Constraint> Doubts;
  /// The choices by which the path had anything to queue. Empty if a later one may be tied to them.
  llvm::SmallVector<engine::SymbolId, 2> SizeChecks;
};

/// What one entry has seen that bears on the faults of others.
struct SharedFacts {
  llvm::DenseSet<const engine::Site *> Released;                     ///< By allocation.
  std::map<const ir::Instruction *, const engine::Site *> UsedLater; ///< By release.
  std::set<Location> Withheld;
  std::set<std::pair<llvm::StringRef, const ir::Instruction *>> Vindicated;
};

/// The outcome of one entry. It outlives that entry's store.
struct Verdicts {
  std::vector<FaultRecord> Accepted;
  std::map<const engine::ObjectInfo *, engine::ObjectInfo> Blocks; ///< Copies, for the faults.
  SharedFacts Facts;
};

class Reporter {
public:
  Fault &add(llvm::StringRef Check, Level Severity, const engine::Event &At,
             const engine::Subject &Target, std::string Message);
  /// The instruction is right as it stands on some path, so no edit of it is certainly right.
  void vindicate(llvm::StringRef Check, const engine::Site &Where);
  /// Remembers under which doubtful choices a block is used.
  void noteUse(const engine::Event &At, const engine::Subject &Target, bool IsRelease);
  void noteRelease(const engine::ObjectInfo &Block);
  /// A path goes on to use a block that an earlier call failed to release.
  void noteLaterUse(const engine::Site &Release, const engine::Site &Later);
  /// Judges the faults of one instruction against all the paths that ran it.
  void settle(const engine::Memory &Store, const engine::States &Paths);
  /// Reports the fault that was added last, whatever other paths do.
  void acceptLast();
  /// At the end of the entry, while its store is alive.
  Verdicts finish();

private:
  void findDoubts(Fault &Candidate, const engine::Memory &Store) const;
  llvm::SmallVector<const engine::State *> soundPaths(const Fault &Candidate,
                                                      const engine::States &Paths) const;
  bool hasNothingToQueue(const engine::State &Other, const Fault &Candidate,
                         const engine::Memory &Store) const;
  bool holds(const Fault &Candidate, const engine::Memory &Store,
             const engine::States &Paths) const;
  bool isHandledOtherwise(const Fault &Doubted) const;
  void withhold(const Fault &Doubted);
  void accept(const Fault &Accepted);

  std::deque<Fault> Candidates;
  std::vector<Fault> Deferred;
  /// A use of a block on a path that has made a choice.
  struct Use {
    engine::ObjectId Block = 0;
    /// For a release, whatever the choices, the status of the call that has failed, or zero.
    engine::SymbolId Choice = 0;
    engine::Range Taken;
  };
  std::vector<Use> Uses; ///< Of the instruction that is being run.
  std::map<std::pair<engine::ObjectId, engine::SymbolId>, std::vector<engine::Range>> SoundUses;
  const ir::Instruction *LastRelease = nullptr;
  Verdicts Judged;
};

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_REPORTER_H
