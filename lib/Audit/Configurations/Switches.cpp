#include "Audit/Configurations/Switches.h"
#include "Support/Paths.h"
#include "Workspace/SourceScan.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::project {

/// The search tries each set of up to MostChanges among this many options, with these many values.
constexpr size_t MostOptions = 10, MostValues = 6;
constexpr unsigned MostChanges = 3;
/// Macros that are defined through one another, and headers that are included through one another.
constexpr unsigned DeepestMacro = 32, DeepestInclude = 4;

/// Setting such a macro would not bring the compiler, system or header that it stands for.
static bool describesPlatform(StringRef Macro) {
  static constexpr StringLiteral Prefixes =
      "__CUDA_ARCH __CUDACC __CUDA__ __NVCC __NVCOMPILER __HIP __SYCL __OPENCL __clang __GNU "
      "__INTEL __PGI _MSC _WIN __WIN WIN32 WIN64 _M_ __MINGW __CYGWIN __APPLE __MACH __ANDROID "
      "__QNX _QNX __linux __unix __FreeBSD __arm __aarch64 __ARM __powerpc __ppc __x86 __i386 "
      "__AVX __SSE __cplusplus __cpp_ __STDC __has_ _OPENMP _OPENACC __MEMSPACE "
      "__OPTIMIZE __EXCEPTIONS __GXX __FAST_MATH __FINITE_MATH __NO_INLINE __SANITIZE _REENTRANT "
      "__CHAR_UNSIGNED __PIC __LP64 _LP64 __BIG_ENDIAN";
  const StringRef Stem = Macro.rtrim('_');
  const bool IsGuard = (Stem.ends_with("_H") || Stem.ends_with("_HPP")) && !Macro.contains("HAVE_");
  return IsGuard || configuresSystemHeaders(Macro) ||
         any_of(split(Prefixes, ' '), [Macro](StringRef Each) { return Macro.starts_with(Each); });
}

static bool isPlain(const census::MacroDefinition &Text) {
  return !Text.IsUndef && !Text.TakesArguments && !Text.IsHeaderGuard;
}

/// Visits each condition that a goal depends on, with the value that it must have.
static void forEachCondition(const Goal &Wanted,
                             function_ref<void(ArrayRef<StringRef>, bool)> Visit) {
  for (const auto &[Scan, Innermost] : Wanted)
    for (uint32_t Level = Innermost; Level != 0; Level = Scan->Groups[Level - 1].Outer)
      for (uint32_t Group = Level; Group != 0; Group = Scan->Groups[Group - 1].Previous)
        if (const census::Conditional &Each = Scan->Groups[Group - 1]; Each.IsGuard)
          Visit({"1"}, Group == Level);
        else if (!Each.IsElse)
          Visit(Each.Condition, Group == Level);
}

std::string describe(const Settings &Chosen) {
  std::string Text;
  for (const auto &[Index, Each] : enumerate(Chosen)) {
    const auto &[Macro, Value] = Each;
    if (Index != 0)
      Text += Index + 1 == Chosen.size() ? " and " : ", ";
    Text += Macro + " is " + (!Value ? "not defined" : *Value == 1 ? "defined" : itostr(*Value));
  }
  return Text;
}

/// The macros' values under one choice of settings.
class Switches::Evaluation {
public:
  Evaluation(const Switches &Project, const Settings &Chosen) : Project(Project), Chosen(Chosen) {}

  ConditionValue valueOf(ArrayRef<StringRef> Tokens) {
    return evaluateCondition(Tokens, [this](StringRef Macro) { return stateOf(Macro); });
  }

  /// Nothing if that depends on what is not known.
  std::optional<bool> compiles(const Goal &Wanted) {
    bool IsOff = false, IsKnown = true;
    forEachCondition(Wanted, [&](ArrayRef<StringRef> Condition, bool Needed) {
      const ConditionValue Value = valueOf(Condition);
      IsKnown &= Value.has_value();
      IsOff |= Value && (*Value != 0) != Needed;
    });
    return IsOff || IsKnown ? std::optional(!IsOff) : std::nullopt;
  }

private:
  MacroState stateOf(StringRef Macro) {
    if (const auto Set = Chosen.find(Macro.str()); Set != Chosen.end())
      return {Set->second.has_value(), Set->second.value_or(0)};
    if (const auto Given = Project.Final.find(Macro); Given != Project.Final.end())
      return Given->second;
    const auto Written = Project.Definitions.find(Macro);
    if (Written == Project.Definitions.end() || Depth == DeepestMacro)
      return {};
    // The conditions around its own definitions find it undefined.
    if (const auto [Entry, IsNew] = Known.try_emplace(Macro); !IsNew)
      return Entry->second;
    ++Depth;
    MacroState State;
    for (const auto &[Text, Where] : Written->second)
      if (compiles(Where).value_or(true))
        State = Text->IsUndef ? MacroState() : MacroState{true, valueOf(Text->Body)};
    --Depth;
    return Known[Macro] = State;
  }

