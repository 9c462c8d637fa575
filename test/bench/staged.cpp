// Compares the staged copier with cudaMemcpy of pageable and of pinned memory. It needs a GPU.
// The three take turns, so the ratios hold on a busy machine too, and every copy is checked.
//
// usage: memspace-staged-bench [THREADS [CHUNKS [CHUNK_KIB]]]
// It fails if a ratio misses what docs/library/staged.md promises.

#include <memspace/staged.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace ms = memspace;
using Word = std::size_t;

namespace {

enum Method { Pageable, Staged, Pinned };

class Contest {
public:
  Contest(ms::staged_copier &Copier, std::size_t Count)
      : Copier(Copier), Host(Count), Locked(ms::pinned_buffer<Word>::zeros(Count)),
        Witness(ms::pinned_buffer<Word>::zeros(Count)),
        Device(ms::device_buffer<Word>::zeros(Count)) {}

  /// GB/s for each method, by its median time.
  std::array<double, 3> run(bool ToDevice) {
    const std::size_t Bytes = Device.size_bytes();
    const std::size_t Runs = std::clamp<std::size_t>((std::size_t{1} << 30) / Bytes, 21, 2001);
    std::array<std::vector<double>, 3> Times;
    std::array Order{Pageable, Staged, Pinned};
    std::mt19937 Random;
    for (std::size_t Run = 0; Run <= Runs; ++Run) {
      // What is in the cache depends on which went before, so any fixed order would favour one.
      std::shuffle(Order.begin(), Order.end(), Random);
      for (const Method How : Order) {
        const double Seconds = timeAndCheck(How, ToDevice);
        if (Run != 0)
          Times[How].push_back(Seconds);
      }
    }
    std::array<double, 3> Rates{};
    for (const Method How : {Pageable, Staged, Pinned}) {
      std::sort(Times[How].begin(), Times[How].end());
      Rates[How] = static_cast<double>(Bytes) / Times[How][Runs / 2] / 1e9;
    }
    return Rates;
  }

private:
  double timeAndCheck(Method How, bool ToDevice) {
    Word *const Near = How == Pinned ? Locked.data().get() : Host.data();
    Word *const Source = ToDevice ? Near : Witness.data().get();
    Word *const Arrived = ToDevice ? Witness.data().get() : Near;
    First += Host.size();
    std::iota(Source, Source + Host.size(), First);
    if (!ToDevice)
      Device.copy_from(Witness);
    ms::stream_ref().wait();

    const auto Start = std::chrono::steady_clock::now();
    // No wait follows, although cudaMemcpy may return before the last of the data has arrived.
    copy(How, ToDevice, Near);
    const std::chrono::duration<double> Taken = std::chrono::steady_clock::now() - Start;

    if (ToDevice)
      Device.copy_to(Witness);
    Word Expected = First;
    if (!std::all_of(Arrived, Arrived + Host.size(), [&](Word Each) { return Each == Expected++; }))
      throw std::runtime_error("the data arrived wrong");
    return Taken.count();
  }

  void copy(Method How, bool ToDevice, Word *Near) {
    Word *const Far = Device.data().get();
    if (How == Staged && ToDevice)
      Copier.copy(Device, Host);
    else if (How == Staged)
      Copier.copy(Host, Device);
    else if (ToDevice)
      ms::check(cudaMemcpy(Far, Near, Device.size_bytes(), cudaMemcpyHostToDevice), "cudaMemcpy");
    else
      ms::check(cudaMemcpy(Near, Far, Device.size_bytes(), cudaMemcpyDeviceToHost), "cudaMemcpy");
  }

  ms::staged_copier &Copier;
  std::vector<Word> Host;
  ms::pinned_buffer<Word> Locked, Witness;
  ms::device_buffer<Word> Device;
  Word First = 0;
};

} // namespace

static bool compare(const ms::staging_options &Options) {
  constexpr std::size_t Largest = std::size_t{256} << 20;
  ms::staged_copier Copier(Options);
  std::printf("%u threads, %u chunks of %zu KiB; GB/s\n", Copier.options().threads, Options.chunks,
              Options.chunk_bytes >> 10);
  std::puts("    KiB  to      pageable  staged  pinned  /pageable  /pinned");
  bool Met = true;
  for (std::size_t Bytes = 4096; Bytes <= Largest; Bytes *= 2) {
    Contest Three(Copier, Bytes / sizeof(Word));
    for (const bool ToDevice : {true, false}) {
      const std::array<double, 3> Rate = Three.run(ToDevice);
      const double Gain = Rate[Staged] / Rate[Pageable];
      const double AtLargest = ToDevice ? 3 : 2.5;
      const bool Enough = Gain >= (Bytes == Largest ? AtLargest : 1 / 1.05);
      std::printf("%7zu  %-6s %9.2f %7.2f %7.2f %10.2f %8.2f%s\n", Bytes >> 10,
                  ToDevice ? "device" : "host", Rate[Pageable], Rate[Staged], Rate[Pinned], Gain,
                  Rate[Staged] / Rate[Pinned], Enough ? "" : "  too slow");
      std::fflush(stdout);
      Met = Met && Enough;
    }
  }
  return Met;
}

int main(int Count, char **Arguments) {
  try {
    ms::staging_options Options;
    if (Count > 1)
      Options.threads = std::stoul(Arguments[1]);
    if (Count > 2)
      Options.chunks = std::stoul(Arguments[2]);
    if (Count > 3)
      Options.chunk_bytes = std::stoul(Arguments[3]) << 10;
    return compare(Options) ? 0 : 1;
  } catch (const std::exception &Error) {
    std::fprintf(stderr, "memspace-staged-bench: %s\n", Error.what());
    return 2;
  }
}
