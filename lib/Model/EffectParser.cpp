// Reads effects from text: the table's rows, annotations and the option memspace.Functions.

#include "Model/ApiTable.h"
#include "Model/Declarations.h"
#include "Model/Rules.h"
#include "Model/Vocabulary.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::SmallVector;
using llvm::StringRef;
using llvm::Twine;

namespace memspace::model {
namespace {

using WordList = SmallVector<StringRef, 16>;

/// No call has more arguments, and no structure that one takes is larger.
constexpr uint64_t MaxArgument = 255;
constexpr uint64_t MaxOffset = 1 << 20;

Error fail(const Twine &Message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), Message);
}

Error within(StringRef Context, Error Cause) {
  return fail("in '" + Context + "': " + llvm::toString(std::move(Cause)));
}

WordList splitWords(StringRef Text, StringRef Separators) {
  WordList Words;
  llvm::SplitString(Text, Words, Separators);
  return Words;
}

bool isIdentifier(StringRef Text) {
  return !Text.empty() && !llvm::isDigit(Text.front()) &&
         llvm::all_of(Text, [](char C) { return llvm::isAlnum(C) || C == '_'; });
}

bool isFunctionName(StringRef Text) {
  WordList Parts;
  Text.split(Parts, "::");
  StringRef Last = Parts.pop_back_val();
  Last.consume_front("~");
  return llvm::all_of(Parts, isIdentifier) && (isIdentifier(Last) || Last.starts_with("operator"));
}

Error unknownWord(StringRef What, StringRef Text, ArrayRef<StringRef> Choices) {
  return fail(describeUnknown(What, Text, Choices));
}

template <typename T, size_t N>
Error parseWord(const Word<T> (&Words)[N], StringRef What, StringRef Text, T &Result) {
  const Word<T> *Found = findWord(Words, Text);
  if (!Found)
    return unknownWord(What, Text, spellings(Words));
  Result = Found->Meaning;
  return Error::success();
}

/// Whether a function with no GPU work in it could have this effect.
bool staysOnHost(const Effect &Each) {
  switch (Each.Action) {
  case Verb::Allocate:
    return Each.Space == Space::Host;
  case Verb::Copy:
    return (!Each.To || Each.ToSide == Side::Cpu) && (!Each.From || Each.FromSide == Side::Cpu);
  case Verb::Fill:
  case Verb::Access:
    return Each.Side == Side::Cpu;
  default:
    return llvm::is_contained({Verb::Escape, Verb::Output, Verb::Alias, Verb::Thread}, Each.Action);
  }
}

class EffectParser {
public:
  explicit EffectParser(ArrayRef<StringRef> Parameters) : Parameters(Parameters) {}
  explicit EffectParser(const StepScope &Scope) : Scope(&Scope) {}

  Expected<CallModel> parse(StringRef Text);

private:
  Error parseCall(StringRef Name, StringRef Keys);
  Error parseStatus(StringRef Keys);
  Error parseKey(Effect &Result, StringRef Key, StringRef Value) const;
  Error parseSlot(StringRef Text, Slot &Result) const;
  Error parseArgument(StringRef Text, Slot &Result) const;

  ArrayRef<StringRef> Parameters;
  const StepScope *Scope = nullptr;
  CallModel Model;
};

Error EffectParser::parseArgument(StringRef Text, Slot &Result) const {
  if (Scope && Text == "it") {
    if (!Scope->Current)
      return fail("'it' needs a step with 'parameters' or 'others'");
    Result.Number = *Scope->Current;
    return Error::success();
  }
  if (Scope && Text == "last" && !Scope->Parameters.empty()) {
    Result.Number = static_cast<int64_t>(Scope->Parameters.size()) - 1;
    return Error::success();
  }
  if (Scope && isIdentifier(Text)) {
    const auto *Found = llvm::find_if(
        Scope->Parameters, [&](const ParameterShape &Each) { return Each.Name == Text; });
    Result.Number = Found - Scope->Parameters.begin();
    if (Found == Scope->Parameters.end() && !Scope->HasEveryName)
      Result = {};
    return Error::success();
  }
  if (isIdentifier(Text)) {
    if (Parameters.empty())
      return fail("'" + Text + "' is no argument number, and no parameter names are declared");
    const auto *Found = llvm::find(Parameters, Text);
    if (Found == Parameters.end())
      return unknownWord("parameter", Text, Parameters);
    Result.Number = Found - Parameters.begin();
    return Error::success();
  }
  uint64_t Number = 0;
  if (Text.getAsInteger(10, Number) || Number > MaxArgument)
    return fail("'" + Text + "' is no argument; write one as in 0, *0, *0+8, result or #4");
  if (!Parameters.empty() && Parameters.back() != "..." && Number >= Parameters.size())
    return fail("there is no argument " + Twine(Number) + "; they count from 0 to " +
                Twine(Parameters.size() - 1));
  Result.Number = static_cast<int64_t>(Number);
  return Error::success();
}

