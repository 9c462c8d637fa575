#include "Workspace/SourceScan.h"
#include "Model/Library.h"
#include "Workspace/RawLexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
namespace tok = clang::tok;

namespace memspace::project {
namespace {

/// As in `cudaMemcpy` or `clFinish`.
bool isNamedAsGpuCall(StringRef Word) {
  static const StringSet<> Apis = [] {
    StringSet<> Prefixes;
    for (const model::Library *Each : model::builtInOutlines())
      if (Each->Api != model::Api::Host) {
        Prefixes.insert(Each->Prefixes.begin(), Each->Prefixes.end());
        for (const StringRef Own : make_first_range(Each->Likes))
          Prefixes.insert(Own);
      }
    return Prefixes;
  }();
  const StringRef Api = Word.take_while(isLower);
  return Api.size() < Word.size() && isUpper(Word[Api.size()]) && Apis.contains(Api);
}

bool hasPrefix(StringRef Word, std::initializer_list<StringRef> Prefixes) {
  return any_of(Prefixes, [Word](StringRef Prefix) { return Word.starts_with(Prefix); });
}

bool selectsFeaturesOfC(StringRef Macro) {
  return hasPrefix(Macro, {"_FILE_OFFSET_BITS", "_TIME_BITS", "_XOPEN_SOURCE", "_POSIX_C_SOURCE",
                           "_POSIX_SOURCE", "_GNU_SOURCE", "_DEFAULT_SOURCE", "_BSD_SOURCE",
                           "_LARGEFILE"});
}

/// Looks at each token with the one before it and the one after it.
class Scanner {
public:
  explicit Scanner(StringRef Text)
      : Words(Text), Next(Words.next()), FirstToken(Next.Text.data()) {}

  SourceFacts scan() && {
    while (Next.Kind != tok::eof) {
      advance();
      if (Current.StartsLine)
        InDirective = Current.Kind == tok::hash;
      if (Current.StartsLine && InDirective)
        scanDirective();
      else if (DeadDepth == 0)
        scanToken();
      if (Current.Kind != tok::star)
        FollowsType = Current.Kind == tok::raw_identifier && !InDirective &&
                      !is_contained({"return", "else", "do"}, Current.Text);
    }
    return std::move(Facts);
  }

private:
  void advance() {
    Previous = std::exchange(Current, Next);
    const bool NamesHeader = Previous.Kind == tok::hash && Previous.StartsLine &&
                             is_contained({"include", "import"}, Current.Text);
    Next = NamesHeader ? Words.nextHeaderName() : Words.next();
  }

  /// Empty at the end of the line.
  StringRef takeOperand() {
    if (Next.StartsLine)
      return "";
    advance();
    return Current.Text;
  }

  void scanDirective() {
    const StringRef Name = takeOperand();
    if (Name == "ifndef" && Previous.Text.data() == FirstToken)
      --Conditions; // An include guard.
    Conditions += int{Name.starts_with("if")} - int{Name == "endif" && Conditions > 0};
    if (DeadDepth > 0) {
      if (Name.starts_with("if"))
        ++DeadDepth;
      else if (Name == "endif" || (DeadDepth == 1 && Name.starts_with("el")))
        --DeadDepth;
    } else if (Next.Kind == tok::header_name) {
      if (const StringRef Header = takeOperand(); Header.size() > 2)
        Facts.Includes.push_back(
            {Header.drop_front().drop_back().str(), Header.front() == '<', Conditions > 0});
    } else if (Name == "pragma") {
      Facts.UsesOpenMP |= takeOperand() == "omp";
    } else if (Name == "define" || Name == "undef") {
      const StringRef Macro = takeOperand();
      Facts.ConfiguresSystemHeaders |= configuresSystemHeaders(Macro);
      Facts.ConfiguresLibraries |= configuresLibraries(Macro);
    } else if (Name == "if" && Next.Text == "0" && takeOperand() == "0" && Next.StartsLine) {
      DeadDepth = 1;
    }
  }

  void scanToken() {
    if (Current.Kind == tok::raw_identifier)
      scanWord(Current.Text);
    else if (Current.Kind == tok::l_paren && Previous.Text == "_Pragma")
      Facts.UsesOpenMP |= Next.Text.starts_with("\"omp");
    else if (Current.Kind == tok::coloncolon)
      Facts.CallsGpu |= is_contained({"thrust", "cub", "memspace"}, Previous.Text) ||
                        (Previous.Text == "cl" && Next.Text.starts_with("Buffer"));
    // Not `operator<<<T>`, and not a merge conflict's marker.
    else if (Current.Kind == tok::lesslessless && Previous.Text != "operator" &&
             Previous.Kind != tok::lesslessless && !Next.Text.starts_with("<"))
      Facts.HasKernelSyntax = Facts.CallsGpu = true;
  }

  /// Of the names that start a line, only those that are not indented go on a declaration.
  bool followsType() const { return FollowsType && !(Current.StartsLine && Current.FollowsBlank); }

  void scanWord(StringRef Word) {
    if (Word == "main") {
      Facts.DefinesMain |= Next.Kind == tok::l_paren;
    } else if (Word == "__global__") {
      Facts.HasKernelSyntax = true;
    } else if (Word == "hipLaunchKernelGGL") {
      Facts.HasKernelSyntax = Facts.CallsGpu = true;
    } else if (is_contained({"__CUDACC__", "__NVCC__", "__CUDA__"}, Word)) {
      Facts.TestsForCuda = true;
    } else if (const CompilerNames Name = compilerName(Word)) {
      Facts.Named |= Name;
      Facts.Declared |= declaresCompilerName(Name, followsType(), Next.Text) ? Name : 0;
    } else if (isNamedAsGpuCall(Word)) {
      Facts.CallsGpu |= !followsType() && (Next.Kind == tok::l_paren || Next.Text.starts_with("<"));
    }
  }

  RawLexer Words;
  RawToken Previous, Current, Next;
  const char *FirstToken;
  SourceFacts Facts;
  int Conditions = 0; ///< Those that are open.
  bool InDirective = false;
  bool FollowsType = false; ///< So a function that is named next is declared, not called.
  unsigned DeadDepth = 0;   ///< The conditionals that are open, from an `#if 0` inwards.
};

} // namespace

SourceFacts scanSource(StringRef Text) { return Scanner(Text).scan(); }

bool configuresLibraries(StringRef Macro) {
  return Macro == "NDEBUG" ||
         hasPrefix(Macro,
                   {"_GLIBCXX_", "_LIBCPP_", "_LIBCUDACXX_", "LIBCUDACXX_", "_CCCL_", "CCCL_",
                    "THRUST_", "CUB_", "__CUDA_NO_", "CUDA_NO_", "CUDA_API_PER_THREAD",
                    "CUDA_FORCE_", "__CUDA_ARCH", "__CUDACC_RDC", "_CG_"});
}

bool configuresSystemHeaders(StringRef Macro) {
  return configuresLibraries(Macro) || selectsFeaturesOfC(Macro);
}

} // namespace memspace::project
