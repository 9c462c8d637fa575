#include "Workspace/SourceScan.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace memspace::project {
namespace {

bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }
bool isLineEnd(char C) { return C == '\n' || C == '\r'; }

bool managesGpuMemory(StringRef Word) {
  static constexpr StringLiteral Prefixes[] = {"cudaMalloc", "cudaHostAlloc", "cudaFree",
                                               "cuMemAlloc", "cuMemFree",     "clCreateBuffer"};
  return any_of(Prefixes, [Word](StringRef Prefix) { return Word.starts_with(Prefix); });
}

/// As in `cudaMemcpy` or `clFinish`.
bool isNamedAsGpuCall(StringRef Word) {
  static constexpr StringLiteral Apis[] = {
      "cl",       "cu",       "cublas", "cuda",    "cudnn",  "cudss", "cufft", "curand", "cusolver",
      "cusparse", "cutensor", "hip",    "hipblas", "hipfft", "nccl",  "nppi",  "npps",   "nvjpeg"};
  const StringRef Api = Word.take_while(isLower);
  return Api.size() < Word.size() && isUpper(Word[Api.size()]) && is_contained(Apis, Api);
}

bool hasPrefix(StringRef Word, std::initializer_list<StringRef> Prefixes) {
  return any_of(Prefixes, [Word](StringRef Prefix) { return Word.starts_with(Prefix); });
}

bool configuresLibraries(StringRef Macro) {
  return Macro == "NDEBUG" ||
         hasPrefix(Macro,
                   {"_GLIBCXX_", "_LIBCPP_", "_LIBCUDACXX_", "LIBCUDACXX_", "_CCCL_", "CCCL_",
                    "THRUST_", "CUB_", "__CUDA_NO_", "CUDA_NO_", "CUDA_API_PER_THREAD",
                    "CUDA_FORCE_", "__CUDA_ARCH", "__CUDACC_RDC", "_CG_"});
}

bool selectsFeaturesOfC(StringRef Macro) {
  return hasPrefix(Macro, {"_FILE_OFFSET_BITS", "_TIME_BITS", "_XOPEN_SOURCE", "_POSIX_C_SOURCE",
                           "_POSIX_SOURCE", "_GNU_SOURCE", "_DEFAULT_SOURCE", "_BSD_SOURCE",
                           "_LARGEFILE"});
}

class Scanner {
public:
  explicit Scanner(StringRef Text) : Rest(Text) { Rest.consume_front("\xEF\xBB\xBF"); }

  SourceFacts scan() && {
    bool AtLineStart = true;
    bool InDirective = false;
    for (skipBlanks(); !Rest.empty(); skipBlanks()) {
      const char Next = Rest.front();
      // Of the names that start a line, only those that are not indented go on a declaration.
      if (AtLineStart && FollowsType && !isLineEnd(Rest.data()[-1]))
        FollowsType = false;
      if (Next == '#' && AtLineStart) {
        Rest = Rest.drop_front();
        scanDirective();
        InDirective = true;
        FollowsType = false;
      } else if (isWordCharacter(Next)) {
        const StringRef Word = takeWord();
        scanWord(Word);
        FollowsType = !InDirective && !is_contained({"return", "else", "do"}, Word);
      } else if (Next == '"' || Next == '\'') {
        skipLiteral();
      } else {
        if (Next == '<' && DeadDepth == 0 && opensLaunch())
          Facts.HasKernelSyntax = Facts.CallsGpu = true;
        FollowsType &= Next == '*' || isLineEnd(Next);
        InDirective &= !isLineEnd(Next);
        Rest = Rest.drop_front();
      }
      AtLineStart = isLineEnd(Next);
    }
    return std::move(Facts);
  }

private:
  /// Not `operator<<<T>`, which scanWord consumes, and not a merge conflict's marker.
  bool opensLaunch() {
    const size_t Length = Rest.take_while([](char C) { return C == '<'; }).size();
    Rest = Rest.drop_front(Length - 1);
    return Length == 3;
  }

  bool skipContinuation() { return Rest.consume_front("\\\n") || Rest.consume_front("\\\r\n"); }

  /// Skips comments too, but stops at the end of a line.
  void skipBlanks() {
    while (!Rest.empty()) {
      if (isSpace(Rest.front()) && !isLineEnd(Rest.front()))
        Rest = Rest.drop_front();
      else if (Rest.front() != '/' && Rest.front() != '\\')
        return;
      else if (Rest.consume_front("/*"))
        Rest = Rest.split("*/").second;
      else if (Rest.starts_with("//"))
        Rest = Rest.drop_until(isLineEnd);
      else if (!skipContinuation())
        return;
    }
  }

  StringRef takeWord() {
    const StringRef Word = Rest.take_while(isWordCharacter);
    Rest = Rest.drop_front(Word.size());
    return Word;
  }

  StringRef takeNextWord() {
    skipBlanks();
    return takeWord();
  }

  void skipLiteral() {
    const char Quote = Rest.front();
    for (Rest = Rest.drop_front(); !Rest.empty() && !isLineEnd(Rest.front());) {
      if (skipContinuation())
        continue;
      const char Next = Rest.front();
      Rest = Rest.substr(Next == '\\' ? 2 : 1);
      if (Next == Quote)
        return;
    }
  }

  void skipRawString() {
    const auto [Delimiter, Body] = Rest.drop_front().split('(');
    Rest = Body.split((")" + Delimiter + "\"").str()).second;
  }

