#include "StandIns/ConversionLimit.h"
#include "IR/Limits.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateInstCallback.h"

using namespace clang;

namespace memspace::standins {
namespace {

class ConversionCounter : public TemplateInstantiationCallback {
public:
  ConversionCounter(const DeclContext *Support, bool &RanOut) : Support(Support), RanOut(RanOut) {}

  void atTemplateBegin(const Sema & /*Semantics*/,
                       const Sema::CodeSynthesisContext & /*Step*/) override {}
  void atTemplateEnd(const Sema & /*Semantics*/, const Sema::CodeSynthesisContext &Step) override {
    auto *Template = dyn_cast_or_null<FunctionTemplateDecl>(Step.Entity);
    if (Step.Kind != Sema::CodeSynthesisContext::DeducedTemplateArgumentSubstitution || !Template ||
        !isa<CXXConversionDecl>(Template->getTemplatedDecl()) ||
        Template->getDeclContext()->getParent() != Support || ++Tried <= limits::StandInConversions)
      return;
    RanOut = true;
    // Clang deduces nothing for an invalid template.
    Template->setInvalidDecl();
  }
  void initialize(const Sema & /*Semantics*/) override {}
  void finalize(const Sema & /*Semantics*/) override {}

private:
  const DeclContext *Support;
  bool &RanOut;
  uint64_t Tried = 0;
};

} // namespace

void limitConversions(Sema &Semantics, const DeclContext *Support, bool &RanOut) {
  Semantics.TemplateInstCallbacks.push_back(std::make_unique<ConversionCounter>(Support, RanOut));
}

} // namespace memspace::standins
