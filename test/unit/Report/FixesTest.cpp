#include "Rewrite/Fixes.h"
#include "ProjectTest.h"
#include "Rewrite/FileChange.h"

using namespace llvm;

namespace memspace::report {
namespace {

using namespace rewrite;
using Fixes = ProjectTest;

TEST_F(Fixes, ChangeNoOtherByte) {
  write("a.cu", "\xEF\xBB\xBF/*\xE9*/cudaFree(p); cudaFree(q);\r\n\r\tcudaFree(r);");
  EXPECT_EQ(applyFixes(wrongReleases("a.cu")).Applied.size(), 3U);
  EXPECT_EQ(read("a.cu"),
            "\xEF\xBB\xBF/*\xE9*/cudaFreeHost(p); cudaFreeHost(q);\r\n\r\tcudaFreeHost(r);");
}

TEST_F(Fixes, WorkInAFolderWithAPercentSign) {
  write("100% %%/a.cu", "cudaFree(p);");
  EXPECT_EQ(applyFixes(wrongReleases("100% %%/a.cu")).Applied.size(), 1U);
  EXPECT_EQ(read("100% %%/a.cu"), "cudaFreeHost(p);");
}

TEST_F(Fixes, RepeatedEditIsMadeOnce) {
  write("a.h", "cudaFree(p);");
  const std::vector<Finding> Findings(3, wrongReleases("a.h").at(0));
  EXPECT_EQ(applyFixes(Findings).Applied.size(), 1U);
  EXPECT_EQ(read("a.h"), "cudaFreeHost(p);");
}

TEST_F(Fixes, ContradictingEditsAreSkipped) {
  write("a.h", "cudaFree(p); cudaFree(q);");
  std::vector<Finding> Findings = wrongReleases("a.h");
  Findings.push_back(Findings.at(0));
  Findings.back().Fixes.at(0).Replacement = "free";
  EXPECT_EQ(applyFixes(Findings).Skipped.size(), 2U);
  EXPECT_EQ(read("a.h"), "cudaFree(p); cudaFreeHost(q);");
}

TEST_F(Fixes, FileThatChangedIsLeftAlone) {
  write("a.cu", "cudaFree(p);");
  const std::vector<Finding> Findings = wrongReleases("a.cu");
  for (const char *Saved : {"\ncudaFree(p);", "cudaFreeHost(p);", ""}) {
    write("a.cu", Saved);
    EXPECT_EQ(applyFixes(Findings).Skipped.size(), 1U);
    EXPECT_EQ(read("a.cu"), Saved);
  }
}

TEST_F(Fixes, ReadOnlyFileIsRefusedEvenToRoot) {
  write("a.cu", "cudaFree(p);");
  ASSERT_FALSE(sys::fs::setPermissions(path("a.cu"), sys::fs::all_read));
  EXPECT_PRED2(holds, applyFixes(wrongReleases("a.cu")).Errors.at(0), "cannot write");
  EXPECT_EQ(read("a.cu"), "cudaFree(p);");
}

TEST_F(Fixes, AllFilesChangeOrNone) {
  for (const char *Name : {"a.cu", "b.cu"})
    write(Name, "cudaFree(p);");
  ASSERT_FALSE(sys::fs::setPermissions(path("b.cu"), sys::fs::all_read));
  EXPECT_TRUE(applyFixes(audit({"a.cu", "b.cu"}).Findings).Applied.empty());
  EXPECT_EQ(read("a.cu"), "cudaFree(p);");
}

TEST_F(Fixes, InsertionsAtOneOffsetKeepTheirOrder) {
  FileChange Change{"a.cu", "x = p;"};
  Change.replace(0, 1, "auto y");
  Change.replace(4, 0, "f(");
  Change.replace(4, 0, "g(");
  Change.replace(4, 1, "q");
  for (const char *Closing : {")", ")", ".h()"})
    Change.replace(5, 0, Closing);
  EXPECT_EQ(Change.after(), "auto y = f(g(q)).h();");
}

TEST_F(Fixes, ReplacingKeepsLinksAndPermissionsAndNeverWritesInPlace) {
  namespace fs = sys::fs;
  write("real", "old");
  ASSERT_FALSE(fs::setPermissions(path("real"), fs::owner_all));
  ASSERT_FALSE(fs::create_link("real", path("link")));
  ASSERT_FALSE(fs::create_hard_link(path("real"), path("reader")));
  write("link", "new");
  EXPECT_EQ(read("real"), "new");
  EXPECT_EQ(read("reader"), "old");
  EXPECT_TRUE(fs::is_symlink_file(path("link")));
  EXPECT_EQ(*fs::getPermissions(path("real")), fs::owner_all);
  EXPECT_PRED2(holds, toString(replaceFile(path("no/folder"), "")), "cannot write");
}

} // namespace
} // namespace memspace::report
