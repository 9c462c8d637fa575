// Precompiles the preludes that enough of a run's units share.

#ifndef MEMSPACE_AUDIT_SHAREDPRELUDES_H
#define MEMSPACE_AUDIT_SHAREDPRELUDES_H

#include "Audit/Cache.h"
#include "Audit/Freshness.h"
#include "Audit/Workers.h"
#include "Parse/Parser.h"

namespace memspace::project {

class SharedPreludes {
public:
  struct Header {
    PartSet Parts = 0;
    std::string Bytes;
    std::string Dependencies; ///< Encoded, with absolute paths.
  };

  SharedPreludes(const Workspace &Space, Cache &Store, FreshnessCheck &Freshness,
                 const ParseOptions &Parsing)
      : Space(Space), Store(Store), Freshness(Freshness), Parsing(Parsing) {}

  /// Loads what the cache has for these units, and builds what saves more time than it takes.
  void prepare(llvm::ArrayRef<const Unit *> Units, const WorkerOptions &Workers);
  /// The longest start of the unit's prelude that is at hand, or null.
  const Header *find(const Unit &Source) const;
  size_t builtCount() const { return Built; }

private:
  Digest keyOf(const Unit &Source, PartSet Parts) const;
  bool load(Digest Key, PartSet Parts);
  bool adopt(Digest Key, PartSet Parts, llvm::StringRef Entry);

  const Workspace &Space;
  Cache &Store;
  FreshnessCheck &Freshness;
  const ParseOptions &Parsing;
  std::map<Digest, Header> Headers;
  size_t Built = 0;
};

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_SHAREDPRELUDES_H
