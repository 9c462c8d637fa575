#include "Migrate/Groups.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace memspace::migrate {

static bool isDeviceByUse(const Group &Each) {
  if ((Each.Needs & ~Stored) != OnDevice || Each.Holds == Device || Each.Holds & HostReachable)
    return false;
  // Where host memory may arrive too, only a value that is passed straight on to the device counts.
  return !(Each.Holds & Pageable) || (Each.Holds != Pageable && !(Each.Needs & Stored));
}

GroupGraph::GroupGraph(const Facts &Found) : Found(Found) {
  join();
  connect();
  spreadDemands();
  // The first round shows which groups are in doubt. In the second, Flow and their uses speak for
  // those.
  spreadSpaces();
  for (Group &Each : Groups) {
    Unrefined.push_back(Each.Holds);
    Each.IsDeviceByUse = isDeviceByUse(Each);
  }
  spreadSpaces();
}

void GroupGraph::join() {
  // Slots are numbered by place and not by hash, so that no result depends on a folder's name.
  std::vector<SlotId> Ordered;
  append_range(Ordered, make_first_range(Found.Slots));
  const auto PlaceOf = [&](SlotId Id) {
    const Position At = Found.Slots.at(Id).At;
    const auto File = Found.Files.find(At.File);
    return std::pair(File == Found.Files.end() ? StringRef() : File->second.Path, At.Offset);
  };
  sort(Ordered,
       [&](SlotId A, SlotId B) { return std::pair(PlaceOf(A), A) < std::pair(PlaceOf(B), B); });
  for (const auto [Number, Id] : enumerate(Ordered))
    Index[Id] = Number;

  IntEqClasses Classes(Ordered.size());
  for (const auto &[A, B] : Found.Twins)
    Classes.join(Index.at(A), Index.at(B));
  StringMap<std::set<SlotId>> Definitions;
  for (const auto &[Symbol, Id] : Found.Symbols)
    if (Found.Slots.at(Id).IsDefined)
      Definitions[Symbol].insert(Id);
  std::set<SlotId> Resolved;
  for (const auto &[Symbol, Id] : Found.Symbols)
    if (!Found.Slots.at(Id).IsDefined)
      for (const SlotId Definition : Definitions[Symbol]) {
        Classes.join(Index.at(Id), Index.at(Definition));
        Resolved.insert(Id);
      }

  Classes.compress();
  Groups.resize(Classes.getNumClasses());
  for (const SlotId Id : Ordered) {
    Group &Owner = Groups[Index[Id] = Classes[Index[Id]]];
    Owner.Members.push_back(Id);
    if (!Found.Slots.at(Id).IsDefined && !Resolved.count(Id))
      Owner.Undefined = Id;
  }
}

void GroupGraph::connect() {
  for (const Use &Each : Found.Uses) {
    if (Each.Sink != NoSlot) {
      Groups[indexOf(Each.Sink)].Inflows.push_back(&Each);
      Groups[indexOf(Each.Sink)].Needs |= Each.Needs;
    }
    for (const Source &From : Each.Sources) {
      Group &Read = Groups[indexOf(From.Slot)];
      Read.Needs |= Each.Needs;
      if (Each.Sink != NoSlot)
        Read.Outflows.push_back({&Each, &From, indexOf(Each.Sink)});
    }
  }
  for (const Allocation &Each : Found.Allocations)
    if (Each.Slot != NoSlot) {
      Groups[indexOf(Each.Slot)].Allocated = Each.Slot;
      Groups[indexOf(Each.Slot)].Own |= Each.Space;
    }
  for (const auto &[Id, Space] : Found.Declared)
    Groups[indexOf(Id)].Declared |= Space;
  for (const Operand &Each : Found.Operands)
    for (const SlotId Id : Each.Slots)
      Groups[indexOf(Id)].HasOperand = true;

  std::set<unsigned> Obstructed;
  for (const Obstacle &Each : Found.Obstacles)
    if (const std::optional<unsigned> Number = find(Each.Slot))
      Obstructed.insert(*Number);
  for (const auto [Number, Each] : enumerate(Groups)) {
    bool IsKept = false, IsCalled = false, IsPassed = false;
    for (const SlotId Id : Each.Members) {
      const Slot &Member = Found.Slots.at(Id);
      Each.IsLocal &= Member.Reach == Slot::Local;
      IsKept |= Member.Reach != Slot::Local && (!Member.IsFunction || Member.IsResult);
      IsPassed |= Member.IsFunction;
      IsCalled |= Member.IsFunction && !Member.NeedsCaller;
    }
    Each.Needs |= (IsKept ? Stored : 0) | (Each.Undefined != NoSlot ? Opaque : 0);
    // With no value in sight it is either always null, or is set by code that is out of sight.
    if (Each.Own ||
        any_of(Each.Inflows, [](const Use *In) { return In->Other || !In->Sources.empty(); }))
      continue;
    Each.IsSetElsewhere = IsKept && !IsPassed;
    if (Each.IsSetElsewhere || (IsPassed && !IsCalled) || Each.Undefined != NoSlot ||
        Obstructed.count(Number))
      Each.Own = UnknownSpace;
  }
}

