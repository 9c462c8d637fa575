#include "Workspace/Guess/BuildFiles.h"
#include "IR/Limits.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace memspace::project {
namespace {

/// Stands for text that only running make would give.
constexpr char Unknown = '\1';

std::string readText(StringRef Path) {
  if (!sys::fs::is_regular_file(Path))
    return "";
  const auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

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

/// As make's patterns do.
bool matches(StringRef Pattern, StringRef Path) {
  const auto [Start, End] = Pattern.split('%');
  return Pattern.contains('%') ? Path.consume_front(Start) && Path.ends_with(End) : Path == Pattern;
}

class MakefileReader {
public:
  explicit MakefileReader(StringRef Directory) : Directory(Directory) {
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

private:
  enum class Branch : uint8_t { Taken, NotYet, Never };

  bool isActive() const {
    return all_of(Conditions, [](Branch Each) { return Each == Branch::Taken; });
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
        Expanded += expand(Variables.lookup(Name), Depth + 1);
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

  static std::pair<StringRef, StringRef> splitKeyword(StringRef Line) {
    const StringRef Keyword =
        Line.ltrim().take_while([](char C) { return isAlpha(C) || C == '-'; });
    return {Keyword, Line.ltrim().drop_front(Keyword.size()).trim()};
  }

  bool readConditional(StringRef Line) {
    const auto [Keyword, Rest] = splitKeyword(Line);
    if (is_contained({"ifeq", "ifneq", "ifdef", "ifndef"}, Keyword)) {
      Conditions.push_back(test(Keyword, Rest));
    } else if (Keyword == "define") {
      Conditions.push_back(Branch::Never);
    } else if (Conditions.empty()) {
      return false;
    } else if (Keyword == "endif" || Keyword == "endef") {
      Conditions.pop_back();
    } else if (Keyword == "else") {
      const auto [Inner, Operands] = splitKeyword(Rest);
      if (Conditions.back() != Branch::NotYet)
        Conditions.back() = Branch::Never;
      else
        Conditions.back() = Inner.empty() ? Branch::Taken : test(Inner, Operands);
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
  StringMap<std::string> Variables;
  std::vector<Branch> Conditions;
  /// It starts with those of make's built-in rules.
  std::vector<std::string> UsedByRules{"CPPFLAGS", "CFLAGS", "CXXFLAGS"};
  bool InRule = false;
  std::string Prerequisites; ///< Of the rule that is being read.
  /// Prerequisites with a line of their recipe. The first is make's built-in rule.
  std::vector<std::pair<std::string, std::string>> Recipes{
      {"%.cpp %.cc", "$(CXX) $(CXXFLAGS) $(CPPFLAGS)"}};
};

/// Follows the conditions of a CMakeLists.txt that test one of its own switches, such as
/// `if(USE_CUDA)` after `option(USE_CUDA "" ON)`.
class CMakeConditions {
public:
  /// Whether CMake certainly runs the command that comes next.
  bool isActive() const {
    return all_of(Open, [](Branch Each) { return Each == Branch::Taken; });
  }

  void read(StringRef Command, ArrayRef<std::string> Words) {
    if (Command == "if") {
      Open.push_back(test(Words));
    } else if (is_contained({"function", "macro", "foreach", "while"}, Command)) {
      Open.push_back(Branch::Unknown);
    } else if (!Open.empty() && Command.starts_with("end") && Command != "endblock") {
      Open.pop_back();
    } else if (!Open.empty() && (Command == "else" || Command == "elseif")) {
      if (Open.back() == Branch::Taken)
        Open.back() = Branch::Over;
      else if (Open.back() == Branch::NotYet)
        Open.back() = Command == "else" ? Branch::Taken : test(Words);
    } else if (!Words.empty() && (Command == "option" || Command == "set" || Command == "unset")) {
      assign(Command, Words);
    }
  }

private:
  enum class Branch : uint8_t { Taken, NotYet, Over, Unknown };

  static std::optional<bool> truthOf(StringRef Word) {
    if (is_contained({"on", "true", "yes", "1"}, Word.lower()))
      return true;
    if (is_contained({"off", "false", "no", "0"}, Word.lower()))
      return false;
    return std::nullopt;
  }

  void assign(StringRef Command, ArrayRef<std::string> Words) {
    if (is_contained(Open, Branch::NotYet) || is_contained(Open, Branch::Over))
      return;
    const std::optional<bool> Value = Words.size() < 2 || !isActive()
                                          ? std::nullopt
                                          : truthOf(Command == "option" ? Words.back() : Words[1]);
    if (Command == "option")
      Switches.try_emplace(Words[0], Value);
    else
      Switches[Words[0]] = Value;
  }

  Branch test(ArrayRef<std::string> Words) const {
    const bool IsNegated = Words.size() == 2 && Words[0] == "NOT";
    const std::optional<bool> Value =
        Words.size() == 1 || IsNegated ? Switches.lookup(Words.back()) : std::nullopt;
    if (!Value)
      return Branch::Unknown;
    return *Value != IsNegated ? Branch::Taken : Branch::NotYet;
  }

  std::vector<Branch> Open;
  StringMap<std::optional<bool>> Switches;
};

} // namespace

std::vector<std::string> optionsOfMakefile(StringRef Text, StringRef Directory) {
  MakefileReader Reader(Directory);
  Reader.read(Text);
  return Reader.options();
}

std::vector<std::string> cudaSourcesOfMakefile(StringRef Text, StringRef Directory) {
  MakefileReader Reader(Directory);
  Reader.read(Text);
  return Reader.cudaSources();
}

std::vector<std::string> optionsOfCMakeLists(StringRef Text, StringRef Directory) {
  std::string Code;
  for (const StringRef Line : split(Text, '\n'))
    Code += Line.split('#').first.str() + " ";
  std::vector<std::string> Options;
  CMakeConditions Conditions;
  for (StringRef Rest = Code; !Rest.empty();) {
    const auto [Before, After] = Rest.split('(');
    const size_t End = findOutsideBrackets(After, ')');
    Rest = After.substr(End + 1);
    const std::string Command = Before.trim().lower();
    const std::vector<std::string> Words = splitCommand(After.take_front(End));
    Conditions.read(Command, Words);
    const bool NamesFolders = StringRef(Command).ends_with("include_directories");
    // One target's definitions may be wrong for the other targets in the folder.
    if (!Conditions.isActive() ||
        !(NamesFolders || Command == "add_definitions" || Command == "add_compile_definitions"))
      continue;
    // A target often has the name of a folder.
    const bool NamesTarget = StringRef(Command).starts_with("target_") && !Words.empty();
    for (const std::string &Word : drop_begin(Words, NamesTarget ? 1 : 0)) {
      StringRef Value = Word;
      if (NamesFolders && (Value.consume_front("${CMAKE_CURRENT_SOURCE_DIR}") ||
                           Value.consume_front("${CMAKE_CURRENT_LIST_DIR}")))
        Value = Value.ltrim('/');
      if (Value.contains('$') ||
          is_contained({"AFTER", "BEFORE", "SYSTEM", "INTERFACE", "PUBLIC", "PRIVATE"}, Word))
        continue;
      if (NamesFolders)
        Options.push_back("-I" + joinPath(Directory, Value));
      else
        Options.push_back(Value.starts_with("-") ? Value.str() : "-D" + Value.str());
    }
  }
  return Options;
}

const std::optional<BuildFiles::Settings> &BuildFiles::settingsIn(StringRef Directory) {
  const auto [Entry, IsNew] = Known.try_emplace(Directory);
  if (!IsNew)
    return Entry->second;
  for (const StringRef Name : {"GNUmakefile", "makefile", "Makefile", "CMakeLists.txt"}) {
    const std::string Path = joinPath(Directory, Name);
    if (!Tree.isFile(Path))
      continue;
    const std::string Text = readText(Path);
    if (StringRef(Text).starts_with("# CMAKE generated file"))
      continue;
    const bool IsCMake = Name == "CMakeLists.txt";
    const std::vector<std::string> Options =
        IsCMake ? optionsOfCMakeLists(Text, Directory) : optionsOfMakefile(Text, Directory);
    const CompileFlags All = readCommand(Options, Directory, *vfs::getRealFileSystem()).Flags;
    // The variables of several compilers are mixed here, so only a rule tells the language.
    CompileFlags &Flags = Entry->second.emplace(Settings{{}, IsCMake, {}}).Flags;
    if (!IsCMake)
      for (const std::string &Source : cudaSourcesOfMakefile(Text, Directory))
        Entry->second->CudaSources.push_back(tidyPath(joinPath(Directory, Source)));
    copy_if(All.Dialect, std::back_inserter(Flags.Dialect),
            [](StringRef Option) { return Option.starts_with("-m"); });
    for (const std::string &Macro : All.Macros)
      if (!is_contained(Flags.Macros, Macro))
        Flags.Macros.push_back(Macro);
    copy_if(All.Directories, std::back_inserter(Flags.Directories),
            [](const SearchDirectory &Each) { return sys::fs::is_directory(Each.Path); });
    // Earlier standards are tried if the default fails, and sharing it saves precompiling.
    if (StringRef(All.Standard).contains("++2"))
      Flags.Standard = All.Standard;
    break;
  }
  return Entry->second;
}

CompileFlags BuildFiles::flagsFor(StringRef Path, StringRef Root) {
  std::optional<CompileFlags> Inner;
  for (StringRef Folder = sys::path::parent_path(Path); !Folder.empty() && isWithin(Folder, Root);
       Folder = sys::path::parent_path(Folder)) {
    const std::optional<Settings> &Own = settingsIn(Folder);
    if (!Own)
      continue;
    if (!Own->IsCMake) {
      CompileFlags Flags = Inner.value_or(Own->Flags);
      if (any_of(Own->CudaSources, [Path](StringRef Source) { return matches(Source, Path); }))
        Flags.Lang = Language::Cuda;
      return Flags;
    }
    // A CMake folder inherits what those above it set.
    CompileFlags Flags = Own->Flags;
    Flags.append(Inner.value_or(CompileFlags()));
    Inner = std::move(Flags);
  }
  return Inner.value_or(CompileFlags());
}

} // namespace memspace::project
