// Checks the API table against the installed headers of CUDA, its libraries, OpenCL and libc.
// CPATH may name the folders of libraries that are not part of the toolkit.

#include "Model/ApiTable.h"
#include "Model/Library.h"
#include "Model/Vocabulary.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <gtest/gtest.h>
#include <map>
#include <set>

using namespace clang;
using llvm::StringRef;

namespace memspace::model {
namespace {

constexpr const char *Includes = R"(
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <cublasLt.h>
#include <cublasXt.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <cufftXt.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusolverSp.h>
#include <cusparse.h>
#if __has_include(<cudnn.h>)
#include <cudnn.h>
#endif
#if __has_include(<cusparseLt.h>)
#include <cusparseLt.h>
#endif
#if __has_include(<npp.h>)
#include <npp.h>
#endif
#if __has_include(<nccl.h>)
#include <nccl.h>
#endif
#if __has_include(<mpi.h>)
#define MPICH_SKIP_MPICXX
#define OMPI_SKIP_MPICXX
#include <mpi.h>
#else
#include BUILT_IN_MPI
#endif
#include <malloc.h>
#include <new>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <threads.h>
#include <unistd.h>
)";

/// Rows for old toolkits, other systems, and headers that are not included above.
constexpr const char *NotDeclaredHere =
    "^(cudaThread|cu(da)?MemGet(Default)?MemPool|cudaBindTexture|cudaGL|cuGL|"
    "cuGraphInstantiate$|cublasAlloc|"
    "cublasFree|CreateThread|_|"
    "operator_|basic_)";

/// Each has several rows, and a toolkit declares only one of them.
constexpr StringRef Versioned[] = {"cuCtxCreate", "cudaGraphAddDependencies"};

using Functions = std::multimap<std::string, const FunctionDecl *>;

StringRef rowName(StringRef Name) {
  for (const Library *Each : builtInOutlines())
    if (Each->mayDeclare(Name))
      Name = Each->rowName(Name);
  return Name;
}

void collect(const DeclContext &Scope, Functions &Result) {
  for (const Decl *Each : Scope.decls()) {
    if (const auto *Linkage = dyn_cast<LinkageSpecDecl>(Each))
      collect(*Linkage, Result);
    else if (const FunctionDecl *Function = Each->getAsFunction())
      Result.emplace(rowName(Function->getNameAsString()).str(), Function);
  }
}

/// The models' constants that CUDA's and OpenCL's headers must declare.
std::map<std::string, int64_t> constants() {
  std::map<std::string, int64_t> Result;
  for (const Library *Each : builtInOutlines())
    for (const auto &[Name, Value] : Each->Constants)
      if ((Each->Api != Api::Library || Name.starts_with("CU")) && !Name.contains('-'))
        Result.emplace(Name, Value);
  return Result;
}

ASTUnit *headers() {
  static const std::unique_ptr<ASTUnit> Unit = [] {
    std::string Text = Includes;
    for (const auto &Each : constants())
      Text += "const long value_of_" + Each.first + " = (long)" + Each.first + ";\n";
    return tooling::buildASTFromCodeWithArgs(
        Text,
        {"-std=c++17", "-w", "-resource-dir", CLANG_RESOURCES, "-isystem", CUDA_INCLUDE,
         "-idirafter", OPENCL_INCLUDE,
         std::string("-DBUILT_IN_MPI=<") + BUILT_IN_HEADERS + "/fallback/mpi.h>"},
        "headers.cpp", CLANG_DRIVER);
  }();
  return Unit.get();
}

const Functions &declared() {
  static const Functions All = [] {
    Functions Result;
    if (ASTUnit *Unit = headers(); Unit && !Unit->getDiagnostics().hasErrorOccurred())
      collect(*Unit->getASTContext().getTranslationUnitDecl(), Result);
    return Result;
  }();
  return All;
}

/// Without its header, a call shows only which arguments are pointers.
std::optional<CallModel> lookUp(const FunctionDecl &Function, bool IsUndeclared = false) {
  std::vector<ParameterShape> Shapes;
  for (const ParmVarDecl *Parameter : Function.parameters()) {
    const QualType Type = Parameter->getType();
    ParameterShape &Shape = Shapes.emplace_back();
    Shape.IsPointer = Type->isPointerType();
    if (IsUndeclared)
      continue;
    Shape.Name = Parameter->getName();
    Shape.PointsToConst = Shape.IsPointer && Type->getPointeeType().isConstQualified();
    Shape.PointsToPointer = Shape.IsPointer && Type->getPointeeType()->isPointerType();
  }
  return lookUpCall({Function.getNameAsString(), Shapes, Signature::NoPolicy, "", IsUndeclared});
}

/// Each use of memory that a model has, as text.
std::set<std::string> usesOf(const std::optional<CallModel> &Model) {
  std::set<std::string> Uses;
  if (Model && !Model->IsFallback)
    for (const Effect &Each : Model->Effects)
      if (Each.Action == Verb::Access) {
        CallModel One;
        One.Effects = {Each};
        Uses.insert(printEffects(One));
      }
  return Uses;
}

/// The type of the scalar that lies so many bytes into a value, or a null type.
QualType typeAt(const ASTContext &Context, QualType Type, int64_t Offset) {
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record)
    return Offset == 0 ? Type : QualType();
  if (Record->isUnion())
    return typeAt(Context, Record->field_begin()->getType(), Offset);
  QualType Found;
  for (const FieldDecl *Field : Record->fields())
    if (const auto Start = static_cast<int64_t>(Context.getFieldOffset(Field) / 8); Start <= Offset)
      Found = typeAt(Context, Field->getType(), Offset - Start);
  return Found;
}

