// The memory IR of one translation unit. It is plain data with no pointer into Clang's AST, so
// that it can be cached, sent between processes and linked with other files' IR.

#ifndef MEMSPACE_IR_MODULE_H
#define MEMSPACE_IR_MODULE_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>
#include <vector>

namespace memspace::ir {

/// An index into Module::Strings. Zero is the empty string.
using StringId = uint32_t;
/// An index into Function::Blocks.
using BlockId = uint32_t;
/// A temporary of the running function. Registers are reused from one statement to the next.
using Register = uint32_t;

constexpr Register NoRegister = UINT32_MAX;

/// A position as Clang counts it: from 1, columns in bytes. Line zero means nowhere.
struct Place {
  uint32_t File = 0; ///< An index into Module::Files.
  uint32_t Line = 0;
  uint32_t Column = 0;
};

/// A place in the definition of a macro of the user's, through which an instruction was written.
struct MacroStep {
  Place Spelled;
  uint32_t Outer = 0; ///< The step in the macro that uses this one, as for Instruction::Macro.
};

struct Operand {
  enum KindType : uint8_t {
    Unknown,         ///< A value that is not tracked, such as any floating-point number.
    Undefined,       ///< What a variable holds before it is set.
    Constant,        ///< The integer Number.
    ByteCount,       ///< The integer Number, which was computed with sizeof.
    SizeOfPointer,   ///< The integer Number, which was computed with sizeof a pointer.
    Temporary,       ///< The contents of register Number.
    LocalAddress,    ///< The address of Function::Locals[Number].
    GlobalAddress,   ///< The address of Module::Globals[Number].
    FunctionAddress, ///< The address of Module::Functions[Number].
    DynamicType,     ///< Module::Classes[Number], stored where the vtable pointer lies.
    ResultAddress,   ///< Where the running function builds the aggregate that it returns.
    LastKind = ResultAddress
  };
  KindType Kind = Unknown;
  int64_t Number = 0;
};

/// In the comments, A and B are the instruction's operands in order.
enum class Opcode : uint8_t {
  Move,        ///< Dest = A.
  Field,       ///< Dest = A + Size. Text names the field, if it holds pointers.
  Index,       ///< Dest = A + B * Size.
  Binary,      ///< Dest = A Operator B.
  Narrow,      ///< Dest = A, cut to an integer of Size bytes.
  Load,        ///< Dest = the Size bytes at A. Text spells the pointer.
  Store,       ///< The Size bytes at A = B. Text spells the pointer.
  Copy,        ///< Copies Size bytes from B to A.
  Fill,        ///< Sets the Size bytes at A to B, which is zero, Undefined or Unknown.
  Kill,        ///< Ends the lifetime of the locals that the operands address.
  Havoc,       ///< Code that was not read may use the operands. Size is 1 if it has errors.
  Call,        ///< Dest = A(arguments...). B addresses an aggregate result. Details in Calls[Size].
  Launch,      ///< Queues kernel A(arguments...) on stream B. Details in Calls[Size].
  Jump,        ///< Goes to Target.
  Branch,      ///< Goes to Target if A is not zero, and to Otherwise if it is.
  Return,      ///< Returns A.
  Unreachable, ///< The program exits, aborts or throws.
  LastOpcode = Unreachable
};

/// The position of the first argument among the operands of a Call or a Launch.
constexpr unsigned FirstArgument = 2;

enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  LastOperator = GreaterEqual
};

struct Instruction {
  enum Flag : uint8_t {
    Unsigned = 1,      ///< Binary, Narrow: the operands, or the result, are unsigned.
    Untracked = 2,     ///< Load, Store: the value is neither an integer nor a pointer.
    Pointer = 4,       ///< Load, Store: the value is a pointer, or an integer as wide as one.
    Volatile = 8,      ///< Load, Store: the access is volatile.
    LoopTest = 16,     ///< Branch: one of its targets leaves the innermost loop.
    Virtual = 32,      ///< Call: dispatches on the dynamic type of the first argument.
    Discarded = 64,    ///< Call: nothing uses the result.
    TestsStatus = 128, ///< Binary: it compares the status of a CUDA call.
  };
  Opcode Op = Opcode::Unreachable;
  Operator Operation = Operator::Add;
  uint8_t Flags = 0;
  Register Dest = NoRegister;
  BlockId Target = 0;
  BlockId Otherwise = 0;
  StringId Text = 0;
  Place Where;
  uint32_t Macro = 0; ///< One more than the index of its innermost step in Module::Macros, or zero.
  int64_t Size = 0;
  llvm::SmallVector<Operand, 2> Operands;

  bool has(Flag F) const { return (Flags & F) != 0; }
};

/// What the source says about one argument, before any cast.
struct Argument {
  enum Flag : uint16_t {
    Address = 1,              ///< A pointer or a reference.
    Aggregate = 2,            ///< A class passed by value; the operand is its address.
    ReadOnly = 4,             ///< The parameter points or refers to const.
    PointsToPointer = 8,      ///< What it points to is itself a pointer.
    PointsToRecord = 16,      ///< What it points to is a class.
    Reference = 32,           ///< A reference, or the object of a method: exactly one element.
    HoldsPointers = 64,       ///< What it points to, or the Aggregate, holds a pointer.
    InnerHoldsPointers = 128, ///< The same for `**argument`.
    AddressOf = 256,          ///< It is written as `&object`...
    OneObject = 512,          ///< ...where that is a variable or a member, not an element.
    UsesSizeof = 1024,        ///< It has sizeof written in it.
    NamedArray = 2048,        ///< It names an array that is a variable or a member.
    SizeofTwice = 4096,       ///< It multiplies a number of bytes by the same sizeof again.
    StandIn = 8192,           ///< Its type is unknown. The operand is the word that it holds.
    OfIntegers = 16384,       ///< Its pointers lead to, or its UnitSize measures, an integer...
    OfOtherNumbers = 32768,   ///< ...or a bool or floating-point number. A character is neither.
  };
  StringId Text = 0;
  uint16_t Flags = 0;
  uint32_t PointeeSize = 0; ///< sizeof(*argument), or zero.
  uint32_t InnerSize = 0;   ///< sizeof(**argument), or zero.
  uint32_t UnitSize = 0;    ///< For `count * sizeof(T)`, the size of T. Otherwise zero.
  Place Editable;           ///< Where Text stands, if it is one name outside any macro body.

