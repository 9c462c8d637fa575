// The results of a program's entries, kept from one analysis to the next. A result holds while the
// functions that its entry may run have the same fingerprints.

#ifndef MEMSPACE_ENGINE_MEMO_ENTRYMEMO_H
#define MEMSPACE_ENGINE_MEMO_ENTRYMEMO_H

#include "Engine/Entry.h"
#include "Engine/Memo/EntryArchive.h"

namespace memspace::engine {

class EntryMemo {
public:
  /// Saved is what `save` gave for the same files, options and models, or nothing.
  EntryMemo(const Program &Linked, const flow::Inference &Inferred, llvm::StringRef Saved);

  /// Earlier is as in Setup. After a miss, Watcher may hold a part of a result.
  std::optional<EntryResult> recall(const Entry &Start, const Visits *Earlier,
                                    EntryObserver &Watcher);
  void remember(const Entry &Start, const Visits *Earlier, EntryResult &Result,
                EntryObserver &Watcher);
  /// What was recalled or remembered. Empty if that is nothing.
  std::string save() const;

private:
  struct Record {
    std::string Key, Result;
    std::string Passed; ///< The blocks of its functions that earlier entries had run.

    template <typename Archive>
    friend void transfer(Archive &Bytes, Record &Value) {
      Bytes(Value.Key, Value.Result, Value.Passed);
    }
  };
  llvm::SmallVector<const Routine *> rootsOf(const Entry &Start) const;
  std::string keyOf(const Entry &Start) const;

  Fingerprints Names;
  llvm::BitVector Changed;
  llvm::StringMap<Record> Old;
  std::vector<Record> Kept;
  llvm::BumpPtrAllocator Storage;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_MEMO_ENTRYMEMO_H
