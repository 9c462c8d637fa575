#include "Report/Formats.h"
#include "ProjectTest.h"
#include "Report/SarifLimits.h"
#include "Report/Terminal.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace memspace::report {
namespace {

class Formats : public ProjectTest {
protected:
  static std::string render(Writer Write, const Report &Result) {
    std::string Text;
    raw_string_ostream OS(Text);
    SourceFiles Sources;
    Write(OS, Result, Sources);
    return Text;
  }
  static json::Object sarifRun(const Report &Result) {
    json::Value Log = cantFail(json::parse(render(writeSarif, Result)));
    return std::move(*Log.getAsObject()->getArray("runs")->front().getAsObject());
  }
};

TEST_F(Formats, PrintableNamesWhatCouldSteerATerminal) {
  EXPECT_EQ(printable("\xC3\xA9\x1B[2J\n\xE9\xC2\x9B\xE2\x80\xAE\xE2\x82"),
            "\xC3\xA9<U+001B>[2J<U+000A><E9><U+009B><U+202E><E2><82>");
  EXPECT_EQ(printablePath("/top/::error.cu", "/top"), "./::error.cu");
}

TEST_F(Formats, CaretFollowsTabsWideCharactersAndBadBytes) {
  write("a.cu", "\t/*\xE6\xBC\xA2\xE9*/ cudaFree(p);\r\n");
  EXPECT_EQ(render(writeText, audit({"a.cu"})),
            "a.cu:1:11: error: wrong release [memspace-mismatched-free]\n"
            "    1 |         /*\xE6\xBC\xA2<E9>*/ cudaFree(p);\n"
            "      |                    ^\n"
            "      |                    cudaFreeHost\n");
}

TEST_F(Formats, LongLineIsCutAroundTheCaret) {
  write("a.cu", std::string(100'000, ';') + "cudaFree(p);" + std::string(100'000, ';'));
  const std::string Text = render(writeText, audit({"a.cu"}));
  EXPECT_LT(Text.size(), 1000U);
  EXPECT_PRED2(holds, Text, ";cudaFree(p);");
}

TEST_F(Formats, SarifColumnsAreUtf16WithoutTheByteOrderMark) {
  write("a.cu", "\xEF\xBB\xBF/*\xC3\xA9\xF0\x9F\x98\x80\xE9*/cudaFree(p);");
  const std::string Text = render(writeSarif, audit({"a.cu"}));
  EXPECT_PRED2(holds, Text, "\"startColumn\": 9,");
  EXPECT_PRED2(holds, Text, "\"endColumn\": 17,");
}

TEST_F(Formats, SarifMessageHoldsNoLinkOrPlaceholder) {
  write("a.cu", "cudaFree(p);");
  Report Result = audit({"a.cu"});
  Result.Findings.at(0).Message = "table[i](1) of int{0}";
  EXPECT_PRED2(holds, render(writeSarif, Result), R"("table\\[i\\](1) of int{{0}}")");
}

TEST_F(Formats, SarifFlowStartsAtTheAllocation) {
  write("a.cu", "cudaFree(p);");
  Report Result = audit({"a.cu"});
  Result.Findings.at(0).Notes.push_back({{path("a.cu"), 1, 1}, "the note"});
  auto NoteComesFirst = [&] {
    const std::string Text = render(writeSarif, Result);
    const size_t Flow = Text.find("threadFlows");
    return Text.find("the note", Flow) < Text.find("wrong release", Flow);
  };
  EXPECT_TRUE(NoteComesFirst());
  Result.Findings.at(0).Check = "memspace-leak";
  EXPECT_FALSE(NoteComesFirst());
}

TEST_F(Formats, SarifStaysWithinGitHubsLimits) {
  write("a.cu", "cudaFree(p);");
  Report Result = audit({"a.cu"});
  Finding Error = Result.Findings.at(0);
  Finding Warning = Error;
  Warning.Severity = Level::Warning;
  Warning.Fixes.clear();
  Error.Notes.assign(2000, {Error.Where, "called here"});
  Result.Findings.assign(5, Warning);
  Result.Findings.push_back(Error);
  SourceFiles Sources;
  EXPECT_FALSE(shortenForSarif(Result, Sources, {6}));

  const json::Object Run = sarifRun(shortenForSarif(Result, Sources, {5}).value_or(Result));
  ASSERT_EQ(Run.getArray("results")->size(), 5U);
  const json::Object &First = *Run.getArray("results")->front().getAsObject();
  ASSERT_EQ(First.getString("level"), "error");
  EXPECT_LT(First.getArray("relatedLocations")->size(), 100U);
  auto Only = [](const json::Object &Parent, StringRef Key) {
    return Parent.getArray(Key)->front().getAsObject();
  };
  EXPECT_EQ(Only(*Only(First, "codeFlows"), "threadFlows")->getArray("locations")->size(), 1000U);
  EXPECT_EQ(Only(Run, "invocations")->getArray("toolExecutionNotifications")->size(), 1U);
}

TEST_F(Formats, SarifIsCutToItsSizeAfterCompression) {
  if (!compression::zlib::isAvailable())
    GTEST_SKIP() << "this LLVM has no zlib";
  write("a.cu", join(std::vector<std::string>(300, "cudaFree(p);"), "\n"));
  const Report Result = audit({"a.cu"});
  const auto Compressed = [](const Report &Shown) {
    SmallVector<uint8_t> Bytes;
    compression::zlib::compress(arrayRefFromStringRef(render(writeSarif, Shown)), Bytes);
    return Bytes.size();
  };
  SarifLimits Limits;
  Limits.CompressedBytes = Compressed(Result);
  SourceFiles Sources;
  EXPECT_FALSE(shortenForSarif(Result, Sources, Limits));

  Limits.CompressedBytes /= 2;
  const Report Short = shortenForSarif(Result, Sources, Limits).value_or(Result);
  EXPECT_LE(Compressed(Short), Limits.CompressedBytes);
  EXPECT_GT(Short.Findings.size(), 100U);
  EXPECT_PRED2(holds, render(writeSarif, Short), "most severe of 300 findings");
}

TEST_F(Formats, GitHubCommandCannotBeBrokenOutOf) {
  const std::string Name = "a,b::c%\n.cu";
  write(Name, "cudaFree(p);");
  Report Result = audit({Name});
  Result.Findings.at(0).Message = "50%\r\n::error::\x1B";
  EXPECT_EQ(render(writeGitHub, Result),
            "::error file=a%2Cb%3A%3Ac%25%0A.cu,line=1,col=1,title=memspace-mismatched-free::"
            "50%25%0D%0A::error::<U+001B>\n");
}

TEST_F(Formats, SuggestionIsShownWithItsReasonAndIsNeverAFix) {
  write("a.cu", "cudaFree(p);");
  Report Result = audit({"a.cu"});
  Finding &F = Result.Findings.at(0);
  std::swap(F.Fixes, F.Suggestions);
  F.WhyNotFixed = "other callers differ";
  EXPECT_EQ(render(writeText, Result),
            "a.cu:1:1: error: wrong release [memspace-mismatched-free]\n"
            "    1 | cudaFree(p);\n"
            "      | ^\n"
            "a.cu:1:1: note: suggestion: replace 'cudaFree' with 'cudaFreeHost'; --fix does not "
            "apply it: other callers differ\n"
            "    1 | cudaFree(p);\n"
            "      | ^\n"
            "      | cudaFreeHost\n");
  for (const Writer Write : {writeJson, writeSarif, writeHtml, writeGitHub}) {
    EXPECT_PRED2(holds, render(Write, Result), "cudaFreeHost");
    EXPECT_PRED2(holds, render(Write, Result), "other callers differ");
  }
  EXPECT_PRED2(holds, render(writeJson, Result), "\"fixes\": [],");
  EXPECT_FALSE(holds(render(writeSarif, Result), "\"fixes\""));
}

TEST_F(Formats, EachMachineFormatNamesAFailedFile) {
  Report Result = audit({});
  Result.Files.push_back({path("bad.cu"), Coverage::Failed, {"it cannot be read"}});
  for (const Writer Write : {writeJson, writeSarif, writeHtml, writeGitHub, writeGitLab}) {
    const std::string Text = render(Write, Result);
    EXPECT_PRED2(holds, Text, "bad.cu");
    EXPECT_PRED2(holds, Text, "it cannot be read");
  }
}

} // namespace
} // namespace memspace::report
