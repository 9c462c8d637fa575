// A size is a count of elements, the size of a pointer, or more than was allocated.

#include "Checks/Check.h"
#include "IR/Limits.h"

namespace memspace::checks {
namespace {

using engine::PointerBytes, engine::Quantity;

constexpr const char *MultiplyCure = "; multiply it by the size of an element";

std::string sizeText(const Quantity &Bytes) {
  return Bytes.Text.empty() ? "the size" : "the size " + quoted(Bytes.Text);
}

int64_t elementOf(const Subject &End) {
  if (End.Argument && End.Argument->PointeeSize != 0)
    return End.Argument->PointeeSize;
  return End.Info ? End.Info->ElementSize : 0;
}

/// The bytes from a pointer to the end of its object.
std::optional<Value> roomIn(const Event &At, const Subject &End) {
  if (!End.isExact() || End.Block->Size.Kind != Value::Integer || End.Block->Status != Life::Live)
    return std::nullopt;
  engine::Symbols &Numbers = At.Store.Numbers;
  return Numbers.simplify(At.Path.Known, Numbers.compute(ir::Operator::Subtract, End.Block->Size,
                                                         End.Pointer.offset()));
}

/// Whether Bytes is the greater for every count that is not trivially small.
bool exceeds(Value Bytes, Value Room) {
  if (Bytes.Symbol != Room.Symbol || Room.Scale < 0 || Bytes.is(0))
    return false;
  return Bytes.Scale == Room.Scale ? Bytes.Constant > Room.Constant
                                   : Bytes.Scale > Room.Scale && Bytes.Constant >= Room.Constant;
}

/// The pitch that a number is computed from, or zero.
engine::SymbolId pitchIn(const engine::Symbols &Numbers, engine::SymbolId Id, unsigned Depth = 0) {
  if (Numbers[Id].IsPitch || !Numbers[Id].IsExpression || Depth == limits::TermDepth)
    return Numbers[Id].IsPitch ? Id : 0;
  engine::SymbolId Left = pitchIn(Numbers, Numbers.operandsOf(Id).Left.Symbol, Depth + 1);
  return Left != 0 ? Left : pitchIn(Numbers, Numbers.operandsOf(Id).Right.Symbol, Depth + 1);
}

/// What a product of a pitch and other numbers would be if the rows had no padding.
std::optional<Value> unpadded(engine::Symbols &Numbers, Value Number) {
  if (pitchIn(Numbers, Number.Symbol) == 0)
    return Number;
  const engine::Symbol &Term = Numbers[Number.Symbol];
  const engine::Operands Parts = Numbers.operandsOf(Number.Symbol);
  if (Number.Scale < 0 || Number.Constant != 0 ||
      !(Term.IsPitch || Term.Operation == ir::Operator::Multiply))
    return std::nullopt;
  std::optional<Value> Left = Term.IsPitch ? Parts.Left : unpadded(Numbers, Parts.Left);
  std::optional<Value> Right = Term.IsPitch ? Value::integer(1) : unpadded(Numbers, Parts.Right);
  if (!Left || !Right)
    return std::nullopt;
  return Numbers.multiply(Numbers.multiply(*Left, *Right), Value::integer(Number.Scale));
}

/// Rows of a given width must fit the width that was allocated, whatever padding follows them.
std::optional<Value> roomFor(const Event &At, const Quantity &Bytes, const Subject &End) {
  engine::Symbols &Numbers = At.Store.Numbers;
  std::optional<Value> Room = roomIn(At, End);
  bool CountsRows = !Bytes.Argument && pitchIn(Numbers, Bytes.Number.Symbol) == 0;
  return Room && CountsRows ? unpadded(Numbers, *Room) : Room;
}

/// Whether Bytes counts the padding of pitched rows, and Room has none for it.
bool paddingExceeds(const Event &At, Value Bytes, Value Room) {
  constexpr int64_t PitchUnit = 512;
  engine::Symbols &Numbers = At.Store.Numbers;
  engine::SymbolId Pitch = pitchIn(Numbers, Bytes.Symbol);
  if (Pitch == 0 || pitchIn(Numbers, Room.Symbol) != 0)
    return false;
  // A program that has compared the pitch with something knows whether the rows are padded.
  if (llvm::any_of(At.Path.Known, [&](const engine::Constraint &Each) {
        return pitchIn(Numbers, Each.Subject) == Pitch;
      }))
    return false;
  std::optional<Value> Tight = unpadded(Numbers, Bytes);
  Value Width = Numbers.operandsOf(Pitch).Left;
  bool MayBePadded = (Width.Scale % PitchUnit != 0 || Width.Constant % PitchUnit != 0) &&
                     Numbers[Width.Symbol].From != engine::Origin::Doubtful &&
                     !Numbers[Width.Symbol].IsExpression;
  return Tight && (exceeds(*Tight, Room) || (MayBePadded && Tight->sameNumber(Room)));
}

/// Whether a size counts one type of number and a pointer leads to another. A number has no
/// components that could be meant, but integers are often counted in words of another width.
bool countsOtherNumbers(const Quantity &Bytes, const ir::Argument *Pointer) {
  const auto IsNumber = [](const ir::Argument *Each) {
    return Each && (Each->has(ir::Argument::OfIntegers) || Each->has(ir::Argument::OfOtherNumbers));
  };
  return IsNumber(Bytes.Argument) && IsNumber(Pointer) &&
         (Bytes.Argument->has(ir::Argument::OfOtherNumbers) ||
          Pointer->has(ir::Argument::OfOtherNumbers));
}

/// Whether the function that works out the size knows the type of the elements. An allocator that
/// is given a number of bytes may keep them in any type.
bool isSizedForElements(const Allocation &Call, int64_t Element) {
  llvm::StringRef Size = Call.Bytes.Text;
  for (const link::Site *Step = &Call.Where;; Step = Step->Caller) {
    const std::optional<size_t> Position = parameterNamed(*Step->In, Size);
    if (!Position)
      return true;
    const link::Site *Caller = Step->Caller;
    if (!Caller || Caller->At->Op != ir::Opcode::Call)
      return false;
    const std::vector<ir::Argument> &Given = Caller->In->Code->Calls[Caller->At->Size].Arguments;
    if (Given.size() != Step->In->Code->Parameters.size() ||
        llvm::none_of(Given, [&](const ir::Argument &Each) { return Each.InnerSize == Element; }))
      return false;
    Size = Caller->In->string(Given[*Position].Text);
  }
}

class SizeMismatchCheck : public Check {
public:
  using Check::Check;

