#include "Report/Baseline.h"
#include "ProjectTest.h"
#include "Report/BaselineFile.h"
#include "Report/ProjectRoot.h"

using namespace llvm;

namespace memspace::report {
namespace {

class Baseline : public ProjectTest {
protected:
  std::string fingerprintOf(StringRef Code) {
    write("a.cu", Code);
    return audit({"a.cu"}).Findings.at(0).Fingerprint;
  }
  void accept(const Report &Result) {
    Entries = cantFail(parseBaseline(printBaseline(baselineOf(Result))));
  }
  /// How many are new, fixed and unchecked.
  using Counts = std::array<size_t, 3>;
  Counts compare(const Report &Result, StringRef Checks = "", StringRef Audited = "") {
    const BaselineComparison Compared = comparison(Result, Checks, Audited);
    return {Compared.New.size(), Compared.Outcome.Fixed.size(), Compared.Outcome.Unchecked.size()};
  }
  BaselineComparison comparison(const Report &Result, StringRef Checks = "",
                                StringRef Audited = "") {
    config::Configuration Config = configure(Checks);
    return compareWithBaseline(Result, Entries, Audited.empty() ? Root : path(Audited), Config);
  }
  Gap gap(StringRef File, unsigned Line, StringRef Callee = "cudaFree") const {
    return {
        {path(File), Line, 1}, GapCause::SwitchedOff, Callee.str(), "f", "line " + utostr(Line)};
  }

