#include "Workspace/CompileFlags.h"
#include "Workspace/Guess/BuildFiles.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <gtest/gtest.h>

using namespace memspace::project;
using Words = std::vector<std::string>;

static CompileCommand read(llvm::StringRef Command) {
  llvm::vfs::InMemoryFileSystem Files;
  const auto Add = [&Files](const char *Path, const char *Text) {
    Files.addFile(Path, 0, llvm::MemoryBuffer::getMemBuffer(Text));
  };
  Add("/b/outer.rsp", "\xEF\xBB\xBF-DA\r\n@inner.rsp\r\n-DC");
  Add("/b/inner.rsp", "'-DB=x y'");
  Add("/b/self.rsp", "@self.rsp @self.rsp");
  Add("/b/forced.h", "");
  return readCommand(splitCommand(Command), "/b", Files);
}

static Words folders(llvm::StringRef Command) {
  Words Found;
  for (const SearchDirectory &Each : read(Command).Flags.Directories)
    Found.push_back("qisa"[Each.Kind] + Each.Path);
  return Found;
}

TEST(CompileFlags, TakesEverySpellingOfAFolder) {
  EXPECT_EQ(folders("nvcc -Ia -I b -I=c --include-path d,/e -isystem=f -isystem g -isystemh"),
            (Words{"i/b/a", "i/b/b", "i/b/c", "i/b/d", "i/e", "s/b/f", "s/b/g", "s/b/h"}));
  EXPECT_EQ(folders("gcc -Ia,b -iquote q -idirafter z"), (Words{"i/b/a,b", "q/b/q", "a/b/z"}));
  EXPECT_EQ(folders("cd sub && gcc -I.. -c a.c && gcc -Ilater"), Words{"i/b/sub/.."});
}

TEST(CompileFlags, SplitsListsOnlyForNvcc) {
  EXPECT_EQ(read("nvcc -DA=1,B -UC").Flags.Macros, (Words{"-DA=1", "-DB", "-UC"}));
  EXPECT_EQ(read("g++ -DA=1,B").Flags.Macros, Words{"-DA=1,B"});
  EXPECT_EQ(read(R"(nvcc '-DS="a,b"' '-DF(a,b)=a' -DE=1\\,2)").Flags.Macros,
            (Words{"-DS=\"a,b\"", "-DF(a,b)=a", "-DE=1,2"}));
}

TEST(CompileFlags, FindsNvccBehindLaunchers) {
  for (const char *Launcher : {"", "ccache", "env A=1 sccache", "cmake -E env --unset=A"}) {
    const CompileCommand Command = read(std::string(Launcher) + " /opt/cuda/bin/nvcc -DA,B");
    EXPECT_EQ(Command.Toolkit, "/opt/cuda") << Launcher;
    EXPECT_EQ(Command.Flags.Macros.size(), 2U) << Launcher;
  }
}

TEST(CompileFlags, ReadsWhatIsForwardedToTheHostCompilerAlone) {
  const CompileFlags Flags =
      read("nvcc -Xcompiler '-DA -fopenmp' --compiler-options=-DB,-funsigned-char -Xptxas -DP "
           "-Xlinker -DL -ccbin -DX -Wp,-DC")
          .Flags;
  EXPECT_EQ(Flags.Macros, (Words{"-DA", "-DB", "-DC"}));
  EXPECT_EQ(Flags.Dialect, Words{"-funsigned-char"});
  EXPECT_TRUE(Flags.OpenMP);
}

TEST(CompileFlags, DropsWhatCouldRunOrWrite) {
  EXPECT_EQ(read("clang -fplugin=x.so -Xclang -load -Xclang x.so -B. -MF d -save-temps "
                 "--config=c -ivfsoverlay v -Xclang -include-pch -Xclang p.pch -fmodules")
                .Flags,
            CompileFlags());
}

TEST(CompileFlags, ReadsLanguageStandardAndStream) {
  const CompileFlags Flags = read("nvcc -x cu --std c++14 -std=c++17 -include forced.h "
                                  "--pre-include other.h -default-stream per-thread")
                                 .Flags;
  EXPECT_EQ(Flags.Lang, Language::Cuda);
  EXPECT_EQ(Flags.Standard, "c++17");
  EXPECT_EQ(Flags.ForcedIncludes, (Words{"/b/forced.h", "other.h"}));
  EXPECT_EQ(Flags.Macros, Words{"-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"});
  EXPECT_EQ(read("nvcc --default-stream=per-thread --default-stream legacy -rdc=false").Flags,
            CompileFlags());
}

