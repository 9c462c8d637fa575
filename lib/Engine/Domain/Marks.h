// What the checks themselves remember on a path.

#ifndef MEMSPACE_ENGINE_DOMAIN_MARKS_H
#define MEMSPACE_ENGINE_DOMAIN_MARKS_H

#include "Engine/Domain/Value.h"
#include "IR/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include <vector>

namespace memspace::engine {

/// A check declares one of these, as a constant, for each thing that it remembers.
struct Topic {};

/// Ties a number of the check's choice to an object.
struct Mark {
  const Topic *About = nullptr;
  uint32_t Key = 0;
  ObjectId Memory = 0;

  friend bool operator==(const Mark &A, const Mark &B) {
    return A.About == B.About && A.Key == B.Key && A.Memory == B.Memory;
  }
};

/// Marks never keep two paths apart, and a join has those of both.
class Marks {
public:
  void add(const Mark &Added) {
    if (llvm::is_contained(All, Added))
      return;
    if (All.size() == limits::Marks)
      All.erase(All.begin());
    All.push_back(Added);
  }
  void join(const Marks &Other) {
    for (const Mark &Each : Other.All)
      add(Each);
  }
  bool empty() const { return All.empty(); }
  auto about(const Topic &Wanted) const {
    return llvm::make_filter_range(All,
                                   [&Wanted](const Mark &Each) { return Each.About == &Wanted; });
  }

private:
  std::vector<Mark> All;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_DOMAIN_MARKS_H