  BaselineContents Entries;
};

TEST_F(Baseline, FingerprintSurvivesLayoutButNotAnotherFault) {
  const std::string Original = fingerprintOf("CHECK(cudaFree(p[i+1]));");
  EXPECT_EQ(Original, fingerprintOf("\r\n// x\r\nif (p) {\n\tCHECK(\ncudaFree( p[i /* ; */\n"
                                    "  + 1] // )\n ) ); }"));
  EXPECT_NE(Original, fingerprintOf("CHECK(cudaFree(p[i+2]));"));
}

TEST_F(Baseline, FingerprintIgnoresTheCheckoutsPath) {
  write("one/a.cu", "cudaFree(p);");
  write("two/a.cu", "cudaFree(p);");
  SourceFiles Sources;
  auto In = [&](StringRef Name, StringRef Top) {
    std::vector<Finding> Findings = wrongReleases(Name);
    assignFingerprints(Findings, Top, Sources);
    return Findings.at(0).Fingerprint;
  };
  EXPECT_EQ(In("one/a.cu", path("one")), In("two/a.cu", path("two")));
  EXPECT_NE(In("one/a.cu", Root), In("two/a.cu", Root));
}

TEST_F(Baseline, SecondIdenticalFaultIsNew) {
  write("a.cu", "cudaFree(p);");
  accept(audit({"a.cu"}));
  write("a.cu", "cudaFree(p);\ncudaFree(p);");
  EXPECT_EQ(compare(audit({"a.cu"})), (Counts{1, 0, 0}));
}

TEST_F(Baseline, MovedFunctionIsKnownAndItsCopyIsNew) {
  write("a.cu", "cudaFree(p);");
  accept(audit({"a.cu"}));
  write("b.cu", "cudaFree(p);");
  EXPECT_EQ(compare(audit({"a.cu", "b.cu"})), (Counts{1, 0, 0}));
  EXPECT_EQ(compare(audit({"b.cu"}), "", "b.cu"), (Counts{1, 0, 1}));
  write("a.cu", "");
  EXPECT_EQ(compare(audit({"a.cu", "b.cu"})), (Counts{0, 0, 0}));
}

TEST_F(Baseline, AnotherProgramsMainIsNoMove) {
  write("a.cu", "cudaFree(p);");
  accept(audit({"a.cu"}, "main"));
  write("a.cu", "");
  write("b.cu", "cudaFree(p);");
  EXPECT_EQ(compare(audit({"a.cu", "b.cu"}, "main")), (Counts{1, 1, 0}));
  ASSERT_FALSE(sys::fs::remove(path("a.cu")));
  EXPECT_EQ(compare(audit({"b.cu"}, "main")), (Counts{0, 0, 0}));
}

TEST_F(Baseline, EntryIsFixedOnlyIfTheRunCouldHaveSeenIt) {
  write("alloc.cu", "");
  write("free.cu", "cudaFree(p);");
  Report Before = audit({"alloc.cu", "free.cu"});
  Before.Findings.at(0).Notes.push_back({{path("alloc.cu"), 1, 1}, "allocated here"});
  accept(Before);

  write("free.cu", "");
  Report After = audit({"alloc.cu", "free.cu"});
  EXPECT_EQ(compare(After), (Counts{0, 1, 0}));
  EXPECT_EQ(compare(After, "-*,memspace-leak"), (Counts{0, 0, 1}));
  EXPECT_EQ(compare(audit({"free.cu"}), "", "free.cu"), (Counts{0, 0, 1}));
  for (FileResult &File : After.Files) {
    File.Status = Coverage::Partial;
    EXPECT_EQ(compare(After), (Counts{0, 0, 1})) << File.Path;
    File.Status = Coverage::Full;
  }
}

TEST_F(Baseline, HeadersEntryNeedsACompleteRun) {
  write("a.cu", "");
  write("a.h", "cudaFree(p);");
  accept(audit({"a.h"}));
  Report After = audit({"a.cu"});
  EXPECT_EQ(compare(After), (Counts{0, 1, 0}));
  EXPECT_EQ(compare(After, "", "a.cu"), (Counts{0, 0, 1}));
  After.Files.at(0).Status = Coverage::Failed;
  EXPECT_EQ(compare(After), (Counts{0, 0, 1}));
}

TEST_F(Baseline, EntryThatTheHeaderFilterHidesIsNotFixed) {
  write("a.cu", "");
  write("a.h", "cudaFree(p);");
  accept(audit({"a.h"}));
  write(".clang-tidy", "Checks: memspace-*\nHeaderFilterRegex: other.h");
  EXPECT_EQ(compare(audit({"a.cu"})), (Counts{0, 0, 1}));
}

TEST_F(Baseline, LostFindingIsNotFixed) {
  write("a.cu", "cudaFree(p);");
  accept(audit({"a.cu"}));
  write("a.cu", "");
  Report After = audit({"a.cu"});
  Operation &Release = After.Operations.emplace_back();
  Release.Where = {path("a.cu"), 1, 1};
  Release.State = OperationState::Unresolved;
  Release.Function = "other";
  EXPECT_EQ(compare(After), (Counts{0, 1, 0}));
  Release.Function = "f";
  EXPECT_EQ(compare(After), (Counts{0, 0, 1}));
  Release.State = OperationState::Checked;
  EXPECT_EQ(compare(After), (Counts{0, 1, 0}));
  After.Gaps = {gap("a.cu", 1)};
  EXPECT_EQ(compare(After), (Counts{0, 0, 1}));
}

TEST_F(Baseline, GapsAreCountedWhateverTheirLines) {
  write("a.cu", "");
  Report Run = audit({"a.cu"});
  Run.Gaps = {gap("a.cu", 1), gap("a.cu", 2)};
  accept(Run);
  Run.Gaps = {gap("a.cu", 7), gap("a.cu", 8), gap("a.cu", 9), gap("a.cu", 10, "cudaMalloc")};
  const BaselineOutcome Outcome = comparison(Run).Outcome;
  EXPECT_EQ(Outcome.AcceptedGaps, 2U);
  ASSERT_EQ(Outcome.NewGaps.size(), 2U);
  EXPECT_EQ(Outcome.NewGaps.front().Where.Line, 9U);
}

TEST_F(Baseline, GapsFollowARenamedFileAndOutlastARunElsewhere) {
  write("a.cu", "");
  write("b.cu", "");
  Report Run = audit({"a.cu"});
  Run.Gaps = {gap("a.cu", 1)};
  accept(Run);
  Run = audit({"b.cu"});
  Run.Gaps = {gap("b.cu", 1)};
  EXPECT_EQ(comparison(Run, "", "b.cu").Outcome.NewGaps.size(), 1U);
  EXPECT_EQ(comparison(Run, "", "b.cu").UncheckedGaps.size(), 1U);
  ASSERT_FALSE(sys::fs::remove(path("a.cu")));
  EXPECT_TRUE(comparison(Run).Outcome.NewGaps.empty());
  EXPECT_TRUE(comparison(Run).UncheckedGaps.empty());
}

TEST_F(Baseline, KeepsAnyFileName) {
  const std::string Name = "caf\xE9 100%41 \"\n.cu";
  write(Name, "cudaFree(p);");
  accept(audit({Name}));
  EXPECT_EQ(Entries.Findings.at(0).File, Name);
}

TEST_F(Baseline, ReadsTheUnionOfTwoBranches) {
  write("a.cu", "cudaFree(p);");
  write("b.cu", "cudaFree(p);");
  const std::string Text = printBaseline(baselineOf(audit({"b.cu", "a.cu"})));
  SmallVector<StringRef> Lines;
  StringRef(Text).split(Lines, '\n', -1, false);
  ASSERT_EQ(Lines.size(), 5U);
  EXPECT_PRED2(holds, Lines[1].str(), "a.cu");
  const std::string Merged =
      join_items("\r\n", Lines[0], Lines[2], Lines[1], Lines[2], Lines[3], Lines[4]);
  EXPECT_EQ(printBaseline(cantFail(parseBaseline("\xEF\xBB\xBF" + Merged))), Text);
}

TEST_F(Baseline, RefusesEveryTruncation) {
  write("a.cu", "cudaFree(p);");
  const std::string Text = printBaseline(baselineOf(audit({"a.cu"})));
  for (size_t Length = 0; Length + 1 < Text.size(); ++Length)
    EXPECT_PRED2(holds, errorOf(parseBaseline(Text.substr(0, Length))), "is damaged");
}

TEST_F(Baseline, SaysWhatIsWrongWithAFile) {
  EXPECT_PRED2(holds, errorOf(parseBaseline(R"({"version": 3, "entries": {}})")), "newer");
  EXPECT_PRED2(holds, errorOf(parseBaseline(R"({"version": 1, "findings": []})")),
               "not a baseline");
  EXPECT_PRED2(holds, errorOf(parseBaseline("{\n<<<<<<< HEAD\n")), "merge conflict");
  EXPECT_PRED2(holds, errorOf(parseBaseline(std::string(1'000'000, '['))), "too deeply");
  EXPECT_PRED2(holds, errorOf(parseBaseline(R"({"tool": "memspace", "version": 1,
                                                "findings": [{"file": "a.cu"}]})")),
               "findings[0].function");
}

TEST_F(Baseline, RootIsTheRepositoryOrWhereItsFilesAre) {
  write("top/src/a.cu", "cudaFree(p);");
  const std::string Audited = path("top/src/a.cu");
  EXPECT_EQ(findProjectRoot(Audited, {}), path("top/src"));
  accept(audit({"top/src/a.cu"}));
  EXPECT_EQ(findProjectRoot(Audited, Entries), Root);
  write("top/.git", "gitdir: elsewhere");
  EXPECT_EQ(findProjectRoot(Audited, Entries), path("top"));
}

} // namespace
} // namespace memspace::report
