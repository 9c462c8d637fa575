#include "Flow/Inference.h"
#include "Flow/Blocks.h"
#include "Flow/Ownership.h"
#include "Flow/StrayReleases.h"
#include "llvm/ADT/StringSet.h"

namespace memspace::flow {

using link::Routine;
using model::Space;

/// `Pool` for `ns::Pool<T>`.
static llvm::StringRef bareName(llvm::StringRef Class) {
  Class = Class.split('<').first;
  return Class.substr(Class.rfind(':') + 1);
}

/// Decides which answers of the graph are facts.
class Inference::Judge {
public:
  Judge(Inference &Result, const Summaries &All) : Result(Result), All(All), Flows(Result.Flows) {
    for (const auto &[Id, Name] : llvm::enumerate(Flows.fieldNames())) {
      bool OnHost = false, OnDevice = false;
      for (const Term Value : Flows.valuesOf({Term::Field, 1, false, static_cast<uint32_t>(Id)}))
        if (Value.Root == Term::Block)
          (Flows.source(Value).Space == Space::Device ? OnDevice : OnHost) = true;
      if (OnHost && OnDevice)
        TwoSided.insert(ownerOf(Name));
    }
    for (const Term Pointer : Flows.onBothSides()) {
      Contradicted.insert(Pointer.key());
      if (Pointer.Root == Term::Field)
        TwoSided.insert(Flows.ownerOf(Pointer));
    }
    for (const Query &Asked : All.Queries)
      for (const Term Pointer : Asked.Pointer)
        if (isBroughtByCaller(Asked, Pointer))
          Brought.insert({Asked.In, Pointer.withoutOffset().key()});
  }

  std::optional<Fact> judge(const Query &Asked) {
    Terms Values;
    for (const Term Pointer : Asked.Pointer)
      Values.add(Flows.valuesOf(Pointer));
    std::optional<Fact> Found = agreement(Values);
    const auto Any = [&](auto Holds) { return llvm::any_of(Asked.Pointer, Holds); };
    if (!Found || Any([&](Term Each) {
          return Contradicted.contains(Each.withoutOffset().key()) ||
                 isOverridden(Asked, Each, *Found->Example);
        }))
      return std::nullopt;
    // A caller that passes host memory is more likely to mean another overrider.
    if (Asked.IsArgument && Found->Example->Space == Space::Host)
      return std::nullopt;
    // The other side's copy of this field may be the caller's to fill, or never be set.
    if (!isInOwner(Asked) && Any([&](Term Each) {
          return Each.Root == Term::Field && TwoSided.contains(Flows.ownerOf(Each));
        }))
      return std::nullopt;

    const bool MayBeOnHost = Found->Example->Space == Space::Device && !isInOwner(Asked);
    const bool IsView = Any([&](Term Each) {
      return isInView(Each) || (MayBeOnHost && isUsedOnHost(Each)) ||
             Brought.contains({Asked.In, Each.withoutOffset().key()});
    });
    if (IsView || Values.has(Term::Outside)) {
      // A second way to release it shows that callers do bring another kind.
      if (!Asked.IsScalar || Flows.isReleasedInSeveralWays(*Asked.Pointer.begin()))
        return std::nullopt;
      Found->Level = isInOwner(Asked) && !IsView ? Confidence::Open : Confidence::ForRelease;
      Found->MayBeRegistered = true;
      Found->Bytes.reset();
    }
    Found->Allocated = siteOf(*Found->Example);
    return Found;
  }

  /// Whether the member or global holds one kind of GPU memory in every object, and nothing else.
  /// A release of another kind suggests that some objects are filled out of sight.
  bool ownsGpuMemory(Term Place) const {
    const Term Held = loadedFrom(Place);
    const Terms Values = Flows.valuesOf(Held);
    const std::optional<Fact> Found = agreement(Values);
    return Found && Found->Example->isGpuBlock() && !Values.has(Term::Outside) &&
           !Flows.isReleasedOtherwise(Held, Found->Example->Family) && !isInView(Held) &&
           !Contradicted.contains(Held.key()) &&
           (Place.Root != Term::Field || !TwoSided.contains(Flows.ownerOf(Place)));
  }

private:
  std::optional<Fact> agreement(const Terms &Values) const {
    Fact Found;
    Found.MayBeMapped = Flows.mapsUnknownMemory();
    Found.MayBeRegistered = Flows.registersUnknownMemory() || All.AsksForPageableAccess;
    Found.IsWriteCombined = true;
    for (const Term Value : Values) {
      if (Value.Root == Term::Outside)
        continue;
      if (Value.Root != Term::Block)
        return std::nullopt;
      const Source &Each = Flows.source(Value);
      // The words of a library's class share one term, so this may be its own storage or an
      // element.
      if (Each.Family == link::ContainerFamily && Each.Space == Space::Host)
        return std::nullopt;
      if (!Found.Example) {
        Found.Example = &Each;
        Found.Bytes = Each.Bytes;
      }
      if (!Each.isLike(*Found.Example))
        return std::nullopt;
      if (Value.HasOffset || Each.Bytes != Found.Bytes)
        Found.Bytes.reset();
      Found.MayBeMapped |= Each.IsMapped;
      Found.MayBeRegistered |= Each.IsRegistered;
      Found.IsWriteCombined &= Each.IsWriteCombined;
    }
    return Found.Example ? std::optional(Found) : std::nullopt;
  }