  void onAllocation(const Allocation &Call) override {
    const ir::Argument *Receiver = Call.Destination.Argument;
    int64_t Element = Receiver ? Receiver->InnerSize : 0;
    Value Bytes = Call.Bytes.Number;
    if (judgeSquare(Call, Call.Result, Call.Bytes) || Element <= 1 || Bytes.Kind != Value::Integer)
      return;
    const int64_t Unit = Call.Bytes.Argument ? Call.Bytes.Argument->UnitSize : 0;
    if (Bytes.has(Value::PointerSize) && Element != PointerBytes &&
        !Receiver->has(ir::Argument::InnerHoldsPointers) && isSizedForElements(Call, Element))
      reportPointerSize(Call, Call.Result, Call.Bytes, Element);
    else if (Bytes.has(Value::Bytes) && Receiver->has(ir::Argument::InnerHoldsPointers) &&
             Element == PointerBytes && Bytes.Scale == 4 && Bytes.Constant == 0 &&
             Call.Bytes.Argument && Call.Bytes.Argument->has(ir::Argument::UsesSizeof))
      // Only the types say so, and it may be the declaration that has one star too many.
      warn(Call, Call.Result,
           sizeText(Call.Bytes) + " allows 4 bytes for each element of " + named(Call.Result) +
               ", but they are declared as pointers of 8 bytes; take sizeof the element")
          .oncePerBlock();
    // A unit that divides the element may be counting its bytes or its components.
    else if (Unit != 0 && Unit < Element && Element % Unit != 0)
      reportUnit(Call, Call.Result, Call.Bytes, Element);
    // It gives way to the error of a copy that overruns the block.
    else if (Unit != 0 && Unit < Element && countsOtherNumbers(Call.Bytes, Receiver) &&
             !Receiver->has(ir::Argument::InnerHoldsPointers))
      reportUnit(Call, Call.Result, Call.Bytes, Element).unlessVindicated();
    // One byte is a placeholder, for a later release to replace. A copy into it is still judged.
    else if (Bytes.isConstant() && !Bytes.has(Value::Bytes) && !Bytes.is(1) &&
             Bytes.Constant % Element != 0)
      report(Call, Call.Result,
             sizeText(Call.Bytes) + " is not a whole number of the " + std::to_string(Element) +
                 "-byte elements of " + named(Call.Result) + MultiplyCure)
          .oncePerBlock();
  }

