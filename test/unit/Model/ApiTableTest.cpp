#include "Model/ApiTable.h"
#include "Model/Library.h"
#include "llvm/ADT/StringExtras.h"
#include <gtest/gtest.h>

namespace memspace::model {
namespace {

/// Looks up `name(a, *b, &c)`, where * marks a pointer and & a pointer to const.
std::optional<CallModel> lookUp(llvm::StringRef Text,
                                Signature::PolicyType Policy = Signature::NoPolicy) {
  const Prototype Declared = splitPrototype(Text);
  std::vector<ParameterShape> Shapes;
  for (llvm::StringRef Name : Declared.Parameters) {
    const bool ToConst = Name.consume_front("&");
    const bool IsPointer = ToConst || Name.consume_front("*");
    Shapes.push_back({Name, IsPointer, ToConst});
  }
  return lookUpCall({Declared.Names, Shapes, Policy});
}

std::string effects(llvm::StringRef Text, Signature::PolicyType Policy = Signature::NoPolicy) {
  const std::optional<CallModel> Model = lookUp(Text, Policy);
  return Model ? printEffects(*Model) : "unknown";
}

TEST(ApiTable, EveryRowParsesAndPrintsBack) {
  for (size_t Index = 0; Index < builtInOutlines().size(); ++Index) {
    const Library &Read = builtInLibrary(Index);
    ASSERT_EQ(llvm::toString(Read.verify()), "");
    for (const Row &Each : Read.Rows) {
      const std::string Text = printEffects(llvm::cantFail(Each.parse()));
      llvm::Expected<CallModel> Again = parseEffects(Text);
      EXPECT_EQ(Again ? printEffects(*Again) : llvm::toString(Again.takeError()), Text);
    }
  }
}

TEST(ApiTable, AnOutlineHasAllButRowsAndRules) {
  const auto Summary = [](const Library &Read) {
    return std::tuple(Read.Api, Read.Prefixes, Read.Families.size(), Read.Words.size(),
                      Read.Roles.size());
  };
  for (const auto &[Index, Outline] : llvm::enumerate(builtInOutlines()))
    EXPECT_TRUE(Summary(*Outline) == Summary(builtInLibrary(Index))) << Outline->File.str();
}

TEST(ApiTable, SuffixesAndNamespacesShareARow) {
  EXPECT_EQ(effects("cuMemcpyDtoH_v2_ptds(a, b, c)"), effects("cuMemcpyDtoH(a, b, c)"));
  EXPECT_EQ(effects("cudaStreamSynchronize_ptsz(a)"), "make-context wait(stream=0) status");
  EXPECT_EQ(effects("std::free(*a)"), "release(pointer=0, family=free)");
  EXPECT_EQ(effects("__builtin_memset(*a, b, c)"), effects("memset(*a, b, c)"));
  EXPECT_FALSE(lookUp("free(*a)")->IsGpuCall);
  EXPECT_TRUE(lookUp("cudaFree(*a)")->IsGpuCall);
}

TEST(ApiTable, TheNumberOfParametersPicksTheOverload) {
  EXPECT_EQ(lookUp("cudaMallocAsync(a, b, c)")->Effects.back().Stream.Number, 2);
  EXPECT_EQ(lookUp("cudaMallocAsync(a, b, c, d)")->Effects.back().Stream.Number, 3);
  EXPECT_EQ(effects("free(*pool, *block)"), "unknown");
}

TEST(ApiTable, ReleasesWaitFirst) {
  EXPECT_EQ(effects("cudaFreeHost(*a)"),
            "make-context wait release(pointer=0, family=cudaFreeHost) status");
  EXPECT_EQ(effects("cuMemFree_v2(a)"),
            "wait(unless-pooled=0) release(pointer=0, family=cudaFree) status");
}

TEST(ApiTable, OtherGpuCallsForgetWhatTheyAreGiven) {
  EXPECT_EQ(effects("cudaNewInTheNextToolkit(*a, b)"),
            "make-context access(pointer=0, side=any, mode=read, optional) escape(pointer=0) "
            "output(pointer=0) escape(pointer=1) status");
  EXPECT_EQ(effects("cudaNewSynchronize()"), "make-context wait status");
  EXPECT_EQ(effects("cudnnNew(a)"), "make-context wait escape(pointer=0, borrowed)");
  EXPECT_EQ(effects("cuGraphAddKernelNode(parameters)"), "escape(pointer=0, borrowed) status");
  EXPECT_TRUE(lookUp("clNewInTheNextVersion()")->IsFallback);
  for (const char *Other :
       {"cleanup(*a)", "cube(a)", "cudart(*a)", "app::cudaFree(*a)", "curveSetValues(*values)"})
    EXPECT_EQ(effects(Other), "unknown") << Other;
}

TEST(ApiTable, ANameAloneTellsTheApi) {
  EXPECT_EQ(lookUpName("cudaMallocAsync")->Effects.back().Action, Verb::Allocate);
  EXPECT_EQ(lookUpName("cudaMemcpy")->Api, Api::Runtime);
  EXPECT_EQ(lookUpName("cuMemFree_v2")->Api, Api::Driver);
  EXPECT_EQ(lookUpName("clCreateBuffer")->Api, Api::OpenCL);
  for (const char *UsesMemory : {"cublasSgemm", "cusparseCreateCsr", "thrust::sort"})
    EXPECT_EQ(lookUpName(UsesMemory)->Effects.back().Side, Side::Device) << UsesMemory;
  EXPECT_TRUE(lookUpName("cudaOfALaterToolkit")->IsFallback);
  for (const char *Other : {"malloc", "std::sort", "clear"})
    EXPECT_FALSE(lookUpName(Other)) << Other;
}

TEST(Algorithms, ThePolicyDecidesTheSide) {
  const auto SideOf = [](llvm::StringRef Text, Signature::PolicyType Policy) {
    const auto Effects = lookUp(Text, Policy)->Effects;
    return llvm::find_if(llvm::reverse(Effects),
                         [](const Effect &Each) { return Each.Action == Verb::Access; })
        ->Side;
  };
  EXPECT_EQ(SideOf("thrust::sort(*first, *last)", Signature::OnHost), Side::Cpu);
  EXPECT_EQ(SideOf("thrust::sort(exec, *first, *last)", Signature::OnDevice), Side::Device);
  EXPECT_EQ(SideOf("thrust::sort(exec, *first, *last)", Signature::NoPolicy), Side::Any);
  EXPECT_EQ(SideOf("thrust::copy(first, last, *result)", Signature::NoPolicy), Side::Any);
  EXPECT_EQ(SideOf("std::sort(*a, *b)", Signature::NoPolicy), Side::Cpu);
}

TEST(Algorithms, EndsAreNotTouchedAndFunctionsEscape) {
  EXPECT_EQ(effects("std::transform(*a, *b, *c, d)"),
            "escape(pointer=0, contents) access(pointer=0, side=cpu, mode=read, optional) "
            "escape(pointer=2, contents) access(pointer=2, side=cpu, mode=write, optional) "
            "escape(pointer=3)");
  EXPECT_EQ(lookUp("std::transform(*a, *b, *c, *d, e)")->Effects[3].Mode, Mode::Read);
  EXPECT_EQ(effects("std::move(value)"), "unknown");
}

TEST(Libraries, CubTakesDeviceMemory) {
  EXPECT_EQ(effects("cub::DeviceReduce::Sum(*d_temp_storage, bytes, d_in, *d_out)"),
            "make-context access(pointer=0, queued-if=0, side=device, mode=write, optional) "
            "escape(pointer=1) escape(pointer=2) "
            "access(pointer=3, queued-if=0, side=device, mode=write, optional)");
}

} // namespace
} // namespace memspace::model
