#include "Audit/Programs.h"
#include <deque>
#include <gtest/gtest.h>

using namespace memspace::project;
using Programs = std::vector<Program>;

namespace {

constexpr uint64_t Main = 0;
constexpr uint64_t Init = 1;
constexpr uint64_t Helper = 2;

class ProgramsTest : public testing::Test {
protected:
  /// What a unit needs, it knows from api.h in the folder above its own.
  Unit &add(const char *Path, const std::vector<uint64_t> &Defines,
            const std::vector<uint64_t> &Needs = {}) {
    Unit &Source = Units.emplace_back();
    Source.Path = Source.RealPath = Path;
    Symbols &Own = Links.emplace_back();
    Own.Unique = Defines;
    Own.HasMain = !Defines.empty() && Defines.front() == Main;
    for (const uint64_t Symbol : Needs)
      Own.Needs.push_back({Symbol, "../api.h"});
    All.push_back({&Source, &Own});
    return Source;
  }
  Programs group() const { return groupIntoPrograms(All); }

private:
  std::deque<Unit> Units;
  std::deque<Symbols> Links;
  std::vector<Linkable> All;
};

} // namespace

TEST_F(ProgramsTest, KeepsThreeHundredSamplesApart) {
  Programs Expected;
  for (size_t Index = 0; Index < 300; ++Index) {
    const std::string Folder = "/t/sample" + std::to_string(Index);
    add((Folder + "/main.cu").c_str(), {Main}, {Init});
    add((Folder + "/init.cu").c_str(), {Init}, {Helper});
    Expected.push_back({2 * Index, 2 * Index + 1, 600});
  }
  add("/t/common/helper.cu", {Helper});
  EXPECT_EQ(group(), Expected);
}

TEST_F(ProgramsTest, LinksNeitherOfTwoBackEnds) {
  add("/t/main.cu", {Main}, {Init});
  add("/t/cpu.cu", {Init});
  add("/t/gpu.cu", {Init});
  EXPECT_EQ(group(), (Programs{{0}, {1}, {2}}));
}

TEST_F(ProgramsTest, TellsBackEndsApartByTarget) {
  add("/t/main.cu", {Main}, {Init}).Target = "app";
  add("/t/cpu.cu", {Init}).Target = "other";
  add("/t/gpu.cu", {Init}).Target = "app";
  EXPECT_EQ(group(), (Programs{{0, 2}, {1}}));
}

TEST_F(ProgramsTest, PairsFilesOfOneFolderByName) {
  add("/t/scan.cu", {Main}, {Init});
  add("/t/scan_kernel.cu", {Init});
  add("/t/sort.cu", {Main}, {Init});
  add("/t/sort_kernel.cu", {Init});
  EXPECT_EQ(group(), (Programs{{0, 1}, {2, 3}}));
}

TEST_F(ProgramsTest, LetsATestUseTheApplicationsFilesThroughTheirHeader) {
  add("/t/src/main.cu", {Main}, {Init});
  Unit &Library = add("/t/src/init.cu", {Init});
  add("/t/test/test.cu", {Main}, {Init});
  EXPECT_EQ(group(), (Programs{{0, 1}, {2}}));
  Library.Headers = {"/t/api.h"};
  EXPECT_EQ(group(), (Programs{{0, 1}, {1, 2}}));
}

TEST_F(ProgramsTest, NeverDefinesAFunctionTwice) {
  add("/t/main.cu", {Main, Helper}, {Init});
  add("/t/init.cu", {Init, Helper});
  EXPECT_EQ(group(), (Programs{{0}, {1}}));
}

TEST_F(ProgramsTest, AttachesAFileThatOnlyCallsIntoTheProgram) {
  add("/t/main.cu", {Main, Helper});
  add("/t/plugins/extra.cu", {Init}, {Helper});
  EXPECT_EQ(group(), (Programs{{0, 1}}));
}
