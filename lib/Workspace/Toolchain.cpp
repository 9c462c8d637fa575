#include "Workspace/Toolchain.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"
#include <dlfcn.h>

using namespace llvm;

namespace memspace::project {

/// Clang's CUDA wrapper needs the crt/ folder, which came with this version.
static constexpr unsigned OldestUsableToolkit = 9000;
/// The version whose interface the built-in declarations follow.
static constexpr unsigned BuiltinVersion = 13000;

static bool holds(StringRef Directory, StringRef Name) {
  return sys::fs::exists(joinPath(Directory, Name));
}

static Error findClang(Toolchain &Tools) {
  // The standalone command brings Clang's headers along.
  std::vector<std::string> Prefixes{
      joinPath(sys::path::parent_path(executablePath()), "../share/memspace")};
  // The LLVM that is loaded now may not be where it was when this program was built.
  if (Dl_info Library; dladdr(reinterpret_cast<void *>(&sys::getProcessTriple), &Library) != 0)
    for (const std::string &Path :
         {std::string(Library.dli_fname), resolvedPath(Library.dli_fname)})
      Prefixes.push_back(sys::path::parent_path(sys::path::parent_path(Path)).str());
  const std::string Major = std::to_string(LLVM_VERSION_MAJOR);
  append_range(Prefixes, ArrayRef<std::string>{MEMSPACE_LLVM_PREFIX, "/usr/lib/llvm-" + Major,
                                               "/usr/local", "/usr"});
  for (const std::string &Prefix : Prefixes) {
    for (const char *Libraries : {"/lib/clang/", "/lib64/clang/"}) {
      const std::string Resources = Prefix + Libraries + Major;
      if (holds(Resources, "include/__clang_cuda_runtime_wrapper.h")) {
        Tools.LlvmPrefix = resolvedPath(Prefix);
        Tools.ResourceDirectory = resolvedPath(Resources);
        return Error::success();
      }
    }
  }
  return createStringError("cannot find the headers of Clang " + Major + ": install clang-" +
                           Major + " or libclang-common-" + Major + "-dev");
}

static unsigned readToolkitVersion(StringRef Include) {
  const auto Header = MemoryBuffer::getFile(joinPath(Include, "cuda_runtime_api.h"));
  if (!Header)
    return 0;
  StringRef Rest = (*Header)->getBuffer().split("#define CUDART_VERSION").second.ltrim();
  unsigned Version = 0;
  return Rest.consumeInteger(10, Version) ? 0 : Version;
}

static bool tryToolkit(StringRef Root, Toolchain &Tools) {
  for (const char *Inner : {"include", "targets/x86_64-linux/include", "targets/sbsa-linux/include",
                            "targets/aarch64-linux/include"}) {
    const std::string Include = resolvedPath(joinPath(Root, Inner));
    const unsigned Version = readToolkitVersion(Include);
    if (Version < OldestUsableToolkit || !holds(Include, "crt/host_runtime.h") ||
        !holds(Include, "cuda.h"))
      continue;
    Tools.ToolkitVersion = Version;
    Tools.ToolkitIncludes = {Include};
    if (holds(Include, "cccl"))
      Tools.ToolkitIncludes.push_back(resolvedPath(joinPath(Include, "cccl")));
    return true;
  }
  return false;
}

static std::vector<std::string> usualToolkits() {
  std::vector<std::string> Roots;
  for (const char *Variable : {"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDAToolkit_ROOT"})
    if (const std::optional<std::string> Value = sys::Process::GetEnv(Variable);
        Value && !Value->empty())
      Roots.push_back(*Value);
  if (const ErrorOr<std::string> Nvcc = sys::findProgramByName("nvcc"))
    Roots.push_back(sys::path::parent_path(sys::path::parent_path(resolvedPath(*Nvcc))).str());
  append_range(Roots, ArrayRef<std::string>{"/usr/local/cuda", "/opt/cuda"});

  std::vector<std::string> Versioned;
  std::error_code Error;
  for (sys::fs::directory_iterator It("/usr/local", Error), End; It != End && !Error;
       It.increment(Error))
    if (sys::path::filename(It->path()).starts_with("cuda-"))
      Versioned.push_back(It->path());
  sort(Versioned, [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  append_range(Roots, Versioned);
  append_range(Roots, ArrayRef<std::string>{"/usr/lib/cuda", "/usr"});
  return Roots;
}

Expected<Toolchain> findToolchain(StringRef CudaPath, ArrayRef<std::string> Suggested) {
  Toolchain Tools;
  Tools.ToolkitVersion = BuiltinVersion;
  if (Error Failure = findClang(Tools))
    return Failure;
  const auto Usable = [&Tools](StringRef Root) { return tryToolkit(Root, Tools); };
  if (CudaPath.empty()) {
    if (none_of(Suggested, Usable))
      (void)any_of(usualToolkits(), Usable);
  } else if (CudaPath != "none" && !Usable(CudaPath)) {
    return createStringError("'" + CudaPath +
                             "' holds no headers of CUDA 9 or later; --cuda-path=none takes the "
                             "built-in declarations");
  }
  return Tools;
}

bool isToolkitInclude(StringRef Directory) {
  if (sys::path::filename(Directory) == "cccl")
    Directory = sys::path::parent_path(Directory);
  return holds(Directory, "cuda_runtime_api.h") && holds(Directory, "driver_types.h") &&
         holds(Directory, "host_config.h");
}

} // namespace memspace::project
