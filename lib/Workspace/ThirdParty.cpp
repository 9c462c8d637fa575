#include "Workspace/ThirdParty.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::filename;
using sys::path::parent_path;

namespace memspace::project {

/// A library is known by a header that it has, since a project may name a folder after it.
static bool isKnownLibrary(SourceTree &Tree, StringRef Folder) {
  static constexpr StringLiteral Landmarks[] = {"ATen/ATen.h",
                                                "CL/cl.h",
                                                "Eigen/Core",
                                                "boost/version.hpp",
                                                "c10/macros/Macros.h",
                                                "cub/cub.cuh",
                                                "cuda/std/version",
                                                "cute/tensor.hpp",
                                                "cutlass/cutlass.h",
                                                "memspace/memspace.hpp",
                                                "rmm/device_buffer.hpp",
                                                "thrust/version.h",
                                                "torch/library.h",
                                                "unsupported/Eigen/CXX11/Tensor"};
  return any_of(Landmarks, [&](StringRef Landmark) {
    const auto [Name, Header] = Landmark.split('/');
    return filename(Folder) == Name && Tree.isFile(joinPath(Folder, Header));
  });
}

static bool isThirdPartyName(StringRef Name) {
  std::string Letters = Name.lower();
  erase_if(Letters, [](char C) { return !isAlnum(C); });
  return is_contained({"3rdparty", "dependencies", "deps", "extern", "external", "externals",
                       "submodules", "subprojects", "thirdparty", "vcpkginstalled", "vendor"},
                      Letters);
}

static StringRef outermostFolder(StringRef Path, StringRef Base,
                                 function_ref<bool(StringRef)> Holds) {
  StringRef Found;
  for (StringRef Folder = parent_path(Path); Folder.size() > Base.size() && isWithin(Folder, Base);
       Folder = parent_path(Folder))
    if (Holds(Folder))
      Found = Folder;
  return Found;
}

bool isInKnownLibrary(SourceTree &Tree, StringRef Path, StringRef Base) {
  return !outermostFolder(Path, Base, [&](StringRef Folder) {
            return isKnownLibrary(Tree, Folder);
          }).empty();
}

StringRef thirdPartyFolder(SourceTree &Tree, StringRef Path, StringRef Base) {
  return outermostFolder(Path, Base, [&](StringRef Folder) {
    return isThirdPartyName(filename(Folder)) || isKnownLibrary(Tree, Folder);
  });
}

} // namespace memspace::project
