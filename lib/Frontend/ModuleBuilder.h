// Gives declarations their places in a module, and keeps the list of bodies still to lower.

#ifndef MEMSPACE_FRONTEND_MODULEBUILDER_H
#define MEMSPACE_FRONTEND_MODULEBUILDER_H

#include "Frontend/Emitter.h"
#include "Frontend/Exceptions.h"
#include "Frontend/KernelQuota.h"
#include "Frontend/Origins.h"
#include "Frontend/Pragmas.h"
#include "Frontend/Types.h"
#include "Frontend/UnsetMembers.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace memspace::frontend {

class FunctionLowering;

class ModuleBuilder {
public:
  /// Within is the text that will be lowered, if that is not the whole file.
  explicit ModuleBuilder(clang::ASTContext &Context, clang::SourceRange Within = {});

  clang::ASTContext &Context;
  /// Set if Clang may have dropped code.
  const bool HasErrors;
  /// Set if a header is missing, so that some declarations may be made up.
  const bool HasStandIns;
  /// The text that the preprocessor has skipped.
  llvm::ArrayRef<clang::SourceRange> Skipped;
  /// The user's variables at file scope, for code that survives only as text.
  llvm::StringMap<const clang::VarDecl *> GlobalsByName;

  Exceptions Throwing{*this};
  Pragmas Marks;
  UnsetMembers Members;

  ir::StringId intern(llvm::StringRef Text);
  ir::Place place(clang::SourceLocation Location);
  /// The Instruction::Macro of what is written here.
  uint32_t macroSteps(clang::SourceLocation Location);
  bool isSystem(const clang::Decl *Declaration) { return Owners.isSystem(Declaration); }
  /// Whether it is a system function with no body or model that the engine could run.
  bool isOpaque(const clang::FunctionDecl *Function);

  /// The function's address. Its body is queued if it is one that the engine should follow, which
  /// for the standard library's internals depends on whether the library itself is the caller.
  Operand function(const clang::FunctionDecl *Function, bool CalledByLibrary = false);
  /// The address of a function that is known by its name alone.
  Operand namedFunction(llvm::StringRef Name, unsigned Parameters = 1);
  /// The same for a stand-in, as one call uses it.
  Operand standIn(llvm::StringRef Name, llvm::StringRef TemplateArguments, uint32_t Flags,
                  llvm::ArrayRef<ir::Argument> Arguments);
  std::string overriddenName(const clang::CXXMethodDecl *Method);
  Operand addFunction(ir::Function Function);
  /// Adds a function of the library's whose parameters are words.
  Operand makeFunction(unsigned Parameters, llvm::function_ref<void(FunctionLowering &)> Body);
  Operand global(const clang::VarDecl *Variable);
  Operand addGlobal(ir::Global Global);
  /// Adds a global that starts as zeros. Files that give it the same symbol share it.
  Operand addWords(int64_t Count, llvm::StringRef Symbol = {});
  Operand literal(const clang::StringLiteral *Literal);

  // DynamicTypes.cpp
  /// What stands for the vtable pointer that lies Offset bytes into an object of the class.
  Operand dynamicType(const clang::CXXRecordDecl *Class, int64_t Offset = 0);
  /// The virtual function that destroys an object and releases it as its own class says.
  Operand deletingDestructor();

  /// The ir::Argument flags for something of this type that is passed to a function.
  uint8_t passingFlags(clang::QualType Type) const;
  /// The pointer type as which an algorithm is passed such an iterator, or a null type.
  clang::QualType unwrapped(const clang::FunctionDecl *Function, clang::QualType Iterator);

  /// The global that points to the latest of the things to do at exit.
  Operand exitList();
  bool hasExitList() const { return ExitList.has_value(); }

  ir::Function declare(const clang::FunctionDecl *Function);
  /// Lowers every queued body, and those that they queue.
  void lowerQueuedBodies();
  ir::Module take() { return std::move(Module); }
  ir::Module &module() { return Module; }

private:
  uint32_t functionFlags(const clang::FunctionDecl *Function);
  ir::StringId symbolOf(const clang::Decl *Declaration);
  ir::StringId virtualSlot(const clang::CXXMethodDecl *Method);
  Operand overrider(const clang::CXXRecordDecl *Class, const clang::CXXMethodDecl *Method,
                    int64_t Offset);
  Operand inSlot(Operand Function, ir::StringId Slot);
  uint8_t memoryFlags(const clang::VarDecl *Variable);

  Origins Owners;
  KernelQuota Kernels;
  ir::Module Module;
  llvm::StringMap<ir::StringId> StringIds;
  llvm::DenseMap<clang::FileID, uint32_t> FileIds;
  llvm::StringMap<uint32_t> FileIdsByPath;
  llvm::DenseMap<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t> MacroIds;
  llvm::DenseMap<const clang::Decl *, uint32_t> FunctionIds, GlobalIds;
  llvm::DenseMap<std::pair<const clang::Decl *, int64_t>, uint32_t> ClassIds;
  llvm::StringMap<Operand> NamedFunctions, Literals;
  llvm::DenseSet<uint32_t> Queued;
  std::optional<Operand> ExitList;
  std::deque<std::pair<uint32_t, const clang::FunctionDecl *>> Queue;
};

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_MODULEBUILDER_H
