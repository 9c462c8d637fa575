#include "Workspace/CompilerNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace memspace::project {
namespace {

struct CompilerName {
  enum OriginKind : uint8_t { Msvc, MsvcLibrary, Nvcc, NvccOption };
  OriginKind Origin;
  StringLiteral Name;
  StringLiteral Definition; ///< What follows the name in a `-D` option.
};

constexpr auto Msvc = CompilerName::Msvc, Nvcc = CompilerName::Nvcc;

constexpr CompilerName Table[] = {
    {Msvc, "__int8", "=char"},
    {Msvc, "__int16", "=short"},
    {Msvc, "__int32", "=int"},
    {Msvc, "__int64", "=long long"},
    {Msvc, "__forceinline", "=__inline__"},
    {Msvc, "_inline", "=__inline__"},
    {Msvc, "_cdecl", "="},
    {Msvc, "_stdcall", "="},
    {Msvc, "__pragma", "(...)="},
    {Msvc, "__assume", "(x)=__builtin_assume(x)"},
    {Msvc, "__debugbreak", "()=__builtin_debugtrap()"},
    {Msvc, "_countof", "(a)=(sizeof(a) / sizeof((a)[0]))"},
    {Msvc, "_alloca", "(n)=__builtin_alloca(n)"},
    {Msvc, "_BitScanForward", "(i, x)=(*(i) = __builtin_ctz(x), (x) != 0)"},
    {Msvc, "_BitScanForward64", "(i, x)=(*(i) = __builtin_ctzll(x), (x) != 0)"},
    {Msvc, "_BitScanReverse", "(i, x)=(*(i) = 31 - __builtin_clz(x), (x) != 0)"},
    {Msvc, "_BitScanReverse64", "(i, x)=(*(i) = 63 - __builtin_clzll(x), (x) != 0)"},
    {Msvc, "__popcnt16", "(x)=__builtin_popcount(x)"},
    {Msvc, "__popcnt", "(x)=__builtin_popcount(x)"},
    {Msvc, "__popcnt64", "(x)=__builtin_popcountll(x)"},
    {Msvc, "_byteswap_ushort", "(x)=__builtin_bswap16(x)"},
    {Msvc, "_byteswap_ulong", "(x)=__builtin_bswap32(x)"},
    {Msvc, "_byteswap_uint64", "(x)=__builtin_bswap64(x)"},
    {Msvc, "_rotl64", "(x, n)=__builtin_rotateleft64(x, n)"},
    {Msvc, "_rotr64", "(x, n)=__builtin_rotateright64(x, n)"},
    {Msvc, "__umulh", "(a, b)=((unsigned long long)((unsigned __int128)(a) * (b) >> 64))"},
    {Msvc, "_umul128",
     "(a, b, high)=(*(high) = (unsigned __int128)(a) * (b) >> 64, 1ULL * (a) * (b))"},
    {Msvc, "_ReadWriteBarrier", "()=__sync_synchronize()"},
    {Msvc, "_InterlockedIncrement", "(p)=__sync_add_and_fetch(p, 1)"},
    {Msvc, "_InterlockedDecrement", "(p)=__sync_sub_and_fetch(p, 1)"},
    {Msvc, "_InterlockedExchange", "(p, x)=__sync_swap(p, x)"},
    {Msvc, "_InterlockedExchangeAdd", "(p, x)=__sync_fetch_and_add(p, x)"},
    {Msvc, "_InterlockedCompareExchange", "(p, x, old)=__sync_val_compare_and_swap(p, old, x)"},
    // Declared in a header, since the models know them by name.
    {CompilerName::MsvcLibrary, "_aligned_malloc", "()"},
    {CompilerName::MsvcLibrary, "_aligned_free", "()"},

    {Nvcc, "__CUDACC_VER__", "=(__CUDACC_VER_MAJOR__ * 10000 + __CUDACC_VER_MINOR__ * 100)"},
    {Nvcc, "__CUDA_API_VER_MAJOR__", "=__CUDACC_VER_MAJOR__"},
    {Nvcc, "__CUDA_API_VER_MINOR__", "=__CUDACC_VER_MINOR__"},
    {Nvcc, "__nv_is_extended_device_lambda_closure_type", "(...)=false"},
    {Nvcc, "__nv_is_extended_host_device_lambda_closure_type", "(...)=false"},
    {Nvcc, "__nv_is_extended_device_lambda_with_preserved_return_type", "(...)=false"},
    // Clang always has these features, and a project that asks for one turns it on.
    {CompilerName::NvccOption, "__CUDACC_EXTENDED_LAMBDA__", ""},
    {CompilerName::NvccOption, "__CUDACC_RELAXED_CONSTEXPR__", ""}};
static_assert(std::size(Table) <= 8 * sizeof(CompilerNames));

} // namespace

CompilerNames compilerName(StringRef Word) {
  static const StringMap<CompilerNames> Bits = [] {
    StringMap<CompilerNames> All;
    for (const auto &[Index, Each] : enumerate(Table))
      All[Each.Name] = CompilerNames(1) << Index;
    return All;
  }();
  return Word.starts_with("_") ? Bits.lookup(Word) : 0;
}

bool declaresCompilerName(CompilerNames Name, bool FollowsType, StringRef NextToken) {
  const bool IsFunction = Table[countr_zero(Name)].Definition.starts_with("(");
  return FollowsType && (IsFunction || NextToken == ";" || NextToken == "=");
}

CompileFlags flagsProviding(CompilerNames Names, Language Lang, bool HasOptions,
                            StringRef Builtins) {
  CompileFlags Flags;
  for (const auto &[Index, Each] : enumerate(Table)) {
    if (((Names >> Index) & 1) == 0)
      continue;
    if (Each.Origin == CompilerName::MsvcLibrary)
      Flags.ForcedIncludes = {(Builtins + "/compat/memspace_msvc.h").str()};
    else if (Each.Origin == Msvc ||
             (Lang == Language::Cuda && (Each.Origin == Nvcc || !HasOptions)))
      Flags.Macros.push_back(("-D" + Each.Name + Each.Definition).str());
  }
  return Flags;
}

} // namespace memspace::project
