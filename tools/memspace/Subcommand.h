// What a subcommand is. To add one, write <Name>.cpp, which defines `const Subcommand
// <Name>Command`, and add a memspace_add_subcommand line to CMakeLists.txt.

#ifndef MEMSPACE_TOOLS_SUBCOMMAND_H
#define MEMSPACE_TOOLS_SUBCOMMAND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace memspace {

enum class ExitStatus : uint8_t { Clean = 0, Findings = 1, Failure = 2 };

/// The status to end the process with: Failure if either output could not be written.
int finishOutput(ExitStatus Status);

class Invocation;

struct Subcommand {
  llvm::StringLiteral Name;
  llvm::StringLiteral Summary;  ///< One line. Without one, `memspace --help` leaves it out.
  llvm::StringLiteral Usage;    ///< What follows the name.
  llvm::StringLiteral Examples; ///< Whole lines, indented by two spaces.
  /// Declares its llvm::cl options as local variables and calls Invocation::parseOptions. An error
  /// is printed and gives ExitStatus::Failure.
  llvm::Expected<ExitStatus> (*Run)(Invocation &);
};

/// The command line of one subcommand.
class Invocation {
public:
  Invocation(const Subcommand &Command, llvm::ArrayRef<const char *> Arguments);

  /// Fills the llvm::cl options that exist now from the arguments before `--`. Ends the process
  /// after a usage error, or after answering --help from the options' cl::desc and cl::value_desc.
  void parseOptions() const;
  /// Prints the subcommand's --help, for one that parses its arguments itself.
  void printHelp() const;

  /// All that follows the subcommand's name.
  llvm::ArrayRef<const char *> arguments() const { return Arguments; }
  /// All that follows `--`.
  std::vector<std::string> compilerFlags() const;

private:
  const Subcommand &Command;
  llvm::ArrayRef<const char *> Arguments;
  size_t OptionCount; ///< How many arguments stand before `--`.
};

#define MEMSPACE_SUBCOMMAND(Name) extern const Subcommand Name##Command;
#include "Subcommands.inc"
#undef MEMSPACE_SUBCOMMAND

} // namespace memspace

#endif // MEMSPACE_TOOLS_SUBCOMMAND_H
