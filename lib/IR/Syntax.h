// The words of the IR's text form, which the printer and the parser share.

#ifndef MEMSPACE_IR_SYNTAX_H
#define MEMSPACE_IR_SYNTAX_H

#include "IR/Module.h"
#include "llvm/ADT/StringExtras.h"

namespace memspace::ir::syntax {

inline constexpr llvm::StringLiteral OpcodeNames[] = {
    "move", "field", "index", "binary", "narrow", "load",   "store",  "copy",       "fill",
    "kill", "havoc", "call",  "launch", "jump",   "branch", "return", "unreachable"};
static_assert(std::size(OpcodeNames) == static_cast<size_t>(Opcode::LastOpcode) + 1);

inline constexpr llvm::StringLiteral OperatorNames[] = {
    "+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "==", "!=", "<", "<=", ">", ">="};
static_assert(std::size(OperatorNames) == static_cast<size_t>(Operator::LastOperator) + 1);

// Each list of flags is in the order of its bits.
inline constexpr llvm::StringLiteral InstructionFlags[] = {"unsigned",  "untracked",   "pointer",
                                                           "volatile",  "loop-test",   "virtual",
                                                           "discarded", "tests-status"};
inline constexpr llvm::StringLiteral ArgumentFlags[] = {
    "address",      "aggregate",  "read-only",      "to-pointer",
    "to-record",    "reference",  "holds-pointers", "inner-holds-pointers",
    "address-of",   "one-object", "uses-sizeof",    "named-array",
    "sizeof-twice", "stand-in",   "of-integers",    "of-other-numbers"};
inline constexpr llvm::StringLiteral FunctionFlags[] = {
    "system",          "shareable",        "instantiation", "kernel",        "device-only",
    "no-return",       "method",           "constructor",   "destructor",    "private",
    "initializer",     "finalizer",        "device-policy", "host-policy",   "typed",
    "returns-integer", "returns-pointers", "third-party",   "smart-pointer", "no-sync-policy",
    "host-and-device", "stand-in"};
inline constexpr llvm::StringLiteral GlobalFlags[] = {
    "defined", "constant", "device", "managed", "literal", "stand-in", "thread-local"};

/// The length of the keyword, or the name that needs no quotes, with which Text starts.
inline size_t wordLength(llvm::StringRef Text) {
  if (Text.empty() || !(llvm::isAlpha(Text[0]) || Text[0] == '_'))
    return 0;
  llvm::StringRef Rest = Text;
  do
    Rest = Rest.drop_while(
        [](char C) { return llvm::isAlnum(C) || llvm::StringRef("_-.~").contains(C); });
  while (Rest.consume_front("::"));
  return Text.size() - Rest.size();
}

} // namespace memspace::ir::syntax

#endif // MEMSPACE_IR_SYNTAX_H
