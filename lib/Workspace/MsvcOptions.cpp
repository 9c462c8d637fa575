#include "Workspace/MsvcOptions.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace::project {
namespace {

struct Translation {
  StringLiteral Msvc; ///< Without the slash or dash.
  StringLiteral Gcc;  ///< Separated by blanks.
};

/// The value is joined to the option, or is the next word.
constexpr Translation OptionsWithValue[] = {{"D", "-D"},
                                            {"U", "-U"},
                                            {"I", "-I"},
                                            {"FI", "-include"},
                                            {"external:I", "-isystem"},
                                            {"imsvc", "-isystem"},
                                            {"Tp", "-xc++"},
                                            {"Tc", "-xc"},
                                            {"Fo:", "-o"},
                                            {"Fo", "-o"},
                                            {"Xclang", "-Xclang"},
                                            {"clang:", "-Xclang"}};

constexpr Translation Switches[] = {{"TP", "-xc++"},
                                    {"TC", "-xc"},
                                    {"c", "-c"},
                                    {"J", "-funsigned-char"},
                                    {"MDd", "-D_DEBUG"},
                                    {"MTd", "-D_DEBUG"},
                                    {"LDd", "-D_DEBUG"},
                                    {"openmp", "-fopenmp"},
                                    {"openmp:llvm", "-fopenmp"},
                                    {"openmp:experimental", "-fopenmp"},
                                    {"arch:AVX", "-mavx"},
                                    {"arch:AVX2", "-mavx2 -mfma"},
                                    {"arch:AVX512", "-mavx512f -mavx512bw -mavx512dq -mavx512vl"},
                                    {"std:c++latest", "-std=c++23"},
                                    {"std:c++23preview", "-std=c++23"},
                                    {"std:clatest", "-std=c2x"}};

} // namespace

bool isMsvcCompiler(StringRef Name) {
  return Name == "cl" || Name == "icx-cl" || Name == "icl" || Name.starts_with("clang-cl");
}

std::vector<std::string> translateMsvcOptions(ArrayRef<std::string> Words) {
  std::vector<std::string> Result;
  for (size_t At = 0; At < Words.size(); ++At) {
    StringRef Word = Words[At];
    // clang-cl runs on other systems too, where /Data/a.cpp is no definition.
    const bool IsPath = Word.starts_with("/") && Word.count('/') > 1 && isSourceName(Word) &&
                        !Word.contains('=') && !Word.starts_with("/T");
    if (IsPath || (!Word.consume_front("/") && !Word.consume_front("-"))) {
      Result.push_back(Words[At]);
      continue;
    }
    if (Word == "link")
      break;
    const auto *Switch = find_if(Switches, [Word](const Translation &T) { return T.Msvc == Word; });
    const auto *Option = find_if(OptionsWithValue,
                                 [Word](const Translation &T) { return Word.starts_with(T.Msvc); });
    if (Switch != std::end(Switches)) {
      for (const StringRef Each : split(Switch->Gcc, ' '))
        Result.push_back(Each.str());
    } else if (Option != std::end(OptionsWithValue)) {
      std::string Value = Word.drop_front(Option->Msvc.size()).str();
      if (Value.empty() && At + 1 < Words.size())
        Value = Words[++At];
      // `/DNAME#VALUE` serves where a shell would take the equals sign.
      if (const size_t Sign = Value.find_first_of("=#");
          Option->Msvc == "D" && Sign != std::string::npos)
        Value[Sign] = '=';
      append_range(Result, ArrayRef<std::string>{Option->Gcc.str(), Value});
    } else if (Word.consume_front("std:")) {
      Result.push_back(("-std=" + Word).str());
    } else if (Words[At].front() == '-' && (Word.starts_with("m") || Word.starts_with("f"))) {
      Result.push_back(Words[At]); // clang-cl takes some of gcc's too.
    }
  }
  return Result;
}

} // namespace memspace::project
