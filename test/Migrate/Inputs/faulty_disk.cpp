// Preloaded, it makes the second call of the function that FAULTY_CALL names go wrong: by the
// signal FAULTY_SIGNAL if that is set, and otherwise as on a full disk.

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <unistd.h>

static bool fails(const char *Name) {
  static int Calls = 0;
  if (std::strcmp(std::getenv("FAULTY_CALL"), Name) != 0 || ++Calls != 2)
    return false;
  if (const char *Signal = std::getenv("FAULTY_SIGNAL"))
    return kill(getpid(), std::atoi(Signal)) != 0;
  errno = ENOSPC;
  return true;
}

extern "C" int rename(const char *From, const char *To) {
  const auto Real = reinterpret_cast<decltype(&rename)>(dlsym(RTLD_NEXT, "rename"));
  return fails("rename") ? -1 : Real(From, To);
}

extern "C" int fsync(int Descriptor) {
  const auto Real = reinterpret_cast<decltype(&fsync)>(dlsym(RTLD_NEXT, "fsync"));
  return fails("fsync") ? -1 : Real(Descriptor);
}
