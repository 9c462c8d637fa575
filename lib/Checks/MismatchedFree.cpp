// Memory is released with a call that does not match its allocator.

#include "Checks/Check.h"
#include "Flow/Demands.h"
#include "Flow/Inference.h"

namespace memspace::checks {
namespace {

class MismatchedFreeCheck : public Check {
public:
  using Check::Check;

  void onAccess(const Access &Use) override { noteUse(Use, Use.Target); }
  void onKernelArgument(const Event &At, const Subject &Target) override { noteUse(At, Target); }

  void onRelease(const Release &Call) override {
    const Subject &Target = Call.Target;
    noteUse(Call, Target);
    if (!isMismatch(Call)) {
      if (!Target.Pointer.isUnset())
        vindicate(Call);
      return;
    }
    std::string Right = matchingRelease(*Target.Info, Call.Api);
    std::string Cure =
        Target.Info->Family == engine::ContainerFamily
            ? (Target.Info->HasOwners ? "leave that to its owner" : "leave that to the container")
            : "use " + Right;
    Fault &Found = report(Call, Target,
                          named(Target) + " points to " + sourceOf(Target) +
                              ", but is released with " + releaseName(Call.Callee) + "; " + Cure);
    if (Call.Where.In->isSystem() || (Call.Where.Caller && Call.Where.Caller->In->isSystem()))
      Found.note(Target.Block->Adopted, "a smart pointer takes it here");
    // The library releases as the pointer's type says.
    if (Call.Where.In->has(ir::Function::Typed))
      Found.asConsequence();
    if (isOnlyKind(Call))
      Found.ofOnlyKind();
    offerFix(Found.unlessHandledOtherwise().evenAfterFailure(), Call, Right);
  }

  /// A parameter is used as device memory and released as host memory, or a release suits none of a
  /// member's allocations. Where a path that knows the memory has spoken, this is silent.
  void checkProgram(const link::Program &Linked, std::vector<Finding> &Findings) const override {
    std::set<Location> Reported;
    for (const Finding &Each : Findings)
      Reported.insert(Each.Where);
    for (const flow::Contradiction &Clash : flow::findContradictions(Linked))
      if (Finding Wrong = describe(Linked, Clash);
          Reported.count(Wrong.Trace.Origin) == 0 && Reported.insert(Wrong.Where).second)
        Findings.push_back(std::move(Wrong));
    for (const flow::StrayRelease &Stray : Context.Inferred.strayReleases())
      if (Finding Wrong = describe(Linked, Stray); Reported.insert(Wrong.Where).second)
        Findings.push_back(std::move(Wrong));
  }

private:
  Finding describe(const link::Program &Linked, const flow::StrayRelease &Stray) const {
    const link::Routine &In = *Stray.Call.In;
    const flow::Source &Made = *Stray.Allocated;
    const std::string Allocator = releaseName(Made.Allocator->apiName());
    Finding Result =
        findingAt(locationOf(*In.Home, Stray.Call.At->Where), Stray.Name,
                  (quoted(Stray.Name) + " points to memory from " + Allocator +
                   " or to pageable memory, but is released with " +
                   releaseName(Linked.targetsOf(In, *Stray.Call.At).front()->apiName()) + "; use " +
                   model::releaseOf(Made.Family, In.Home->Runtime) + " for the first")
                      .str());
    Result.Function = In.Name.str();
    Result.Trace.Origin = locationOf(*Made.In->Home, Made.At->Where);
    Result.Trace.Macros = macrosOf(*In.Home, *Stray.Call.At);
    Result.Notes.push_back({Result.Trace.Origin, "it is allocated here by " + Allocator});
    return Result;
  }

