#include "Migrate/Diff.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace memspace::migrate {
namespace {

constexpr size_t ContextLines = 3;

/// The old lines from Begin up to End become Added.
struct Block {
  size_t Begin = 0;
  size_t End = 0;
  std::vector<std::string> Added;
};

/// Each line keeps its ending.
std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> Lines;
  for (; !Text.empty(); Text = Text.drop_front(Lines.back().size()))
    Lines.push_back(Text.take_front(std::min(Text.find('\n'), Text.size() - 1) + 1));
  return Lines;
}

// The edits say which lines change, so there is nothing to search for.
std::vector<Block> findBlocks(const rewrite::FileChange &Change, ArrayRef<StringRef> Lines) {
  const auto StartOf = [&](StringRef Line) { return unsigned(Line.data() - Change.Before.data()); };
  const auto LineAt = [&](unsigned Offset) -> size_t {
    return partition_point(Lines, [&](StringRef L) { return StartOf(L) <= Offset; }) -
           Lines.begin() - 1;
  };
  std::vector<Block> Blocks;
  for (auto Edit = Change.Edits.begin(), End = Change.Edits.end(); Edit != End;) {
    Block Next{LineAt(Edit->getOffset()), LineAt(Edit->getOffset()) + 1, {}};
    const unsigned Start = StartOf(Lines[Next.Begin]);
    rewrite::FileChange Part;
    for (; Edit != End && LineAt(Edit->getOffset()) < Next.End; ++Edit) {
      Next.End = LineAt(Edit->getOffset() + Edit->getLength()) + 1;
      Part.Before.assign(Lines[Next.Begin].begin(), Lines[Next.End - 1].end());
      Part.replace(Edit->getOffset() - Start, Edit->getLength(), Edit->getReplacementText());
    }
    const std::string After = Part.after();
    std::vector<StringRef> Added = splitLines(After);
    for (; Next.Begin < Next.End && !Added.empty() && Added.back() == Lines[Next.End - 1];
         --Next.End)
      Added.pop_back();
    if (Blocks.empty() || Blocks.back().End != Next.Begin)
      Blocks.push_back(Next);
    Blocks.back().End = Next.End;
    for (const StringRef Line : Added)
      Blocks.back().Added.push_back(Line.str());
  }
  return Blocks;
}

void printLine(raw_ostream &OS, char Mark, StringRef Line) {
  OS << Mark << Line;
  if (!Line.ends_with("\n"))
    OS << "\n\\ No newline at end of file\n";
}

/// As git writes it: quoted if it has an odd character, and closed by a tab if it has a space.
void printName(raw_ostream &OS, StringRef Side, StringRef Name) {
  if (none_of(Name, [](unsigned char C) { return C < ' ' || C == '"' || C == '\\' || C == 127; }))
    OS << Side << Name << (Name.contains(' ') ? "\t\n" : "\n");
  else
    (OS << '"' << Side).write_escaped(Name) << "\"\n";
}

} // namespace

void printDiff(raw_ostream &OS, const rewrite::FileChange &Change, StringRef Name) {
  printName(OS << "--- ", "a/", Name);
  printName(OS << "+++ ", "b/", Name);
  const std::vector<StringRef> Lines = splitLines(Change.Before);
  const std::vector<Block> Blocks = findBlocks(Change, Lines);
  ptrdiff_t Shift = 0;
  for (ArrayRef<Block> Rest = Blocks; !Rest.empty();) {
    size_t Count = 1;
    while (Count < Rest.size() && Rest[Count].Begin <= Rest[Count - 1].End + 2 * ContextLines)
      ++Count;
    const ArrayRef<Block> Hunk = Rest.take_front(Count);
    Rest = Rest.drop_front(Count);

    size_t Line = Hunk.front().Begin - std::min(Hunk.front().Begin, ContextLines);
    const size_t End = std::min(Hunk.back().End + ContextLines, Lines.size());
    ptrdiff_t Growth = 0;
    for (const Block &Each : Hunk)
      Growth += ptrdiff_t(Each.Added.size()) - ptrdiff_t(Each.End - Each.Begin);
    OS << "@@ -" << Line + 1 << ',' << End - Line << " +" << Line + 1 + Shift << ','
       << End - Line + Growth << " @@\n";
    Shift += Growth;
    for (const Block &Each : Hunk) {
      for (; Line < Each.End; ++Line)
        printLine(OS, Line < Each.Begin ? ' ' : '-', Lines[Line]);
      for (const std::string &Added : Each.Added)
        printLine(OS, '+', Added);
    }
    for (; Line < End; ++Line)
      printLine(OS, ' ', Lines[Line]);
  }
}

} // namespace memspace::migrate
