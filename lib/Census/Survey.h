// Compares the GPU operations in one translation unit's tokens with those that reached its IR.

#ifndef MEMSPACE_CENSUS_SURVEY_H
#define MEMSPACE_CENSUS_SURVEY_H

#include "Finding/Coverage.h"
#include "IR/Module.h"

namespace clang {
class ASTContext;
class Preprocessor;
class Token;
} // namespace clang

namespace memspace::census {

/// Offsets into a file, from the directive that starts skipping to the one that ends it.
struct SkippedRange {
  uint32_t Begin = 0, End = 0;

  template <typename Archive>
  friend void transfer(Archive &Bytes, SkippedRange &Value) {
    Bytes(Value.Begin, Value.End);
  }
};

/// One pass of the preprocessor through one of the user's files.
struct Inclusion {
  std::string File;
  std::vector<SkippedRange> Skipped; ///< In order.

  template <typename Archive>
  friend void transfer(Archive &Bytes, Inclusion &Value) {
    Bytes(Value.File, Value.Skipped);
  }
};

/// A macro of the compiler or of a system header.
struct SystemMacro {
  std::string Name;
  std::string Value; ///< Empty unless it is one number.

  template <typename Archive>
  friend void transfer(Archive &Bytes, SystemMacro &Macro) {
    Bytes(Macro.Name, Macro.Value);
  }
};

struct Survey {
  std::vector<Inclusion> Inclusions;
  std::vector<Operation> Missing; ///< The operations that have no IR, each with the cause.
  std::vector<Location> Lowered;  ///< The places of the others, which the engine answers for.
  /// Those that conditions name in the files of which something was skipped.
  std::vector<SystemMacro> SystemMacros;

  template <typename Archive>
  friend void transfer(Archive &Bytes, Survey &Value) {
    auto &[Inclusions, Missing, Lowered, SystemMacros] = Value;
    Bytes(Inclusions, Missing, Lowered, SystemMacros);
  }

  template <typename Visitor>
  void forEachPath(Visitor Visit) {
    for (Inclusion &Each : Inclusions)
      Visit(Each.File);
    for (Operation &Each : Missing)
      Visit(Each.Where.File);
    for (Location &Each : Lowered)
      Visit(Each.File);
  }
};

struct CompileError {
  Location Where;
  std::string Message;
};

/// It reads tokens, and not the AST, so that it sees what Clang drops after an error too.
class Surveyor {
public:
  /// PP must not have started yet.
  explicit Surveyor(clang::Preprocessor &PP);

  /// To be given every token that the parser gets.
  void read(const clang::Token &Next);
  /// Errors are those of the parse, with real paths. A missing header has no place.
  Survey finish(clang::ASTContext &Context, const ir::Module &Module,
                llvm::ArrayRef<CompileError> Errors);

private:
  class Reader;
  clang::Preprocessor &PP;
  Reader &Tokens; ///< The preprocessor owns it.
};

} // namespace memspace::census

#endif // MEMSPACE_CENSUS_SURVEY_H
