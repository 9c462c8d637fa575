#include "Frontend/KernelQuota.h"
#include "IR/Limits.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Type.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace memspace {

/// Sizes of tiles and the like seldom decide which pointers a kernel follows. Flags do.
static void addAllButSizes(ArrayRef<TemplateArgument> Arguments, const ASTContext &Context,
                           llvm::FoldingSetNodeID &Variant) {
  for (const TemplateArgument &Each : Arguments)
    if (Each.getKind() == TemplateArgument::Pack)
      addAllButSizes(Each.getPackAsArray(), Context, Variant);
    else if (Each.getKind() != TemplateArgument::Integral ||
             Each.getIntegralType()->isBooleanType() || Each.getIntegralType()->isEnumeralType())
      Each.Profile(Variant, Context);
}

static bool isLong(const FunctionDecl &Pattern) {
  const SourceManager &Sources = Pattern.getASTContext().getSourceManager();
  return Sources.getExpansionLineNumber(Pattern.getEndLoc()) >
         Sources.getExpansionLineNumber(Pattern.getBeginLoc()) + limits::LongKernelLines;
}

bool KernelQuota::isSurplus(const FunctionDecl &Function) {
  const FunctionDecl *Pattern =
      Function.hasAttr<CUDAGlobalAttr>() ? Function.getTemplateInstantiationPattern() : nullptr;
  if (!Pattern)
    return false;
  llvm::FoldingSetNodeID Variant;
  Variant.AddPointer(Pattern);
  if (const TemplateArgumentList *Arguments = Function.getTemplateSpecializationArgs())
    addAllButSizes(Arguments->asArray(), Function.getASTContext(), Variant);
  // The parser may have counted it already.
  return Function.hasSkippedBody() ||
         (isLong(*Pattern) && ++OfVariant[Variant] > limits::TuningsOfLongKernel) ||
         ++OfTemplate[Pattern] > limits::KernelInstantiations;
}

} // namespace memspace
