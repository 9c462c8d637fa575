#include "Migrate/Findings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::migrate {

// A finding's notes begin at the allocation, and its subject names the pointer at the fault.
void blockFinding(const Finding &Open, const Facts &Found, Typing &Types) {
  const auto IsOnLine = [&](Position At, const Location &Line) {
    return At.File == fileId(Line.File) && Found.locate(At).Line == Line.Line;
  };
  const Location &Where = Open.Where;
  const std::string Reason = "it has an open finding, " + Open.Check + " at " +
                             sys::path::filename(Where.File).str() + ":" + utostr(Where.Line);
  for (const Allocation &Each : Found.Allocations)
    if (IsOnLine(Each.At, Where) ||
        any_of(Open.Notes, [&](const Note &Step) { return IsOnLine(Each.At, Step.Where); }))
      Types.blockFaulty(Each.Slot, Each.At, Reason);
  SmallVector<StringRef> Words;
  SplitString(Open.Subject, Words, " *&.->[]()+");
  for (const Use &Each : Found.Uses)
    for (const Source &From : Each.Sources)
      if (is_contained(Words, Found.Slots.at(From.Slot).Identifier) && IsOnLine(From.At, Where))
        Types.blockFaulty(From.Slot, From.At, Reason);
}

} // namespace memspace::migrate
