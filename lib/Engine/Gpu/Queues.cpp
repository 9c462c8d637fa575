#include "Engine/Gpu/Queues.h"
#include "IR/Limits.h"

namespace memspace::engine {

/// cudaErrorNotReady and CUDA_ERROR_NOT_READY.
constexpr int64_t NotReady = 600;

static bool isCoveredBy(const Work &Item, ObjectId Handle) {
  return llvm::is_contained(Item.CoveredBy, Handle);
}

static void cover(Work &Item, ObjectId Handle) {
  if (!isCoveredBy(Item, Handle))
    Item.CoveredBy.push_back(Handle);
}

ObjectId Queues::handle(Value Handle) const {
  return Handle.isExactPointer() && Store.info(Handle.Target).Storage == ObjectInfo::Handle
             ? Handle.Target
             : Unknown;
}

ObjectId Queues::stream(Value Handle, bool PerThreadDefault) const {
  // cudaStreamLegacy is 1, and cudaStreamPerThread is 2.
  if (Handle.is(2) || (Handle.is(0) && PerThreadDefault))
    return PerThreadStream;
  return Handle.is(0) || Handle.is(1) ? LegacyStream : handle(Handle);
}

bool Queues::isBlocking(ObjectId Stream) const {
  return Stream == PerThreadStream ||
         (isCreated(Stream) && !Store.get(S, Stream).has(Object::NonBlocking));
}

void Queues::submit(ObjectId Stream) {
  for (Work &Item : S.Queued)
    if (Stream == LegacyStream
            ? llvm::any_of(Item.CoveredBy, [&](ObjectId Each) { return isBlocking(Each); })
            : isBlocking(Stream) && isCoveredBy(Item, LegacyStream))
      cover(Item, Stream);
}

Value Queues::deviceOf(ObjectId Stream) const {
  if (Stream == Unknown)
    return {};
  return isCreated(Stream) ? Store.get(S, Stream).Device : S.thread().Device;
}

void Queues::start(ObjectId Stream) {
  submit(Stream);
  for (StagedCopy &Each : S.Staged)
    Each.HeldUpOtherStream |=
        Each.IsPending && isCreated(Stream) && isCreated(Each.Stream) && Each.Stream != Stream;
}

StagedCopy *Queues::previousTurn(const Site *Where) const {
  for (StagedCopy &Each : S.Staged) {
    const Site *Earlier = Each.Where, *Later = Where;
    for (; Earlier && Later && Earlier->At == Later->At; Later = Later->Caller)
      Earlier = Earlier->Caller;
    if (!Earlier && !Later)
      return &Each;
  }
  return nullptr;
}

void Queues::stage(const Site *Where, ObjectId Stream) {
  if (StagedCopy *Earlier = previousTurn(Where)) {
    *Earlier = {Where, Stream};
    return;
  }
  if (S.Staged.size() == limits::StagedCopies)
    S.Staged.erase(S.Staged.begin());
  S.Staged.push_back({Where, Stream});
}

void Queues::add(ObjectId Stream, Value Pointer, Work Item) {
  if (!Pointer.isExactPointer() || S.Capturing)
    return;
  Item.Memory = Pointer.Target;
  Item.Offset = Pointer.offset();
  Item.CoveredBy = {Stream};
  Item.Device = deviceOf(Stream);
  // Later work on a stream stands for the same work earlier on it.
  llvm::erase_if(S.Queued, [&](const Work &Earlier) {
    return Earlier.Memory == Item.Memory && Earlier.Offset == Item.Offset &&
           Earlier.Bytes == Item.Bytes && Earlier.Writes == Item.Writes &&
           Earlier.CoveredBy.front() == Stream;
  });
  if (S.Queued.size() == limits::QueuedWork)
    S.Queued.erase(S.Queued.begin());
  S.Queued.push_back(std::move(Item));
}

void Queues::record(ObjectId Event, ObjectId Stream) {
  submit(Stream);
  for (Work &Item : S.Queued) {
    if (Event != Unknown)
      llvm::erase(Item.CoveredBy, Event);
    if (Stream == Unknown || isCoveredBy(Item, Stream))
      cover(Item, Event);
  }
}

void Queues::makeWait(ObjectId Stream, ObjectId Event) {
  submit(Stream);
  for (Work &Item : S.Queued)
    if (Event == Unknown || isCoveredBy(Item, Event))
      cover(Item, Stream);
}

void Queues::waitForDevice() {
  auto IsOther = [&](Value Device) {
    return Device.isConstant() && S.thread().Device.isConstant() && Device != S.thread().Device;
  };
  for (StagedCopy &Each : S.Staged)
    Each.IsPending = false;
  // Work on another device is waited for too if a stream of this one was made to wait for it.
  llvm::erase_if(S.Queued, [&](const Work &Item) {
    return !IsOther(Item.Device) ||
           !llvm::all_of(llvm::drop_begin(Item.CoveredBy), [&](ObjectId Each) {
             return isCreated(Each) && IsOther(Store.get(S, Each).Device);
           });
  });
}

void Queues::wait(ObjectId Handle) {
  submit(Handle);
  bool IsStream = isCreated(Handle) && !Store.get(S, Handle).has(Object::Event);
  for (StagedCopy &Each : S.Staged)
    Each.IsPending &= IsStream && Each.Stream != Handle;
  llvm::erase_if(S.Queued, [&](const Work &Item) {
    return Handle == Unknown || isCoveredBy(Item, Handle) || isCoveredBy(Item, Unknown);
  });
}

void Queues::query(SymbolId Result, ObjectId Handle) {
  if (S.Queries.size() == limits::Queries)
    S.Queries.erase(S.Queries.begin());
  S.Queries.emplace_back(Result, Handle);
}

void Queues::resolveQueries() {
  llvm::erase_if(S.Queries, [&](const auto &Query) {
    if (Store.Numbers.rangeOf(S.Known, Query.first).contains(NotReady))
      return false;
    wait(Query.second);
    return true;
  });
}

bool Queues::overlaps(const Work &Item, Value Offset, Value Bytes, bool Writes, bool InLoop) const {
  Symbols &Numbers = Store.Numbers;
  const Object &Block = Store.get(S, Item.Memory);
  if (Offset == Item.Offset ||
      (Item.Offset.is(0) && Item.Bytes.Kind == Value::Integer && Item.Bytes == Block.Size))
    return true;
  Value Ahead = Numbers.compute(ir::Operator::Subtract, Offset, Item.Offset);
  auto Holds = [&](Value Left, Value Right) {
    return Left.Kind == Value::Integer && Right.Kind == Value::Integer &&
           Numbers.truth(S.Known, Numbers.compute(ir::Operator::Less, Left, Right)) == true;
  };
  if (Ahead.isConstant() && Ahead.Constant < 0)
    return Holds(Value::integer(0),
                 Bytes.Kind == Value::Integer ? Numbers.add(Ahead, Bytes) : Bytes);
  if (Holds(Value::integer(-1), Ahead) && Holds(Ahead, Item.Bytes))
    return true;
  // How far a kernel reaches is not known. One that is given a whole block is taken to use it
  // all, unless the host seems to be working through a share of its own.
  constexpr int64_t NearTheStart = 64;
  return Item.ByKernel && Item.Bytes.Kind == Value::Unknown && Item.Offset.is(0) &&
         !Block.has(Object::Sliced) &&
         ((!InLoop && !Writes) || (Ahead.isConstant() && Ahead.Constant < NearTheStart));
}

const Work *Queues::conflict(Value Pointer, Value Bytes, bool Writes, bool InLoop) const {
  for (const Work &Item : llvm::reverse(S.Queued))
    if (Item.Memory == Pointer.Target && (Writes || Item.Writes) &&
        overlaps(Item, Pointer.offset(), Bytes, Writes, InLoop))
      return &Item;
  return nullptr;
}

} // namespace memspace::engine
