// Applies the API table's row for one call to all paths. The methods are grouped by their files.

#ifndef MEMSPACE_ENGINE_GPU_APICALL_H
#define MEMSPACE_ENGINE_GPU_APICALL_H

#include "Engine/Exec/Interpreter.h"
#include "Engine/Gpu/Queues.h"

namespace memspace::engine {

class ApiCall {
public:
  ApiCall(Interpreter &Machine, const Invocation &Call, States &Paths)
      : Machine(Machine), Store(Machine.Store), Call(Call),
        Model(*Call.Callee->Model), // NOLINT(bugprone-unchecked-optional-access)
        Paths(Paths) {}

  void apply();

private:
  friend class StreamCall;
  friend class ObjectCall;
  using Effect = model::Effect;
  using Slot = model::Slot;

  // ApiCall.cpp
  void apply(const Effect &E, State &S);
  Value read(State &S, const Slot &From);
  void write(State &S, const Slot &To, Value Content);
  Subject subject(State &S, const Slot &From, unsigned Position = 0);
  Quantity quantity(State &S, const Slot &From);
  Quantity bytes(const Effect &E, State &S);
  Event event(State &S) {
    Event Made = Machine.Events.event(S, name());
    Made.Api = Model.Api;
    return Made;
  }
  llvm::StringRef name() const { return Call.Callee->apiName(); }
  bool isOpenCL() const { return Model.Api == model::Api::OpenCL; }
  /// The object that this effect creates, the same on all paths.
  ObjectId created(llvm::function_ref<ObjectId()> Create);
  Object &createHandle(State &S, const Slot &To, llvm::StringRef Text = {});
  void forgetOutputs(State &S);
  Effect withSideDecided(Effect E, State &S);
  void runFunctor(const Effect &E, State &S);
  void escape(const Effect &E, State &S);
  void output(State &S, size_t Argument, Value Address);

  // Allocations.cpp
  void allocate(const Effect &E, State &S);
  void place(const Effect &E, State &S, ObjectId Id);
  void lend(const Effect &E, State &S);
  void createPool(const Effect &E, State &S);
  void release(const Effect &E, State &S);
  void changeRegistration(const Effect &E, State &S);
  void deviceAddress(const Effect &E, State &S);
  void inspect(const Effect &E, State &S);

  // StreamVerbs.cpp
  void applyStreamVerb(const Effect &E, State &S);

  // Transfers.cpp
  /// One end of a copy, and the side that the call's name or its description gives it.
  std::pair<Subject, model::Side> endOf(const Effect &E, State &S, bool IsSource);
  void copy(const Effect &E, State &S);
  void fill(const Effect &E, State &S);
  void access(const Effect &E, State &S);
  void announce(const Effect &E, State &S, const Subject &Target, model::Side Side, bool Writes,
                const Quantity &Bytes);
  Task task(Task::KindType Kind);
  void addUse(State &S, Task &Does, const Subject &Target, Value Bytes, bool Writes);
  /// Whether one end of a copy has no coordinates but zeros.
  bool startsAtPointer(const Effect &E, State &S, Slot End);
  /// Hands work to its stream. If the host Waits for that, the work itself may yet go on.
  void finish(State &S, Lane Stream, Task Does, bool Waits, bool GoesOn);
  void launch(const Effect &E, State &S);
  Lane stream(const Effect &E, State &S);
  bool blocks(const Effect &E, State &S);
  void recordNewEvent(const Effect &E, State &S, Lane Stream);

  // Contexts.cpp
  void changeDevice(const Effect &E, State &S);
  void changeContext(const Effect &E, State &S);
  void orphan(State &S, llvm::function_ref<std::optional<bool>(const Object &)> Belongs);

  // OpenCL.cpp
  void applyOpenCL(const Effect &E, State &S);
  void adoptHostPointer(const Effect &E, State &S, ObjectId Buffer);
  void mapBuffer(const Effect &E, State &S);
  void unmapBuffer(const Effect &E, State &S);
  void launchOpenCL(const Effect &E, State &S);

  Interpreter &Machine;
  Memory &Store;
  const Invocation &Call;
  const model::CallModel &Model;
  States &Paths;
  SymbolId Status = 0;
  /// The objects made for the current effect, and how many the current path has asked for.
  llvm::SmallVector<ObjectId, 2> Created;
  size_t CreatedOnPath = 0;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_APICALL_H
