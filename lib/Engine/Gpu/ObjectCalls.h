// Applies the effects of Model/ObjectWords.def to one path.

#ifndef MEMSPACE_ENGINE_GPU_OBJECTCALLS_H
#define MEMSPACE_ENGINE_GPU_OBJECTCALLS_H

#include "Engine/Gpu/ApiCall.h"

namespace memspace::engine {

class ObjectCall {
public:
  ObjectCall(ApiCall &Api, const model::Effect &E, State &S)
      : Api(Api), Store(Api.Store), Call(Api.Call), E(E), S(S) {}

  void apply();

private:
  /// The locations that a model's constants do not name are beyond those of any library.
  enum Location : uint8_t {
    OnHost = 0,
    OnDevice = 1,
    PageLocked = 32,
    MaybePageLocked = 33,
    Unsaid = 64,
    LastUnsaid = 255
  };

  // ObjectCalls.cpp
  bool isUndeclared() const { return Call.Callee->has(ir::Function::StandIn); }
  bool isReconfigured() const;
  bool returnsReference() const;
  Value unknown();
  Value &argument(int64_t Index) { return S.Registers[Call.First + 2 + Index]; }
  Value word(int64_t Index);
  void setWord(Value Word, int64_t DeclaredSize = sizeof(uint64_t));
  Value newBlock(Space Kind, uint32_t Flags = 0);
  Value placed(Value Foreign, Space Kind);
  void own();
  Value moved(Value Source, Value Target);
  std::optional<Value> rawPointer();
  Value wrapped(Value Raw, Value Target);
  void share();
  void keep(int64_t Index);
  void borrow();
  void useElement();

  // Locations.cpp
  Value locationOf(Value Word);
  Value locationIn(int64_t Index);
  bool isLocation(int64_t Index) const;
  bool saysNothing(Value Place) const;
  Value location();
  void locate();
  Space spaceAt(Value Place) const;

  // Bindings.cpp
  void use(Value Pointer, int64_t Argument, model::Mode How);
  void bind();
  void useBound();
  void useArray();
  void supply();

  ApiCall &Api;
  Memory &Store;
  const Invocation &Call;
  const model::Effect &E;
  State &S;
  unsigned Unknowns = 0;
  int64_t Wrapped = 0; ///< The argument that rawPointer has found.
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_OBJECTCALLS_H
