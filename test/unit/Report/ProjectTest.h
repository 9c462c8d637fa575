// A temporary project to hold files, and findings made by hand.

#ifndef MEMSPACE_TEST_REPORT_PROJECTTEST_H
#define MEMSPACE_TEST_REPORT_PROJECTTEST_H

#include "Checks/Registry.h"
#include "Config/Configuration.h"
#include "Finding/Fingerprint.h"
#include "Report/Report.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <gtest/gtest.h>

namespace memspace::report {

class ProjectTest : public testing::Test {
protected:
  void SetUp() override {
    llvm::SmallString<128> Folder;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("memspace-test", Folder));
    Root = resolvedPath(Folder);
  }
  void TearDown() override { EXPECT_FALSE(llvm::sys::fs::remove_directories(Root)); }

  std::string path(llvm::StringRef Name) const { return Root + "/" + Name.str(); }

  void write(llvm::StringRef Name, llvm::StringRef Text) const {
    ASSERT_FALSE(llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path(Name))));
    llvm::cantFail(replaceFile(path(Name), Text));
  }

  std::string read(llvm::StringRef Name) const {
    const auto Buffer = llvm::MemoryBuffer::getFile(path(Name));
    return Buffer ? (*Buffer)->getBuffer().str() : "<unreadable>";
  }

  /// A wrong release at each `cudaFree(` in a file, with its fix.
  std::vector<Finding> wrongReleases(llvm::StringRef Name, llvm::StringRef Function = "f") const {
    const SourceFile Source(read(Name));
    const llvm::StringRef Text = Source.text();
    std::vector<Finding> Findings;
    for (size_t At = 0; (At = Text.find("cudaFree(", At)) != llvm::StringRef::npos; ++At) {
      Finding &F = Findings.emplace_back();
      F.Check = "memspace-mismatched-free";
      F.Severity = F.Trace.Severity = Level::Error;
      F.Where = {path(Name), Source.lineAt(At),
                 static_cast<unsigned>(At - Text.find_last_of("\r\n", At))};
      F.Message = "wrong release";
      F.Function = Function.str();
      F.Subject = "p";
      F.Trace.First = F.Trace.Cause = {F.Where, F.Subject};
      F.Fixes.push_back({F.Where, "cudaFree", "cudaFreeHost"});
    }
    return Findings;
  }

  /// A run that analysed these files in full and found their wrong releases.
  Report audit(const std::vector<std::string> &Names, llvm::StringRef Function = "f") const {
    Report Result;
    Result.Root = Result.WorkingDirectory = Root;
    for (const std::string &Name : Names) {
      Result.Files.push_back({path(Name), Coverage::Full, {}});
      llvm::append_range(Result.Findings, wrongReleases(Name, Function));
    }
    SourceFiles Sources;
    assignFingerprints(Result.Findings, Root, Sources);
    return Result;
  }

  static config::Configuration configure(llvm::StringRef Checks = "") {
    return llvm::cantFail(config::Configuration::create(FullCatalog, Checks, {}));
  }

  std::string Root;
};

template <typename T>
std::string errorOf(llvm::Expected<T> Value) {
  return Value ? "" : llvm::toString(Value.takeError());
}

/// For EXPECT_PRED2, which then shows both texts.
inline bool holds(const std::string &Text, const std::string &Part) {
  return Text.find(Part) != std::string::npos;
}

} // namespace memspace::report

#endif // MEMSPACE_TEST_REPORT_PROJECTTEST_H
