#include "Tidy/Program.h"
#include "Tidy/Module.h"
#include "clang-tidy/tool/ClangTidyMain.h"

namespace memspace::tidy {

int runProgram(int Argc, const char **Argv) {
  registerModule();
  Argv[0] = "clang-tidy"; // For its messages.
  return clang::tidy::clangTidyMain(Argc, Argv);
}

} // namespace memspace::tidy
