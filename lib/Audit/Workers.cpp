#include "Audit/Workers.h"
#include "Audit/Profile.h"
#include "IR/Archive.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Threading.h"
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace memspace::project {
namespace {

constexpr uint64_t Mebibyte = uint64_t(1) << 20;
constexpr uint64_t StackBytes = 512 * Mebibyte;
constexpr int OutOfMemoryStatus = 97;

struct Worker {
  size_t Job;
  pid_t Process;
  int Pipe;
  std::string Output;
};

/// The bytes that count against RLIMIT_DATA now.
uint64_t dataInUse() {
  const auto Status = MemoryBuffer::getFileAsStream("/proc/self/status");
  StringRef Field = Status ? (*Status)->getBuffer().split("VmData:").second.ltrim() : "";
  uint64_t Kibibytes = 0;
  return Field.consumeInteger(10, Kibibytes) ? 0 : Kibibytes * 1024;
}

void lowerLimit(int Resource, uint64_t Value) {
  rlimit Limit{};
  if (getrlimit(Resource, &Limit) == 0 && Value < Limit.rlim_cur) {
    Limit.rlim_cur = Value;
    setrlimit(Resource, &Limit);
  }
}

/// A job lives for a tenth of a second, of which page faults would take a tenth. So its thread's
/// heap starts on huge pages, grows in large steps and never shrinks.
void prepareHeap() {
#ifdef __GLIBC__
  constexpr size_t HugePage = 2 * Mebibyte;
  constexpr size_t FirstBytes = 15 * HugePage;
  mallopt(M_MMAP_THRESHOLD, FirstBytes + HugePage);
  mallopt(M_TOP_PAD, 4 * HugePage);
  mallopt(M_TRIM_THRESHOLD, 512 * HugePage);
  void *const Block = std::malloc(FirstBytes);
  void *Aligned = Block;
  if (size_t Size = FirstBytes; Block && std::align(HugePage, HugePage, Aligned, Size))
    madvise(Aligned, alignDown(Size, HugePage), MADV_HUGEPAGE);
  std::free(Block);
#endif
}

/// Called on the large stack, which then is not charged to the job.
void applyLimits(const Limits &JobLimits) {
  lowerLimit(RLIMIT_CORE, 0);
  if (JobLimits.Seconds != 0) {
    std::signal(SIGXCPU, SIG_DFL);
    // The kernel counts in nanoseconds, which a larger number would overflow.
    lowerLimit(RLIMIT_CPU, std::min<uint64_t>(JobLimits.Seconds, UINT32_MAX));
  }
  install_bad_alloc_error_handler([](void *, const char *, bool) { _exit(OutOfMemoryStatus); });
  std::set_new_handler([] { _exit(OutOfMemoryStatus); });
  if (JobLimits.Mebibytes != 0)
    lowerLimit(RLIMIT_DATA, SaturatingMultiplyAdd(JobLimits.Mebibytes, Mebibyte, dataInUse()));
}

[[noreturn]] void work(size_t Job, int Pipe, pid_t Parent, const Limits &JobLimits,
                       function_ref<std::string(size_t)> Work) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != Parent)
    _exit(1);
  runOnLargeStack([&] {
    prepareHeap();
    applyLimits(JobLimits);
    startWorkerProfile();
    std::string Output = Work(Job);
    Output = toBytes(Output, takeWorkerProfile());
    for (StringRef Rest = Output; !Rest.empty();) {
      const ssize_t Written = sys::RetryAfterSignal(-1, write, Pipe, Rest.data(), Rest.size());
      if (Written <= 0)
        _exit(1);
      Rest = Rest.drop_front(Written);
    }
    // Destructors and buffered output belong to the parent.
    _exit(0);
  });
  _exit(1);
}

