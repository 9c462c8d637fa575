#include "Support/NearestName.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace memspace {

Error unknownName(StringRef Kind, StringRef Name, ArrayRef<StringRef> Known) {
  // A name that was cut short is many edits from the whole one, yet clearly means it.
  auto Distance = [&](StringRef Candidate) {
    const bool Abbreviated = Name.size() > 1 && Candidate.contains_insensitive(Name);
    return std::pair(!Abbreviated, Candidate.edit_distance_insensitive(Name.take_front(200)));
  };
  const StringRef Nearest = *llvm::min_element(
      Known, [&](StringRef A, StringRef B) { return Distance(A) < Distance(B); });
  return createStringError("unknown " + Kind + " '" + Name + "'; did you mean '" + Nearest + "'?");
}

} // namespace memspace
