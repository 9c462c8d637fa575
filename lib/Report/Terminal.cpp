#include "Report/Terminal.h"
#include "Finding/SourceFiles.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include <array>

using namespace llvm;

namespace memspace::report {

static bool steersDisplay(uint32_t C) {
  return C < 0x20 || (C >= 0x7F && C <= 0x9F) || (C >= 0x2028 && C <= 0x202E) ||
         (C >= 0x2066 && C <= 0x2069);
}

std::string printable(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    const auto [Bytes, CodePoint] = takeCharacter(Text);
    if (!CodePoint)
      Result += "<" + toHex(Bytes) + ">";
    else if (steersDisplay(*CodePoint))
      Result += "<U+" + utohexstr(*CodePoint, /*LowerCase=*/false, /*Width=*/4) + ">";
    else
      Result += Bytes;
  }
  return Result;
}

std::string printablePath(StringRef Path, StringRef Folder) {
  const std::string Short = shortPath(Path, Folder);
  // GitHub Actions obeys a line of a log that starts with two colons.
  return (StringRef(Short).ltrim().starts_with("::") ? "./" : "") + printable(Short);
}

std::string printablePlace(const Location &Where, StringRef Folder) {
  return printablePath(Where.File, Folder) + ":" + utostr(Where.Line) + ":" + utostr(Where.Column);
}

static bool isCapableTerminal(const raw_ostream &OS) {
  const std::string Kind = sys::Process::GetEnv("TERM").value_or("");
  return OS.is_displayed() && !Kind.empty() && Kind != "dumb";
}

Painter::Painter(const raw_ostream &OS)
    : Enabled(isCapableTerminal(OS) && sys::Process::GetEnv("NO_COLOR").value_or("").empty()) {}

std::string Painter::operator()(Style Kind, const Twine &Text) const {
  static constexpr std::array Codes{"1", "1;31", "1;35", "1;36", "1;32"};
  if (!Enabled)
    return Text.str();
  return (Twine("\033[") + Codes[static_cast<size_t>(Kind)] + "m" + Text + "\033[0m").str();
}

void printError(raw_ostream &OS, StringRef Message) {
  OS << "memspace: " << Painter(OS)(Style::Error, "error:") << ' ';
  // The margin keeps a line break inside a file's name from starting a message of its own.
  ListSeparator Break("\n  | ");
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
