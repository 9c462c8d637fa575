// A copy of a whole struct names none of its members, and the inference knows pointers by name. So
// where it matters, the pointers are spelled out beside the copy. That changes no value.

#include "Frontend/FunctionLowering.h"

using namespace clang;

namespace memspace::frontend {

static const CXXRecordDecl *ownClassOf(ModuleBuilder &Builder, QualType Type) {
  const CXXRecordDecl *Class = Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  return hasLayout(Class) && !Class->isUnion() && !Builder.isSystem(Class) && holdsPointers(Type)
             ? Class->getDefinition()
             : nullptr;
}

void FunctionLowering::forEachPointerMember(
    QualType Type, int64_t Offset, llvm::function_ref<void(const FieldDecl *, int64_t)> Visit) {
  const CXXRecordDecl *Whole = ownClassOf(Builder, Type);
  if (!Whole)
    return;
  for (const auto [Class, Start] : subobjects(Whole))
    for (const FieldDecl *Field : Class->fields()) {
      const std::optional<int64_t> Within = offsetOf(Field);
      const CXXRecordDecl *Inner = ownClassOf(Builder, Field->getType());
      if (Within && Inner && Inner->hasTrivialCopyConstructor()) {
        forEachPointerMember(Field->getType(), Offset + Start + *Within, Visit);
      } else if (Within && Field->getIdentifier() && Field->getType()->isObjectPointerType()) {
        const uint32_t Mark = Code.registerMark();
        Visit(Field, Offset + Start);
        Code.releaseRegisters(Mark);
      }
    }
}

void FunctionLowering::spellImplicitCopy(Operand To, Operand From, const CXXMethodDecl *Copier) {
  const CXXRecordDecl *Class = Copier->getParent();
  if (Copier->isUserProvided() || Class->hasTrivialDestructor())
    return;
  forEachPointerMember(Copier->getFunctionObjectParameterType(), 0,
                       [&](const FieldDecl *Field, int64_t Start) {
                         // A base with a copy constructor of its own sees to its own members.
                         const auto *Holder = cast<CXXRecordDecl>(Field->getParent());
                         if (Holder != Class && !Copier->isTrivial())
                           return;
                         const Operand Source = addressOfField(Code.field(From, Start), Field);
                         Code.copy(addressOfField(Code.field(To, Start), Field), Source, WordSize);
                       });
}

void FunctionLowering::readPointerMembers(Operand Object, QualType Type) {
  forEachPointerMember(Type, 0, [&](const FieldDecl *Field, int64_t Start) {
    const Operand Pointer = Code.loadWord(addressOfField(Code.field(Object, Start), Field));
    Code.storeWord(Object, Start + offsetOf(Field).value_or(0), Pointer);
  });
}

} // namespace memspace::frontend