  const Switches &Project;
  const Settings &Chosen;
  StringMap<MacroState> Known;
  unsigned Depth = 0;
};

Switches::Switches(const Workspace &Space, const LoadedProject &Project, ArrayRef<size_t> Members,
                   census::ScannedFiles &Texts, ArrayRef<census::SystemMacro> Fixed)
    : Texts(Texts) {
  for (const auto &[Macro, Value] : Fixed)
    Final[Macro] = {true, integerLiteral(Value)};
  std::vector<std::string> Reached;
  std::multimap<StringRef, StringRef> Unread;
  for (const size_t Member : Members) {
    const Unit &Source = Space.Units[Member];
    const census::Survey &Seen = Project.Units[Member]->Seen;
    for (const auto &[Macro, Value] : Seen.SystemMacros)
      Final[Macro] = {true, integerLiteral(Value)};
    for (const StringRef Flag : Source.Flags.Macros) {
      const auto [Macro, Value] = Flag.drop_front(2).split('=');
      Final[Macro] = Flag.starts_with("-U")
                         ? MacroState()
                         : MacroState{true, Flag.contains('=') ? integerLiteral(Value) : 1};
    }
    for (const census::Inclusion &Pass : Seen.Inclusions)
      if (std::string Path = relocate(Pass.File, sys::path::parent_path(Source.Path));
          Entries.try_emplace(Path).second)
        Reached.push_back(std::move(Path));
    for (const StringRef Header : Source.Headers)
      Unread.emplace(sys::path::filename(Header), Header);
  }

  // A header that was not read is behind the conditions of the first #include that names it.
  for (unsigned Depth = 0; Depth <= DeepestInclude; ++Depth) {
    for (const std::string &Path : std::exchange(Reached, {})) {
      const census::TextScan &Scan = Texts.scan(Path);
      for (const census::MacroDefinition &Each : Scan.Definitions)
        Definitions[Each.Name].push_back({&Each, within(Path, Each.Group)});
      for (const uint32_t Group : Scan.Refusals)
        Refusals.push_back(within(Path, Group));
      for (const auto &[Name, Group] : Scan.Includes)
        for (const auto &Header : make_range(Unread.equal_range(sys::path::filename(Name))))
          if (Entries.try_emplace(Header.second, within(Path, Group)).second)
            Reached.push_back(Header.second.str());
    }
  }
  const Settings AsGiven;
  Evaluation Given(*this, AsGiven);
  erase_if(Refusals, [&](const Goal &Each) { return Given.compiles(Each).value_or(true); });
}

Goal Switches::within(StringRef Path, uint32_t Group) const {
  Goal Wanted = Entries.lookup(Path);
  if (Group != 0)
    Wanted.emplace_back(&Texts.scan(Path), Group);
  return Wanted;
}

Goal Switches::goalAt(const Location &Where) const {
  const std::optional<size_t> Offset =
      Where.Line == 0 ? std::nullopt : Texts.source(Where.File).offset(Where);
  return Offset ? within(Where.File, Texts.scan(Where.File).groupAt(*Offset)) : Goal();
}

bool Switches::isOption(StringRef Macro) const {
  // While it is being decided, it is none.
  if (const auto [Entry, IsNew] = IsOption.try_emplace(Macro, false); !IsNew)
    return Entry->second;
  if (Final.contains(Macro) || describesPlatform(Macro))
    return false;
  const Settings AsGiven;
  const auto IsFree = [&](const Definition &Each) {
    return isPlain(*Each.Text) && Evaluation(*this, AsGiven).compiles(Each.Where).value_or(true) &&
           optionsOf(Each.Where).empty();
  };
  const auto Written = Definitions.find(Macro);
  const bool Result = Written == Definitions.end() || all_of(Written->second, IsFree);
  return IsOption[Macro] = Result;
}

/// It is an option inside the one group that both defines and tests it.
bool Switches::isLocalOption(StringRef Macro, const Goal &Wanted) const {
  const auto Written = Definitions.find(Macro);
  if (Written == Definitions.end() || Written->second.size() != 1 || Wanted.empty() ||
      Final.contains(Macro) || describesPlatform(Macro))
    return false;
  const auto &[Text, Where] = Written->second.front();
  const auto [Scan, Innermost] = Wanted.back();
  if (!isPlain(*Text) || Where.empty() || Where.back().first != Scan)
    return false;
  for (uint32_t Group = Innermost; Group != 0; Group = Scan->Groups[Group - 1].Outer)
    if (Group == Text->Group)
      return true;
  return false;
}

