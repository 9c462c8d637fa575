// The stored form of the parts of an entry's result.

#include "Engine/Entry.h"
#include "Engine/Memo/EntryArchive.h"

namespace memspace::engine {

void transfer(EntryArchive &Bytes, Visits &Value) {
  auto Count = static_cast<uint32_t>(Value.Functions.size());
  Bytes(Count);
  using Entered = std::pair<uint32_t, Visits::Record>;
  auto Next = Value.Functions.begin();
  for (; Count != 0; --Count) {
    auto [Index, Seen] = Bytes.isReading() ? Entered() : Entered(*Next++);
    std::vector<uint32_t> Run(Seen.Blocks.set_bits_begin(), Seen.Blocks.set_bits_end());
    Bytes.routineIndex(Index);
    Bytes(Seen.RanOnHost, Run);
    if (!Bytes.isReading())
      continue;
    Seen.Blocks.resize(Run.empty() ? 0 : Run.back() + 1);
    for (const uint32_t Block : Run)
      Seen.Blocks.set(Block);
    Value.Functions[Index] = std::move(Seen);
  }
  Bytes.collection<const ir::Instruction *>(Value.Confirmed);
}

static void transfer(EntryArchive &Bytes, Resolution &Value) {
  auto &[Level, Pointer, LostAt] = Value;
  auto &[Cause, In, At] = LostAt;
  Bytes(Level, Pointer, Cause, In, At);
}

static void transfer(EntryArchive &Bytes, LoggedOperation &Value) {
  auto &[In, At, Callee, Kind, ByCaller] = Value;
  Bytes(In, At, Callee, Kind);
  Bytes.collection<std::pair<const ir::Instruction *, Resolution>>(ByCaller);
}

static void transfer(EntryArchive &Bytes, Cut &Value) {
  auto &[Cause, Where, Name] = Value;
  Bytes(Cause, Where, Name);
}

void transfer(EntryArchive &Bytes, CoverageLog &Value) {
  Bytes.collection<std::pair<CoverageLog::Key, LoggedOperation>>(Value.Operations);
  Bytes.collection<std::pair<const ir::Instruction *, Cut>>(Value.Cuts);
  Bytes.collection<std::pair<const Site *, bool>>(Value.LiveAtExit);
}

void transfer(EntryArchive &Bytes, DeferredCall &Value) {
  auto &[Callee, Where, PageableAccess, Arguments, IsGuarded] = Value;
  Bytes(Callee, Where, PageableAccess, Arguments, IsGuarded);
}

} // namespace memspace::engine
