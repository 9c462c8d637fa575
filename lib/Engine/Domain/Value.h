// What a register or a piece of memory holds.

#ifndef MEMSPACE_ENGINE_DOMAIN_VALUE_H
#define MEMSPACE_ENGINE_DOMAIN_VALUE_H

#include <cstdint>

namespace memspace::engine {

/// Zero is none, for each of these.
using SymbolId = uint32_t;
using ObjectId = uint32_t;
/// Orders the births of objects and symbols, and decisions.
using Time = uint32_t;

constexpr int64_t PointerBytes = 8;

/// A number is `Constant + Scale * Symbol`, and a pointer is that many bytes into Target.
struct Value {
  enum KindType : uint8_t {
    Unknown,   ///< Not tracked. As an object's filler, Symbol and Target say which unknown bytes.
    Undefined, ///< Never set. Target is the variable that it was first read from.
    Integer,   ///< Also a pointer that is null or unknown. Target is as for Undefined, if null.
    Pointer,
    Function, ///< Target indexes the program's routines.
    Class,    ///< Target indexes the program's classes.
  };
  enum Flag : uint8_t {
    Bytes = 1,       ///< Computed with sizeof.
    PointerSize = 2, ///< Computed with sizeof a pointer.
    Weak = 4,        ///< Points to Target or to another object of its kind: lifetime is unknown.
    MaybeNull = 8,
    DeviceSide = 16, ///< The device's address for a mapping or a __device__ variable.
    Owning = 32,     ///< The first word of a library's object, which keeps Target alive.
  };
  KindType Kind = Unknown;
  uint8_t Flags = 0;
  uint16_t Field = 0; ///< The member of a class that a pointer addresses.
  uint32_t Target = 0;
  SymbolId Symbol = 0;
  int32_t Scale = 0;
  int64_t Constant = 0;
  /// The offset that a pointer would have if all its indices were zero. It tells `all.host[i].p`
  /// from `all.device[i].p`. Casts and joins make it wrong, so it may only withhold a value.
  uint32_t Member = 0;

  static Value integer(int64_t Number) { return {Integer, 0, 0, 0, 0, 0, Number}; }
  static Value symbol(SymbolId Id) { return {Integer, 0, 0, 0, Id, 1, 0}; }
  static Value pointer(ObjectId Object) { return {Pointer, 0, 0, Object, 0, 0, 0}; }
  static Value undefined() { return {Undefined, 0, 0, 0, 0, 0, 0}; }
  /// Unknown bytes, which read the same each time.
  static Value filler(SymbolId Epoch) { return {Unknown, 0, 0, 0, Epoch, 0, 0}; }

  bool has(Flag F) const { return (Flags & F) != 0; }
  bool isPointer() const { return Kind == Pointer; }
  bool isExactPointer() const { return Kind == Pointer && !has(Weak); }
  bool isConstant() const { return Kind == Integer && Symbol == 0; }
  bool is(int64_t Number) const { return isConstant() && Constant == Number; }
  /// Null or undefined, perhaps with an offset added.
  bool isUnset() const { return Kind == Undefined || is(0) || (Kind == Integer && Target != 0); }
  Value offset() const { return {Integer, 0, 0, 0, Symbol, Scale, Constant}; }
  Value withOffset(Value Offset) const {
    return {Kind, Flags, Field, Target, Offset.Symbol, Offset.Scale, Offset.Constant, Member};
  }
  Value with(uint8_t More) const {
    Value Result = *this;
    Result.Flags |= More;
    return Result;
  }
  bool sameNumber(const Value &Other) const {
    return Constant == Other.Constant && Symbol == Other.Symbol && Scale == Other.Scale;
  }

  /// Ignores what only says where a value came from.
  friend bool operator==(const Value &A, const Value &B) {
    return A.Kind == B.Kind && A.sameNumber(B) &&
           (A.Kind == Integer || A.Kind == Undefined ||
            (A.Target == B.Target && A.Flags == B.Flags));
  }
  friend bool operator!=(const Value &A, const Value &B) { return !(A == B); }
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_DOMAIN_VALUE_H