void Switches::collect(const Goal &Wanted, Choices &Found, std::set<StringRef> &Seen) const {
  const Settings AsGiven;
  const auto Compares = [](StringRef Token) {
    return is_contained({"==", "!=", "<", ">", "<=", ">="}, Token);
  };
  forEachCondition(Wanted, [&](ArrayRef<StringRef> Tokens, bool /*Needed*/) {
    // Empty beyond either end.
    const auto At = [&](size_t Index) { return Index < Tokens.size() ? Tokens[Index] : ""; };
    for (size_t Index = 0; Index < Tokens.size(); ++Index) {
      const StringRef Macro = Tokens[Index];
      // In `MODE == FAST` the second name is a constant.
      if (!isMacroName(Macro) || At(Index + 1) == "(" ||
          (Compares(At(Index - 1)) && isMacroName(At(Index - 2))))
        continue;
      if (!isOption(Macro) && !isLocalOption(Macro, Wanted)) {
        if (const auto Written = Definitions.find(Macro);
            Written != Definitions.end() && !Final.contains(Macro) && Seen.size() < DeepestMacro &&
            Seen.insert(Macro).second)
          for (const Definition &Each : Written->second)
            collect(Each.Where, Found, Seen);
        continue;
      }
      std::vector<std::optional<int64_t>> &Values = Found[Macro.str()];
      const auto Add = [&](std::optional<int64_t> Value) {
        if (Values.size() < MostValues && !is_contained(Values, Value))
          Values.push_back(Value);
      };
      if (Compares(At(Index + 1)) || Compares(At(Index - 1))) {
        const StringRef Other = At(Compares(At(Index + 1)) ? Index + 2 : Index - 2);
        const auto Bound =
            static_cast<int32_t>(Evaluation(*this, AsGiven).valueOf(Other).value_or(0));
        for (const int64_t Step : {0, 1, -1})
          Add(Bound + Step);
      } else {
        const bool AsksIfDefined = At(At(Index - 1) == "(" ? Index - 2 : Index - 1) == "defined";
        Add(1);
        Add(AsksIfDefined ? std::nullopt : std::optional<int64_t>(0));
      }
    }
  });
}

std::set<std::string> Switches::optionsOf(const Goal &Wanted) const {
  Choices Found;
  std::set<StringRef> Seen;
  collect(Wanted, Found, Seen);
  const auto Names = make_first_range(Found);
  return {Names.begin(), Names.end()};
}

std::optional<bool> Switches::reaches(const Settings &Chosen, const Goal &Wanted) const {
  Evaluation Values(*this, Chosen);
  if (any_of(Refusals, [&](const Goal &Each) { return Values.compiles(Each).value_or(false); }))
    return false;
  return Values.compiles(Wanted);
}

bool Switches::search(const Goal &Wanted, Choices::const_iterator Next, Choices::const_iterator End,
                      unsigned Changes, bool MayBeUnknown, Settings &Chosen) const {
  if (Changes == 0)
    return reaches(Chosen, Wanted).value_or(MayBeUnknown);
  for (; Next != End; Chosen.erase(Next++->first))
    for (const std::optional<int64_t> Value : Next->second) {
      Chosen[Next->first] = Value;
      if (search(Wanted, std::next(Next), End, Changes - 1, MayBeUnknown, Chosen))
        return true;
    }
  return false;
}

std::optional<Settings> Switches::solve(const Goal &Wanted) const {
  Settings Chosen;
  const std::optional<bool> AsGiven = reaches(Chosen, Wanted);
  if (AsGiven.value_or(false))
    return std::nullopt;
  Choices Found;
  std::set<StringRef> Seen;
  collect(Wanted, Found, Seen);
  // An #error may ask for one option to be off when another is on.
  for (const Goal &Each : Refusals)
    if (any_of(optionsOf(Each), [&](const std::string &Name) { return Found.count(Name) != 0; }))
      collect(Each, Found, Seen);
  const auto End =
      std::next(Found.begin(), static_cast<ptrdiff_t>(std::min(Found.size(), MostOptions)));
  // What is not known may be taken to hold, unless it is why the goal is off.
  for (const bool MayBeUnknown : {false, AsGiven.has_value()})
    for (unsigned Changes = 1; Changes <= MostChanges; ++Changes)
      if (search(Wanted, Found.begin(), End, Changes, MayBeUnknown, Chosen))
        return Chosen;
  return std::nullopt;
}

} // namespace memspace::project
