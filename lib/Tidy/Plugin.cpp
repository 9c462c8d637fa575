// Registers the checks when a clang-tidy of the right version loads the plugin. Uses nothing of
// LLVM's C++ interface, whose layout is the very thing in doubt.

#include "Tidy/Module.h"
#include "llvm/Config/llvm-config.h"
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

namespace memspace::tidy {

/// The major version of the LLVM that the program was started with, or zero if it is too old to
/// say. The plugin brings its own LLVM along, so a plain lookup could ask the wrong one.
static unsigned hostMajorVersion() {
  Dl_info Provider{};
  const void *InEveryVersion = dlsym(RTLD_DEFAULT, "LLVMContextCreate");
  if (!InEveryVersion || dladdr(InEveryVersion, &Provider) == 0)
    return 0;
  // A null handle, as for a statically linked program, is RTLD_DEFAULT.
  void *Library = dlopen(Provider.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  using GetVersion = void (*)(unsigned *, unsigned *, unsigned *);
  unsigned Major = 0;
  if (const auto Ask = reinterpret_cast<GetVersion>(dlsym(Library, "LLVMGetVersion")))
    Ask(&Major, nullptr, nullptr);
  return Major;
}

/// In another major version the plugin would list its checks, find nothing and let the run pass.
static void requireMatchingLlvm() {
  const unsigned Host = hostMajorVersion();
  if (Host == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(stderr, "error: libmemspace-tidy.so was built for LLVM %d, but this is ",
               LLVM_VERSION_MAJOR);
  if (Host == 0)
    std::fputs("an older one", stderr);
  else
    std::fprintf(stderr, "LLVM %u", Host);
  std::fprintf(stderr, "; run clang-tidy-%d or `memspace tidy`, or rebuild the plugin\n",
               LLVM_VERSION_MAJOR);
  std::_Exit(2);
}

namespace {

struct Registration {
  Registration() {
    requireMatchingLlvm();
    registerModule();
  }
};

const Registration OnLoad;

} // namespace
} // namespace memspace::tidy
