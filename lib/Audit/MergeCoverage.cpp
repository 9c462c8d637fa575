#include "Audit/MergeCoverage.h"
#include "Census/UnreadText.h"
#include "Support/Paths.h"
#include "Workspace/ThirdParty.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace memspace::project {

namespace {

class CoverageMerger {
public:
  CoverageMerger(const Workspace &Space, const LoadedProject &Project,
                 ArrayRef<AnalysedProgram> Programs, census::ScannedFiles &Texts,
                 AuditResult &Result)
      : Space(Space), Project(Project), Programs(Programs), Texts(Texts), Result(Result) {}

  void merge() {
    listSources();
    if (!Project.IsShare) {
      addAnalysed();
      addMissing();
      addUnread();
      for (Operation &Each : make_second_range(Operations))
        Result.Operations.push_back(std::move(Each));
      addGapsOfFiles();
    }
    settleFiles();
  }

private:
  ArrayRef<Unit> givenUnits() const { return ArrayRef(Space.Units).take_front(Project.GivenUnits); }

  FileResult &file(const std::string &Path) {
    return Files.try_emplace(Path, FileResult{Path, Coverage::Full, {}, {}, true}).first->second;
  }

  static void addReason(FileResult &File, const std::string &Reason) {
    if (!is_contained(File.Reasons, Reason))
      File.Reasons.push_back(Reason);
  }

  void listSources() {
    for (const auto &[Source, Loaded] : zip(givenUnits(), Project.Units)) {
      if (!Loaded)
        continue;
      FileResult &File = file(Source.RealPath);
      File.IsIncluded = false;
      if (Loaded->Status == Coverage::Failed)
        File.Status = Coverage::Failed;
      for (const std::string &Reason : Loaded->Reasons)
        addReason(File, Reason);
      for (const std::string &Problem : Source.Problems)
        Result.Gaps.push_back({{Source.RealPath}, GapCause::Error, "", "", Problem});
    }
    for (const AnalysedProgram &Each : Programs)
      if (!Each.Failure.empty()) {
        FileResult &File = file(Space.Units[Each.Members.front()].RealPath);
        File.Status = Coverage::Failed;
        addReason(File, "its analysis " + Each.Failure);
      }
  }

  /// What another configuration knows of a pointer does not make it known in the given one.
  void add(const Operation &Added, bool IsAsGiven = true) {
    const auto [Entry, IsNew] =
        Operations.try_emplace({Added.Where, Added.Kind, Added.Callee}, Added);
    if (!IsNew && Added.State > Entry->second.State &&
        (IsAsGiven || AsGiven.count(Added.Where) == 0))
      Entry->second = Added;
  }

  void addAnalysed() {
    for (const AnalysedProgram &Each : Programs) {
      for (const Operation &Analysed : Each.Result.Operations) {
        add(Analysed, Each.Configuration.empty());
        if (Each.Configuration.empty() && Analysed.State != OperationState::NotAnalysed)
          AsGiven.insert(Analysed.Where);
      }
      append_range(Result.Gaps, Each.Result.Gaps);
      append_range(Wrappers, Each.Result.Wrappers);
      if (Each.Failure.empty())
        Analysed.insert(Each.Members.begin(), Each.Members.end());
    }
  }

  /// A header's template may be instantiated in one unit only, and its code compile in one only.
  void addMissing() {
    std::set<Location> Lowered;
    std::vector<Operation> Missing;
    for (const size_t Index : Analysed) {
      census::Survey Seen = Project.Units[Index]->Seen;
      const StringRef Base = sys::path::parent_path(Space.Units[Index].Path);
      Seen.forEachPath([&](std::string &Path) { Path = relocate(Path, Base); });
      Lowered.insert(Seen.Lowered.begin(), Seen.Lowered.end());
      append_range(Missing, std::move(Seen.Missing));
      for (const census::Inclusion &Pass : Seen.Inclusions)
        Unread.addPass(Pass);
    }
    for (const Operation &Each : Missing)
      if (Lowered.count(Each.Where) == 0)
        add(Each);
  }