  Finding describe(const link::Program &Linked, const flow::Contradiction &Clash) const {
    const link::Routine &In = *Clash.In;
    const llvm::StringRef User = Linked.calleeOf(In, *Clash.Use)->apiName();
    Finding Result = findingAt(locationOf(*In.Home, Clash.Release->Where), Clash.Parameter,
                               (quoted(Clash.Parameter) + " is device memory to " + User +
                                ", but is released with " +
                                releaseName(Linked.calleeOf(In, *Clash.Release)->apiName()) +
                                "; release it as device memory")
                                   .str());
    Result.Function = In.Name.str();
    Result.Trace.Origin = locationOf(*In.Home, Clash.Use->Where);
    Result.Trace.Macros = macrosOf(*In.Home, *Clash.Release);
    Result.Notes.push_back({Result.Trace.Origin, "it is used as device memory here"});
    return Result;
  }

  void noteUse(const Event &At, const Subject &Target) {
    if (Target.isExact() && Target.Block->Status == Life::Uncertain && Target.Block->Changed)
      Context.Findings.noteLaterUse(*Target.Block->Changed, At.Where);
  }

  /// Whether the inference finds that no other kind of memory ever reaches the call's first
  /// argument.
  bool isOnlyKind(const Release &Call) const {
    const ir::Instruction &At = *Call.Where.At;
    if (At.Op != ir::Opcode::Call || At.Operands.size() <= ir::FirstArgument)
      return false;
    const ir::Operand Passed = At.Operands[ir::FirstArgument];
    for (const ir::Block &Block : Call.Where.In->Code->Blocks) {
      const ir::Instruction *Source = nullptr;
      for (const ir::Instruction &I : Block.Instructions) {
        if (&I == &At) {
          const flow::Fact *Known = Source ? Context.Inferred.factAt(*Source) : nullptr;
          return Known && Known->Level == flow::Confidence::Closed &&
                 Known->Example->Family == Call.Target.Info->Family;
        }
        if (Passed.Kind == ir::Operand::Temporary && I.Dest == Passed.Number)
          Source = &I;
      }
    }
    return false;
  }

  static bool isMismatch(const Release &Call) {
    const Subject &Target = Call.Target;
    // Whatever a pool holds, only the pool takes it back.
    bool IsPooled = Target.Block && Target.Info->IsPooled && Target.Block->Status == Life::Live;
    auto IsOfHost = [](model::Api Owner) { return Owner == model::Api::Host; };
    return (Target.space() != Space::Unknown || IsPooled) && Target.Info->isAllocated() &&
           (Target.Info->Family != Call.Family ||
            (Call.IsQueued && Target.space() == Space::Managed && !Target.Info->IsPooled)) &&
           (Target.space() != Space::Host || !IsOfHost(Target.Info->Api) || !IsOfHost(Call.Api)) &&
           !Target.Pointer.has(Value::DeviceSide) && !isAddressOfPointer(Call) &&
           !(Target.isExact() && Target.Block->Status == Life::Released &&
             Target.space() != Space::ClMapping);
  }

  static void offerFix(Fault &Found, const Release &Call, llvm::StringRef Right) {
    const engine::Routine &In = *Call.Where.In;
    const ir::Instruction &At = *Call.Where.At;
    bool Declared = llvm::any_of(In.Home->Module->DeclaredReleases,
                                 [&](ir::StringId Name) { return In.string(Name) == Right; });
    const ir::CallDetails &Details = In.Code->Calls[At.Size];
    // The new call must take the same argument, and give a result of the same type if that is used.
    const model::Family *Wrong = model::findFamily(Call.Family, Call.Api),
                        *Wanted = model::findFamily(Call.Target.Info->Family, Call.Api);
    bool SameApi = Wanted && Call.Api != model::Api::Host;
    if (!Wanted)
      Wanted = model::findFamily(Call.Target.Info->Family, Call.Target.Info->Api);
    bool TakesInteger = (Wanted && Wanted->TakesInteger) || (Wrong && Wrong->TakesInteger);
    if (Declared && Details.Arguments.size() == 1 && !TakesInteger &&
        !isParameter(Call, Call.Target) && (SameApi || At.has(ir::Instruction::Discarded)) &&
        Call.Target.Pointer.offset().is(0) && !Call.Target.Block->has(Object::Registered) &&
        !Call.Target.Info->Inferred)
      Found.fix(Details.Editable, In.string(Details.Callee), Right);
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(MismatchedFree)

} // namespace memspace::checks
