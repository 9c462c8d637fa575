#include "Workspace/Guess/BuildFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace::project {

/// Takes the arguments of an m4 macro from Rest, which follows its name, without their quotes.
static SmallVector<StringRef> takeArguments(StringRef &Rest) {
  SmallVector<StringRef> Arguments;
  if (!Rest.consume_front("("))
    return Arguments;
  unsigned Quotes = 0, Parentheses = 0;
  size_t Start = 0, At = 0;
  for (; At < Rest.size(); ++At) {
    const char Next = Rest[At];
    Quotes += unsigned{Next == '['} - unsigned{Next == ']' && Quotes > 0};
    if (Quotes > 0)
      continue;
    if (Parentheses == 0 && (Next == ',' || Next == ')')) {
      Arguments.push_back(Rest.slice(Start, At).trim("[] \t\r\n"));
      Start = At + 1;
      if (Next == ')')
        break;
    }
    Parentheses += unsigned{Next == '('} - unsigned{Next == ')'};
  }
  Rest = Rest.substr(At + 1);
  return Arguments;
}

/// As Autoconf spells a header or a type in a macro's name.
static std::string inCapitals(StringRef Name) {
  std::string Capitals = Name.upper();
  for (char &Each : Capitals)
    if (!isAlnum(Each))
      Each = Each == '*' ? 'P' : '_';
  return Capitals;
}

static void readCall(StringRef Name, ArrayRef<StringRef> Arguments, ConfigureScript &Script) {
  const StringRef First = Arguments.empty() ? "" : Arguments.front();
  SmallVector<StringRef> Words;
  SplitString(First, Words, " \t\r\n\\");
  if (Name == "AC_INIT") {
    for (const char *Part : {"", "_NAME", "_TARNAME", "_VERSION", "_STRING", "_BUGREPORT", "_URL"})
      Script.Macros.try_emplace(std::string("PACKAGE") + Part);
  } else if (Name == "AM_INIT_AUTOMAKE") {
    Script.Macros.try_emplace("VERSION");
  } else if (Name == "AC_C_RESTRICT") {
    Script.Macros.try_emplace("restrict");
  } else if (Name == "AC_CHECK_SIZEOF") {
    Script.Macros.try_emplace("SIZEOF_" + inCapitals(First));
  } else if (Name == "AC_CHECK_HEADERS") {
    for (const StringRef Header : Words)
      Script.Macros.try_emplace("HAVE_" + inCapitals(Header));
  } else if (Name.starts_with("AC_CONFIG_HEADER") || Name == "AM_CONFIG_HEADER") {
    for (const StringRef Header : Words)
      Script.Headers.push_back(Header.split(':').first.str());
  } else if (Name.starts_with("AC_DEFINE") && Words.size() == 1) {
    const StringRef Value = Arguments.size() > 1 ? Arguments[1] : "1";
    if (Value.find_first_of("$`\n") == StringRef::npos)
      Script.Macros[First] = Value.str();
  }
}

ConfigureScript readConfigureScript(StringRef Text) {
  ConfigureScript Script;
  unsigned Conditions = 0;
  bool StartsCommand = true;
  while (!Text.empty()) {
    const StringRef Word = Text.take_while([](char C) { return isAlnum(C) || C == '_'; });
    const char Next = Text.front();
    Text = Text.drop_front(std::max<size_t>(Word.size(), 1));
    if (Next == '#' || Word == "dnl") {
      Text = Text.substr(Text.find('\n'));
    } else if (StartsCommand && is_contained({"if", "case", "for", "while"}, Word)) {
      ++Conditions;
    } else if (StartsCommand && is_contained({"fi", "esac", "done"}, Word)) {
      Conditions -= unsigned{Conditions > 0};
    } else if (!Word.empty()) {
      const SmallVector<StringRef> Arguments = takeArguments(Text);
      if (Conditions == 0 && StartsCommand)
        readCall(Word, Arguments, Script);
    }
    if (Next != ' ' && Next != '\t')
      StartsCommand = Next == '\n' || Next == ';' || is_contained({"then", "else", "do"}, Word);
  }
  return Script;
}

} // namespace memspace::project
