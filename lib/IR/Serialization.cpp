#include "IR/Serialization.h"
#include "IR/Archive.h"
#include "IR/Verifier.h"

namespace memspace::ir {

template <typename Archive>
void transfer(Archive &Bytes, Place &Value) {
  auto &[File, Line, Column] = Value;
  Bytes(File, Line, Column);
}

template <typename Archive>
void transfer(Archive &Bytes, MacroStep &Value) {
  auto &[Spelled, Outer] = Value;
  Bytes(Spelled, Outer);
}

template <typename Archive>
void transfer(Archive &Bytes, Operand &Value) {
  auto &[Kind, Number] = Value;
  Bytes(Kind, Number);
}

template <typename Archive>
void transfer(Archive &Bytes, Instruction &Value) {
  auto &[Op, Operation, Flags, Dest, Target, Otherwise, Text, Where, Macro, Size, Operands] = Value;
  Bytes(Op, Operation, Flags, Dest, Target, Otherwise, Text, Where, Macro, Size, Operands);
}

template <typename Archive>
void transfer(Archive &Bytes, Argument &Value) {
  auto &[Text, Flags, PointeeSize, InnerSize, UnitSize, Editable] = Value;
  Bytes(Text, Flags, PointeeSize, InnerSize, UnitSize, Editable);
}

template <typename Archive>
void transfer(Archive &Bytes, CallDetails &Value) {
  auto &[Callee, Editable, Arguments] = Value;
  Bytes(Callee, Editable, Arguments);
}

template <typename Archive>
void transfer(Archive &Bytes, Block &Value) {
  auto &[LiveRegisters, Instructions] = Value;
  Bytes(LiveRegisters, Instructions);
}

template <typename Archive>
void transfer(Archive &Bytes, Local &Value) {
  auto &[Name, Size, Where] = Value;
  Bytes(Name, Size, Where);
}

template <typename Archive>
void transfer(Archive &Bytes, Parameter &Value) {
  auto &[Name, Flags, Size] = Value;
  Bytes(Name, Flags, Size);
}

template <typename Archive>
void transfer(Archive &Bytes, Function &Value) {
  auto &[Name, Symbol, Class, VirtualSlot, Annotation, Overrides, TemplateArguments, Flags,
         Registers, Where, Parameters, Locals, Calls, Blocks] = Value;
  Bytes(Name, Symbol, Class, VirtualSlot, Annotation, Overrides, TemplateArguments, Flags,
        Registers, Where, Parameters, Locals, Calls, Blocks);
}

template <typename Archive>
void transfer(Archive &Bytes, Global &Value) {
  auto &[Name, Symbol, Text, Flags, Size, Where] = Value;
  Bytes(Name, Symbol, Text, Flags, Size, Where);
}

template <typename Archive>
void transfer(Archive &Bytes, Class &Value) {
  auto &[Name, Methods] = Value;
  Bytes(Name, Methods);
}

template <typename Archive>
void transfer(Archive &Bytes, Module &Value) {
  auto &[Files, Strings, Functions, Globals, Classes, Macros, DeclaredReleases,
         PerThreadDefaultStream] = Value;
  Bytes(Files, Strings, Functions, Globals, Classes, Macros, DeclaredReleases,
        PerThreadDefaultStream);
}

std::string serialize(const Module &Unit) { return toBytes(Unit); }

llvm::Expected<Module> deserialize(llvm::StringRef Bytes) {
  Module Unit;
  if (!fromBytes(Bytes, Unit))
    return llvm::createStringError("the bytes are not a module");
  if (llvm::Error Failure = verify(Unit))
    return Failure;
  return Unit;
}

} // namespace memspace::ir
