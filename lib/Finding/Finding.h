// What the analyser tells the user.

#ifndef MEMSPACE_FINDING_FINDING_H
#define MEMSPACE_FINDING_FINDING_H

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace memspace {

/// A position as Clang counts it: from 1, columns in bytes, a byte-order mark included.
struct Location {
  std::string File; ///< An absolute path.
  unsigned Line = 0;
  unsigned Column = 0;

  friend bool operator==(const Location &A, const Location &B) {
    return std::tie(A.File, A.Line, A.Column) == std::tie(B.File, B.Line, B.Column);
  }
  friend bool operator<(const Location &A, const Location &B) {
    return std::tie(A.File, A.Line, A.Column) < std::tie(B.File, B.Line, B.Column);
  }
};

enum class Level : uint8_t { Warning, Error };

constexpr const char *levelName(Level L) { return L == Level::Error ? "error" : "warning"; }

struct Note {
  Location Where;
  std::string Message;
};

/// Replaces the text Original, which starts at Where and lies on one line.
struct Edit {
  Location Where;
  std::string Original;
  std::string Replacement;
};

template <typename Archive>
void transfer(Archive &Bytes, Location &Value) {
  auto &[File, Line, Column] = Value;
  Bytes(File, Line, Column);
}

template <typename Archive>
void transfer(Archive &Bytes, Note &Value) {
  auto &[Where, Message] = Value;
  Bytes(Where, Message);
}

template <typename Archive>
void transfer(Archive &Bytes, Edit &Value) {
  auto &[Where, Original, Replacement] = Value;
  Bytes(Where, Original, Replacement);
}

/// A place and the pointer that is used there, which name a fault within its check.
struct FaultName {
  Location Where;
  std::string Subject;

  friend bool operator<(const FaultName &A, const FaultName &B) {
    return std::tie(A.Where, A.Subject) < std::tie(B.Where, B.Subject);
  }
  template <typename Archive>
  friend void transfer(Archive &Bytes, FaultName &Value) {
    Bytes(Value.Where, Value.Subject);
  }
};

/// What tells a fault from others at its place, and what it has in common with them. The analysis
/// gives one finding for each fault; filters take each alone, and groupFindings joins the rest.
struct FaultTrace {
  Level Severity = Level::Warning;  ///< As its check gave it, before WarningsAsErrors.
  Location Origin;                  ///< Where the memory is obtained, outside allocation wrappers.
  Location Call;                    ///< The call of the helper or wrapper that holds the fault.
  std::string Caller;               ///< The function around Call.
  bool BlamesCaller = false;        ///< It is shown at Call.
  Location Loss;                    ///< For a leak, where the last pointer goes.
  std::vector<Location> Macros;     ///< In the definitions through which its place was written.
  std::vector<Location> CallMacros; ///< The same for Call.
  std::vector<std::string> Route;   ///< The functions around Origin, Call and Loss.
  FaultName First;                  ///< The first fault at its place, or on its block.
  bool IsFirst = true;
  FaultName Cause;                   ///< Shared by faults that one change would mend.
  bool IsCause = false;              ///< It may explain the faults of other checks.
  std::vector<Location> ExplainedBy; ///< The places of such causes.
  std::string Identity;              ///< What a baseline knows it by.

  template <typename Archive>
  friend void transfer(Archive &Bytes, FaultTrace &Value) {
    auto &[Severity, Origin, Call, Caller, BlamesCaller, Loss, Macros, CallMacros, Route, First,
           IsFirst, Cause, IsCause, ExplainedBy, Identity] = Value;
    Bytes(Severity, Origin, Call, Caller, BlamesCaller, Loss, Macros, CallMacros, Route, First,
          IsFirst, Cause, IsCause, ExplainedBy, Identity);
  }
};

/// A variable, member or function that a released pointer gets its value from.
struct Carrier {
  enum KindType : uint8_t { Local, Shared, Function };
  KindType Kind = Local;
  std::string Name;
  std::string Class; ///< Of a member.
  Location Scope;    ///< The function, or the one that a local belongs to.

  template <typename Archive>
  friend void transfer(Archive &Bytes, Carrier &Value) {
    auto &[Kind, Name, Class, Scope] = Value;
    Bytes(Kind, Name, Class, Scope);
  }
};

/// What the analysis saw that bears on a suggested edit. decideFixes judges it.
struct EditEvidence {
  enum Doubt : uint8_t {
    None,
    Untraced,       ///< Not every value of the pointer could be followed to an allocation.
    FromCaller,     ///< The pointer may be a caller's.
    OtherAllocator, ///< Compiled code, whether it runs or not, gives it other memory.
    SomePaths,      ///< The code is right on another path, or needs another edit there.
    Template,
    OtherProgram, ///< A program shares the code and not the fault.
  };
  Doubt Worst = None;
  std::vector<Location> Steps; ///< The statements and macro definitions that set the pointer.
  std::vector<Carrier> Carriers;

  template <typename Archive>
  friend void transfer(Archive &Bytes, EditEvidence &Value) {
    auto &[Worst, Steps, Carriers] = Value;
    Bytes(Worst, Steps, Carriers);
  }
};

struct Finding {
  std::string Check; ///< In full, as in `memspace-mismatched-free`.
  Level Severity = Level::Warning;
  Location Where;
  std::string Message;
  std::vector<Note> Notes; ///< From the allocation, through each call, to the fault.
  std::vector<Edit> Fixes; ///< Only edits that are certainly right.
  std::string Function;    ///< The function around Where.
  std::string Subject;     ///< The pointer, as the source spells it.
  std::string Fingerprint;
  std::vector<Edit> Suggestions; ///< Edits that may be right, which --fix does not apply.
  std::string WhyNotFixed;       ///< A phrase, given with Suggestions.
  FaultTrace Trace = {};
  EditEvidence Evidence = {};

  /// Where it is shown once it is grouped.
  const Location &shownAt() const { return Trace.BlamesCaller ? Trace.Call : Where; }

  template <typename Archive>
  friend void transfer(Archive &Bytes, Finding &Value) {
    auto &[Check, Severity, Where, Message, Notes, Fixes, Function, Subject, Fingerprint,
           Suggestions, WhyNotFixed, Trace, Evidence] = Value;
    Bytes(Check, Severity, Where, Message, Notes, Fixes, Function, Subject, Fingerprint,
          Suggestions, WhyNotFixed, Trace, Evidence);
  }

  /// Calls Visit on each path that it holds.
  template <typename Visitor>
  void forEachPath(Visitor Visit) {
    Visit(Where.File);
    for (Note &Step : Notes)
      Visit(Step.Where.File);
    for (std::vector<Edit> *Edits : {&Fixes, &Suggestions})
      for (Edit &Each : *Edits)
        Visit(Each.Where.File);
    for (Location *Each :
         {&Trace.Origin, &Trace.Call, &Trace.Loss, &Trace.First.Where, &Trace.Cause.Where})
      Visit(Each->File);
    for (std::vector<Location> *Places :
         {&Trace.Macros, &Trace.CallMacros, &Trace.ExplainedBy, &Evidence.Steps})
      for (Location &Each : *Places)
        Visit(Each.File);
    for (Carrier &Each : Evidence.Carriers)
      Visit(Each.Scope.File);
  }
};

} // namespace memspace

#endif // MEMSPACE_FINDING_FINDING_H
