#include "Tidy/Module.h"
#include "Tidy/Check.h"
#include "clang-tidy/ClangTidyModule.h"
#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

namespace memspace::tidy {
namespace {

class Module : public clang::tidy::ClangTidyModule {
public:
  void addCheckFactories(clang::tidy::ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo &Known : AllChecks)
      Factories.registerCheck<Check>(Known.Name);
  }

  /// Left alone, clang-tidy parses a CUDA file as for an old device, where Thrust does not compile.
  clang::tidy::ClangTidyOptions getModuleOptions() override {
    clang::tidy::ClangTidyOptions Options;
    Options.ExtraArgsBefore = {"--start-no-unused-arguments", "--cuda-host-only", "-nocudalib",
                               "--end-no-unused-arguments"};
    return Options;
  }
};

} // namespace

void registerModule() {
  static const clang::tidy::ClangTidyModuleRegistry::Add<Module> Entry(
      "memspace-module", "Checks which memory space each pointer is in.");
}

} // namespace memspace::tidy
