// The modules of one program, linked, with what is worth knowing about each function in advance.

#ifndef MEMSPACE_LINK_PROGRAM_H
#define MEMSPACE_LINK_PROGRAM_H

#include "IR/Intrinsics.h"
#include "IR/Module.h"
#include "Model/ApiTable.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>
#include <set>

namespace memspace::link {

struct Unit;

/// The family of the storage of vectors and their kin.
constexpr llvm::StringLiteral ContainerFamily = "container";

/// What a function or a loop does, with all that it calls.
enum Trait : uint8_t {
  UsesGpu = 1,
  Allocates = 2, ///< Or releases, in any space.
  Releases = 4,  ///< Releases GPU memory.
  MovesPointers = 8,
  UsesGlobals = 16, ///< Writes any, or reads a pointer from one.
  CallsUnknown = 32,
  Loops = 64,
};

struct BlockFacts {
  static constexpr ir::BlockId NoLoop = UINT32_MAX;
  ir::BlockId LoopEnd = NoLoop; ///< The last block of the loop that starts here.
  uint8_t LoopTraits = 0;
  bool IsReachable = false;
  bool IsJoin = false;
  bool IsFatal = false;  ///< A short way out of the program that no other path takes.
  bool IsSilent = false; ///< It is fatal, and releases nothing on its way.
};

/// Facts about a body, worked out when it is first run.
struct Layout {
  static constexpr uint32_t InMemory = UINT32_MAX;
  std::vector<BlockFacts> Blocks;
  /// For each local whose address is never taken, the register that stands in for it.
  std::vector<uint32_t> RegisterOfLocal;
  /// For each such register, the last block from which it may still be read.
  std::vector<ir::BlockId> LastUse;
  uint32_t Registers = 0;
};

struct Routine {
  const Unit *Home = nullptr;
  const ir::Function *Code = nullptr;
  uint32_t Index = 0;
  llvm::StringRef Name;
  std::optional<ir::Intrinsic> Intrinsic;
  /// If set, this says what a call does, and the body is not run.
  std::optional<model::CallModel> Model;
  bool ReturnsTrue = false;
  bool NeverReturns = false;
  bool HasCallers = false;
  /// Some call names it, a method that it overrides, or another instantiation of its template.
  bool IsUsed = false;
  uint8_t Traits = 0;

  bool has(ir::Function::Flag F) const { return Code->has(F); }
  bool isSystem() const { return has(ir::Function::System); }
  bool isInterpreted() const { return Code->isDefined() && !Model; }
  bool isMain() const { return Name == "main" && !has(ir::Function::Method); }
  const model::Effect *effect(model::Verb Action) const {
    return Model ? Model->find(Action) : nullptr;
  }
  llvm::StringRef string(ir::StringId Id) const;
  /// For one with a model, its name as the user writes it: `cuMemFree` for `cuMemFree_v2`.
  llvm::StringRef apiName() const;
};

struct Variable {
  const Unit *Home = nullptr;
  const ir::Global *Declaration = nullptr;
};

/// A module, with its own numbers translated into the program's.
struct Unit {
  const ir::Module *Module = nullptr;
  std::vector<uint32_t> Routines, Variables;
  uint32_t FirstClass = 0;
  model::Api Runtime = model::Api::Runtime; ///< Whose names its messages use.
  llvm::DenseMap<ir::StringId, uint16_t> Fields;
};

inline llvm::StringRef Routine::string(ir::StringId Id) const { return Home->Module->string(Id); }

/// What holds wherever the program runs, whichever function is the cause.
struct ProgramFacts {
  bool HasManagedVariables = false; ///< Then any kernel may share memory with the host.
  /// The families of objects whose default allocator some call replaces.
  std::set<llvm::StringRef> Reconfigured;
};

class Program {
public:
  Program(llvm::ArrayRef<const ir::Module *> Modules, const model::Declarations *Declared);
  Program(const Program &) = delete;
  Program &operator=(const Program &) = delete;

  std::vector<Unit> Units;
  std::vector<Routine> Routines;
  std::vector<Variable> Variables;
  /// For each variable, whether a signal handler may set it at any time.
  std::vector<bool> SetBySignal;
  ProgramFacts Facts;
  /// Annotations that could not be parsed, with the functions that carry them.
  std::vector<std::pair<const Routine *, std::string>> Problems;

  const Layout &layoutOf(const Routine &Function);
  /// What a virtual call of Method runs on an object of the class.
  const Routine *dispatch(uint32_t Class, const Routine &Method) const;
  /// The routine that an instruction calls by name, if it does.
  const Routine *calleeOf(const Routine &Caller, const ir::Instruction &Call) const;
  /// What a call may run: its callee, or for a virtual call each overrider that has a body.
  llvm::SmallVector<const Routine *, 1> targetsOf(const Routine &Caller,
                                                  const ir::Instruction &Call) const;
  uint8_t traitsOf(const Routine &Function, const ir::Block &Block, bool WithCallees) const;

private:
  void linkFunctions();
  void linkVariables();
  void nameFields();
  void findOverriders();
  void findModel(Routine &Function, const model::Declarations *Declared);
  void findHostReleases();
  void summarize();
  void findUses();
  void findSignalFlags();
  void findFacts();

  std::vector<std::pair<const Unit *, const ir::Class *>> Classes;
  llvm::StringMap<llvm::SmallVector<const Routine *, 1>> Overriders; ///< By virtual slot.
  llvm::DenseMap<uint32_t, std::unique_ptr<Layout>> Layouts;
};

/// One instruction in one chain of calls.
struct Site {
  const Routine *In = nullptr;
  const ir::Instruction *At = nullptr;
  const Site *Caller = nullptr;
  uint32_t ReachedAt = 0; ///< On the clock of the run that came to it, if one did.

  /// The innermost step of the chain that is the user's own code.
  const Site &user() const {
    const Site *Step = this;
    while (Step->Caller && (Step->In->isSystem() || Step->At->Where.Line == 0))
      Step = Step->Caller;
    return *Step;
  }
};

} // namespace memspace::link

#endif // MEMSPACE_LINK_PROGRAM_H
