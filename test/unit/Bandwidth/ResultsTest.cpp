#include "Output.h"

#include <gtest/gtest.h>

#include <sstream>

using namespace memspace::bandwidth;

static Timing around(double Median) { return summarize({Median - 1, Median, Median + 1}); }

static KernelResult kernel(std::size_t Bytes, unsigned Passes, double Mapped, double Copied) {
  return {Bytes, Passes, around(Mapped), around(Copied), around(2)};
}

static Results crossingResults() {
  Results Measured;
  Measured.Api = "cuda";
  Measured.Kernels = {kernel(1024, 1, 5, 10),   kernel(1024, 16, 5, 10),
                      kernel(4096, 1, 5, 10),   kernel(4096, 16, 10.5, 10),
                      kernel(16384, 1, 5, 10),  kernel(16384, 16, 20, 10),
                      kernel(65536, 1, 10, 10), kernel(65536, 16, 5, 10)};
  return Measured;
}

template <class Writer>
static void expectOutput(Writer Write, const Results &Measured, const std::string &Expected) {
  std::ostringstream Out;
  Write(Out, Measured);
  EXPECT_NE(Out.str().find(Expected), std::string::npos) << Expected << " is not in\n" << Out.str();
}

TEST(Summary, QuartilesAreInterpolated) {
  const Timing Time = summarize({100, 2, 1, 4});
  EXPECT_EQ(Time.Runs, 4U);
  EXPECT_DOUBLE_EQ(Time.Min, 1);
  EXPECT_DOUBLE_EQ(Time.LowerQuartile, 1.75);
  EXPECT_DOUBLE_EQ(Time.Median, 3);
  EXPECT_DOUBLE_EQ(Time.UpperQuartile, 28);
  EXPECT_DOUBLE_EQ(Time.Max, 100);
  EXPECT_DOUBLE_EQ(summarize({7}).UpperQuartile, 7);
}

TEST(Crossover, IsTheFirstLossThatExceedsTheSpread) {
  const std::vector<Crossover> Found = findCrossovers(crossingResults());
  ASSERT_EQ(Found.size(), 2U);
  EXPECT_EQ(Found[0].MappedUpTo, 65536U);
  EXPECT_EQ(Found[0].CopyFrom, std::nullopt);
  EXPECT_EQ(Found[1].MappedUpTo, 4096U);
  EXPECT_EQ(Found[1].CopyFrom, 16384U);
}

TEST(Crossover, TheSuggestionHoldsForEveryNumberOfPasses) {
  Results Measured = crossingResults();
  EXPECT_EQ(suggestAllowBytes(Measured), 4096U);
  Measured.Kernels.front() = kernel(1024, 1, 20, 10);
  EXPECT_EQ(suggestAllowBytes(Measured), 0U);
  Measured.Api = "opencl";
  EXPECT_EQ(suggestAllowBytes(Measured), std::nullopt);
  Measured.Api = "cuda";
  Measured.Kernels.clear();
  EXPECT_EQ(suggestAllowBytes(Measured), std::nullopt);
}

TEST(Output, TheTableGivesRatesTimesSpreadAndAdvice) {
  Results Measured = crossingResults();
  const Timing Time = summarize({0.5e-4, 1e-4, 1.5e-4});
  Measured.Transfers = {{Direction::ToHost, "pinned", 1U << 20, Time, Time, Time}};
  expectOutput(writeTable, Measured, "1 MiB  pinned             10.5 GB/s    100 us  (50%)");
  expectOutput(writeTable, Measured, "keeps up to 4 KiB; copying first wins at 16 KiB");
  expectOutput(writeTable, Measured, "memspace-pinned-kernel-arg.AllowBytes: 4096\n");
  expectOutput(writeJson, Measured, "\"allow_bytes\": 4096");
}

TEST(Output, AFigureThatOverflowsItsColumnStaysApart) {
  Results Measured;
  const Timing Time = summarize({1e-6, 1e-6, 2.001e-3});
  Measured.Transfers = {{Direction::ToHost, "pinned", 1U << 20, Time, Time, Time}};
  expectOutput(writeTable, Measured, "1.00 us (100000%)   1049 GB/s");
}

TEST(Output, ADeviceNameStaysText) {
  Results Measured = crossingResults();
  Measured.Device = "<a>&\"b\",\\\n";
  expectOutput(writeJson, Measured, R"("device": "<a>&\"b\",\\\u000a")");
  expectOutput(writeCsv, Measured, "cuda,\"<a>&\"\"b\"\",\\\n\",kernel");
  expectOutput(writeSvg, Measured, "<title>&#60;a&#62;&#38;\"b\",\\ ,");
}
