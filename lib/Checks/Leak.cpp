// The last reference to GPU memory is lost.

#include "Checks/Check.h"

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
};

} // namespace

MEMSPACE_DEFINE_CHECK(Leak)

} // namespace memspace::checks
