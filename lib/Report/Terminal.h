// Writes for a person at a terminal, or for a log.

#ifndef MEMSPACE_REPORT_TERMINAL_H
#define MEMSPACE_REPORT_TERMINAL_H

#include "Finding/Finding.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"
#include <mutex>
#include <string>

namespace memspace::report {

/// Text as one line of valid UTF-8 that cannot steer a terminal. Control characters and those that
/// reorder text become `<U+001B>`, and bytes that are not UTF-8 become `<E9>`, as in Clang.
std::string printable(llvm::StringRef Text);

/// A printable path, relative to Folder if it lies below it.
std::string printablePath(llvm::StringRef Path, llvm::StringRef Folder);
/// The same as `path:line:column`.
std::string printablePlace(const Location &Where, llvm::StringRef Folder);

enum class Style : uint8_t { Bold, Error, Warning, Note, Good };

/// Colours text if the stream is a terminal that shows colour, and NO_COLOR does not forbid it.
class Painter {
public:
  explicit Painter(const llvm::raw_ostream &OS);
  std::string operator()(Style Kind, const llvm::Twine &Text) const;

private:
  bool Enabled;
};

/// Prints `memspace: error: <Message>`. Message may have several lines.
void printError(llvm::raw_ostream &OS, llvm::StringRef Message);

/// One line that is redrawn as work goes on. It prints nothing unless OS is a terminal.
class ProgressLine {
public:
  explicit ProgressLine(llvm::raw_ostream &OS);
  ProgressLine(const ProgressLine &) = delete;
  ProgressLine &operator=(const ProgressLine &) = delete;
  ~ProgressLine() { clear(); }

  /// May be called from any thread.
  void show(size_t Done, size_t Total, llvm::StringRef Label);
  void clear();

private:
  llvm::raw_ostream &OS;
  bool Enabled;
  bool Shown = false;
  std::mutex Mutex;
};

} // namespace memspace::report

#endif // MEMSPACE_REPORT_TERMINAL_H