  void onAccess(const Access &Use) override {
    const Subject &Target = Use.Target;
    if (Use.CountedStride != 0)
      report({Use.Store, Use.Path, *Target.Info->Allocated, {}, Use.IsMuted}, Target,
             sizeText({{}, Target.Info->SizeText}) + " of " + Target.Info->Allocator.str() +
                 " is too small for as many " + std::to_string(Use.CountedStride) +
                 "-byte elements as it counts; multiply the count by the size of an element")
          .note(&Use.Where, actionOf(Use) + "that many elements here")
          .oncePerBlock();
    // The two ends of a copy are judged together.
    else if (!Use.Callee.empty() && Use.Callee != LastCopy && Target.Block &&
             (Use.ByGpuCall || Target.Info->FromGpuCall))
      judge(Use, Use.Bytes, {Target});
  }

  void onCopy(const Copy &Call) override {
    LastCopy = Call.Callee;
    auto OnGpu = [](const Subject &End) { return End.Info && End.Info->FromGpuCall; };
    // What is no symbol at all is copy-direction's to report.
    if (isFalseSymbol(Call.To, Call.ToSide) || isFalseSymbol(Call.From, Call.FromSide))
      return;
    if (Call.ToSide != model::Side::Cpu || OnGpu(Call.To) || OnGpu(Call.From))
      judge(Call, Call.Bytes, {Call.To, Call.From});
  }

  void onMappingChange(const MappingChange &Call) override {
    judge(Call, Call.Bytes, {Call.Target});
  }

private:
  void reportPointerSize(const Event &At, const Subject &Target, const Quantity &Bytes,
                         int64_t Element) {
    std::string Message = sizeText(Bytes) + " uses the size of a pointer, but the elements of " +
                          named(Target) + " are " + std::to_string(Element) +
                          " bytes; take sizeof the element";
    Element > PointerBytes ? report(At, Target, Message) : warn(At, Target, Message);
  }

  Fault &reportUnit(const Event &At, const Subject &Target, const Quantity &Bytes,
                    int64_t Element) {
    const auto InBytes = [](int64_t Size) {
      return std::to_string(Size) + (Size == 1 ? " byte" : " bytes");
    };
    return warn(At, Target,
                sizeText(Bytes) + " allows " + InBytes(Bytes.Argument->UnitSize) +
                    " for each element of " + named(Target) + ", but they are " + InBytes(Element) +
                    "; take sizeof the element")
        .oncePerBlock();
  }

  /// Whether all ends of a copy or a fill point to one type of number, and the size counts a
  /// smaller one. A size that fills a block is the allocation's to answer for.
  static bool hasSmallerUnit(const Event &At, const Quantity &Bytes, llvm::ArrayRef<Subject> Ends) {
    const int64_t Element = elementOf(Ends.front());
    return llvm::all_of(Ends, [&](const Subject &End) {
      return countsOtherNumbers(Bytes, End.Argument) && End.Argument->PointeeSize == Element &&
             Bytes.Argument->UnitSize < Element && roomIn(At, End) != Bytes.Number;
    });
  }

  /// Whether sizeof is applied twice.
  bool judgeSquare(const Event &At, const Subject &Target, const Quantity &Bytes) {
    if (!Bytes.Argument || !Bytes.Argument->has(ir::Argument::SizeofTwice))
      return false;
    warn(At, Target,
         sizeText(Bytes) + " of " + At.Callee.str() +
             " multiplies a number of bytes by the size of an element again; apply sizeof once")
        .oncePerBlock();
    return true;
  }

  /// A loop that tries several sizes on one block may meet its number of elements by chance.
  void noteSize(const Event &At, Value Bytes, const Subject &End) {
    if (!Bytes.isConstant() || !End.isExact())
      return;
    const ir::Instruction *Caller = At.Where.Caller ? At.Where.Caller->At : nullptr;
    auto Earlier = Sizes.try_emplace({At.Where.At, Caller, End.Info}, Bytes.Constant).first;
    if (Earlier->second != Bytes.Constant)
      vindicate(At);
  }

