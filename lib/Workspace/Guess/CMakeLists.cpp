#include "Support/Paths.h"
#include "Workspace/Guess/BuildFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace memspace::project {
namespace {

/// Follows the plain assignments of a CMakeLists.txt, and the conditions that test one, such as
/// `if(USE_CUDA)` after `option(USE_CUDA "" ON)`.
class CMakeConditions {
public:
  /// The options in SwitchedOn are on, whatever their defaults.
  CMakeConditions(BuildVariables &Variables, StringSet<> SwitchedOn)
      : Variables(Variables), SwitchedOn(std::move(SwitchedOn)) {}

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
    } else if (!Words.empty() && !is_contained(Open, Branch::NotYet) &&
               !is_contained(Open, Branch::Over)) {
      assign(Command, Words);
    }
  }

private:
  enum class Branch : uint8_t { Taken, NotYet, Over, Unknown };

  void assign(StringRef Command, ArrayRef<std::string> Words) {
    const auto Set = [&](const Twine &Name, StringRef Value) {
      Variables[Name.str()] = isActive() ? substitute(Value, Variables) : std::nullopt;
    };
    if (Command == "option" && !Variables.contains(Words[0])) {
      const StringRef Default = Words.size() > 2 ? StringRef(Words[2]) : "OFF";
      Set(Words[0], SwitchedOn.contains(Words[0]) ? "ON" : Default);
    } else if (Command == "set" && (Words.size() == 2 || is_contained(Words, "CACHE"))) {
      Set(Words[0], Words[Words.size() > 1 ? 1 : 0]);
    } else if (const auto *Key = find(Words, "VERSION");
               Command == "project" && Words.end() - Key > 1) {
      for (const StringRef Prefix : {StringRef("PROJECT"), StringRef(Words[0])}) {
        StringRef Rest = Key[1];
        Set(Prefix + "_VERSION", Rest);
        for (const char *Part : {"MAJOR", "MINOR", "PATCH"}) {
          Set(Prefix + "_VERSION_" + Part, Rest.split('.').first);
          Rest = Rest.split('.').second;
        }
      }
    } else if (Command == "set" || Command == "unset") {
      Variables[Words[0]].reset();
    } else if (is_contained({"math", "list", "string", "execute_process"}, Command)) {
      for (const std::string &Word : Words)
        if (Variables.contains(Word))
          Variables[Word].reset();
    }
  }

  Branch test(ArrayRef<std::string> Words) const {
    const bool IsNegated = Words.size() == 2 && Words[0] == "NOT";
    const std::optional<std::string> Value =
        Words.size() == 1 || IsNegated ? Variables.lookup(Words.back()) : std::nullopt;
    if (!Value)
      return Branch::Unknown;
    return isTrueForCMake(*Value) != IsNegated ? Branch::Taken : Branch::NotYet;
  }

  std::vector<Branch> Open;
  BuildVariables &Variables;
  StringSet<> SwitchedOn;
};

/// The length of the `[[...]]` or `[=[...]=]` that Text starts with, or zero.
size_t bracketLength(StringRef Text) {
  const StringRef Level = Text.substr(1).take_while([](char C) { return C == '='; });
  if (!Text.starts_with("[") || !Text.substr(Level.size() + 1).starts_with("["))
    return 0;
  return Text.size() - Text.split(("]" + Level + "]").str()).second.size();
}

/// Takes the next command from Text. Gives its name in lower case, and its arguments.
std::pair<std::string, std::vector<std::string>> takeCommand(StringRef &Text) {
  std::string Name, Arguments;
  unsigned Depth = 0;
  bool IsQuoted = false;
  while (!Text.empty()) {
    StringRef Piece = Text.take_front(Text.front() == '\\' ? 2 : 1);
    size_t Length = Piece.size();
    IsQuoted ^= Piece == "\"";
    if (!IsQuoted && Piece == "#") {
      const size_t Block = bracketLength(Text.substr(1));
      Length = Block != 0 ? Block + 1 : Text.find('\n');
      Piece = " ";
    } else if (const size_t Block = IsQuoted || Piece != "[" ? 0 : bracketLength(Text)) {
      Length = Block;
      Piece = "$"; // As a variable, it is not known.
    }
    Text = Text.substr(Length);
    if (!IsQuoted && Piece == "(" && Depth++ == 0)
      continue;
    if (!IsQuoted && Piece == ")" && Depth > 0 && --Depth == 0)
      break;
    (Depth == 0 ? Name : Arguments) += Piece.trim().empty() ? " " : Piece;
  }
  return {StringRef(Name).trim().lower(), splitCommand(Arguments)};
}

/// The variables under whose `if` CUDA is enabled. No build of the GPU code has them off.
StringSet<> cudaSwitchesIn(StringRef Text) {
  StringSet<> Switches;
  std::vector<std::string> Tested;
  while (!Text.empty()) {
    const auto [Command, Words] = takeCommand(Text);
    if (!Tested.empty() && is_contained({"elseif", "else", "endif"}, Command))
      Tested.pop_back();
    if (is_contained({"if", "elseif", "else"}, Command))
      Tested.push_back(Command != "else" && Words.size() == 1 ? Words[0] : "");
    else if (is_contained({"enable_language", "find_package"}, Command) && !Words.empty() &&
             is_contained({"CUDA", "CUDAToolkit"}, Words[0]))
      Switches.insert(Tested.begin(), Tested.end());
  }
  return Switches;
}

/// Whether the command gives flags to every target, for every type of build.
bool addsFlags(StringRef Command, ArrayRef<std::string> Words) {
  if (Command == "list" || Command == "string") {
    if (Words.empty() || Words.front() != "APPEND")
      return false;
    Words = Words.drop_front();
  } else if (Command != "set") {
    return Command == "add_compile_options";
  }
  return !Words.empty() &&
         is_contained({"CMAKE_CUDA_FLAGS", "CMAKE_CXX_FLAGS", "CUDA_NVCC_FLAGS"}, Words.front());
}

void takeDefinitions(ArrayRef<std::string> Words, std::vector<std::string> &Options) {
  for (const std::string &Word : Words) {
    SmallVector<StringRef> Flags;
    SplitString(Word, Flags, " ;");
    for (StringRef Flag : Flags)
      if (Flag.starts_with("-D") && Flag.size() > 2 && Flag.find_first_of("$\\\"") == Flag.npos)
        Options.push_back(Flag.str());
  }
}

} // namespace

bool isTrueForCMake(StringRef Value) {
  return !is_contained({"", "0", "off", "no", "false", "n", "ignore"}, Value.lower()) &&
         !Value.ends_with("NOTFOUND");
}

std::vector<std::string> optionsOfCMakeLists(StringRef Text, StringRef Directory,
                                             BuildVariables *Variables) {
  std::vector<std::string> Options;
  BuildVariables Own;
  CMakeConditions Conditions(Variables ? *Variables : Own, cudaSwitchesIn(Text));
  while (!Text.empty()) {
    const auto [Command, Words] = takeCommand(Text);
    Conditions.read(Command, Words);
    if (Conditions.isActive() && addsFlags(Command, Words))
      takeDefinitions(Words, Options);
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
      else if (Value.consume_front("/D")) // CMake takes this spelling on every system.
        Options.push_back("-D" + Value.str());
      else
        Options.push_back(Value.starts_with("-") ? Value.str() : "-D" + Value.str());
    }
  }
  return Options;
}

} // namespace memspace::project
