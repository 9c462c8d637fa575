#include "Checks/StreamWording.h"
#include "Checks/Wording.h"

namespace memspace::checks {

using engine::Lane;
using engine::Task;

std::string workerOf(const Task &Does) {
  if (Does.Kind == Task::Callback)
    return "the callback of " + Does.Name.str();
  if (Does.Kind != Task::Kernel)
    return Does.Name.str();
  return Does.Name.empty() ? "a kernel" : "kernel " + quoted(Does.Name);
}

std::string whileBusy(const Task &Does, bool Writes) {
  return " while " + workerOf(Does) + " may still be " + (Writes ? "writing" : "reading") + " it";
}

bool endsTooSoon(const engine::Access &Use) {
  return Use.Conflict && Use.Destroys && Use.Conflict.With->Api != model::Api::OpenCL;
}

std::string streamOf(const engine::Hazard::Side &One) {
  switch (One.Stream.Kind) {
  case Lane::Legacy:
    return "the default stream";
  case Lane::PerThread:
    return "the thread's default stream";
  case Lane::Given:
    return "the caller's stream";
  case Lane::Current:
    return "the current stream";
  case Lane::Host:
    return "the host";
  case Lane::Own:
    return "a stream of its own";
  default:
    return One.StreamName.empty() ? "a stream" : "stream " + quoted(One.StreamName);
  }
}

std::string earlierStreamOf(const engine::Hazard &Race) {
  const std::string Words = streamOf(Race.Earlier);
  if (Words != streamOf(Race.Later))
    return Words;
  if (Race.Earlier.Stream.isDefault())
    return Race.Earlier.Stream.Kind == Lane::Legacy ? "another device's" : "another thread's";
  return "another stream";
}

} // namespace memspace::checks
