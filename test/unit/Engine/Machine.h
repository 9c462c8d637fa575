// A store, and a concrete memory to compare it with.

#ifndef MEMSPACE_TEST_UNIT_ENGINE_MACHINE_H
#define MEMSPACE_TEST_UNIT_ENGINE_MACHINE_H

#include "Engine/Domain/Memory.h"
#include "Random.h"
#include <cstring>
#include <map>

namespace memspace::test {

using namespace engine;

/// A Memory that is used without an interpreter.
struct TestMemory : Memory {
  TestMemory() { Here = nowhere; }

  static State start() {
    State S;
    S.Threads.emplace_back();
    return S;
  }

  /// On the stack, and zero.
  Value variable() {
    ObjectInfo Info;
    Info.Storage = ObjectInfo::Stack;
    return Value::pointer(create(std::move(Info), Space::Host, Value::integer(0)));
  }

  Value allocate(State &S, Space Kind) {
    ObjectInfo Info;
    Info.FromGpuCall = true;
    const ObjectId Id = create(std::move(Info), Kind, Value::undefined());
    edit(S, Id).Status = Life::Live;
    return Value::pointer(Id);
  }

private:
  static const Site *nowhere() { return nullptr; }
};

inline Value at(Value Base, int64_t Offset) { return Base.withOffset(Value::integer(Offset)); }

/// One run of a program that writes numbers to a variable, in the store and in real bytes.
struct Machine {
  static constexpr int64_t Length = 48;

  Machine(TestMemory &Store, Value Base) : Store(Store), Base(Base) {}

  void step(Random &Dice) {
    Store.nextStep();
    const int64_t Size = Dice.among({1, 4, 8, 8}), Offset = Size * Dice.below(Length / Size);
    const int64_t Run = Dice.between(1, Length - Offset), Number = Dice.between(0, 5);
    switch (Dice.below(12)) {
    case 0:
      Store.fill(Path, at(Base, Offset), Run, Value::integer(0));
      std::memset(&Bytes[Offset], 0, Run);
      return;
    case 1:
      Store.forget(Path, at(Base, Offset), Run, Origin::Input);
      std::memset(&Bytes[Offset], 9, Run);
      return;
    case 2:
    case 3: {
      const int64_t From = Size * Dice.between(0, (Length - Run) / Size);
      Store.copy(Path, at(Base, Offset), at(Base, From), Run);
      std::memmove(&Bytes[Offset], &Bytes[From], Run);
      return;
    }
    case 4:
      Store.store(Path, atUnknownIndex(Dice, Offset, Size), Size, Value::integer(Number));
      break;
    default:
      Store.store(Path, at(Base, Offset), Size, Value::integer(Number));
    }
    std::memset(&Bytes[Offset], 0, Size);
    Bytes[Offset] = Number;
  }

  /// Whatever is loaded in S may be what this run has in its bytes.
  void expectCoveredBy(State &S) const {
    std::map<std::pair<SymbolId, int64_t>, int64_t> Meanings;
    for (const int64_t Size : {1, 4, 8})
      for (int64_t Offset = 0; Offset < Length; Offset += Size) {
        Store.nextStep();
        int64_t Real = 0;
        for (int64_t Byte = Size - 1; Byte >= 0; --Byte)
          Real = Real << 8 | Bytes[Offset + Byte];
        const Value Loaded = Store.load(S, at(Base, Offset), Size);
        ASSERT_TRUE(Store.Numbers.rangeOf(S.Known, Loaded).contains(Real))
            << Size << " bytes at " << Offset << " are " << Real;
        if (Loaded.Symbol != 0)
          ASSERT_EQ(Meanings.try_emplace({Loaded.Symbol, Size}, Real).first->second, Real)
              << Size << " bytes at " << Offset << " are taken to equal others";
      }
  }

  TestMemory &Store;
  const Value Base;
  State Path = TestMemory::start();
  std::array<uint8_t, Length> Bytes{};

private:
  /// An address that comes to Offset in this run.
  Value atUnknownIndex(Random &Dice, int64_t Offset, int64_t Size) {
    const int64_t Stride = Size * Dice.between(1, 3), Index = Offset / Stride;
    const Value Unknown =
        Value::symbol(Store.Numbers.fresh(Origin::Input, {Dice.between(0, Index), INT64_MAX}));
    return Base.withOffset(Store.Numbers.add(
        Store.Numbers.multiply(Unknown, Value::integer(Stride)), Value::integer(Offset % Stride)));
  }
};

} // namespace memspace::test

#endif // MEMSPACE_TEST_UNIT_ENGINE_MACHINE_H
