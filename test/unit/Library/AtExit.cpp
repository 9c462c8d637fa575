// Owners that are destroyed after the runtime: they exist before its first call, so it ends first.
#include <memspace/memspace.hpp>

#include <optional>

namespace ms = memspace;

namespace {

std::optional<ms::stream> Stream;
ms::device_buffer<int> Device;
ms::pinned_buffer<int> Pinned;
ms::array_1d<int> Array;
ms::pinned_vector<int> Vector;
ms::pending_copy Pending;

} // namespace

int main() {
  int Count = 0;
  if (cudaGetDeviceCount(&Count) != cudaSuccess || Count == 0)
    return 77;
  Stream.emplace();
  Device = ms::device_buffer<int>::filled(4, 7, *Stream);
  Pinned = ms::pinned_buffer<int>::from(Device);
  Array = ms::array_1d<int>::zeros(4);
  Vector.resize(4);
  Pending = Array.copy_from_async(Device, *Stream);
  return Pinned[3] == 7 ? 0 : 1;
}