Expected<Worker> start(size_t Job, const Limits &JobLimits,
                       function_ref<std::string(size_t)> Work) {
  const auto Failed = [](int Code) {
    return createStringError("could not be started: " + sys::StrError(Code));
  };
  int Ends[2];
  if (pipe2(Ends, O_CLOEXEC) != 0)
    return Failed(errno);
  const pid_t Parent = getpid();
  const pid_t Child = fork();
  if (Child == 0)
    work(Job, Ends[1], Parent, JobLimits, Work);
  const int Code = errno;
  close(Ends[1]);
  if (Child > 0)
    return Worker{Job, Child, Ends[0], {}};
  close(Ends[0]);
  return Failed(Code);
}

/// Returns false at the end of the output.
bool readSome(Worker &Child) {
  char Chunk[1 << 16];
  const ssize_t Size = sys::RetryAfterSignal(-1, read, Child.Pipe, &Chunk[0], sizeof(Chunk));
  if (Size > 0)
    Child.Output.append(Chunk, Size);
  return Size > 0;
}

Expected<std::string> finish(Worker &Child, const Limits &JobLimits) {
  close(Child.Pipe);
  int Status = 0;
  if (sys::RetryAfterSignal(-1, waitpid, Child.Process, &Status, 0) < 0)
    return createStringError("was lost: " + sys::StrError());
  if (std::string Result, Profile;
      WIFEXITED(Status) && WEXITSTATUS(Status) == 0 && fromBytes(Child.Output, Result, Profile)) {
    addWorkerProfile(Profile);
    return Result;
  }
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == OutOfMemoryStatus)
    return createStringError("needed more than " + Twine(JobLimits.Mebibytes) +
                             " MiB of memory (--memory-limit)");
  if (WIFEXITED(Status))
    return createStringError("crashed (status " + Twine(WEXITSTATUS(Status)) + ")");
  if (WTERMSIG(Status) == SIGXCPU)
    return createStringError("took more than " + Twine(JobLimits.Seconds) +
                             " s of CPU time (--time-limit)");
  if (WTERMSIG(Status) == SIGKILL)
    return createStringError("was killed, perhaps for want of memory (try a lower -j)");
  return createStringError("crashed (" + Twine(strsignal(WTERMSIG(Status))) + ")");
}

} // namespace

size_t WorkerOptions::slots() const {
  return Jobs != 0 ? Jobs : hardware_concurrency().compute_thread_count();
}

void runOnLargeStack(function_ref<void()> Work) {
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, StackBytes);
  const auto Run = [](void *Function) -> void * {
    (*static_cast<function_ref<void()> *>(Function))();
    return nullptr;
  };
  // Where address space is limited, the ordinary stack has to do.
  if (pthread_t Thread; pthread_create(&Thread, &Attributes, Run, &Work) == 0)
    pthread_join(Thread, nullptr);
  else
    Work();
  pthread_attr_destroy(&Attributes);
}

void runJobs(size_t Count, const WorkerOptions &Options, function_ref<std::string(size_t)> Work,
             function_ref<void(size_t, Expected<std::string>)> Done) {
  // If it was inherited as ignored, no exit status could be collected.
  std::signal(SIGCHLD, SIG_DFL);
  const size_t Slots = Options.slots();
  std::vector<Worker> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    while (Next < Count && Running.size() < Slots) {
      Expected<Worker> Started = start(Next, Options.JobLimits, Work);
      if (Started) {
        Running.push_back(std::move(*Started));
      } else if (Running.empty()) {
        Done(Next, Started.takeError());
      } else {
        // It is tried again when another has ended.
        consumeError(Started.takeError());
        break;
      }
      ++Next;
    }

    std::vector<pollfd> Pipes;
    for (const Worker &Child : Running)
      Pipes.push_back({Child.Pipe, POLLIN, 0});
    if (Pipes.empty() || poll(Pipes.data(), Pipes.size(), -1) < 0)
      continue;
    for (size_t Index = Running.size(); Index-- > 0;) {
      if (Pipes[Index].revents == 0 || readSome(Running[Index]))
        continue;
      Done(Running[Index].Job, finish(Running[Index], Options.JobLimits));
      Running.erase(Running.begin() + static_cast<ptrdiff_t>(Index));
    }
  }
}

} // namespace memspace::project