  /// What a subclass stores in a field may never meet the method that it overrides.
  bool isOverridden(const Query &Asked, Term Pointer, const Source &Made) const {
    const Routine &Method = *Asked.In;
    if (Pointer.Root != Term::Field || Method.Code->VirtualSlot == 0 ||
        Method.has(ir::Function::Destructor) ||
        bareName(ownerOf(Made.In->Name)) == bareName(Flows.ownerOf(Pointer)))
      return false;
    const auto Users = All.VirtualUsers.find(Pointer.Id);
    return Users != All.VirtualUsers.end() &&
           (Flows.isReleasedInSeveralWays(Pointer) || (Method.Traits & link::Releases) == 0) &&
           llvm::any_of(Users->second, [&](const Routine *Other) {
             return Other->string(Other->Code->VirtualSlot) ==
                        Method.string(Method.Code->VirtualSlot) &&
                    Other->string(Other->Code->Class) != Method.string(Method.Code->Class);
           });
  }

  /// A struct that is filled on the stack, or only from arguments, is as easily made by a caller
  /// that is out of sight: `Matrix d; cudaMalloc(&d.elements, n);` says nothing of other matrices.
  bool isInView(Term Pointer) const {
    return Pointer.Root == Term::Field &&
           (All.SetInVariable.contains(Pointer.Id) ||
            (All.SetFromParameter.contains(Pointer.Id) && !All.SetInPlace.contains(Pointer.Id)));
  }

  /// In `if (s->data) use(s->data); else allocate(&s->data);`, the allocation stands in for a
  /// buffer that the caller may bring. An object's own members and globals are filled on first use
  /// instead.
  bool isBroughtByCaller(const Query &Asked, Term Pointer) const {
    if (Pointer.Root != Term::Field || Asked.IsOwn || !Asked.IsScalar)
      return false;
    const Terms Values = Flows.valuesOf(Pointer);
    return !Values.empty() && llvm::all_of(Values, [&](Term Value) {
      return Value.Root == Term::Block && Flows.source(Value).In == Asked.In &&
             areAlternatives(*Asked.In->Code, *Flows.source(Value).At, *Asked.At);
    });
  }

  /// One function that reads a device buffer on the host has a fault. Several would all crash at
  /// once, so they are for objects that a caller out of sight fills with host memory.
  bool isUsedOnHost(Term Pointer) const {
    constexpr size_t Several = 3;
    const auto Users = All.HostUsers.find(Pointer.Id);
    return Pointer.Root == Term::Field && Pointer.Depth == 1 && Users != All.HostUsers.end() &&
           Users->second.size() >= Several;
  }

  /// A subclass may fill its base's field through the setter, with memory of its own kind.
  bool isInOwner(const Query &Asked) const {
    const Term Pointer = *Asked.Pointer.begin();
    return Asked.IsOwn && (Pointer.Root != Term::Field ||
                           bareName(Flows.ownerOf(Pointer)) == bareName(ownerOf(Asked.In->Name)));
  }

  const link::Site *siteOf(const Source &Outermost) {
    const link::Site *&Known = SitesBySource[&Outermost];
    if (!Known)
      for (const Source *Step = &Outermost; Step; Step = Step->Wrapped)
        Known = &Result.Sites.emplace_back(link::Site{Step->In, Step->At, Known});
    return Known;
  }

  Inference &Result;
  const Summaries &All;
  const Graph &Flows;
  llvm::StringSet<> TwoSided; ///< Classes with a field that holds both host and device memory.
  llvm::DenseSet<uint64_t> Contradicted; ///< The terms that transfers show to be on both sides.
  llvm::DenseSet<std::pair<const Routine *, uint64_t>> Brought; ///< Terms, in one function.
  llvm::DenseMap<const Source *, const link::Site *> SitesBySource;
};

Inference::Inference(const link::Program &Linked) {
  Summaries All(Linked, Flows);
  All.build();
  Flows.solve();
  Forgotten = findForgottenMembers(All);
  Stray = findStrayReleases(All);
  Judge Rules(*this, All);
  Protocols = findProtocols(All, [&](Term Place) { return Rules.ownsGpuMemory(Place); });
  for (const Query &Asked : All.Queries)
    if (const std::optional<Fact> Found = Rules.judge(Asked))
      ByInstruction[Asked.At] = &Facts.emplace_back(*Found);
}

const Protocol *Inference::protocolOf(const Routine &Creator) const {
  const auto Found = llvm::find_if(Protocols, [&](const Protocol &Each) {
    const Routine *Own = Each.Create.Function;
    return Own == &Creator ||
           (Own && Own->Code->Symbol != 0 &&
            Own->string(Own->Code->Symbol) == Creator.string(Creator.Code->Symbol));
  });
  return Found == Protocols.end() ? nullptr : &*Found;
}

} // namespace memspace::flow
