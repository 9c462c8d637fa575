#include "Config/TidyFile.h"
#include "Support/Decoding.h"
#include "Support/NearestName.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace memspace::config {
namespace {

constexpr StringLiteral UsedSettings[] = {
    "Checks",    "WarningsAsErrors", "HeaderFilterRegex",   "ExcludeHeaderFilterRegex",
    "ExtraArgs", "ExtraArgsBefore",  "InheritParentConfig", "CheckOptions"};

/// The first node that lies deeper than any setting needs. LLVM's parser recurses to skip one.
const yaml::Node *findTooDeep(yaml::Node *Root, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 32;
  if (Depth > MaxDepth)
    return Root;
  if (auto *List = dyn_cast_or_null<yaml::SequenceNode>(Root))
    for (yaml::Node &Item : *List)
      if (const yaml::Node *Found = findTooDeep(&Item, Depth + 1))
        return Found;
  if (auto *Map = dyn_cast_or_null<yaml::MappingNode>(Root))
    for (yaml::KeyValueNode &Pair : *Map) {
      if (const yaml::Node *Found = findTooDeep(Pair.getKey(), Depth + 1))
        return Found;
      if (const yaml::Node *Found = findTooDeep(Pair.getValue(), Depth + 1))
        return Found;
    }
  return nullptr;
}

class TidyFileParser {
public:
  TidyFileParser(StringRef Text, StringRef Path, const Catalog &Known)
      : Text(Text), Path(Path), Known(Known) {}

  Expected<TidyFile> parse() && {
    checkDepth();
    if (Problem.empty())
      blankUnusedSettings();
    const auto Record = [this](const SMDiagnostic &Problem) { fail(Problem); };
    if (Problem.empty())
      if (auto Parsed = clang::tidy::parseConfigurationWithDiags({Used, Path}, Record))
        validate(std::move(*Parsed));
    if (!Problem.empty())
      return createStringError(Problem);
    return std::move(File);
  }

private:
  void fail(size_t Line, const Twine &Message) {
    if (Problem.empty())
      Problem = (Path + ":" + Twine(Line) + ": " + Message).str();
  }
  void fail(const SMDiagnostic &Yaml) {
    fail(Yaml.getLineNo(), "invalid YAML: " + Yaml.getMessage());
  }
  void check(size_t Offset, Error Failure) {
    if (Failure)
      fail(Text.take_front(Offset).count('\n') + 1, toString(std::move(Failure)));
  }

  void checkDepth() {
    SourceMgr Manager;
    // The next pass reports them, in their order among the other mistakes.
    Manager.setDiagHandler([](const SMDiagnostic &, void *) {});
    yaml::Stream Stream(Text, Manager, /*ShowColors=*/false);
    if (const yaml::Node *Deep = findTooDeep(Stream.begin()->getRoot())) {
      const SMLoc Start = Deep->getSourceRange().Start;
      fail(Manager.FindBufferContainingLoc(Start) != 0 ? Manager.FindLineNumber(Start) : 1,
           "this is nested too deeply");
    }
  }

  /// Blanks the settings that we do not use, and empty ones. clang-tidy refuses a setting that its
  /// own version lacks, and projects keep files that were written for older and newer ones.
  void blankUnusedSettings() {
    SourceMgr Manager;
    Manager.setDiagHandler([](const SMDiagnostic &Yaml,
                              void *Self) { static_cast<TidyFileParser *>(Self)->fail(Yaml); },
                           this);
    yaml::Stream Stream(Text, Manager, /*ShowColors=*/false);
    yaml::Node *Root = Stream.begin()->getRoot();
    auto *Settings = dyn_cast_or_null<yaml::MappingNode>(Root);
    if (!Settings) {
      if (!isa_and_nonnull<yaml::NullNode>(Root))
        fail(1, "expected settings such as 'Checks: memspace-*'");
      return;
    }

    Used = Text.str();
    size_t End = Text.size();
    for (yaml::KeyValueNode &Setting : *Settings) {
      const auto [Name, Start] = keyOf(Setting);
      if (followsBrace(Start))
        End = std::min(Text.rfind('}'), End);
      Places[Name] = Start;
      mark(Start, isUsed(Name) && !isa_and_nonnull<yaml::NullNode>(Setting.getValue()));
      if (auto *Options = dyn_cast_or_null<yaml::MappingNode>(Setting.getValue());
          Options && Name == "CheckOptions" && !keepOurOptions(*Options))
        Unused = Start;
    }
    mark(End, true);
  }

