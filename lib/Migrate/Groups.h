// Joins the slots that must have one type into groups, and works out the space that each could get.
//
// Spaces flow forwards from allocations, from lib/Flow's answers and from the user's declarations.
// Demands flow backwards from uses. A group that gets one space can be typed. So can one that also
// gets unknown values, if all that is ever done with it is done on the device.

#ifndef MEMSPACE_MIGRATE_GROUPS_H
#define MEMSPACE_MIGRATE_GROUPS_H

#include "Migrate/Facts.h"

namespace memspace::migrate {

/// One source of a use that has a sink.
struct Edge {
  const Use *By;
  const Source *From;
  unsigned To;
};

struct Group {
  llvm::SmallVector<SlotId, 1> Members;
  std::vector<const Use *> Inflows;
  std::vector<Edge> Outflows;
  SlotId Allocated = NoSlot; ///< A member that an allocation fills.
  SlotId Undefined = NoSlot; ///< A member whose definition was not seen.
  Spaces Own = 0;            ///< What it gets other than from its inflows.
  Spaces Holds = 0;
  Spaces Declared = 0;
  Demands Needs = 0; ///< Its own, and those of all that it flows into.
  /// It is device memory by its uses, though not all that flows into it is known to be.
  bool IsDeviceByUse = false;
  bool IsLocal = true;
  bool IsSetElsewhere = false; ///< It is a field or a global that nothing in sight sets.
  bool HasOperand = false;     ///< A launch, a copy or a release is given it.

  /// The GPU spaces that it may be given as a type. It can be typed if there is exactly one.
  Spaces candidate() const {
    return Declared ? Declared : IsDeviceByUse ? Device : Spaces(Holds & AnySpace);
  }
};

class GroupGraph {
public:
  explicit GroupGraph(const Facts &Found);

  const std::vector<Group> &groups() const { return Groups; }
  /// The groups with a candidate, nearest their origins first.
  const std::vector<unsigned> &reached() const { return Reached; }
  std::optional<unsigned> find(SlotId Id) const;
  unsigned indexOf(SlotId Id) const { return Index.at(Id); }

  /// What a read gives to its sink.
  Spaces carried(const Source &From) const;
  /// The same for the part of a use that is read from no slot.
  Spaces carriedBesides(const Use &Each) const;
  Spaces inferred(FlowKey Key) const;

private:
  void join();
  void connect();
  void spreadDemands();
  void spreadSpaces();

  const Facts &Found;
  std::map<SlotId, unsigned> Index;
  std::vector<Group> Groups;
  std::vector<unsigned> Reached;
  std::vector<Spaces> Unrefined; ///< Holds, before any read was narrowed. Empty at first.
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_GROUPS_H