  void addUnread() {
    StringSet<> Roots;
    for (const Unit &Source : givenUnits()) {
      Roots.insert(Space.Tree->rootOf(sys::path::parent_path(Source.RealPath)));
      for (StringRef Option : Source.Flags.Macros)
        if (Option.consume_front("-U"))
          Unread.addUndefinedMacro(Option);
      if (const FileResult &File = file(Source.RealPath); File.Status == Coverage::Failed)
        Unread.addFile(File.Path, GapCause::Error, "its file could not be analysed");
    }
    for (const UnreadFile &File : Space.Unread)
      Unread.addFile(File.RealPath, GapCause::NotRead, File.Reason);
    for (const Unit &Source : givenUnits())
      for (const StringRef Header : Source.Headers)
        Unread.addFile(Header, GapCause::SwitchedOff, "no #include of its file is compiled");

    // What another project's headers switch off is not this one's business.
    census::UnreadCalls Found = Unread.find(Texts, Wrappers, [&](StringRef Path) {
      return any_of(Roots.keys(), [&](StringRef Root) {
        return isWithin(Path, Root) && !isInKnownLibrary(*Space.Tree, Path, Root);
      });
    });
    for (const Operation &Each : Found.Operations)
      add(Each);
    append_range(Result.Gaps, Found.WrapperCalls);
  }

  void addGapsOfFiles() {
    bool IsAnyAnalysed = false;
    for (const Operation &Each : Result.Operations) {
      file(Each.Where.File).Operations.add(Each.State);
      if (Each.State == OperationState::NotAnalysed)
        Result.Gaps.push_back({Each.Where, Each.Cause, Each.Callee, Each.Function, Each.Reason});
      else
        IsAnyAnalysed = true;
    }
    for (const UnreadFile &Left : Space.Unread) {
      FileResult &File = file(Left.RealPath);
      File.IsIncluded = false;
      if (File.Operations.total() == 0)
        Result.Gaps.push_back({{File.Path}, GapCause::NotRead, "", "", Left.Reason});
    }
    if (IsAnyAnalysed || !Result.Gaps.empty())
      return;
    // All their GPU work may go through a library whose header is missing.
    for (const auto &[Source, Loaded] : zip(givenUnits(), Project.Units))
      if (Loaded && Loaded->Status == Coverage::Partial &&
          readAs(Source, Loaded->How).Lang == Language::Cuda)
        Result.Gaps.push_back({{Source.RealPath},
                               GapCause::Error,
                               "",
                               "",
                               "it has errors, and no GPU operation was understood"});
  }

  void settleFiles() {
    const auto Key = [](const Gap &Each) { return std::tie(Each.Where, Each.Cause, Each.Callee); };
    sort(Result.Gaps, [&](const Gap &A, const Gap &B) {
      return std::tuple_cat(Key(A), std::tie(A.Reason, A.Function)) <
             std::tuple_cat(Key(B), std::tie(B.Reason, B.Function));
    });
    Result.Gaps.erase(unique(Result.Gaps,
                             [&](const Gap &A, const Gap &B) {
                               return Key(A) == Key(B) &&
                                      (A.Where.Line != 0 || A.Reason == B.Reason);
                             }),
                      Result.Gaps.end());
    std::set<std::pair<StringRef, StringRef>> Told;
    for (const Gap &Each : Result.Gaps) {
      FileResult &File = file(Each.Where.File);
      File.Status = std::max(File.Status, Coverage::Partial);
      if (File.Status != Coverage::Failed && Told.emplace(File.Path, Each.Reason).second)
        File.Reasons.push_back(Each.Reason);
    }
    for (FileResult &File : make_second_range(Files))
      Result.Files.push_back(std::move(File));
  }

  const Workspace &Space;
  const LoadedProject &Project;
  ArrayRef<AnalysedProgram> Programs;
  census::ScannedFiles &Texts;
  AuditResult &Result;
  std::map<std::string, FileResult> Files;
  std::map<std::tuple<Location, OperationKind, std::string>, Operation> Operations;
  std::set<Location> AsGiven; ///< Of the operations that the given configuration has analysed.
  std::set<size_t> Analysed;  ///< The units that some program's analysis has seen.
  std::vector<std::string> Wrappers;
  census::UnreadText Unread;
};

} // namespace

void mergeCoverage(const Workspace &Space, const LoadedProject &Project,
                   ArrayRef<AnalysedProgram> Programs, census::ScannedFiles &Texts,
                   AuditResult &Result) {
  CoverageMerger(Space, Project, Programs, Texts, Result).merge();
}

} // namespace memspace::project