  /// Whether any is left.
  bool keepOurOptions(yaml::MappingNode &Options) {
    bool IsBraced = false, KeptAny = false;
    for (yaml::KeyValueNode &Option : Options) {
      const auto [Name, Start] = keyOf(Option);
      IsBraced |= followsBrace(Start);
      const bool IsEmpty = isa_and_nonnull<yaml::NullNode>(Option.getValue());
      if (namesMemspace(Name)) {
        Places[Name] = Start;
        if (IsEmpty)
          check(Start, addOption(Name, ""));
      }
      const bool Keeps = IsBraced || (namesMemspace(Name) && !IsEmpty);
      mark(Start, Keeps);
      KeptAny |= Keeps;
    }
    return KeptAny;
  }

  std::pair<std::string, size_t> keyOf(yaml::KeyValueNode &Pair) {
    auto *Key = dyn_cast_or_null<yaml::ScalarNode>(Pair.getKey());
    if (!Key)
      return {"", Text.size()};
    SmallString<32> Storage;
    const StringRef Name = Key->getValue(Storage);
    const size_t Start = Key->getRawValue().data() - Text.data();
    // It would run into the next key, and pass for another tool's.
    if (Name.contains(':') && any_of(Name, isSpace))
      check(Start, createStringError("a plain blank must follow the colon of a key"));
    return {Name.str(), Start};
  }

  bool followsBrace(size_t Offset) const { return Text.take_front(Offset).rtrim().ends_with("{"); }

  /// Says whether the text from Offset up to the next mark is kept.
  void mark(size_t Offset, bool Keeps) {
    for (; Unused < Offset; ++Unused)
      Used[Unused] = Used[Unused] == '\n' || Used[Unused] == '\r' ? Used[Unused] : ' ';
    Unused = Keeps ? StringRef::npos : Offset;
  }

  bool isUsed(StringRef Setting) {
    if (is_contained(UsedSettings, Setting))
      return true;
    for (const StringRef Name : UsedSettings)
      if (Name.edit_distance_insensitive(Setting, true, 2) <= 2)
        check(Places[Setting], unknownName("setting", Setting, Name));
    return false;
  }

  void validate(ClangTidyOptions Parsed) {
    File.Path = Path.str();
    const ClangTidyOptions::OptionMap Given = std::exchange(Parsed.CheckOptions, {});
    Parsed.CheckOptions = std::move(File.Options.CheckOptions);
    File.Options = std::move(Parsed);
    validateList("Checks", File.Options.Checks.value_or(""));
    validateList("WarningsAsErrors", File.Options.WarningsAsErrors.value_or(""));
    for (const auto &[Key, Option] : Given)
      if (namesMemspace(Key))
        check(Places.contains(Key) ? Places[Key] : Text.find(Key), addOption(Key, Option.Value));
  }

  void validateList(StringRef Setting, StringRef Checks) {
    File.NamesMemspace |= listsMemspace(Checks);
    check(Places[Setting], validateChecks(Checks, Known, /*AllowOtherTools=*/true));
  }

  Error addOption(StringRef Key, StringRef Value) {
    File.NamesMemspace = true;
    Expected<OptionValue> Read = Known.readOption(Key, Value);
    if (!Read)
      return Read.takeError();
    File.Options.CheckOptions[Key].Value = Read->Text;
    return Read->Option->Type == OptionInfo::Paths ? addExclusions(Read->Text) : Error::success();
  }

  Error addExclusions(StringRef List) {
    SmallVector<StringRef> Patterns;
    SplitString(List, Patterns, ";\n");
    for (const StringRef Pattern : Patterns)
      if (!Pattern.trim().empty())
        if (Error Failure = PathGlob::create(Pattern.trim(), sys::path::parent_path(Path))
                                .moveInto(File.Excluded.emplace_back()))
          return Failure;
    return Error::success();
  }

  StringRef Text;
  StringRef Path;
  const Catalog &Known;
  std::string Used; ///< What clang-tidy is given.
  size_t Unused = StringRef::npos;
  StringMap<size_t> Places; ///< The offset of each setting and option.
  TidyFile File;
  std::string Problem; ///< The first one.
};

} // namespace

Expected<TidyFile> parseTidyFile(StringRef Text, StringRef Path, const Catalog &Known) {
  return TidyFileParser(Text, Path, Known).parse();
}

Expected<TidyFile> readTidyFile(StringRef Path, const Catalog &Known) {
  Expected<std::string> Text = readTextFile(Path, SettingsMebibytes);
  if (!Text)
    return createStringError("cannot read '" + Path + "': " + toString(Text.takeError()));
  return parseTidyFile(*Text, Path, Known);
}

} // namespace memspace::config
