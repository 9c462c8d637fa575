#include "ProjectTest.h"
#include "Report/Selection.h"

using namespace llvm;

namespace memspace::report {
namespace {

using namespace config;

class Config : public ProjectTest {
protected:
  /// Which of three checks are on for a file: two of the default ones, and one that is not.
  std::string enabled(StringRef File, StringRef CommandLine = "") {
    Configuration Loaded = configure(CommandLine);
    const Settings &Own = cantFail(Loaded.forFile(path(File)));
    std::vector<std::string> Names;
    for (const std::string Name : {"leak", "double-free", "raw-pointer"})
      if (Own.enables("memspace-" + Name))
        Names.push_back(Name);
    return join(Names, " ");
  }
  std::string enabledBy(StringRef Checks, StringRef CommandLine = "") {
    write(".clang-tidy", "Checks: " + Checks.str());
    return enabled("a.cu", CommandLine);
  }
  std::string problem(StringRef Text) { return errorOf(parseTidyFile(Text, "f", FullCatalog)); }
  Report select(Report Result) {
    Configuration Loaded = configure();
    SourceFiles Sources;
    cantFail(selectFindings(Result, Loaded, Sources));
    return Result;
  }
};

TEST_F(Config, ChecksList) {
  EXPECT_EQ(enabled("a.cu"), "leak double-free");
  EXPECT_EQ(enabledBy("'*'"), "leak double-free");
  EXPECT_EQ(enabledBy("-memspace-*"), "");
  EXPECT_EQ(enabledBy("memspace-leak"), "leak");
  EXPECT_EQ(enabledBy("-memspace-leak"), "double-free");
  EXPECT_EQ(enabledBy("['memspace-*', '-*-free']"), "leak");
  EXPECT_EQ(enabledBy(">\n  -*,\n  memspace-raw-pointer\n"), "raw-pointer");
  EXPECT_EQ(enabledBy("memspace-raw-pointer"), "leak double-free raw-pointer");
  EXPECT_EQ(enabledBy("memspace-leak", "memspace-double-*"), "leak double-free");
  EXPECT_EQ(enabledBy("memspace-*", "-*,memspace-leak"), "leak");
}

TEST_F(Config, FileForOtherChecksDoesNotSilenceTheAudit) {
  EXPECT_EQ(enabledBy("'-*,bugprone-*'\nHeaderFilterRegex: '*'"), "leak double-free");
  EXPECT_EQ(enabledBy("'-*'"), "leak double-free");
  EXPECT_EQ(enabledBy("'*'\nHeaderFilterRegex: ''"), "leak double-free");
  EXPECT_TRUE(cantFail(configure().forFile(path("a.cu"))).showsHeader(path("a.h")));
  write(".clang-tidy", "Checks: memspace-leak");
  for (const char *Text :
       {"Checks: '-*,bugprone-*'", "Checks: '-*'", "InheritParentConfig: true\nChecks: '-*'"}) {
    write("gpu/.clang-tidy", Text);
    EXPECT_EQ(enabled("gpu/a.cu"), "leak") << Text;
  }
}

TEST_F(Config, NestedFilesReplaceOrInherit) {
  const std::string Key = AllowBytesOption.Key.str();
  write(".clang-tidy", "Checks: memspace-leak\nCheckOptions:\n  " + Key + ": 8\n");
  write("own/.clang-tidy", "Checks: memspace-double-free");
  write("heir/.clang-tidy", "InheritParentConfig: true\nChecks: memspace-double-free");
  write("listed/.clang-tidy", "CheckOptions:\n  - {value: '16', key: " + Key + "}\n");
  EXPECT_EQ(enabled("own/deep/a.cu"), "double-free");
  EXPECT_EQ(enabled("heir/a.cu"), "leak double-free");
  Configuration Loaded = configure();
  EXPECT_EQ(Loaded.option(path("own/a.cu"), Key), std::nullopt);
  EXPECT_EQ(Loaded.option(path("heir/a.cu"), Key), "8");
  EXPECT_EQ(Loaded.option(path("listed/a.cu"), Key), "16");
}

TEST_F(Config, MistakesNameTheLineAndTheNearestName) {
  EXPECT_EQ(problem("---\nChecks: 'misc-*,memspace-leek'"),
            "f:2: unknown check 'memspace-leek'; did you mean 'memspace-leak'?");
  EXPECT_PRED2(holds, problem("Checks: memsapce-leak"), "did you mean 'memspace-leak'");
  EXPECT_PRED2(holds, problem("Check: memspace-leak"), "did you mean 'Checks'");
  EXPECT_PRED2(holds, problem("CheckOptions: {memspace-pinned-kernel-arg.AlowBytes: 1}"),
               "did you mean 'memspace-pinned-kernel-arg.AllowBytes'");
  EXPECT_PRED2(holds, problem("CheckOptions: {memspace-pinned-kernel-arg.AllowBytes: 4k}"),
               "whole number, not '4k'");
  EXPECT_PRED2(holds, problem("CheckOptions: {memspace-pinned-kernel-arg.AllowWriteOnly: maybe}"),
               "true or false");
  EXPECT_PRED2(holds, problem("Checks: [open\n"), "invalid YAML");
  EXPECT_EQ(problem("# Only a comment\n"), "");
  EXPECT_EQ(problem("ExtraArgs: [-x]\nCheckOptions: {other.Option: 1}\n...\n"), "");
  EXPECT_PRED2(holds, errorOf(Configuration::create(FullCatalog, "leak", {})),
               "did you mean 'memspace-leak'");
}

TEST_F(Config, SettingsOfOtherVersionsOfClangTidyArePassedOver) {
  EXPECT_EQ(enabledBy("memspace-leak\nAnalyzeTemporaryDtors: false\nCheckOptions:\n"), "leak");
  for (const char *Text : {"Later:\n  - {a: b}\nChecks: memspace-leak\nLast: |\n  x\n...\n",
                           "{\"Old\": 1, \"Checks\": \"memspace-leak\", \"New\": [1]}\n"}) {
    write(".clang-tidy", Text);
    EXPECT_EQ(enabled("a.cu"), "leak") << Text;
  }
  EXPECT_PRED2(holds, problem("Old: 1\nCheckOptions:\n  a.b: 1\n  memspace.Exclud: x"), "f:4: ");
  EXPECT_EQ(enabledBy("memspace-leak\rOld: 1\rCheckOptions:\r  a.b: [1]\r  memspace.Exclude:\r"),
            "leak");
  EXPECT_PRED2(holds, problem("Checks:\xC2\xA0memspace-leak\nOld: 1"), "f:1: a plain blank");
  EXPECT_PRED2(holds, problem("Old: 1\nInheritParentConfig: perhaps"), "f:2: ");
}

TEST_F(Config, CommentHoldsForItsOwnLineHoweverLinesEnd) {
  // In two parts, or clang-tidy would obey it here.
  const std::string Comment = " // NO"
                              "LINT";
  for (const std::string End : {"\n", "\r\n", "\r"}) {
    write("a.cu", join_items(End, "cudaFree(p);" + Comment, "cudaFree(q);", Comment + "BEGIN", ""));
    const Report Result = select(audit({"a.cu"}));
    ASSERT_EQ(Result.Findings.size(), 1U);
    EXPECT_EQ(Result.Findings.front().Where.Line, 2U);
    EXPECT_PRED2(holds, Result.Remarks.at(0), "a.cu:3: this NO");
  }
}

TEST_F(Config, BooleanReachesTheChecksInOneSpelling) {
  write(".clang-tidy", "CheckOptions: {memspace-pinned-kernel-arg.AllowWriteOnly: Yes}");
  EXPECT_EQ(configure().option(path("a.cu"), AllowWriteOnlyOption.Key), "true");
}

TEST_F(Config, FileMayBeUtf16) {
  std::string Bytes = "\xFF\xFE";
  for (const char C : StringRef("Checks: memspace-leak\r\n"))
    Bytes += {C, '\0'};
  write(".clang-tidy", Bytes);
  EXPECT_EQ(enabled("a.cu"), "leak");
}

TEST_F(Config, Exclusions) {
  write(".clang-tidy", "CheckOptions: {memspace.Exclude: 'vendor; ./gen/; *.pb.cc; a/b; x[1]'}");
  write("vendor/.clang-tidy", "Checks: [broken");
  Configuration Loaded = configure();
  for (const char *File :
       {"vendor/x.cu", "src/vendor/d/x.cu", "gen/x.cu", "s/m.pb.cc", "s/a/b/x.cu", "x[1]/y.cu"})
    EXPECT_TRUE(Loaded.excludes(path(File))) << File;
  for (const char *File : {"vendors/x.cu", "src/gen/x.cu", "m.cc", "a/bc/x.cu"})
    EXPECT_FALSE(Loaded.excludes(path(File))) << File;
  EXPECT_FALSE(cantFail(PathGlob::create("build", "/build/x")).matches("/build/y/a.cu"));
  EXPECT_TRUE(cantFail(PathGlob::create("/build/y", "/x")).matches("/build/y/a.cu"));
  EXPECT_TRUE(cantFail(PathGlob::create("../y", "/build/x")).matches("/build/y/a.cu"));
}

TEST_F(Config, HeaderFilterAndWarningsAsErrors) {
  write("src/.clang-tidy", "Checks: memspace-*\nWarningsAsErrors: '*-free'\n"
                           "HeaderFilterRegex: /own\nExcludeHeaderFilterRegex: /own-gen");
  write("src/main.cu", "cudaFree(p);");
  Report Result = audit({"src/main.cu"});
  Result.Findings.at(0).Severity = Level::Warning;
  for (const char *Header : {"own.h", "own-gen.h", "other.h"}) {
    write(Header, "cudaFree(p);");
    Result.Findings.push_back(wrongReleases(Header).at(0));
    Result.Findings.back().Notes.push_back({{path("src/main.cu"), 1, 1}, "called here"});
  }
  Result = select(Result);
  EXPECT_EQ(Result.count(Level::Error), 2U);
  EXPECT_EQ(Result.Findings.back().Where.File, path("own.h"));
  EXPECT_EQ(Result.InFilteredHeaders, 2U);
}

TEST_F(Config, ExcludedPathsLoseTheirOperationsAndGaps) {
  write(".clang-tidy", "CheckOptions: {memspace.Exclude: vendor}");
  Report Result = audit({"a.cu"});
  for (const char *File : {"a.cu", "vendor/a.h"}) {
    Result.Operations.emplace_back().Where = {path(File), 1, 1};
    Result.Gaps.emplace_back().Where = {path(File), 1, 1};
  }
  Result = select(Result);
  ASSERT_EQ(Result.Gaps.size(), 1U);
  EXPECT_EQ(Result.Gaps.front().Where.File, path("a.cu"));
  EXPECT_EQ(Result.Operations.size(), 1U);
}

TEST_F(Config, ListedHeaderIsNoMainFile) {
  write(".clang-tidy", "Checks: memspace-*\nHeaderFilterRegex: other");
  write("a.h", "cudaFree(p);");
  Report Result = audit({"a.cu", "a.h"});
  Result.Files.back().IsIncluded = true;
  EXPECT_EQ(select(Result).InFilteredHeaders, 1U);
}

} // namespace
} // namespace memspace::report
