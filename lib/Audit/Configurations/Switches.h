// Works out, from the text alone, which of a project's macros switch a place on.
//
// An *option* is a macro that a build may choose: nothing defines it, or the source does so
// whatever the other options are. One that follows from others is set only through those:
//
//     #ifdef USE_GPU      // an option
//     #define USE_PINNED  // not one
//     #endif
//
// The order of definitions is not modelled, so an answer may be wrong. The parse then skips the
// place again, and it stays a gap.

#ifndef MEMSPACE_AUDIT_CONFIGURATIONS_SWITCHES_H
#define MEMSPACE_AUDIT_CONFIGURATIONS_SWITCHES_H

#include "Audit/Configurations/Condition.h"
#include "Audit/Loader.h"
#include "Census/TextScan.h"
#include <set>

namespace memspace::project {

/// The options that differ from the project as it is given. No value means undefined.
using Settings = std::map<std::string, std::optional<int64_t>>;

/// As in "A is defined and B is 2".
std::string describe(const Settings &Chosen);

/// The conditional groups that must all be compiled for some place to be.
using Goal = llvm::SmallVector<std::pair<const census::TextScan *, uint32_t>, 2>;

class Switches {
public:
  /// For the files of these units, none of which is a variant.
  Switches(const Workspace &Space, const LoadedProject &Project, llvm::ArrayRef<size_t> Members,
           census::ScannedFiles &Texts, llvm::ArrayRef<census::SystemMacro> Fixed = {});

  Goal goalAt(const Location &Where) const;
  /// The options that decide whether the goal is compiled.
  std::set<std::string> optionsOf(const Goal &Wanted) const;
  /// Whether the goal is compiled with these settings, and no #error is. Nothing if that depends on
  /// what is not known.
  std::optional<bool> reaches(const Settings &Chosen, const Goal &Wanted) const;
  /// The fewest changes that reach a goal, if it is switched off and a few do.
  std::optional<Settings> solve(const Goal &Wanted) const;

private:
  class Evaluation;
  struct Definition {
    const census::MacroDefinition *Text;
    Goal Where;
  };
  /// The values worth trying for each option.
  using Choices = std::map<std::string, std::vector<std::optional<int64_t>>>;

  Goal within(llvm::StringRef Path, uint32_t Group) const;
  bool isOption(llvm::StringRef Macro) const;
  bool isLocalOption(llvm::StringRef Macro, const Goal &Wanted) const;
  void collect(const Goal &Wanted, Choices &Found, std::set<llvm::StringRef> &Seen) const;
  bool search(const Goal &Wanted, Choices::const_iterator Next, Choices::const_iterator End,
              unsigned Changes, bool MayBeUnknown, Settings &Chosen) const;

  census::ScannedFiles &Texts;
  llvm::StringMap<MacroState> Final; ///< From the flags, the compiler and the system's headers.
  llvm::StringMap<Goal> Entries;     ///< For each file, what it takes to have it included.
  llvm::StringMap<std::vector<Definition>> Definitions;
  std::vector<Goal> Refusals; ///< The #errors that the project as given does not meet.
  mutable llvm::StringMap<bool> IsOption;
};

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_CONFIGURATIONS_SWITCHES_H
