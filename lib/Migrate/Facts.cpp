#include "Migrate/Facts.h"
#include "Migrate/Lines.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace memspace::migrate {

FileId fileId(StringRef RealPath) { return xxh3_64bits(RealPath); }

SlotId slotId(Position At, uint64_t Salt) {
  const uint64_t Words[] = {At.File, At.Offset, Salt};
  return xxh3_64bits(ArrayRef(reinterpret_cast<const uint8_t *>(Words), sizeof Words));
}

StringRef spaceName(Spaces One) {
  switch (One) {
  case Device:
    return "device";
  case Pinned:
    return "pinned";
  case Mapped:
    return "mapped";
  default:
    return "managed";
  }
}

std::string adopterOf(Spaces One) { return "memspace::unchecked_" + spaceName(One).str() + "_ptr"; }

Rewrite &Rewrite::operator+=(const Rewrite &More) {
  append_range(Edits, More.Edits);
  Possible &= More.Possible;
  return *this;
}

void IncludeWindow::narrow(const IncludeWindow &Other) {
  Latest = std::min(Latest, Other.Latest);
  if (Other.Earliest <= Earliest)
    return;
  Earliest = Other.Earliest;
  Cause = Other.Cause;
}

template <class T>
static void moveAll(std::vector<T> &From, std::vector<T> &To) {
  To.insert(To.end(), std::make_move_iterator(From.begin()), std::make_move_iterator(From.end()));
}

void Facts::absorb(Facts Other) {
  Files.merge(Other.Files);
  for (auto &[Id, Again] : Other.Files) {
    SourceFile &Known = Files[Id];
    Known.IsAnalysed |= Again.IsAnalysed;
    if (Known.WhyFrozen.empty())
      Known.WhyFrozen = std::move(Again.WhyFrozen);
  }
  Slots.merge(Other.Slots);
  for (const auto &[Id, Again] : Other.Slots) {
    Slot &Known = Slots[Id];
    Known.IsDefined |= Again.IsDefined;
    Known.NeedsCaller &= Again.NeedsCaller;
  }
  Spellings.merge(Other.Spellings);
  for (auto &[Name, Stored] : Other.PlainStructs)
    PlainStructs[Name].merge(Stored);
  Quoted.merge(Other.Quoted);
  Seen.merge(Other.Seen);
  TypedNames.merge(Other.TypedNames);
  Calls.merge(Other.Calls);
  for (auto &[Id, Spans] : Other.Parsed)
    Parsed[Id].merge(Spans);
  moveAll(Other.Twins, Twins);
  moveAll(Other.Symbols, Symbols);
  moveAll(Other.Uses, Uses);
  moveAll(Other.Operands, Operands);
  moveAll(Other.Allocations, Allocations);
  moveAll(Other.Obstacles, Obstacles);
  moveAll(Other.Requirements, Requirements);
  moveAll(Other.Doubts, Doubts);
}

bool Facts::isParsed(Position At) const {
  const auto Spans = Parsed.find(At.File);
  return Spans != Parsed.end() &&
         any_of(Spans->second, [&](const Span &Each) { return Each.contains(At); });
}

bool Facts::isResolved(const Doubt &Raised) const {
  return Raised.Skipped ? isParsed(*Raised.Skipped) : Seen.count(Raised.Cause.At) > 0;
}

bool Facts::isAnalysed(StringRef RealPath) const {
  const auto File = Files.find(fileId(RealPath));
  return File != Files.end() && File->second.IsAnalysed;
}

Location Facts::locate(Position At) const {
  const auto File = Files.find(At.File);
  if (File == Files.end())
    return {};
  const StringRef Before = StringRef(File->second.Text).take_front(At.Offset);
  const char Break = lineBreak(File->second.Text);
  return {File->second.Path, unsigned(Before.count(Break) + 1),
          unsigned(Before.size() - Before.rfind(Break))};
}

} // namespace memspace::migrate