Error EffectParser::parseSlot(StringRef Text, Slot &Result) const {
  if (Text == "result") {
    Result.Kind = Slot::Result;
    return Error::success();
  }
  if (const auto *Constant = findWord(ConstantWords, Text);
      Constant && !llvm::is_contained(Parameters, Text)) {
    Result = {Slot::Constant, Constant->Meaning, 0};
    return Error::success();
  }
  if (Text.consume_front("#")) {
    Result.Kind = Slot::Constant;
    if (Text.getAsInteger(0, Result.Number))
      return fail("expected an integer after '#', not '" + Text + "'");
    return Error::success();
  }
  if (!Text.consume_front("*")) {
    Result.Kind = Slot::Argument;
    return parseArgument(Text, Result);
  }
  Result.Kind = Text.consume_back(":32") ? Slot::Pointee32 : Slot::Pointee;
  const auto [Base, OffsetText] = Text.split('+');
  uint64_t Offset = 0;
  if (Text.contains('+') && (OffsetText.trim().getAsInteger(0, Offset) || Offset > MaxOffset))
    return fail("expected an offset in bytes after '+', not '" + OffsetText + "'");
  Result.Offset = static_cast<int64_t>(Offset);
  return parseArgument(Base.trim(), Result);
}

Error EffectParser::parseKey(Effect &Result, StringRef Key, StringRef Value) const {
  if (const auto *Switch = findWord(SwitchKeys, Key)) {
    Result.*Switch->Meaning = true;
    return Value.empty() ? Error::success() : fail("'" + Key + "' takes no value");
  }
  if (Value.empty())
    return fail("'" + Key + "' needs a value, as in " + Key + "=...");
  if (const auto *Member = findWord(SlotKeys, Key))
    return parseSlot(Value, Result.*Member->Meaning);
  if (const auto *Member = findWord(SideKeys, Key))
    return parseWord(SideWords, "side", Value, Result.*Member->Meaning);
  if (Key == "space")
    return parseWord(SpaceWords, "space", Value, Result.Space);
  if (Key == "mode" && Value == "declared" && Scope && Scope->Current) {
    Result.Mode = Scope->Parameters[*Scope->Current].PointsToConst ? Mode::Read : Mode::ReadWrite;
    return Error::success();
  }
  if (Key == "mode")
    return parseWord(ModeWords, "mode", Value, Result.Mode);
  Value.consume_front("::");
  Result.Family = familyOf(Value).str();
  if (Value != "delete[]" && !isFunctionName(Result.Family))
    return fail("'family' names the function that releases the memory, not '" + Value + "'");
  return Error::success();
}

/// What the syntax of single keys cannot express.
Error checkConsistency(const Effect &Parsed) {
  if (Parsed.Side == Side::Kind)
    return fail("only a copy has the side 'kind'");
  if (Parsed.Side == Side::Tagged)
    return fail("only a copy has the side 'tagged'");
  if (Parsed.Action != Verb::Copy &&
      (Parsed.To.Kind == Slot::Argument || Parsed.To.Kind == Slot::Constant))
    return fail("'to' must be 'result', or what an argument points to, as in to=*0");
  return Error::success();
}

Error EffectParser::parseStatus(StringRef Keys) {
  if (Keys.empty()) {
    Model.ReturnsStatus = true;
    return Error::success();
  }
  const auto [Key, Value] = Keys.split('=');
  if (Key.trim() != "to" || !Value.trim().starts_with("*"))
    return fail("write 'status' for a result, or as in status(to=*2:32) for a parameter");
  return parseSlot(Value.trim(), Model.StatusTo);
}

Error EffectParser::parseCall(StringRef Name, StringRef Keys) {
  if (Name == "status")
    return parseStatus(Keys);
  if (Name == "inputs") {
    Model.HasOnlyInputs = true;
    return Keys.empty() ? Error::success() : fail("'inputs' takes no keys");
  }
  const VerbSyntax *Syntax = findWord(VerbWords, Name);
  if (!Syntax) {
    WordList Choices = spellings(VerbWords);
    Choices.append({"status", "inputs"});
    return unknownWord("effect", Name, Choices);
  }
  WordList Allowed = splitWords(Syntax->Required, " |");
  Allowed.append(splitWords(Syntax->Optional, " "));

  Effect Result;
  Result.Action = Syntax->Meaning;
  WordList Given;
  for (const StringRef Item : splitWords(Keys, ",")) {
    const StringRef Key = Item.split('=').first.trim();
    if (!llvm::is_contained(Allowed, Key))
      return unknownWord("key", Key, Allowed);
    if (llvm::is_contained(Given, Key))
      return fail("'" + Key + "' is given twice");
    Given.push_back(Key);
    if (Error Problem = parseKey(Result, Key, Item.split('=').second.trim()))
      return Problem;
  }
  for (const StringRef Required : splitWords(Syntax->Required, " ")) {
    const WordList Options = splitWords(Required, "|");
    if (llvm::none_of(Options, [&](StringRef Key) { return llvm::is_contained(Given, Key); }))
      return fail("the key '" + llvm::join(Options, "' or '") + "' is missing");
  }
  if (Result.ToSide == Side::Kind || Result.FromSide == Side::Kind)
    if (!llvm::is_contained(Given, "kind"))
      return fail("the side 'kind' needs the key 'kind'");
  if (Error Problem = checkConsistency(Result))
    return Problem;
  Model.Effects.push_back(std::move(Result));
  return Error::success();
}

