// Findings as a compiler prints them.

#include "Report/Formats.h"
#include "Report/Suggestion.h"
#include "Report/Terminal.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace memspace::report {

/// A generated file may have its whole text on one line.
static constexpr size_t MaxBytesBesideCaret = 160;

static bool continuesCharacter(char Byte) { return (static_cast<uint8_t>(Byte) & 0xC0) == 0x80; }

static unsigned displayWidth(StringRef Printable) {
  const int Width = sys::unicode::columnWidthUTF8(Printable);
  return Width < 0 ? utf16Length(Printable) : Width;
}

/// Appends source text to a printable line, with tabs turned into spaces.
static void appendCode(std::string &Line, StringRef Code) {
  for (size_t Tab = Code.find('\t'); Tab != StringRef::npos; Tab = Code.find('\t')) {
    Line += printable(Code.take_front(Tab));
    Line.append(8 - (displayWidth(Line) % 8), ' ');
    Code = Code.drop_front(Tab + 1);
  }
  Line += printable(Code);
}

namespace {

class TextWriter {
public:
  TextWriter(raw_ostream &OS, const Report &Result, SourceFiles &Sources)
      : OS(OS), Result(Result), Sources(Sources), Paint(OS) {}

  void write(const Finding &F) {
    const Style Kind = F.Severity == Level::Error ? Style::Error : Style::Warning;
    writePlace(F.Where);
    OS << Paint(Kind, Twine(levelName(F.Severity)) + ":") << ' '
       << Paint(Style::Bold, printable(F.Message) + " [" + F.Check + "]") << '\n';
    writeSourceLine(F.Where, F.Fixes);
    for (const Note &Step : F.Notes)
      writeNote(Step.Where, Step.Message, {});
    for (const Edit &Change : F.Suggestions)
      writeNote(Change.Where, describeSuggestion(F, Change), Change);
  }

private:
  void writeNote(const Location &Where, StringRef Message, ArrayRef<Edit> Edits) {
    writePlace(Where);
    OS << Paint(Style::Note, "note:") << ' ' << printable(Message) << '\n';
    writeSourceLine(Where, Edits);
  }

  void writePlace(const Location &Where) {
    OS << Paint(Style::Bold, printablePlace(Where, Result.WorkingDirectory) + ":") << ' ';
  }

  void writeSourceLine(const Location &Where, ArrayRef<Edit> Fixes) {
    const SourceFile &Source = Sources.get(Where.File);
    if (!Source.offset(Where))
      return;
    const StringRef Code = Source.line(Where.Line);
    const size_t Caret = Source.offsetInLine(Where);
    size_t Begin = Caret - std::min(Caret, MaxBytesBesideCaret);
    size_t End = std::min(Code.size(), Caret + MaxBytesBesideCaret);
    while (Begin > 0 && Begin < Caret && continuesCharacter(Code[Begin]))
      ++Begin;
    while (End < Code.size() && End > Caret && continuesCharacter(Code[End]))
      --End;
    auto ShownUpTo = [&](size_t Offset) {
      std::string Line = Begin > 0 ? "..." : "";
      appendCode(Line, Code.slice(Begin, Offset));
      return Line;
    };

    const std::string Number = std::to_string(Where.Line);
    const auto Margin = static_cast<unsigned>(std::max<size_t>(Number.size(), 5));
    auto WriteBelow = [&](size_t Offset, StringRef Text) {
      OS.indent(Margin) << " | ";
      OS.indent(displayWidth(ShownUpTo(Offset))) << Paint(Style::Good, printable(Text)) << '\n';
    };
    OS << right_justify(Number, Margin) << " | " << ShownUpTo(End)
       << (End < Code.size() ? "..." : "") << '\n';
    WriteBelow(Caret, "^");
    for (const Edit &Fix : Fixes) {
      const size_t Offset = Source.offsetInLine(Fix.Where);
      if (Fix.Where.File == Where.File && Fix.Where.Line == Where.Line && Begin <= Offset &&
          Offset <= End)
        WriteBelow(Offset, Fix.Replacement);
    }
  }

  raw_ostream &OS;
  const Report &Result;
  SourceFiles &Sources;
  Painter Paint;
};

} // namespace

void writeText(raw_ostream &OS, const Report &Result, SourceFiles &Sources) {
  TextWriter Writer(OS, Result, Sources);
  for (const Finding &F : Result.Findings)
    Writer.write(F);
}

} // namespace memspace::report
