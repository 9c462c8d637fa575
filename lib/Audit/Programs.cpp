#include "Audit/Programs.h"
#include "Support/Paths.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace memspace::project {
namespace {

/// A program while it is put together.
struct Draft {
  size_t Root = 0;
  std::vector<size_t> Members;
  DenseSet<uint64_t> Unique;
  DenseSet<uint64_t> Defined;
};

class Linker {
public:
  explicit Linker(ArrayRef<Linkable> Units) : Units(Units), IsLinked(Units.size()) {
    for (const auto &[Index, Each] : enumerate(Units)) {
      if (!Each.Links)
        continue;
      if (Each.Links->HasMain) {
        for (StringRef Folder = folderOf(Index); !Folder.empty(); Folder = parent_path(Folder))
          ProgramsBelow[Folder].push_back(Drafts.size());
        Drafts.emplace_back().Root = Index;
        continue;
      }
      for (const uint64_t Symbol :
           concat<const uint64_t>(Each.Links->Unique, Each.Links->Shareable))
        Definers[Symbol].push_back(Index);
    }
    for (size_t Index = 0; Index < Units.size(); ++Index) {
      StringRef Folder = folderOf(Index);
      while (!Folder.empty() && !ProgramsBelow.contains(Folder))
        Folder = parent_path(Folder);
      Homes.push_back(Folder);
    }
  }

  std::vector<Program> link() && {
    for (Draft &Each : Drafts)
      add(Each, Each.Root);
    attachUncalledUnits();
    linkLibraries();
    std::vector<Program> Programs;
    for (Draft &Each : Drafts) {
      sort(Each.Members);
      Programs.push_back(std::move(Each.Members));
    }
    sort(Programs);
    return Programs;
  }

private:
  StringRef folderOf(size_t Index) const { return parent_path(Units[Index].Source->Path); }
  bool isLeftOver(size_t Index) const { return Units[Index].Links && !IsLinked[Index]; }

  bool clashes(const Draft &Into, size_t Index) const {
    return any_of(Units[Index].Links->Unique, [&](uint64_t S) { return Into.Unique.contains(S); });
  }

  /// The unit that most plausibly defines what User needs, if one stands out.
  std::optional<size_t> definerOf(const Symbols::Need &Need, size_t User, const Draft &Into) const {
    const auto Candidates = Definers.find(Need.Symbol);
    if (Candidates == Definers.end())
      return std::nullopt;
    const Unit &Root = *Units[Into.Root].Source;
    const Unit &Caller = *Units[User].Source;
    const std::string Header = relocate(Need.DeclaredIn, folderOf(User));

    using Rank = std::tuple<bool, bool, size_t, bool, size_t, size_t>;
    std::optional<Rank> BestRank;
    size_t Best = 0;
    bool IsTied = false;
    for (const size_t Index : Candidates->second) {
      const Unit &Candidate = *Units[Index].Source;
      const bool SharesTarget = !Candidate.Target.empty() && (Candidate.Target == Root.Target ||
                                                              Candidate.Target == Caller.Target);
      // filter.cu need not include the filter.h that programs share.
      const bool SharesHeader = binary_search(Candidate.Headers, Header) ||
                                (!isWithin(Header, parent_path(Root.Path)) &&
                                 sys::path::stem(Header) == sys::path::stem(Candidate.Path));
      // A unit that lies nearer to another program is that program's own, whatever its names.
      const bool IsNear = isWithin(Root.Path, Homes[Index]) || folderOf(Index) == folderOf(User);
      if (!(SharesTarget || SharesHeader || IsNear) || clashes(Into, Index))
        continue;
      const Rank Closeness{SharesTarget,
                           IsNear,
                           commonFolder(Candidate.Path, Root.Path).size(),
                           SharesHeader,
                           commonFolder(Candidate.Path, Caller.Path).size(),
                           sharedStem(Candidate.Path, Root.Path)};
      if (!BestRank || *BestRank < Closeness) {
        BestRank = Closeness;
        Best = Index;
        IsTied = false;
      } else if (*BestRank == Closeness) {
        IsTied |= Candidate.RealPath != Units[Best].Source->RealPath;
      }
    }
    return BestRank && !IsTied ? std::optional(Best) : std::nullopt;
  }

  /// The length of the whole words that start both names, as in sort_main.cu and sort_kernel.cu.
  static size_t sharedStem(StringRef A, StringRef B) {
    A = sys::path::filename(A);
    B = sys::path::filename(B);
    size_t Shared = 0;
    for (size_t At = 0; At < std::min(A.size(), B.size()); ++At) {
      if (!isAlnum(A[At]) && !isAlnum(B[At]))
        Shared = At;
      if (A[At] != B[At])
        break;
    }
    return Shared;
  }