QualType typeOf(const FunctionDecl &Function, const Slot &Where) {
  if (Where.Kind == Slot::Result)
    return Function.getReturnType();
  const QualType Type = Function.getParamDecl(Where.Number)->getType();
  if (Where.Kind == Slot::Argument)
    return Type;
  if (!Type->isPointerType() && !Type->isRecordType())
    return {};
  // A model may keep what it likes in an opaque handle, or behind an untyped pointer.
  if (Type->isPointerType() && Type->getPointeeType()->isIncompleteType())
    return Function.getASTContext().VoidTy;
  return typeAt(Function.getASTContext(), Type->isPointerType() ? Type->getPointeeType() : Type,
                Where.Offset);
}

/// A pattern for the types that make sense under a key.
const char *expectedType(StringRef Function, const Effect &Each, StringRef Key) {
  if (Each.ToSide == Side::Tagged && (Key == "to" || Key == "from"))
    return "CUmemorytype";
  if (Each.Action == Verb::CreatePool && Key != "to")
    return "(Alloc|Loc)ationType";
  if (Key == "pitch")
    return "size_t";
  if (Key == "stream")
    return "[sS]tream|command_queue|Handle";
  if (Key == "event")
    return Function.contains("UpdateCaptureDependencies") ? "[gG]raphNode" : "[eE]vent";
  if (Each.Action == Verb::CaptureStatus && Key == "to")
    return "CaptureStatus";
  if (Key == "kind")
    return "cudaMemcpyKind";
  // Their size is a width times the size of an element.
  if (Key == "bytes" && Function.contains("MemsetNode"))
    return "^unsigned int$";
  if (Key == "bytes" || Key == "count")
    return "^(std::)?(_*size_t|int|int64_t|unsigned long|cl_uint)$";
  if (Key == "flags")
    return "unsigned int|_flags|_properties";
  if (Key == "blocking")
    return "cl_bool";
  if (Each.Action == Verb::Alias || Key == "value" || Key == "function" || Key == "device-if" ||
      Each.Action == Verb::Escape || Each.Action == Verb::GetAttribute ||
      Each.Action == Verb::GetDevice || Each.Action == Verb::DeviceHandle)
    return ".";
  return "[*&]|CU[a-z]|cl_|_t$";
}

void checkSlot(const FunctionDecl &Function, const Effect &Each, StringRef Key, const Slot &Where) {
  SCOPED_TRACE(Key.str());
  // A plan of cuFFT is a handle too, though it is an integer.
  if (Where.Kind == Slot::Constant ||
      (Where.Kind != Slot::Result && Where.Number < Function.getNumParams() &&
       StringRef(Function.getParamDecl(Where.Number)->getType().getAsString())
           .starts_with("cufftHandle")))
    return;
  if (Where.Kind != Slot::Result && Where.Number >= Function.getNumParams()) {
    EXPECT_TRUE(Function.isVariadic());
    return;
  }
  const QualType Type = typeOf(Function, Where);
  ASSERT_FALSE(Type.isNull()) << "no scalar lies there";
  if (Type->isDependentType() || Type->isVoidType())
    return;
  EXPECT_TRUE(
      llvm::Regex(expectedType(Function.getNameAsString(), Each, Key)).match(Type.getAsString()))
      << Type.getAsString();
  if (Where.Kind == Slot::Pointee || Where.Kind == Slot::Pointee32) {
    EXPECT_EQ(Function.getASTContext().getTypeSize(Type), Where.Kind == Slot::Pointee ? 64U : 32U);
  }
  const bool Writes =
      (Each.Action == Verb::Copy && Key == "to" && Each.ToSide != Side::Symbol) ||
      (Key == "pointer" &&
       (Each.Action == Verb::Fill || (Each.Action == Verb::Access && Each.Mode != Mode::Read)));
  EXPECT_FALSE(Writes && Type->isPointerType() && Type->getPointeeType().isConstQualified());
}

