#include "Frontend/Origins.h"
#include "Frontend/Types.h"
#include "Frontend/Walk.h"
#include "Model/Names.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace memspace::frontend {

/// The GPU's APIs and their libraries, which may be installed apart from the toolkit.
static bool isGpuHeader(StringRef Path) {
  return model::hasRole("gpu-header", llvm::sys::path::stem(Path));
}

static bool isModelledNamespace(const Decl *Declaration) {
  return model::hasRole("modelled-namespace", outerNamespace(Declaration));
}

/// Projects often name the toolkit with -I, which makes its headers look like their own.
bool Origins::isToolkitFile(FileID File) {
  auto [Entry, Added] = ToolkitFiles.try_emplace(File, false);
  if (Added && File != Sources.getMainFileID())
    if (OptionalFileEntryRef Header = Sources.getFileEntryRefForID(File)) {
      // A folder is known by a header that only NVIDIA's has.
      for (StringRef Mark : {"cuda_runtime_api.h", "cublas_api.h", "cufftXt.h", "cusparse_v2.h",
                             "cusolver_common.h"}) {
        SmallString<256> Sibling(llvm::sys::path::parent_path(Header->getName()));
        llvm::sys::path::append(Sibling, Mark);
        Entry->second |= Sources.getFileManager().getOptionalFileRef(Sibling).has_value() &&
                         (Mark == "cuda_runtime_api.h" || isGpuHeader(Header->getName()));
      }
      Entry->second |= llvm::sys::path::filename(Header->getName()) == "nccl.h" &&
                       Sources.getBufferData(File).contains("#define NCCL_MAJOR");
    }
  return Entry->second;
}

bool Origins::isSystem(const Decl *Declaration) {
  SourceLocation Location = Sources.getExpansionLoc(Declaration->getLocation());
  if (Location.isInvalid() || Sources.isInSystemHeader(Location))
    return true;
  if (Sources.isWrittenInMainFile(Location))
    return false;
  return isModelledNamespace(Declaration) || isToolkitFile(Sources.getFileID(Location));
}

/// What a known header includes is part of it.
bool Origins::isKnownHeader(FileID File) {
  if (auto Found = KnownHeaders.find(File); Found != KnownHeaders.end())
    return Found->second;
  bool Known = true;
  if (OptionalFileEntryRef Header = Sources.getFileEntryRefForID(File)) {
    StringRef Path = Header->getName();
    StringRef Folder = llvm::sys::path::filename(llvm::sys::path::parent_path(Path));
    SourceLocation Includer = Sources.getIncludeLoc(File);
    // Distributions put the toolkit in /usr/include, beside every other library.
    bool InToolkit =
        isToolkitFile(File) && llvm::sys::path::parent_path(Path) != StringRef("/usr/include");
    Known = InToolkit || isGpuHeader(Path) ||
            model::hasRole("host-header", llvm::sys::path::stem(Path)) ||
            isOneOf(Folder, {"sys", "bits"}) ||
            llvm::sys::path::filename(Path).starts_with("memspace_") ||
            (Includer.isValid() && Sources.isInSystemHeader(Includer) &&
             Sources.getFileEntryRefForID(Sources.getFileID(Includer)) &&
             isKnownHeader(Sources.getFileID(Includer)));
  }
  return KnownHeaders[File] = Known;
}

bool Origins::isThirdParty(const Decl *Declaration) {
  SourceLocation Location = Sources.getExpansionLoc(Declaration->getLocation());
  if (Location.isInvalid() || !Sources.isInSystemHeader(Location) || isStandard(Declaration) ||
      isModelledNamespace(Declaration) || outerNamespace(Declaration) == "cl")
    return false;
  if (const auto *Function = dyn_cast<FunctionDecl>(Declaration);
      Function && (Function->getBuiltinID() != 0 || Function->isTrivial() ||
                   Function->isReplaceableGlobalAllocationFunction()))
    return false;
  return !isKnownHeader(Sources.getFileID(Location));
}

bool Origins::reachesGpuCall(const FunctionDecl *Function) {
  auto IsGpuCall = [&](const FunctionDecl *Callee) {
    OptionalFileEntryRef Header = Sources.getFileEntryRefForID(
        Sources.getFileID(Sources.getExpansionLoc(Callee->getLocation())));
    return isModelledNamespace(Callee) || Callee->hasAttr<CUDAGlobalAttr>() ||
           (Header && isGpuHeader(Header->getName()) && isSystem(Callee));
  };
  llvm::SetVector<const FunctionDecl *> Callees;
  Callees.insert(Function);
  bool Found = false;
  for (size_t Next = 0; Next < Callees.size() && !Found; ++Next) {
    const FunctionDecl *Each = Callees[Next];
    if (auto Known = Reaching.find(Each); Known != Reaching.end()) {
      Found = Known->second;
      continue;
    }
    Found = IsGpuCall(Each);
    if (Found || !isThirdParty(Each))
      continue;
    auto Visit = [&](const Stmt *S) {
      if (const FunctionDecl *Callee = calleeOf(S)) {
        Callees.insert(Callee);
        // Whatever is constructed is destroyed.
        if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Callee))
          if (const CXXDestructorDecl *Destructor = Constructor->getParent()->getDestructor())
            Callees.insert(Destructor);
      }
    };
    walkDefinition(Each, Visit);
  }
  if (!Found)
    for (const FunctionDecl *Each : Callees)
      Reaching[Each] = false;
  return Reaching[Function] = Found;
}

bool Origins::wrapsGpuCall(const FunctionDecl *Function) {
  if (!Function->hasBody() || !isThirdParty(Function))
    return false;
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  return reachesGpuCall(Function) ||
         (Method && llvm::any_of(Method->getParent()->methods(),
                                 [&](const CXXMethodDecl *Each) { return reachesGpuCall(Each); }));
}

} // namespace memspace::frontend
