#include "Flow/Ownership.h"
#include "IR/Limits.h"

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

/// Such a macro of a missing header may name any member.
static bool usesMacroWithoutArguments(const link::Program &Linked, const Routine &Caller) {
  return llvm::any_of(Caller.Code->Blocks, [&](const ir::Block &Block) {
    return llvm::any_of(Block.Instructions, [&](const ir::Instruction &I) {
      const Routine *Callee = Linked.calleeOf(Caller, I);
      return Callee && Callee->has(ir::Function::StandIn) && !Callee->Model &&
             Callee->Code->Parameters.empty() && Callee->Name == Callee->Name.upper();
    });
  });
}

/// Whether code that is out of sight gets an object of the class from this function, and so may
/// release the members that the function leaves.
static bool handsOn(const Summaries &All, const Routine &Closer, llvm::StringRef Class) {
  if (usesMacroWithoutArguments(All.Linked, Closer))
    return true;
  if ((Closer.Traits & link::CallsUnknown) == 0)
    return false;
  const Summary &Effects = *All.of(Closer);
  const auto Reaches = [](Term Given, Term Object) {
    return Given.Root == Object.Root && Given.Id == Object.Id && Given.Depth <= Object.Depth;
  };
  // An object that it is not given is a global, or comes from elsewhere.
  const bool IsGiven = llvm::any_of(Effects.Objects, [&](const NamedObject &Object) {
    return Object.Class == Class && Object.Pointer.Root == Term::Parameter;
  });
  return !IsGiven || Effects.Constraints.size() >= limits::SummarySize ||
         llvm::any_of(Effects.Objects, [&](const NamedObject &Object) {
           return Object.Class == Class &&
                  llvm::any_of(Effects.Constraints, [&](const Constraint &Each) {
                    return (Each.Kind == Constraint::Escape || Each.Kind == Constraint::Store) &&
                           Reaches(Each.Pointer, Object.Pointer);
                  });
         });
}

static void findInEndedObjects(const Summaries &All, std::vector<ForgottenMember> &Found) {
  for (const auto &[Id, Name] : llvm::enumerate(All.Flows.fieldNames())) {
    const llvm::StringRef Class = ownerOf(Name);
    // An object of a program may be one of main's own, whose memory goes with the process.
    const auto IsUnclear = [&](const Routine *Each) {
      return handsOn(All, *Each, Class) ||
             (All.HasMain && Each->HasCallers && Each->has(ir::Function::Destructor));
    };
    const auto Destroyers = All.Destroyers.lookup(Class);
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
/// counterpart, as `shutdown` is of `init`. One that calls unknown code may share the work with it,
/// unless it leaves just this one place.
static bool isCounterpart(const Summaries &All, const Routine &Closer, Term Place,
                          llvm::ArrayRef<Term> Siblings) {
  const size_t Released = llvm::count_if(Siblings, [&](Term Other) {
    return All.of(Closer)->Touched.has(Other, Footprint::Releases);
  });
  if (2 * Released <= Siblings.size())
    return false;
  return (Closer.Traits & link::CallsUnknown) == 0 ||
         (Released + 1 == Siblings.size() &&
          (Place.Root == Term::Global || !handsOn(All, Closer, All.Flows.ownerOf(Place))));
}

static void findInPairs(const Summaries &All, std::vector<ForgottenMember> &Found) {
  const Graph &Flows = All.Flows;
  llvm::SmallVector<const Routine *> Openers, Closers;
  for (const Routine &Each : All.Linked.Routines)
    if (const Summary *Effects = All.of(Each);
        Effects && !Each.isSystem() && (Each.Traits & link::UsesGpu) != 0) {
      if (!Effects->Touched.places(Footprint::Allocates).empty())
        Openers.push_back(&Each);
      else if ((Each.Traits & link::Releases) != 0)
        Closers.push_back(&Each);
    }
  for (const Routine *Opener : Openers) {
    const llvm::SmallVector<Term> Places = All.of(*Opener)->Touched.places(Footprint::Allocates);
    for (const Term Place : Places)
      for (const Source *Made : neverReleasedIn(Flows, Place)) {
        if (Made->In != Opener || (Place.Root == Term::Global && !isOwnGlobal(All, Place, *Made)))
          continue;
        const auto Siblings = llvm::to_vector(llvm::make_filter_range(Places, [&](Term Other) {
          return Other.Root == Place.Root &&
                 (Place.Root == Term::Global || Flows.ownerOf(Other) == Flows.ownerOf(Place));
        }));
        const auto *Closer = llvm::find_if(Closers, [&](const Routine *Each) {
          return isCounterpart(All, *Each, Place, Siblings);
        });
        if (Closer != Closers.end())
          Found.push_back({All.nameOf(Place), Made, *Closer});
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
