#include "Finding/Grouping.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <numeric>
#include <set>

using namespace llvm;

namespace memspace {

void sortFaults(std::vector<Finding> &Faults) {
  // Indices are cheaper to move than findings, and break ties.
  std::vector<size_t> Order(Faults.size());
  std::iota(Order.begin(), Order.end(), 0);
  auto Key = [&](const size_t &Index) {
    const Finding &F = Faults[Index];
    return std::tie(F.Where, F.Check, F.Subject, F.Trace.Call, F.Trace.Origin, F.Trace.Loss, Index);
  };
  sort(Order, [&](size_t A, size_t B) { return Key(A) < Key(B); });
  std::vector<Finding> Sorted;
  Sorted.reserve(Faults.size());
  for (const size_t Index : Order)
    Sorted.push_back(std::move(Faults[Index]));
  Faults = std::move(Sorted);
}

static bool isLeak(const Finding &F) { return !F.Trace.Loss.File.empty(); }

namespace {

class Group {
public:
  explicit Group(Finding First) : Shown(std::move(First)) {
    if (Shown.Trace.BlamesCaller) {
      if (!isLeak(Shown)) {
        erase_if(Shown.Notes, [&](const Note &Step) { return Step.Where == Shown.Trace.Call; });
        Shown.Notes.push_back({Shown.Where, "the faulty call is here"});
      }
      Shown.Where = Shown.Trace.Call;
      Shown.Function = Shown.Trace.Caller;
    }
    Noted.insert(lineOf(Shown.Where));
    for (const Note &Step : Shown.Notes)
      Noted.insert(lineOf(Step.Where));
    Blocks.insert(nameOf(Shown));
  }

  void add(const Finding &Member) {
    if (isLeak(Member))
      return addLeak(Member);
    if (Member.Severity > Shown.Severity) {
      Shown.Severity = Member.Severity;
      Shown.Message = Member.Message;
    }
    if (Blocks.insert(nameOf(Member)).second) {
      if (Member.Subject == Shown.Subject)
        note(Member.shownAt(), "and again here");
      else if (!note(Member.shownAt(), "and again here, through '" + Member.Subject + "'"))
        Shown.Notes.push_back({Member.shownAt(), "and again through '" + Member.Subject + "'"});
      return;
    }
    for (const Note &Step : Member.Notes)
      note(Step.Where, (StringRef(Step.Message).starts_with("in this call") ? "and again "
                        : StringRef(Step.Message).starts_with("and again")  ? ""
                                                                            : "and again: ") +
                           Step.Message);
  }

  void addConsequence(const Finding &Effect) {
    note(Effect.shownAt(), "as a result, " + StringRef(Effect.Message).split(';').first.str());
  }

  Finding take() {
    if (const size_t Others = Blocks.size() - 1; isLeak(Shown) && Others != 0)
      Shown.Message += " (" + std::to_string(Others) +
                       (Others == 1 ? " more block is" : " more blocks are") + " lost with it)";
    return std::move(Shown);
  }

  static FaultName nameOf(const Finding &F) { return {F.shownAt(), F.Subject}; }

private:
  static Location lineOf(const Location &Where) { return {Where.File, Where.Line, 0}; }

  bool note(const Location &Where, std::string Message) {
    if (Where.Line == 0 || !Noted.insert(lineOf(Where)).second)
      return false;
    Shown.Notes.push_back({Where, std::move(Message)});
    return true;
  }

  void addLeak(const Finding &Member) {
    if (Blocks.insert(nameOf(Member)).second) {
      Noted.insert(lineOf(Member.shownAt()));
      Shown.Notes.push_back(
          {Member.shownAt(), (Member.Subject.empty() || Member.Trace.BlamesCaller
                                  ? "the memory that is allocated here"
                                  : "'" + Member.Subject + "', which is allocated here,") +
                                 " is lost with it"});
    }
    note(Member.Where, "the wrapper allocates it here");
    note(Member.Trace.Loss, "a last pointer is lost here too");
  }

  Finding Shown;
  std::set<Location> Noted; ///< By line.
  std::set<FaultName> Blocks;
};

} // namespace

/// For each fault, the one that explains it, if any does.
static std::vector<std::optional<size_t>> findCauses(ArrayRef<Finding> Faults) {
  std::map<Location, std::map<StringRef, size_t>> Causes;
  for (const auto &[Index, F] : enumerate(Faults))
    if (F.Trace.IsCause)
      Causes[F.Where].try_emplace(F.Check, Index);
  std::vector<std::optional<size_t>> Result(Faults.size());
  for (const auto &[Index, F] : enumerate(Faults))
    for (const Location &Place : F.Trace.ExplainedBy)
      for (const auto &[Check, Cause] : Causes[Place])
        if (Check != F.Check && !Result[Index])
          Result[Index] = Cause;
  // Faults that explain each other must not all vanish.
  for (std::optional<size_t> &Cause : Result)
    for (size_t Steps = 0; Cause && Result[*Cause]; ++Steps)
      Cause = Steps < 4 ? Result[*Cause] : std::nullopt;
  return Result;
}

std::vector<Finding> groupFindings(std::vector<Finding> Faults) {
  const std::vector<std::optional<size_t>> Causes = findCauses(Faults);
  // The fault that the analysis met first leads, and with it the fingerprint of its group.
  std::vector<size_t> Order;
  for (const bool IsFirst : {true, false})
    for (const auto &[Index, F] : enumerate(Faults))
      if (!Causes[Index] && (F.Trace.IsFirst || isLeak(F)) == IsFirst)
        Order.push_back(Index);

  std::vector<Group> Groups;
  std::vector<size_t> GroupOf(Faults.size());
  std::map<std::pair<std::string, FaultName>, size_t> ByPlace;
  std::map<std::tuple<std::string, Level, FaultName>, size_t> ByCause;
  for (const size_t Index : Order) {
    Finding &F = Faults[Index];
    const auto [AtPlace, IsNewPlace] = ByPlace.try_emplace({F.Check, Group::nameOf(F)});
    if (IsNewPlace) {
      const FaultName Cause = F.Trace.BlamesCaller && !isLeak(F) ? Group::nameOf(F) : F.Trace.Cause;
      AtPlace->second =
          ByCause.try_emplace({F.Check, F.Severity, Cause}, Groups.size()).first->second;
    }
    GroupOf[Index] = AtPlace->second;
    if (GroupOf[Index] == Groups.size())
      Groups.emplace_back(std::move(F));
    else
      Groups[GroupOf[Index]].add(F);
  }
  for (const auto &[F, Cause] : zip(Faults, Causes))
    if (Cause)
      Groups[GroupOf[*Cause]].addConsequence(F);

  std::vector<Finding> Findings;
  for (Group &Each : Groups)
    Findings.push_back(Each.take());
  sortFaults(Findings);
  return Findings;
}

} // namespace memspace