  void judge(const Event &At, const Quantity &Bytes, llvm::ArrayRef<Subject> Ends) {
    if (Bytes.Number.Kind != Value::Integer)
      return;
    noteSize(At, Bytes.Number, Ends.front());
    for (const Subject &End : Ends)
      if (std::optional<Value> Room = roomFor(At, Bytes, End);
          Room && exceeds(Bytes.Number, *Room)) {
        std::string Amounts = Bytes.Number.isConstant()
                                  ? ", " + std::to_string(Bytes.Number.Constant) +
                                        " bytes against " + std::to_string(Room->Constant)
                                  : "";
        Fault &Found =
            report(At, End,
                   sizeText(Bytes) + " of " + At.Callee.str() + " is more than " + named(End) +
                       " has room for" + Amounts + "; make the two sizes agree");
        if (End.Info->Storage == ObjectInfo::Heap)
          Found.oncePerBlock();
        if (End.Info->Allocated)
          vindicate({At.Store, At.Path, *End.Info->Allocated, {}, At.IsMuted});
        return;
      }
    for (const Subject &End : Ends)
      if (std::optional<Value> Room = roomIn(At, End);
          Room && paddingExceeds(At, Bytes.Number, *Room)) {
        report(At, End,
               sizeText(Bytes) + " of " + At.Callee.str() +
                   " counts the padding of pitched rows, " + "for which " + named(End) +
                   " has no room; copy the rows with " + apiWord("copy-rows", At))
            .oncePerBlock();
        return;
      }
    // A block that is too large in the same way has been reported where it is allocated.
    const auto *Allocated =
        llvm::find_if(Ends, [](const Subject &End) { return End.Info && End.Info->FromGpuCall; });
    const Subject &OnGpu = Allocated != Ends.end() ? *Allocated : Ends.front();
    if (judgeSquare(At, OnGpu, Bytes))
      return;
    if (llvm::any_of(Ends, [](const Subject &End) {
          return End.Argument && End.Argument->has(ir::Argument::HoldsPointers);
        }))
      return;
    if (hasSmallerUnit(At, Bytes, Ends)) {
      reportUnit(At, OnGpu, Bytes, elementOf(OnGpu));
      return;
    }
    auto IsFilled = [&](const Subject &End) {
      return roomIn(At, End) == Bytes.Number && End.Block->Size.has(Value::Bytes);
    };
    for (const Subject &End : Ends) {
      int64_t Element = elementOf(End);
      std::optional<Value> Room = roomIn(At, End);
      bool IsJustAPointer =
          Bytes.Text == ("sizeof(" + End.Text + ")").str() && Room && *Room != Bytes.Number;
      if (Bytes.Number.has(Value::PointerSize) && Element != 0 &&
          (IsJustAPointer || (Element != PointerBytes && Element != 1)))
        return reportPointerSize(At, End, Bytes, Element);
      // A constant may equal the count by chance: if it is the size of one element, if it fills the
      // other end, or if nothing used sizeof.
      if (Room && Room->isConstant() &&
          (Bytes.Number.is(Element) || !End.Block->Size.has(Value::Bytes) ||
           llvm::any_of(Ends, IsFilled)))
        continue;
      if (Element > 1 && End.Argument && End.Argument->PointeeSize != 0 && Room &&
          !Bytes.Number.has(Value::Bytes) && !Bytes.Number.is(0) && End.Pointer.offset().is(0) &&
          At.Store.Numbers.multiply(Bytes.Number, Value::integer(Element)) == *Room) {
        warn(At, End,
             sizeText(Bytes) + " is the number of elements of " + named(End) + ", but " +
                 At.Callee.str() + " takes bytes" + MultiplyCure)
            .unlessVindicated();
        return;
      }
    }
  }

  llvm::StringRef LastCopy;
  llvm::DenseMap<std::tuple<const ir::Instruction *, const ir::Instruction *, const ObjectInfo *>,
                 int64_t>
      Sizes;
};

} // namespace

MEMSPACE_DEFINE_CHECK(SizeMismatch)

} // namespace memspace::checks