/// Whether a declaration has the names that a row gives its parameters.
bool hasNames(const FunctionDecl &Function, llvm::ArrayRef<StringRef> Names) {
  for (const auto &[Index, Name] : llvm::enumerate(Names))
    if (Name != "_" && Name != "..." &&
        (Index >= Function.getNumParams() ||
         !Function.getParamDecl(Index)->getName().equals_insensitive(Name)))
      return false;
  return true;
}

/// The parameters of a declared function that must be device memory.
std::string deviceParameters(const std::string &Name) {
  const auto Found = declared().find(Name);
  if (Found == declared().end())
    return "not declared";
  const CallModel Model = lookUp(*Found->second).value_or(CallModel());
  std::vector<StringRef> Names;
  for (const Effect &Each : Model.Effects)
    if (Each.Action == Verb::Access && Each.Side == Side::Device)
      Names.push_back(Found->second->getParamDecl(Each.Pointer.Number)->getName());
  return llvm::join(Names, " ");
}

TEST(Headers, DeclareEveryRowWithItsParameterNames) {
  std::set<StringRef> VersionsSeen, Present;
  for (size_t Index = 0; Index < builtInOutlines().size(); ++Index) {
    // A library's headers need not be installed. If they are, they must declare every row.
    if (llvm::none_of(llvm::make_first_range(builtInLibrary(Index).RowsByName),
                      [](StringRef Name) { return declared().count(Name.str()) != 0; }))
      continue;
    Present.insert(builtInLibrary(Index).File);
    for (const Row &Each : builtInLibrary(Index).Rows) {
      const Prototype Written = splitPrototype(Each.Prototype);
      for (const StringRef Name : Written.names()) {
        const auto Overloads = llvm::make_range(declared().equal_range(Name.str()));
        if ((Overloads.empty() && llvm::Regex(NotDeclaredHere).match(Name)) || isPattern(Name))
          continue;
        if (llvm::is_contained(Versioned, Name)) {
          if (llvm::none_of(Overloads, [&](const auto &Entry) {
                return Written.accepts(Entry.second->getNumParams());
              }))
            continue;
          VersionsSeen.insert(Name);
        }
        EXPECT_TRUE(llvm::any_of(Overloads, [&](const auto &Entry) {
          return Each.Api == Api::Host || hasNames(*Entry.second, Written.Parameters);
        })) << Name.str();
      }
    }
  }
  EXPECT_EQ(VersionsSeen.size(), std::size(Versioned));
  for (const StringRef File :
       {"cublas.yaml", "cuda-driver.yaml", "cuda-graphs.yaml", "cuda-runtime.yaml",
        "cuda-streams.yaml", "cufft.yaml", "cusparse.yaml", "host.yaml", "mpi.yaml", "opencl.yaml"})
    EXPECT_EQ(Present.count(File), 1U) << File.str();
}

TEST(Headers, GiveEveryConstantItsValue) {
  ASSERT_FALSE(declared().empty());
  ASTContext &Context = headers()->getASTContext();
  ASSERT_GT(constants().size(), 40U);
  for (const auto &[Name, Value] : constants()) {
    const auto *Variable = Context.getTranslationUnitDecl()
                               ->lookup(&Context.Idents.get("value_of_" + Name))
                               .find_first<VarDecl>();
    EXPECT_EQ(Variable->getInit()->EvaluateKnownConstInt(Context).getExtValue(), Value) << Name;
  }
}

TEST(Headers, GiveEverySlotAFittingType) {
  unsigned Checked = 0;
  for (const auto &[Name, Function] : declared()) {
    const std::optional<CallModel> Model = lookUp(*Function);
    if (!Model || Model->IsFallback)
      continue;
    SCOPED_TRACE(Name);
    ++Checked;
    EXPECT_TRUE(!Model->ReturnsStatus || Function->getReturnType()->isIntegralOrEnumerationType());
    for (const Effect &Each : Model->Effects)
      for (const auto &[Key, Member] : SlotKeys)
        if (Each.*Member && Each.Action != Verb::Output)
          checkSlot(*Function, Each, Key, Each.*Member);
  }
  EXPECT_GT(Checked, 1000U);
}