void GroupGraph::spreadDemands() {
  std::vector<const Group *> Changed;
  append_range(Changed, make_pointer_range(Groups));
  while (!Changed.empty()) {
    const Group &Sink = *Changed.back();
    Changed.pop_back();
    for (const Use *In : Sink.Inflows)
      for (const Source &From : In->Sources)
        if (Group &Read = Groups[indexOf(From.Slot)]; Sink.Needs & ~Read.Needs) {
          Read.Needs |= Sink.Needs;
          Changed.push_back(&Read);
        }
  }
}

void GroupGraph::spreadSpaces() {
  std::vector<unsigned> Changed;
  const auto Add = [&](unsigned To, Spaces More) {
    if (More & ~Groups[To].Holds)
      Changed.push_back(To);
    Groups[To].Holds |= More;
  };
  for (const auto [Number, Each] : enumerate(Groups)) {
    Each.Holds = 0;
    Add(Number, Each.Own | Each.Declared);
    for (const Use *In : Each.Inflows)
      Add(Number, carriedBesides(*In));
  }
  SetVector<unsigned> Order;
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t Next = 0; Next < Changed.size(); ++Next) {
    const unsigned Number = Changed[Next];
    if (Groups[Number].candidate())
      Order.insert(Number);
    for (const Edge &Out : Groups[Number].Outflows)
      Add(Out.To, carried(*Out.From));
  }
  // What is left holds nothing but null.
  for (const auto [Number, Each] : enumerate(Groups))
    if (Each.Holds == 0 && Each.IsDeviceByUse)
      Order.insert(Number);
  Reached.assign(Order.begin(), Order.end());
}

std::optional<unsigned> GroupGraph::find(SlotId Id) const {
  const auto Entry = Index.find(Id);
  return Entry == Index.end() ? std::nullopt : std::optional(Entry->second);
}

Spaces GroupGraph::inferred(FlowKey Key) const {
  const auto Answer = Found.Inferred.find(Key);
  return Answer == Found.Inferred.end() ? 0 : Answer->second;
}

Spaces GroupGraph::carried(const Source &From) const {
  const unsigned Number = indexOf(From.Slot);
  const Group &Read = Groups[Number];
  if (Read.Declared)
    return Read.Declared;
  if (Unrefined.empty())
    return Read.Holds;
  const Spaces Before = Unrefined[Number], Answer = inferred(From.Key);
  if (Answer && (Before & UnknownSpace || Before & Answer))
    return Answer;
  return Read.IsDeviceByUse && Before != 0 ? Device : Read.Holds;
}

Spaces GroupGraph::carriedBesides(const Use &Each) const {
  if (Each.Other.Holds != UnknownSpace)
    return Each.Other.Holds;
  // What Flow knows of a variable holds for each value that is stored in it.
  for (const FlowKey Key : {Each.Other.Key, Found.Slots.at(Each.Sink).Key})
    if (const Spaces Answer = inferred(Key))
      return Answer;
  return UnknownSpace;
}

} // namespace memspace::migrate
