// Writes what an entry has found as bytes, and reads it back into a program that may have changed.

#ifndef MEMSPACE_ENGINE_MEMO_ENTRYARCHIVE_H
#define MEMSPACE_ENGINE_MEMO_ENTRYARCHIVE_H

#include "Engine/Domain/State.h"
#include "Engine/Memo/Fingerprints.h"
#include "IR/Archive.h"
#include "llvm/Support/StringSaver.h"

namespace memspace::engine {

/// Takes all that ArchiveWriter does, and pointers into the program.
class EntryArchive {
public:
  explicit EntryArchive(const Fingerprints &Names) : Names(Names) {}
  /// The sites and strings that it reads last as long as Storage.
  EntryArchive(const Fingerprints &Names, llvm::StringRef Bytes, llvm::BumpPtrAllocator &Storage)
      : Names(Names), Reader(Bytes), Storage(&Storage) {}

  template <class... Types>
  void operator()(Types &...Values) {
    (item(Values), ...);
  }
  /// For a set or a map, given the type of its elements.
  template <class Element, class Container>
  void collection(Container &All) {
    std::vector<Element> List(All.begin(), All.end());
    item(List);
    if (isReading())
      for (Element &Each : List)
        All.insert(std::move(Each));
  }
  /// A function that is known by its index.
  void routineIndex(uint32_t &Index);

  bool isReading() const { return Reader.has_value(); }
  /// False if the bytes name code that the program no longer has.
  bool succeeded() const { return !IsStale && Reader && Reader->succeeded(); }
  std::string take() { return Writer.take(); }

private:
  void item(const Routine *&Function);
  void item(const ir::Instruction *&I);
  void item(const Site *&Where);
  void item(llvm::StringRef &Text);
  /// Only what still has a meaning outside its own store.
  void item(ObjectInfo &Info);
  void item(Value &Number);

  template <class First, class Second>
  void item(std::pair<First, Second> &Both) {
    (*this)(Both.first, Both.second);
  }
  template <class... Types>
  void item(std::tuple<Types...> &All) {
    std::apply(std::ref(*this), All);
  }
  template <class T>
  void item(std::optional<T> &Maybe) {
    bool IsThere = Maybe.has_value();
    item(IsThere);
    if (IsThere)
      item(Maybe ? *Maybe : Maybe.emplace());
  }
  template <class T>
  void item(T &Plain) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T> || std::is_same_v<T, std::string>) {
      Reader ? (*Reader)(Plain) : Writer(Plain);
    } else if constexpr (IsSequence<T>) {
      auto Count = static_cast<uint32_t>(Plain.size());
      item(Count);
      for (uint32_t Index = 0; Index < Count && !(Reader && Reader->hasFailed()); ++Index)
        item(Reader ? Plain.emplace_back() : Plain[Index]);
    } else {
      transfer(*this, Plain);
    }
  }

  const Fingerprints &Names;
  ArchiveWriter Writer;
  std::optional<ArchiveReader> Reader;
  llvm::BumpPtrAllocator *Storage = nullptr;
  bool IsStale = false;
  /// Sites are compared by address, so each is written once. Zero is none.
  llvm::DenseMap<const Site *, uint32_t> SiteNumbers{{nullptr, 0}};
  std::vector<const Site *> Sites{nullptr};
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_MEMO_ENTRYARCHIVE_H
