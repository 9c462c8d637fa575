// Tells apart the functions of one name in a file, by the tokens of their parameters.

#ifndef MEMSPACE_FINDING_OVERLOADS_H
#define MEMSPACE_FINDING_OVERLOADS_H

#include "Finding/SourceOutline.h"
#include <map>

namespace memspace {

class Overloads {
public:
  explicit Overloads(SourceFiles &Sources) : Sources(Sources) {}

  /// A digest for the function that a fault is filed under. Empty if the text does not define it
  /// by name, as for a lambda or an operator.
  llvm::StringRef signatureOf(const Finding &F);
  /// Whether that function or one of its overloads has the signature.
  bool isDefined(const Finding &F, llvm::StringRef Signature);

private:
  /// Signatures, by the token at which each definition starts.
  const std::map<size_t, std::string> &definitionsFor(const Finding &F);
  const SourceOutline &outline(llvm::StringRef File);

  SourceFiles &Sources;
  llvm::StringMap<SourceOutline> Outlines;
  std::map<std::pair<std::string, std::string>, std::map<size_t, std::string>> Definitions;
};

} // namespace memspace

#endif // MEMSPACE_FINDING_OVERLOADS_H
