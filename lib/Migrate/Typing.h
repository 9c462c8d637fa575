// Decides which slots get a typed pointer, and of which space.
//
// Slots that must have one type form a group. Memory flows from allocations through the groups. A
// group is typed if it gets exactly one space, nothing stands in its way, and all that flows into
// it is typed. What flows out of it into a raw group is unwrapped, so a raw group spoils only those
// that come after it.

#ifndef MEMSPACE_MIGRATE_TYPING_H
#define MEMSPACE_MIGRATE_TYPING_H

#include "Migrate/Facts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Twine.h"
#include <optional>

namespace memspace::migrate {

class Typing {
public:
  explicit Typing(const Facts &Found);

  /// The space of a typed slot, and zero for a raw one.
  Spaces spaceOf(SlotId Id) const;
  /// Leaves a slot raw, with all that it flows into. Returns whether it was typed.
  bool block(SlotId Id, Position At, const llvm::Twine &Reason);
  /// The same for every slot that a chain of flows in either direction connects with it.
  void blockConnected(SlotId Id, Position At, const llvm::Twine &Reason);

  /// One slot of each typed group that has a slot in one of Files; sources before their sinks.
  std::vector<SlotId> typedGroups(const std::set<FileId> &Files) const;
  /// Why groups that hold GPU memory stay raw. Mere consequences of another are left out, as are
  /// the groups of a file that was not analysed.
  std::vector<std::pair<Position, std::string>> explain() const;

private:
  struct Flow {
    unsigned To;
    SlotId From;
    SlotId Sink;
    Position At;
  };
  struct Group {
    llvm::SmallVector<SlotId, 1> Members;
    std::vector<Flow> Outflows;
    std::vector<unsigned> Inflows;
    Spaces Holds = 0;
    SlotId Allocated = NoSlot; ///< A member that an allocation fills.
    std::optional<Obstacle> WhyRaw;
    bool IsConsequence = false;
  };

  void formGroups();
  void spreadSpaces();
  void blockByFacts();
  void blockByMembers(const Group &Checked, const std::set<SlotId> &Spelled);
  const Group *groupOf(SlotId Id) const;

  const Facts *Found;
  std::map<SlotId, unsigned> Index;
  std::vector<Group> Groups;
  std::vector<unsigned> Reached; ///< The groups that hold GPU memory, nearest allocations first.
  std::vector<SlotId> Undefined;
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_TYPING_H
