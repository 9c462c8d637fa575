// The wrong memory is registered, unregistered or mapped, or a mapping is misused.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

/// Whether it is a live block of pageable memory that is known to be registered, or known not to
/// be.
bool isSurely(const Subject &Target, bool Registered) {
  return Target.isExact() && Target.space() == Space::Host && Target.Block->Status == Life::Live &&
         !Target.Block->has(Object::Exposed) && !Target.Block->has(Object::MaybeRegistered) &&
         Target.Block->has(Object::Registered) == Registered;
}

/// The same in the runtime and in the driver.
constexpr int64_t AlreadyRegistered = 712, NotRegistered = 713;

/// Whether the function that makes a call, or its caller, tests for this very error.
bool isReadyFor(const engine::Site &Call, int64_t Error) {
  auto Tests = [&](const ir::Instruction &I) {
    return I.Op == ir::Opcode::Binary && I.has(ir::Instruction::TestsStatus) &&
           llvm::any_of(I.Operands, [&](ir::Operand Each) {
             return Each.Kind == ir::Operand::Constant && Each.Number == Error;
           });
  };
  for (const engine::Site *Step : {&Call, Call.Caller})
    if (Step && llvm::any_of(Step->In->Code->Blocks, [&](const ir::Block &Block) {
          return llvm::any_of(Block.Instructions, Tests);
        }))
      return true;
  return false;
}

/// Whether it is given `&pointer`, with a size that cannot be that of pointers.
bool registersPointerItself(const MappingChange &Call) {
  const ir::Argument *Given = Call.Target.Argument, *Size = Call.Bytes.Argument;
  if (Call.Action != MappingChange::Register || !isAddressOf(Call.Target) ||
      !Given->has(ir::Argument::PointsToPointer))
    return false;
  // A unit of one byte says nothing about what is counted.
  return Size && Size->UnitSize > 1 &&
         (Size->UnitSize % sizeof(uint64_t) != 0 ||
          (Given->has(ir::Argument::OneObject) && Size->UnitSize == Given->InnerSize &&
           !Call.Bytes.Number.is(sizeof(uint64_t))));
}

class InvalidMappingCheck : public Check {
public:
  using Check::Check;

  void onMappingChange(const MappingChange &Call) override {
    const Subject &Target = Call.Target;
    if (registersPointerItself(Call)) {
      // The text is wrong by itself, so no choice on the way here can explain it.
      report(Call, Target,
             Call.Callee.str() + " is given " + named(Target) +
                 ", which is the address of a pointer; pass the pointer itself")
          .since(Call.Store.Numbers.tick())
          .asCause();
      return;
    }
    if (Target.space() == Space::Unknown || !Target.Info->isReliable())
      return;
    std::string Start =
        Call.Callee.str() + " is given " + named(Target) + ", which points to " + sourceOf(Target);
    switch (Call.Action) {
    case MappingChange::Register:
      if (!isReadyFor(Call.Where, AlreadyRegistered))
        judgeRegister(Call, Start);
      RegisteredBytes[&Call.Where] = Call.Bytes.Number;
      return;
    case MappingChange::Unregister:
      if (!isReadyFor(Call.Where, NotRegistered))
        judgeUnregister(Call, Start);
      return;
    case MappingChange::DeviceAddress:
      if (isSurely(Target, /*Registered=*/false) || Target.space() == Space::Device ||
          Target.space() == Space::Managed)
        report(Call, Target, Start + "; only page-locked memory has a mapping");
      return;
    case MappingChange::Unmap:
      return judgeUnmap(Call, Start);
    }
  }

  void onRelease(const Release &Call) override {
    const Subject &Target = Call.Target;
    if (Target.isExact() && Target.Block->has(Object::Registered) && !Call.ByGpuCall &&
        !Target.Block->has(Object::Exposed) && !Target.Block->has(Object::MaybeRegistered))
      report(Call, Target,
             (Call.Callee.empty() ? "a container's memory" : named(Target)) +
                 " is released while it is still registered; unregister it first")
          .note(Target.Block->Changed, "it is registered here");
  }

