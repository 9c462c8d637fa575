// The last reference to GPU memory is lost, or a member that holds it is never released.

#include "Checks/Check.h"
#include "Flow/Inference.h"

namespace memspace::checks {
namespace {

class LeakCheck : public Check {
public:
  using Check::Check;

  void onRelease(const Release &Call) override {
    if (Call.Target.Info)
      Context.Findings.noteRelease(*Call.Target.Info);
  }

  void onLeak(const engine::Leak &Loss) override {
    const Subject &Target = Loss.Target;
    const ObjectInfo &Block = *Target.Info;
    std::string What = sourceOf(Target);
    if (const auto Wrapper = wrapperCall(Block, &Loss.Where))
      What += ", which " + quoted(Wrapper->second) + " allocates,";
    else if (!nameOf(Block).empty())
      What += " in " + named(Target);
    const std::string Cure =
        "; call " + matchingRelease(Block) + " before its last pointer is lost";
    // After a choice, the other way may release it or hand it on.
    const bool IsAlwaysLost =
        Loss.Path.Failure == 0 && llvm::none_of(Loss.Path.Known, [&](const auto &Each) {
          return Each.IsDecision && Each.LastTested > Block.Birth;
        });
    const char *Fate = Loss.Path.Failure != 0 ? " is not released" : " is not always released";
    report({Loss.Store, Loss.Path, *Block.Allocated, {}, Loss.IsMuted}, Target, What + Fate + Cure)
        .note(&Loss.Where, Loss.Overwritten ? "its last pointer is overwritten here"
                                            : "its last pointer is lost here")
        .lostAt(Loss.Where, IsAlwaysLost ? What + " is never released" + Cure : "")
        .asConsequence();
    Context.Findings.acceptLast();
  }

  void checkProgram(const link::Program &, std::vector<Finding> &Findings) const override {
    std::set<Location> Known;
    for (const Finding &Each : Findings)
      if (Each.Check == Context.Name)
        Known.insert({Each.shownAt(), Each.Trace.Origin});
    for (const flow::ForgottenMember &Member : Context.Inferred.forgottenMembers())
      if (Finding Leak = describe(Member); Leak.Where.Line != 0 && Known.insert(Leak.Where).second)
        Findings.push_back(std::move(Leak));
  }

private:
  Finding describe(const flow::ForgottenMember &Member) const {
    const flow::Source &Made = *Member.Allocated;
    const link::Routine &Destroyer = *Member.Destroyer;
    Finding Result = findingAt(locationOf(*Made.In->Home, Made.At->Where), Member.Name,
                               ("the memory from " + Made.Allocator->apiName() + " in " +
                                quoted(Member.Name) + " is never released; call " +
                                model::releaseOf(Made.Family, Made.In->Home->Runtime) + " in " +
                                quoted(Destroyer.Name))
                                   .str());
    Result.Function = Made.In->Name.str();
    FaultTrace &Trace = Result.Trace;
    Trace.Macros = macrosOf(*Made.In->Home, *Made.At);
    Trace.Loss = locationOf(*Destroyer.Home, Destroyer.Code->Where);
    Trace.Route = {Destroyer.Name.str()};
    Trace.Cause = {Trace.Loss, ""};
    Result.Notes.push_back({Trace.Loss, "the memory that is kept beside it is released here"});
    return Result;
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(Leak)

} // namespace memspace::checks
