#include "Migrate/Typing.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace memspace::migrate {

Typing::Typing(const Facts &Found) : Found(&Found) {
  formGroups();
  spreadSpaces();
  blockByFacts();
}

void Typing::formGroups() {
  // Slots are numbered by place and not by hash, so that no result depends on a folder's name.
  std::vector<SlotId> Ordered;
  append_range(Ordered, make_first_range(Found->Slots));
  const auto PlaceOf = [&](SlotId Id) {
    const Position At = Found->Slots.at(Id).At;
    const auto File = Found->Files.find(At.File);
    return std::pair(File == Found->Files.end() ? StringRef() : File->second.Path, At.Offset);
  };
  sort(Ordered,
       [&](SlotId A, SlotId B) { return std::pair(PlaceOf(A), A) < std::pair(PlaceOf(B), B); });
  for (const auto [Number, Id] : enumerate(Ordered))
    Index[Id] = Number;

  IntEqClasses Classes(Ordered.size());
  for (const auto &[A, B] : Found->Twins)
    Classes.join(Index.at(A), Index.at(B));
  StringMap<std::vector<SlotId>> Definitions;
  for (const auto &[Id, Each] : Found->Slots)
    if (Each.IsDefined && !Each.Symbol.empty())
      Definitions[Each.Symbol].push_back(Id);
  for (const auto &[Id, Each] : Found->Slots) {
    if (Each.IsDefined)
      continue;
    const std::vector<SlotId> &Candidates = Definitions[Each.Symbol];
    for (const SlotId Definition : Candidates)
      Classes.join(Index.at(Id), Index.at(Definition));
    if (Candidates.empty())
      Undefined.push_back(Id);
  }

  Classes.compress();
  Groups.resize(Classes.getNumClasses());
  for (const SlotId Id : Ordered)
    Groups[Index[Id] = Classes[Index[Id]]].Members.push_back(Id);
  for (const Use &Each : Found->Uses) {
    if (Each.Sink == NoSlot)
      continue;
    for (const Source &From : Each.Sources) {
      Groups[Index.at(From.Slot)].Outflows.push_back(
          {Index.at(Each.Sink), From.Slot, Each.Sink, From.At});
      Groups[Index.at(Each.Sink)].Inflows.push_back(Index.at(From.Slot));
    }
  }
}

void Typing::spreadSpaces() {
  std::vector<unsigned> Changed;
  const auto Add = [&](unsigned To, Spaces More) {
    Spaces &Holds = Groups[To].Holds;
    if (Holds == 0)
      Reached.push_back(To);
    if (More & ~Holds)
      Changed.push_back(To);
    Holds |= More;
  };
  for (const Allocation &Each : Found->Allocations) {
    if (Each.Slot == NoSlot)
      continue;
    Groups[Index.at(Each.Slot)].Allocated = Each.Slot;
    Add(Index.at(Each.Slot), Each.Space);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t Next = 0; Next < Changed.size(); ++Next) {
    const Group &From = Groups[Changed[Next]];
    for (const Flow &Out : From.Outflows)
      Add(Out.To, From.Holds);
  }
}

static std::string listSpaces(Spaces Set) {
  SmallVector<StringRef> Names;
  for (const Spaces One : {Device, Pinned, Mapped, Managed})
    if (Set & One)
      Names.push_back(spaceName(One));
  return join(Names, " and ");
}

void Typing::blockByMembers(const Group &Checked, const std::set<SlotId> &Spelled) {
  for (const SlotId Id : Checked.Members) {
    const Slot &Member = Found->Slots.at(Id);
    const auto IsCalled = [&](SlotId OtherId) {
      const Slot &Other = Found->Slots.at(OtherId);
      return Other.IsFunction && !Other.NeedsCaller && Other.Identifier == Member.Identifier;
    };
    if (!has_single_bit(Checked.Holds))
      block(Id, Member.At, "it mixes spaces: it holds " + listSpaces(Checked.Holds) + " memory");
    else if (!Member.IsDeduced && !Spelled.count(Id))
      block(Id, Member.At, "its declaration has a form that cannot be rewritten");
    else if (Member.NeedsCaller && none_of(Checked.Members, IsCalled))
      block(Id, Member.At, "no call of its function was seen, so its callers are not known");
  }
}

