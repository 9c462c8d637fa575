#include "Benchmark.h"

#include "Output.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <new>

namespace memspace::bandwidth {

using Clock = std::chrono::steady_clock;

static double secondsSince(Clock::time_point Start) {
  // A rate is divided by this, so a coarse clock must not give zero.
  return std::max(std::chrono::duration<double>(Clock::now() - Start).count(), 1e-9);
}

template <class Action>
static double timeOf(Action Timed) {
  const Clock::time_point Start = Clock::now();
  Timed();
  return secondsSince(Start);
}

/// Warms up, then repeats `Run`, which returns `N` times.
template <std::size_t N, class Action>
static std::array<Timing, N> repeat(const Effort &Series, Action Run) {
  Run();
  std::array<std::vector<double>, N> Samples;
  const Clock::time_point Start = Clock::now();
  for (std::size_t Runs = 1;; ++Runs) {
    const std::array<double, N> Times = Run();
    for (std::size_t I = 0; I < N; ++I)
      Samples[I].push_back(Times[I]);
    const double Spent = secondsSince(Start);
    if ((Runs >= Series.Runs && Spent >= Series.AtLeastSeconds) ||
        (Runs >= 3 && Spent >= Series.AtMostSeconds))
      break;
  }
  std::array<Timing, N> Timings;
  std::transform(Samples.begin(), Samples.end(), Timings.begin(), summarize);
  return Timings;
}

static void requireRightData(bool IsRight) {
  if (!IsRight)
    throw std::runtime_error("the data arrived wrong");
}

static bool holdsPattern(const Words &Data, Word Seed) {
  Word Differences = 0;
  for (const Word Value : Data) {
    Differences |= Value ^ Seed;
    Seed += PatternStep;
  }
  return Differences == 0;
}

static std::vector<std::string> chooseMethods(const Device &Target, const Options &Asked,
                                              std::vector<std::string> &Skipped) {
  std::vector<std::string> Chosen;
  std::vector<std::string> Unknown = Asked.Methods;
  std::string Known;
  for (const Method &Offered : Target.methods()) {
    Known += (Known.empty() ? "" : ", ") + Offered.Name;
    const auto Named = std::remove(Unknown.begin(), Unknown.end(), Offered.Name);
    const bool Wanted = Asked.Transfers && (Asked.Methods.empty() || Named != Unknown.end());
    Unknown.erase(Named, Unknown.end());
    if (Wanted && Offered.Unsupported.empty())
      Chosen.push_back(Offered.Name);
    else if (Wanted)
      Skipped.push_back(Offered.Name + ": " + Offered.Unsupported);
  }
  if (!Unknown.empty())
    throw UsageError("--methods: '" + Unknown.front() + "' is not one of " + Known);
  return Chosen;
}

namespace {

class Benchmark {
public:
  Benchmark(Device &Target, const Options &Asked, const Progress &Announce)
      : Target(Target), Asked(Asked), Announce(Announce) {}

  Results run() {
    Measured.Api = Asked.Api;
    Measured.Device = Target.name();
    Measured.Driver = Target.driver();
    Methods = chooseMethods(Target, Asked, Measured.Skipped);
    if (Asked.Kernels)
      PassCounts = Asked.Passes;
    for (const std::size_t Bytes : Asked.Sizes)
      measureSize(Bytes);
    return Measured;
  }

private:
  std::size_t stepsPerSize() const { return (2 * Methods.size()) + PassCounts.size(); }

  void measureSize(std::size_t Bytes) {
    const std::string Size = formatSize(Bytes);
    const bool Allocated = attempt(Size, [&] {
      Target.resize(Bytes / sizeof(Word));
      Data = Words();
      Data.resize(Bytes / sizeof(Word));
    });
    if (!Allocated) {
      Step += stepsPerSize();
      return;
    }
    for (const Direction Way : {Direction::ToDevice, Direction::ToHost})
      for (const std::string &Name : Methods)
        step(Size + " " + Name + " " + describe(Way),
             [&] { Measured.Transfers.push_back(measureTransfer(Name, Way)); });
    for (const unsigned Passes : PassCounts)
      step(Size + " kernel, " + formatPasses(Passes),
           [&] { Measured.Kernels.push_back(measureKernel(Passes)); });
  }

  void step(const std::string &What, const std::function<void()> &Measure) {
    Announce(++Step, Asked.Sizes.size() * stepsPerSize(), What);
    attempt(What, Measure);
  }

  bool attempt(const std::string &What, const std::function<void()> &Action) {
    try {
      Action();
      return true;
    } catch (const std::bad_alloc &) {
      Measured.Failures.push_back(What + ": out of host memory");
    } catch (const std::exception &Failure) {
      Measured.Failures.push_back(What + ": " + Failure.what());
    }
    return false;
  }

  /// Moves new data. Returns the time of the transfer alone, and with the copy on the host.
  std::array<double, 2> move(Route &Path, Direction Way) {
    nextSeed();
    if (Way == Direction::ToDevice) {
      writePattern(Data.data(), Data.size(), Seed);
      const Clock::time_point Start = Clock::now();
      Path.fill();
      const double Alone = timeOf([&] { Path.upload(); });
      const double Whole = secondsSince(Start);
      requireRightData(Path.isRightOnDevice(Seed));
      return {Alone, Whole};
    }
    Path.writeOnDevice(Seed);
    const Clock::time_point Start = Clock::now();
    const double Alone = timeOf([&] { Path.download(); });
    Path.drain();
    const double Whole = secondsSince(Start);
    requireRightData(holdsPattern(Data, Seed));
    return {Alone, Whole};
  }

  TransferResult measureTransfer(const std::string &Name, Direction Way) {
    std::unique_ptr<Route> Path = Target.makeRoute(Name, Data);
    const auto Kept = repeat<2>(Asked.Series, [&] { return move(*Path, Way); });
    Path.reset();
    const auto Fresh = repeat<1>(Asked.Series, [&] {
      double Seconds = timeOf([&] { Path = Target.makeRoute(Name, Data); });
      Seconds += move(*Path, Way)[1];
      Seconds += timeOf([&] { Path.reset(); });
      return std::array{Seconds};
    });
    return {Way, Name, Data.size() * sizeof(Word), Kept[0], Kept[1], Fresh[0]};
  }

  KernelResult measureKernel(unsigned Passes) {
    const std::unique_ptr<Reader> Kernel = Target.makeReader();
    const auto Read = [&](Placement Where) {
      nextSeed();
      Kernel->prepare(Where, Seed);
      const double Seconds = timeOf([&] { Kernel->run(Where, Passes, Seed); });
      requireRightData(Kernel->wasRight(Seed));
      return Seconds;
    };
    // Taking turns exposes all three to the same disturbances.
    const auto Times = repeat<3>(Asked.Series, [&] {
      return std::array{Read(Placement::Mapped), Read(Placement::Copied),
                        Read(Placement::Resident)};
    });
    return {Data.size() * sizeof(Word), Passes, Times[0], Times[1], Times[2]};
  }

  void nextSeed() { Seed = (Seed * 1664525U) + 1013904223U; }

  Device &Target;
  const Options &Asked;
  const Progress &Announce;
  std::vector<std::string> Methods;
  std::vector<unsigned> PassCounts;
  std::size_t Step = 0;
  Words Data;
  Word Seed = 0;
  Results Measured;
};

} // namespace

Results measure(Device &Target, const Options &Asked, const Progress &Announce) {
  return Benchmark(Target, Asked, Announce).run();
}

} // namespace memspace::bandwidth
