#include "Migrate/Declared.h"

using namespace llvm;

namespace memspace::migrate {

Expected<DeclaredSpace> parseDeclaredSpace(StringRef Text) {
  const auto [Name, Space] = Text.rsplit('=');
  Expected<GlobPattern> Names = GlobPattern::create(Name);
  if (!Names)
    return createStringError("--space=" + Text + ": " + toString(Names.takeError()));
  for (const Spaces One : {Device, Pinned, Managed})
    if (Space == spaceName(One) && !Name.empty())
      return DeclaredSpace{Text.str(), std::move(*Names), One};
  return createStringError("--space=" + Text +
                           ": expected a name such as solve::input, then =device, =pinned or "
                           "=managed");
}

Error declareSpaces(ArrayRef<DeclaredSpace> Given, Facts &Found) {
  for (const DeclaredSpace &Each : Given) {
    bool Fits = any_of(Found.TypedNames, [&](StringRef Name) { return Each.Names.match(Name); });
    for (const auto &[Id, Named] : Found.Slots) {
      if (Named.Declarable.empty() || !Each.Names.match(Named.Declarable))
        continue;
      Fits = true;
      if (Found.Declared.try_emplace(Id, Each.Space).first->second != Each.Space)
        return createStringError("--space gives " + Named.Declarable + " two spaces");
    }
    if (!Fits)
      return createStringError(
          "--space=" + Each.Text +
          ": no pointer in host code has that name; write function::parameter, "
          "function::return, Class::field or a global, without namespaces");
  }
  return Error::success();
}

} // namespace memspace::migrate
