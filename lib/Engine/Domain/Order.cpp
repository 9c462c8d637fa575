#include "Engine/Domain/Order.h"

namespace memspace::engine {

bool Task::shares(ObjectId Id) const {
  return llvm::any_of(Uses, [&](const MemoryUse &Use) { return Use.IsShared && Use.Memory == Id; });
}

bool Task::sharesAny() const {
  return llvm::any_of(Uses, [](const MemoryUse &Use) { return Use.IsShared; });
}

bool Task::isLike(const Task &Other) const {
  return this == &Other || (Kind == Other.Kind && Call == Other.Call && Uses == Other.Uses);
}

bool Work::mayPrecede(Lane Later) const {
  return llvm::any_of(Before, [&](Lane Each) { return Each.mayBe(Later); });
}

void Work::precede(Lane Later) {
  if (Later.Kind == Lane::Unknown)
    Later = {};
  if (!llvm::is_contained(Before, Later))
    Before.push_back(Later);
}

bool Order::shares(ObjectId Id) const {
  return llvm::any_of(Queued, [&](const Work &Item) { return Item.Does->shares(Id); });
}

bool Order::holdsHostMemory() const {
  return !Graphs.empty() || !Captures.empty() ||
         llvm::any_of(Queued, [](const Work &Item) { return Item.Does->sharesAny(); });
}

/// Nearly all code leaves work on the legacy stream, and it seldom meets any from another.
static bool isConcurrent(const Work &Item) {
  return Item.Stream.Kind == Lane::Handle || Item.Stream.Kind == Lane::Given;
}

bool Order::isBusy() const {
  return llvm::any_of(Queued, [](const Work &Item) {
    return Item.Stream.Kind == Lane::Handle || Item.Does->sharesAny();
  });
}

bool Order::polls(SymbolId Result) const {
  return llvm::any_of(Queries, [&](const auto &Query) { return Query.first == Result; });
}

static bool isSameWork(const Work &A, const Work &B) {
  return A.Stream == B.Stream && (A.Does && B.Does ? A.Does->isLike(*B.Does) : A.Does == B.Does);
}

static bool isSameForHost(const Work &A, const Work &B) {
  const auto IsShared = [](const MemoryUse &Use) { return Use.IsShared; };
  const auto First = llvm::make_filter_range(A.Does->Uses, IsShared),
             Second = llvm::make_filter_range(B.Does->Uses, IsShared);
  return std::equal(First.begin(), First.end(), Second.begin(), Second.end(),
                    [](const MemoryUse &X, const MemoryUse &Y) {
                      return X.Memory == Y.Memory && X.Offset == Y.Offset && X.Writes == Y.Writes;
                    });
}

template <class Selector, class Comparison>
static bool agree(const std::vector<Work> &A, const std::vector<Work> &B, Selector Selects,
                  Comparison IsSame) {
  const auto First = llvm::make_filter_range(A, Selects),
             Second = llvm::make_filter_range(B, Selects);
  return std::equal(First.begin(), First.end(), Second.begin(), Second.end(), IsSame);
}

static bool isSameCapture(const Capture &A, const Capture &B) { return A.Began->At == B.Began->At; }

Order::Distance Order::distanceTo(const Order &Other) const {
  const auto Shares = [](const Work &Item) { return Item.Does->sharesAny(); };
  if (!agree(Queued, Other.Queued, Shares, isSameForHost) ||
      !std::equal(Captures.begin(), Captures.end(), Other.Captures.begin(), Other.Captures.end(),
                  isSameCapture))
    return Distance::OnHost;
  return agree(Queued, Other.Queued, isConcurrent, isSameWork) ? Distance::None
                                                               : Distance::OnDevice;
}

static void joinPlaces(Work &Item, const Work &Other) {
  if (Item.Device != Other.Device)
    Item.Device = {};
  for (const Lane Later : Other.Before)
    Item.precede(Later);
}

static void joinGraphs(Graph &Mine, const Graph &Other) {
  llvm::erase_if(Mine.Nodes, [&](Work &Node) {
    bool IsInBoth = false;
    for (const Work &Each : Other.Nodes)
      if (isSameWork(Node, Each)) {
        joinPlaces(Node, Each);
        IsInBoth = true;
      }
    return !IsInBoth;
  });
  for (const Lane Event : Other.Events)
    if (!llvm::is_contained(Mine.Events, Event))
      Mine.Events.push_back(Event);
  Mine.MayWait |= Other.MayWait;
}

static void joinCaptures(std::vector<Capture> &Mine, const std::vector<Capture> &Others) {
  for (Capture &Each : Mine) {
    const auto Other =
        llvm::find_if(Others, [&](const Capture &C) { return isSameCapture(Each, C); });
    if (Other == Others.end()) {
      Each.IsDoubtful = Each.IsBroken = true;
      continue;
    }
    Each.IsDoubtful |= Other->IsDoubtful || Each.Members != Other->Members;
    Each.IsBroken |= Other->IsBroken;
    Each.IsStrict &= Other->IsStrict;
    joinGraphs(Each.Recorded, Other->Recorded);
  }
  for (const Capture &Other : Others)
    if (llvm::none_of(Mine, [&](const Capture &Each) { return isSameCapture(Each, Other); })) {
      Mine.push_back(Other);
      Mine.back().IsDoubtful = Mine.back().IsBroken = true;
    }
}

void Order::join(const Order &Other) {
  llvm::erase_if(Queued, [&](Work &Item) {
    auto Same =
        llvm::find_if(Other.Queued, [&](const Work &Each) { return isSameWork(Item, Each); });
    if (Same == Other.Queued.end() && Item.Does->sharesAny()) {
      Same =
          llvm::find_if(Other.Queued, [&](const Work &Each) { return isSameForHost(Item, Each); });
      Item.IsInexact = true;
    }
    if (Same == Other.Queued.end())
      return true;
    Item.IsInexact |= Same->IsInexact;
    joinPlaces(Item, *Same);
    return false;
  });
  // A graph that only one path has is left behind by the other, which has lost track of it or
  // has no handle for it.
  llvm::erase_if(Graphs, [&](std::shared_ptr<const Graph> &Mine) {
    const auto Same =
        llvm::find_if(Other.Graphs, [&](const auto &Each) { return Each->Handle == Mine->Handle; });
    if (Same != Other.Graphs.end() && *Same != Mine) {
      auto Joined = std::make_shared<Graph>(*Mine);
      joinGraphs(*Joined, **Same);
      Mine = std::move(Joined);
    }
    return Same == Other.Graphs.end();
  });
  joinCaptures(Captures, Other.Captures);
  llvm::erase_if(Ended, [&](const auto &Mine) {
    return llvm::none_of(Other.Ended, [&](const auto &Each) { return Each.first == Mine.first; });
  });
  for (auto [Mine, Theirs] : llvm::zip(Callbacks, Other.Callbacks))
    llvm::erase_if(Mine.Does.Uses, [&Uses = Theirs.Does.Uses](const MemoryUse &Use) {
      return !llvm::is_contained(Uses, Use);
    });
  if (Other.Queries.size() > Queries.size())
    Queries = Other.Queries;
  LastHandover = std::max(LastHandover, Other.LastHandover);
  if (CaptureMode != Other.CaptureMode)
    CaptureMode = {};
  CurrentStreamIsLost |= Other.CurrentStreamIsLost;
}

void Order::rename(ObjectId From, ObjectId To) {
  const Lane Old{Lane::Handle, From}, New{Lane::Handle, To};
  for (Work &Item : Queued) {
    Item.Stream = Item.Stream == Old ? New : Item.Stream;
    std::replace(Item.Before.begin(), Item.Before.end(), Old, New);
  }
  // The twin of a stream or an event would be taken for one outside the capture.
  for (Capture &Each : Captures)
    Each.IsDoubtful |= llvm::is_contained(Each.Members, Old);
  for (auto &Each : Graphs)
    if (Each->Handle == From) {
      auto Renamed = std::make_shared<Graph>(*Each);
      Renamed->Handle = To;
      Each = std::move(Renamed);
    }
}

} // namespace memspace::engine
