#include "Config/TidyFile.h"
#include "Support/Decoding.h"
#include "Support/NearestName.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace memspace::report {

static std::optional<std::string> scalarText(yaml::Node *Node) {
  SmallString<128> Storage;
  if (auto *Scalar = dyn_cast_or_null<yaml::ScalarNode>(Node))
    return Scalar->getValue(Storage).str();
  if (auto *Block = dyn_cast_or_null<yaml::BlockScalarNode>(Node))
    return Block->getValue().str();
  if (isa_and_nonnull<yaml::NullNode>(Node))
    return "";
  return std::nullopt;
}

namespace {

class TidyFileParser {
public:
  TidyFileParser(StringRef Text, StringRef Path, const Catalog &Known)
      : Text(Text), Path(Path), Known(Known) {
    Manager.setDiagHandler(
        [](const SMDiagnostic &Diagnostic, void *Self) {
          static_cast<TidyFileParser *>(Self)->record(Diagnostic.getLineNo(),
                                                      "invalid YAML: " + Diagnostic.getMessage());
        },
        this);
  }

  Expected<TidyFile> parse() {
    yaml::Stream Stream(Text, Manager, /*ShowColors=*/false);
    yaml::Node *Root = Stream.begin()->getRoot();
    if (auto *Settings = dyn_cast_or_null<yaml::MappingNode>(Root))
      for (yaml::KeyValueNode &Setting : *Settings)
        readSetting(Setting);
    else if (!isa_and_nonnull<yaml::NullNode>(Root))
      record(1, "expected settings such as 'Checks: memspace-*'");
    if (!Problem.empty())
      return createStringError(Problem);
    return std::move(File);
  }

private:
  void record(int Line, const Twine &Message) {
    if (Problem.empty())
      Problem = (Path + ":" + Twine(Line) + ": " + Message).str();
  }
  void fail(const Twine &Message) {
    record(Place.isValid() ? static_cast<int>(Manager.FindLineNumber(Place)) : 1, Message);
  }
  void check(Error Failure) {
    if (Failure)
      fail(toString(std::move(Failure)));
  }

  std::string readKey(yaml::KeyValueNode &Pair) {
    yaml::Node *Key = Pair.getKey();
    if (isa_and_nonnull<yaml::ScalarNode>(Key))
      Place = Key->getSourceRange().Start;
    return scalarText(Key).value_or("");
  }

  std::string readText(yaml::Node *Node, StringRef Key) {
    std::optional<std::string> Value = scalarText(Node);
    if (!Value)
      fail("'" + Key + "' must be a single value");
    return Value.value_or("");
  }

  std::vector<std::string> readList(yaml::Node *Node, StringRef Key) {
    auto *Items = dyn_cast_or_null<yaml::SequenceNode>(Node);
    if (!Items)
      return {readText(Node, Key)};
    std::vector<std::string> List;
    for (yaml::Node &Item : *Items)
      List.push_back(readText(&Item, Key));
    return List;
  }

  CheckGlobs readGlobs(yaml::Node *Node, StringRef Key) {
    CheckGlobs Globs = splitCheckGlobs(join(readList(Node, Key), ","));
    check(validateCheckGlobs(Globs, Known, /*AllowOtherTools=*/true));
    return Globs;
  }

  std::string readRegex(yaml::Node *Node, StringRef Key) {
    std::string Pattern = readText(Node, Key);
    // clang-tidy takes an invalid one to match nothing, so other projects' files do hold them.
    if (std::string Reason; !Pattern.empty() && !Regex(Pattern).isValid(Reason))
      File.InvalidFilter = (Path + ": " + Key + " is not a regular expression: " + Reason).str();
    return Pattern;
  }

