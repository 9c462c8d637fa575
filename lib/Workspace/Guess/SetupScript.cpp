#include "Workspace/Guess/BuildFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace memspace::project {

/// Python's logical lines, each with its indentation, and without comments and long strings.
static std::vector<std::string> statementsOf(StringRef Text) {
  std::vector<std::string> Statements(1);
  for (int Depth = 0; !Text.empty();) {
    const char Next = Text.front();
    size_t Length = 1;
    if (Next == '#') {
      Length = Text.find('\n');
    } else if (Text.starts_with("'''") || Text.starts_with(R"(""")")) {
      Length = std::min(Text.find(Text.take_front(3), 3), Text.size()) + 3;
    } else if (Next == '"' || Next == '\'') {
      while (Length < Text.size() && Text[Length] != Next && Text[Length] != '\n')
        Length += Text[Length] == '\\' ? 2 : 1;
      Statements.back() += Text.take_front(++Length);
    } else if (Next == '\n' && Depth <= 0 &&
               !StringRef(Statements.back()).rtrim().ends_with("\\")) {
      Statements.emplace_back();
    } else {
      Depth += int{StringRef("([{").contains(Next)} - int{StringRef(")]}").contains(Next)};
      Statements.back() += isSpace(Next) ? ' ' : Next;
    }
    Text = Text.substr(Length);
  }
  return Statements;
}

/// Whether a condition asks only whether the build is for CUDA, as `WITH_CUDA` or
/// `torch.cuda.is_available() and CUDA_HOME is not None` do.
static bool holdsWithCuda(StringRef Condition) {
  static const Regex Asks("(with|use|force|build|enable|has|have)_?cuda([^_a-z]|$)|cuda_home|"
                          "cuda.is_available|^ *cuda *$",
                          Regex::IgnoreCase);
  static const Regex Denies("(^|[ (])not [^N]|is None|!=|== *.?(0|False)");
  return Asks.match(Condition) && !Denies.match(Condition);
}

static void forEachMatch(const Regex &Pattern, StringRef Text,
                         function_ref<void(ArrayRef<StringRef>)> Visit) {
  for (SmallVector<StringRef> Groups; Pattern.match(Text, &Groups);) {
    Visit(Groups);
    Text = Text.drop_front(Groups[0].end() - Text.begin());
  }
}

std::vector<std::string> macrosOfSetupScript(StringRef Text) {
  static const Regex Option(
      R"re((^|[^f])["'](-D[A-Za-z_][A-Za-z0-9_]*(=[-A-Za-z0-9_.]+)?)["'] *[],)])re");
  static const Regex Pair(
      R"re(\( *["']([A-Za-z_][A-Za-z0-9_]*)["'] *, *(None|["']?([0-9]+)["']?|["']([A-Za-z0-9_]+)["']) *\))re");
  static const Regex Branch("^(if|elif|else|except)([ (].*)?:");
  // Otherwise it runs another build system, whose options look the same.
  if (!Text.contains("Extension(") || Text.contains("CMakeExtension"))
    return {};
  std::vector<std::string> Macros;
  size_t SkippedBelow = StringRef::npos;
  for (const StringRef Line : statementsOf(Text)) {
    const StringRef Code = Line.ltrim();
    const size_t Indent = Line.size() - Code.size();
    if (Code.empty() || Indent > SkippedBelow)
      continue;
    SkippedBelow = StringRef::npos;
    if (SmallVector<StringRef> Parts; Branch.match(Code, &Parts) && !holdsWithCuda(Parts[2]))
      SkippedBelow = Indent;
    if (SkippedBelow != StringRef::npos || Code.contains(" else "))
      continue;
    forEachMatch(Option, Code,
                 [&](ArrayRef<StringRef> Found) { Macros.push_back(Found[2].str()); });
    // To setuptools, None means a definition with no value given.
    if (Code.contains("macros"))
      forEachMatch(Pair, Code, [&](ArrayRef<StringRef> Found) {
        Macros.push_back(
            ("-D" + Found[1] + (Found[2] == "None" ? "" : "=") + Found[3] + Found[4]).str());
      });
  }
  return Macros;
}

} // namespace memspace::project
