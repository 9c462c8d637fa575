#include "Workspace/Driver.h"
#include "Support/Paths.h"
#include "Workspace/Arguments.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;

namespace memspace::project {
namespace {

/// Reads the search path from the driver's invocation, and parses nothing.
struct SearchPathReader : tooling::ToolAction {
  std::vector<std::string> Directories;

  bool runInvocation(std::shared_ptr<CompilerInvocation> Invocation, FileManager *,
                     std::shared_ptr<PCHContainerOperations>, DiagnosticConsumer *) override {
    for (const HeaderSearchOptions::Entry &Entry : Invocation->getHeaderSearchOpts().UserEntries)
      if (std::string Path = resolvedPath(Entry.Path);
          !isWithin(Path, BuiltinRoot) && !llvm::is_contained(Directories, Path))
        Directories.push_back(std::move(Path));
    return true;
  }
};

} // namespace

std::vector<std::string> driverCommand(const Toolchain &Tools, ArrayRef<std::string> Arguments,
                                       StringRef Path) {
  // A correction of a name that a missing header declares could be another CUDA call.
  std::vector<std::string> Command{joinPath(Tools.LlvmPrefix, "bin/clang"),
                                   "--no-default-config",
                                   "-resource-dir=" + Tools.ResourceDirectory,
                                   "-fsyntax-only",
                                   "-w",
                                   "-fno-spell-checking",
                                   "-fno-caret-diagnostics"};
  llvm::append_range(Command, Arguments);
  Command.push_back(Path.str());
  return Command;
}

std::vector<std::string> systemDirectories(const Toolchain &Tools) {
  Unit Empty;
  Empty.Standard = "gnu++17";
  SearchPathReader Reader;
  IgnoringDiagConsumer Silence;
  const auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions());
  tooling::ToolInvocation Invocation(
      driverCommand(Tools, dialectArguments(Tools, Empty), "/dev/null"), &Reader, Files.get(),
      std::make_shared<PCHContainerOperations>());
  Invocation.setDiagnosticConsumer(&Silence);
  Invocation.run();
  return std::move(Reader.Directories);
}

} // namespace memspace::project
