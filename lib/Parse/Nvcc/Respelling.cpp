#include "Parse/Nvcc/Respelling.h"
#include "Workspace/RawLexer.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace memspace::project {
namespace {

using Tokens = ArrayRef<StringRef>;

std::vector<StringRef> tokenize(StringRef Text) {
  RawLexer Words(Text);
  std::vector<StringRef> All;
  for (RawToken Word = Words.next(); Word.Kind != clang::tok::eof; Word = Words.next())
    All.push_back(Word.Text);
  return All;
}

int nestingOf(StringRef Token) {
  if (is_contained({"(", "[", "{"}, Token))
    return 1;
  return is_contained({")", "]", "}"}, Token) ? -1 : 0;
}

/// The tokens at the front of Rest that are three of Bracket on one line, if there are such.
Tokens chevronAt(Tokens Rest, char Bracket) {
  size_t Count = 0;
  for (const auto &[Index, Token] : enumerate(Rest)) {
    if (Token.find_first_not_of(Bracket) != StringRef::npos)
      break;
    if (Index > 0 && !std::all_of(Rest[Index - 1].end(), Token.begin(),
                                  [](char C) { return C == ' ' || C == '\t'; }))
      break;
    Count += Token.size();
    if (Count >= 3)
      return Rest.take_front(Count == 3 ? Index + 1 : 0);
  }
  return {};
}

/// What ends the launch configuration that Rest starts with. Spaced brackets may also close
/// template arguments, so they count only where there is no `>>>`.
Tokens closingChevron(Tokens Rest) {
  Tokens Spaced;
  for (int Depth = 0; !Rest.empty() && Depth >= 0; Rest = Rest.drop_front()) {
    if (!chevronAt(Rest, '<').empty() || (Depth == 0 && Rest.front() == ";"))
      break;
    if (const Tokens Found = chevronAt(Rest, '>'); Depth == 0 && !Found.empty()) {
      if (Found.size() == 1)
        return Found;
      if (Spaced.empty() && Found.size() < Rest.size() && Rest[Found.size()] == "(")
        Spaced = Found;
    }
    Depth += nestingOf(Rest.front());
  }
  return Spaced;
}

bool isBuiltinVariable(StringRef Name) {
  return is_contained({"threadIdx", "blockIdx", "blockDim", "gridDim"}, Name);
}

class Respeller {
public:
  explicit Respeller(StringRef Text) : Text(Text) {}

  std::optional<std::string> run() && {
    const std::vector<StringRef> All = tokenize(Text);
    int Depth = 0;
    for (Tokens Rest = All; !Rest.empty();) {
      const StringRef Token = Rest.front();
      Rest = Rest.drop_front();
      Depth += nestingOf(Token);
      if (Token == "extern" && Depth == 0)
        respellDeclaration(Rest);
      else if (Rest.size() > 1 && Token != "*" && Rest[0] == "__restrict__" && Rest[1] == "*")
        blank(Rest[0]);
      else if (Token != "operator" && !Token.starts_with("<"))
        respellLaunch(Rest);
    }
    return std::move(Respelled);
  }

private:
  void write(const char *At, char Byte) {
    if (*At == Byte)
      return;
    if (!Respelled)
      Respelled = Text.str();
    (*Respelled)[At - Text.begin()] = Byte;
  }

  void blank(StringRef Token) {
    for (const char &Byte : Token)
      write(&Byte, ' ');
  }

  void join(Tokens Chevron) {
    const char *const First = Chevron.front().begin();
    for (const char *At = First; At != Chevron.back().end(); ++At)
      write(At, At < First + 3 ? *First : ' ');
  }

  void respellLaunch(Tokens Rest) {
    const Tokens Opening = chevronAt(Rest, '<');
    const Tokens Closing = Opening.empty() ? Tokens() : closingChevron(Rest.slice(Opening.size()));
    if (Closing.empty())
      return;
    join(Opening);
    join(Closing);
    const StringRef *Argument = Opening.end();
    int Depth = 0;
    for (const StringRef *At = Argument; At <= Closing.begin(); ++At) {
      Depth += nestingOf(*At);
      if (At == Closing.begin() || (Depth == 0 && *At == ",")) {
        respellList(Tokens(Argument, At));
        Argument = At + 1;
      }
    }
  }

  void respellList(Tokens Argument) {
    if (Argument.size() < 2 || Argument.front() != "{" || Argument.back() != "}")
      return;
    const bool IsEmpty = Argument.size() == 2;
    write(Argument.front().data(), IsEmpty ? '0' : '(');
    write(Argument.back().data(), IsEmpty ? ' ' : ')');
    if (const StringRef Last = Argument.drop_back().back(); Last == ",")
      write(Last.data(), ' ');
  }

  void respellDeclaration(Tokens Rest) {
    const Tokens Declaration = Rest.take_until(
        [](StringRef Token) { return Token == ";" || Token == "#" || nestingOf(Token) != 0; });
    if (is_contained(Declaration, "dim3") || is_contained(Declaration, "uint3"))
      for (const StringRef Token : make_filter_range(Declaration, isBuiltinVariable))
        write(Token.data(), '_');
  }

  StringRef Text;
  std::optional<std::string> Respelled;
};

} // namespace

std::optional<std::string> respellForClang(StringRef Text) {
  // For so short a part this is much faster than StringRef's search.
  const auto Holds = [Text](std::string_view Part) {
    return std::string_view(Text).find(Part) != std::string_view::npos;
  };
  const bool MayLaunch = Holds("<<<") || Holds("< <");
  const bool MayRedeclare =
      Text.contains("extern") && (Text.contains("dim3") || Text.contains("uint3"));
  const bool MayMisplace = Text.contains("__restrict__ *") || Text.contains("__restrict__*");
  return MayLaunch || MayRedeclare || MayMisplace ? Respeller(Text).run() : std::nullopt;
}

} // namespace memspace::project
