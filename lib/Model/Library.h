// What one model file says. docs/reference/models.md describes the format.

#ifndef MEMSPACE_MODEL_LIBRARY_H
#define MEMSPACE_MODEL_LIBRARY_H

#include "Model/ApiTable.h"
#include "Model/Patterns.h"
#include "llvm/ADT/DenseMap.h"
#include <memory>

namespace memspace::model {

/// `name|name<template arguments>(parameter, parameter)`.
struct Prototype {
  llvm::StringRef Names;
  llvm::StringRef TemplateArguments; ///< A pattern, or empty for any.
  /// Their number picks among overloads; a last `...` stands for any more.
  llvm::SmallVector<llvm::StringRef, 8> Parameters;

  llvm::SmallVector<llvm::StringRef, 2> names() const;
  bool accepts(size_t Count) const;
};

Prototype splitPrototype(llvm::StringRef Text);

/// Its effects are parsed when it is looked up: a program uses few rows.
struct Row {
  llvm::StringRef Prototype, Effects;
  llvm::StringRef CommonEffects; ///< They come before the row's own.
  model::Api Api = Api::Declared;
  unsigned Line = 0;

  llvm::Expected<CallModel> parse() const;
};

/// Part of a rule: effects for the call, or for each of some parameters.
struct Step {
  enum TypeFilter : uint8_t { AnyType, Pointer, WritablePointer, PlainPointer, PointerArray };
  Patterns Functions;
  Patterns With, Without; ///< The function has a parameter of such a name, or has none.
  Patterns Parameters;
  bool ForOthers = false; ///< It is for the parameters that no earlier step was for.
  TypeFilter Type = AnyType;
  llvm::StringRef Effects;
  unsigned Line = 0;

  bool isForParameters() const { return ForOthers || !Parameters.empty(); }
};

/// Models for functions that are too many to list, made from the names of their parameters.
struct Rule {
  Patterns Functions;
  Patterns WithoutData; ///< Those that count as no operation where only the name is known.
  std::vector<Step> Steps;
};

/// Functions on ranges of iterators.
struct AlgorithmTable {
  llvm::StringRef HostPrefix, GpuPrefix;
  Patterns Policies; ///< The names of a first parameter that is an execution policy.
  Patterns Queued;   ///< Those that need not wait for their work.
  llvm::DenseMap<llvm::StringRef, llvm::StringRef> Shapes;
};

struct Library {
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Strings{Arena};
  llvm::StringRef File, Name;
  model::Api Api = Api::Declared;
  /// If there are any, each of its functions starts with one.
  llvm::SmallVector<llvm::StringRef> Prefixes;
  /// What a declaration's name may have around the name in a row.
  llvm::SmallVector<llvm::StringRef> OptionalPrefixes, Suffixes;
  Patterns Unlisted;
  std::vector<Family> Families;
  llvm::DenseMap<llvm::StringRef, llvm::StringRef> Words;
  llvm::DenseMap<llvm::StringRef, Patterns> Roles;
  std::vector<std::pair<Patterns, llvm::StringRef>> Advice;
  llvm::DenseMap<llvm::StringRef, int64_t> Constants;
  /// A function with the first prefix does what the built-in one with the second does.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Likes;

  std::vector<Row> Rows;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<unsigned, 1>> RowsByName;
  std::vector<std::pair<Patterns, unsigned>> RowsByPattern;
  std::vector<Rule> Rules;
  /// The parameters that the rules go by, for a call whose header is missing.
  std::vector<std::pair<Patterns, llvm::StringRef>> Prototypes;
  AlgorithmTable Algorithms;
  std::vector<std::pair<Patterns, std::vector<TypedArgument>>> Typed;
  /// What a function that is one of some library's Unlisted may do at most.
  std::vector<std::pair<model::Api, Rule>> Defaults;

  bool mayDeclare(llvm::StringRef Function) const;
  /// A function's name as a row would spell it.
  llvm::StringRef rowName(llvm::StringRef Function) const;
  /// Empty unless it is a release of one of Families.
  llvm::StringRef familyOf(llvm::StringRef Release) const;
  /// Parses every effect, and reports the first mistake.
  llvm::Error verify() const;
};

llvm::Expected<std::unique_ptr<Library>> readLibrary(llvm::StringRef File, llvm::StringRef Text,
                                                     bool IsBuiltIn);

std::optional<CallModel> lookUpIn(const Library &In, const Signature &Callee);

/// The built-in files without their rows and rules, which is quick.
llvm::ArrayRef<const Library *> builtInOutlines();

/// All of the built-in file with that outline. It is read when it is first asked for.
const Library &builtInLibrary(size_t Index);

} // namespace memspace::model

#endif // MEMSPACE_MODEL_LIBRARY_H