Expected<CallModel> EffectParser::parse(StringRef Text) {
  for (Text = Text.trim(); !Text.empty(); Text = Text.ltrim()) {
    const StringRef Start = Text;
    const StringRef Name =
        Text.take_while([](char C) { return llvm::isAlnum(C) || C == '-' || C == '_'; });
    if (Name.empty())
      return fail("expected the name of an effect at '" + Text + "'; spaces separate effects");
    Text = Text.drop_front(Name.size()).ltrim();
    StringRef Keys;
    if (Text.consume_front("(")) {
      Keys = Text.take_until([](char C) { return C == '(' || C == ')'; });
      Text = Text.drop_front(Keys.size());
      if (!Text.consume_front(")"))
        return fail("'" + Name + "(' has no closing ')'");
    }
    if (Error Problem = parseCall(Name, Keys.trim()))
      return within(Start.drop_back(Text.size()).rtrim(), std::move(Problem));
  }
  Model.Api = Api::Declared;
  Model.IsGpuCall = !llvm::all_of(Model.Effects, staysOnHost);
  return std::move(Model);
}

/// The position of the first ':' that is no part of a '::'.
size_t findSeparator(StringRef Text) {
  size_t Position = Text.find(':');
  while (Position != StringRef::npos && Text.substr(Position).starts_with("::"))
    Position = Text.find(':', Position + 2);
  return Position;
}

Error checkParameters(StringRef Head, const Prototype &Declared) {
  for (const StringRef Parameter : Declared.Parameters)
    if (!isIdentifier(Parameter) && Parameter != "...")
      return within(Head, fail("'" + Parameter + "' is no parameter name; leave out the types"));
  return Error::success();
}

Error parseDeclaration(StringRef Text, llvm::StringMap<CallModel> &Result) {
  const size_t Separator = findSeparator(Text);
  const StringRef Head = Text.take_front(Separator).trim();
  if (Separator == StringRef::npos || Head.empty() || Head.contains('='))
    return fail("expected 'function: effects' at '" + Text + "'");
  const Prototype Declared = splitPrototype(Head);
  StringRef Name = Declared.Names;
  Name.consume_front("::");
  if (!isFunctionName(Name) || !Declared.TemplateArguments.empty() ||
      Head.contains('(') != Head.ends_with(")"))
    return fail("'" + Head + "' is no function name");
  if (Error Problem = checkParameters(Head, Declared))
    return Problem;

  Expected<CallModel> Model = parseEffects(Text.drop_front(Separator + 1), Declared.Parameters);
  if (!Model)
    return fail(Name + ": " + llvm::toString(Model.takeError()));
  if (!Result.try_emplace(Name, std::move(*Model)).second)
    return fail("'" + Name + "' is declared twice");
  return Error::success();
}

} // namespace

std::string describeUnknown(StringRef What, StringRef Text, ArrayRef<StringRef> Choices) {
  const std::string Start = ("unknown " + What + " '" + Text + "'").str();
  if (Choices.empty())
    return Start + "; this effect takes none";
  for (const StringRef Choice : Choices)
    if (Text.size() > 3 && Choice.edit_distance_insensitive(Text, true, 2) <= 2)
      return Start + "; did you mean '" + Choice.str() + "'?";
  return Start + "; expected one of " + llvm::join(Choices, ", ");
}

Error checkPrototype(StringRef Text) {
  const Prototype Declared = splitPrototype(Text);
  if (!Text.contains('(') || !Text.ends_with(")"))
    return fail("write '" + Text + "' with its parameters, as in name(first, second) or name(...)");
  for (const StringRef Name : Declared.names())
    if (!isPattern(Name) && !isFunctionName(Name))
      return fail("'" + Name + "' is no function name");
  if (Error Problem = llvm::GlobPattern::create(Declared.TemplateArguments).takeError())
    return within(Text, std::move(Problem));
  return checkParameters(Text, Declared);
}

Expected<CallModel> parseStep(StringRef Text, const StepScope &Scope) {
  return EffectParser(Scope).parse(Text);
}

Expected<CallModel> parseEffects(StringRef Text, ArrayRef<StringRef> Parameters) {
  return EffectParser(Parameters).parse(Text);
}

Expected<llvm::StringMap<CallModel>> parseDeclarations(StringRef Text) {
  llvm::StringMap<CallModel> Result;
  for (const StringRef Item : splitWords(Text, ";"))
    if (!Item.trim().empty())
      if (Error Problem = parseDeclaration(Item.trim(), Result))
        return Problem;
  return Result;
}

} // namespace memspace::model
