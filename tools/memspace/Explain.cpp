// memspace explain: lists the checks, or prints the manual's page for one.

#include "Checks/Registry.h"
#include "Report/CheckPages.h"
#include "Subcommand.h"
#include "Support/NearestName.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace memspace {

static void listChecks(raw_ostream &OS) {
  size_t Width = 0;
  for (const CheckInfo &Check : AllChecks)
    Width = std::max(Width, Check.Name.size());
  for (const CheckInfo &Check : AllChecks)
    OS << left_justify(Check.Name, Width + 2) << left_justify(levelName(Check.Severity), 9)
       << Check.Summary << (Check.OnByDefault ? "" : " (off unless named)") << '\n';
}

static Expected<ExitStatus> runExplain(Invocation &Call) {
  cl::opt<std::string> Name(cl::Positional);
  Call.parseOptions();
  if (Name.empty()) {
    listChecks(outs());
    return ExitStatus::Clean;
  }

  StringRef ShortName = Name;
  ShortName.consume_front("memspace-");
  const std::string FullName = "memspace-" + ShortName.str();
  std::vector<StringRef> Known;
  for (const CheckInfo &Check : AllChecks) {
    if (Check.Name == FullName) {
      outs() << report::checkPage(Check);
      return ExitStatus::Clean;
    }
    Known.push_back(Check.Name);
  }
  return unknownName("check", FullName, Known);
}

const Subcommand ExplainCommand{"explain", "List the checks, or describe one", "[CHECK]",
                                "  memspace explain\n"
                                "  memspace explain mismatched-free\n",
                                runExplain};

} // namespace memspace
