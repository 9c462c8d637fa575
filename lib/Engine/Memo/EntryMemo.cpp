#include "Engine/Memo/EntryMemo.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace memspace::flow {

static void transfer(engine::EntryArchive &Bytes, Step &Value) {
  auto &[Function, Passing, Parameter] = Value;
  Bytes(Function, Passing, Parameter);
}

static void transfer(engine::EntryArchive &Bytes, Sequence &Value) {
  auto &[Setup, Use, MayEndObject, IsOptional] = Value;
  Bytes(Setup, Use, MayEndObject, IsOptional);
}

static void transfer(engine::EntryArchive &Bytes, ImplicitCopy &Value) {
  Bytes(Value.Where.In, Value.Where.At, Value.Member);
}

static void transfer(engine::EntryArchive &Bytes, Protocol &Value) {
  auto &[Create, Destroy, Sequences, MayEndUnused, ReleasesByHand, Copy] = Value;
  Bytes(Create, Destroy, Sequences, MayEndUnused, ReleasesByHand, Copy);
}

} // namespace memspace::flow

namespace memspace::engine {

#define DEBUG_TYPE "engine"
ALWAYS_ENABLED_STATISTIC(EntriesCached, "Entry points whose results were in the cache");

static void transferResult(EntryArchive &Bytes, EntryResult &Result, EntryObserver &Watcher) {
  auto &[Visited, Seen, RanOutOfSteps, Steps, Deferred] = Result;
  Bytes(Visited, Seen, RanOutOfSteps, Steps, Deferred);
  Watcher.transferResult(Bytes);
}

static std::string passedBlocks(const Fingerprints &Names, const Visits &Own,
                                const Visits *Earlier) {
  std::vector<std::pair<uint64_t, uint32_t>> Passed;
  if (Earlier)
    for (const uint32_t Index : Own.functions()) {
      const Routine &Function = Names.Linked.Routines[Index];
      for (ir::BlockId Id = 0; Id < Function.Code->Blocks.size(); ++Id)
        if (Earlier->hasRun(Function, Id))
          Passed.emplace_back(Names.all()[Index], Id);
    }
  llvm::sort(Passed);
  EntryArchive Bytes(Names);
  Bytes(Passed);
  return llvm::utohexstr(llvm::xxh3_64bits(Bytes.take()));
}

EntryMemo::EntryMemo(const Program &Linked, const flow::Inference &Inferred, llvm::StringRef Saved)
    : Names(Linked, Inferred) {
  uint64_t Whole = 0;
  std::vector<uint64_t> Prints;
  std::vector<Record> Records;
  if (!fromBytes(Saved, Whole, Prints, Records) || Whole != Names.ofProgram())
    return;
  Changed = Names.changedSince(Prints);
  for (Record &Each : Records)
    Old[std::string(Each.Key)] = std::move(Each);
}

llvm::SmallVector<const Routine *> EntryMemo::rootsOf(const Entry &Start) const {
  llvm::SmallVector<const Routine *> Roots{Start.Function};
  if (Start.Kind == Entry::Main)
    for (const Routine &Each : Names.Linked.Routines)
      if (Each.has(ir::Function::Initializer) || Each.has(ir::Function::Finalizer))
        Roots.push_back(&Each);
  if (Start.Plan) {
    Roots.append({Start.Plan->Create.Function, Start.Plan->Destroy.Function});
    for (const flow::Sequence &Each : Start.Plan->Sequences)
      Roots.append({Each.Setup.Function, Each.Use.Function});
  }
  llvm::erase(Roots, nullptr);
  return Roots;
}

std::string EntryMemo::keyOf(const Entry &Start) const {
  auto [Kind, Function, First, Given, Plan] = Start;
  auto Roots = rootsOf(Start);
  auto Call = Given ? std::optional(*Given) : std::nullopt;
  auto Calls = Plan ? std::optional(*Plan) : std::nullopt;
  EntryArchive Bytes(Names);
  Bytes(Kind, First, Roots, Call, Calls);
  return Bytes.take();
}

std::optional<EntryResult> EntryMemo::recall(const Entry &Start, const Visits *Earlier,
                                             EntryObserver &Watcher) {
  if (Old.empty() ||
      llvm::any_of(rootsOf(Start), [&](const Routine *Each) { return Changed[Each->Index]; }))
    return std::nullopt;
  const auto Found = Old.find(keyOf(Start));
  if (Found == Old.end())
    return std::nullopt;
  EntryResult Result{{}, CoverageLog(Names.Linked), false, 0, {}};
  EntryArchive Bytes(Names, Found->second.Result, Storage);
  transferResult(Bytes, Result, Watcher);
  if (!Bytes.succeeded() || passedBlocks(Names, Result.Visited, Earlier) != Found->second.Passed)
    return std::nullopt;
  ++EntriesCached;
  Kept.push_back(Found->second);
  return Result;
}

void EntryMemo::remember(const Entry &Start, const Visits *Earlier, EntryResult &Result,
                         EntryObserver &Watcher) {
  if (Result.Steps < limits::StepsWorthCaching)
    return;
  EntryArchive Bytes(Names);
  transferResult(Bytes, Result, Watcher);
  Kept.push_back({keyOf(Start), Bytes.take(), passedBlocks(Names, Result.Visited, Earlier)});
}

std::string EntryMemo::save() const {
  return Kept.empty() ? "" : toBytes(Names.ofProgram(), Names.all().vec(), Kept);
}

} // namespace memspace::engine
