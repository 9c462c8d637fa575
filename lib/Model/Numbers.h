// The flags and enumerators that effects give a meaning to, from the models' `constants`.

#ifndef MEMSPACE_MODEL_NUMBERS_H
#define MEMSPACE_MODEL_NUMBERS_H

#include "Model/Effect.h"
#include <optional>

namespace memspace::model {

/// Each member is the constant whose key it names.
class Numbers {
  static int64_t of(const char *Key);

public:
  const int64_t MappedFlag = of("mapped-flag"), WriteCombinedFlag = of("write-combined-flag");
  const int64_t PinnedPool = of("pinned-pool"), ManagedPool = of("managed-pool"),
                PoolOnDevice = of("pool-on-device");
  const int64_t HostToHost = of("host-to-host"), HostToDevice = of("host-to-device"),
                DeviceToHost = of("device-to-host"), DeviceToDevice = of("device-to-device");
  const int64_t HostTag = of("host-tag"), DeviceTag = of("device-tag"), ArrayTag = of("array-tag");
  const int64_t PageableAccess = of("pageable-access"), HostPageTables = of("host-page-tables");

  const int64_t LegacyStream = of("legacy-stream"), PerThreadStream = of("per-thread-stream"),
                NonBlockingFlag = of("non-blocking-flag"), NotReady = of("not-ready");
  const int64_t GlobalCapture = of("global-capture"), ThreadCapture = of("thread-capture"),
                Capturing = of("capture-active");

  const int64_t WriteOnlyFlag = of("write-only-flag"), ReadOnlyFlag = of("read-only-flag"),
                UseHostFlag = of("use-host-flag"), CopyHostFlag = of("copy-host-flag"),
                FineGrainFlag = of("fine-grain-flag"), MapForReading = of("map-for-reading");
};

const Numbers &numbers();

/// The side of one end of a copy. Side::Kind becomes what the copy's kind says, or Side::Any.
Side resolveSide(Side Declared, std::optional<int64_t> Kind, bool IsSource);

} // namespace memspace::model

#endif // MEMSPACE_MODEL_NUMBERS_H