// The first reason that a group is given is the one that is shown, so the plainest come first.
void Typing::blockByFacts() {
  for (const Obstacle &Each : Found->Obstacles)
    block(Each.Slot, Each.At, Each.Reason);
  for (const SlotId Id : Undefined)
    block(Id, Found->Slots.at(Id).At, "its definition is in none of the files that were analysed");
  for (const Group &Host : Groups)
    if (Host.Holds == 0)
      for (const Flow &Out : Host.Outflows)
        block(Out.Sink, Out.At,
              "it mixes spaces: it is also given " + Found->Slots.at(Out.From).Name +
                  ", which is not known to hold GPU memory");

  std::set<SlotId> Spelled;
  for (const Spelling &Written : make_second_range(Found->Spellings))
    for (const Spelling::Declarator &Declarator : Written.Declarators)
      for (const Spelling::Star &Star : Declarator.Stars)
        Spelled.insert(Star.Slot);
  for (const unsigned Number : Reached)
    blockByMembers(Groups[Number], Spelled);

  for (const Use &Each : Found->Uses)
    for (const Source &From : Each.Sources)
      if (spaceOf(From.Slot) & Each.Refuses)
        block(From.Slot, From.At, Each.Fault);
  for (const Doubt &Each : Found->Doubts)
    if (spaceOf(Each.Cause.Slot) && !Found->isResolved(Each))
      block(Each.Cause.Slot, Each.Cause.At, Each.Cause.Reason);
}

const Typing::Group *Typing::groupOf(SlotId Id) const {
  const auto Entry = Index.find(Id);
  return Entry == Index.end() ? nullptr : &Groups[Entry->second];
}

Spaces Typing::spaceOf(SlotId Id) const {
  const Group *Owner = groupOf(Id);
  return Owner && !Owner->WhyRaw ? Owner->Holds : 0;
}

bool Typing::block(SlotId Id, Position At, const Twine &Reason) {
  if (!groupOf(Id) || groupOf(Id)->Holds == 0)
    return false;
  Group &Blocked = Groups[Index.at(Id)];
  const bool WasTyped = !Blocked.WhyRaw;
  if (WasTyped || std::exchange(Blocked.IsConsequence, false))
    Blocked.WhyRaw = {Id, At, Reason.str()};

  for (std::vector<const Group *> Pending{&Blocked}; !Pending.empty();) {
    const Group *From = Pending.back();
    Pending.pop_back();
    for (const Flow &Out : From->Outflows) {
      Group &To = Groups[Out.To];
      if (To.WhyRaw)
        continue;
      To.WhyRaw = {Out.Sink, Out.At,
                   "it is given " + Found->Slots.at(Out.From).Name + ", which stays raw"};
      To.IsConsequence = true;
      Pending.push_back(&To);
    }
  }
  return WasTyped;
}

void Typing::blockConnected(SlotId Id, Position At, const Twine &Reason) {
  if (!groupOf(Id))
    return;
  std::vector<unsigned> Connected{Index.at(Id)};
  std::set<unsigned> Known{Connected[0]};
  for (size_t Next = 0; Next < Connected.size(); ++Next) {
    const Group &Member = Groups[Connected[Next]];
    std::vector<unsigned> Neighbours = Member.Inflows;
    for (const Flow &Out : Member.Outflows)
      Neighbours.push_back(Out.To);
    for (const unsigned Neighbour : Neighbours)
      if (Groups[Neighbour].Holds != 0 && Known.insert(Neighbour).second)
        Connected.push_back(Neighbour);
    if (Member.Allocated != NoSlot) {
      Groups[Connected[Next]].IsConsequence = Member.WhyRaw.has_value();
      block(Member.Allocated, At, Reason);
    }
  }
}

std::vector<SlotId> Typing::typedGroups(const std::set<FileId> &Files) const {
  std::vector<SlotId> Result;
  for (const unsigned Number : Reached) {
    const Group &Each = Groups[Number];
    if (!Each.WhyRaw &&
        any_of(Each.Members, [&](SlotId Id) { return Files.count(Found->Slots.at(Id).At.File); }))
      Result.push_back(Each.Members[0]);
  }
  return Result;
}

std::vector<std::pair<Position, std::string>> Typing::explain() const {
  std::vector<std::pair<Position, std::string>> Result;
  for (const unsigned Number : Reached) {
    const Group &Each = Groups[Number];
    if (!Each.WhyRaw || (Each.IsConsequence && Each.Allocated == NoSlot))
      continue;
    const Slot &Culprit = Found->Slots.at(Each.WhyRaw->Slot);
    const Slot &Holder = Each.Allocated == NoSlot ? Culprit : Found->Slots.at(Each.Allocated);
    if (const auto File = Found->Files.find(Holder.At.File);
        File != Found->Files.end() && !File->second.IsAnalysed)
      continue;
    // The type in a cast has no name to give.
    const bool NamesBoth = Holder.Name != Culprit.Name && !Culprit.Identifier.empty();
    Result.emplace_back(Each.WhyRaw->At.File ? Each.WhyRaw->At : Culprit.At,
                        (NamesBoth ? Culprit.Name + " stays raw, and so does " + Holder.Name
                                   : Holder.Name + " stays raw") +
                            ": " + Each.WhyRaw->Reason);
  }
  return Result;
}

} // namespace memspace::migrate
