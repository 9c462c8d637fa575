#include "Report/Terminal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace memspace::report {

static bool steersDisplay(UTF32 C) {
  return C < 0x20 || (C >= 0x7F && C <= 0x9F) || (C >= 0x2028 && C <= 0x202E) ||
         (C >= 0x2066 && C <= 0x2069);
}

std::string printable(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    const UTF8 *Next = Text.bytes_begin();
    UTF32 C = 0;
    size_t Length = 1;
    if (convertUTF8Sequence(&Next, Text.bytes_end(), &C, strictConversion) != conversionOK) {
      Result += "<" + toHex(Text.take_front()) + ">";
    } else {
      Length = Next - Text.bytes_begin();
      if (steersDisplay(C))
        Result += "<U+" + utohexstr(C, /*LowerCase=*/false, /*Width=*/4) + ">";
      else
        Result += Text.take_front(Length);
    }
    Text = Text.drop_front(Length);
  }
  return Result;
}

static bool isCapableTerminal(const raw_ostream &OS) {
  const std::string Kind = sys::Process::GetEnv("TERM").value_or("");
  return OS.is_displayed() && !Kind.empty() && Kind != "dumb";
}

bool wantsColor(const raw_ostream &OS) {
  return isCapableTerminal(OS) && sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

void printError(raw_ostream &OS, StringRef Message) {
  OS << "memspace: " << (wantsColor(OS) ? "\033[1;31merror:\033[0m " : "error: ");
  // The indent keeps a line break inside a file's name from starting a message of its own.
  ListSeparator Break("\n  ");
  for (const StringRef Line : split(Message.rtrim('\n'), '\n'))
    OS << Break << printable(Line);
  OS << '\n';
}

ProgressLine::ProgressLine(raw_ostream &OS) : OS(OS), Enabled(isCapableTerminal(OS)) {}

void ProgressLine::show(size_t Done, size_t Total, StringRef Label) {
  if (!Enabled)
    return;
  // With wrapping off, a long line stays on one row and so can be erased.
  const std::string Line = "\r\033[K\033[?7l[" + utostr(Done) + "/" + utostr(Total) + "] " +
                           printable(Label) + "\033[?7h";
  const std::scoped_lock Lock(Mutex);
  OS << Line;
  OS.flush();
  Shown = true;
}

void ProgressLine::clear() {
  const std::scoped_lock Lock(Mutex);
  if (std::exchange(Shown, false))
    OS << "\r\033[K";
  OS.flush();
}

} // namespace memspace::report
