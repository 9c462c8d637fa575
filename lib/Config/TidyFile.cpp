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

class TidyFileParser {
public:
  TidyFileParser(StringRef Text, StringRef Path, const Catalog &Known)
      : Text(Text), Path(Path), Known(Known) {}

  Expected<TidyFile> parse() && {
    const std::string Used = keepUsedSettings();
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

  /// The text with other settings, and empty ones, blanked. clang-tidy refuses a setting that its
  /// own version lacks, and projects keep files that were written for older and newer ones.
  std::string keepUsedSettings() {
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
      return "";
    }

    const auto OffsetOf = [&](yaml::Node *Node) -> size_t {
      return Node->getSourceRange().Start.getPointer() - Text.data();
    };
    std::string Used = Text.str();
    size_t Unused = StringRef::npos;
    const auto BlankUpTo = [&](size_t End) {
      for (; Unused < End; ++Unused)
        Used[Unused] = Used[Unused] == '\n' ? '\n' : ' ';
    };
    size_t End = Text.size();
    for (yaml::KeyValueNode &Setting : *Settings) {
      auto *Key = dyn_cast_or_null<yaml::ScalarNode>(Setting.getKey());
      if (!Key)
        continue;
      const size_t Start = OffsetOf(Key);
      if (Text.take_front(Start).rtrim().ends_with("{"))
        End = std::min(Text.rfind('}'), End);
      BlankUpTo(Start);
      SmallString<32> Storage;
      const StringRef Name = Key->getValue(Storage);
      Places[Name] = Start;
      const bool IsUsed = isUsed(Name) && !isa_and_nonnull<yaml::NullNode>(Setting.getValue());
      Unused = IsUsed ? StringRef::npos : Start;
    }
    BlankUpTo(End);
    return Used;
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
    File.Options = std::move(Parsed);
    validateList("Checks", File.Options.Checks.value_or(""));
    validateList("WarningsAsErrors", File.Options.WarningsAsErrors.value_or(""));
    for (const auto &[Key, Given] : std::exchange(File.Options.CheckOptions, {}))
      if (namesMemspace(Key))
        check(Text.find(Key, Places["CheckOptions"]), addOption(Key, Given.Value));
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
  StringMap<size_t> Places; ///< The offset of each setting.
  TidyFile File;
  std::string Problem; ///< The first one.
};

} // namespace

Expected<TidyFile> parseTidyFile(StringRef Text, StringRef Path, const Catalog &Known) {
  return TidyFileParser(Text, Path, Known).parse();
}

Expected<TidyFile> readTidyFile(StringRef Path, const Catalog &Known) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError("cannot read '" + Path + "': " + Buffer.getError().message());
  return parseTidyFile(decodeText((*Buffer)->getBuffer()), Path, Known);
}

} // namespace memspace::config
