// Parses one unit and lowers it, in this process.

#ifndef MEMSPACE_AUDIT_LOWERUNIT_H
#define MEMSPACE_AUDIT_LOWERUNIT_H

#include "Census/Survey.h"
#include "Finding/AuditResult.h"
#include "IR/Module.h"
#include "Parse/Parser.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace memspace::project {

/// The ways to read a unit, in the order in which they are tried. A later one is tried only if the
/// errors so far suggest it, and kept only if it has fewer.
enum class Reading : uint8_t {
  AsGiven,
  OwnHeadersOnly,  ///< Without the headers that the prelude adds for speed.
  NoCompatibility, ///< Nor what old toolkits had, for a project that declares that itself.
  OlderStandard,
  NewerStandard,
  AsCxx,  ///< For a .c file that its project compiles as C++.
  AsCuda, ///< For a file that its project compiles with `-x cu`.
  AsC, ///< For a .c file that a Makefile's pattern for `-x cu` matches, though it is never built.
  LastReading = AsC
};

Unit readAs(Unit Source, Reading How);

struct LoweredUnit {
  ir::Module Module; ///< Its files have their real paths.
  Reading How = Reading::AsGiven;
  Coverage Status = Coverage::Failed; ///< Partial if it has any error, whatever that stops.
  std::vector<std::string> Reasons;   ///< They name no absolute path.
  census::Survey Seen;
  Dependencies Read; ///< By every reading that was tried.
};

/// PrecompiledFor, if given, supplies ParseOptions::Precompiled for each reading.
LoweredUnit lowerUnit(const Toolchain &Tools, const Unit &Source, ParseOptions Options,
                      llvm::function_ref<PrecompiledPrelude(const Unit &)> PrecompiledFor = {});

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_LOWERUNIT_H
