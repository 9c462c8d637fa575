#include "Migrate/Include.h"
#include "Migrate/Lines.h"
#include "Migrate/Tokens.h"
#include "Model/Names.h"
#include "llvm/ADT/SetOperations.h"
#include <climits>
#include <cstring>

using namespace llvm;

namespace memspace::migrate {
namespace {

/// The branches of `#if` around a place, each as the text of the directives that select it.
using Conditions = std::set<std::string>;

/// The start of a line, outside any declaration.
struct Place {
  /// What it comes after. An Opening is a guard, `#pragma once` or a macro such as _GNU_SOURCE.
  enum Predecessor : uint8_t { Nothing, Opening, Include, Library, OtherDirective };
  unsigned Offset = 0;
  Predecessor After = Nothing;
  Conditions Under;
  size_t CodeBefore = 0; ///< In tokens. The places in one block of directives share it.
  bool IsPacked = false; ///< A `#pragma pack` may apply to it.
};

/// The start of the line after End, and after any comment that begins on End's line.
unsigned nextLineStart(StringRef Text, size_t End) {
  while (Text.substr(End).ltrim(Blanks).starts_with("/*"))
    End = Text.find("*/", Text.find("/*", End) + 2) + 2;
  End = Text.find(lineBreak(Text), End);
  while (End != StringRef::npos && Text.take_front(End).rtrim('\r').ends_with("\\"))
    End = Text.find(lineBreak(Text), End + 1);
  return std::min(End, Text.size() - 1) + 1;
}

/// Below a licence, but above a comment on the first declaration.
unsigned belowLicence(StringRef Text, size_t FirstToken) {
  const std::string Ending = lineEnding(Text, 0).str();
  const size_t Blank = Text.take_front(FirstToken).rfind(Ending + Ending);
  if (Blank == StringRef::npos)
    return lineStart(Text, 0);
  const StringRef Below = Text.slice(Blank, FirstToken);
  if (Below.find("*/") >= Below.find("/*"))
    return Blank + 2 * Ending.size();
  // The blank line is inside a comment, which may end on the line of the token.
  const size_t Start = lineStart(Text, FirstToken);
  return Text.slice(Start, FirstToken).trim().empty() ? Start : lineStart(Text, 0);
}

class PlaceFinder {
public:
  explicit PlaceFinder(StringRef Text) : Text(Text), All(Text) {}

  /// The places that come before all of Uses, and that every build which reads one of them reads.
  std::vector<Place> find(ArrayRef<unsigned> Uses) {
    std::vector<Place> Places{{belowLicence(Text, All[0].Offset), Place::Nothing, {}}};
    std::optional<Conditions> Shared;
    for (size_t Index = 0; Index < All.size() && !Uses.empty(); ++Index) {
      for (; !Uses.empty() && Uses.front() <= All[Index].Offset; Uses = Uses.drop_front())
        Shared = set_intersection(Shared.value_or(conditions()), conditions());
      if (!All.isDirective(Index)) {
        readCode(All[Index]);
        continue;
      }
      const Place::Predecessor After = readDirective(Index);
      Index = All.nextLine(Index) - 1;
      if (!Shared && Depth == 0 && IsBetweenDeclarations)
        Places.push_back(
            {nextLineStart(Text, All[Index].end()), After, conditions(), CodeCount, IsPacked});
    }
    erase_if(Places, [&](const Place &Each) {
      return !set_is_subset(Each.Under, Shared.value_or(Conditions()));
    });
    // A build that does without CUDA's runtime, for HIP or the CPU, must not come to need it.
    erase_if(Places, [&](const Place &Each) {
      return Each.After != Place::Library && !WithRuntime.empty() &&
             none_of(WithRuntime,
                     [&](const Conditions &Under) { return set_is_subset(Under, Each.Under); });
    });
    return Places;
  }

private:
  struct Branch {
    std::string Condition;
    int DepthAtStart;
    bool HasInclude = false;
  };

  Conditions conditions() const {
    Conditions Result;
    for (const Branch &Each : Open)
      Result.insert(Each.Condition);
    return Result;
  }

