// The memspace command: finds the subcommand and runs it.

#include "Installation.h"
#include "Report/Terminal.h"
#include "Subcommand.h"
#include "Support/NearestName.h"
#include "Tidy/Program.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdlib>

using namespace llvm;
using namespace memspace;

static const Subcommand *const Subcommands[] = {
#define MEMSPACE_SUBCOMMAND(Name) &Name##Command,
#include "Subcommands.inc"
#undef MEMSPACE_SUBCOMMAND
};

static void printOverview(raw_ostream &OS) {
  OS << "Finds CUDA and OpenCL pointers that are used in the wrong memory space.\n\n"
        "Usage: memspace COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Subcommand *Command : Subcommands)
    if (!Command->Summary.empty())
      OS << "  " << left_justify(Command->Name, 10) << Command->Summary << '\n';
  OS << "\nOptions:\n"
        "  --help         Print this text; after a command, that command's options\n"
        "  --version      Print the versions of memspace and LLVM\n"
        "  --include-dir  Print the folder of the library's headers, for -I\n"
        "  --cmake-dir    Print the folder of the CMake package, for -Dmemspace_DIR\n"
        "\nExamples:\n"
        "  memspace audit src                            no build needed\n"
        "  memspace audit -p build --format=html -o audit.html\n"
        "  memspace explain mismatched-free\n"
        "\nThe exit status is 0 for clean and 1 for findings. It is 2 if some code was not "
        "analysed,\n"
        "or if the work could not be done.\n";
}

static Expected<ExitStatus> printLine(Expected<std::string> Line) {
  if (!Line)
    return Line.takeError();
  outs() << *Line << '\n';
  return ExitStatus::Clean;
}

static Expected<ExitStatus> dispatch(ArrayRef<const char *> Arguments) {
  if (Arguments.empty()) {
    printOverview(errs());
    return ExitStatus::Failure;
  }
  const StringRef Name = Arguments.front();
  if (Name == "help" && Arguments.size() > 1)
    return dispatch({Arguments[1], "--help"});
  if (Name == "--help" || Name == "-h" || Name == "help") {
    printOverview(outs());
    return ExitStatus::Clean;
  }
  if (Name == "--version")
    return printLine("memspace " MEMSPACE_VERSION " (LLVM " LLVM_VERSION_STRING ")");
  if (Name == "--include-dir")
    return printLine(findIncludeDirectory());
  if (Name == "--cmake-dir")
    return printLine(findCMakeDirectory());

  std::vector<StringRef> Known{"--help", "--version", "--include-dir", "--cmake-dir"};
  for (const Subcommand *Command : Subcommands) {
    if (Command->Name == Name) {
      Invocation Call(*Command, Arguments.drop_front());
      return Command->Run(Call);
    }
    if (!Command->Summary.empty())
      Known.push_back(Command->Name);
  }
  return unknownName("command", Name, Known);
}

int main(int Argc, const char **Argv) {
  // The wheel's Clang would take this sysroot of an active conda environment, and find no C++
  // there.
  unsetenv("CONDA_BUILD_SYSROOT");
  if (Argc > 1 && Argv[1] == tidy::ProgramSwitch)
    return tidy::runProgram(Argc - 1, Argv + 1);
  Expected<ExitStatus> Status = dispatch(ArrayRef(Argv, Argc).drop_front());
  if (Status)
    return finishOutput(*Status);
  outs().flush();
  report::printError(errs(), toString(Status.takeError()));
  return finishOutput(ExitStatus::Failure);
}
