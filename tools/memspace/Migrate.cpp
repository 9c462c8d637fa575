// memspace migrate: rewrites raw pointers to GPU memory as the library's typed ones.

#include "AnalysisFlags.h"
#include "Audit/Cache.h"
#include "Checks/Registry.h"
#include "ConfiguredProject.h"
#include "Migrate/Diff.h"
#include "OpenFindings.h"
#include "Report/OptionValues.h"
#include "Report/Summary.h"
#include "Report/Terminal.h"
#include "Support/Paths.h"
#include "Support/ProjectRoot.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace memspace::report;

namespace memspace {

/// Where the patch applies: here if that holds all its files, or else at the top of their
/// repository, or else in the folder that they share.
static std::string patchFolder(ArrayRef<rewrite::FileChange> Changes, const std::string &Here) {
  StringRef Common = sys::path::parent_path(Changes.front().Path);
  for (const rewrite::FileChange &Change : Changes)
    Common = commonFolder(Common, Change.Path);
  if (isWithin(Common, Here))
    return Here;
  const StringRef Repository = repositoryAround(Common);
  return (Repository.empty() ? Common : Repository).str();
}

static void printPatch(ArrayRef<rewrite::FileChange> Changes, const std::string &Here) {
  const std::string Folder = patchFolder(Changes, Here);
  for (const rewrite::FileChange &Change : Changes)
    migrate::printDiff(outs(), Change, relativePath(Change.Path, Folder));
  outs().flush();
  if (Folder != Here)
    printRemark(errs(), "the patch applies in " + Folder);
}

// Even the names in such a file may be unknown, so it could use any pointer.
static Error refuseToWrite(const FileResult &Failed, StringRef Here) {
  return createStringError(shortPath(Failed.Path, Here) +
                           " could not be analysed: " + join(Failed.Reasons, "; ") +
                           "\nno file was changed; mend it, or leave it out with --exclude");
}

static void printNotes(ArrayRef<Note> Notes, StringRef Here) {
  for (const auto &[Where, Message] : Notes) {
    errs() << printable(shortPath(Where.File, Here));
    if (Where.Line != 0)
      errs() << ':' << Where.Line << ':' << Where.Column;
    errs() << ": note: " << printable(Message) << '\n';
  }
}

static std::string describe(migrate::Share Part, StringRef What) {
  return formatv("{0} of {1} {2}", Part.Checked, Part.Total, What).str() +
         (Part.Total == 0 ? "" : " (" + utostr(100 * Part.Checked / Part.Total) + "%)");
}

static void printSummary(const migrate::Migration &Result, bool Written, StringRef Here) {
  printNotes(Result.Unwrappings, Here);
  printNotes(Result.Adoptions, Here);
  printNotes(Result.Leftovers, Here);
  const migrate::Tally &Counts = Result.Checked;
  printRemark(errs(), "checked pointers: " + describe(Counts.LaunchArguments, "in launches") +
                          ", " + describe(Counts.CopyArguments, "in copies") + ", " +
                          describe(Counts.ReleaseArguments, "in releases"));
  printRemark(errs(), "all pointers are checked in " + describe(Counts.Launches, "launches") +
                          "; this run adds " + counted(Result.Unwrappings.size(), "get() call") +
                          " and " + counted(Result.Adoptions.size(), "adoption"));
  std::string Line = "typed " + std::to_string(Result.Typed) + " of " +
                     counted(Result.Allocations, "GPU allocation");
  if (Result.TypedBefore != 0)
    Line += " (" + std::to_string(Result.TypedBefore) + " of them before this run)";
  if (Result.Changes.empty())
    return printRemark(errs(), Line + "; nothing to change");
  const std::string Files = counted(Result.Changes.size(), "file");
  printRemark(errs(), Line + (Written ? "; rewrote " + Files : "; --write would change " + Files));
  if (Written && Result.TypedBefore == 0)
    printRemark(errs(), "the build now needs C++17 and memspace's headers: link memspace::memspace "
                        "in CMake, or give -I the folder that `memspace --include-dir` prints");
}

// Migration is the cure for the first. A type says nothing of the others, which are found as
// before.
static bool concernsSpace(StringRef Check) {
  Check.consume_front("memspace-");
  return !is_contained({"raw-pointer", "leak", "double-free", "use-after-free", "size-mismatch",
                        "unsynchronized-access", "wrong-context", "pageable-async-copy",
                        "stream-race", "invalid-capture", "ignored-restrict"},
                       Check);
}

static Expected<ExitStatus> runMigrate(Invocation &Call) {
  AnalysisFlags Flags;
  cl::opt<bool> Write("write", cl::desc("Change the files instead of printing a patch"));
  cl::list<std::string> Excluded("exclude", cl::value_desc("PATTERN"),
                                 cl::desc("Leave out these files or folders; may be repeated"));
  cl::opt<std::string> Checks("checks", cl::value_desc("GLOBS"),
                              cl::desc("The checks whose findings keep a pointer raw"));
  cl::list<std::string> Spaces("space", cl::value_desc("NAME=SPACE"),
                               cl::desc("Declare the space of a pointer, as in "
                                        "solve::input=device; may be repeated"));
  cl::opt<std::string> Jobs("j", cl::value_desc("N"), cl::Prefix, cl::init("0"),
                            cl::desc("How many files to work on at once (default: all cores)"));
  Call.parseOptions();

  migrate::MigrationOptions Options;
  for (const std::string &Each : Spaces)
    if (Error Failure = migrate::parseDeclaredSpace(Each).moveInto(Options.Spaces.emplace_back()))
      return Failure;

  auto Config = config::Configuration::create(FullCatalog, Checks, Excluded);
  if (!Config)
    return Config.takeError();
  project::AuditOptions Auditing;
  if (Error Failure = Flags.readInto(Auditing, Call))
    return Failure;
  // What is not rewritten has to stay a gap, and so count as unchecked.
  Auditing.Configurations = 0;
  if (Error Failure = parseCount("-j", Jobs).moveInto(Auditing.Jobs))
    return Failure;
  SourceFiles Sources;
  Expected<Report> Audit = findOpenFindings(Auditing, *Config, Sources);
  if (!Audit)
    return Audit.takeError();
  const auto Failed =
      find_if(Audit->Files, [](const FileResult &File) { return File.Status == Coverage::Failed; });
  const std::string Here = resolvedPath(".");
  if (Write && Failed != Audit->Files.end())
    return refuseToWrite(*Failed, Here);
  erase_if(Audit->Findings, [](const Finding &F) { return !concernsSpace(F.Check); });

  ProgressLine Line(errs());
  Options.Project = Auditing.Project;
  Options.Jobs = Auditing.Jobs;
  if (Auditing.UseCache)
    Options.CacheDirectory = Auditing.CacheDirectory.empty() ? project::Cache::defaultDirectory()
                                                             : Auditing.CacheDirectory;
  applyConfiguration(Options.Project, *Config);
  Options.OnProgress = [&](size_t Done, size_t Total, StringRef Label) {
    Line.show(Done, Total, Label);
  };
  Expected<migrate::Migration> Result = migrate::planMigration(Options, *Audit);
  Line.clear();
  if (!Result)
    return Result.takeError();

  if (Write) {
    if (Error Failure = rewrite::writeChanges(Result->Changes))
      return Failure;
  } else if (!Result->Changes.empty()) {
    printPatch(Result->Changes, Here);
  }
  printSummary(*Result, Write, Here);
  return Failed != Audit->Files.end() ? ExitStatus::Failure : ExitStatus::Clean;
}

const Subcommand MigrateCommand{"migrate", "Rewrite raw pointers to GPU memory as typed ones",
                                "[PATH...] [OPTIONS] [-- COMPILER_FLAGS]",
                                "  memspace migrate src > typed.patch\n"
                                "  memspace migrate -p build --write src/solver\n",
                                runMigrate};

} // namespace memspace
