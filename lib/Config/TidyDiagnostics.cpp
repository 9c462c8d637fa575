#include "Config/TidyDiagnostics.h"
#include "clang/Tooling/DiagnosticsYaml.h"

using namespace llvm;

namespace memspace::config {

Expected<std::vector<TidyDiagnostic>> parseTidyDiagnostics(StringRef Yaml) {
  if (Yaml.empty())
    return std::vector<TidyDiagnostic>();
  clang::tooling::TranslationUnitDiagnostics Run;
  yaml::Input Reader(Yaml);
  Reader >> Run;
  if (Reader.error())
    return createStringError("cannot read clang-tidy's diagnostics: " + Reader.error().message());
  std::vector<TidyDiagnostic> Shown;
  Shown.reserve(Run.Diagnostics.size());
  for (const clang::tooling::Diagnostic &Each : Run.Diagnostics)
    Shown.push_back({Each.DiagnosticName, Each.Message.Message, !Each.Message.Fix.empty()});
  return Shown;
}

} // namespace memspace::config
