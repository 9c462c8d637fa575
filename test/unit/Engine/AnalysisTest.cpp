// Programs in IR text, through linking, inference, the interpreter and the checks.

#include "Checks/Analysis.h"
#include "IR/Parser.h"
#include "llvm/ADT/STLExtras.h"
#include <gtest/gtest.h>

using namespace memspace;

namespace {

constexpr llvm::StringLiteral Runtime = R"(
declare @cudaMalloc(devPtr address to-pointer, size) system returns-integer
declare @cudaMallocHost(ptr address to-pointer, size) system returns-integer
declare @cudaFree(devPtr address) system returns-integer
declare @cudaFreeHost(ptr address) system returns-integer
)";

using Lines = std::vector<std::string>;

/// Each finding as its check and the comment on its line. The placeholder `RELEASE` becomes
/// Release.
Lines findingsIn(Lines Files, llvm::StringRef Release = "cudaFree") {
  std::vector<ir::Module> Units;
  for (std::string &Text : Files) {
    if (const size_t Found = Text.find("RELEASE"); Found != std::string::npos)
      Text.replace(Found, llvm::StringRef("RELEASE").size(), Release);
    llvm::Expected<ir::Module> Unit =
        ir::parse(Text + Runtime.str(), "/" + std::to_string(Units.size()));
    if (!Unit)
      return {llvm::toString(Unit.takeError())};
    Units.push_back(std::move(*Unit));
  }
  const AnalysisResult Result =
      analyzeProgram(llvm::to_vector_of<const ir::Module *>(llvm::make_pointer_range(Units)), {});
  EXPECT_TRUE(Result.Gaps.empty());
  Lines Findings;
  for (const Finding &Each : Result.Findings) {
    if (Each.Check == "memspace-raw-pointer")
      continue;
    llvm::SmallVector<llvm::StringRef> Source;
    llvm::StringRef(Files.at(std::stoul(Each.Where.File.substr(1)))).split(Source, '\n');
    Findings.push_back(Each.Check + ":" + Source[Each.Where.Line - 1].split("//").second.str());
  }
  return Findings;
}

} // namespace

TEST(Analysis, MatchesAReleaseWithItsAllocation) {
  const std::string Program = R"(
function @main()
  local &p size 8
b0:
  call @cudaMallocHost(&p, 64)
  %0 = load &p size 8 pointer
  call @RELEASE(%0) // the release
  return 0
)";
  EXPECT_EQ(findingsIn({Program}, "cudaFree"), Lines{"memspace-mismatched-free: the release"});
  EXPECT_EQ(findingsIn({Program}, "cudaFreeHost"), Lines{});
}

TEST(Analysis, KnowsThatTwoBranchesTestOneCondition) {
  const auto Program = [](const std::string &Test) {
    return R"(
function @f(n) symbol "f"
  local &n size 4
  local &p size 8
b0:
  call @cudaMalloc(&p, 64)
  %0 = load &p size 8 pointer
  %1 = load &n size 4
  %2 = binary %1 > 3
  branch %2, b1, b2
b1:
  call @cudaFree(%0)
  jump b2
b2:
  %2 = binary %1 )" +
           Test + R"(
  branch %2, b3, b4
b3:
  call @cudaFree(%0) // the second
  jump b4
b4:
  return unknown
)";
  };
  EXPECT_EQ(findingsIn({Program("< 4")}), Lines{});
  EXPECT_EQ(findingsIn({Program("< 5")}), Lines{"memspace-double-free: the second"});
}

TEST(Analysis, GetsPastALongLoop) {
  EXPECT_EQ(findingsIn({R"(
function @main()
  local &p size 8
  local &i size 4
b0:
  call @cudaMalloc(&p, 64)
  store &i, 0 size 4
  jump b1
b1: live 0
  %0 = load &i size 4
  %1 = binary %0 < 1000000000
  branch %1, b2, b3 loop-test
b2:
  %0 = binary %0 + 1
  store &i, %0 size 4
  jump b1
b3:
  %0 = load &p size 8 pointer
  %1 = load %0 size 4 untracked "p" // after the loop
  call @cudaFree(%0)
  return 0
)"}),
            Lines{"memspace-device-deref: after the loop"});
}

TEST(Analysis, InfersTheSpaceOfAFieldInALibrary) {
  // Nothing calls either function, so no path leads from the allocation to the release.
  const std::string Prepare = R"(
function @prepare(c address to-record holds-pointers size 8) symbol "prepare"
  local &c size 8
b0:
  %0 = load &c size 8 pointer
  %1 = field %0 offset 8 "Context::staging"
  call @cudaMallocHost(%1, 64)
  return unknown
)";
  const std::string Finish = R"(
function @finish(c address to-record holds-pointers size 8) symbol "finish"
  local &c size 8
b0:
  %0 = load &c size 8 pointer
  %1 = field %0 offset 8 "Context::staging"
  %2 = load %1 size 8 pointer
  call @RELEASE(%2) // the release
  return unknown
)";
  EXPECT_EQ(findingsIn({Prepare, Finish}, "cudaFree"),
            Lines{"memspace-mismatched-free: the release"});
  EXPECT_EQ(findingsIn({Prepare, Finish}, "cudaFreeHost"), Lines{});
  EXPECT_EQ(findingsIn({Finish}, "cudaFree"), Lines{});
}
