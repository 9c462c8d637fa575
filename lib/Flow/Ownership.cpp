#include "Flow/Ownership.h"

namespace memspace::flow {

using link::Routine;

/// The blocks that nothing but the place holds, and that nothing releases.
static llvm::SmallVector<const Source *> neverReleasedIn(const Graph &Flows, Term Place) {
  llvm::SmallVector<const Source *> Found;
  if (Flows.isGivenUp(loadedFrom(Place)))
    return Found;
  for (const Term Value : Flows.valuesOf(loadedFrom(Place)))
    if (Value.Root == Term::Block && !Value.HasOffset)
      if (const Source &Made = Flows.source(Value);
          Made.isGpuBlock() && !Made.IsGivenUp && Made.Holders == 1)
        Found.push_back(&Made);
  return Found;
}

static void findInEndedObjects(const Summaries &All, std::vector<ForgottenMember> &Found) {
  // An object of a program may be one of main's own, whose memory goes with the process.
  const auto IsUnclear = [&](const Routine *Each) {
    return (Each->Traits & link::CallsUnknown) != 0 ||
           (All.HasMain && Each->HasCallers && Each->has(ir::Function::Destructor));
  };
  for (const auto &[Id, Name] : llvm::enumerate(All.Flows.fieldNames())) {
    const auto Destroyers = All.Destroyers.lookup(ownerOf(Name));
    if (!Destroyers.empty() && llvm::none_of(Destroyers, IsUnclear))
      for (const Source *Made :
           neverReleasedIn(All.Flows, {Term::Field, 0, false, static_cast<uint32_t>(Id)}))
        Found.push_back({Name, Made, Destroyers.front()});
  }
}

/// Whether only code that is in sight can release it, and is meant to. Another file may name a
/// public global, and a function's own static variable lasts as long as the process.
static bool isOwnGlobal(const Summaries &All, Term Place, const Source &Made) {
  const link::Variable &Global = All.Linked.Variables[Place.Id];
  const ir::Place Declared = Global.Declaration->Where, Start = Made.In->Code->Where;
  return Global.Declaration->Symbol == 0 &&
         (Declared.File != Start.File || Declared.Line < Start.Line);
}

/// A function that allocates nothing, and releases most of what another allocates, is that one's
/// counterpart, as `shutdown` is of `init`.
static void findInPairs(const Summaries &All, std::vector<ForgottenMember> &Found) {
  const Graph &Flows = All.Flows;
  llvm::SmallVector<std::pair<const Routine *, const Footprint *>> Openers, Closers;
  for (const Routine &Each : All.Linked.Routines)
    if (const Summary *Effects = All.of(Each);
        Effects && !Each.isSystem() && (Each.Traits & link::UsesGpu) != 0) {
      if (!Effects->Touched.places(Footprint::Allocates).empty())
        Openers.emplace_back(&Each, &Effects->Touched);
      else if ((Each.Traits & (link::Releases | link::CallsUnknown)) == link::Releases)
        Closers.emplace_back(&Each, &Effects->Touched);
    }
  for (const auto &[Opener, Opened] : Openers) {
    const llvm::SmallVector<Term> Places = Opened->places(Footprint::Allocates);
    for (const Term Place : Places)
      for (const Source *Made : neverReleasedIn(Flows, Place)) {
        if (Made->In != Opener || (Place.Root == Term::Global && !isOwnGlobal(All, Place, *Made)))
          continue;
        const auto Siblings = llvm::to_vector(llvm::make_filter_range(Places, [&](Term Other) {
          return Other.Root == Place.Root &&
                 (Place.Root == Term::Global || Flows.ownerOf(Other) == Flows.ownerOf(Place));
        }));
        const auto *Closer = llvm::find_if(Closers, [&](const auto &Each) {
          const auto IsReleased = [&](Term Other) {
            return Each.second->has(Other, Footprint::Releases);
          };
          return 2 * static_cast<size_t>(llvm::count_if(Siblings, IsReleased)) > Siblings.size();
        });
        if (Closer != Closers.end())
          Found.push_back({All.nameOf(Place), Made, Closer->first});
      }
  }
}

std::vector<ForgottenMember> findForgottenMembers(const Summaries &All) {
  std::vector<ForgottenMember> Found;
  findInEndedObjects(All, Found);
  // What a program still holds when it ends is no leak.
  if (!All.HasMain)
    findInPairs(All, Found);
  return Found;
}

} // namespace memspace::flow