  void scanHeaderName() {
    skipBlanks();
    const bool Angled = Rest.starts_with("<");
    if (!Angled && !Rest.starts_with("\""))
      return;
    const char Close = Angled ? '>' : '"';
    const StringRef Name =
        Rest.drop_front().take_until([Close](char C) { return C == Close || isLineEnd(C); });
    Rest = Rest.drop_front(Name.size() + 1);
    if (Rest.consume_front(StringRef(&Close, 1)) && !Name.empty() && DeadDepth == 0)
      Facts.Includes.push_back({Name.str(), Angled});
  }

  void scanDirective() {
    const StringRef Name = takeNextWord();
    if (DeadDepth > 0) {
      if (Name.starts_with("if"))
        ++DeadDepth;
      else if (Name == "endif" || (DeadDepth == 1 && Name.starts_with("el")))
        --DeadDepth;
    } else if (Name == "include" || Name == "import") {
      scanHeaderName();
    } else if (Name == "pragma") {
      Facts.UsesOpenMP |= takeNextWord() == "omp";
    } else if (Name == "define" || Name == "undef") {
      const StringRef Macro = takeNextWord();
      Facts.ConfiguresSystemHeaders |= configuresSystemHeaders(Macro);
      Facts.ConfiguresLibraries |= configuresLibraries(Macro);
    } else if (Name == "if") {
      const StringRef First = takeNextWord();
      skipBlanks();
      if (First == "0" && (Rest.empty() || isLineEnd(Rest.front())))
        DeadDepth = 1;
      else
        scanWord(First);
    }
  }

  void scanWord(StringRef Word) {
    if (Rest.starts_with("\"") && is_contained({"R", "LR", "uR", "UR", "u8R"}, Word)) {
      skipRawString();
    } else if (DeadDepth > 0) {
      return;
    } else if (Word == "main") {
      skipBlanks();
      Facts.DefinesMain |= Rest.starts_with("(");
    } else if (Word == "operator") {
      skipBlanks();
      Rest.consume_front("<<");
    } else if (Word == "__global__") {
      Facts.HasKernelSyntax = true;
    } else if (Word == "__CUDACC__" || Word == "__NVCC__" || Word == "__CUDA__") {
      Facts.TestsForCuda = true;
    } else if (Word == "_Pragma") {
      Facts.UsesOpenMP |= Rest.ltrim(" \t(").starts_with("\"omp");
    } else if (Word == "thrust" || Word == "cub" || Word == "memspace") {
      Facts.CallsGpu |= Rest.starts_with("::");
    } else if (Word == "cl") {
      Facts.CallsGpu |= Rest.starts_with("::Buffer");
    } else if (isNamedAsGpuCall(Word)) {
      Facts.ManagesGpuMemory |= managesGpuMemory(Word);
      skipBlanks();
      const StringRef After = Rest.ltrim();
      Facts.CallsGpu |= !FollowsType && (After.starts_with("(") || After.starts_with("<"));
    }
  }

  StringRef Rest;
  SourceFacts Facts;
  bool FollowsType = false; ///< So a function that is named next is declared, not called.
  unsigned DeadDepth = 0;   ///< The conditionals that are open, from an `#if 0` inwards.
};

} // namespace

SourceFacts scanSource(StringRef Text) { return Scanner(Text).scan(); }

bool configuresSystemHeaders(StringRef Macro) {
  return configuresLibraries(Macro) || selectsFeaturesOfC(Macro);
}

std::optional<std::string> whyNotSource(StringRef Text) {
  const auto Encoded = [](StringRef Encoding) {
    return ("it is saved as " + Encoding + ", which compilers do not read: save it as UTF-8").str();
  };
  if (Text.starts_with(StringRef("\xFF\xFE\0\0", 4)) ||
      Text.starts_with(StringRef("\0\0\xFE\xFF", 4)))
    return Encoded("UTF-32");
  if (Text.starts_with("\xFF\xFE") || Text.starts_with("\xFE\xFF"))
    return Encoded("UTF-16");

  const StringRef Start = Text.take_front(1024);
  size_t Zeros[2] = {0, 0};
  for (size_t At = 0; At < Start.size(); ++At)
    Zeros[At % 2] += Start[At] == '\0' ? 1 : 0;
  // Without a byte-order mark, ASCII in UTF-16 shows as a zero in every other byte.
  if (std::min(Zeros[0], Zeros[1]) == 0 && (Zeros[0] + Zeros[1]) * 4 > Start.size())
    return Encoded("UTF-16");
  if (Zeros[0] + Zeros[1] > 2)
    return "it holds binary data, not source code";
  if (Text.starts_with("version https://git-lfs."))
    return "it is a Git LFS pointer: fetch its contents";
  return std::nullopt;
}

std::optional<std::string> blankStrayBytes(StringRef Text) {
  std::optional<std::string> Blanked;
  const auto Blank = [&](size_t At) {
    if (!Blanked)
      Blanked = Text.str();
    (*Blanked)[At] = ' ';
  };
  if (const StringRef Trimmed = Text.rtrim(); Trimmed.ends_with("\x1A"))
    Blank(Trimmed.size() - 1);

  for (size_t At = Text.find('\\', 1); At != StringRef::npos; At = Text.find('\\', At + 1)) {
    if (isASCII(Text[At - 1]))
      continue;
    const StringRef After = Text.substr(At + 1).ltrim(" \t");
    if (!After.empty() && !isLineEnd(After.front()))
      continue;
    const StringRef Line = Text.slice(Text.take_front(At).find_last_of("\r\n") + 1, At);
    if (Line.contains("//") && !json::isUTF8(Line))
      Blank(At);
  }
  return Blanked;
}

} // namespace memspace::project
