// The measuring loop, on a pretended device that can be told to go wrong.
#include "Benchmark.h"

#include <gtest/gtest.h>

using namespace memspace::bandwidth;
using Texts = std::vector<std::string>;

namespace {

struct PretendedDevice : Device {
  std::string name() const override { return "pretended"; }
  std::string driver() const override { return "none"; }
  std::vector<Method> methods() const override {
    return {{"good", ""}, {"stale", ""}, {"swapped", ""}, {"absent", "not here"}};
  }
  void resize(std::size_t Count) override {
    if (Count > 100)
      throw std::runtime_error("too large");
    Memory.resize(Count);
  }
  std::unique_ptr<Route> makeRoute(const std::string &Name, Words &Data) override;
  std::unique_ptr<Reader> makeReader() override;

  Words Memory;
  unsigned RoutesMade = 0, Copies = 0;
  bool ReadsRight = true;
};

struct PretendedRoute : Route {
  PretendedRoute(PretendedDevice &Far, std::string Name, Words &Data)
      : Far(Far), Name(std::move(Name)), Data(Data) {}

  void upload() override { copy(Data, Far.Memory); }
  void download() override { copy(Far.Memory, Data); }
  void writeOnDevice(Word Seed) override { writePattern(Far.Memory.data(), Data.size(), Seed); }
  bool isRightOnDevice(Word Seed) override {
    Words Expected(Data.size());
    writePattern(Expected.data(), Expected.size(), Seed);
    return Far.Memory == Expected;
  }

  void copy(const Words &From, Words &To) {
    ++Far.Copies;
    // "stale" is right in the warm-up and the first timed run.
    if (Name != "stale" || ++Uses <= 2)
      To = From;
    if (Name == "swapped")
      std::swap(To.front(), To.back());
  }

  PretendedDevice &Far;
  std::string Name;
  Words &Data;
  unsigned Uses = 0;
};

struct PretendedReader : Reader {
  explicit PretendedReader(bool Right) : Right(Right) {}
  void prepare(Placement, Word) override {}
  void run(Placement, unsigned, Word) override {}
  bool wasRight(Word) override { return Right; }
  bool Right;
};

std::unique_ptr<Route> PretendedDevice::makeRoute(const std::string &Name, Words &Data) {
  ++RoutesMade;
  return std::make_unique<PretendedRoute>(*this, Name, Data);
}

std::unique_ptr<Reader> PretendedDevice::makeReader() {
  return std::make_unique<PretendedReader>(ReadsRight);
}

class Measuring : public testing::Test {
protected:
  Results run(Texts Arguments) {
    Arguments.insert(Arguments.begin(), {"--runs=3", "--sizes=64", "--passes=2"});
    return measure(Target, parseOptions(Arguments),
                   [&](std::size_t Step, std::size_t Steps, const std::string &What) {
                     Shown.push_back(std::to_string(Step) + "/" + std::to_string(Steps) + " " +
                                     What);
                   });
  }

  PretendedDevice Target;
  Texts Shown;
};

} // namespace

TEST_F(Measuring, WarmsUpAndMakesANewRouteForEachEndToEndRun) {
  const Results Measured = run({"--methods=good"});
  ASSERT_EQ(Measured.Transfers.size(), 2U);
  EXPECT_EQ(Measured.Transfers[0].Alone.Runs, 3U);
  EXPECT_EQ(Measured.Transfers[0].EndToEnd.Runs, 3U);
  EXPECT_EQ(Target.Copies, 2U * (4 + 4));
  EXPECT_EQ(Target.RoutesMade, 2U * (1 + 4));
  EXPECT_EQ(Shown, (Texts{"1/3 64 B good to the device", "2/3 64 B good to the host",
                          "3/3 64 B kernel, 2 passes"}));
}

TEST_F(Measuring, WrongDataInAnyRunGivesAFailureAndNoFigure) {
  Target.ReadsRight = false;
  const Results Measured = run({});
  EXPECT_EQ(Measured.Failures, (Texts{"64 B stale to the device: the data arrived wrong",
                                      "64 B swapped to the device: the data arrived wrong",
                                      "64 B stale to the host: the data arrived wrong",
                                      "64 B swapped to the host: the data arrived wrong",
                                      "64 B kernel, 2 passes: the data arrived wrong"}));
  EXPECT_EQ(Measured.Transfers.size(), 2U);
  EXPECT_TRUE(Measured.Kernels.empty());
  EXPECT_EQ(Measured.Skipped, Texts{"absent: not here"});
}

TEST_F(Measuring, ASizeThatDoesNotFitLosesNoOtherResult) {
  const Results Measured = run({"--only=kernel", "--sizes=64,1K"});
  EXPECT_EQ(Measured.Failures, Texts{"1 KiB: too large"});
  EXPECT_EQ(Measured.Kernels.size(), 1U);
  EXPECT_TRUE(Measured.Transfers.empty());
}

TEST_F(Measuring, AnUnknownMethodIsRefusedBeforeAnythingRuns) {
  EXPECT_THROW(run({"--methods=good,fast"}), UsageError);
  EXPECT_TRUE(Shown.empty());
}
