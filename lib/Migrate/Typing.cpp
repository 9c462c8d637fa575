#include "Migrate/Typing.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace memspace::migrate {

Typing::Typing(const Facts &Found)
    : Found(&Found), Graph(std::make_shared<GroupGraph>(Found)), Verdicts(Graph->groups().size()) {
  blockByFacts();
}

static std::string listSpaces(Spaces Set) {
  SmallVector<StringRef> Names;
  for (const Spaces One : {Device, Pinned, Mapped, Managed})
    if (Set & One)
      Names.push_back(spaceName(One));
  return join(Names, " and ");
}

void Typing::blockByMembers(const Group &Checked, const std::set<SlotId> &Spelled) {
  const Spaces Mixed = (Checked.Holds | Checked.Declared) & AnySpace;
  for (const SlotId Id : Checked.Members) {
    const Slot &Member = Found->Slots.at(Id);
    const auto IsCalled = [&](SlotId OtherId) {
      const Slot &Other = Found->Slots.at(OtherId);
      return Other.IsFunction && !Other.NeedsCaller && Other.Identifier == Member.Identifier;
    };
    if (popcount(Mixed) > 1)
      block(Id, Member.At, "it mixes spaces: it holds " + listSpaces(Mixed) + " memory");
    else if (!Member.IsDeduced && !Spelled.count(Id))
      block(Id, Member.At, "its declaration has a form that cannot be rewritten");
    else if (Checked.Declared)
      continue;
    else if (Member.IsVirtual)
      block(Id, Member.At, "it is part of a virtual interface");
    else if (Member.NeedsCaller && none_of(Checked.Members, IsCalled))
      block(Id, Member.At, "no call of its function was seen, so its callers are not known");
    else if (Checked.IsSetElsewhere)
      block(Id, Member.At, "nothing that was seen sets it, so its users are not known");
  }
}

bool Typing::arrivesTyped(const Use &Each) const {
  return !Each.Other && all_of(Each.Sources, [&](const Source &From) {
    return spaceOf(From.Slot) == spaceOf(Each.Sink);
  });
}

bool Typing::mayAdopt(Spaces Carried, bool IsInferred, const Group &Sink) const {
  const Spaces Space = Sink.candidate();
  // A mapped pointer has two addresses.
  if (Space == Mapped)
    return false;
  if (Carried == Space && IsInferred)
    return true;
  if (Sink.Declared || Sink.IsDeviceByUse)
    return Carried == 0 || Carried & (Space | UnknownSpace);
  // A raw group may get more than is in sight, so the uses have to agree.
  return Space == Device && (Carried & ~Device) == 0 &&
         (Sink.Needs & (OnDevice | OnHost)) == OnDevice;
}

std::string Typing::whyNotAdopted(const Use &Each) const {
  if (arrivesTyped(Each))
    return "";
  const Group &Sink = groupOf(Each.Sink);
  if (Each.Other) {
    const Spaces Carried = Graph->carriedBesides(Each);
    if (Carried == Pageable)
      return "it mixes spaces: here it is given plain host memory";
    if (Each.Other.IsUnwrapped)
      return "it is given the result of a get()";
    if (!mayAdopt(Carried, /*IsInferred=*/true, Sink))
      return Each.IsInPlace ? "its address is cast to another type"
                            : "it is also given a pointer whose space is not known";
  }
  for (const Source &From : Each.Sources) {
    const std::string &Name = Found->Slots.at(From.Slot).Name;
    const Spaces Carried = Graph->carried(From);
    const bool IsKnown =
        spaceOf(From.Slot) || groupOf(From.Slot).Declared || Graph->inferred(From.Key);
    if (Verdicts[Graph->indexOf(From.Slot)].IsFaulty || !mayAdopt(Carried, IsKnown, Sink) ||
        (!Each.Whole && !spaceOf(From.Slot)))
      return Carried & AnySpace ? "it is given " + Name + ", which stays raw"
                                : "it mixes spaces: it is also given " + Name +
                                      ", which is not known to hold GPU memory";
  }
  return Each.Whole || Each.IsInPlace
             ? ""
             : "it is given a raw pointer in a macro's body or in device code";
}

