#include "Workspace/Arguments.h"
#include "Support/Paths.h"
#include "Workspace/SourceScan.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace memspace::project {

static void add(std::vector<std::string> &Arguments, std::initializer_list<std::string> More) {
  append_range(Arguments, More);
}

bool isDialectMacro(StringRef Option) { return configuresSystemHeaders(Option.drop_front(2)); }

std::vector<std::string> dialectArguments(const Toolchain &Tools, const Unit &Source) {
  std::vector<std::string> Arguments;
  if (Source.Lang == Language::Cuda) {
    // Clang's own search for a toolkit is turned off: it wants ptxas and libdevice, and knows
    // no version later than itself. Relocatable device code permits launches from kernels.
    add(Arguments, {"-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "-fgpu-rdc",
                    "--cuda-path=" + Tools.Builtins, "--cuda-gpu-arch=sm_75", "-Xclang",
                    "-target-sdk-version=12.0", "-Xclang", "-fcuda-allow-variadic-functions"});
    // In nvcc's host pass a kernel may call host functions, since a macro often makes them
    // `__device__` only under `__CUDA_ARCH__`. Without HIP, that is all that this option changes.
    // As two words, clangd would drop the first.
    add(Arguments, {"-Xclang=--hipstdpar"});
    // CUDA has no modules. With them on, as in C++20, Clang 19 merges the host and the device
    // overload of a function in a precompiled header.
    add(Arguments, {"-Xclang=-fno-cxx-modules"});
  } else {
    Arguments.emplace_back(Source.Lang == Language::C ? "-xc" : "-xc++");
  }
  // Turning every warning off also covers those that Clang makes errors and nvcc does not.
  add(Arguments,
      {"-std=" + Source.Standard, "-Wno-everything", "-ferror-limit=0", "-fbracket-depth=2048",
       "-fdeclspec", "-D__MEMSPACE_TOOLKIT=" + std::to_string(Tools.ToolkitVersion)});
  append_range(Arguments, Source.Flags.Dialect);
  if (Source.Flags.OpenMP)
    Arguments.emplace_back("-fopenmp=libomp");

  add(Arguments, {"-isystem", joinPath(Tools.Builtins, "compat")});
  if (!Tools.hasToolkit())
    add(Arguments, {"-isystem", joinPath(Tools.Builtins, "runtime")});
  for (const std::string &Include : Tools.ToolkitIncludes)
    // Naming this folder would put it before the C++ library's, and break #include_next there.
    if (Include != "/usr/include")
      add(Arguments, {"-isystem", Include});
  add(Arguments, {"-idirafter", joinPath(Tools.Builtins, "fallback"), "-idirafter",
                  joinPath(Tools.Builtins, "library")});
  copy_if(Source.Flags.Macros, std::back_inserter(Arguments), isDialectMacro);
  return Arguments;
}

std::string compatibilityHeader(const Toolchain &Tools, const Unit &Source) {
  return joinPath(Tools.Builtins,
                  Source.Compatibility ? "compat/memspace_cuda.h" : "compat/memspace_runtime.h");
}

std::vector<std::string> searchArguments(const Unit &Source) {
  static constexpr const char *Options[] = {"-iquote", "-I", "-isystem", "-idirafter"};
  std::vector<std::string> Arguments;
  for (const SearchDirectory &Directory : Source.Flags.Directories)
    add(Arguments, {Options[Directory.Kind], Directory.Path});
  for (const std::string &Name : Source.AnalysedSystemHeaders)
    Arguments.push_back("--no-system-header-prefix=" + Name);
  return Arguments;
}

std::vector<std::string> standaloneArguments(const Toolchain &Tools, const Unit &Source) {
  std::vector<std::string> Arguments = searchArguments(Source);
  for (const std::string &Directory : Source.GuessedDirectories)
    add(Arguments, {"-I", Directory});
  append_range(Arguments, dialectArguments(Tools, Source));
  copy_if(Source.Flags.Macros, std::back_inserter(Arguments),
          [](StringRef Option) { return !isDialectMacro(Option); });
  if ((Source.Prelude & EssentialParts) != 0)
    add(Arguments, {"-include", compatibilityHeader(Tools, Source)});
  for (const std::string &Forced : Source.Flags.ForcedIncludes)
    add(Arguments, {"-include", Forced});
  return Arguments;
}

} // namespace memspace::project
