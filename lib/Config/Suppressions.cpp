#include "Config/Suppressions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace::report {

// In two parts, or clang-tidy would obey it here.
static constexpr StringLiteral Keyword = "NO"
                                         "LINT";

/// The list in brackets that Rest starts with. Without one, all checks are meant.
static std::string listedChecks(StringRef Rest) {
  if (!Rest.consume_front("("))
    return "*";
  const size_t End = Rest.find_first_of(")\n");
  if (End == StringRef::npos || Rest[End] != ')')
    return "*";
  std::string Checks = Rest.take_front(End).str();
  erase_if(Checks, isSpace);
  return Checks;
}

Suppressions::Suppressions(const SourceFile &Source) : Source(Source) {
  const StringRef Text = Source.text();
  std::vector<std::pair<size_t, std::string>> Open;
  for (size_t At = Text.find(Keyword); At != StringRef::npos; At = Text.find(Keyword, At + 1)) {
    const StringRef Rest = Text.drop_front(At + Keyword.size());
    const StringRef Kind = Rest.take_while(isAlpha);
    const std::string Checks = listedChecks(Rest.drop_front(Kind.size()));
    if (Kind.empty()) {
      coverLine(Source.lineAt(At), Checks);
    } else if (Kind == "NEXTLINE") {
      coverLine(Source.lineAt(At) + 1, Checks);
    } else if (Kind == "BEGIN") {
      Open.emplace_back(At, Checks);
    } else if (Kind == "END") {
      const auto Partner = find_if(reverse(Open), [&](auto &B) { return B.second == Checks; });
      if (Partner == Open.rend()) {
        Unmatched.push_back(Source.lineAt(At));
        continue;
      }
      cover(Partner->first, At, Checks);
      Open.erase(std::next(Partner).base());
    }
  }
  for (const auto &Begin : Open)
    Unmatched.push_back(Source.lineAt(Begin.first));
  llvm::sort(Unmatched);
}

void Suppressions::coverLine(unsigned Number, StringRef Checks) {
  if (const std::optional<size_t> Begin = Source.offset({"", Number, 1}))
    cover(*Begin, *Begin + Source.line(Number).size(), Checks);
}

void Suppressions::cover(size_t Begin, size_t End, StringRef Checks) {
  CheckGlobs Globs = splitCheckGlobs(Checks);
  // clang-tidy ignores negative globs in these comments.
  erase_if(Globs, [](const CheckGlob &Glob) { return !Glob.Enables; });
  Ranges.push_back({Begin, End, std::move(Globs)});
}

bool Suppressions::covers(const Location &Where, StringRef Check, bool MustName) {
  auto [Known, IsNew] = Reaches.try_emplace({Check.str(), MustName});
  std::map<size_t, size_t> &Reach = Known->second;
  if (IsNew) {
    for (const Range &R : Ranges)
      if (any_of(R.Checks, [&](const CheckGlob &Glob) {
            return Glob.matches(Check) && (!MustName || Glob.namesMemspace());
          }))
        Reach[R.Begin] = std::max(Reach[R.Begin], R.End);
    size_t Furthest = 0;
    for (size_t &End : make_second_range(Reach))
      Furthest = End = std::max(End, Furthest);
  }
  const std::optional<size_t> Offset = Source.offset(Where);
  if (!Offset)
    return false;
  const auto After = Reach.upper_bound(*Offset);
  return After != Reach.begin() && *Offset <= std::prev(After)->second;
}

bool CommentFilter::covers(const Location &Where, ArrayRef<Location> Macros, StringRef Check,
                           bool MustName) {
  auto IsCovered = [&](const Location &Place) {
    return Place.Line != 0 && ByFile.try_emplace(Place.File, Sources.get(Place.File))
                                  .first->second.covers(Place, Check, MustName);
  };
  return IsCovered(Where) || any_of(Macros, IsCovered);
}

bool CommentFilter::suppresses(Finding &Fault) {
  FaultTrace &Trace = Fault.Trace;
  // A bare comment on a note's line was written for something else.
  if (covers(Trace.Call, Trace.CallMacros, Fault.Check, /*MustName=*/!Trace.BlamesCaller) ||
      covers(Trace.Loss, {}, Fault.Check, /*MustName=*/true))
    return true;
  if (!covers(Fault.Where, Trace.Macros, Fault.Check, /*MustName=*/false))
    return false;
  const bool IsWrapper = Trace.BlamesCaller || Fault.Check == "memspace-mismatched-free";
  if (!IsWrapper || Trace.Call.Line == 0 ||
      CoveredCalls.try_emplace({Fault.Where, Fault.Check}, Trace.Call).first->second == Trace.Call)
    return true;
  Trace.BlamesCaller = true;
  return false;
}

std::vector<Location> CommentFilter::unmatched() const {
  std::vector<Location> Places;
  for (const auto &[File, InFile] : ByFile)
    for (const unsigned Line : InFile.unmatchedLines())
      Places.push_back({File, Line, 1});
  return Places;
}

} // namespace memspace::report
