// Virtual functions: the table that each part of an object has, and the code that installs it.

#include "Frontend/FunctionLowering.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Spelling.h"

using namespace clang;

namespace memspace::frontend {

ir::StringId ModuleBuilder::virtualSlot(const CXXMethodDecl *Method) {
  return isa<CXXDestructorDecl>(Method) ? intern("~") : symbolOf(firstDeclared(Method));
}

/// Any method of a class with a stand-in for a base may override one of the base's.
std::string ModuleBuilder::overriddenName(const CXXMethodDecl *Method) {
  if (!Method->getIdentifier())
    return "";
  Method = firstDeclared(Method);
  if (isSystem(Method))
    return qualifiedName(Method);
  StringRef Base = HasStandIns ? standInClass(Method->getFunctionObjectParameterType()) : "";
  return Base.empty() ? "" : (Base + "::" + Method->getName()).str();
}

Operand ModuleBuilder::inSlot(Operand Function, ir::StringId Slot) {
  Module.Functions[Function.Number].VirtualSlot = Slot;
  return Function;
}

Operand ModuleBuilder::deletingDestructor() {
  return inSlot(namedFunction("(delete)"), intern("(delete)"));
}

/// What a call of Method runs, on the part that lies Offset bytes into an object of the class.
Operand ModuleBuilder::overrider(const CXXRecordDecl *Class, const CXXMethodDecl *Method,
                                 int64_t Offset) {
  const CXXMethodDecl *Final = Method;
  int64_t Shift = 0;
  for (Subobject Outer : subobjects(Class))
    if (const CXXMethodDecl *Found = Method->getCorrespondingMethodDeclaredInClass(Outer.Class)) {
      Final = Found;
      Shift = Outer.Offset - Offset;
      break;
    }
  if (Shift == 0 && virtualSlot(Final) == virtualSlot(Method))
    return function(Final);
  unsigned Count = Method->getNumParams() + 1;
  Operand Thunk = makeFunction(Count, [&](FunctionLowering &Inner) {
    Inner.forward(Final, Inner.Code.field(Inner.parameter(0), Shift), 1);
  });
  return inSlot(Thunk, virtualSlot(Method));
}

Operand ModuleBuilder::dynamicType(const CXXRecordDecl *Class, int64_t Offset) {
  auto [Entry, Added] =
      ClassIds.try_emplace({Class->getCanonicalDecl(), Offset}, Module.Classes.size());
  Operand Result{Operand::DynamicType, Entry->second};
  if (!Added)
    return Result;
  ir::Class Lowered{intern(qualifiedName(Class)), {}};
  llvm::DenseSet<ir::StringId> Slots;
  for (Subobject Part : subobjects(Class))
    for (const CXXMethodDecl *Method : Part.Class->methods())
      if (Part.Offset == Offset && Method->isVirtual() && Slots.insert(virtualSlot(Method)).second)
        Lowered.Methods.push_back(overrider(Class, Method, Offset).Number);
  if (const CXXDestructorDecl *Destructor = Class->getDestructor();
      Destructor && Destructor->isVirtual()) {
    Operand Deleter = makeFunction(1, [&](FunctionLowering &Inner) {
      Operand Whole = Inner.Code.field(Inner.parameter(0), -Offset);
      Inner.callDirect(Destructor, Whole);
      Inner.release(Whole, {Destructor->getFunctionObjectParameterType()});
    });
    Lowered.Methods.push_back(inSlot(Deleter, intern("(delete)")).Number);
  }
  Module.Classes.push_back(std::move(Lowered));
  return Result;
}

void FunctionLowering::setDynamicType(const CXXRecordDecl *Class) {
  llvm::SmallDenseSet<int64_t> Done;
  for (Subobject Part : subobjects(Class))
    if (Part.Class->isPolymorphic() && Done.insert(Part.Offset).second)
      fullExpression([&] {
        Code.storeWord(parameter(0), Part.Offset, Builder.dynamicType(Class, Part.Offset));
      });
}

} // namespace memspace::frontend
