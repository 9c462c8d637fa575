// An asynchronous copy of pageable memory holds up other work.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

/// Up to this size the host loses under 20 microseconds: see the check's page.
constexpr int64_t SmallCopy = 64 << 10;

bool isSmall(const Copy &Call, const Subject &Pageable) {
  auto IsSmall = [&](Value Bytes) {
    return Call.Store.Numbers.rangeOf(Call.Path.Known, Bytes).high() <= SmallCopy;
  };
  return IsSmall(Call.Bytes.Number) || IsSmall(Pageable.Block->Size);
}

class PageableAsyncCopyCheck : public Check {
public:
  using Check::Check;

  SharedCause sharedCause() const override { return SharedCause::Block; }

  void onCopy(const Copy &Call) override {
    if (Call.ToSide == model::Side::Cpu && Call.To.isExact() && Call.To.Block->isPageLocked() &&
        Call.From.isExact())
      LockedCopies[Call.From.Info] = {Call.From.Pointer, Call.Bytes.Number, Call.To.Pointer.Target,
                                      &Call.Where};
    if (!Call.IsAsyncOnCreatedStream)
      return;
    for (auto [End, Other, Claimed] : {std::tuple(&Call.From, &Call.To, Call.FromSide),
                                       std::tuple(&Call.To, &Call.From, Call.ToSide)})
      // A kind that names it as device memory is another check's finding.
      if (isCertainlyPageable(Call, *End) && Other->space() != Space::Host &&
          Other->space() != Space::Pinned && Claimed != model::Side::Device &&
          Claimed != model::Side::Symbol)
        judge(Call, *End, /*IsDownload=*/End == &Call.To);
  }

private:
  /// A memcpy into page-locked memory.
  struct LockedCopy {
    Value From, Bytes;
    engine::ObjectId To = 0;
    const engine::Site *Where = nullptr;
  };

  const LockedCopy *lockedCopyOf(const Copy &Call) const {
    auto Found = LockedCopies.find(Call.From.Info);
    if (Found == LockedCopies.end())
      return nullptr;
    const LockedCopy &Made = Found->second;
    const Object &Locked = Call.Store.get(Call.Path, Made.To);
    bool IsSame = Made.From == Call.From.Pointer && Made.Bytes.Kind == Value::Integer &&
                  Made.Bytes == Call.Bytes.Number;
    // A program that makes the copy elsewhere may want both, as to compare their speeds.
    return IsSame && Locked.Status == Life::Live && Made.Where->Caller == Call.Where.Caller
               ? &Made
               : nullptr;
  }

  void judge(const Copy &Call, const Subject &Pageable, bool IsDownload) {
    std::string Start = Call.Callee.str() + " copies " + (IsDownload ? "to " : "from ") +
                        sourceOf(Pageable) + " through " + named(Pageable);
    bool IsLarge = !isSmall(Call, Pageable);
    if (const LockedCopy *Locked = IsLarge && !IsDownload ? lockedCopyOf(Call) : nullptr)
      report(Call, Pageable, Start + ", so it holds up the host; pass the page-locked copy")
          .note(Locked->Where, "the same data is copied into page-locked memory here");
    else if (IsLarge && Call.PreviousTurn && Call.PreviousTurn->HeldUpOtherStream)
      report(Call, Pageable,
             Start + ", so in each turn it holds up the work of another stream; use page-locked "
                     "memory");
    // However small, it waits for its stream inside the driver, where other threads queue up.
    else if (IsDownload && Call.PreviousTurn && Call.Path.Threads.size() > 1)
      report(Call, Pageable,
             Start + ", so in each turn it holds up the copies of other threads; use page-locked "
                     "memory");
  }

  llvm::DenseMap<const ObjectInfo *, LockedCopy> LockedCopies;
};

} // namespace

MEMSPACE_DEFINE_CHECK(PageableAsyncCopy)

} // namespace memspace::checks
