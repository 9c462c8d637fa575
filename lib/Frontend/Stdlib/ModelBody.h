// What the made-up bodies of library functions are written with.

#ifndef MEMSPACE_FRONTEND_STDLIB_MODELBODY_H
#define MEMSPACE_FRONTEND_STDLIB_MODELBODY_H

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
  /// Null unless the function is a method. No static method has a model.
  const clang::CXXRecordDecl *const Class;

  bool is(llvm::StringRef Name) const { return identifier(Function) == Name; }
  bool is(clang::OverloadedOperatorKind Operator) const {
    return Function->getOverloadedOperator() == Operator;
  }
  bool isConstructor() const { return llvm::isa<clang::CXXConstructorDecl>(Function); }
  bool isDestructor() const { return llvm::isa<clang::CXXDestructorDecl>(Function); }
  unsigned count() const { return Function->getNumParams(); }
  /// The type of a declared parameter, without its reference.
  clang::QualType type(unsigned Index) const;
  bool isMoved(unsigned Index) const;
  /// Whether the first parameter is another object of the method's own class.
  bool takesOwnClass() const {
    return count() != 0 && clang::declaresSameEntity(type(0)->getAsCXXRecordDecl(), Class);
  }
  Operand self() { return Lowering.parameter(0); }
  Stored argument(unsigned Index);
  Operand scalar(unsigned Index);
  /// A copy of an argument that lives as long as the program.
  Stored keepArgument(unsigned Index);
  /// Returns a word: as it is, or inside a class that holds nothing else.
  bool returnWord(Operand Value);

  /// Branches on what is already known, so that no path splits.
  void ifCertain(Operand Condition, llvm::function_ref<void()> Then,
                 llvm::function_ref<void()> Otherwise = nullptr) {
    Code.ifThen(Lowering.intrinsic(ir::Intrinsic::Certain, Condition), Then, Otherwise);
  }
  void ifUncertain(Operand Condition, llvm::function_ref<void()> Then) {
    ifCertain(Condition, [] {}, Then);
  }

  /// New memory on the host, of no known size, that a container owns.
  Operand hostStorage();
  void swapBytes(Operand First, Operand Second, int64_t Size);
  void constructDefault(Stored Target);
  void constructCopy(Stored Target, Operand Source, bool Move);
  /// Constructs from the function's own parameters, as emplace_back and make_shared do.
  void constructFromParameters(Stored Target);
  /// The one constructor in use that takes so many arguments and is no copy, or null.
  static const clang::CXXConstructorDecl *soleConstructor(clang::QualType Type, unsigned Arguments);
  /// Calls a constructor with the function's own parameters from First on.
  void construct(Operand Target, const clang::CXXConstructorDecl *Constructor, unsigned First);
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

/// Runs Action unless the int at Flag says that this has been done.
void runOnce(Emitter &Code, Operand Flag, llvm::function_ref<void()> Action);
/// Makes an iterator from a map's begin() point to any entry, unless it is known which is first.
void pickFirstEntry(FunctionLowering &Lowering, Operand Map, Stored Iterator);
/// Removes an element that has been destroyed from a container of nodes, whose first element the
/// word at Start points to.
void unlinkElement(ModelBody &Body, Operand Start, Operand Element, int64_t Stride);
Operand unlinkingKeepsOrder(ModelBody &Body, Operand Start, Operand Element, int64_t Stride);

/// A std::function is a function to call, and a copy of its target that is never destroyed.
constexpr int64_t WrapperSize = 2 * WordSize;
/// The signature that is the first template argument of the method's class, or null.
const clang::FunctionProtoType *wrappedSignature(const ModelBody &Body);
/// Sets a wrapper to the function's first parameter.
void wrapCallable(ModelBody &Body, Operand Wrapper);
/// Calls a wrapper with the function's parameters.
Operand callWrapped(ModelBody &Body, Operand Wrapper, Operand Result);

// Each returns false for an overload that it has no model for.
bool lowerSequence(ModelBody &Body);
bool lowerMap(ModelBody &Body);
bool lowerIterator(ModelBody &Body);
bool lowerString(ModelBody &Body);
bool lowerSharedPointer(ModelBody &Body);
bool lowerWeakPointer(ModelBody &Body);
bool lowerSharedFromThis(ModelBody &Body);
bool lowerMakeShared(ModelBody &Body);
bool lowerFunctionWrapper(ModelBody &Body);
bool lowerAtomic(ModelBody &Body);
bool lowerThread(ModelBody &Body);
bool lowerAsync(ModelBody &Body);
bool lowerFuture(ModelBody &Body);
bool lowerOnce(ModelBody &Body);
bool lowerThrustPointer(ModelBody &Body);
bool lowerThrustMemory(ModelBody &Body);

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_STDLIB_MODELBODY_H
