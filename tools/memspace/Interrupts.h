// Lets a subcommand clean up before a signal ends the process.

#ifndef MEMSPACE_TOOLS_INTERRUPTS_H
#define MEMSPACE_TOOLS_INTERRUPTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace memspace {

/// While it lives, SIGINT, SIGTERM and SIGHUP are passed on to the program that it runs. They end
/// this process only when it is destroyed. There may be one at a time.
class DeferredInterrupts {
public:
  DeferredInterrupts();
  DeferredInterrupts(const DeferredInterrupts &) = delete;
  DeferredInterrupts &operator=(const DeferredInterrupts &) = delete;
  ~DeferredInterrupts();

  /// Runs Command[0] to its end and gives its status. An interrupt is an error.
  static llvm::Expected<int> run(llvm::ArrayRef<llvm::StringRef> Command);
};

} // namespace memspace

#endif // MEMSPACE_TOOLS_INTERRUPTS_H