TEST(Headers, NeverAskForAHandleInDeviceMemory) {
  for (const auto &[Name, Function] : declared()) {
    const CallModel Model = lookUp(*Function).value_or(CallModel());
    for (const Effect &Each : Model.Effects) {
      if (Each.Action != Verb::Access || Each.Side != Side::Device ||
          Each.Pointer.Kind != Slot::Argument)
        continue;
      QualType Type = typeOf(*Function, Each.Pointer);
      while (Type->isPointerType())
        Type = Type->getPointeeType();
      EXPECT_FALSE(Type->isRecordType() && Type->isIncompleteType()) << Name;
    }
  }
}

/// Whether the type is or points to an address of data, or a description of a copy.
bool carriesData(QualType Type) {
  static const llvm::Regex Data(
      "void "
      "\\*|CUdeviceptr|PitchedPtr|MEMCPY[23]D|[mM]emcpy3D|(cudaResourceDesc|CUDA_RESOURCE_DESC)");
  return !Type->isFunctionPointerType() && Data.match(Type.getAsString());
}

TEST(Headers, DeclareNoCallWithADataPointerThatLacksARow) {
  const llvm::Regex OfCuda("^cu(da)?[A-Z]"), OfGraphs("^cu(da)?Graph[A-Z]");
  unsigned Checked = 0;
  for (const auto &[Name, Function] : declared())
    if (OfCuda.match(Name) && !OfGraphs.match(Name) &&
        (carriesData(Function->getReturnType()) ||
         llvm::any_of(Function->parameters(),
                      [](const auto *Each) { return carriesData(Each->getType()); }))) {
      ++Checked;
      EXPECT_FALSE(lookUp(*Function)->IsFallback) << Name;
    }
  EXPECT_GT(Checked, 200U);
}

TEST(Headers, AreNotNeededToKnowWhatALibraryCallUses) {
  unsigned Same = 0, Fewer = 0;
  for (const auto &[Name, Function] : declared()) {
    const std::set<std::string> With = usesOf(lookUp(*Function)),
                                Without = usesOf(lookUp(*Function, /*IsUndeclared=*/true));
    // NPP's thousands of variants share prototypes, which have only what those agree on.
    if (StringRef(Name).starts_with("npp") && With != Without) {
      EXPECT_TRUE(std::includes(With.begin(), With.end(), Without.begin(), Without.end())) << Name;
      ++Fewer;
    } else if (!With.empty()) {
      EXPECT_EQ(With, Without) << Name;
      ++Same;
    }
  }
  EXPECT_GT(Same, 10 * Fewer + 1000) << Fewer;
  RecordProperty("same", static_cast<int>(Same));
  RecordProperty("fewer", static_cast<int>(Fewer));
}

TEST(Headers, LibrariesTakeDeviceMemoryWhereTheirManualsSaySo) {
  const std::pair<const char *, const char *> Expected[] = {
      {"cublasSgemm", "A B C"},
      {"cublasDdot", "x y"},
      {"cublasSrotg", ""},
      {"cublasSgetrsBatched", "Aarray devIpiv Barray"},
      {"cublasXtSgemm", ""},
      {"cublasLtMatmul", "A B C D workspace"},
      {"cufftExecR2C", "idata odata"},
      {"cufftPlanMany", ""},
      {"cusparseCreateCsr", "csrRowOffsets csrColInd csrValues"},
      {"cusparseSpMV", "externalBuffer"},
      {"cusparseSgtsv2", "dl d du B pBuffer"},
      {"cusparseSgtsv2_bufferSizeExt", ""},
      {"cusolverDnDgetrf", "A Workspace devIpiv devInfo"},
      {"cusolverDnSsyevdx", "A W work info"},
      {"cusolverDnDgetrf_bufferSize", ""},
      {"cusolverSpDcsrlsvqr", "csrVal csrRowPtr csrColInd b x"},
      {"cusolverSpDcsrlsvqrHost", ""},
  };
  for (const auto &[Name, Parameters] : Expected)
    EXPECT_EQ(deviceParameters(Name), Parameters) << Name;
  const std::pair<const char *, const char *> IfInstalled[] = {
      {"ncclAllReduce", "sendbuff recvbuff"},
      {"cudnnConvolutionForward", "x w workSpace y"},
      {"cudnnSetTensor4dDescriptor", ""},
      {"cudnnCTCLoss", "probs costs gradients workspace"},
      {"cusparseLtMatmul", "d_A d_B d_C d_D workspace"},
      {"nppiAddC_8u_C3RSfs_Ctx", "pSrc1 pDst"}};
  for (const auto &[Name, Parameters] : IfInstalled)
    if (declared().count(Name) != 0) {
      EXPECT_EQ(deviceParameters(Name), Parameters) << Name;
    }
}

} // namespace
} // namespace memspace::model
