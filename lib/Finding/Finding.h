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

  template <typename Archive>
  friend void transfer(Archive &Bytes, Finding &Value) {
    auto &[Check, Severity, Where, Message, Notes, Fixes, Function, Subject, Fingerprint,
           Suggestions, WhyNotFixed] = Value;
    Bytes(Check, Severity, Where, Message, Notes, Fixes, Function, Subject, Fingerprint,
          Suggestions, WhyNotFixed);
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
  }
};

} // namespace memspace

#endif // MEMSPACE_FINDING_FINDING_H
