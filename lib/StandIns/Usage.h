// What an undeclared name must be, to judge by the tokens around it.

#ifndef MEMSPACE_STANDINS_USAGE_H
#define MEMSPACE_STANDINS_USAGE_H

#include "StandIns/TokenLog.h"
#include "llvm/ADT/DenseSet.h"
#include <string>

namespace clang {
class Sema;
} // namespace clang

namespace memspace::standins {

enum class Role : uint8_t { Scope, Type, Function, Kernel, Value, Constant };

struct Usage {
  Role Is = Role::Value;
  /// Set for a template: a `t` for each argument that is a type, and a `v` for any other.
  std::optional<std::string> Arguments;
};

class UsageJudge {
public:
  explicit UsageJudge(clang::Sema &Semantics) : Semantics(Semantics) {}

  /// For the name at the centre. Nothing if it is being declared there.
  std::optional<Usage> judge(Surroundings &Near);

private:
  Role roleOf(Surroundings &Near, int Before, int After);
  std::optional<bool> isTypeByPosition(Surroundings &Near, int Before, int After);
  bool declaresPointer(Surroundings &Near, int Before, int After);
  bool isTypeArgument(Surroundings &Near, int Start);
  bool isTypeByName(const clang::IdentifierInfo *Name) const;
  std::string argumentKinds(Surroundings &Near, int Open, int Close);
  bool needsConstant(Surroundings &Near) const;

  clang::Sema &Semantics;
  /// The names that an earlier use has shown to be such.
  llvm::DenseSet<const clang::IdentifierInfo *> Types, Values;
};

} // namespace memspace::standins

#endif // MEMSPACE_STANDINS_USAGE_H
