#include "Workspace/Guess/HeaderTemplate.h"
#include "Workspace/RawLexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace memspace::project {

using Line = SmallVector<StringRef>;

static std::vector<Line> linesOf(StringRef Text) {
  std::vector<Line> Lines;
  RawLexer Words(Text);
  for (RawToken Word = Words.next(); Word.Kind != clang::tok::eof; Word = Words.next()) {
    if (Word.StartsLine || Lines.empty())
      Lines.emplace_back();
    Lines.back().push_back(Word.Text);
  }
  return Lines;
}

static bool startsVariable(StringRef Token) { return Token == "@" || Token == "$"; }

/// Calls Visit for each line, with the option that it is, if it is one.
static void
readTemplate(StringRef Text,
             function_ref<void(ArrayRef<StringRef>, std::optional<TemplateOption>)> Visit) {
  const std::vector<Line> Lines = linesOf(Text);
  const auto Directive = [](const Line &Each) {
    return Each.size() > 2 && Each[0] == "#" ? Each[1] : "";
  };
  // Undefining one of these is meant as it is written.
  StringSet<> Defined;
  for (const Line &Each : Lines)
    if (Directive(Each) == "define")
      Defined.insert(Each[2]);

  for (const Line &Each : Lines) {
    const StringRef Name = Directive(Each);
    std::optional<TemplateOption::KindType> Kind;
    if (Name == "mesondefine" || (Name == "undef" && !Defined.contains(Each[2])))
      Kind = TemplateOption::Probed;
    else if (Name.starts_with("cmakedefine"))
      Kind = Name.ends_with("01") ? TemplateOption::ZeroOrOne : TemplateOption::IfTrue;
    else if (Name == "define" && any_of(Each, startsVariable))
      Kind = TemplateOption::Substituted;
    if (Kind)
      Visit(Each, {{*Kind, Each[2], StringRef(Each[2].end(), Each.back().end() - Each[2].end())}});
    else
      Visit(Each, std::nullopt);
  }
}

bool hasTemplateSuffix(StringRef Path) {
  return any_of(TemplateSuffixes, [Path](StringRef Suffix) { return Path.ends_with(Suffix); });
}

std::vector<TemplateOption> optionsOfTemplate(StringRef Text) {
  std::vector<TemplateOption> Options;
  readTemplate(Text, [&](ArrayRef<StringRef>, std::optional<TemplateOption> Option) {
    if (Option)
      Options.push_back(*Option);
  });
  return Options;
}

std::optional<std::string> blankOptions(StringRef Text) {
  std::string Blanked = Text.str();
  const auto Blank = [&](StringRef Token) {
    Blanked.replace(Token.data() - Text.data(), Token.size(), Token.size(), ' ');
  };
  readTemplate(Text, [&](ArrayRef<StringRef> Tokens, std::optional<TemplateOption> Option) {
    // A variable at the start of a line, or after its hash, stands for directives.
    const bool IsGenerated =
        startsVariable(Tokens[Tokens.size() > 1 && Tokens[0] == "#" ? 1 : 0]) &&
        Tokens.back() != ";";
    for (const auto &[Index, Token] : enumerate(Tokens))
      if (Option || IsGenerated || startsVariable(Token) ||
          (Index > 0 && Tokens[Index - 1] == "$") || (Index > 2 && Tokens[Index - 3] == "$"))
        Blank(Token);
  });
  return Blanked;
}

} // namespace memspace::project