TEST(CompileFlags, ExpandsResponseFilesInPlace) {
  EXPECT_EQ(read("nvcc -D_ -optf outer.rsp,inner.rsp -DZ").Flags.Macros,
            (Words{"-D_", "-DA", "-DB=x y", "-DC", "-DB=x y", "-DZ"}));
  EXPECT_EQ(read("gcc @absent.rsp").Problems.size(), 1U);
  EXPECT_EQ(read("gcc @self.rsp").Problems.size(), 1U);
}

TEST(CompileFlags, KnowsTheStepsThatADriverRan) {
  EXPECT_TRUE(read("gcc -E -D__CUDACC__ -D__NVCC__ a.cu").IsInternalStep);
  EXPECT_TRUE(read("clang -cc1 a.c").IsInternalStep);
  EXPECT_FALSE(read("nvcc -D__NVCC__ a.cu").IsInternalStep);
}

TEST(CompileFlags, ReadsTheOptionsOfCl) {
  const CompileFlags Flags =
      read("clang-cl /DA /D B=2 -MT -DC#3 /UD /Ia /external:I b -imsvcc /std:c++17 /TP /J "
           "/Data/a.cpp /link /DEBUG")
          .Flags;
  EXPECT_EQ(Flags.Macros, (Words{"-DA", "-DB=2", "-DC=3", "-UD"}));
  EXPECT_EQ(folders("cl /Ia /external:I b -imsvcc"), (Words{"i/b/a", "s/b/b", "s/b/c"}));
  EXPECT_EQ(Flags.Standard, "c++17");
  EXPECT_EQ(Flags.Lang, Language::Cxx);
  EXPECT_EQ(Flags.Dialect, (Words{"-funsigned-char", "-fms-extensions"}));
  EXPECT_EQ(read("gcc -L /opt/cl -isystem a /Data/b.c").Flags.Directories.size(), 1U);
}

TEST(CompileFlags, TakesTheLastLevelOfOptimization) {
  EXPECT_EQ(read("gcc -Os -O2").Flags.Macros, Words{"-D__OPTIMIZE__"});
  EXPECT_EQ(read("nvcc --optimize 3").Flags.Macros, Words{"-D__OPTIMIZE__"});
  EXPECT_EQ(read("nvcc -O3 -O 0 -Xptxas -O3 -use_fast_math").Flags, CompileFlags());
}

#ifdef __x86_64__
TEST(CompileFlags, TakesOnlyTheProcessorsThatClangKnows) {
  EXPECT_EQ(read("gcc -march=haswell -mno-avx2 -march=armv8-a -m64 -mtune=generic").Flags.Dialect,
            (Words{"-march=haswell", "-mno-avx2"}));
}
#endif

TEST(CompileFlags, KeepsTheHostCompilersWarnings) {
  EXPECT_EQ(
      read("nvcc -Werror reorder -Xcompiler -Wall -Werror all-warnings -Wl,-s a.cu").Flags.Warnings,
      (Words{"-Wall", "-Werror"}));
}

TEST(BuildFiles, FindsWhatAMakefileCompilesAsCuda) {
  EXPECT_EQ(readMakefile(".cxx.o:\n\tnvcc -x cu $<\n%.o: %.c\n\tcc $<\n", "/absent").CudaSources,
            Words{"%.cxx"});
  EXPECT_EQ(readMakefile("CXX = nvcc\nCXXFLAGS = -x cu\n", "/absent").CudaSources,
            (Words{"%.cpp", "%.cc"}));
}

TEST(BuildFiles, FollowsAMakefilesVariablesAndConditions) {
  EXPECT_EQ(readMakefile("DEBUG = no\n"
                         "ROOT ?= ..\n"
                         "INCLUDES := -I$(ROOT)/inc \\\r\n -I$(shell pwd)/x # -Icomment\n"
                         "DEBUG_FLAGS = -DUNUSED\n"
                         "ifeq ($(DEBUG),yes)\n INCLUDES += -DYES\n"
                         "else ifdef DEBUG\n INCLUDES += -DNO\n"
                         "else\n INCLUDES += -DNEITHER\nendif\n"
                         "CFLAGS = $(CFLAGS) $(CFLAGS)\n"
                         "a.o: a.cu\n\tnvcc $(INCLUDES) -c $<\n",
                         "/absent")
                .Options,
            (Words{"-I../inc", "-DNO"}));
}

TEST(BuildFiles, LetsNoOptionTakeTheNextOneForItsValue) {
  EXPECT_EQ(readMakefile("CFLAGS = -ccbin $(CXX) -DA -I $(shell pwd) -DB", "/absent").Options,
            (Words{"-ccbin", "g++", "-DA", "-I", "?", "-DB"}));
}

