// Bounds the memory and the time that operators on stand-ins cost Clang.

#ifndef MEMSPACE_STANDINS_CONVERSIONLIMIT_H
#define MEMSPACE_STANDINS_CONVERSIONLIMIT_H

namespace clang {
class DeclContext;
class Sema;
} // namespace clang

namespace memspace::standins {

/// Once Clang has tried too many conversions of the classes in Support, sets RanOut and takes their
/// conversion templates away. What needs one after that is an ordinary error.
void limitConversions(clang::Sema &Semantics, const clang::DeclContext *Support, bool &RanOut);

} // namespace memspace::standins

#endif // MEMSPACE_STANDINS_CONVERSIONLIMIT_H
