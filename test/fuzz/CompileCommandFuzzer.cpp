// Any command line gives absolute folders and well-formed macros, and no option that is not known.
// The same text serves as a response file, each kind of build file and a source file.

#include "Workspace/CompileFlags.h"
#include "Workspace/Guess/BuildFiles.h"
#include "Workspace/Guess/HeaderTemplate.h"
#include "Workspace/SourceText.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <cstdlib>

using namespace memspace::project;

static void require(bool Holds) {
  if (!Holds)
    std::abort();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const std::string Text(Data, Data + Size);
  llvm::vfs::InMemoryFileSystem Files;
  Files.addFile("/build/flags.rsp", 0, llvm::MemoryBuffer::getMemBuffer(Text));
  const CompileFlags Flags = readCommand(splitCommand(Text), "/build", Files).Flags;
  for (const SearchDirectory &Directory : Flags.Directories)
    require(Directory.Path.front() == '/');
  for (const llvm::StringRef Macro : Flags.Macros)
    require(Macro.size() > 2 && !Macro.contains('\n') &&
            (Macro.starts_with("-D") || Macro.starts_with("-U")));
  for (const llvm::StringRef Option : Flags.Dialect)
    require(Option.find_first_of("=/ ") == llvm::StringRef::npos);

  // A Makefile's includes are read from the disk, where a fuzzer has no business.
  if (!llvm::StringRef(Text).contains("include"))
    readMakefile(Text, "/build");
  optionsOfCMakeLists(Text, "/build");
  macrosOfSetupScript(Text);
  readConfigureScript(Text);
  require(blankOptions(Text).value_or(Text).size() == Size);
  scanSource(Text);
  require(blankStrayBytes(Text).value_or(Text).size() == Size);
  return 0;
}
