#include "Frontend/KernelQuota.h"
#include "IR/Limits.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Type.h"

using namespace clang;

namespace memspace {

/// Sizes of tiles and the like seldom decide which pointers a kernel follows.
static constexpr unsigned KernelTunings = 4;

static void addTypes(ArrayRef<TemplateArgument> Arguments, std::vector<const void *> &Types) {
  for (const TemplateArgument &Each : Arguments)
    if (Each.getKind() == TemplateArgument::Type)
      Types.push_back(Each.getAsType().getCanonicalType().getAsOpaquePtr());
    else if (Each.getKind() == TemplateArgument::Declaration)
      Types.push_back(Each.getAsDecl());
    else if (Each.getKind() == TemplateArgument::Pack)
      addTypes(Each.getPackAsArray(), Types);
}

bool KernelQuota::isSurplus(const FunctionDecl &Function) {
  const FunctionDecl *Pattern =
      Function.hasAttr<CUDAGlobalAttr>() ? Function.getTemplateInstantiationPattern() : nullptr;
  if (!Pattern)
    return false;
  std::vector<const void *> Types{Pattern};
  if (const TemplateArgumentList *Arguments = Function.getTemplateSpecializationArgs())
    addTypes(Arguments->asArray(), Types);
  // The parser may have counted it already.
  return Function.hasSkippedBody() || ++OfTypes[Types] > KernelTunings ||
         ++OfTemplate[Pattern] > limits::KernelInstantiations;
}

} // namespace memspace
