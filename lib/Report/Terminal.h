// Writes for a person at a terminal, or for a log.

#ifndef MEMSPACE_REPORT_TERMINAL_H
#define MEMSPACE_REPORT_TERMINAL_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <mutex>
#include <string>

namespace memspace::report {

/// Text as one line of valid UTF-8 that cannot steer a terminal. Control characters and those that
/// reorder text become `<U+001B>`, and bytes that are not UTF-8 become `<E9>`, as in Clang.
std::string printable(llvm::StringRef Text);

/// Whether OS is a terminal that shows colour, and NO_COLOR does not forbid it.
bool wantsColor(const llvm::raw_ostream &OS);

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
