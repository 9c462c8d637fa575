// The words in which effects are written, shared by the parser and the printer.

#ifndef MEMSPACE_MODEL_VOCABULARY_H
#define MEMSPACE_MODEL_VOCABULARY_H

#include "Model/Effect.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace memspace::model {

template <typename T>
struct Word {
  llvm::StringLiteral Text;
  T Meaning;
};

struct VerbSyntax {
  llvm::StringLiteral Text;
  Verb Meaning;
  /// Keys, separated by spaces. `a|b` asks for at least one of the two.
  llvm::StringLiteral Required;
  llvm::StringLiteral Optional;
};

inline constexpr VerbSyntax VerbWords[] = {
#define MEMSPACE_VERB(Name, Word, Required, Optional) {Word, Verb::Name, Required, Optional},
#include "Model/Words.def"
};

inline constexpr Word<Space> SpaceWords[] = {
    {"unknown", Space::Unknown},      {"host", Space::Host},
    {"pinned", Space::Pinned},        {"mapped", Space::Mapped},
    {"device", Space::Device},        {"managed", Space::Managed},
    {"array", Space::Array},          {"cl-buffer", Space::ClBuffer},
    {"cl-mapping", Space::ClMapping}, {"cl-shared", Space::ClShared},
};

inline constexpr Word<Side> SideWords[] = {
    {"any", Side::Any},       {"cpu", Side::Cpu},   {"host", Side::Host},
    {"device", Side::Device}, {"kind", Side::Kind}, {"symbol", Side::Symbol},
    {"tagged", Side::Tagged},
};

inline constexpr Word<Mode> ModeWords[] = {
    {"read", Mode::Read}, {"write", Mode::Write}, {"read-write", Mode::ReadWrite}};

inline constexpr Word<Slot Effect::*> SlotKeys[] = {
#define MEMSPACE_SLOT(Member, Key) {Key, &Effect::Member},
#include "Model/Words.def"
};

inline constexpr Word<Side Effect::*> SideKeys[] = {
    {"side", &Effect::Side}, {"to-side", &Effect::ToSide}, {"from-side", &Effect::FromSide}};

/// Keys that take no value.
inline constexpr Word<bool Effect::*> SwitchKeys[] = {
#define MEMSPACE_SWITCH(Member, Key) {Key, &Effect::Member},
#include "Model/Words.def"
};

/// Slots that stand for a constant.
inline constexpr Word<int64_t> ConstantWords[] = {{"current", CurrentStream}, {"own", OwnStream}};

inline constexpr Word<Api> ApiWords[] = {{"host", Api::Host},     {"runtime", Api::Runtime},
                                         {"driver", Api::Driver}, {"library", Api::Library},
                                         {"opencl", Api::OpenCL}, {"hip", Api::Hip}};

template <typename Entry, size_t N>
const Entry *findWord(const Entry (&Words)[N], llvm::StringRef Text) {
  const Entry *Found = llvm::find_if(Words, [&](const Entry &Each) { return Each.Text == Text; });
  return Found == std::end(Words) ? nullptr : Found;
}

template <typename Entry, size_t N>
llvm::SmallVector<llvm::StringRef, 16> spellings(const Entry (&Words)[N]) {
  llvm::SmallVector<llvm::StringRef, 16> Result;
  for (const Entry &Each : Words)
    Result.push_back(Each.Text);
  return Result;
}

/// "unknown WHAT 'TEXT'", and what may have been meant.
std::string describeUnknown(llvm::StringRef What, llvm::StringRef Text,
                            llvm::ArrayRef<llvm::StringRef> Choices);

} // namespace memspace::model

#endif // MEMSPACE_MODEL_VOCABULARY_H