  void onAccess(const Access &Use) override {
    const Subject &Target = Use.Target;
    std::string What = actionOf(Use);
    if (Use.LiveMapping != 0)
      judgeMappedBuffer(Use, What);
    if (Use.Agent != Access::Host && Target.Pointer.has(Value::DeviceSide) &&
        isCertainlyPageable(Use, Target))
      report(Use, Target,
             What + "through the device address " + named(Target) +
                 " after its memory was unregistered; unregister it later")
          .note(Target.Block->Changed, "it is unregistered here")
          .oncePerBlock();
    if (!Target.isExact() || Target.Block->Status != Life::Live || Use.Agent != Access::Host)
      return;
    if (Target.space() == Space::ClMapping && Use.Writes && Target.Block->has(Object::ReadOnly))
      report(Use, Target,
             What + "through " + named(Target) +
                 ", which is mapped only for reading; map it with " +
                 model::wordFor("map-for-writing", model::Api::OpenCL))
          .oncePerBlock();
    if (Target.space() == Space::ClShared && !Target.Block->Changed &&
        (Target.Block->Flags & (Object::Coherent | Object::Exposed)) == 0)
      report(Use, Target,
             What + "coarse-grained shared virtual memory through " + named(Target) +
                 " without mapping it; call " + model::wordFor("map-shared", model::Api::OpenCL) +
                 " first")
          .oncePerBlock();
  }

private:
  bool startsInRegisteredRange(const Subject &Target) const {
    Value Bytes = RegisteredBytes.lookup(Target.Block->Changed), From = Target.Block->RegisteredAt;
    if (From.is(0) && Bytes.Kind == Value::Integer && Bytes == Target.Block->Size)
      return true;
    Value Offset = Target.Pointer.offset();
    return Bytes.isConstant() && From.isConstant() && Offset.isConstant() &&
           Offset.Constant > From.Constant && Offset.Constant - From.Constant < Bytes.Constant;
  }

  void judgeRegister(const MappingChange &Call, const std::string &Start) {
    const Subject &Target = Call.Target;
    bool Registered = isSurely(Target, /*Registered=*/true);
    if (Target.space() != Space::Host)
      report(Call, Target, Start + "; only pageable memory can be registered");
    else if (Registered && Target.Block->RegisteredAt == Target.Pointer.offset())
      report(Call, Target, Start + "; register it only once")
          .note(Target.Block->Changed, "it is first registered here");
    else if (Registered && startsInRegisteredRange(Target))
      report(Call, Target, Start + "; registered ranges must not overlap")
          .note(Target.Block->Changed, "the range around it is registered here");
    else if (Call.Bytes.Number.is(0))
      report(Call, Target,
             Call.Callee.str() + " is given a size of zero for " + named(Target) + ", which fails");
  }

  void judgeUnregister(const MappingChange &Call, const std::string &Start) {
    const Subject &Target = Call.Target;
    bool IsHost = Target.space() == Space::Host;
    Value From = Target.Block->RegisteredAt, Offset = Target.Pointer.offset();
    if (!IsHost || isSurely(Target, /*Registered=*/false))
      report(Call, Target,
             Start + " and is not registered; pass the pointer that was registered, once")
          .note(IsHost ? Target.Block->Changed : nullptr, "it is unregistered here");
    else if (isSurely(Target, /*Registered=*/true) && From.isConstant() && Offset.isConstant() &&
             From != Offset)
      report(Call, Target, Start + " but not to its start; pass the pointer that was registered")
          .note(Target.Block->Changed, "it is registered here");
  }

  void judgeUnmap(const MappingChange &Call, const std::string &Start) {
    const Subject &Target = Call.Target;
    if (!Target.isExact())
      return;
    if (Target.space() != Space::ClMapping) {
      // A buffer that uses host memory is mapped at that memory.
      if (Target.Info->Storage == ObjectInfo::Stack && Target.Block->holdsPointers())
        report(Call, Target, Start + "; pass the pointer that the map returned");
    } else if (Target.Block->Status == Life::Released) {
      report(Call, Target, named(Target) + " is unmapped a second time")
          .note(Target.Block->Changed, "it is first unmapped here");
    } else if (Target.Pointer.offset().isConstant() && Target.Pointer.Constant != 0) {
      report(Call, Target, Start + " but not to its start; pass the pointer that the map returned");
    } else if (Call.Buffer != 0 && Target.Block->Related != 0 &&
               Call.Buffer != Target.Block->Related) {
      report(Call, Target, Start + " of another buffer; pass the buffer that was mapped");
    }
  }

  void judgeMappedBuffer(const Access &Use, const std::string &What) {
    const Object &Mapping = Use.Store.get(Use.Path, Use.LiveMapping);
    const engine::Site *MappedAt = Use.Store.info(Use.LiveMapping).Allocated;
    bool ForReading = Mapping.has(Object::ReadOnly);
    if (Mapping.has(Object::Partial) || (ForReading && !Use.Writes))
      return;
    if (Use.Target.space() == Space::ClBuffer)
      report(Use, Use.Target,
             What + "an OpenCL buffer that is still mapped for " +
                 (ForReading ? "reading" : "writing") + "; unmap it first")
          .note(MappedAt, "it is mapped here")
          .oncePerBlock();
    else if (ForReading && Use.Agent == Access::Host)
      report(Use, Use.Target,
             What + "an OpenCL buffer's memory through " + named(Use.Target) +
                 " while it is mapped only for reading; map it with " +
                 model::wordFor("map-for-writing", model::Api::OpenCL) +
                 " and use the "
                 "pointer that this returns")
          .note(MappedAt, "it is mapped here")
          .oncePerBlock();
  }

  llvm::DenseMap<const engine::Site *, Value> RegisteredBytes;
};

} // namespace

MEMSPACE_DEFINE_CHECK(InvalidMapping)

} // namespace memspace::checks