std::string Typing::evidenceFor(const Use &Each) const {
  const Spaces Space = groupOf(Each.Sink).candidate();
  const bool IsTraced = (!Each.Other || Graph->carriedBesides(Each) == Space) &&
                        all_of(Each.Sources, [&](const Source &From) {
                          return Graph->inferred(From.Key) == Space ||
                                 (holds(From.Slot) == Space && !groupOf(From.Slot).Declared);
                        });
  if (IsTraced)
    return "all that is seen to reach it is";
  const bool IsDeclared =
      groupOf(Each.Sink).Declared ||
      any_of(Each.Sources, [&](const Source &From) { return groupOf(From.Slot).Declared; });
  return IsDeclared ? "--space says so" : "it is used only on the device";
}

void Typing::blockByInflows(const Group &Checked) {
  for (const Use *In : Checked.Inflows) {
    const unsigned Number = Graph->indexOf(In->Sink);
    if (Verdicts[Number].WhyRaw && !Verdicts[Number].IsConsequence)
      return;
    // What a candidate's verdict does to this group is found when that is blocked.
    const bool IsOwnCause = In->Other || any_of(In->Sources, [&](const Source &From) {
                              return groupOf(From.Slot).candidate() == 0;
                            });
    if (const std::string Why = IsOwnCause ? whyNotAdopted(*In) : ""; !Why.empty())
      block(In->Sink, In->At, Why);
  }
}

// The first reason that a group is given is the one that is shown, so the plainest come first.
void Typing::blockByFacts() {
  for (const Obstacle &Each : Found->Obstacles)
    block(Each.Slot, Each.At, Each.Reason);
  std::set<SlotId> Spelled;
  for (const Spelling &Written : make_second_range(Found->Spellings))
    for (const Spelling::Declarator &Declarator : Written.Declarators)
      for (const Spelling::Star &Star : Declarator.Stars)
        Spelled.insert(Star.Slot);
  for (const unsigned Number : Graph->reached()) {
    const Group &Each = Graph->groups()[Number];
    if (Each.Undefined != NoSlot)
      block(Each.Undefined, Found->Slots.at(Each.Undefined).At,
            "its definition is in none of the files that were analysed");
    if (popcount<unsigned>(Each.Holds & AnySpace) <= 1)
      blockByInflows(Each);
    blockByMembers(Each, Spelled);
  }

  for (const Use &Each : Found->Uses)
    for (const Source &From : Each.Sources)
      if (spaceOf(From.Slot) & Each.Refuses) {
        Verdicts[Graph->indexOf(From.Slot)].IsFaulty = true;
        block(From.Slot, From.At, Each.Fault);
      }
  for (const Doubt &Each : Found->Doubts)
    if (spaceOf(Each.Cause.Slot) && !Found->isResolved(Each))
      block(Each.Cause.Slot, Each.Cause.At, Each.Cause.Reason);
}

Spaces Typing::spaceOf(SlotId Id) const {
  const std::optional<unsigned> Number = Graph->find(Id);
  return Number && !Verdicts[*Number].WhyRaw ? Graph->groups()[*Number].candidate() : 0;
}

bool Typing::block(SlotId Id, Position At, const Twine &Reason) {
  const std::optional<unsigned> Number = Graph->find(Id);
  if (!Number || Graph->groups()[*Number].candidate() == 0)
    return false;
  Verdict &Blocked = Verdicts[*Number];
  const bool WasTyped = !Blocked.WhyRaw;
  if (WasTyped || std::exchange(Blocked.IsConsequence, false))
    Blocked.WhyRaw = {Id, At, Reason.str()};
  if (WasTyped)
    blockConsequences(*Number);
  return WasTyped;
}

void Typing::blockConsequences(unsigned Blocked) {
  for (std::vector<unsigned> Pending{Blocked}; !Pending.empty();) {
    const Group &From = Graph->groups()[Pending.back()];
    Pending.pop_back();
    for (const Edge &Out : From.Outflows) {
      if (!spaceOf(Out.By->Sink))
        continue;
      if (std::string Why = whyNotAdopted(*Out.By); !Why.empty()) {
        Verdicts[Out.To].WhyRaw = {Out.By->Sink, Out.From->At, std::move(Why)};
        Verdicts[Out.To].IsConsequence = true;
        Verdicts[Out.To].IsFaulty |= Verdicts[Graph->indexOf(Out.From->Slot)].IsFaulty;
        Pending.push_back(Out.To);
      }
    }
  }
}