  bool has(Flag F) const { return (Flags & F) != 0; }
};

struct CallDetails {
  StringId Callee = 0; ///< The callee as it is spelled.
  Place Editable;      ///< Where that stands, if it is outside any macro body.
  std::vector<Argument> Arguments;
};

/// Instructions that end in one Jump, Branch, Return or Unreachable. Blocks are in source order,
/// so every edge to the same or an earlier block closes a loop.
struct Block {
  uint32_t LiveRegisters = 0; ///< Registers from this number up are dead on entry.
  std::vector<Instruction> Instructions;
};

struct Local {
  StringId Name = 0; ///< Empty for a temporary.
  int64_t Size = 0;  ///< In bytes, or zero if that is not known.
  Place Where;
};

struct Parameter {
  StringId Name = 0;
  uint8_t Flags = 0; ///< Argument::Flag values.
  uint32_t Size = 0;
};

struct Function {
  enum Flag : uint32_t {
    System = 1,        ///< Belongs to the system or the toolkit; faults go to its caller.
    Shareable = 2,     ///< Inline or a template: several files may define it.
    Instantiation = 4, ///< An instantiation of a template.
    Kernel = 8,
    DeviceOnly = 16,
    NoReturn = 32,
    Method = 64, ///< Its first parameter is the object.
    Constructor = 128,
    Destructor = 256,
    Private = 512,       ///< A method that the users of its class cannot call.
    Initializer = 1024,  ///< Sets the file's global variables before main.
    Finalizer = 2048,    ///< Destroys them afterwards.
    DevicePolicy = 4096, ///< A Thrust algorithm that runs on the device.
    HostPolicy = 8192,   ///< A Thrust or standard algorithm that runs on the host.
    Typed = 16384,       ///< Belongs to the memspace library.
    ReturnsInteger = 32768,
    ReturnsPointers = 65536, ///< A pointer, a reference, or a class that holds one.
    ThirdParty = 131072,     ///< A system function of a library that is not known.
    SmartPointer = 262144,   ///< A method of unique_ptr or shared_ptr.
    NoSyncPolicy = 524288,   ///< A Thrust algorithm that need not wait for its work.
    HostAndDevice = 1048576, ///< It may be meant for either side, as any lambda is.
    StandIn = 2097152,       ///< Its header is missing. Its parameters are one call's arguments.
  };
  StringId Name = 0;              ///< Qualified, without template arguments or inline namespaces.
  StringId Symbol = 0;            ///< What other files know it by. Empty if they cannot call it.
  StringId Class = 0;             ///< A method's class, with its template arguments.
  StringId VirtualSlot = 0;       ///< Shared by a virtual method and all that override it.
  StringId Annotation = 0;        ///< Its declared effects, in the API table's terms.
  StringId Overrides = 0;         ///< The name of the library's method that it overrides, or may.
  StringId TemplateArguments = 0; ///< Of a third party's function, as in "float, 2".
  uint32_t Flags = 0;
  uint32_t Registers = 0;
  Place Where;
  std::vector<Parameter> Parameters; ///< Parameter N arrives in Locals[N].
  std::vector<Local> Locals;
  std::vector<CallDetails> Calls;
  std::vector<Block> Blocks; ///< Empty for a declaration.

  bool has(Flag F) const { return (Flags & F) != 0; }
  bool isDefined() const { return !Blocks.empty(); }
};

struct Global {
  enum Flag : uint8_t {
    Defined = 1,
    Constant = 2,
    Device = 4, ///< __device__, __constant__ or __shared__.
    Managed = 8,
    Literal = 16, ///< A string literal.
    StandIn = 32, ///< A variable or a constant of a missing header. Its Name is qualified.
    ThreadLocal = 64,
  };
  StringId Name = 0;
  StringId Symbol = 0; ///< What other files know it by. Empty if they cannot name it.
  StringId Text = 0;   ///< A literal's contents.
  uint8_t Flags = 0;
  int64_t Size = 0;
  Place Where;

  bool has(Flag F) const { return (Flags & F) != 0; }
};

/// A class with virtual methods.
struct Class {
  StringId Name = 0;
  std::vector<uint32_t> Methods; ///< Its final overriders, as indices into Module::Functions.
};

struct Module {
  /// Absolute paths, and the only ones in the module. The first is the main file.
  std::vector<std::string> Files;
  std::vector<std::string> Strings{""};
  std::vector<Function> Functions;
  std::vector<Global> Globals;
  std::vector<Class> Classes;
  std::vector<MacroStep> Macros;
  /// The release calls that the file declares, which are those that a fix may use.
  std::vector<StringId> DeclaredReleases;
  bool PerThreadDefaultStream = false;

  llvm::StringRef string(StringId Id) const { return Strings[Id]; }
};

} // namespace memspace::ir

#endif // MEMSPACE_IR_MODULE_H
