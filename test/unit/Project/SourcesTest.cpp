#include "Support/Paths.h"
#include "Workspace/SourceScan.h"
#include "Workspace/SourceText.h"
#include <gtest/gtest.h>

using namespace memspace::project;

static std::string includesOf(llvm::StringRef Text) {
  std::string Names;
  for (const IncludeDirective &Include : scanSource(Text).Includes)
    Names += (Include.Angled ? "<" : "\"") + Include.Name;
  return Names;
}

TEST(SourceScan, FindsIncludesAsThePreprocessorWould) {
  EXPECT_EQ(includesOf("\xEF\xBB\xBF#include <a//b.h>\r /* */ # include \\\n \"c\\d.h\""),
            "<a//b.h\"c\\d.h");
  EXPECT_EQ(includesOf("// #include <a>\n/*\n#include <b>\n*/ R\"x(\n#include <c>\n)x\""), "");
  EXPECT_EQ(includesOf("#if 0\n#ifdef A\n#else\n#include <a>\n#endif\n#else\n#include <b>\n#endif"),
            "<b");
  EXPECT_EQ(includesOf("#error don't\n#include <a>\n#include <cut"), "<a");
}

TEST(SourceScan, AnIncludeGuardIsNoCondition) {
  const SourceFacts Facts = scanSource("#ifndef H\n#include <a>\n#ifndef B\n#include <b>\n#endif\n"
                                       "#include <c>\n#endif\n#if D\n#include <d>\n#endif");
  for (const IncludeDirective &Include : Facts.Includes)
    EXPECT_EQ(Include.IsConditional, Include.Name == "b" || Include.Name == "d") << Include.Name;
  EXPECT_EQ(Facts.Includes.size(), 4U);
}

TEST(SourceScan, TellsALaunchFromItsLookAlikes) {
  EXPECT_TRUE(scanSource("k<<<1, 1>>>();").HasKernelSyntax);
  EXPECT_FALSE(scanSource("friend S operator<<<T>(S, T);\n<<<<<<< HEAD\n\"<<<\"").HasKernelSyntax);
}

TEST(SourceScan, TellsACallOfTheGpuFromItsDeclaration) {
  for (const char *Text :
       {"cudaMemcpy(a, b, 1, k);", "return cublasSgemm (h);", "k<<<1, 1>>>();",
        "#ifdef A\nclFinish(q);", "#define DROP(p) hipFree(p)", "{ LOCK\n  cuMemFree(p); }",
        "n = 1'000; cudaFree(p);", "thrust::sort(a, b);"})
    EXPECT_TRUE(scanSource(Text).CallsGpu) << Text;
  for (const char *Text :
       {"int cudaOwn(void *);", "char *cudaName();", "Status API\r\ncudnnCreate();",
        "cudaStream_t s; // cudaFree(p)", "// a \\\ncudaFree(p);", "cursor(1); clear();",
        "#if 0\ncudaFree(p);\n#endif"})
    EXPECT_FALSE(scanSource(Text).CallsGpu) << Text;
}

TEST(SourceScan, BlanksOnlyTheBackslashThatIsHalfOfACharacter) {
  EXPECT_EQ(blankStrayBytes("// \xD0\\\r\nf();"), "// \xD0 \r\nf();");
  EXPECT_EQ(blankStrayBytes("// \xC3\xA9\\\nstill a comment"), std::nullopt);
  EXPECT_EQ(blankStrayBytes("#define A \"\xE9\\\n\""), std::nullopt);
}

TEST(Paths, MoveWithTheirCheckout) {
  const auto Moved = [](const char *Path) {
    return memspace::relocate(memspace::relocatablePath(Path, "/old/app/src"),
                              "/new/place/app/src");
  };
  EXPECT_EQ(Moved("/old/app/src/a.cu"), "/new/place/app/src/a.cu");
  EXPECT_EQ(Moved("/old/app/srcs/a.h"), "/new/place/app/srcs/a.h");
  EXPECT_EQ(Moved("/old/app"), "/new/place/app");
  EXPECT_EQ(Moved("/old/app/src/../inc/a.h"), "/new/place/app/src/../inc/a.h");
  EXPECT_EQ(Moved("/opt/a.h"), "/opt/a.h");
}
