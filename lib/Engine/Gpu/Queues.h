// Streams and events: which queued work the host has not yet waited for.

#ifndef MEMSPACE_ENGINE_GPU_QUEUES_H
#define MEMSPACE_ENGINE_GPU_QUEUES_H

#include "Engine/Domain/Memory.h"

namespace memspace::engine {

class Queues {
public:
  /// Besides these, a stream or an event is its object.
  enum : ObjectId { Unknown = 0, LegacyStream = UINT32_MAX, PerThreadStream = UINT32_MAX - 1 };

  Queues(Memory &Store, State &S) : Store(Store), S(S) {}

  ObjectId handle(Value Handle) const;
  ObjectId stream(Value Handle, bool PerThreadDefault) const;
  static bool isCreated(ObjectId Stream) { return Stream != Unknown && Stream < PerThreadStream; }
  Value deviceOf(ObjectId Stream) const;

  /// Something is put on the stream, which the legacy stream orders with the blocking ones.
  void submit(ObjectId Stream);
  /// The same for a copy, a fill or a kernel.
  void start(ObjectId Stream);
  /// Notes a copy that blocks the host though it is asynchronous.
  void stage(const Site *Where, ObjectId Stream);
  /// What the same copy, in the same chain of calls, did in an earlier turn of a loop.
  StagedCopy *previousTurn(const Site *Where) const;
  void add(ObjectId Stream, Value Pointer, Work Item);
  void record(ObjectId Event, ObjectId Stream);
  void makeWait(ObjectId Stream, ObjectId Event);
  /// The host waits for a stream or an event, or for everything if that is unknown.
  void wait(ObjectId Handle);
  void waitForDevice();
  void query(SymbolId Result, ObjectId Handle);
  /// Waits for whatever a query is now known to have found finished.
  void resolveQueries();

  bool uses(ObjectId Block) const {
    return llvm::any_of(S.Queued, [&](const Work &Item) { return Item.Memory == Block; });
  }
  /// Work that certainly uses these bytes, where one of the two writes.
  const Work *conflict(Value Pointer, Value Bytes, bool Writes, bool InLoop) const;

private:
  bool isBlocking(ObjectId Stream) const;
  bool overlaps(const Work &Item, Value Offset, Value Bytes, bool Writes, bool InLoop) const;

  Memory &Store;
  State &S;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_QUEUES_H
