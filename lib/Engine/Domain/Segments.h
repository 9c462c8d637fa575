// Walks two paths, or two versions of an object, side by side.

#ifndef MEMSPACE_ENGINE_DOMAIN_SEGMENTS_H
#define MEMSPACE_ENGINE_DOMAIN_SEGMENTS_H

#include "Engine/Domain/Memory.h"

namespace memspace::engine {

/// Calls Visit with the number and both versions of each object that either path lists. A version
/// is null where the path does not. Stops when Visit returns false.
template <class Visitor>
void forEachObjectPair(const State &A, const State &B, Visitor Visit) {
  auto NextA = A.Objects.begin(), NextB = B.Objects.begin();
  while (NextA != A.Objects.end() || NextB != B.Objects.end()) {
    const ObjectId Id = std::min(NextA == A.Objects.end() ? UINT32_MAX : NextA->first,
                                 NextB == B.Objects.end() ? UINT32_MAX : NextB->first);
    Object *InA = NextA != A.Objects.end() && NextA->first == Id ? NextA++->second.get() : nullptr;
    Object *InB = NextB != B.Objects.end() && NextB->first == Id ? NextB++->second.get() : nullptr;
    if (!Visit(Id, InA, InB))
      return;
  }
}

/// Calls Visit with two cells that span the same bytes, for each span in which either version has
/// a cell. Where one has a scalar, so has the other. Stops when Visit returns false.
template <class Visitor>
void forEachSegment(Memory &Store, ObjectId Id, const Object &A, const Object &B, Visitor Visit) {
  Store.Steps += 1 + (A.Cells.size() + B.Cells.size()) / 4 + A.Loose.size() * B.Loose.size() / 16;
  auto NextA = A.Cells.begin(), NextB = B.Cells.begin();
  for (int64_t Offset = INT64_MIN;;) {
    while (NextA != A.Cells.end() && NextA->end() <= Offset)
      ++NextA;
    while (NextB != B.Cells.end() && NextB->end() <= Offset)
      ++NextB;
    const Cell *Sides[] = {NextA == A.Cells.end() ? nullptr : &*NextA,
                           NextB == B.Cells.end() ? nullptr : &*NextB};
    if (!Sides[0] && !Sides[1])
      return;
    int64_t Start = INT64_MAX, End = INT64_MAX;
    for (const Cell *Side : Sides)
      if (Side)
        Start = std::min(Start, std::max(Side->Offset, Offset));
    for (const Cell *&Side : Sides)
      if (Side) {
        End = std::min(End, Side->Offset > Start ? Side->Offset : Side->end());
        Side = Side->Offset > Start ? nullptr : Side;
      }
    auto IsScalar = [&](const Cell *Side) {
      return Side && !Side->IsRun && Side->Offset == Start && Side->end() == End;
    };
    bool Scalar = IsScalar(Sides[0]) || IsScalar(Sides[1]);
    auto Piece = [&](const Object &Whole, const Cell *Side) -> Cell {
      if (IsScalar(Side))
        return *Side;
      if (Scalar)
        return {Start, End - Start, false, Store.peek(Whole, Id, Start, End - Start)};
      if (Side && !Side->IsRun)
        return {Start, End - Start, true, Value::filler(Store.stepSymbol(Origin::Doubtful))};
      return {Start, End - Start, true, Side ? Side->Content : Whole.Background};
    };
    if (!Visit(Piece(A, Sides[0]), Piece(B, Sides[1])))
      return;
    Offset = End;
  }
}

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_DOMAIN_SEGMENTS_H
