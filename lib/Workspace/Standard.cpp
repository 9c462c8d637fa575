#include "Workspace/Standard.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace memspace::project {

unsigned yearOf(StringRef Standard, Language Lang) {
  if (!Standard.consume_front("gnu") && !Standard.consume_front("c"))
    return 0;
  if (Standard.consume_front("++") != (Lang != Language::C))
    return 0;
  static const StringMap<unsigned> C{{"89", 1989}, {"90", 1989}, {"99", 1999}, {"9x", 1999},
                                     {"11", 2011}, {"1x", 2011}, {"17", 2017}, {"18", 2017},
                                     {"23", 2023}, {"2x", 2023}};
  static const StringMap<unsigned> Cxx{{"98", 1998}, {"03", 1998}, {"11", 2011}, {"0x", 2011},
                                       {"14", 2014}, {"1y", 2014}, {"17", 2017}, {"1z", 2017},
                                       {"20", 2020}, {"2a", 2020}, {"23", 2023}, {"2b", 2023},
                                       {"26", 2026}, {"2c", 2026}};
  return (Lang == Language::C ? C : Cxx).lookup(Standard);
}

std::string chooseStandard(const Unit &Source, const StringSet<> &SystemHeaders,
                           const Toolchain &Tools) {
  const auto Includes = [&](std::initializer_list<StringRef> Prefixes) {
    return any_of(SystemHeaders.keys(), [&](StringRef Name) {
      return any_of(Prefixes, [Name](StringRef Prefix) {
        return Prefix.ends_with("/") ? Name.starts_with(Prefix) : Name == Prefix;
      });
    });
  };
  const unsigned Year = yearOf(Source.Flags.Standard, Source.Lang);
  if (Source.Lang == Language::C)
    return Year != 0 ? Source.Flags.Standard : "gnu17";
  if (Year == 0)
    return Includes({"barrier", "bit", "compare", "concepts", "coroutine", "format", "latch",
                     "numbers", "ranges", "semaphore", "source_location", "span"})
               ? "gnu++20"
               : "gnu++17";
  // The installed toolkit may need a later standard than the one that the project was written for.
  if (Year < 2017 && Includes({"thrust/", "cub/", "cuda/", "cooperative_groups/"}) &&
      Tools.ToolkitVersion >= 13000)
    return "gnu++17";
  if (Year < 2011 && (Source.Prelude & EssentialParts) != 0)
    return "gnu++11";
  return Source.Flags.Standard;
}

} // namespace memspace::project