  void readCode(const RawToken &Token) {
    ++CodeCount;
    Depth += Token.isOneOf({"{", "("}) - Token.isOneOf({"}", ")"});
    IsBetweenDeclarations = Token.isOneOf({";", "}"});
  }

  Place::Predecessor readDirective(size_t Index) {
    std::string Line; // Without blanks and comments.
    for (size_t Part = Index, End = All.nextLine(Index); Part < End; ++Part)
      Line += All[Part].Text;
    const StringRef Name = All[Index + 1].Text, Operand = All[Index + 2].Text;
    if (Line == "#include<memspace/runtime.hpp>" || Line == "#include<memspace/memspace.hpp>")
      return Place::Library;
    if (Name == "include") {
      if (model::hasRole("runtime-header", StringRef(Line).substr(strlen("#include")).trim("<>\"")))
        WithRuntime.push_back(conditions());
      for (Branch &Each : Open)
        Each.HasInclude = true;
      return Place::Include;
    }

    if (Name.starts_with("if")) {
      Open.push_back({Line, Depth});
    } else if (Name.starts_with("el") && !Open.empty()) {
      Open.back().Condition += Line;
      Depth = Open.back().DepthAtStart;
    } else if (Name == "endif" && !Open.empty()) {
      return Open.pop_back_val().HasInclude ? Place::Include : Place::OtherDirective;
    } else if (Name == "pragma" && Operand == "pack") {
      IsPacked = !StringRef(Line).contains("pop") && !StringRef(Line).ends_with("()");
    }
    const bool IsGuard = Open.size() == 1 && StringRef(Open[0].Condition).ends_with(Operand);
    const bool Opens =
        Line == "#pragmaonce" || (Name == "define" && (IsGuard || Operand.starts_with("_")));
    return Opens && CodeCount == 0 ? Place::Opening : Place::OtherDirective;
  }

  StringRef Text;
  Tokens All;
  SmallVector<Branch> Open;
  std::vector<Conditions> WithRuntime; ///< Of each include of CUDA's runtime.
  int Depth = 0;                       ///< Of braces and parentheses.
  size_t CodeCount = 0;
  bool IsBetweenDeclarations = true;
  bool IsPacked = false;
};

// The end of the first block of includes comes after whatever configures headers in builds that
// were not seen, too. Inside `#ifdef USE_CUDA`, the line costs the other builds nothing.
const Place &choose(ArrayRef<Place> Places, unsigned Latest) {
  const Place *Best = &Places.front();
  for (const Place &Each : Places.drop_front()) {
    if (Each.Offset >= Latest)
      break;
    const bool IsAnchor = Each.After == Place::Include || Each.After == Place::Opening;
    const bool InFirstBlock = Best->After != Place::Include || Each.CodeBefore == Best->CodeBefore;
    if (Each.Under.size() > Best->Under.size() ||
        (Each.Under.size() == Best->Under.size() && IsAnchor && InFirstBlock))
      Best = &Each;
  }
  return *Best;
}

} // namespace

Rewrite includeLibrary(FileId Id, const SourceFile &File, ArrayRef<unsigned> Uses) {
  const StringRef Text = File.Text;
  std::vector<Place> Places = PlaceFinder(Text).find(Uses);
  if (any_of(Places, [](const Place &Each) { return Each.After == Place::Library; }))
    return {};
  erase_if(Places,
           [&](const Place &Each) { return Each.Offset < File.Window.Earliest || Each.IsPacked; });
  if (Places.empty())
    return Rewrite::impossible();

  const Place &Chosen = choose(Places, File.Window.Latest);
  const StringRef Ending = lineEnding(Text, Chosen.Offset);
  std::string Line = "#include <memspace/runtime.hpp>" + Ending.str();
  if (Chosen.After == Place::Opening)
    Line.insert(0, Ending);
  else if (Chosen.After == Place::Nothing && !Text.substr(Chosen.Offset).starts_with("#include"))
    Line += Ending;
  return {{{{Id, Chosen.Offset}, 0, Line, INT_MIN}}};
}

} // namespace memspace::migrate
