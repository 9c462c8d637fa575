#include "Frontend/Types.h"
#include "IR/Module.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace memspace::frontend {

bool hasLayout(const RecordDecl *Record) {
  Record = Record ? Record->getDefinition() : nullptr;
  return Record && Record->isCompleteDefinition() && !Record->isInvalidDecl() &&
         !Record->isDependentContext();
}

int64_t sizeOf(const ASTContext &Context, QualType Type) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors() ||
      Type->isUndeducedType() || Type->isPlaceholderType() || Type->isFunctionType() ||
      Type->isIncompleteType() || Type->isSizelessType() || !Type->isConstantSizeType())
    return 0;
  const RecordDecl *Record = Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (Record && !hasLayout(Record))
    return 0;
  return Context.getTypeSizeInChars(Type).getQuantity();
}

static int64_t firstByteOf(const FieldDecl *Field) {
  const ASTContext &Context = Field->getASTContext();
  return static_cast<int64_t>(Context.getFieldOffset(Field) / Context.getCharWidth());
}

/// Deals out the bytes from a run of bit-fields up to the next member, if there is one for each.
static std::optional<int64_t> ownByteOf(const FieldDecl *BitField) {
  const RecordDecl *Record = BitField->getParent();
  if (BitField->isInvalidDecl() || !hasLayout(Record) || Record->isUnion())
    return std::nullopt;
  int64_t End = BitField->getASTContext().getASTRecordLayout(Record).getDataSize().getQuantity();
  std::optional<int64_t> Next, Own;
  for (const FieldDecl *Field : Record->fields()) {
    if (Field->isBitField()) {
      int64_t Byte = Next.value_or(firstByteOf(Field));
      Own = Field == BitField ? Byte : Own;
      Next = Byte + (Field->getIdentifier() ? 1 : 0);
    } else if (Own) {
      End = firstByteOf(Field);
      break;
    } else {
      Next.reset();
    }
  }
  return Next <= End ? Own : std::nullopt;
}

bool sharesItsByte(const FieldDecl *Field) { return Field->isBitField() && !ownByteOf(Field); }

std::optional<int64_t> offsetOf(const FieldDecl *Field) {
  if (Field->isInvalidDecl() || !hasLayout(Field->getParent()))
    return std::nullopt;
  return Field->isBitField() ? ownByteOf(Field).value_or(firstByteOf(Field)) : firstByteOf(Field);
}

std::optional<int64_t> offsetOfBase(const CXXRecordDecl *Derived, const CXXRecordDecl *Base) {
  if (!hasLayout(Derived) || !hasLayout(Base))
    return std::nullopt;
  for (const CXXBaseSpecifier &Direct : Derived->bases())
    if (!Direct.isVirtual() && declaresSameEntity(Direct.getType()->getAsCXXRecordDecl(), Base))
      return Derived->getASTContext()
          .getASTRecordLayout(Derived)
          .getBaseClassOffset(Base->getDefinition())
          .getQuantity();
  return std::nullopt;
}

SmallVector<Subobject> subobjects(const CXXRecordDecl *Class) {
  SmallVector<Subobject> All, Work;
  if (hasLayout(Class))
    Work.push_back({Class->getDefinition(), 0});
  while (!Work.empty()) {
    auto [Derived, Start] = All.emplace_back(Work.pop_back_val());
    for (const CXXBaseSpecifier &Base : llvm::reverse(Derived->bases())) {
      const CXXRecordDecl *Record = Base.getType()->getAsCXXRecordDecl();
      if (std::optional<int64_t> Offset = offsetOfBase(Derived, Record))
        Work.push_back({Record->getDefinition(), Start + *Offset});
    }
  }
  return All;
}

const CXXMethodDecl *firstDeclared(const CXXMethodDecl *Method) {
  while (Method->size_overridden_methods() != 0)
    Method = *Method->begin_overridden_methods();
  return Method;
}

bool isAggregate(QualType Type) {
  return !Type.isNull() && (Type->isRecordType() || Type->isArrayType());
}

