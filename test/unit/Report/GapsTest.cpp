// How the summary and each format tell what was seen.

#include "ProjectTest.h"
#include "Report/Formats.h"
#include "Report/Summary.h"
#include "llvm/Support/JSON.h"
#include <set>

using namespace llvm;

namespace memspace::report {
namespace {

class Gaps : public ProjectTest {
protected:
  Gap gap(StringRef File, unsigned Line, StringRef Reason = "GPU is not defined",
          GapCause Cause = GapCause::SwitchedOff) const {
    return {{path(File), Line, 3}, Cause, "cudaFree", "f", Reason.str()};
  }
  /// a.cu has three gaps of two causes, and b.cu has none.
  Report twoFiles() const {
    Report Result = audit({});
    Result.Files = {{path("a.cu"), Coverage::Partial, {"GPU is not defined"}, {4, 1, 3}},
                    {path("b.cu"), Coverage::Full, {}, {2, 0, 0}}};
    Result.Gaps = {gap("a.cu", 3), gap("a.cu", 5, "'x' is unknown", GapCause::Error),
                   gap("a.cu", 8)};
    return Result;
  }
  static std::string summary(const Report &Result, bool Verbose = false) {
    std::string Text;
    raw_string_ostream OS(Text);
    printDetails(OS, Result, Verbose);
    printTotals(OS, Result);
    return Text;
  }
  static std::string render(Writer Write, const Report &Result) {
    std::string Text;
    raw_string_ostream OS(Text);
    SourceFiles Sources;
    Write(OS, Result, Sources);
    return Text;
  }
  /// Without white space, and with keys in alphabetical order.
  static std::string compact(Writer Write, const Report &Result) {
    std::string Text;
    raw_string_ostream(Text) << cantFail(json::parse(render(Write, Result)));
    return Text;
  }
};

TEST_F(Gaps, SummaryGivesPlacesCausesRemediesAndCounts) {
  EXPECT_EQ(
      summary(twoFiles()),
      "memspace: a.cu: 8 GPU operations: 4 checked, 1 unresolved, 3 not analysed\n"
      "memspace: b.cu: 2 GPU operations: 2 checked, 0 unresolved, 0 not analysed\n"
      "memspace: a.cu: analysed in part: 'x' is unknown (line 5) [error]\n"
      "memspace: a.cu: analysed in part: GPU is not defined (lines 3, 8) [switched-off]\n"
      "memspace: for [error], give the build's flags with -p BUILD_DIR or after '--', or mend the "
      "code\n"
      "memspace: for [switched-off], audit with the macros that switch the code on, as in '-- "
      "-DNAME', or rule it out with '-- -UNAME'\n"
      "memspace: 10 GPU operations: 6 checked, 1 unresolved, 3 not analysed\n"
      "memspace: no findings in what could be analysed; 2 files: 1 full, 1 partial, 0 failed\n");
}

TEST_F(Gaps, OtherErrorsOfAFileStandOnceBesideItsGaps) {
  Report Result = twoFiles();
  Result.Files[0].Reasons.emplace_back("no x.h");
  const std::string Text = summary(Result);
  EXPECT_PRED2(holds, Text, "(line 5) [error]; errors in the file: no x.h\n");
  EXPECT_EQ(StringRef(Text).count("no x.h"), 1U);
}

TEST_F(Gaps, BaselineLeavesOnlyTheNewOnesAndCountsTheRest) {
  Report Result = twoFiles();
  BaselineOutcome &Outcome = Result.Baseline.emplace();
  Outcome.AcceptedGaps = 2;
  Outcome.NewGaps = {Result.Gaps[2]};
  EXPECT_PRED2(holds, summary(Result), "(line 8) [switched-off]");
  EXPECT_FALSE(holds(summary(Result), "[error]"));
  for (const Writer Write : {writeSarif, writeGitHub, writeGitLab, writeHtml}) {
    EXPECT_PRED2(holds, render(Write, Result), "GPU is not defined");
    EXPECT_FALSE(holds(render(Write, Result), "'x' is unknown"));
  }

  Outcome.AcceptedGaps = 3;
  Outcome.NewGaps.clear();
  EXPECT_FALSE(holds(summary(Result), "in part"));
  EXPECT_PRED2(holds, summary(Result),
               "no new findings in what could be analysed (3 gaps in the baseline);");
}

TEST_F(Gaps, SummaryShortensLongListsButNamesEveryFailedFile) {
  Report Result = audit({});
  for (unsigned N = 0; N < 30; ++N) {
    const std::string Name = utostr(N) + ".cu";
    Result.Files.push_back({path("failed" + Name), Coverage::Failed, {"unreadable"}});
    Result.Files.push_back({path("full" + Name), Coverage::Full, {"no a.h", "no b.h"}, {1, 0, 0}});
    Result.Files.push_back({path(Name), Coverage::Partial, {"no c.h"}, {0, 0, 20}});
    for (unsigned Line = 1; Line <= 20; ++Line)
      Result.Gaps.push_back(gap(Name, Line, "no c.h"));
  }
  Result.Files.push_back({path("z.cu"), Coverage::Partial, {"another reason"}});

  const std::string Short = summary(Result);
  EXPECT_EQ(StringRef(Short).count("no c.h (lines 1, 2, 3, 4, 5, 6, 7, 8, and 12 more)"), 3U);
  EXPECT_EQ(
      StringRef(Short).count(": no a.h; and 1 more; this stops no GPU operation in this file\n"),
      3U);
  EXPECT_EQ(StringRef(Short).count(".cu: 20 GPU operations"), 5U);
  for (const char *Rest : {"540 more gaps in 27 files", "27 more files with such", "55 more files"})
    EXPECT_PRED2(holds, Short, Rest);

  const std::string Long = summary(Result, /*Verbose=*/true);
  EXPECT_EQ(StringRef(Long).count("19, 20)"), 30U);
  EXPECT_EQ(StringRef(Long).count(": no a.h; no b.h; this stops no GPU operation in this file\n"),
            30U);
  EXPECT_FALSE(holds(Long, " more"));
  for (const std::string &Text : {Short, Long}) {
    EXPECT_EQ(StringRef(Text).count("not analysed: unreadable"), 30U);
    EXPECT_PRED2(holds, Text, "z.cu: analysed in part: another reason");
  }
}

TEST_F(Gaps, JsonListsOperationsGapsAndFates) {
  Report Result = twoFiles();
  Result.Operations.push_back({{path("a.cu"), 2, 1},
                               OperationKind::Copy,
                               "cudaMemcpy",
                               "f",
                               OperationState::Unresolved,
                               "'p' is a parameter"});
  Result.Allocations.emplace_back().End = Fate::NeverReleased;
  const std::string Text = compact(writeJson, Result);
  for (
      const char *Part :
      {R"("coverage":{"checked":6,"not_analysed":3,"unresolved":1})",
       R"("coverage":{"checked":4,"not_analysed":3,"unresolved":1},"included":false,"path":"a.cu")",
       R"({"callee":"cudaMemcpy","column":1,"file":"a.cu","function":"f","kind":"copy","line":2,)",
       R"("reason":"'p' is a parameter","state":"unresolved"})",
       R"({"callee":"cudaFree","cause":"error","column":3,"file":"a.cu","function":"f","line":5,)",
       R"("fate":"never-released")"})
    EXPECT_PRED2(holds, Text, Part);
}

TEST_F(Gaps, SarifAndGitHubGiveTheirPlaces) {
  const Report Result = twoFiles();
  const std::string Sarif = compact(writeSarif, Result);
  EXPECT_EQ(StringRef(Sarif).count("a.cu: cudaFree in f was not analysed: "), 3U);
  EXPECT_PRED2(holds, Sarif, R"("startLine":8)");
  EXPECT_EQ(render(writeGitHub, Result),
            "::notice file=a.cu,line=5,title=memspace::analysed in part: 'x' is unknown (line 5) "
            "[error]\n"
            "::notice file=a.cu,line=3,title=memspace::analysed in part: GPU is not defined (lines "
            "3, 8) [switched-off]\n");
}

TEST_F(Gaps, SarifSaysHowManyItLeavesOut) {
  Report Result = twoFiles();
  Result.Gaps.resize(6000, Result.Gaps.back());
  const std::string Sarif = render(writeSarif, Result);
  EXPECT_EQ(StringRef(Sarif).count("was not analysed"), 5000U);
  EXPECT_PRED2(holds, Sarif, "only 5000 of 6000 gaps");
}

TEST_F(Gaps, GitLabFingerprintsAreDistinctAndOutlastInsertedLines) {
  auto Fingerprints = [](const Report &Result) {
    const json::Value Issues = cantFail(json::parse(render(writeGitLab, Result)));
    std::set<std::string> Found;
    for (const json::Value &Issue : *Issues.getAsArray())
      Found.insert(Issue.getAsObject()->getString("fingerprint").value_or("").str());
    return Found;
  };
  Report Result = twoFiles();
  const std::set<std::string> Before = Fingerprints(Result);
  EXPECT_EQ(Before.size(), 3U);
  for (Gap &Missed : Result.Gaps)
    Missed.Where.Line += 10;
  EXPECT_EQ(Fingerprints(Result), Before);
}

} // namespace
} // namespace memspace::report
