#include "Project/Export.h"
#include "Project/Arguments.h"
#include "Project/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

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

Expected<std::vector<std::string>> exportDatabase(const Workspace &Space, StringRef Directory) {
  const std::string Folder = resolvedPath(Directory);
  const std::string Output = joinPath(Folder, "compile_commands.json");
  if (sys::fs::exists(Output) && !isReplaceable(Space, Folder, Output))
    return createStringError("'" + Output + "' is a build's own database: name another folder");

  Toolchain Tools = Space.Tools;
  Tools.Builtins = joinPath(Folder, ExportedHeaders);
  json::Array Entries;
  std::vector<std::string> Files;
  for (const Unit &Source : Space.Units) {
    if (Source.IsFragment)
      continue;
    std::vector<std::string> Arguments{
        joinPath(Tools.LlvmPrefix, Source.Lang == Language::C ? "bin/clang" : "bin/clang++")};
    append_range(Arguments, standaloneArguments(Tools, Source));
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
  if (Error Failure =
          replaceFile(Output, formatv("{0:2}\n", json::Value(std::move(Entries))).str()))
    return Failure;
  return Files;
}

} // namespace memspace::project
