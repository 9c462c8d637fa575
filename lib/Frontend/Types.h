// Questions about Clang's types that stay answerable when the file has errors.

#ifndef MEMSPACE_FRONTEND_TYPES_H
#define MEMSPACE_FRONTEND_TYPES_H

#include "IR/Intrinsics.h"
#include "clang/AST/Type.h"
#include <optional>

namespace clang {
class ASTContext;
class CXXMethodDecl;
class CXXRecordDecl;
class Decl;
class FieldDecl;
class NamedDecl;
class RecordDecl;
} // namespace clang

namespace memspace::frontend {

/// In bytes, or zero if the type has no size that is known.
int64_t sizeOf(const clang::ASTContext &Context, clang::QualType Type);
bool hasLayout(const clang::RecordDecl *Record);
/// The IR has no bits, so a bit-field is moved to a byte of its own where the padding allows.
std::optional<int64_t> offsetOf(const clang::FieldDecl *Field);
/// Whether this is a bit-field for which the padding does not.
bool sharesItsByte(const clang::FieldDecl *Field);
std::optional<int64_t> offsetOfBase(const clang::CXXRecordDecl *Derived,
                                    const clang::CXXRecordDecl *Base);

struct Subobject {
  const clang::CXXRecordDecl *Class;
  int64_t Offset;
};
/// The class and all its bases but the virtual ones, each before its own bases.
llvm::SmallVector<Subobject> subobjects(const clang::CXXRecordDecl *Class);

/// The method of the furthest base that this one overrides, or else itself.
const clang::CXXMethodDecl *firstDeclared(const clang::CXXMethodDecl *Method);

/// Whether values of the type live in memory and are passed by address.
bool isAggregate(clang::QualType Type);
bool holdsPointers(clang::QualType Type);
/// The ir::Instruction flags for loading or storing a scalar of the type.
uint8_t accessFlags(const clang::ASTContext &Context, clang::QualType Type);

/// The name of a declaration, or nothing for an operator, a constructor and the like.
llvm::StringRef identifier(const clang::NamedDecl *Declaration);
inline bool isOneOf(llvm::StringRef Name, std::initializer_list<llvm::StringRef> Names) {
  return llvm::is_contained(Names, Name);
}
/// The name of the outermost namespace around a declaration, or nothing.
llvm::StringRef outerNamespace(const clang::Decl *Declaration);
bool isStandard(const clang::Decl *Declaration);
/// The unqualified name of a class type, or nothing.
llvm::StringRef className(clang::QualType Type);
/// A type argument of a class template's specialisation, or a null type.
clang::QualType typeArgument(const clang::CXXRecordDecl *Record, unsigned Index);

/// Whether the type is an iterator of a standard vector, which holds just a pointer.
bool isVectorIterator(clang::QualType Type);
/// What a raw pointer, or one of Thrust's pointers, iterators or references, points to.
clang::QualType thrustPointee(clang::QualType Type);
/// The raw pointer type that a vector's iterator or Thrust's device iterator holds, or a null type.
clang::QualType wrappedPointer(const clang::ASTContext &Context, clang::QualType Type);
bool isString(clang::QualType Type);
/// The space that one of the library's pointers, spans or buffers promises.
std::optional<ir::Tag> promisedSpace(clang::QualType Type);

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_TYPES_H
