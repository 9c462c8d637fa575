// The answer to `memspace why`.

#ifndef MEMSPACE_FINDING_EXPLANATION_H
#define MEMSPACE_FINDING_EXPLANATION_H

#include "Finding/Finding.h"

namespace memspace {

/// What is known of one pointer at one place, on some path.
struct PointerFact {
  Location Where;
  std::string Message;
  std::vector<Note> Notes; ///< Where it came from, or where it was lost.

  template <typename Archive>
  friend void transfer(Archive &Bytes, PointerFact &Value) {
    auto &[Where, Message, Notes] = Value;
    Bytes(Where, Message, Notes);
  }
};

} // namespace memspace

#endif // MEMSPACE_FINDING_EXPLANATION_H
