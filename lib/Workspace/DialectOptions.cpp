#include "Workspace/DialectOptions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace llvm;

namespace memspace::project {
namespace {

/// Those that every supported Clang takes as gcc does.
constexpr StringLiteral LanguageOptions[] = {
    "-funsigned-char",      "-fsigned-char", "-fshort-enums",       "-fshort-wchar",
    "-fms-extensions",      "-fdeclspec",    "-fno-operator-names", "-fno-access-control",
    "-fgnu89-inline",       "-fchar8_t",     "-fno-char8_t",        "-fsized-deallocation",
    "-faligned-new",        "-ffast-math",   "-fno-fast-math",      "-ffinite-math-only",
    "-fno-finite-math-only"};

/// Instruction sets whose macros the intrinsics' users test.
constexpr StringLiteral X86Features[] = {
    "sse3",     "ssse3",      "sse4",       "sse4.1",   "sse4.2",   "avx",
    "avx2",     "avxvnni",    "avx512f",    "avx512bw", "avx512cd", "avx512dq",
    "avx512vl", "avx512vnni", "avx512bf16", "fma",      "f16c",     "bmi",
    "bmi2",     "popcnt",     "lzcnt",      "aes",      "pclmul"};
#ifdef __x86_64__
constexpr bool HostIsX86 = true;
#else
constexpr bool HostIsX86 = false;
#endif

struct MacroOption {
  StringLiteral Spellings; ///< Separated by blanks.
  StringLiteral Macro;
};

/// As `nvcc --dryrun` shows them for the host pass, and `g++ -dM -E`.
constexpr MacroOption MacroOptions[] = {
    {"--extended-lambda -extended-lambda --expt-extended-lambda -expt-extended-lambda",
     "-D__CUDACC_EXTENDED_LAMBDA__"},
    {"--expt-relaxed-constexpr -expt-relaxed-constexpr", "-D__CUDACC_RELAXED_CONSTEXPR__"},
    {"-G --device-debug", "-D__CUDACC_DEBUG__"},
    {"-dc --device-c -dlto --dlink-time-opt -fgpu-rdc", "-D__CUDACC_RDC__"},
    {"-ewp --extensible-whole-program", "-D__CUDACC_EWP__"},
    {"-pthread", "-D_REENTRANT"},
    {"-fopenacc", "-D_OPENACC=201711"}};

/// Only the macros are set. Clang's own -O would bring in the C library's inline variants.
void optimize(StringRef Level, CompileFlags &Flags) {
  llvm::erase(Flags.Macros, "-D__OPTIMIZE__");
  llvm::erase(Flags.Macros, "-D__OPTIMIZE_SIZE__");
  if (Level != "0")
    Flags.Macros.emplace_back("-D__OPTIMIZE__");
  if (Level == "s" || Level == "z")
    Flags.Macros.emplace_back("-D__OPTIMIZE_SIZE__");
  if (Level == "fast")
    Flags.Dialect.emplace_back("-ffast-math");
}

void chooseInstructions(StringRef Option, CompileFlags &Flags) {
  if (StringRef Processor = Option; Processor.consume_front("-march=")) {
    // The name goes into the cache's keys, where `native` would mean any machine.
    if (Processor == "native")
      Processor = sys::getHostCPUName();
    if (X86::parseArchX86(Processor, /*Only64Bit=*/true) != X86::CK_None)
      Flags.Dialect.push_back(("-march=" + Processor).str());
  } else if (is_contained(X86Features, Option.drop_front(Option.starts_with("-mno-") ? 5 : 2))) {
    Flags.Dialect.push_back(Option.str());
  }
}

} // namespace

bool isMacroOfCudaOption(StringRef Definition) {
  return Definition.starts_with("-D__CUDACC_") &&
         any_of(MacroOptions, [&](const MacroOption &Each) { return Each.Macro == Definition; });
}

void applyDialectOption(StringRef Option, CompileFlags &Flags) {
  for (const MacroOption &Each : MacroOptions)
    if (is_contained(split(Each.Spellings, ' '), Option))
      Flags.Macros.push_back(Each.Macro.str());

  if (is_contained(LanguageOptions, Option))
    Flags.Dialect.push_back(Option.str());
  else if (Option == "-fno-exceptions" || Option == "-noeh" || Option == "--no-exceptions")
    Flags.Dialect.emplace_back("-fno-exceptions");
  else if (Option == "-fno-rtti")
    Flags.Dialect.emplace_back("-fno-rtti");
  else if (Option == "-fexceptions" || Option == "-frtti")
    llvm::erase(Flags.Dialect, ("-fno-" + Option.drop_front(2)).str());
  else if (Option == "-fopenmp" || Option.starts_with("-fopenmp=") || Option == "-qopenmp")
    Flags.OpenMP = true;
  else if (Option == "-fno-openmp")
    Flags.OpenMP = false;
  else if (Option.starts_with("-fsanitize=") &&
           is_contained(split(Option.split('=').second, ','), "address"))
    Flags.Macros.emplace_back("-D__SANITIZE_ADDRESS__");
  else if (Option.starts_with("-O"))
    optimize(Option.drop_front(2).ltrim('='), Flags);
  else if (HostIsX86 && Option.starts_with("-m"))
    chooseInstructions(Option, Flags);
}

} // namespace memspace::project
