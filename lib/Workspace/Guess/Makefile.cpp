#include "IR/Limits.h"
#include "Support/Paths.h"
#include "Workspace/Guess/BuildFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace memspace::project {
namespace {

/// Stands for text that only running make would give.
constexpr char Unknown = '\1';

/// The position of the first Wanted in Text that is outside brackets, or the size of Text.
size_t findOutsideBrackets(StringRef Text, char Wanted) {
  unsigned Depth = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    if (Depth == 0 && Text[At] == Wanted)
      return At;
    if (Text[At] == '(' || Text[At] == '{')
      ++Depth;
    else if ((Text[At] == ')' || Text[At] == '}') && Depth > 0)
      --Depth;
  }
  return Text.size();
}

/// Variables with their values, as in `make GPU=1`.
using Settings = StringMap<std::string>;

class MakefileReader {
public:
  MakefileReader(StringRef Directory, const Settings &Given)
      : Directory(Directory), Given(Given), Variables(Given) {
    Variables["CURDIR"] = Variables["PWD"] = ".";
    Variables["CC"] = "cc";
    Variables["CXX"] = "g++";
  }

  void read(StringRef Text) {
    std::string Line;
    for (StringRef Physical : split(Text, '\n')) {
      Physical = Physical.rtrim('\r');
      const bool Continues = Physical.consume_back("\\");
      Line += Physical.str() + " ";
      if (Continues)
        continue;
      readLine(StringRef(Line).split('#').first.rtrim());
      Line.clear();
    }
  }

  std::vector<std::string> options() {
    static const Regex HoldsFlags("FLAGS|INC|DEF|OPTS|OPTIONS", Regex::IgnoreCase);
    std::vector<std::string> Options;
    // A variable that no rule uses, such as DEBUG_FLAGS, is for another configuration.
    for (const std::string &Name : UsedByRules) {
      if (!HoldsFlags.match(Name))
        continue;
      for (std::string &Word : splitCommand(expand(Variables.lookup(Name)))) {
        if (!StringRef(Word).contains(Unknown))
          Options.push_back(std::move(Word));
        else if (Word.front() != '-' && !Options.empty())
          Options.emplace_back("?"); // It may be the value of the option before it.
      }
    }
    return Options;
  }

  /// The sources, or patterns with `%`, that a rule compiles with `-x cu`.
  std::vector<std::string> cudaSources() {
    std::vector<std::string> Sources;
    for (const auto &[Needs, Recipe] : Recipes) {
      const CompileCommand Command = readWords(Recipe);
      if (Command.Flags.Lang == Language::Cuda)
        append_range(Sources, Command.Inputs.empty() ? readWords(Needs).Inputs : Command.Inputs);
    }
    return Sources;
  }

  /// What has to be switched on before anything is linked with CUDA's runtime.
  Settings cudaSwitches() const { return CudaSwitches.value_or(Settings()); }

private:
  enum class Branch : uint8_t { Taken, NotYet, Never };
  struct Condition {
    Branch State = Branch::Never;
    Settings Switch; ///< With this, the branch that is being read would be taken.
  };

  bool isActive() const {
    return all_of(Conditions, [](const Condition &Each) { return Each.State == Branch::Taken; });
  }

  void noteCudaRuntime() {
    Settings Needed;
    for (const Condition &Each : Conditions) {
      if (Each.State == Branch::Taken)
        continue;
      if (Each.Switch.empty())
        return;
      for (const auto &[Name, Value] : Each.Switch)
        Needed[Name] = Value;
    }
    if (!CudaSwitches || Needed.size() < CudaSwitches->size())
      CudaSwitches = std::move(Needed);
  }

  std::string expand(StringRef Text, unsigned Depth = 0) {
    std::string Expanded;
    while (Text.contains('$')) {
      const auto [Before, After] = Text.split('$');
      Expanded += Before;
      if (!After.starts_with("(") && !After.starts_with("{")) {
        Expanded += Unknown;
        Text = After.substr(1);
        continue;
      }
      const size_t End = findOutsideBrackets(After.substr(1), After[0] == '(' ? ')' : '}');
      const StringRef Name = After.substr(1, End);
      Text = After.substr(End + 2);
      if (Depth > limits::BuildFileDepth || Budget == 0 ||
          Name.find_first_of(" :$") != StringRef::npos) {
        Expanded += Unknown;
      } else {
        --Budget;
        // `-DARCH=$(ARCH)` is not meant to be empty: a rule or the user sets the variable.
        const bool IsMissingValue = Before.ends_with("=") && !Variables.contains(Name);
        Expanded +=
            IsMissingValue ? std::string{Unknown} : expand(Variables.lookup(Name), Depth + 1);
      }
      if (Expanded.size() > limits::BuildVariableBytes)
        return {Unknown};
    }
    return Expanded + Text.str();
  }

  CompileCommand readWords(StringRef Text) {
    return readCommand(splitCommand(expand(Text)), Directory, *vfs::getRealFileSystem());
  }

  Branch test(StringRef Keyword, StringRef Operands) {
    bool Holds = false;
    if (Keyword.ends_with("def")) {
      Holds = !Variables.lookup(Operands).empty();
    } else {
      if (!Operands.consume_front("(") || !Operands.consume_back(")"))
        return Branch::Never;
      const size_t Comma = findOutsideBrackets(Operands, ',');
      const std::string Left = expand(Operands.take_front(Comma).trim());
      const std::string Right = expand(Operands.substr(Comma + 1).trim());
      if (StringRef(Left + Right).contains(Unknown))
        return Branch::Never;
      Holds = Left == Right;
    }
    return Holds != Keyword.starts_with("ifn") ? Branch::Taken : Branch::NotYet;
  }

