// What the made-up bodies of library functions are written with.

#ifndef MEMSPACE_FRONTEND_MODELBODY_H
#define MEMSPACE_FRONTEND_MODELBODY_H

#include "Frontend/FunctionLowering.h"

namespace memspace::frontend {

/// An object in memory.
struct Stored {
  Operand Address;
  clang::QualType Type;
};

class ModelBody {
public:
  ModelBody(FunctionLowering &Lowering, const clang::FunctionDecl *Function);

  FunctionLowering &Lowering;
  Emitter &Code;
  const clang::FunctionDecl *const Function;
  /// Null unless the function is a method.
  const clang::CXXRecordDecl *const Class;

  bool is(llvm::StringRef Name) const;
  bool is(clang::OverloadedOperatorKind Operator) const {
    return Function->getOverloadedOperator() == Operator;
  }
  bool isConstructor() const { return llvm::isa<clang::CXXConstructorDecl>(Function); }
  bool isDestructor() const { return llvm::isa<clang::CXXDestructorDecl>(Function); }
  unsigned count() const { return Function->getNumParams(); }
  /// The type of a declared parameter, without its reference.
  clang::QualType type(unsigned Index) const;
  bool isMoved(unsigned Index) const;
  Operand self() { return Lowering.parameter(0); }
  Stored argument(unsigned Index);
  Operand scalar(unsigned Index);
  /// Returns a word: as it is, or inside a class that holds nothing else.
  bool returnWord(Operand Value);

  /// Branches on what is already known, so that no path splits.
  void ifCertain(Operand Condition, llvm::function_ref<void()> Then,
                 llvm::function_ref<void()> Otherwise = nullptr) {
    Code.ifThen(Lowering.intrinsic(ir::Intrinsic::Certain, Condition), Then, Otherwise);
  }

  void constructDefault(Stored Target);
  void constructCopy(Stored Target, Operand Source, bool Move);
  /// Constructs from the function's own parameters, as emplace_back and make_shared do.
  void constructFromParameters(Stored Target);
  /// Calls a function pointer, a pointer to a method or a function object.
  Operand invoke(Stored Callable, llvm::ArrayRef<Stored> Arguments, Operand Result = {});
  /// Adds a function whose parameters are words.
  Operand makeFunction(unsigned Parameters, llvm::function_ref<void(ModelBody &)> Body);

private:
  Operand pass(Stored Argument, clang::QualType Parameter);
};

/// The first method of this name and arity in the class or its bases.
const clang::CXXMethodDecl *findMethod(const clang::CXXRecordDecl *Class,
                                       clang::DeclarationName Name, unsigned Parameters);

/// The number that stands for the text of a std::string, or of characters.
Operand textKey(ModelBody &Body, Stored Text);
/// Thrust's containers and references finish their work before they return.
void waitForDefaultStream(ModelBody &Body);

// Each returns false for an overload that it has no model for.
bool lowerSequence(ModelBody &Body);
bool lowerMap(ModelBody &Body);
bool lowerIterator(ModelBody &Body);
bool lowerString(ModelBody &Body);
bool lowerSharedPointer(ModelBody &Body);
bool lowerCounter(ModelBody &Body);
bool lowerMakeShared(ModelBody &Body);
bool lowerFunctionWrapper(ModelBody &Body);
bool lowerThread(ModelBody &Body);
bool lowerThrustPointer(ModelBody &Body);
bool lowerThrustMemory(ModelBody &Body);

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_MODELBODY_H
