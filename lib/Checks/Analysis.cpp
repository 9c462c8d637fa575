#include "Checks/Analysis.h"
#include "Checks/Accounting.h"
#include "Checks/Check.h"
#include "Checks/Explanation.h"
#include "Checks/FindingList.h"
#include "Checks/Inventory.h"
#include "Engine/Explorer.h"
#include "Finding/Grouping.h"
#include <mutex>

namespace memspace {

using namespace checks;

namespace {

std::vector<std::unique_ptr<Check>> createChecks(Reporter &Findings, const AnalysisOptions &Options,
                                                 const flow::Inference &Inferred) {
  std::vector<std::unique_ptr<Check>> Checks;
#define MEMSPACE_CHECK(Class, Name, Severity, OnByDefault, Summary)                                \
  Checks.push_back(create##Class({"memspace-" Name, Level::Severity, Findings, Options, Inferred}));
#include "Checks/Checks.def"
  return Checks;
}

/// Passes each event of one entry on to every check.
class Broadcast : public engine::EntryObserver {
public:
  Broadcast(FindingList &AllFindings, Inventory &AllAllocations, const AnalysisOptions &Options,
            const flow::Inference &Inferred)
      : AllFindings(AllFindings), AllAllocations(AllAllocations), All{&Allocations},
        Checks(createChecks(Findings, Options, Inferred)) {
    for (const auto &Each : Checks)
      All.push_back(Each.get());
  }

  void onAllocation(const Allocation &E) override { send(&Observer::onAllocation, E); }
  void onRelease(const Release &E) override {
    Findings.noteUse(E, E.Target, /*IsRelease=*/true);
    send(&Observer::onRelease, E);
  }
  void onAccess(const Access &E) override {
    Findings.noteUse(E, E.Target, /*IsRelease=*/false);
    send(&Observer::onAccess, E);
  }
  void onCopy(const Copy &E) override { send(&Observer::onCopy, E); }
  void onMappingChange(const MappingChange &E) override { send(&Observer::onMappingChange, E); }
  void onLeak(const engine::Leak &E) override { send(&Observer::onLeak, E); }
  void onAdoption(const Adoption &E) override { send(&Observer::onAdoption, E); }
  void onMissingContext(const Event &E) override { send(&Observer::onMissingContext, E); }
  void onHazard(const engine::Hazard &E) override { send(&Observer::onHazard, E); }
  void onStaleGraph(const engine::StaleGraph &E) override { send(&Observer::onStaleGraph, E); }
  void onCaptureFault(const engine::CaptureFault &E) override {
    send(&Observer::onCaptureFault, E);
  }
  void onKernelArgument(const Event &E, const Subject &Argument) override {
    send(&Observer::onKernelArgument, E, Argument);
  }
  void onSettled(const engine::Memory &Store, const engine::States &Paths) override {
    Findings.settle(Store, Paths);
  }
  void onEnd() override {
    Checks.clear();
    Judged = std::exchange(Findings, {}).finish();
  }
  void commit() override {
    AllFindings.add(std::move(Judged));
    AllAllocations.add(Allocations);
  }
  void transferResult(engine::EntryArchive &Bytes) override {
    Checks.clear();
    FindingList::transferVerdicts(Bytes, Judged);
    Allocations.transferSites(Bytes);
  }

private:
  template <class Method, class... Arguments>
  void send(Method Handler, const Arguments &...Given) {
    for (Observer *Each : All)
      (Each->*Handler)(Given...);
  }

  FindingList &AllFindings;
  Inventory &AllAllocations;
  Reporter Findings;
  Inventory Allocations;
  Verdicts Judged;
  std::vector<Observer *> All;
  std::vector<std::unique_ptr<Check>> Checks;
};

} // namespace

AnalysisResult analyzeProgram(llvm::ArrayRef<const ir::Module *> Modules,
                              const AnalysisOptions &Options) {
  engine::Program Linked(Modules, Options.Functions);
  FindingList Findings;
  Inventory Allocations;
  // Settings are read on demand.
  std::mutex Reading;
  AnalysisOptions Shared = Options;
  if (Options.Option)
    Shared.Option = [&](llvm::StringRef File, llvm::StringRef Key) {
      const std::lock_guard Lock(Reading);
      return Options.Option(File, Key);
    };
  Explainer Question(Options.Explain.value_or(Location()), Options.DumpStates);
  engine::Explorer Search(Linked,
                          {Options.MaxSteps, Options.Threads, Options.Explain ? &Question : nullptr,
                           [&] {
                             return std::make_unique<Broadcast>(Findings, Allocations, Shared,
                                                                Search.inference());
                           },
                           Options.Memo});
  Search.run();

  AnalysisResult Result;
  Result.Findings = Findings.finish(Linked);
  Reporter Unused;
  for (const auto &Each : createChecks(Unused, Options, Search.inference()))
    Each->checkProgram(Linked, Result.Findings);
  sortFaults(Result.Findings);
  Result.Allocations = Allocations.finish(Search.seen());
  Result.Explanation = Question.finish();
  account(Linked, Search, Findings.withheld(), Result);
  return Result;
}

} // namespace memspace
