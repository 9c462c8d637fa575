// The happens-before order of host threads, streams, events and devices, on one path.

#ifndef MEMSPACE_ENGINE_GPU_QUEUES_H
#define MEMSPACE_ENGINE_GPU_QUEUES_H

#include "Engine/Domain/Memory.h"

namespace memspace::engine {

class Queues {
public:
  Queues(Memory &Store, State &S) : Store(Store), S(S), Known(S.Gpu) {}

  /// The stream, event, pool, context or kernel that a value names, or zero.
  ObjectId handle(Value Handle) const;
  Lane event(Value Handle) const;
  Lane legacy() const;
  Value deviceOf(Lane Stream) const;
  /// Whether the legacy stream and this one wait for each other.
  bool joinsLegacy(Lane Stream, Lane Legacy) const;

  /// Something is put on the stream, which the legacy stream orders with the blocking ones.
  void advance(Lane Stream);
  /// The same for a copy, a fill or a kernel.
  void start(Lane Stream);
  void add(Lane Stream, TaskRef Does);
  void record(Lane Event, Lane Stream);
  void makeWait(Lane Stream, Lane Event);
  /// The host waits for a stream or an event, or for everything if that is unknown.
  void wait(Lane Handle);
  void waitForDevice();
  void query(SymbolId Result, Lane Handle);
  /// Waits for whatever a query is now known to have found finished.
  void resolveQueries();
  /// The rules of events, which hold among the nodes of a capture too.
  static void record(std::vector<Work> &Items, Lane Event, Lane Stream);
  static void makeWait(std::vector<Work> &Items, Lane Stream, Lane Event);

  /// The host may have learnt from another thread, or from a flag, that any work has ended.
  void forget();
  /// Code that is out of sight may have waited, ordered streams, or ended a capture.
  void meetUnseenCode();
  /// A library call that uses no GPU may still be how threads tell each other that work has ended.
  void meetLibraryCall(bool WaitsForThread, bool TakesObject);
  /// The work whose order does not depend on which thread of an OpenMP team takes which turn.
  std::vector<Work> workOfTeam() const;
  /// The running thread is about to end. What it has queued stays queued.
  void endThread();

  /// Notes a copy that blocks the host though it is asynchronous.
  void stage(const Site *Where, Lane Stream);
  /// What the same copy, in the same chain of calls, did in an earlier turn of a loop.
  StagedCopy *previousTurn(const Site *Where) const;

  /// Notes a load or a store. Returns work that certainly uses its bytes, if one of the two writes.
  HostConflict hostAccess(Value Pointer, Value Bytes, bool Writes, bool InLoop);
  /// A variable or a container's storage goes, though a graph may hold its address.
  void noteEnd(ObjectId Id, const Site *Where);
  /// Drops the work that shares an object with the host, once the object has gone.
  void dropUsesOf(ObjectId Id);

private:
  bool isOnOtherDevice(Lane Point) const;

  Memory &Store;
  State &S;
  Order &Known;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_QUEUES_H
