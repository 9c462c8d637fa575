// Reads a model file. docs/reference/models.schema.json describes the same keys for editors.

#include "Model/Document.h"
#include "Model/Library.h"
#include "Model/Vocabulary.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace::model {
namespace {

/// Keeps the first mistake and reads on, so that no caller has to test for one.
class LibraryReader {
public:
  LibraryReader(Library &Result, bool IsBuiltIn) : Result(Result), IsBuiltIn(IsBuiltIn) {}

  Error read(const Node &Root);

private:
  using Field = std::pair<StringRef, function_ref<void(const Node &)>>;

  void fail(const Node &At, const Twine &Message);
  void failUnknown(const Node &At, StringRef What, StringRef Word, ArrayRef<StringRef> Choices);
  ArrayRef<Node> items(const Node &From, Node::KindType Kind);
  /// Visits the fields of a map in the order in which they are given here.
  void fields(const Node &From, ArrayRef<Field> Known, ArrayRef<StringRef> Required = {});
  StringRef expand(const Node &At, StringRef Text);
  StringRef text(const Node &From);
  SmallVector<StringRef> words(const Node &From);
  Patterns patterns(const Node &At, StringRef Text);
  Patterns patterns(const Node &From) { return patterns(From, text(From)); }
  template <typename T, size_t N>
  T choice(const Node &At, StringRef Text, const Word<T> (&Words)[N]);

  void readMacros(const Node &From);
  void readFamily(const Node &From);
  void readRows(const Node &From, StringRef Common, Api Owner);
  void readGroup(const Node &From);
  std::vector<Step> readSteps(const Node &From);
  void readRule(const Node &From);
  void readAlgorithms(const Node &From);
  void readDefaults(const Node &From);
  void readTyped(const Node &From);
  void readPrototype(const Node &From);
  void readLike(const Node &From) { Result.Likes.emplace_back(From.Key, text(From)); }
  void readWord(const Node &From) { Result.Words[From.Key] = text(From); }
  void readRole(const Node &From) { Result.Roles[From.Key] = patterns(From); }
  void readAdvice(const Node &From) {
    Result.Advice.emplace_back(patterns(From, From.Key), text(From));
  }
  void readConstant(const Node &From);
  void readContracts(const Node &From);

