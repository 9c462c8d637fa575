// An asynchronous copy on a stream that the program created uses pageable memory.

#include "Checks/Check.h"

namespace memspace::checks {
namespace {

class PageableAsyncCopyCheck : public Check {
public:
  using Check::Check;

  void onCopy(const Copy &Call) override {
    if (!Call.IsAsyncOnCreatedStream)
      return;
    for (auto [End, Other, Claimed] : {std::tuple(&Call.From, &Call.To, Call.FromSide),
                                       std::tuple(&Call.To, &Call.From, Call.ToSide)})
      // A kind that names it as device memory is another check's finding.
      if (isCertainlyPageable(Call, *End) && Other->space() != Space::Host &&
          Other->space() != Space::Pinned && Claimed != model::Side::Device &&
          Claimed != model::Side::Symbol)
        report(Call, *End,
               Call.Callee.str() + " copies " + (End == &Call.From ? "from " : "to ") +
                   sourceOf(*End) + " through " + named(*End) +
                   ", so it is staged and holds up the host; use page-locked memory");
  }
};

} // namespace

MEMSPACE_DEFINE_CHECK(PageableAsyncCopy)

} // namespace memspace::checks
