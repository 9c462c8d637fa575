// The whole report as JSON.

#include "Report/Formats.h"
#include "Report/Gaps.h"
#include "Report/JsonText.h"
#include "Support/Paths.h"

using namespace llvm;

namespace memspace::report {

/// Members may be added within a version, but none is removed or given another meaning.
static constexpr int JsonVersion = 1;

namespace {

class JsonWriter {
public:
  JsonWriter(raw_ostream &OS, const Report &Result) : J(OS, /*IndentSize=*/2), Result(Result) {}

  void write() {
    J.object([&] {
      J.attribute("version", JsonVersion);
      J.attribute("tool_version", MEMSPACE_VERSION);
      objects("findings", Result.Findings);
      J.attributeObject("coverage", [&] { members(countOperations(Result)); });
      objects("files", Result.Files);
      objects("operations", Result.Operations);
      objects("gaps", Result.Gaps);
      objects("allocations", Result.Allocations);
      J.attribute("remarks", jsonTexts(Result.Remarks));
      J.attributeObject("hidden", [&] {
        J.attribute("nolint", Result.Suppressed);
        J.attribute("header_filter", Result.InFilteredHeaders);
        J.attribute("excluded", Result.Excluded);
      });
      if (Result.Baseline)
        J.attributeObject("baseline", [&] { members(*Result.Baseline); });
    });
  }

private:
  template <typename T>
  void objects(StringRef Key, const std::vector<T> &Items) {
    J.attributeArray(Key, [&] {
      for (const T &Item : Items)
        J.object([&] { members(Item); });
    });
  }
  void text(StringRef Key, StringRef Value) { J.attribute(Key, jsonText(Value)); }

  void members(const Location &Where) {
    text("file", shortPath(Where.File, Result.WorkingDirectory));
    J.attribute("line", Where.Line);
    J.attribute("column", Where.Column);
  }
  void members(const Note &Step) {
    members(Step.Where);
    text("message", Step.Message);
  }
  void members(const Edit &Fix) {
    members(Fix.Where);
    text("original", Fix.Original);
    text("replacement", Fix.Replacement);
  }
  void members(const Finding &F) {
    text("check", F.Check);
    text("level", levelName(F.Severity));
    members(F.Where);
    text("message", F.Message);
    text("function", F.Function);
    text("pointer", F.Subject);
    objects("notes", F.Notes);
    objects("fixes", F.Fixes);
    objects("suggestions", F.Suggestions);
    text("why_not_fixed", F.WhyNotFixed);
    text("fingerprint", F.Fingerprint);
  }
  void members(const OperationCounts &Counts) {
    J.attribute("checked", Counts.Checked);
    J.attribute("unresolved", Counts.Unresolved);
    J.attribute("not_analysed", Counts.NotAnalysed);
  }
  void members(const Operation &Op) {
    members(Op.Where);
    text("kind", nameOf(Op.Kind));
    text("callee", Op.Callee);
    text("function", Op.Function);
    text("state", nameOf(Op.State));
    text("reason", Op.Reason);
  }
  void members(const Gap &Missed) {
    members(Missed.Where);
    text("cause", nameOf(Missed.Cause));
    text("callee", Missed.Callee);
    text("function", Missed.Function);
    text("reason", Missed.Reason);
  }
  void members(const FileResult &File) {
    text("path", shortPath(File.Path, Result.WorkingDirectory));
    text("status", coverageName(File.Status));
    J.attribute("reasons", jsonTexts(File.Reasons));
    J.attribute("included", File.IsIncluded);
    J.attributeObject("coverage", [&] { members(File.Operations); });
  }
  void members(const AllocationSite &Site) {
    members(Site.Where);
    text("function", Site.Function);
    text("variable", Site.Variable);
    text("allocator", Site.Allocator);
    text("space", Site.Space);
    text("size", Site.Size);
    J.attribute("bytes", Site.Bytes);
    J.attribute("typed", Site.Typed);
    J.attribute("kernels", jsonTexts(Site.Kernels));
    objects("releases", Site.Releases);
    text("fate", nameOf(Site.End));
  }
  void members(const BaselineEntry &Entry) {
    text("check", Entry.Check);
    text("file", Entry.File);
    text("function", Entry.Function);
    text("pointer", Entry.Subject);
    text("fingerprint", Entry.Fingerprint);
  }
  void members(const BaselineOutcome &Outcome) {
    J.attribute("accepted", Outcome.Accepted);
    objects("fixed", Outcome.Fixed);
    objects("unchecked", Outcome.Unchecked);
    J.attribute("accepted_gaps", Outcome.AcceptedGaps);
    objects("new_gaps", Outcome.NewGaps);
  }

  json::OStream J;
  const Report &Result;
};

} // namespace

void writeJson(raw_ostream &OS, const Report &Result, SourceFiles & /*Sources*/) {
  JsonWriter(OS, Result).write();
  OS << '\n';
}

} // namespace memspace::report