  /// The setting that a test of an option asks for. A test of the platform asks for none.
  static Settings switchOf(StringRef Keyword, StringRef Operands) {
    static const Regex IsOn(R"(^\(\$[({]([A-Z0-9_]+)[)}] *, *(1|y|yes|on|true)\)$)",
                            Regex::IgnoreCase);
    if (Keyword == "ifdef")
      return {{Operands, "1"}};
    if (SmallVector<StringRef> Parts; Keyword == "ifeq" && IsOn.match(Operands, &Parts))
      return {{Parts[1], Parts[2].str()}};
    return {};
  }

  static std::pair<StringRef, StringRef> splitKeyword(StringRef Line) {
    const StringRef Keyword =
        Line.ltrim().take_while([](char C) { return isAlpha(C) || C == '-'; });
    return {Keyword, Line.ltrim().drop_front(Keyword.size()).trim()};
  }

  bool readConditional(StringRef Line) {
    const auto [Keyword, Rest] = splitKeyword(Line);
    if (is_contained({"ifeq", "ifneq", "ifdef", "ifndef"}, Keyword)) {
      Conditions.push_back({test(Keyword, Rest), switchOf(Keyword, Rest)});
    } else if (Keyword == "define") {
      Conditions.emplace_back();
    } else if (Conditions.empty()) {
      return false;
    } else if (Keyword == "endif" || Keyword == "endef") {
      Conditions.pop_back();
    } else if (Keyword == "else") {
      const auto [Inner, Operands] = splitKeyword(Rest);
      if (Conditions.back().State != Branch::NotYet)
        Conditions.back() = {};
      else
        Conditions.back() = {Inner.empty() ? Branch::Taken : test(Inner, Operands),
                             switchOf(Inner, Operands)};
    } else {
      return false;
    }
    return true;
  }

  void readRecipe(StringRef Line) {
    // The marks that silence a command or forgive its failure are no part of it.
    Recipes.emplace_back(Prerequisites, Line.ltrim(" \t@-+"));
    for (const StringRef Use : drop_begin(split(Line, '$'))) {
      const std::string Name =
          Use.substr(1).take_until([](char C) { return C == ')' || C == '}'; }).str();
      if (!is_contained(UsedByRules, Name))
        UsedByRules.push_back(Name);
    }
  }

  void readLine(StringRef Line) {
    if (Line.contains("-lcudart"))
      noteCudaRuntime();
    if (Line.empty() || readConditional(Line) || !isActive())
      return;
    if (InRule && Line.front() == '\t')
      return readRecipe(Line);
    if (const auto [Keyword, Rest] = splitKeyword(Line);
        (Keyword == "include" || Keyword == "-include") && !Rest.contains('=')) {
      for (const std::string &Name : splitCommand(expand(Rest)))
        if (++Includes <= limits::BuildFileIncludes)
          read(readText(joinPath(Directory, Name)));
      return;
    }
    const size_t Equals = findOutsideBrackets(Line, '=');
    const StringRef Left = Line.take_front(Equals);
    InRule = Equals == Line.size() || Left.rtrim(':').contains(':');
    if (InRule) {
      const auto [Targets, Rest] = Line.split(':');
      // The suffix rule `.cpp.o:` means `%.o: %.cpp`.
      const bool BySuffix = Targets.starts_with(".") && Targets.count('.') == 2 && Rest.empty();
      Prerequisites = BySuffix ? "%" + Targets.rsplit('.').first.str() : Rest.str();
      return;
    }
    StringRef Name = Left.rtrim(":+?!").trim();
    if (Name.consume_front("export ") || Name.consume_front("override "))
      Name = Name.trim();
    if (Given.contains(Name))
      return;
    const StringRef Right = Line.substr(Equals + 1).trim();
    const std::string Value = Left.ends_with(":") ? expand(Right) : Right.str();
    if (Left.ends_with("+"))
      Variables[Name] += " " + Value;
    else if (Left.ends_with("?"))
      Variables.try_emplace(Name, Value);
    else
      Variables[Name] = Left.ends_with("!") ? std::string{Unknown} : Value;
  }

  unsigned Budget = 100'000;
  unsigned Includes = 0;

  StringRef Directory;
  Settings Given, Variables;
  std::optional<Settings> CudaSwitches;
  std::vector<Condition> Conditions;
  /// It starts with those of make's built-in rules.
  std::vector<std::string> UsedByRules{"CPPFLAGS", "CFLAGS", "CXXFLAGS"};
  bool InRule = false;
  std::string Prerequisites; ///< Of the rule that is being read.
  /// Prerequisites with a line of their recipe. The first is make's built-in rule.
  std::vector<std::pair<std::string, std::string>> Recipes{
      {"%.cpp %.cc", "$(CXX) $(CXXFLAGS) $(CPPFLAGS)"}};
};

} // namespace

MakefileFacts readMakefile(StringRef Text, StringRef Directory) {
  MakefileReader Reader(Directory, {});
  Reader.read(Text);
  if (const Settings Switches = Reader.cudaSwitches(); !Switches.empty()) {
    Reader = MakefileReader(Directory, Switches);
    Reader.read(Text);
  }
  return {Reader.options(), Reader.cudaSources()};
}

} // namespace memspace::project
