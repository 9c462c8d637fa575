#include "Interrupts.h"
#include "llvm/Support/Program.h"
#include <csignal>

using namespace llvm;

namespace memspace {

static constexpr int Signals[] = {SIGINT, SIGTERM, SIGHUP};

static volatile std::sig_atomic_t Received = 0;
static volatile std::sig_atomic_t Child = 0;

static void passOn(int Signal) {
  Received = Signal;
  if (Child != 0)
    kill(Child, Signal);
}

/// A signal that is ignored, as under nohup, stays so.
static void handleWith(void (*Handler)(int)) {
  for (const int Signal : Signals)
    if (std::signal(Signal, Handler) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
}

DeferredInterrupts::DeferredInterrupts() { handleWith(passOn); }

DeferredInterrupts::~DeferredInterrupts() {
  handleWith(SIG_DFL);
  if (Received != 0)
    std::raise(Received);
}

Expected<int> DeferredInterrupts::run(ArrayRef<StringRef> Command) {
  std::string Failure;
  sys::ProcessInfo Process = sys::ExecuteNoWait(Command[0], Command, std::nullopt, {}, 0, &Failure);
  if (Process.Pid == sys::ProcessInfo::InvalidPid)
    return createStringError("cannot run '" + Command[0] + "': " + Failure);
  Child = Process.Pid;
  if (Received != 0) // It came before there was a child to pass it to.
    passOn(Received);
  Process = sys::Wait(Process, std::nullopt, &Failure);
  Child = 0;
  if (Received != 0)
    return createStringError("interrupted");
  if (Process.ReturnCode < 0)
    return createStringError("'" + Command[0] + "' failed: " + Failure);
  return Process.ReturnCode;
}

} // namespace memspace
