#include "Migrate/Warnings.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/FileManager.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace memspace::migrate {
namespace {

class WarningFilter : public DiagnosticConsumer {
public:
  WarningFilter(DiagnosticConsumer &Errors, std::vector<FatalWarning> &Result)
      : Errors(Errors), Result(Result) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override {
    const StringRef Option =
        Info.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(Info.getID());
    if (Level != DiagnosticsEngine::Note)
      IsWarning = !Option.empty();
    if (!IsWarning)
      Errors.HandleDiagnostic(Level, Info);
    else if (Level >= DiagnosticsEngine::Error)
      Result.push_back({Info.getLocation(), Option.str()});
  }

private:
  DiagnosticConsumer &Errors;
  std::vector<FatalWarning> &Result;
  bool IsWarning = false; ///< The last diagnostic but for notes.
};

} // namespace

void watchWarnings(CompilerInstance &Compiler, ArrayRef<std::string> Flags,
                   std::vector<FatalWarning> &Result) {
  if (llvm::is_contained(Flags, "-w") ||
      llvm::none_of(Flags, [](StringRef Flag) { return Flag.starts_with("-Werror"); }))
    return;
  DiagnosticsEngine &Engine = Compiler.getDiagnostics();
  // The parser has turned off even those that are on by default.
  std::vector<diag::kind> All;
  DiagnosticIDs::getAllDiagnostics(diag::Flavor::WarningOrError, All);
  for (const diag::kind Id : All)
    if (Engine.getDiagnosticIDs()->getDefaultMapping(Id).getSeverity() == diag::Severity::Warning)
      Engine.setSeverity(Id, diag::Severity::Warning, {});

  DiagnosticOptions Options;
  for (StringRef Flag : Flags)
    if ((Flag.consume_front("-W") || Flag.consume_front("-")) && Flag != "fatal-errors")
      Options.Warnings.push_back(Flag.str());
#if LLVM_VERSION_MAJOR >= 20
  ProcessWarningOptions(Engine, Options, Compiler.getVirtualFileSystem(), /*ReportDiags=*/false);
#else
  ProcessWarningOptions(Engine, Options, /*ReportDiags=*/false);
#endif
  Engine.setClient(new WarningFilter(*Engine.getClient(), Result));
}

bool refusesClassMemoryAccess(ArrayRef<std::string> Flags) {
  const auto Has = [&](StringRef Flag) { return llvm::is_contained(Flags, Flag); };
  if (Has("-w") || Has("-Wno-class-memaccess") || Has("-Wno-error=class-memaccess"))
    return false;
  return Has("-Werror=all") || Has("-Werror=class-memaccess") ||
         (Has("-Werror") && (Has("-Wall") || Has("-Wclass-memaccess")));
}

} // namespace memspace::migrate
