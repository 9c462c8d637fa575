// Finds where a name may mean something other than the global function of that name.

#ifndef MEMSPACE_REWRITE_SHADOWING_H
#define MEMSPACE_REWRITE_SHADOWING_H

#include "Finding/SourceOutline.h"

namespace memspace::rewrite {

/// A token that may declare or define the name, in any configuration.
struct Shadow {
  enum KindType : uint8_t { Local, Member, Global };
  KindType Kind = Global;
  size_t Index = 0;
  size_t Begin = 0, End = 0; ///< The scope of a local, or the class of a member.
};

/// Name is that of a function which takes one `void *`. Its own prototype is no shadow.
std::vector<Shadow> findShadows(const SourceOutline &Text, llvm::StringRef Name);

} // namespace memspace::rewrite

#endif // MEMSPACE_REWRITE_SHADOWING_H
