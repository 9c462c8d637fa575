#include "Migrate/Planner.h"
#include "Migrate/Include.h"
#include "Migrate/Respell.h"
#include "Migrate/UnitText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::migrate {
namespace {

class Planner {
public:
  Planner(const Facts &Found, Typing &Types) : Found(Found), Types(Types) {}

  // Each round that meets a difficulty gives something up for good, so the rounds come to an end.
  EditPlan run(std::vector<Crossing> *Listed) {
    do {
      GaveUp = false;
      Edits.clear();
      Sites.clear();
      Crossings.clear();
      planDeclarations();
      for (const Requirement &Each : Found.Requirements)
        if (const Spaces Space = Types.spaceOf(Each.Otherwise.Slot))
          planRequirement(Each, Space);
      for (const Use &Each : Found.Uses)
        planUse(Each);
      if (!GaveUp)
        reconcileSites();
      if (!GaveUp)
        refuseOverlaps();
      if (!GaveUp)
        planIncludes();
    } while (GaveUp);

    if (Listed)
      *Listed = std::move(Crossings);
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
    std::vector<TextEdit> Edits;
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

  void planRequirement(Requirement Needed, Spaces Space) {
    for (TextEdit &Edit : Needed.Change.Edits)
      if (const auto [Before, After] = StringRef(Edit.Text).split(SpaceMark); !After.empty())
        Edit.Text = (Before + spaceName(Space) + After).str();
    require(Needed.Change, Needed.Otherwise.Slot, Needed.Otherwise.At, Needed.Otherwise.Reason);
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
      return Types.spaceOf(Each.Sink) && Types.arrivesTyped(Each) &&
             (Each.KeepTyped.Possible || !Each.Whole || Each.Sources.empty());
    const Spaces Space = Types.spaceOf(Each.Sources[0].Slot);
    return Space & Each.Accepts && Each.KeepTyped.Possible && !frozenFile(Each.KeepTyped) &&
           !Types.spaceOf(Each.Rival) && !Unwrapped.count(&Each) &&
           all_of(Each.Sources, [&](const Source &S) { return Types.spaceOf(S.Slot) == Space; });
  }

  /// What a value needs to fit a typed sink, besides the edits that keep it typed.
  Rewrite fitToSink(const Use &Each, bool StaysTyped) {
    const Spaces Space = Types.spaceOf(Each.Sink);
    Rewrite Fit;
    if (!Space || (StaysTyped && Each.Sources.empty()))
      return Fit;
    if (!StaysTyped) {
      const std::string &Sink = Found.Slots.at(Each.Sink).Name;
      Crossings.push_back({Each.At, true,
                           (Each.IsInPlace ? Sink + " is filled through a cast, and taken to be "
                                           : "a raw pointer is adopted for " + Sink + " as ") +
                               spaceName(Space).str() + " memory: " + Types.evidenceFor(Each),
                           0});
      if (Each.IsInPlace)
        return Fit;
      Fit += Each.Whole ? wrapping(*Each.Whole, adopterOf(Space) + "(", ")", 1)
                        : Rewrite::impossible();
    }
    if (Each.AddsConst)
      Fit += Each.Whole ? wrapping(*Each.Whole, "memspace::as_const_ptr(", ")", 2)
                        : Rewrite::impossible();
    return Fit;
  }

  std::string whyUnwrapped(const Use &Each) const {
    if (Each.Sink != NoSlot)
      return Types.spaceOf(Each.Sink)
                 ? "the expression around it has no typed form"
                 : "it goes to " + Found.Slots.at(Each.Sink).Name + ", which stays raw";
    if (Types.spaceOf(Each.Rival))
      return "the two sides of the copy have different element types";
    if (Unwrapped.count(&Each))
      return "a macro or template also uses it where it has to be raw";
    return Each.WhyRaw;
  }

  void noteUnwrapping(const Use &Each, const Source &From) {
    Crossings.push_back({From.At, false,
                         Found.Slots.at(From.Slot).Name + " is unwrapped: " + whyUnwrapped(Each),
                         Each.Operand});
  }

  void planUse(const Use &Each) {
    const bool StaysTyped = staysTyped(Each);
    Rewrite Whole = fitToSink(Each, StaysTyped);
    if (StaysTyped)
      Whole += Each.KeepTyped;
    require(Whole, Each.Sink != NoSlot ? Each.Sink : Each.Sources[0].Slot, Each.At,
            "the value that it is given here cannot be rewritten");
    if (StaysTyped && Each.EndsInGet)
      noteUnwrapping(Each, Each.Sources[0]);
    for (const Source &From : Each.Sources) {
      std::vector<TextEdit> Made = Whole.Edits;
      if (!StaysTyped && Types.spaceOf(From.Slot) & ~From.RawAlready) {
        require(From.Unwrap, From.Slot, From.At, "its use in a macro's body would have to change");
        append_range(Made, From.Unwrap.Edits);
        noteUnwrapping(Each, From);
      }
      if (!From.Written)
        continue;
      if (!Made.empty() && Found.Quoted.count(*From.Written))
        giveUp(Types.spaceOf(From.Slot) ? From.Slot : Each.Sink, From.At,
               "a macro turns its name into a string, which would change");
      Sites[*From.Written].push_back({&Each, &From, StaysTyped, std::move(Made)});
    }
  }

  // Where demands differ, unwrapping in all of them may still reconcile them.
  void reconcileSites() {
    const StringRef Reason = "a macro or template uses it in ways that need different rewrites";
    for (const std::vector<Demand> &Demands : make_second_range(Sites)) {
      if (all_of(Demands, [&](const Demand &D) { return D.Edits == Demands[0].Edits; }))
        continue;
      const bool CanUnwrapMore = any_of(
          Demands, [&](const Demand &D) { return D.StaysTyped || Types.spaceOf(D.By->Sink); });
      for (const Demand &Each : Demands) {
        if (!CanUnwrapMore)
          giveUp(Each.From->Slot, Each.From->At, Reason);
        else if (Each.By->Sink != NoSlot)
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
  std::vector<Crossing> Crossings;
};

} // namespace

EditPlan planEdits(const Facts &Found, Typing &Types, std::vector<Crossing> *Crossings) {
  return Planner(Found, Types).run(Crossings);
}

rewrite::FileChange changeOf(const SourceFile &File, ArrayRef<TextEdit> Edits) {
  rewrite::FileChange Change{File.Path, File.Text};
  for (const TextEdit &Edit : Edits)
    Change.replace(Edit.At.Offset, Edit.Length, Edit.Text);
  return Change;
}

} // namespace memspace::migrate
