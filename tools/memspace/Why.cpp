// memspace why: says what is known of the pointers on one line, or where they were lost.

#include "AnalysisFlags.h"
#include "OpenFindings.h"
#include "Report/Terminal.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace memspace::report;

namespace memspace {

/// Takes a place as a finding prints it too, with its column.
static Expected<Location> parsePlace(StringRef Text) {
  unsigned Line = 0;
  auto [File, Number] = Text.rtrim(':').rsplit(':');
  if (Number.getAsInteger(10, Line) || Line == 0)
    return createStringError("'" + Text + "' is not a place; write it as FILE:LINE");
  if (const auto [Shorter, Before] = File.rsplit(':');
      !sys::fs::exists(File) && !Before.getAsInteger(10, Line))
    File = Shorter;
  if (!sys::fs::is_regular_file(File))
    return createStringError("there is no file '" + File + "'");
  const Location Place{resolvedPath(File), Line, 0};
  if (const unsigned Last = SourceFiles().get(Place.File).lineCount(); Line == 0 || Line > Last)
    return createStringError("'" + File + "' has no line " + Twine(Line));
  return Place;
}

namespace {

class Answer {
public:
  Answer(const Report &Result, const Location &Line) : Result(Result), Line(Line) {}

  void print() {
    for (const Operation &Each : Result.Operations)
      if (isOnLine(Each.Where))
        say(Each.Where, describe(Each));
    for (const Gap &Each : Result.Gaps)
      if (!isOperation(Each) && (isOnLine(Each.Where) || bearsOnFile(Each)))
        say(Each.Where, "not analysed: " + Each.Reason);
    for (const PointerFact &Fact : Result.Explanation)
      say(Fact.Where, Fact.Message, Fact.Notes);
    for (const AllocationSite &Site : Result.Allocations)
      if (isOnLine(Site.Where) && Site.End != Fate::NotAnalysed)
        describe(Site);
    for (const Finding &Each : Result.Findings)
      if (isOnLine(Each.Where))
        say(Each.Where,
            Twine(levelName(Each.Severity)) + ": " + Each.Message + " [" + Each.Check + "]");

    const auto File =
        find_if(Result.Files, [&](const FileResult &F) { return F.Path == Line.File; });
    if (File != Result.Files.end() && File->Status == Coverage::Failed)
      say({Line.File}, "not analysed: " + join(File->Reasons, "; "));
    if (Said.empty())
      say(Line, "no GPU operation stands on this line, and it either uses no pointer, or is "
                "switched off, unused or never reached");
  }

private:
  bool isOnLine(const Location &Where) const {
    return Where.File == Line.File && Where.Line == Line.Line;
  }
  bool bearsOnFile(const Gap &Each) const {
    return Each.Where.File == Line.File && Each.Callee.empty() &&
           (Each.Where.Line == 0 || Each.Cause == GapCause::Limit);
  }
  bool isOperation(const Gap &Each) const {
    return isOnLine(Each.Where) && any_of(Result.Operations, [&](const Operation &Call) {
             return Call.Where == Each.Where && Call.State == OperationState::NotAnalysed;
           });
  }

  /// Whether a pointer's own line gives the reason, as in "'p' is not known: it is lost in ...".
  bool isExplained(const Operation &Call) const {
    return any_of(Result.Explanation, [&](const PointerFact &Fact) {
      const StringRef Cause = StringRef(Fact.Message).split(": it ").second;
      return Fact.Where == Call.Where && !Cause.empty() && StringRef(Call.Reason).contains(Cause);
    });
  }

  std::string describe(const Operation &Call) const {
    const std::string Name = Call.Callee.empty() ? "the launch" : "'" + Call.Callee + "'";
    if (Call.State == OperationState::Checked)
      return Name + " is checked";
    return Name +
           (Call.State == OperationState::Unresolved ? " is unresolved" : " is not analysed") +
           (isExplained(Call) ? "" : ": " + Call.Reason);
  }

  void describe(const AllocationSite &Site) {
    std::vector<Note> Releases;
    for (const Location &Where : Site.Releases)
      Releases.push_back({Where, "it is released here"});
    const char *End = Site.End == Fate::Released ? "is released"
                      : Site.End == Fate::NeverReleased
                          ? "is never released"
                          : "reaches code or data that is not followed";
    say(Site.Where, "the " + Site.Space + " memory from " + Site.Allocator + " " + End, Releases);
  }

  std::string place(const Location &Where) const {
    if (Where.Column != 0)
      return printablePlace(Where, Result.WorkingDirectory);
    return printablePath(Where.File, Result.WorkingDirectory) +
           (Where.Line != 0 ? ":" + std::to_string(Where.Line) : "");
  }

  /// Programs that share the line say the same things.
  void say(const Location &Where, const Twine &Message, ArrayRef<Note> Notes = {}) {
    std::string Text = place(Where) + ": " + printable(Message.str()) + "\n";
    for (const Note &Step : Notes)
      Text += place(Step.Where) + ": note: " + printable(Step.Message) + "\n";
    if (Said.insert(Text).second)
      outs() << Text;
  }

  const Report &Result;
  const Location &Line;
  StringSet<> Said;
};

} // namespace

static Expected<ExitStatus> runWhy(Invocation &Call) {
  AnalysisFlags Flags;
  cl::opt<bool> DumpStates(
      "dump-states",
      cl::desc("Also print the engine's state on each path, for those who work on it"));
  Call.parseOptions();

  project::AuditOptions Options;
  if (Error Failure = Flags.readInto(Options, Call))
    return Failure;
  std::vector<std::string> &Paths = Options.Project.Paths;
  if (Paths.empty())
    return createStringError("name the line to explain, as in 'memspace why src/a.cu:12'");
  Expected<Location> Line = parsePlace(Paths.front());
  if (!Line)
    return Line.takeError();
  Paths.erase(Paths.begin());
  if (Paths.empty() && Options.Project.BuildDirectory.empty() &&
      !isWithin(Line->File, resolvedPath(".")))
    Paths.push_back(sys::path::parent_path(Line->File).str());
  Options.Analysis.Explain = *Line;
  Options.Analysis.DumpStates = DumpStates;

  Expected<config::Configuration> Config = config::Configuration::create(FullCatalog, "", {});
  if (!Config)
    return Config.takeError();
  SourceFiles Sources;
  Expected<Report> Result = findOpenFindings(Options, *Config, Sources);
  if (!Result)
    return Result.takeError();
  const bool IsListed =
      any_of(Result->Files, [&](const FileResult &F) { return F.Path == Line->File; });
  if (!IsListed && Result->Explanation.empty() && !isHeaderName(Line->File))
    return createStringError(
        "'" + shortPath(Line->File, Result->WorkingDirectory) +
        "' is not among the audited files; name it, or its folder, after the place");
  Answer(*Result, *Line).print();
  return ExitStatus::Clean;
}

const Subcommand WhyCommand{"why",
                            "Say what is known of the pointers on a line, or where they were lost",
                            "FILE:LINE [PATH...] [OPTIONS] [-- COMPILER_FLAGS]",
                            "  memspace why src/solver.cu:120\n"
                            "  memspace why src/solver.cu:120 -p build\n"
                            "  memspace why src/solver.cu:120 src -- -DUSE_GPU\n",
                            runWhy};

} // namespace memspace