TEST(BuildFiles, TheNameOfATargetIsNoFolder) {
  EXPECT_EQ(optionsOfCMakeLists("target_include_directories(solver PUBLIC inc)", "/p"),
            std::vector<std::string>{"-I/p/inc"});
}

TEST(BuildFiles, FollowsTheDefaultsOfCMakesOptions) {
  EXPECT_EQ(
      optionsOfCMakeLists("option(GPU \"Use (CUDA)\" ON)\nset(SLOW OFF)\noption(MPI \"\" ON)\n"
                          "if(NOT MPI_FOUND)\n set(MPI OFF)\nendif()\n"
                          "if(GPU)\n add_definitions(-DA)\nelse()\n add_definitions(-DB)\nendif()\n"
                          "if(SLOW)\n add_definitions(-DC)\n"
                          "elseif(NOT SLOW)\n add_definitions(-DD)\nendif()\n"
                          "if(MPI)\n add_definitions(-DE)\nelse()\n add_definitions(-DF)\nendif()",
                          "/p"),
      (Words{"-DA", "-DD"}));
}

TEST(BuildFiles, TakesTheOptionThatEnablesCudaToBeOn) {
  EXPECT_EQ(optionsOfCMakeLists("option(GPU \"\" OFF)\noption(CPU \"\" OFF)\n"
                                "if(GPU)\n add_definitions(-DA)\nendif()\n"
                                "if(CPU)\n add_definitions(-DB)\n"
                                "else()\n find_package(CUDA)\nendif()\n"
                                "if(GPU)\n enable_language(CUDA)\nendif()",
                                "/p"),
            Words{"-DA"});
}

TEST(BuildFiles, TakesTheVariableThatLinksCudaToBeOn) {
  const auto Under = [](const std::string &Test, const std::string &Rest = "") {
    return readMakefile("GPU=0\nDEBUG=0\nifeq ($(DEBUG), 1)\nCFLAGS += -DSLOW\nendif\n" + Test +
                            "\nCFLAGS += -DA\nLIBS += -lcudart\nendif\n" + Rest,
                        "/p")
        .Options;
  };
  EXPECT_EQ(Under("ifeq ($(GPU), 1)"), Words{"-DA"});
  EXPECT_EQ(Under("ifdef cuda"), Words{"-DA"});
  EXPECT_EQ(Under("ifeq ($(OS), Darwin)"), Words{});
  EXPECT_EQ(Under("ifeq ($(GPU), 1)", "LIBS += -lcudart_static\n"), Words{});
}

TEST(BuildFiles, TakesMacrosFromCMakesFlags) {
  EXPECT_EQ(optionsOfCMakeLists("add_definitions(/DA)\nadd_compile_options(-Wall -DB=2)\n"
                                "set(CUDA_NVCC_FLAGS ${CUDA_NVCC_FLAGS};-O3;-DC)\n"
                                "string(APPEND CMAKE_CUDA_FLAGS \" -DD -DE=${X}\")\n"
                                "set(CMAKE_CUDA_FLAGS_DEBUG -DF)\n"
                                "list(REMOVE_ITEM CUDA_NVCC_FLAGS -DG)\n"
                                "if(WIN32)\n set(CMAKE_CXX_FLAGS -DH)\nendif()",
                                "/p"),
            (Words{"-DA", "-DB=2", "-DC", "-DD"}));
}

TEST(BuildFiles, TellsCMakesCommentsAndStringsFromCommands) {
  const auto Then = [](const std::string &Before) {
    return optionsOfCMakeLists(Before + "\nadd_definitions(-DA)", "/p");
  };
  EXPECT_EQ(Then("#[[\nadd_definitions(-DOLD)\n]]"), Words{"-DA"});
  EXPECT_EQ(Then("#[=[\n]]\nadd_definitions(-DOLD)\n]=]"), Words{"-DA"});
  EXPECT_EQ(Then("file(WRITE probe.h \"#include <a.h>\")"), Words{"-DA"});
  EXPECT_EQ(Then("if(X)\n message(\"1) say \\\"(\\\" 2) go\")\nendif()"), Words{"-DA"});
  EXPECT_EQ(Then("check_source([[\n#if (\"\n]] OK)"), Words{"-DA"});
}

TEST(BuildFiles, TakesOnlyWhatCMakeSetsUnconditionally) {
  EXPECT_EQ(optionsOfCMakeLists("include_directories(../a ${CMAKE_CURRENT_SOURCE_DIR}/b ${X})\n"
                                "if(WIN32)\n add_definitions(-DWINDOWS)\nendif()\n"
                                "ADD_DEFINITIONS(-DA) # add_definitions(-DB)\n",
                                "/p"),
            (Words{"-I/p/../a", "-I/p/b", "-DA"}));
}
