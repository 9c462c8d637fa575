#include "Model/Numbers.h"
#include "Model/Names.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

namespace memspace::model {

int64_t Numbers::of(const char *Key) {
  if (const std::optional<int64_t> Found = constantNamed(Key))
    return *Found;
  llvm::report_fatal_error(llvm::Twine("no model has the constant '") + Key + "'");
}

const Numbers &numbers() {
  static const Numbers All{};
  return All;
}

Side resolveSide(Side Declared, std::optional<int64_t> Kind, bool IsSource) {
  if (Declared != Side::Kind)
    return Declared;
  const Numbers &Known = numbers();
  if (Kind == Known.DeviceToDevice || Kind == (IsSource ? Known.DeviceToHost : Known.HostToDevice))
    return Side::Device;
  if (Kind == Known.HostToHost || Kind == (IsSource ? Known.HostToDevice : Known.DeviceToHost))
    return Side::Host;
  return Side::Any;
}

} // namespace memspace::model
