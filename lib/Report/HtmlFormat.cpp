// One self-contained page. Users' text enters it only as JSON, which the page's scripts put into
// text nodes.

#include "Report/CheckPages.h"
#include "Report/Formats.h"
#include "Report/Gaps.h"
#include "Report/JsonText.h"
#include "Report/Terminal.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA256.h"
#include <map>
#include <set>

using namespace llvm;
using json::Array;
using json::Object;

namespace memspace::report {

static constexpr unsigned LinesAroundFault = 3;
static constexpr unsigned LinesAroundNote = 1;
static constexpr size_t MaxLineBytes = 400;

static std::string printableCode(StringRef Code) {
  return join(map_range(split(Code, '\t'), printable), "\t");
}

static Array printables(ArrayRef<std::string> Texts) { return Array(map_range(Texts, printable)); }

namespace {

/// Builds the page's data. Each path and each line of source is stored once.
class PageData {
public:
  PageData(const Report &Result, SourceFiles &Sources) : Result(Result), Sources(Sources) {}

  Object build() {
    Object Data{{"project", printable(sys::path::filename(Result.Root))},
                {"version", MEMSPACE_VERSION},
                {"checks", describeAll(Result.Checks)},
                {"findings", describeAll(Result.Findings)},
                {"allocations", describeAll(Result.Allocations)},
                {"files", describeAll(Result.Files)},
                {"operations", describeAll(Result.Operations)},
                {"gaps", describeGaps()},
                {"counts", describe(countOperations(Result))},
                {"remarks", printables(Result.Remarks)},
                {"suppressed", Result.Suppressed},
                {"filtered", Result.InFilteredHeaders},
                {"excluded", Result.Excluded}};
    if (Result.Baseline)
      Data["baseline"] = Object{{"accepted", Result.Baseline->Accepted},
                                {"fixed", Result.Baseline->Fixed.size()},
                                {"gaps", Result.Baseline->AcceptedGaps}};
    Data["sources"] = describeAll(Excerpts);
    return Data;
  }

private:
  struct Excerpt {
    StringRef Path;
    std::set<unsigned> Lines;
  };

  template <typename T>
  Array describeAll(const std::vector<T> &Items) {
    Array Described;
    for (const T &Item : Items)
      Described.push_back(describe(Item));
    return Described;
  }

  size_t sourceIndex(StringRef Path) {
    const auto [Entry, IsNew] = Indices.try_emplace(Path, Excerpts.size());
    if (IsNew)
      Excerpts.push_back({Entry->first(), {}});
    return Entry->second;
  }

  /// [source, line], then the range of the stored line to mark and how many lines surround it.
  Array place(const Location &Where, unsigned Context) {
    const SourceFile &Source = Sources.get(Where.File);
    const size_t Index = sourceIndex(Where.File);
    for (unsigned Line = std::max(Where.Line, Context + 1) - Context;
         Line <= std::min(Where.Line + Context, Source.lineCount()); ++Line)
      Excerpts[Index].Lines.insert(Line);
    const StringRef Before = Source.line(Where.Line).take_front(Source.offsetInLine(Where));
    const unsigned Start = utf16Length(printableCode(Before));
    const unsigned Length = std::max(utf16Length(printable(Source.wordAt(Where))), 1U);
    return Array{Index, Where.Line, Start, Start + Length, Context};
  }

  Array describe(const Location &Where) { return Array{sourceIndex(Where.File), Where.Line}; }