void Typing::blockFaulty(SlotId Id, Position At, const Twine &Reason) {
  if (!Graph->find(Id))
    return;
  SetVector<unsigned> Faulty;
  Faulty.insert(Graph->indexOf(Id));
  for (size_t Next = 0; Next < Faulty.size(); ++Next)
    for (const Use *In : Graph->groups()[Faulty[Next]].Inflows)
      for (const Source &From : In->Sources)
        Faulty.insert(Graph->indexOf(From.Slot));
  for (const unsigned Number : Faulty)
    Verdicts[Number].IsFaulty = true;
  for (const unsigned Number : Faulty) {
    const Group &Each = Graph->groups()[Number];
    const bool IsOrigin = Each.Allocated != NoSlot;
    Verdicts[Number].IsConsequence |= IsOrigin && Verdicts[Number].WhyRaw;
    if (block(IsOrigin ? Each.Allocated : Each.Members[0], At, Reason))
      Verdicts[Number].IsConsequence = !IsOrigin && Faulty.size() > 1;
    blockConsequences(Number);
  }
}

// A local that is adopted on the evidence of its one launch would only restate that launch.
void Typing::dropIdleAdoptions() {
  const std::vector<Group> &Groups = Graph->groups();
  const auto IsTyped = [&](unsigned Number) { return spaceOf(Groups[Number].Members[0]) != 0; };
  IntEqClasses Connected(Groups.size());
  for (const unsigned Number : make_filter_range(Graph->reached(), IsTyped))
    for (const Edge &Out : Groups[Number].Outflows)
      if (IsTyped(Out.To))
        Connected.join(Number, Out.To);
  std::set<unsigned> Rooted, Checking, Telling;
  for (const unsigned Number : make_filter_range(Graph->reached(), IsTyped)) {
    const Group &Each = Groups[Number];
    const unsigned Leader = Connected.findLeader(Number);
    if (Each.Allocated != NoSlot || Each.Declared)
      Rooted.insert(Leader);
    if (Each.HasOperand)
      Checking.insert(Leader);
    if (!Each.IsLocal || !(Each.Holds & UnknownSpace))
      Telling.insert(Leader);
  }
  for (const unsigned Number : Graph->reached()) {
    const unsigned Leader = Connected.findLeader(Number);
    if (IsTyped(Number) && !Rooted.count(Leader) &&
        !(Checking.count(Leader) && Telling.count(Leader)))
      Verdicts[Number] = {Obstacle{Groups[Number].Members[0], {}, ""}, /*IsConsequence=*/true};
  }
}

std::vector<SlotId> Typing::typedGroups(const std::set<FileId> &Files) const {
  std::vector<SlotId> Result;
  for (const unsigned Number : Graph->reached()) {
    const Group &Each = Graph->groups()[Number];
    if (!Verdicts[Number].WhyRaw &&
        any_of(Each.Members, [&](SlotId Id) { return Files.count(Found->Slots.at(Id).At.File); }))
      Result.push_back(Each.Members[0]);
  }
  return Result;
}

std::vector<std::pair<Position, std::string>> Typing::explain() const {
  std::vector<std::pair<Position, std::string>> Result;
  for (const unsigned Number : Graph->reached()) {
    const Group &Each = Graph->groups()[Number];
    const std::optional<Obstacle> &Why = Verdicts[Number].WhyRaw;
    if (!Why || (Verdicts[Number].IsConsequence && Each.Allocated == NoSlot))
      continue;
    const Slot &Culprit = Found->Slots.at(Why->Slot);
    const Slot &Holder = Each.Allocated == NoSlot ? Culprit : Found->Slots.at(Each.Allocated);
    if (const auto File = Found->Files.find(Holder.At.File);
        File != Found->Files.end() && !File->second.IsAnalysed)
      continue;
    // The type in a cast has no name to give.
    const bool NamesBoth = Holder.Name != Culprit.Name && !Culprit.Identifier.empty();
    Result.emplace_back(Why->At.File ? Why->At : Culprit.At,
                        (NamesBoth ? Culprit.Name + " stays raw, and so does " + Holder.Name
                                   : Holder.Name + " stays raw") +
                            ": " + Why->Reason);
  }
  return Result;
}

} // namespace memspace::migrate
