// Recognises a std::unique_ptr whose deleter can decide its pointer type.

#ifndef MEMSPACE_MIGRATE_DELETERS_H
#define MEMSPACE_MIGRATE_DELETERS_H

#include "clang/AST/DeclCXX.h"

namespace memspace::migrate {

/// The deleter's only call operator, if that takes a pointer to the owner's own element type.
const clang::CXXMethodDecl *deleterOf(clang::QualType Owner);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_DELETERS_H
