#include "Model/Operations.h"
#include "Model/ApiTable.h"

namespace memspace::model {

std::optional<OperationKind> operationOf(const Effect &E) {
  switch (E.Action) {
  case Verb::Allocate:
    return E.Space == Space::Host ? std::nullopt : std::optional(OperationKind::Allocation);
  case Verb::Release:
    return OperationKind::Release;
  case Verb::Copy:
  case Verb::Fill:
    return OperationKind::Copy;
  case Verb::Launch:
  case Verb::ClLaunch:
    return OperationKind::Launch;
  case Verb::Access:
    if (E.Side != Side::Device && !E.DeviceIf)
      return std::nullopt;
    return OperationKind::LibraryCall;
  case Verb::Register:
  case Verb::Unregister:
  case Verb::DeviceAddress:
  case Verb::ClMap:
  case Verb::ClUnmap:
  case Verb::ClMapShared:
  case Verb::ClUnmapShared:
    return OperationKind::LibraryCall;
  default:
    return std::nullopt;
  }
}

std::optional<OperationKind> operationOf(const CallModel &Model) {
  if (Model.IsGpuCall)
    for (const Effect &E : Model.Effects)
      if (const std::optional<OperationKind> Kind = operationOf(E))
        return Kind;
  return std::nullopt;
}

std::optional<OperationKind> operationNamed(llvm::StringRef Name) {
  const std::optional<CallModel> Model = lookUpName(Name);
  return Model ? operationOf(*Model) : std::nullopt;
}

} // namespace memspace::model