  static Object describe(const CheckInfo *Check) {
    return Object{
        {"name", Check->Name}, {"summary", Check->Summary}, {"page", jsonText(checkPage(*Check))}};
  }
  Object describe(const Note &Step) {
    return Object{{"at", place(Step.Where, LinesAroundNote)}, {"message", printable(Step.Message)}};
  }
  Object describe(const Edit &Fix) {
    return Object{{"at", describe(Fix.Where)},
                  {"from", printable(Fix.Original)},
                  {"to", printable(Fix.Replacement)}};
  }
  Object describe(const Finding &F) {
    return Object{{"id", F.Fingerprint},
                  {"check", F.Check},
                  {"level", levelName(F.Severity)},
                  {"at", place(F.Where, LinesAroundFault)},
                  {"message", printable(F.Message)},
                  {"function", printable(F.Function)},
                  {"notes", describeAll(F.Notes)},
                  {"fixes", describeAll(F.Fixes)},
                  {"suggestions", describeAll(F.Suggestions)},
                  {"whyNotFixed", printable(F.WhyNotFixed)}};
  }
  static Object describe(const OperationCounts &Counts) {
    return Object{{nameOf(OperationState::Checked), Counts.Checked},
                  {nameOf(OperationState::Unresolved), Counts.Unresolved},
                  {nameOf(OperationState::NotAnalysed), Counts.NotAnalysed}};
  }
  Object describe(const Operation &Op) {
    return Object{{"at", describe(Op.Where)},       {"kind", nameOf(Op.Kind)},
                  {"callee", printable(Op.Callee)}, {"function", printable(Op.Function)},
                  {"state", nameOf(Op.State)},      {"reason", printable(Op.Reason)}};
  }
  Array describeGaps() {
    Array Described;
    for (const GapGroup &Group : openGaps(Result))
      for (const Gap &Missed : Group.Gaps)
        Described.push_back(Object{{"at", describe(Missed.Where)},
                                   {"cause", Group.Failed ? "failed" : nameOf(Missed.Cause)},
                                   {"callee", printable(Missed.Callee)},
                                   {"function", printable(Missed.Function)},
                                   {"reason", printable(Missed.Reason)},
                                   {"remedy", Group.Failed ? "" : remedy(Missed.Cause)}});
    return Described;
  }
  Object describe(const AllocationSite &Site) {
    return Object{{"at", describe(Site.Where)},
                  {"function", printable(Site.Function)},
                  {"variable", printable(Site.Variable)},
                  {"allocator", printable(Site.Allocator)},
                  {"space", printable(Site.Space)},
                  {"size", printable(Site.Size)},
                  {"bytes", Site.Bytes},
                  {"typed", Site.Typed},
                  {"kernels", printables(Site.Kernels)},
                  {"releases", describeAll(Site.Releases)},
                  {"fate", nameOf(Site.End)}};
  }
  Object describe(const FileResult &File) {
    return Object{{"source", sourceIndex(File.Path)},
                  {"status", coverageName(File.Status)},
                  {"reasons", printables(File.Reasons)},
                  {"counts", describe(File.Operations)}};
  }
  Object describe(const Excerpt &File) {
    Object Lines;
    for (const unsigned Number : File.Lines) {
      const StringRef Line = Sources.get(File.Path).line(Number);
      Lines[utostr(Number)] =
          printableCode(Line.take_front(MaxLineBytes)) + (Line.size() > MaxLineBytes ? "..." : "");
    }
    return Object{{"path", printable(shortPath(File.Path, Result.Root))},
                  {"lines", std::move(Lines)}};
  }

  const Report &Result;
  SourceFiles &Sources;
  StringMap<size_t> Indices;
  std::vector<Excerpt> Excerpts;
};

} // namespace

/// With no `<` in it, nothing can end the element that holds it.
static std::string scriptSafeJson(const json::Value &Data) {
  std::string Text;
  raw_string_ostream(Text) << Data;
  return join(split(Text, '<'), "\\u003c");
}

/// For the content security policy, which lets only this very text run.
static std::string policyHash(StringRef Text) {
  return "sha256-" + encodeBase64(SHA256::hash(arrayRefFromStringRef(Text)));
}

void writeHtml(raw_ostream &OS, const Report &Result, SourceFiles &Sources) {
  static const std::vector<std::pair<StringRef, StringRef>> Parts{
#include "PageParts.inc"
  };
  auto Joined = [](StringRef Extension) {
    std::string Text;
    for (const auto &[Name, Part] : Parts)
      if (Name.ends_with(Extension))
        Text += Part;
    return Text;
  };
  std::map<StringRef, std::string> Slots{
      {"style", Joined(".css")},
      {"script", Joined(".js")},
      {"data", scriptSafeJson(PageData(Result, Sources).build())}};
  Slots["style-hash"] = policyHash(Slots["style"]);
  Slots["script-hash"] = policyHash(Slots["script"]);

  const std::string Template = Joined(".html");
  for (StringRef Rest = Template; !Rest.empty();) {
    const auto [Text, Tail] = Rest.split("{{");
    const auto [Slot, After] = Tail.split("}}");
    OS << Text << Slots[Slot];
    Rest = After;
  }
}

} // namespace memspace::report
