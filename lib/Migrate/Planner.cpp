#include "Migrate/Planner.h"
#include "Migrate/Include.h"
#include "Migrate/Respell.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::migrate {
namespace {

class Planner {
public:
  Planner(const Facts &Found, Typing &Types) : Found(Found), Types(Types) {}

  // Each round that meets a difficulty gives something up for good, so the rounds come to an end.
  EditPlan run() {
    do {
      GaveUp = false;
      Edits.clear();
      Sites.clear();
      planDeclarations();
      for (const auto &[Otherwise, Change] : Found.Requirements)
        if (Types.spaceOf(Otherwise.Slot))
          require(Change, Otherwise.Slot, Otherwise.At, Otherwise.Reason);
      for (const Use &Each : Found.Uses)
        planUse(Each);
      if (!GaveUp)
        reconcileSites();
      if (!GaveUp)
        refuseOverlaps();
      if (!GaveUp)
        planIncludes();
    } while (GaveUp);

    EditPlan Plan;
    for (const TextEdit &Edit : make_first_range(Edits))
      Plan[Edit.At.File].push_back(Edit);
    return Plan;
  }

private:
  /// What one expansion or instantiation wants a piece of text to become.
  struct Demand {
    const Use *By;
    const Source *From;
    bool StaysTyped;
    ArrayRef<TextEdit> Edits;
  };

  void giveUp(SlotId Id, Position At, const Twine &Reason) {
    GaveUp |= Types.block(Id, At, Reason);
  }

  const SourceFile *frozenFile(const Rewrite &Change) const {
    for (const TextEdit &Edit : Change.Edits)
      if (const SourceFile &File = Found.Files.at(Edit.At.File); !File.WhyFrozen.empty())
        return &File;
    return nullptr;
  }

  void require(const Rewrite &Change, SlotId Owner, Position At, StringRef WhyImpossible) {
    if (const SourceFile *File = frozenFile(Change))
      giveUp(Owner, At, sys::path::filename(File->Path) + " " + File->WhyFrozen);
    else if (!Change.Possible)
      giveUp(Owner, At, WhyImpossible);
    for (const TextEdit &Edit : Change.Edits)
      Edits.try_emplace(Edit, Owner);
  }

  void planDeclarations() {
    for (const auto &[Element, Written] : Found.Spellings) {
      std::optional<Rewrite> Change;
      for (const Spelling::Declarator &Declarator : Written.Declarators)
        for (const Spelling::Star &Star : Declarator.Stars) {
          if (!Types.spaceOf(Star.Slot))
            continue;
          if (!Change)
            Change = respell(Written, Element, Found.Files.at(Element.File).Text, Types);
          require(*Change, Star.Slot, Found.Slots.at(Star.Slot).At,
                  "it shares a declaration that cannot be split here");
        }
    }
  }

  bool staysTyped(const Use &Each) const {
    if (Each.Sink != NoSlot)
      return Types.spaceOf(Each.Sink);
    const Spaces Space = Types.spaceOf(Each.Sources[0].Slot);
    return Space & Each.Accepts && Each.KeepTyped.Possible && !frozenFile(Each.KeepTyped) &&
           !Types.spaceOf(Each.Rival) && !Unwrapped.count(&Each) &&
           all_of(Each.Sources, [&](const Source &S) { return Types.spaceOf(S.Slot) == Space; });
  }

  void planUse(const Use &Each) {
    const bool StaysTyped = staysTyped(Each);
    if (StaysTyped)
      require(Each.KeepTyped, Each.Sink != NoSlot ? Each.Sink : Each.Sources[0].Slot, Each.At,
              "the value that it is given here cannot be rewritten");
    for (const Source &From : Each.Sources) {
      ArrayRef<TextEdit> Made;
      if (StaysTyped) {
        Made = Each.KeepTyped.Edits;
      } else if (Types.spaceOf(From.Slot) & ~From.RawAlready) {
        require(From.Unwrap, From.Slot, From.At, "its use in a macro's body would have to change");
        Made = From.Unwrap.Edits;
      }
      if (!From.Written)
        continue;
      if (!Made.empty() && Found.Quoted.count(*From.Written))
        giveUp(From.Slot, From.At, "a macro turns its name into a string, which would change");
      Sites[*From.Written].push_back({&Each, &From, StaysTyped, Made});
    }
  }

  // Where demands differ, unwrapping in all of them may still reconcile them.
  void reconcileSites() {
    const StringRef Reason = "a macro or template uses it in ways that need different rewrites";
    for (const std::vector<Demand> &Demands : make_second_range(Sites)) {
      if (all_of(Demands, [&](const Demand &D) { return D.Edits == Demands[0].Edits; }))
        continue;
      const bool CanUnwrapMore = any_of(Demands, [](const Demand &D) { return D.StaysTyped; });
      for (const Demand &Each : Demands) {
        if (!CanUnwrapMore)
          giveUp(Each.From->Slot, Each.From->At, Reason);
        else if (Each.StaysTyped && Each.By->Sink != NoSlot)
          giveUp(Each.By->Sink, Each.From->At, Reason);
        else if (Each.StaysTyped)
          GaveUp |= Unwrapped.insert(Each.By).second;
      }
    }
  }

  void refuseOverlaps() {
    const std::pair<const TextEdit, SlotId> *Last = nullptr;
    for (const auto &Entry : Edits) {
      const Position At = Entry.first.At;
      if (Last && At < Position{Last->first.At.File, Last->first.At.Offset + Last->first.Length})
        for (const SlotId Owner : {Last->second, Entry.second})
          giveUp(Owner, At, "its rewrite overlaps another");
      Last = &Entry;
    }
  }

  void planIncludes() {
    std::map<FileId, std::vector<std::pair<unsigned, SlotId>>> Needs;
    for (const auto &[Edit, Owner] : Edits)
      if (StringRef(Edit.Text).contains("memspace::"))
        Needs[Edit.At.File].emplace_back(Edit.At.Offset, Owner);
    for (const auto &[Id, Uses] : Needs) {
      const SourceFile &File = Found.Files.at(Id);
      const Rewrite Include = includeLibrary(Id, File, to_vector(make_first_range(Uses)));
      // The later uses may do without the first.
      const auto [Offset, Owner] = Uses.front();
      require(Include, Owner, {Id, Offset},
              sys::path::filename(File.Path).str() +
                  " would have to include the library, and so CUDA's headers, " +
                  (File.Window.Cause.empty() ? "in builds that do without them"
                                             : "before " + File.Window.Cause));
    }
  }

  const Facts &Found;
  Typing &Types;
  std::set<const Use *> Unwrapped;
  bool GaveUp = false;
  std::map<TextEdit, SlotId> Edits; ///< With the slot that needs each.
  std::map<Span, std::vector<Demand>> Sites;
};

} // namespace

EditPlan planEdits(const Facts &Found, Typing &Types) { return Planner(Found, Types).run(); }

std::string applyEdits(StringRef Text, ArrayRef<TextEdit> Edits) {
  std::string Result;
  size_t Done = 0;
  for (const TextEdit &Edit : Edits) {
    Result += Text.slice(Done, Edit.At.Offset);
    Result += Edit.Text;
    Done = Edit.At.Offset + Edit.Length;
  }
  return Result += Text.substr(Done);
}

} // namespace memspace::migrate
