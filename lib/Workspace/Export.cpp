#include "Workspace/Export.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Workspace/Arguments.h"
#include "clang/Basic/DiagnosticIDs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace memspace::project {

/// Whether an earlier export wrote the database, and this one was not read from it.
static bool isReplaceable(const Workspace &Space, StringRef Folder, StringRef Database) {
  return sys::fs::is_directory(joinPath(Folder, ExportedHeaders)) &&
         none_of(Space.Databases, [&](StringRef Input) {
           return sys::fs::equivalent(Input, Database) ||
                  sys::fs::equivalent(joinPath(Input, "compile_commands.json"), Database);
         });
}

/// Clang makes errors of some warnings, where nvcc and GCC accept the code. These options make
/// them warnings again, and let through the options that only those compilers know.
static std::string leniencyOptions() {
  std::vector<clang::diag::kind> All;
  clang::DiagnosticIDs::getAllDiagnostics(clang::diag::Flavor::WarningOrError, All);
  clang::DiagnosticIDs Known;
  std::set<std::string> Options{"-Wno-unknown-warning-option"};
  for (const clang::diag::kind Id : All)
    if (const StringRef Group = Known.getWarningOptionForDiag(Id);
        !Group.empty() && Known.isDefaultMappingAsError(Id))
      Options.insert(("-Wno-error=" + Group).str());
  return join(Options, "\n") + "\n";
}

/// The build's warnings stay warnings: its -Werror was written for another compiler's.
static void addWarnings(std::vector<std::string> &Arguments, const CompileFlags &Flags) {
  for (StringRef Option : Flags.Warnings) {
    if (Option.consume_front("-Werror="))
      Arguments.push_back(("-W" + Option).str());
    else if (!Option.starts_with("-Werror") && Option != "-Wfatal-errors")
      Arguments.push_back(Option.str());
  }
}

Expected<std::vector<std::string>> exportDatabase(const Workspace &Space, StringRef Directory,
                                                  StringRef CompilerPrefix) {
  const std::string Folder = resolvedPath(Directory);
  const std::string Output = joinPath(Folder, "compile_commands.json");
  if (sys::fs::exists(Output) && !isReplaceable(Space, Folder, Output))
    return createStringError("'" + Output + "' is a build's own database: name another folder");

  Toolchain Tools = Space.Tools;
  Tools.Builtins = joinPath(Folder, ExportedHeaders);
  const std::string Leniency = joinPath(Tools.Builtins, "leniency.rsp");
  json::Array Entries;
  std::vector<std::string> Files;
  // What no build compiles may not compile at all, and Clang's tools would fail on it.
  const bool AnyIsBuilt = !all_of(Space.Units, std::mem_fn(&Unit::IsUnbuilt));
  for (const Unit &Source : Space.Units) {
    if (Source.IsFragment || (Source.IsUnbuilt && AnyIsBuilt))
      continue;
    std::vector<std::string> Arguments{
        (CompilerPrefix + (Source.Lang == Language::C ? "clang" : "clang++")).str()};
    append_range(Arguments, standaloneArguments(Tools, Source));
    llvm::erase(Arguments, "-Wno-everything"); // An audit has no use for warnings.
    Arguments.push_back("@" + Leniency);
    addWarnings(Arguments, Source.Flags);
    append_range(Arguments, ArrayRef<std::string>{"-c", Source.Path});
    // Clang's tools end at once if they cannot enter the folder, and every path here is absolute.
    const std::string Home = sys::fs::is_directory(Source.Directory) ? Source.Directory : Folder;
    if (!json::isUTF8(Home + join(Arguments, " ")))
      return createStringError("the path or flags of '" + Source.Path +
                               "' are not UTF-8, which Clang's tools need in a database");
    Entries.push_back(
        json::Object{{"directory", Home}, {"file", Source.Path}, {"arguments", Arguments}});
    if (Files.empty() || Files.back() != Source.Path)
      Files.push_back(Source.Path);
  }
  if (Error Failure = writeBuiltinHeaders(Tools.Builtins))
    return Failure;
  if (Error Failure = replaceFile(Leniency, leniencyOptions()))
    return Failure;
  if (Error Failure =
          replaceFile(Output, formatv("{0:2}\n", json::Value(std::move(Entries))).str()))
    return Failure;
  return Files;
}

} // namespace memspace::project