bool holdsPointers(QualType Type) {
  const clang::Type *Element = Type->getBaseElementTypeUnsafe();
  if (Element->hasPointerRepresentation() || Element->isSpecificBuiltinType(BuiltinType::ULongLong))
    return true; // The latter is CUdeviceptr.
  const RecordDecl *Record = Element->getAsRecordDecl();
  if (!hasLayout(Record))
    return false;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    if (Class->isDynamicClass() || llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
          return holdsPointers(Base.getType());
        }))
      return true;
  return llvm::any_of(Record->fields(),
                      [](const FieldDecl *Field) { return holdsPointers(Field->getType()); });
}

uint8_t accessFlags(const ASTContext &Context, QualType Type) {
  uint8_t Flags = Type.isVolatileQualified() ? ir::Instruction::Volatile : 0;
  if (Type->hasPointerRepresentation() || Type->isMemberPointerType())
    return Flags | ir::Instruction::Pointer;
  if (!Type->isIntegralOrEnumerationType() || sizeOf(Context, Type) > 8)
    return Flags | ir::Instruction::Untracked;
  return Type->isSpecificBuiltinType(BuiltinType::ULongLong) ? Flags | ir::Instruction::Pointer
                                                             : Flags;
}

StringRef identifier(const NamedDecl *Declaration) {
  return Declaration->getIdentifier() ? Declaration->getName() : StringRef();
}

StringRef outerNamespace(const Decl *Declaration) {
  StringRef Name;
  for (const DeclContext *Scope = Declaration->getDeclContext(); Scope; Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Name = Namespace->getName();
  return Name;
}

bool isStandard(const Decl *Declaration) {
  StringRef Namespace = outerNamespace(Declaration);
  return Namespace == "std" || Namespace == "__gnu_cxx";
}

StringRef className(QualType Type) {
  const CXXRecordDecl *Record = Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  return Record ? identifier(Record) : StringRef();
}

QualType typeArgument(const CXXRecordDecl *Record, unsigned Index) {
  const auto *Specialization = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Record);
  if (!Specialization || Index >= Specialization->getTemplateArgs().size())
    return {};
  const TemplateArgument &Argument = Specialization->getTemplateArgs()[Index];
  return Argument.getKind() == TemplateArgument::Type ? Argument.getAsType() : QualType();
}

bool isVectorIterator(QualType Type) {
  StringRef Name = className(Type);
  return Name == "__normal_iterator" || Name == "__wrap_iter";
}

QualType thrustPointee(QualType Type) {
  while (!Type.isNull() && !Type->isPointerType()) {
    StringRef Name = className(Type);
    QualType Inner = typeArgument(Type->getAsCXXRecordDecl(), 0);
    if (Name == "device_ptr" || Name == "pointer" || Name == "device_reference" ||
        Name == "reference")
      return Inner;
    bool Wraps =
        Name == "normal_iterator" || Name == "iterator_adaptor" || Name == "iterator_facade";
    Type = Wraps ? Inner : QualType();
  }
  return Type.isNull() ? Type : Type->getPointeeType();
}

QualType wrappedPointer(const ASTContext &Context, QualType Type) {
  if (isVectorIterator(Type))
    return typeArgument(Type->getAsCXXRecordDecl(), 0);
  if (className(Type) == "normal_iterator")
    Type = typeArgument(Type->getAsCXXRecordDecl(), 0);
  if (className(Type) != "device_ptr" || outerNamespace(Type->getAsCXXRecordDecl()) != "thrust")
    return {};
  return Context.getPointerType(thrustPointee(Type));
}

bool isString(QualType Type) {
  return className(Type) == "basic_string" && isStandard(Type->getAsCXXRecordDecl());
}

std::optional<ir::Tag> promisedSpace(QualType Type) {
  const CXXRecordDecl *Record = Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  if (!Record || outerNamespace(Record) != "memspace" || !className(Type).starts_with("basic_"))
    return std::nullopt;
  return llvm::StringSwitch<std::optional<ir::Tag>>(className(typeArgument(Record, 1)))
      .Case("host", ir::Tag::Host)
      .Case("pinned", ir::Tag::Pinned)
      .Case("write_only", ir::Tag::Pinned)
      .Case("mapped", ir::Tag::Mapped)
      .Case("write_combined", ir::Tag::Mapped)
      .Case("device", ir::Tag::Device)
      .Case("managed", ir::Tag::Managed)
      .Default(std::nullopt);
}

} // namespace memspace::frontend
