// Lets the engine run each functor among a library call's arguments as a kernel, if the call is
// sure to run it on the device. That shows which of the pointers in it the device follows.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Stdlib/Library.h"
#include "Model/Names.h"

using namespace clang;

namespace memspace::frontend {

/// Null if there are several, or if it is a template: the library's choice is out of sight.
static const CXXMethodDecl *soleCallOperator(const CXXRecordDecl *Class) {
  const DeclContext::lookup_result Found =
      Class->lookup(Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call));
  return Found.isSingleResult() ? dyn_cast<CXXMethodDecl>(Found.front()) : nullptr;
}

void FunctionLowering::runFunctors(const CallExpr *Call, const CallSite &Site) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (Call->getNumArgs() == 0 || Call->getNumArgs() != Site.Arguments.size() ||
      !model::hasRole("gpu-namespace", outerNamespace(Callee)))
    return;
  const bool IsDeviceWide = model::hasRole("runs-on-device", Callee->getQualifiedNameAsString());
  if (!IsDeviceWide && (policyFlags(Callee) & ir::Function::DevicePolicy) == 0)
    return;
  // With no storage to work in, such a call only asks how much it needs.
  const ir::Operand Runs = IsDeviceWide && Call->getArg(0)->getType()->isVoidPointerType()
                               ? Site.Arguments.front()
                               : constant(1);
  for (const auto [Passed, Object, Described] :
       llvm::zip(Call->arguments(), Site.Arguments, Site.Details.Arguments)) {
    const CXXRecordDecl *Class = Passed->getType()->getAsCXXRecordDecl();
    if (!Class || !Class->hasDefinition() || Builder.isSystem(Class) ||
        !holdsPointers(Passed->getType()))
      continue;
    const CXXMethodDecl *Operator = soleCallOperator(Class);
    if (!Operator || !Operator->hasBody() || Operator->isStatic())
      continue;
    ir::CallDetails Named;
    Named.Arguments = {{}, Described, {}, {}};
    Named.Arguments[1].Flags |= ir::Argument::ReadOnly;
    // A lambda's text would fill the message.
    if (isa<LambdaExpr>(Passed->IgnoreUnlessSpelledInSource()))
      Named.Arguments[1].Text = 0;
    Code.call(ir::Opcode::Call, Builder.namedFunction("__memspace_run_functor", 4), unknown(),
              {Builder.function(Operator), Object, constant(size(Passed->getType())), Runs},
              std::move(Named));
  }
}

} // namespace memspace::frontend
