// Where unknown values come from, so that the user can be told where a pointer was lost.

#ifndef MEMSPACE_ENGINE_PROVENANCE_H
#define MEMSPACE_ENGINE_PROVENANCE_H

#include "Engine/Domain/Memory.h"

namespace memspace::engine {

/// The point at which the engine stopped knowing a value, or never knew it.
struct Source {
  enum CauseType : uint8_t {
    Untracked,   ///< Nothing more is known.
    Entry,       ///< The caller of the entry point In supplies it.
    Resumed,     ///< In was run from At, which no path from its start reaches.
    Global,      ///< A global variable held it when the entry point started.
    Instruction, ///< At made it: a call with a model, unread code or an inexact access.
    UnknownCall, ///< At calls code that is out of sight.
    SkippedCall, ///< At calls code that is in sight and was not followed.
    Join,        ///< Paths that disagree about it meet at At.
    Loop,        ///< The loop at At changes it.
  };
  CauseType Cause = Untracked;
  const Routine *In = nullptr;
  const ir::Instruction *At = nullptr;
};

/// A log of what the engine was doing at each time of one entry. A symbol's birth, which all that
/// is derived from it shares, then tells its source.
class Provenance {
public:
  explicit Provenance(const Memory &Store) : Store(Store) {}

  void startEntry() {
    Log.clear();
    ForgotGlobals = {};
  }

  /// The symbols that are made from now on come from here.
  void note(const Source &Now) {
    if (!Log.empty() && Log.back().first == Store.Numbers.now())
      Log.pop_back();
    Log.emplace_back(Store.Numbers.now(), Now);
  }

  /// What was noted last has made the global variables unknown.
  void noteForgottenGlobals() {
    if (!Log.empty())
      ForgotGlobals = Log.back().second;
  }

  Source sourceOf(Value Unknown) const {
    const SymbolId Id = Unknown.isPointer() ? Store.info(Unknown.Target).Address : Unknown.Symbol;
    if (Id == 0)
      return {};
    const Symbol &Made = Store.Numbers[Id];
    const auto Later =
        llvm::partition_point(Log, [&](const auto &Each) { return Each.first < Made.Birth; });
    if (Later != Log.begin())
      return std::prev(Later)->second;
    return Made.From == Origin::Doubtful ? ForgotGlobals : Source{Source::Global};
  }

private:
  const Memory &Store;
  std::vector<std::pair<Time, Source>> Log;
  Source ForgotGlobals;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_PROVENANCE_H