  Library &Result;
  bool IsBuiltIn;
  DenseMap<StringRef, StringRef> Macros;
  size_t ExpandedBytes = 0;
  unsigned ProblemLine = 0;
  std::string Problem;
};

void LibraryReader::fail(const Node &At, const Twine &Message) {
  if (Problem.empty()) {
    ProblemLine = At.Line;
    Problem = Message.str();
  }
}

void LibraryReader::failUnknown(const Node &At, StringRef What, StringRef Word,
                                ArrayRef<StringRef> Choices) {
  if (Problem.empty())
    fail(At, describeUnknown(What, Word, Choices));
}

ArrayRef<Node> LibraryReader::items(const Node &From, Node::KindType Kind) {
  if (From.Kind == Kind)
    return From.Items;
  if (From.Kind != Node::Scalar || !From.Text.empty())
    fail(From, (Kind == Node::Map ? "expected lines such as 'key: value'"
                                  : "expected a list, with '- ' before each item") +
                   (From.Key.empty() ? "" : (" under '" + From.Key + "'").str()));
  return {};
}

void LibraryReader::fields(const Node &From, ArrayRef<Field> Known, ArrayRef<StringRef> Required) {
  const ArrayRef<Node> Given = items(From, Node::Map);
  const SmallVector<StringRef> Keys(make_first_range(Known));
  for (const Node &Each : Given)
    if (!is_contained(Keys, Each.Key))
      failUnknown(Each, "key", Each.Key, Keys);
  for (const auto &[Key, Read] : Known) {
    const Node *Found = find_if(Given, [Key = Key](const Node &Each) { return Each.Key == Key; });
    if (Found != Given.end())
      Read(*Found);
    else if (is_contained(Required, Key))
      fail(From, "the key '" + Key + "' is missing");
  }
}

StringRef LibraryReader::expand(const Node &At, StringRef Text) {
  if (!Text.contains('$') || !Problem.empty())
    return Text;
  std::string Expanded;
  for (size_t Sign = Text.find('$'); Sign != StringRef::npos; Sign = Text.find('$')) {
    const StringRef Name =
        Text.drop_front(Sign + 1).take_while([](char C) { return isAlnum(C) || C == '-'; });
    if (!Macros.contains(Name))
      fail(At, "'$" + Name + "' is not among the 'macros'");
    ExpandedBytes += Macros.lookup(Name).size();
    if (ExpandedBytes > MaxModelBytes) {
      fail(At, "the macros expand to more than " + Twine(MaxModelBytes >> 20) + " MiB");
      return "";
    }
    Expanded += (Text.take_front(Sign) + Macros.lookup(Name)).str();
    Text = Text.drop_front(Sign + 1 + Name.size());
  }
  return Result.Strings.save(Expanded + Text);
}

StringRef LibraryReader::text(const Node &From) {
  if (From.Kind != Node::Scalar)
    fail(From, "expected text; put it in quotes if it starts with '[' or '{', or holds ': '");
  return expand(From, From.Text);
}

SmallVector<StringRef> LibraryReader::words(const Node &From) {
  SmallVector<StringRef> Words;
  SplitString(text(From), Words);
  return Words;
}

Patterns LibraryReader::patterns(const Node &At, StringRef Text) {
  Patterns Parsed;
  if (Error Failure = Patterns::parse(Text, Result.Strings).moveInto(Parsed))
    fail(At, toString(std::move(Failure)));
  else if (Parsed.empty())
    fail(At, "expected a name or a pattern");
  return Parsed;
}

template <typename T, size_t N>
T LibraryReader::choice(const Node &At, StringRef Text, const Word<T> (&Words)[N]) {
  if (const Word<T> *Found = findWord(Words, Text))
    return Found->Meaning;
  failUnknown(At, "word", Text, spellings(Words));
  return Words[0].Meaning;
}

void LibraryReader::readMacros(const Node &From) {
  for (const Node &Each : items(From, Node::Map)) {
    const StringRef Text = text(Each);
    Macros[Each.Key] = Text;
  }
}

void LibraryReader::readFamily(const Node &From) {
  constexpr Word<bool> Kinds[] = {{"pointer", false}, {"integer", true}};
  Family &Made = Result.Families.emplace_back();
  Made.Name = Made.Release = From.Key;
  fields(From, {{"release", [&](const Node &N) { Made.Release = text(N); }},
                {"also", [&](const Node &N) { Made.Others = words(N); }},
                {"takes", [&](const Node &N) { Made.TakesInteger = choice(N, text(N), Kinds); }}});
}

void LibraryReader::readRows(const Node &From, StringRef Common, Api Owner) {
  for (const Node &Each : items(From, Node::Map)) {
    const unsigned Index = Result.Rows.size();
    Result.Rows.push_back({expand(Each, Each.Key), text(Each), Common, Owner, Each.Line});
    for (const StringRef Name : splitPrototype(Result.Rows.back().Prototype).names())
      if (isPattern(Name))
        Result.RowsByPattern.emplace_back(patterns(Each, Name), Index);
      else
        Result.RowsByName[Name].push_back(Index);
  }
}

void LibraryReader::readGroup(const Node &From) {
  Api Owner = Result.Api;
  StringRef Common;
  fields(From,
         {{"api", [&](const Node &N) { Owner = choice(N, text(N), ApiWords); }},
          {"common", [&](const Node &N) { Common = text(N); }},
          {"functions", [&](const Node &N) { readRows(N, Common, Owner); }}},
         {"functions"});
}

std::vector<Step> LibraryReader::readSteps(const Node &From) {
  constexpr Word<Step::TypeFilter> Types[] = {{"any", Step::AnyType},
                                              {"pointer", Step::Pointer},
                                              {"writable-pointer", Step::WritablePointer},
                                              {"plain-pointer", Step::PlainPointer},
                                              {"pointer-array", Step::PointerArray}};
  std::vector<Step> Steps;
  for (const Node &Each : items(From, Node::List)) {
    Step &Made = Steps.emplace_back();
    const auto ReadOthers = [&](const Node &N) {
      Made.ForOthers = true;
      Made.Type = choice(N, text(N), Types);
    };
    const auto ReadEffects = [&](const Node &N) {
      Made.Effects = text(N);
      Made.Line = N.Line;
    };
    fields(Each,
           {{"functions", [&](const Node &N) { Made.Functions = patterns(N); }},
            {"with", [&](const Node &N) { Made.With = patterns(N); }},
            {"without", [&](const Node &N) { Made.Without = patterns(N); }},
            {"parameters", [&](const Node &N) { Made.Parameters = patterns(N); }},
            {"type", [&](const Node &N) { Made.Type = choice(N, text(N), Types); }},
            {"others", ReadOthers},
            {"effects", ReadEffects}},
           {"effects"});
  }
  return Steps;
}

void LibraryReader::readRule(const Node &From) {
  Rule &Made = Result.Rules.emplace_back();
  fields(From,
         {{"functions", [&](const Node &N) { Made.Functions = patterns(N); }},
          {"without-data", [&](const Node &N) { Made.WithoutData = patterns(N); }},
          {"steps", [&](const Node &N) { Made.Steps = readSteps(N); }}},
         {"functions", "steps"});
}

void LibraryReader::readAlgorithms(const Node &From) {
  AlgorithmTable &Made = Result.Algorithms;
  const auto ReadShapes = [&](const Node &Shapes) {
    for (const Node &Each : items(Shapes, Node::Map)) {
      if (Each.Key.find_first_not_of("rwu-. ") != StringRef::npos)
        fail(Each, "a shape is made of 'r', 'w', 'u', '-' and '.'");
      for (const StringRef Name : words(Each))
        Made.Shapes[Name] = Each.Key;
    }
  };
  fields(From,
         {{"host-prefix", [&](const Node &N) { Made.HostPrefix = text(N); }},
          {"gpu-prefix", [&](const Node &N) { Made.GpuPrefix = text(N); }},
          {"policies", [&](const Node &N) { Made.Policies = patterns(N); }},
          {"queued", [&](const Node &N) { Made.Queued = patterns(N); }},
          {"shapes", ReadShapes}},
         {"policies", "shapes"});
}

void LibraryReader::readDefaults(const Node &From) {
  for (const Node &Each : items(From, Node::Map))
    for (const StringRef Owner : split(Each.Key, ' '))
      Result.Defaults.emplace_back(choice(Each, Owner, ApiWords), Rule{{}, {}, readSteps(Each)});
}

void LibraryReader::readTyped(const Node &From) {
  std::vector<TypedArgument> Arguments;
  for (const Node &Each : items(From, Node::Map)) {
    TypedArgument &Made = Arguments.emplace_back();
    if (Each.Key.getAsInteger(10, Made.Index))
      fail(Each, "expected the number of an argument");
    for (const StringRef Name : words(Each))
      if (Name != "any")
        Made.Spaces.push_back(choice(Each, Name, SpaceWords));
  }
  Result.Typed.emplace_back(patterns(From, From.Key), std::move(Arguments));
}

void LibraryReader::readPrototype(const Node &From) {
  const StringRef Text = text(From), Names = Text.split('(').first;
  if (Names == Text || !Text.ends_with(")"))
    fail(From, "expected a prototype, as in 'name(handle, _, const x, y)'");
  Result.Prototypes.emplace_back(patterns(From, Names), Text.drop_front(Names.size()));
}

void LibraryReader::readConstant(const Node &From) {
  for (const StringRef Name : split(From.Key, ' '))
    if (text(From).getAsInteger(0, Result.Constants[Name]))
      fail(From, "expected an integer");
}

void LibraryReader::readContracts(const Node &From) {
  Node Rows = From;
  for (Node &Each : Rows.Items)
    Each.Key = Result.Strings.save(ContractPrefix + Each.Key);
  readRows(Rows, "inputs", Api::Library);
}

Error LibraryReader::read(const Node &Root) {
  const auto ForEach = [&](Node::KindType Kind, void (LibraryReader::*Read)(const Node &)) {
    return [this, Kind, Read](const Node &N) {
      for (const Node &Each : items(N, Kind))
        (this->*Read)(Each);
    };
  };
  if (!IsBuiltIn)
    for (const Node &Each : Root.Items)
      if (is_contained({"words", "roles", "advice", "constants", "contracts", "typed", "defaults"},
                       Each.Key))
        fail(Each, "only a built-in model has '" + Each.Key + "'");
  StringRef Common;
  fields(Root,
         {{"macros", [&](const Node &N) { readMacros(N); }},
          {"library", [&](const Node &N) { Result.Name = text(N); }},
          {"api", [&](const Node &N) { Result.Api = choice(N, text(N), ApiWords); }},
          {"prefixes", [&](const Node &N) { Result.Prefixes = words(N); }},
          {"optional-prefixes", [&](const Node &N) { Result.OptionalPrefixes = words(N); }},
          {"suffixes", [&](const Node &N) { Result.Suffixes = words(N); }},
          {"unlisted", [&](const Node &N) { Result.Unlisted = patterns(N); }},
          {"families", ForEach(Node::Map, &LibraryReader::readFamily)},
          {"words", ForEach(Node::Map, &LibraryReader::readWord)},
          {"roles", ForEach(Node::Map, &LibraryReader::readRole)},
          {"advice", ForEach(Node::Map, &LibraryReader::readAdvice)},
          {"constants", ForEach(Node::Map, &LibraryReader::readConstant)},
          {"like", ForEach(Node::Map, &LibraryReader::readLike)},
          {"prototypes", ForEach(Node::List, &LibraryReader::readPrototype)},
          {"common", [&](const Node &N) { Common = text(N); }},
          {"functions", [&](const Node &N) { readRows(N, Common, Result.Api); }},
          {"contracts", [&](const Node &N) { readContracts(N); }},
          {"groups", ForEach(Node::List, &LibraryReader::readGroup)},
          {"rules", ForEach(Node::List, &LibraryReader::readRule)},
          {"algorithms", [&](const Node &N) { readAlgorithms(N); }},
          {"typed", ForEach(Node::Map, &LibraryReader::readTyped)},
          {"defaults", [&](const Node &N) { readDefaults(N); }}},
         {"library"});
  return Problem.empty() ? Error::success() : errorAt(Result.File, ProblemLine, Problem);
}

} // namespace

Expected<std::unique_ptr<Library>> readLibrary(StringRef File, StringRef Text, bool IsBuiltIn) {
  auto Result = std::make_unique<Library>();
  Result->File = Result->Strings.save(File);
  Expected<Node> Root = parseDocument(File, Text, Result->Strings);
  if (!Root)
    return Root.takeError();
  if (Error Problem = LibraryReader(*Result, IsBuiltIn).read(*Root))
    return Problem;
  return Result;
}

} // namespace memspace::model
