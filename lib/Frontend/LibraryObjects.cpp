// What a library's model says about its constants, fields, assertions and plugins. With these, code
// is lowered alike whether or not the library's headers are there.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Spelling.h"
#include "Model/ApiTable.h"

using namespace clang;

namespace memspace::frontend {

std::optional<Operand> FunctionLowering::addressOfKnownConstant(const VarDecl *Variable) {
  std::optional<int64_t> Number;
  if (const StringRef Name = Builder.HasStandIns ? standInName(Variable) : ""; !Name.empty()) {
    Number = model::constantNamed(Name);
  } else if (Variable->isConstexpr() && Variable->getType()->isEnumeralType() &&
             Variable->hasInit() && model::constantNamed(qualifiedName(Variable))) {
    // It is passed by reference, and no code that is lowered sets a library's global.
    if (const APValue *Real = Variable->evaluateValue(); Real && Real->isInt())
      Number = Real->getInt().getExtValue();
  }
  if (!Number)
    return std::nullopt;
  const Operand Storage = Code.local(0, size(Variable->getType()));
  Code.store(Storage, constant(*Number), size(Variable->getType()), 0, 0);
  return Storage;
}

/// The engine keeps such an object in its first word, so a field is read by a call of its name.
std::optional<Operand> FunctionLowering::addressOfKnownField(const MemberExpr *Member,
                                                             const FieldDecl *Field) {
  const RecordDecl *Class = Field->getParent();
  if (!Field->getType()->isScalarType() || !Class->getDeclContext()->isNamespace() ||
      isStandard(Class) || !model::hasRole("object-class", qualifiedName(Class)))
    return std::nullopt;
  StandInSite Site;
  Site.Flags = ir::Function::Shareable;
  addStandInObject(Site, evaluate(Member->getBase()),
                   Context.getTypeDeclType(cast<TypeDecl>(Class)));
  at(Member->getExprLoc());
  const Operand Value = callStandIn(Site, qualifiedName(Field));
  const Operand Storage = Code.local(0, size(Field->getType()));
  storeScalar(Storage, Value, Field->getType());
  return Storage;
}

/// As a branch, `TORCH_CHECK(a && b)` leaves both known.
bool FunctionLowering::lowerAssertion(StringRef Macro, const Expr *Condition) {
  if (!model::hasRole("assertion", Macro))
    return false;
  const Label Holds = Code.label(), Fails = Code.label();
  if (Condition->getType()->isBooleanType() && Condition->isPRValue())
    condition(Condition, Holds, Fails);
  else
    Code.branch(Condition->isGLValue() && Condition->getType()->isScalarType()
                    ? read(Condition, address(Condition))
                    : wordOf(Condition),
                Holds, Fails);
  Code.bind(Fails);
  Code.unreachable();
  Code.bind(Holds);
  return true;
}

/// A method that a framework calls starts with a call of its contract.
void FunctionLowering::applyContract(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (!Method || InLibrary)
    return;
  std::string Overridden = Builder.overriddenName(Method);
  // The framework's headers may come by -I, and look like the user's.
  if (Overridden.empty() && firstDeclared(Method) != Method)
    Overridden = qualifiedName(firstDeclared(Method));
  if (Overridden.empty())
    return;
  const std::string Name = (model::ContractPrefix + Overridden).str();
  const SmallVector<model::ParameterShape> Shapes(Function->getNumParams() + 1);
  if (!model::lookUpCall({Name, Shapes}))
    return;
  StandInSite Site;
  Site.Flags = ir::Function::Shareable;
  for (unsigned Index = 0; Index < Shapes.size(); ++Index) {
    const bool IsPointer =
        Index != 0 && Function->getParamDecl(Index - 1)->getType()->isPointerType();
    Site.Arguments.push_back(IsPointer ? parameter(Index) : unknown());
    Site.Details.Arguments.emplace_back();
  }
  at(Function->getLocation());
  callStandIn(Site, Name);
}

} // namespace memspace::frontend
