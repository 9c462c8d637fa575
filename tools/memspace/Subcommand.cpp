// Parses a subcommand's options and prints its help.

#include "Subcommand.h"
#include "Report/Terminal.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <cstdlib>
#include <map>

using namespace llvm;

namespace memspace {

int finishOutput(ExitStatus Status) {
  outs().flush();
  if (outs().has_error())
    report::printError(errs(), "cannot write to standard output: " + outs().error().message());
  // A report that was cut short by a full disk must not pass for a whole one.
  if (outs().has_error() || errs().has_error())
    Status = ExitStatus::Failure;
  // A stream that still holds an error ends the process with status 1, which means findings.
  outs().clear_error();
  errs().clear_error();
  return static_cast<int>(Status);
}

static std::string spelling(const cl::Option &Option) {
  const bool Short = Option.ArgStr.size() == 1;
  std::string Text = (Short ? "-" : "--") + Option.ArgStr.str();
  if (!Option.ValueStr.empty())
    Text += (Short ? " " : "=") + Option.ValueStr.str();
  return Text;
}

static bool isCompilerFlag(StringRef Word) {
  return any_of(std::array{"-I", "-D", "-U", "-std=", "-isystem", "-include"},
                [Word](StringRef Start) { return Word.starts_with(Start); });
}

Invocation::Invocation(const Subcommand &Command, ArrayRef<const char *> Arguments)
    : Command(Command), Arguments(Arguments),
      OptionCount(Arguments.take_until([](StringRef A) { return A == "--"; }).size()) {
  // LLVM registers thousands of options of its own, some only when first asked for.
  (void)cl::getRegisteredOptions();
  cl::ResetCommandLineParser();
}

void Invocation::parseOptions() const {
  const ArrayRef<const char *> Options = Arguments.take_front(OptionCount);
  if (any_of(Options, [](StringRef A) { return A == "--help" || A == "-h"; })) {
    printHelp();
    std::exit(finishOutput(ExitStatus::Clean));
  }
  const std::string Program = "memspace " + Command.Name.str();
  std::vector<const char *> Argv{Program.c_str()};
  append_range(Argv, Options);
  std::string Complaint;
  raw_string_ostream OS(Complaint);
  if (cl::ParseCommandLineOptions(static_cast<int>(Argv.size()), Argv.data(), "", &OS))
    return;
  // LLVM would suggest whichever of our options is spelled most like the flag.
  if (const auto *Flag = find_if(Options, isCompilerFlag); Flag != Options.end())
    errs() << Program << ": compiler flags go after '--', as in: " << Program << " src -- "
           << report::printable(*Flag) << '\n';
  else
    errs() << Complaint;
  std::exit(finishOutput(ExitStatus::Failure));
}

void Invocation::printHelp() const {
  raw_ostream &OS = outs();
  if (!Command.Summary.empty())
    OS << Command.Summary << ".\n\n";
  OS << "Usage: memspace " << Command.Name << ' ' << Command.Usage << '\n';

  std::map<StringRef, const cl::Option *> Visible;
  size_t Width = 0;
  for (const auto &Entry : cl::getRegisteredOptions()) {
    const cl::Option *Option = Entry.second;
    if (Option->getOptionHiddenFlag() != cl::NotHidden)
      continue;
    Visible[Option->ArgStr] = Option;
    Width = std::max(Width, spelling(*Option).size());
  }
  if (!Visible.empty())
    OS << "\nOptions:\n";
  for (const auto &[Name, Option] : Visible) {
    std::string Label = spelling(*Option);
    for (StringRef Rest = Option->HelpStr; !Rest.empty(); Rest = Rest.split('\n').second) {
      OS << "  " << left_justify(Label, Width + 2) << Rest.split('\n').first << '\n';
      Label.clear();
    }
  }
  if (!Command.Examples.empty())
    OS << "\nExamples:\n" << Command.Examples;
}

std::vector<std::string> Invocation::compilerFlags() const {
  const ArrayRef<const char *> Flags =
      Arguments.drop_front(std::min(OptionCount + 1, Arguments.size()));
  return {Flags.begin(), Flags.end()};
}

} // namespace memspace
