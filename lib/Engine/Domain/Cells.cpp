// Reading and writing the bytes of objects.

#include "Engine/Domain/Memory.h"
#include "IR/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include <numeric>

namespace memspace::engine {

/// Keys of the step's symbols, apart from those that the interpreter uses.
enum : unsigned { LoadedKey = 1000, FillerKey };

/// Whether two accesses can touch the same byte, whatever their indices are.
static bool mayOverlap(Value A, int64_t SizeA, Value B, int64_t SizeB) {
  bool SameIndex = A.Symbol == B.Symbol && A.Scale == B.Scale;
  int64_t Stride = SameIndex ? 0 : std::gcd(A.Scale, B.Scale);
  int64_t Distance = B.Constant - A.Constant;
  if (Stride == 0)
    return Distance < SizeA && -Distance < SizeB;
  Distance = (Distance % Stride + Stride) % Stride;
  return Distance < SizeA || Stride - Distance < SizeB;
}

/// Offsets this far out come from hashes or garbage, and would overflow the sums below.
static bool isUsable(Value Address) {
  return Address.isPointer() && Address.Constant > -ToTheEnd && Address.Constant < ToTheEnd;
}

static auto firstEndingAfter(const std::vector<Cell> &Cells, int64_t Offset) {
  return llvm::partition_point(Cells, [Offset](const Cell &Each) { return Each.end() <= Offset; });
}

Value Memory::peek(const Object &From, ObjectId Id, int64_t Offset, int64_t Size) const {
  Value Filler = From.Background;
  auto Found = firstEndingAfter(From.Cells, Offset);
  if (Found != From.Cells.end() && Found->Offset < Offset + Size) {
    if (!Found->IsRun && Found->Offset == Offset && Found->Size == Size)
      return Found->Content;
    if (Found->Offset > Offset || Found->end() < Offset + Size ||
        (!Found->IsRun && !Found->Content.is(0)))
      return unknownNumber(Origin::Doubtful, LoadedKey);
    Filler = Found->Content;
  }
  if (Filler.Kind != Value::Unknown)
    return Filler;
  return Value::symbol(Numbers.derived(Filler.Symbol, Filler.Target != 0 ? Filler.Target : Id,
                                       Value::integer(Offset + Filler.Constant)));
}

llvm::SmallVector<Value> Memory::pointersAt(const State &S, Value Address, int64_t Size) const {
  llvm::SmallVector<Value> Held;
  if (Address.isPointer())
    for (const Cell &Each : get(S, Address.Target).Cells)
      if (Each.Content.isPointer() && Each.Offset >= Address.Constant &&
          Each.Offset - Address.Constant < Size)
        Held.push_back(Each.Content);
  return Held;
}

/// A character of a string literal, if it is the same whether char is signed or not.
static std::optional<char> characterAt(const ObjectInfo &Literal, Value Address) {
  auto Length = static_cast<int64_t>(Literal.Text.size());
  if (!Address.isExactPointer() || Address.Symbol != 0 || Address.Constant < 0 ||
      Address.Constant > Length || !Literal.Initial->Size.is(Length + 1))
    return std::nullopt;
  char Found = Address.Constant < Length ? Literal.Text[Address.Constant] : '\0';
  return llvm::isASCII(Found) ? std::optional(Found) : std::nullopt;
}

Value Memory::load(State &S, Value Address, int64_t Size) {
  if (!isUsable(Address))
    return unknownNumber(Origin::Doubtful, LoadedKey);
  if (const ObjectInfo &Info = info(Address.Target); Info.Storage == ObjectInfo::Literal) {
    std::optional<char> Found = Size == 1 ? characterAt(Info, Address) : std::nullopt;
    return Found ? Value::integer(*Found) : unknownNumber(Origin::Doubtful, LoadedKey);
  }
  // Once a forgotten global has been read, the next unknown call must make it unknown anew.
  if (info(Address.Target).isWithin(S.Forgotten) && !find(S, Address.Target))
    replace(S, Address.Target, untouched(S, Address.Target));
  const Object &From = get(S, Address.Target);
  bool Exact = Address.Symbol == 0 && From.Loose.empty();
  if (Address.Symbol == 0 && !Exact) {
    auto Found = firstEndingAfter(From.Cells, Address.Constant);
    Exact = Found != From.Cells.end() && Found->Offset == Address.Constant && !Found->IsRun;
  }
  Value Loaded =
      Exact ? peek(From, Address.Target, Address.Constant, Size) : loadLoose(S, Address, Size);
  if (!Address.has(Value::Weak) || info(Address.Target).Storage == ObjectInfo::Foreign)
    return Loaded;
  // The object only stands for others like it, whose numbers may differ.
  if (Loaded.isPointer()) {
    escape(S, Loaded);
    return Loaded.with(Value::Weak);
  }
  bool IsCode = Loaded.Kind == Value::Function || Loaded.Kind == Value::Class;
  return IsCode ? Loaded : unknownNumber(Origin::Doubtful, LoadedKey);
}

Value Memory::loadLoose(State &S, Value Address, int64_t Size) {
  const Object &From = get(S, Address.Target);
  Value Offset = Address.offset();
  llvm::SmallVector<Value, 8> Candidates, Others;
  // An index into one member does not reach another.
  bool HoldsAny = false;
  auto Consider = [&](const auto &Each) {
    if (Address.Field != 0 && Each.Field != 0 && Each.Field != Address.Field)
      return Others.push_back(Each.Content);
    Candidates.push_back(Each.Content);
    HoldsAny |= Each.Member == Address.Member && Each.Content.isPointer();
  };
  for (const LooseCell &Each : From.Loose) {
    if (Each.Offset == Offset && Each.Size == Size)
      return Each.Content;
    if (mayOverlap(Each.Offset, Each.Size, Offset, Size))
      Consider(Each);
  }
  if (Candidates.empty() && Offset.Symbol == 0)
    return peek(From, Address.Target, Offset.Constant, Size);
  for (const Cell &Each : From.Cells)
    if (Offset.Symbol != 0 && mayOverlap(Value::integer(Each.Offset), Each.Size, Offset, Size))
      Consider(Each);
  if (Candidates.empty() && Others.empty() && From.Background.Kind == Value::Unknown)
    return Value::symbol(Numbers.derived(From.Background.Symbol, Address.Target, Offset));

  std::optional<Value> Chosen;
  bool Agree = !From.has(Object::Mixed);
  for (Value Candidate : Candidates) {
    if (Candidate.isUnset() || Candidate.Kind == Value::Unknown)
      continue;
    if (!Chosen)
      Chosen = Candidate;
    else if (Candidate.isPointer() && Chosen->isPointer())
      Agree &= sameKind(get(S, Candidate.Target), Candidate.Target, get(S, Chosen->Target),
                        Chosen->Target) &&
               Candidate.has(Value::DeviceSide) == Chosen->has(Value::DeviceSide);
    else
      Agree &= Candidate == *Chosen;
  }
  for (Value Candidate : llvm::concat<Value>(Candidates, Others))
    markAliased(S, Candidate);
  if (Chosen && HoldsAny && Agree && Chosen->isPointer() && !isForeign(*Chosen))
    return Chosen->with(Value::Weak | Value::MaybeNull);
  if (Chosen && Agree && Chosen->Kind == Value::Class)
    return *Chosen;
  return unknownNumber(Origin::Doubtful, LoadedKey);
}

/// Removes what lies in the range. Unless that is Certain to be overwritten, it escapes.
void Memory::clearRange(State &S, ObjectId Id, int64_t Offset, int64_t Size, bool Certain) {
  Object &Into = edit(S, Id);
  llvm::SmallVector<Value, 4> Removed;
  llvm::SmallVector<Cell, 2> Remnants;
  auto First = firstEndingAfter(Into.Cells, Offset), Last = First;
  for (; Last != Into.Cells.end() && Last->Offset < Offset + Size; ++Last) {
    if (Last->Content.isPointer())
      Removed.push_back(Last->Content);
    Value Rest = Last->IsRun ? Last->Content : Value::filler(0);
    if (!Last->IsRun && (Last->Offset < Offset || Last->end() > Offset + Size))
      Rest.Symbol = stepSymbol(Origin::Doubtful, FillerKey);
    if (Last->Offset < Offset)
      Remnants.push_back({Last->Offset, Offset - Last->Offset, true, Rest});
    if (Last->end() > Offset + Size)
      Remnants.push_back({Offset + Size, Last->end() - Offset - Size, true, Rest});
  }
  Into.Cells.insert(Into.Cells.erase(First, Last), Remnants.begin(), Remnants.end());
  bool Whole = Offset <= 0 && Size >= ToTheEnd;
  llvm::SmallVector<Value, 4> Blurred;
  llvm::erase_if(Into.Loose, [&](LooseCell &Each) {
    if (!Whole && !mayOverlap(Each.Offset, Each.Size, Value::integer(Offset), Size))
      return false;
    Blurred.push_back(Each.Content);
    Each.Content.Flags |= Value::Weak;
    return Whole || !Certain || !Each.Content.isPointer();
  });
  for (Value Old : Blurred)
    escape(S, Old);
  for (Value Old : Removed)
    Certain ? drop(S, Old, true) : escape(S, Old);
}

static void insertCell(Object &Into, const Cell &Added) {
  const auto Next = firstEndingAfter(Into.Cells, Added.Offset);
  assert((Next == Into.Cells.end() || Next->Offset >= Added.end()) && "cells are disjoint");
  Into.Cells.insert(Next, Added);
}

/// A store through a pointer that is not known exactly may have gone to any of them.
void Memory::weakenAliases(State &S) {
  llvm::SmallVector<ObjectId> Candidates;
  for (const auto &[Id, Block] : S.Objects)
    if (Block->has(Object::MayAlias))
      Candidates.push_back(Id);
  for (ObjectId Id : Candidates) {
    weaken(S, Id, Object::Escaped);
    edit(S, Id).Flags &= ~Object::MayAlias;
  }
}

/// Through an address that has been lost altogether, only the store of a pointer is worth a weak
/// update.
static bool mayHitAlias(const Memory &Store, const State &S, Value Address, Value Content) {
  if (Store.isForeign(Address))
    return Content.isPointer() &&
           Store.Numbers[Store.info(Address.Target).Address].From == Origin::Doubtful;
  return Address.isPointer() && Address.has(Value::Weak) &&
         Store.get(S, Address.Target).Kind == Space::Host;
}

void Memory::store(State &S, Value Address, int64_t Size, Value Content) {
  if (mayHitAlias(*this, S, Address, Content))
    weakenAliases(S);
  if (!isUsable(Address) || Address.has(Value::Weak)) {
    escape(S, Content);
    if (!isUsable(Address))
      return;
  }
  if (Address.Symbol != 0)
    return storeLoose(S, Address, Size, Content);
  if (Address.has(Value::Weak)) {
    Content = Content.isPointer() ? Content.with(Value::Weak)
                                  : unknownNumber(Origin::Doubtful, LoadedKey);
    // Clearing one element's pointer leaves the others' as they were.
    if (Value Old = peek(get(S, Address.Target), Address.Target, Address.Constant, Size);
        Old.isPointer() && !Content.isPointer()) {
      escape(S, Old);
      Content = Old.with(Value::Weak | Value::MaybeNull);
    }
  }
  clearRange(S, Address.Target, Address.Constant, Size, !Address.has(Value::Weak));
  insertCell(edit(S, Address.Target),
             {Address.Constant, Size, false, Content, Address.Field, Address.Member});
  if (!Content.isPointer() && get(S, Address.Target).Cells.size() % limits::Cells == 0)
    forget(S, Value::pointer(Address.Target), ToTheEnd, Origin::Doubtful, /*KeepPointers=*/true);
}

void Memory::storeLoose(State &S, Value Address, int64_t Size, Value Content) {
  Value Offset = Address.offset();
  Value Filler = Value::filler(stepSymbol(Origin::Doubtful, FillerKey));
  llvm::SmallVector<Value, 8> Blurred;
  // An element that may have been overwritten by one of its own kind is still of that kind.
  auto Survives = [&](Value &Old) {
    if (Old.Kind == Value::Class && Old == Content)
      return true;
    if (!Old.isPointer())
      return false;
    Blurred.push_back(Old);
    Old.Flags |= Value::Weak;
    if (Content.isUnset())
      Old.Flags |= Value::MaybeNull;
    return Content.isUnset() ||
           (Content.isPointer() &&
            sameKind(get(S, Old.Target), Old.Target, get(S, Content.Target), Content.Target));
  };
  Object &Into = edit(S, Address.Target);
  bool Mixed = false;
  // The later turns of a loop leave the elements of its first turns alone.
  int64_t Lowest = Numbers.rangeOf(S.Known, Offset).low();
  for (Cell &Each : Into.Cells)
    if (Each.end() > Lowest && mayOverlap(Value::integer(Each.Offset), Each.Size, Offset, Size) &&
        !Survives(Each.Content)) {
      Mixed |= Each.Content.isPointer();
      Each = {Each.Offset, Each.Size, true, Filler};
    }
  llvm::erase_if(Into.Loose, [&](LooseCell &Each) {
    if (!mayOverlap(Each.Offset, Each.Size, Offset, Size))
      return false;
    bool Fits = Survives(Each.Content);
    Mixed |= !Fits && (Each.Content.isPointer() || Each.Content.Kind == Value::Function);
    return !Fits || !Content.isUnset() || Each.Offset == Offset;
  });
  llvm::erase_if(Into.Cells,
                 [&](const Cell &Each) { return Each.IsRun && Each.Content == Filler; });
  Into.Background = Filler;
  Into.Flags |= Mixed ? Object::Mixed : 0;
  if (Into.Loose.size() < limits::LooseCells && !Address.has(Value::Weak))
    Into.Loose.push_back({Offset, Size, Content, Address.Field, Address.Member});
  else
    Blurred.push_back(Content);
  for (Value Old : Blurred)
    escape(S, Old);
}

void Memory::forget(State &S, Value Address, int64_t Size, Origin From, bool KeepPointers) {
  if (!isUsable(Address) || info(Address.Target).IsConstant)
    return;
  const Object &Before = get(S, Address.Target);
  if (Address.Symbol != 0 && Size > 0 && Size < std::abs(Address.Scale) && !KeepPointers)
    return storeLoose(S, Address, Size, unknownNumber(From, LoadedKey));
  // `create(&s->plans[i])` leaves the other members as they were, so they are no new input.
  if (Address.Symbol != 0 &&
      llvm::any_of(Before.Cells, [](const Cell &Each) { return !Each.IsRun; }))
    From = Origin::Doubtful;
  Value Filler = Value::filler(stepSymbol(From, FillerKey));
  int64_t Offset = Address.Symbol == 0 ? Address.Constant : 0;
  if (Size <= 0 || Address.Symbol != 0 ||
      (Before.Size.isConstant() && Offset + Size >= Before.Size.Constant))
    Size = ToTheEnd;
  Size = std::min(Size, ToTheEnd);

  llvm::SmallVector<Cell, 8> Kept;
  std::vector<LooseCell> KeptLoose;
  auto IsKept = [](Value Content) { return Content.Kind > Value::Integer; };
  if (KeepPointers) {
    Object &Into = edit(S, Address.Target);
    llvm::erase_if(Into.Cells, [&](const Cell &Each) {
      return IsKept(Each.Content) && (Kept.push_back(Each), true);
    });
    llvm::erase_if(Into.Loose, [&](const LooseCell &Each) {
      return IsKept(Each.Content) && (KeptLoose.push_back(Each), true);
    });
  }
  clearRange(S, Address.Target, Offset, Size, false);
  if (Offset <= 0 && Size == ToTheEnd)
    edit(S, Address.Target).Background = Filler;
  else
    insertCell(edit(S, Address.Target), {Offset, Size, true, Filler});
  for (const Cell &Each : Kept) {
    clearRange(S, Address.Target, Each.Offset, Each.Size, false);
    insertCell(edit(S, Address.Target), Each);
  }
  llvm::append_range(edit(S, Address.Target).Loose, KeptLoose);
}

void Memory::weaken(State &S, ObjectId Id, uint32_t Flags) {
  if (info(Id).IsConstant)
    return;
  Steps += 4;
  escapeContents(S, Id, Flags);
  forget(S, Value::pointer(Id), ToTheEnd, Origin::Doubtful, /*KeepPointers=*/true);
  Object &Into = edit(S, Id);
  auto Weaken = [&](Value &Content) {
    if (!Content.isPointer())
      return Content.Kind == Value::Function;
    Content.Flags |= Value::Weak | Value::MaybeNull;
    // What was released has probably been replaced.
    return get(S, Content.Target).Status != Life::Live;
  };
  llvm::erase_if(Into.Cells, [&](Cell &Each) { return Weaken(Each.Content); });
  llvm::erase_if(Into.Loose, [&](LooseCell &Each) { return Weaken(Each.Content); });
}

void Memory::fill(State &S, Value Address, int64_t Size, Value Content) {
  if (!isUsable(Address))
    return;
  if (Address.Symbol != 0 && Size > 0 && Size <= limits::ExactFillBytes && Size % 8 == 0 &&
      Content.isUnset()) {
    for (int64_t Word = 0; Word < Size; Word += 8)
      storeLoose(S, Address.withOffset(Numbers.add(Address.offset(), Value::integer(Word))), 8,
                 Content);
    return;
  }
  if (Address.Symbol != 0 || Address.has(Value::Weak) || Size <= 0)
    return forget(S, Address, Size, Origin::Doubtful);
  Size = std::min(Size, ToTheEnd);
  clearRange(S, Address.Target, Address.Constant, Size, true);
  insertCell(edit(S, Address.Target), {Address.Constant, Size, true, Content});
}

void Memory::copy(State &S, Value To, Value From, int64_t Size, bool PointersOnly) {
  Origin Contents = PointersOnly ? Origin::Input : Origin::Doubtful;
  if (!isUsable(From))
    return forget(S, To, Size, Contents);
  if (!isUsable(To))
    return escapeContents(S, From.Target);
  const Object &Source = get(S, From.Target);
  bool Exact = To.Symbol == 0 && From.Symbol == 0 && !To.has(Value::Weak) && !From.has(Value::Weak);
  if ((!Exact || !Source.Loose.empty()) && Size > 0 && Size <= limits::ExactCopyBytes &&
      Size % 8 == 0 && Source.holdsPointers()) {
    llvm::SmallVector<Value, 8> Words;
    auto At = [&](Value Base, int64_t Word) {
      Base.Member += static_cast<uint32_t>(Word * 8);
      return Base.withOffset(Numbers.add(Base.offset(), Value::integer(Word * 8)));
    };
    for (int64_t Word = 0; Word < Size / 8; ++Word)
      Words.push_back(load(S, At(From, Word), 8));
    for (auto [Word, Content] : llvm::enumerate(Words))
      store(S, At(To, static_cast<int64_t>(Word)), 8,
            Content.Kind > Value::Integer ? Content
                                          : unknownNumber(Origin::Doubtful, FillerKey + 1 + Word));
    return;
  }
  if (!Exact) {
    escapeContents(S, From.Target);
    return forget(S, To, Size, Contents, /*KeepPointers=*/!Source.holdsPointers());
  }

  // A copy of unknown length is taken to be of the whole, but lifetimes cannot rest on that.
  bool Certain = Size > 0;
  Size = Certain ? std::min(Size, ToTheEnd) : ToTheEnd;
  int64_t Shift = To.Constant - From.Constant, Begin = From.Constant, End = Begin + Size;
  const uint32_t MemberShift = To.Member - From.Member;
  bool KeepsNumbers = !PointersOnly && Certain && Source.Loose.empty();
  Value Unknown = Value::filler(stepSymbol(Contents, FillerKey));
  Value Gap = KeepsNumbers ? shiftedFiller(Source.Background, From.Target, Shift) : Unknown;
  std::vector<Cell> Copied;
  int64_t Next = Begin;
  for (auto Each = firstEndingAfter(Source.Cells, Begin);
       Each != Source.Cells.end() && Each->Offset < End; ++Each) {
    if (!KeepsNumbers && Each->Content.Kind <= Value::Integer)
      continue;
    int64_t Low = std::max(Each->Offset, Begin), High = std::min(Each->end(), End);
    if (Low > Next)
      Copied.push_back({Next + Shift, Low - Next, true, Gap});
    bool Cut = !Each->IsRun && High - Low != Each->Size;
    Value Content = Each->IsRun ? shiftedFiller(Each->Content, From.Target, Shift) : Each->Content;
    Copied.push_back({Low + Shift, High - Low, Each->IsRun || Cut, Cut ? Unknown : Content,
                      Each->Field, Each->Member + MemberShift});
    Next = High;
  }
  if (Next < End)
    Copied.push_back({Next + Shift, End - Next, true, Gap});
  std::vector<LooseCell> Loose;
  for (LooseCell Each : Source.Loose)
    if (Each.Content.isPointer() && mayOverlap(Each.Offset, Each.Size, From.offset(), Size)) {
      Each.Offset.Constant += Shift;
      Each.Member += MemberShift;
      if (Loose.size() + get(S, To.Target).Loose.size() < limits::LooseCells)
        Loose.push_back(Each);
    }
  clearRange(S, To.Target, To.Constant, Size, Certain);
  Object &Into = edit(S, To.Target);
  Into.Cells.insert(firstEndingAfter(Into.Cells, To.Constant), Copied.begin(), Copied.end());
  llvm::append_range(Into.Loose, Loose);
  if (!Certain)
    escapeContents(S, To.Target);
}

} // namespace memspace::engine
