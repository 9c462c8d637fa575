// Which instantiations of a kernel template get a body.

#ifndef MEMSPACE_FRONTEND_KERNELQUOTA_H
#define MEMSPACE_FRONTEND_KERNELQUOTA_H

#include "llvm/ADT/FoldingSet.h"
#include <map>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace memspace {

class KernelQuota {
public:
  /// Counts the function, and says whether it is an instantiation of a kernel that is one too many.
  bool isSurplus(const clang::FunctionDecl &Function);

private:
  std::map<const clang::FunctionDecl *, unsigned> OfTemplate;
  /// By the template and its arguments, but for those that are plain numbers.
  std::map<llvm::FoldingSetNodeID, unsigned> OfVariant;
};

} // namespace memspace

#endif // MEMSPACE_FRONTEND_KERNELQUOTA_H
