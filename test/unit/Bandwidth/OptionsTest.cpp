#include "Options.h"

#include <gtest/gtest.h>

using namespace memspace::bandwidth;
using Sizes = std::vector<std::size_t>;

static std::string errorOf(const std::vector<std::string> &Arguments) {
  try {
    parseOptions(Arguments);
  } catch (const UsageError &Error) {
    return Error.what();
  }
  return "";
}

TEST(Options, SizesTakeUnitsAndAreSorted) {
  EXPECT_EQ(parseOptions({"--sizes=1G,4k,12,2MiB,4096B"}).Sizes,
            (Sizes{12, 4096, 2U << 20, 1U << 30}));
}

TEST(Options, ARangeRisesFourfoldAndIncludesBothEnds) {
  EXPECT_EQ(parseOptions({"--sizes", "1K..32K"}).Sizes, (Sizes{1024, 4096, 16384, 32768}));
}

TEST(Options, BadSizesAreRefused) {
  for (const std::string Size : {"0", "6", "-4", "4X", "K", "4K,", "4KB", "8..4", "4..", "1025G",
                                 "17179869184G", "99999999999999999999", "1.5M"})
    EXPECT_EQ(errorOf({"--sizes=" + Size}).find("--sizes: '"), 0U) << Size;
}

TEST(Options, QuickYieldsToNamedOptionsInEitherOrder) {
  const Options Quick = parseOptions({"--quick"});
  EXPECT_LT(Quick.Sizes.back(), parseOptions({}).Sizes.back());
  EXPECT_LT(Quick.Series.Runs, parseOptions({}).Series.Runs);
  const Options Named = parseOptions({"--sizes=8", "--quick", "--runs=40"});
  EXPECT_EQ(Named.Sizes, Sizes{8});
  EXPECT_EQ(Named.Series.Runs, 40U);
  EXPECT_EQ(Named.Passes, Quick.Passes);
}

TEST(Options, AnErrorNamesTheOptionAndWhatItTakes) {
  EXPECT_EQ(errorOf({"--api=hip"}), "--api: 'hip' is not one of cuda, opencl");
  EXPECT_EQ(errorOf({"--passes=1,0"}), "--passes: '0' is not a number from 1 to 100000");
  EXPECT_EQ(errorOf({"--runs=3x"}), "--runs: '3x' is not a number from 1 to 100000");
  EXPECT_EQ(errorOf({"-o"}), "-o needs a value");
  EXPECT_EQ(errorOf({"--plot="}), "--plot needs a value");
  EXPECT_EQ(errorOf({"--quick=no"}), "unknown option '--quick=no'");
}
