#include "Engine/Exec/Intrinsics.h"
#include "Engine/Exec/Containers.h"
#include "Engine/Exec/Keys.h"
#include "Engine/Gpu/KernelTrace.h"
#include "Engine/Gpu/Queues.h"
#include "IR/Limits.h"

namespace memspace::engine {

using ir::Intrinsic;

void Intrinsics::call(Intrinsic Which, const Invocation &Call, States &Paths) {
  ObjectId Created = 0;
  if (Which == Intrinsic::Storage || Which == Intrinsic::Keep) {
    bool OnDevice = Call.argument(*Paths.front(), 1).is(static_cast<int64_t>(ir::Tag::Device));
    ObjectInfo Info;
    Info.Storage = Which == Intrinsic::Keep ? ObjectInfo::Kept : ObjectInfo::Heap;
    Info.Allocator = containerAllocator(OnDevice ? Space::Device : Space::Host);
    Info.Family = ContainerFamily;
    Info.Allocated = Stack.here();
    Created = Store.create(std::move(Info), OnDevice ? Space::Device : Space::Host,
                           Value::filler(Store.Numbers.fresh(Origin::Doubtful)));
  }
  for (const auto &Path : Paths) {
    State &S = *Path;
    Value First = Call.argument(S, 0);
    switch (Which) {
    case Intrinsic::Storage:
    case Intrinsic::Keep: {
      Object &Block = Store.edit(S, Created);
      Block.Status = Life::Live;
      Block.Size = First;
      if (Block.Kind == Space::Device)
        S.thread().ensureContext();
      Call.result(S) = Value::pointer(Created);
      break;
    }
    case Intrinsic::Resize:
      if (First.isPointer() && Store.get(S, First.Target).Size != Call.argument(S, 1))
        Store.edit(S, First.Target).Size = Call.argument(S, 1);
      break;
    case Intrinsic::Discard:
      if (First.isExactPointer() && Store.info(First.Target).Storage == ObjectInfo::Heap) {
        bool OnDevice = Store.get(S, First.Target).Kind == Space::Device;
        if (Store.get(S, First.Target).has(Object::Registered))
          Watcher.onRelease({Events.event(S), Events.subject(S, First, ""), ContainerFamily});
        else
          Events.endUse(S, First.Target);
        Store.erase(S, First.Target);
        if (OnDevice) {
          Store.edit(S, First.Target).Status = Life::Released;
          Store.edit(S, First.Target).Changed = Stack.here();
        }
      }
      break;
    case Intrinsic::Scramble:
      Store.escape(S, First);
      break;
    case Intrinsic::IsPrivate:
      Call.result(S) = Value::integer(First.isExactPointer() && !Store.isForeign(First) &&
                                      !Store.get(S, First.Target).has(Object::Escaped));
      break;
    case Intrinsic::Doubt:
      Call.result(S) = Store.unknownNumber(Origin::Doubtful);
      break;
    case Intrinsic::MayThrow:
      Call.result(S) = Store.unknownNumber(Origin::Status);
      break;
    case Intrinsic::BeginThread: {
      // One thread of the team may wait for all the others. A loop's path takes all its turns.
      std::vector<Work> Kept = First.is(1) ? Queues(Store, S).workOfTeam() : std::vector<Work>();
      Queues(Store, S).forget();
      S.Gpu.Queued = std::move(Kept);
      beginThread(S);
      break;
    }
    case Intrinsic::EndThread: {
      std::vector<Work> Kept = First.is(1) ? Queues(Store, S).workOfTeam() : std::vector<Work>();
      if (S.Threads.size() > 1)
        S.Threads.pop_back();
      // The thread that started the region took part in it.
      Unknown.forgetRuntime(S);
      S.Gpu.Queued = std::move(Kept);
      break;
    }
    case Intrinsic::PageableAccess:
      S.PageableAccess = true;
      break;
    case Intrinsic::Adopt:
      if (!Stack.kernel()) {
        Subject Raw = Events.subject(S, First, Call.text(0));
        Raw.Argument = Call.description(0);
        Watcher.onAdoption(
            {Events.event(S), Raw, static_cast<ir::Tag>(Call.argument(S, 1).Constant)});
      }
      break;
    case Intrinsic::Certain:
      Call.result(S) = Value::integer(Store.Numbers.truth(S.Known, Math.truthOf(S, First)) == true);
      break;
    case Intrinsic::Coordinate:
      Call.result(S) = Stack.kernel()
                           ? Stack.kernel()->coordinate(static_cast<ir::Geometry>(First.Constant))
                           : Value();
      break;
    case Intrinsic::TextKey:
      Call.result(S) = textKey(Store, First);
      break;
    case Intrinsic::FindKey:
      Call.result(S) = Value::integer(findKey(Store, Math, Call, S));
      break;
    case Intrinsic::MayWrite:
      if (const Value Address = Store.asPointer(Call.argument(S, 1));
          !Linked.Routines[First.Target].Model && Address.isPointer()) {
        // A function hardly gives a live pointer another space, but may well reset a stale one.
        const int64_t Bytes = Call.argument(S, 2).Constant;
        for (const Value Held : Store.pointersAt(S, Address, Bytes))
          if (Store.get(S, Held.Target).Status == Life::Released)
            Store.edit(S, Held.Target).Status = Life::Uncertain;
        Store.forget(S, Address, Bytes, Origin::Doubtful,
                     /*KeepPointers=*/Call.argument(S, 3).Constant == 0);
      }
      break;
    case Intrinsic::MayExit:
      // That the path goes on is a choice that cannot be followed.
      if (!Linked.Routines[First.Target].Model && S.Known.size() < limits::Constraints)
        Store.Numbers.decide(S.Known, Store.unknownNumber(Origin::Doubtful), false);
      break;
    case Intrinsic::MayBeCaught: {
      const Frame *Entry = Stack.top();
      while (Entry->Parent)
        Entry = Entry->Parent;
      Call.result(S) = Value::integer(!Entry->Function->isMain() && S.Failure == 0);
      break;
    }
    case Intrinsic::Unwound:
      Leaks.find(S);
      Leaks.confirm(S);
      break;
    case Intrinsic::Spawn:
      llvm_unreachable("the interpreter starts threads");
    }
  }
  Events.settle(Paths);
}

void Intrinsics::beginThread(State &S) {
  S.Threads.push_back({Value::integer(0), true, {}, Stack.here(), Store.Numbers.tick()});
}

} // namespace memspace::engine