  void readSetting(yaml::KeyValueNode &Setting) {
    const std::string Key = readKey(Setting);
    yaml::Node *Value = Setting.getValue();
    if (Key == "Checks") {
      File.Checks = readGlobs(Value, Key);
    } else if (Key == "WarningsAsErrors") {
      File.WarningsAsErrors = readGlobs(Value, Key);
    } else if (Key == "HeaderFilterRegex") {
      File.HeaderFilter = readRegex(Value, Key);
    } else if (Key == "ExcludeHeaderFilterRegex") {
      File.ExcludeHeaderFilter = readRegex(Value, Key);
    } else if (Key == "ExtraArgsBefore") {
      File.FlagsBefore = readList(Value, Key);
    } else if (Key == "ExtraArgs") {
      File.FlagsAfter = readList(Value, Key);
    } else if (Key == "CheckOptions") {
      readOptions(Value);
    } else if (Key == "InheritParentConfig") {
      const std::optional<bool> Inherits = yaml::parseBool(readText(Value, Key));
      if (!Inherits)
        fail("'InheritParentConfig' must be true or false");
      File.InheritsParent = Inherits.value_or(false);
    } else {
      rejectIfMisspelt(Key);
    }
  }

  /// Other settings are clang-tidy's business, and each of its versions has more of them.
  void rejectIfMisspelt(StringRef Key) {
    for (const StringRef Name :
         {"Checks", "WarningsAsErrors", "HeaderFilterRegex", "CheckOptions",
          "ExcludeHeaderFilterRegex", "InheritParentConfig", "ExtraArgs", "ExtraArgsBefore"})
      if (Name.edit_distance_insensitive(Key, true, 2) <= 2)
        check(unknownName("setting", Key, Name));
  }

  /// Either `name: value`, or a list of `{key: name, value: value}`.
  void readOptions(yaml::Node *Node) {
    if (auto *Options = dyn_cast_or_null<yaml::MappingNode>(Node)) {
      for (yaml::KeyValueNode &Option : *Options) {
        const std::string Key = readKey(Option);
        addOption(Key, scalarText(Option.getValue()));
      }
    } else if (auto *Items = dyn_cast_or_null<yaml::SequenceNode>(Node)) {
      for (yaml::Node &Item : *Items)
        readListedOption(Item);
    } else if (!isa_and_nonnull<yaml::NullNode>(Node)) {
      fail("'CheckOptions' must map names to values");
    }
  }

  void readListedOption(yaml::Node &Item) {
    std::map<std::string, std::optional<std::string>> Fields;
    if (auto *Mapping = dyn_cast<yaml::MappingNode>(&Item)) {
      for (yaml::KeyValueNode &Field : *Mapping) {
        const std::string Name = readKey(Field);
        Fields[Name] = scalarText(Field.getValue());
      }
    }
    if (const std::optional<std::string> &Key = Fields["key"])
      addOption(*Key, Fields["value"]);
    else
      fail("each item of 'CheckOptions' needs a 'key' and a 'value'");
  }

  void addOption(const std::string &Key, const std::optional<std::string> &Value) {
    if (!CheckGlob{true, Key}.namesMemspace())
      return;
    if (!Value)
      return fail("'" + Key + "' must be a single value");
    Expected<OptionValue> Read = Known.readOption(Key, *Value);
    if (!Read)
      return check(Read.takeError());
    if (Read->Option->Type == OptionInfo::Paths)
      addExclusions(Read->Text);
    File.Options[Key] = Read->Text;
  }

  void addExclusions(StringRef List) {
    SmallVector<StringRef> Patterns;
    SplitString(List, Patterns, ";\n");
    for (const StringRef Pattern : Patterns) {
      if (Pattern.trim().empty())
        continue;
      if (Expected<PathGlob> Glob = PathGlob::create(Pattern.trim(), sys::path::parent_path(Path)))
        File.Excluded.push_back(std::move(*Glob));
      else
        check(Glob.takeError());
    }
  }

  StringRef Text;
  StringRef Path;
  const Catalog &Known;
  SourceMgr Manager;
  SMLoc Place; ///< The last key that was read.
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

} // namespace memspace::report
