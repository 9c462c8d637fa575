// The rewriter means never to produce these errors, so only a unit test can show them found.

#include "Migrate/Collect.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include <gtest/gtest.h>

using namespace memspace;

TEST(FindErrors, IncludesThoseOfCodeGeneration) {
  llvm::SmallString<128> Path;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("rewritten", "cu", Path));
  const llvm::FileRemover Remover(Path);
  project::ProjectOptions Options;
  Options.Paths = {std::string(Path)};
  const project::Workspace Space = llvm::cantFail(project::openWorkspace(Options));
  const migrate::UnitReader Reader(Space, 1, project::Cache::defaultDirectory());
  const auto ErrorsOf = [&](const std::string &Code) {
    const project::Unit &Source = Space.Units.front();
    return Reader
        .readRewritten(Source,
                       {{Source.RealPath, "#include <memspace/runtime.hpp>\n"
                                          "memspace::device_ptr<int> d;\n" +
                                              Code}},
                       {})
        .Errors;
  };
  using Messages = std::vector<std::string>;

  EXPECT_EQ(ErrorsOf("auto size() { return sizeof d[0]; }\n"
                     "__global__ void read(memspace::device_ptr<int> p) { p[0] = 1; }"),
            Messages{});
  EXPECT_EQ(ErrorsOf("template <class P> int read(P p) { return p[0]; }\n"
                     "int first() { return read(d); }"),
            Messages{"memspace: device memory is dereferenced on the host; copy it first"});
  EXPECT_EQ(ErrorsOf("__device__ int read(memspace::pinned_ptr<int> p) { return *p; }"),
            Messages{"memspace: host memory is dereferenced in device code; copy or map it first"});
}
