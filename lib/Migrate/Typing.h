// Decides which slots get a typed pointer.
//
// A group with one candidate space is typed unless something stands in its way. What flows from a
// typed group into a raw one is unwrapped. What flows the other way is adopted if its space is
// known well enough, and otherwise keeps the group that it flows into raw as well.

#ifndef MEMSPACE_MIGRATE_TYPING_H
#define MEMSPACE_MIGRATE_TYPING_H

#include "Migrate/Groups.h"
#include "llvm/ADT/Twine.h"
#include <memory>

namespace memspace::migrate {

class Typing {
public:
  explicit Typing(const Facts &Found);

  /// The space of a typed slot, and zero for a raw one.
  Spaces spaceOf(SlotId Id) const;
  /// What a slot may hold, whether it is typed or not.
  Spaces holds(SlotId Id) const { return groupOf(Id).Holds; }
  /// Whether a use with a typed sink has a value that is typed throughout.
  bool arrivesTyped(const Use &Each) const;
  /// Why the raw value of such a use is taken to be of its sink's space, as a clause.
  std::string evidenceFor(const Use &Each) const;

  /// Leaves a slot raw, with all that cannot adopt it. Returns whether it was typed.
  bool block(SlotId Id, Position At, const llvm::Twine &Reason);
  /// The same for a slot with a fault and for all that flows into it. Nothing adopts these.
  void blockFaulty(SlotId Id, Position At, const llvm::Twine &Reason);
  /// Leaves raw the groups whose adoptions would make no launch, copy or release safer.
  void dropIdleAdoptions();

  /// One slot of each typed group that has a slot in one of Files; sources before their sinks.
  std::vector<SlotId> typedGroups(const std::set<FileId> &Files) const;
  /// Why groups that hold GPU memory stay raw. Mere consequences of another are left out, as are
  /// the groups of a file that was not analysed.
  std::vector<std::pair<Position, std::string>> explain() const;

private:
  struct Verdict {
    std::optional<Obstacle> WhyRaw;
    bool IsConsequence = false;
    bool IsFaulty = false;
  };

  const Group &groupOf(SlotId Id) const { return Graph->groups()[Graph->indexOf(Id)]; }
  void blockByFacts();
  void blockByMembers(const Group &Checked, const std::set<SlotId> &Spelled);
  void blockByInflows(const Group &Checked);
  bool mayAdopt(Spaces Carried, bool IsInferred, const Group &Sink) const;
  /// Why the sink of Each cannot be typed as things stand. Empty if it can.
  std::string whyNotAdopted(const Use &Each) const;
  void blockConsequences(unsigned Blocked);

  const Facts *Found;
  std::shared_ptr<const GroupGraph> Graph;
  std::vector<Verdict> Verdicts; ///< By group.
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_TYPING_H