  /// Adds a unit and all that it needs.
  void add(Draft &Into, size_t First) {
    const auto Take = [&](size_t Index) {
      const Symbols &Links = *Units[Index].Links;
      Into.Members.push_back(Index);
      Into.Unique.insert(Links.Unique.begin(), Links.Unique.end());
      Into.Defined.insert(Links.Unique.begin(), Links.Unique.end());
      Into.Defined.insert(Links.Shareable.begin(), Links.Shareable.end());
      IsLinked[Index] = true;
    };
    size_t Next = Into.Members.size();
    for (Take(First); Next < Into.Members.size(); ++Next) {
      const size_t User = Into.Members[Next];
      for (const Symbols::Need &Need : Units[User].Links->Needs)
        if (!Into.Defined.contains(Need.Symbol))
          if (const std::optional<size_t> Definer = definerOf(Need, User, Into))
            Take(*Definer);
    }
  }

  /// A unit that nothing calls may still set its program's variables, as a plug-in that registers
  /// itself does.
  void attachUncalledUnits() {
    for (size_t Index = 0; Index < Units.size(); ++Index) {
      const auto Nearest = ProgramsBelow.find(Homes[Index]);
      if (!isLeftOver(Index) || Nearest == ProgramsBelow.end() || Nearest->second.size() != 1)
        continue;
      Draft &Into = Drafts[Nearest->second.front()];
      const auto IsMet = [&](const Symbols::Need &N) { return Into.Defined.contains(N.Symbol); };
      if (any_of(Units[Index].Links->Needs, IsMet) && !clashes(Into, Index))
        add(Into, Index);
    }
  }

  /// Units that no main reaches are linked with those that they refer to or that refer to them.
  void linkLibraries() {
    IntEqClasses Libraries(Units.size());
    for (size_t Index = 0; Index < Units.size(); ++Index) {
      if (!isLeftOver(Index))
        continue;
      Draft Alone;
      Alone.Root = Index;
      for (const Symbols::Need &Need : Units[Index].Links->Needs)
        if (const std::optional<size_t> Definer = definerOf(Need, Index, Alone))
          Libraries.join(Index, *Definer);
    }
    DenseMap<unsigned, SmallVector<size_t>> DraftsOfLibrary;
    for (size_t Index = 0; Index < Units.size(); ++Index) {
      if (!isLeftOver(Index))
        continue;
      SmallVector<size_t> &Open = DraftsOfLibrary[Libraries.findLeader(Index)];
      const size_t *Fitting = find_if(Open, [&](size_t D) { return !clashes(Drafts[D], Index); });
      if (Fitting == Open.end()) {
        Fitting = &Open.emplace_back(Drafts.size());
        Drafts.emplace_back();
      }
      Drafts[*Fitting].Root = Index;
      add(Drafts[*Fitting], Index);
    }
  }

  ArrayRef<Linkable> Units;
  std::vector<bool> IsLinked;
  std::vector<Draft> Drafts;
  DenseMap<uint64_t, SmallVector<size_t, 1>> Definers; ///< Among the units without main.
  StringMap<SmallVector<size_t, 1>> ProgramsBelow;
  std::vector<StringRef> Homes; ///< For each unit, the nearest folder that has a program below it.
};

} // namespace

Symbols symbolsOf(const ir::Module &Module) {
  Symbols Links;
  // DenseMap reserves keys that have the top bit set.
  const auto Hash = [&](ir::StringId Symbol) { return xxh3_64bits(Module.string(Symbol)) >> 1; };
  for (const ir::Function &Each : Module.Functions) {
    Links.HasMain |= Each.isDefined() && Module.string(Each.Name) == "main";
    if (Each.Symbol == 0 || Each.has(ir::Function::System))
      continue;
    if (!Each.isDefined())
      Links.Needs.push_back({Hash(Each.Symbol), Module.Files[Each.Where.File]});
    else
      (Each.has(ir::Function::Shareable) ? Links.Shareable : Links.Unique)
          .push_back(Hash(Each.Symbol));
  }
  for (const ir::Global &Each : Module.Globals) {
    if (Each.Symbol == 0)
      continue;
    if (Each.has(ir::Global::Defined))
      Links.Shareable.push_back(Hash(Each.Symbol));
    // The system's variables have no place. It defines them, even if a port to another does too.
    else if (Each.Where.Line != 0)
      Links.Needs.push_back({Hash(Each.Symbol), Module.Files[Each.Where.File]});
  }
  return Links;
}

std::vector<Program> groupIntoPrograms(ArrayRef<Linkable> Units) { return Linker(Units).link(); }

} // namespace memspace::project
