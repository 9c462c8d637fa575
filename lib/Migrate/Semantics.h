// What the compiler made of a translation unit, in a form that can be compared after a rewrite.
//
// The text that a rewrite leaves alone can still come to mean something else: a call picks another
// overload, a trait gives another answer, a struct grows. Each such decision of the compiler is
// recorded, and a rewrite is accepted only if they all stay the same.

#ifndef MEMSPACE_MIGRATE_SEMANTICS_H
#define MEMSPACE_MIGRATE_SEMANTICS_H

#include "Migrate/Facts.h"

namespace memspace::migrate {

struct Decision {
  enum KindType : uint8_t {
    Callee,         ///< The function that a name resolves to, with its template arguments.
    Type,           ///< Of a declaration, a new-expression or a typeid.
    Cast,           ///< The type that a written cast gives. A rewrite may remove the cast.
    Constant,       ///< The value of a sizeof, an offsetof, a trait or a named constant.
    Layout,         ///< A struct's size, alignment and offsets.
    Bytes,          ///< Code treats a pointer of two words as untyped memory.
    Triviality,     ///< A struct has a constructor where GCC refuses one.
    Initialisation, ///< Whether a global has its value before any code runs.
    Warning,        ///< One that the user's flags make an error.
  };
  KindType Kind = Callee;
  Position At; ///< In the text before the rewrite.
  uint64_t Outcome = 0;
  std::string Subject; ///< A name for messages. It may be empty.
};

/// The decisions within one function, variable or struct, in the order of its syntax tree.
using Decisions = std::vector<Decision>;

struct Semantics {
  /// By the identity of the declaration. Instantiations that differ only in which of their
  /// pointers are typed share one.
  std::map<uint64_t, std::vector<Decisions>> Declarations;
  Decisions Warnings;
};

/// The first decision that differs once Plan is carried out, if any does.
std::optional<Decision> firstDifference(const Semantics &Before, const Semantics &After,
                                        const EditPlan &Plan);

/// Completes "typed, it would ...".
std::string describeDifference(const Decision &Changed, const Facts &Found);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_SEMANTICS_H
