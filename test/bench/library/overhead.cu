// Times the library against the runtime calls that it stands for. The two take turns in short
// batches, and the result is the median of the batches' ratios, with its quartiles.
#include <memspace/memspace.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

namespace ms = memspace;

namespace {

__global__ void touch(char *Memory) { *Memory = 1; }

void check(cudaError_t Status) { ms::check(Status, "a raw call"); }

/// Microseconds for each call, including the wait for what the calls queued.
template <class Action>
double measure(int Calls, const Action &Run) {
  const auto Start = std::chrono::steady_clock::now();
  for (int I = 0; I < Calls; ++I)
    Run();
  check(cudaDeviceSynchronize());
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - Start)
             .count() /
         Calls;
}

template <class Raw, class Typed>
void compare(const char *Name, const Raw &RunRaw, const Typed &RunTyped) {
  constexpr int Rounds = 301;
  constexpr double BatchMicroseconds = 500;
  measure(10, RunRaw);
  measure(10, RunTyped);
  const int Calls = std::max(1, static_cast<int>(BatchMicroseconds / measure(20, RunRaw)));
  std::vector<double> RawTimes, Ratios;
  for (int Round = 0; Round < Rounds; ++Round) {
    const double TypedFirst = Round % 2 ? measure(Calls, RunTyped) : 0;
    RawTimes.push_back(measure(Calls, RunRaw));
    Ratios.push_back((Round % 2 ? TypedFirst : measure(Calls, RunTyped)) / RawTimes.back());
  }
  std::sort(RawTimes.begin(), RawTimes.end());
  std::sort(Ratios.begin(), Ratios.end());
  std::printf("%-52s %9.2f %7.3f  %.3f-%.3f\n", Name, RawTimes[Rounds / 2], Ratios[Rounds / 2],
              Ratios[Rounds / 4], Ratios[3 * Rounds / 4]);
}

void compareAllocation() {
  const auto Device = [](const char *Name, std::size_t Bytes) {
    compare(
        Name,
        [=] {
          void *Memory;
          check(cudaMalloc(&Memory, Bytes));
          check(cudaFree(Memory));
        },
        [=] { (void)ms::device_buffer<char>::uninitialized(Bytes); });
  };
  Device("allocate and free, device, 4 MiB", 4 << 20);
  // With another small block alive, the driver serves these without asking the kernel.
  const auto Neighbour = ms::device_buffer<char>::uninitialized(4096);
  Device("allocate and free, device, 4 KiB", 4096);
  compare(
      "allocate and free, pinned, 4 MiB",
      [] {
        void *Memory;
        check(cudaMallocHost(&Memory, 4 << 20));
        check(cudaFreeHost(Memory));
      },
      [] { (void)ms::pinned_buffer<char>::uninitialized(4 << 20); });

  const ms::stream Stream;
  const ms::memory_pool Pool;
  const auto FromPool = [&](auto Memory) {
    check(cudaMallocFromPoolAsync(&Memory, 4096, Pool.get(), Stream.get()));
    check(cudaFreeAsync(Memory, Stream.get()));
  };
  const auto RawFromPool = [&] { FromPool(static_cast<void *>(nullptr)); };
  compare("allocate and free, pool, 4 KiB", RawFromPool,
          [&] { (void)ms::device_buffer<char>::uninitialized(4096, {Pool, Stream}); });
  compare("the same through the typed overloads", RawFromPool,
          [&] { FromPool(ms::device_ptr<char>()); });
}

void compareCopies(std::size_t Bytes) {
  std::printf("copies of %zu KiB\n", Bytes >> 10);
  std::vector<char> Pageable(Bytes);
  auto Pinned = ms::pinned_buffer<char>::zeros(Bytes);
  auto Device = ms::device_buffer<char>::zeros(Bytes);
  char *const Host = Pinned.data().get(), *const Remote = Device.data().get();
  const ms::stream Stream;
  const auto Upload = [&] {
    check(cudaMemcpy(Remote, Pageable.data(), Bytes, cudaMemcpyHostToDevice));
  };
  compare("  pageable to device, against cudaMemcpy alone", Upload,
          [&] { Device.copy_from(Pageable); });
  compare(
      "  pageable to device, against a copy and a wait",
      [&] {
        Upload();
        check(cudaStreamSynchronize(nullptr));
      },
      [&] { Device.copy_from(Pageable); });
  compare(
      "  device to pinned", [&] { check(cudaMemcpy(Host, Remote, Bytes, cudaMemcpyDeviceToHost)); },
      [&] { Device.copy_to(Pinned); });

  const auto Enqueue = [&] {
    check(cudaMemcpyAsync(Remote, Host, Bytes, cudaMemcpyHostToDevice, Stream.get()));
  };
  const auto CopyAndWait = [&] { Device.copy_from_async(Pinned, Stream).wait(); };
  compare(
      "  async and wait, against a new event",
      [&] {
        cudaEvent_t Done;
        check(cudaEventCreateWithFlags(&Done, cudaEventDisableTiming));
        Enqueue();
        check(cudaEventRecord(Done, Stream.get()));
        check(cudaEventSynchronize(Done));
        check(cudaEventDestroy(Done));
      },
      CopyAndWait);
  compare(
      "  async and wait, against cudaStreamSynchronize",
      [&] {
        Enqueue();
        check(cudaStreamSynchronize(Stream.get()));
      },
      CopyAndWait);
  compare("  async and detach, against cudaMemcpyAsync alone", Enqueue,
          [&] { Device.copy_from_async(Pinned, Stream).detach(); });
  compare("  typed cudaMemcpyAsync", Enqueue, [&] {
    check(
        cudaMemcpyAsync(Device.data(), Pinned.data(), Bytes, cudaMemcpyHostToDevice, Stream.get()));
  });
}

void compareLaunches() {
  auto Device = ms::device_buffer<char>::zeros(1);
  char *const Remote = Device.data().get();
  const ms::stream Stream;
  for (const ms::stream_ref On : {ms::stream_ref(), ms::stream_ref(Stream)})
    compare(
        On.get() ? "launch on a stream" : "launch",
        [&] {
          touch<<<1, 1, 0, On.get()>>>(Remote);
          check(cudaGetLastError());
        },
        [&] { ms::launch(touch, {1, 1, 0, On}, Device); });
}

} // namespace

int main() try {
  cudaDeviceProp Properties;
  ms::check(cudaGetDeviceProperties(&Properties, 0), "cudaGetDeviceProperties");
  std::printf("%-52s %9s %7s  %s\n", Properties.name, "raw, us", "ratio", "quartiles");
  compareAllocation();
  compareCopies(4 << 10);
  compareCopies(4 << 20);
  compareLaunches();
} catch (const ms::error &Error) {
  std::fprintf(stderr, "%s\n", Error.what());
  return 1;
}
