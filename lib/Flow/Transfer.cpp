// Summarises one function. Its variables are flow-insensitive, so its blocks are gone through until
// none of them gains a term.

#include "Flow/Summary.h"
#include "IR/Limits.h"
#include "llvm/ADT/BitVector.h"

namespace memspace::flow {

using ir::Instruction;
using ir::Opcode;
using ir::Operand;
using link::Routine;
using model::Slot;
using model::Verb;

namespace {

struct Value {
  Terms Pointer;
  std::optional<int64_t> Number = std::nullopt;
  bool IsScalar = false, IsOwn = false; ///< As for a query, of what this is the address of.
  bool IsThis = false;
  std::optional<ir::BlockId> MovedIn = std::nullopt;
};

std::optional<int64_t> fold(ir::Operator Operation, int64_t Left, int64_t Right) {
  const auto A = static_cast<uint64_t>(Left), B = static_cast<uint64_t>(Right);
  switch (Operation) {
  case ir::Operator::Add:
    return A + B;
  case ir::Operator::Multiply:
    return A * B;
  case ir::Operator::And:
    return A & B;
  case ir::Operator::Or:
    return A | B;
  case ir::Operator::Equal:
    return A == B;
  case ir::Operator::NotEqual:
    return A != B;
  default:
    return std::nullopt;
  }
}

/// An overrider that does its work on the host may be meant for callers that are out of sight.
bool gathersArguments(const Routine &Method) {
  return Method.Code->VirtualSlot != 0 && Method.Code->Symbol != 0 && !Method.isSystem() &&
         (Method.Traits & link::UsesGpu) != 0;
}

class Transfer {
public:
  Transfer(const Routine &Function, const Constants &Arguments, Summaries &All)
      : Function(Function), Code(*Function.Code), All(All), Flows(All.Flows),
        IsGeneral(Arguments.empty()), Arguments(Arguments), Locals(Code.Locals.size()),
        WasRead(Code.Locals.size()), Registers(Code.Registers) {
    for (uint32_t Index = 0; Index < Code.Parameters.size(); ++Index)
      Locals[Index].add(Term{Term::Parameter, 0, false, Index});
    this->Arguments.resize(Code.Parameters.size());
    if (!IsGeneral)
      forgetChangedArguments();
  }

  Summary run() && {
    for (unsigned Pass = 0; Pass < limits::FlowPasses && (Pass == 0 || IsStale); ++Pass)
      runBlocks();
    const auto ByKey = [](const Constraint &A, const Constraint &B) { return A.key() < B.key(); };
    llvm::sort(Made, ByKey);
    Made.erase(llvm::unique(Made, [&](const auto &A, const auto &B) { return !ByKey(A, B); }),
               Made.end());
    for (Constraint &Each : Made)
      keep(Each);
    for (Query &Each : Queries) {
      for (const Term Pointer : Each.Pointer)
        Flows.want(Pointer);
      All.Queries.push_back(std::move(Each));
    }
    Result.HandsOutSeveralKinds = handsOutSeveralKinds();
    return std::move(Result);
  }

private:
  void forgetChangedArguments() {
    for (const ir::Block &Block : Code.Blocks)
      for (const Instruction &I : Block.Instructions)
        for (const Operand Used : I.Operands)
          if (Used.Kind == Operand::LocalAddress && I.Op != Opcode::Load && I.Op != Opcode::Kill &&
              static_cast<size_t>(Used.Number) < Arguments.size())
            Arguments[Used.Number].reset();
  }

  void keep(Constraint Each) {
    if (Each.mentions(Term::Parameter) && Result.Constraints.size() < limits::SummarySize)
      return Result.Constraints.push_back(Each);
    if (Each.Kind == Constraint::Transfer && Each.mentions(Term::Parameter))
      return;
    if (Each.Pointer.Root == Term::Parameter)
      Each.Pointer = {Term::Unseen};
    if (Each.mentions(Term::Parameter))
      Each.Kind = Constraint::Escape;
    if (IsGeneral)
      Flows.add(Each);
  }

  bool handsOutSeveralKinds() const {
    Terms Given = Result.Result;
    for (const Constraint &Each : Result.Constraints)
      if (Each.Kind == Constraint::Store)
        Given.add(Each.Pointer);
    const Source *First = nullptr;
    for (const Term Each : Given)
      if (Each.Root == Term::Block && Each.Depth == 0) {
        if (First && !First->isLike(Flows.source(Each)))
          return true;
        First = &Flows.source(Each);
      }
    return false;
  }

  void runBlocks() {
    IsStale = false;
    WasRead.reset();
    Made.clear();
    Queries.clear();
    llvm::BitVector IsReached(Code.Blocks.size());
    IsReached.set(0);
    for (Current = 0; Current < Code.Blocks.size(); ++Current) {
      // A block that only a later one jumps to is taken to be reached.
      if (!IsReached.test(Current) && !IsJumpedBackTo.contains(Current))
        continue;
      const ir::Block &Block = Code.Blocks[Current];
      for (const Instruction &I : Block.Instructions)
        if (Value Defined = execute(I); I.Dest != ir::NoRegister)
          Registers[I.Dest] = std::move(Defined);
      const Instruction &Last = Block.Instructions.back();
      const auto Reach = [&](ir::BlockId Next) {
        IsStale |= Next < Current && !IsReached.test(Next) && IsJumpedBackTo.insert(Next).second;
        IsReached.set(Next);
      };
      if (Last.Op == Opcode::Jump)
        Reach(Last.Target);
      if (Last.Op != Opcode::Branch)
        continue;
      const std::optional<int64_t> Condition = read(Last.Operands[0]).Number;
      if (Condition != 0)
        Reach(Last.Target);
      if (Condition.value_or(0) == 0)
        Reach(Last.Otherwise);
    }
  }

  /// Where an aggregate result goes counts as one more parameter.
  Term resultAddress() const {
    return {Term::Parameter, 0, false, static_cast<uint32_t>(Code.Parameters.size())};
  }

  Value read(Operand Source) const {
    const auto Id = static_cast<uint32_t>(Source.Number);
    switch (Source.Kind) {
    case Operand::Constant:
    case Operand::ByteCount:
    case Operand::SizeOfPointer:
      return {{}, Source.Number};
    case Operand::Temporary:
      return Registers[Id];
    case Operand::LocalAddress:
      return {Term{Term::Local, 0, false, Id}};
    case Operand::GlobalAddress:
      return {Term{Term::Global, 0, false, Function.Home->Variables[Id]}, std::nullopt, true, true};
    case Operand::ResultAddress:
      return {resultAddress()};
    default:
      return {};
    }
  }

  Terms load(const Terms &Address) {
    Terms Loaded;
    for (const Term Each : Address)
      if (Each.Root == Term::Local) {
        WasRead.set(Each.Id);
        Loaded.add(Locals[Each.Id]);
      } else {
        Loaded.add(loadedFrom(Each));
      }
    return Loaded;
  }

  /// Outside this function, the address of one of its variables is just some other memory.
  static Term exported(Term Pointer) {
    return Pointer.Root == Term::Local ? Term{Term::Unseen} : Pointer;
  }

  void store(const Terms &Address, const Terms &Stored) {
    for (const Term Into : Address)
      if (Into.Root == Term::Local)
        IsStale |= Locals[Into.Id].add(Stored) && WasRead.test(Into.Id);
      else if (Into.isUnknown())
        use(Constraint::Escape, Stored);
      else
        for (const Term Each : Stored)
          Made.push_back({Constraint::Store, exported(Each), Into.withoutOffset()});
  }

  /// A store through an address that this function has spelled.
  void set(const Terms &Address, const Terms &Stored) {
    for (const Term Into : Address)
      if (Into.Root == Term::Field && Into.Depth == 0)
        for (const Term Each : Stored) {
          (Each.Root == Term::Parameter ? All.SetFromParameter : All.SetInPlace).insert(Into.Id);
          if (InVariable.contains(Into.Id))
            All.SetInVariable.insert(Into.Id);
        }
    store(Address, Stored);
  }

  void transfer(const Terms &To, const Terms &From) {
    const auto IsTraced = [](Term Each) { return Each.Root != Term::Local && !Each.isUnknown(); };
    for (const Term Destination : llvm::make_filter_range(To, IsTraced))
      for (const Term Source : llvm::make_filter_range(From, IsTraced))
        Made.push_back({Constraint::Transfer, Source.withoutOffset(), Destination.withoutOffset()});
  }

  bool crossesSides(const Instruction &Call, const model::Effect &Copy) const {
    constexpr int64_t HostToDevice = 1, DeviceToHost = 2;
    if (Copy.Kind.Kind != Slot::Argument)
      return Copy.ToSide != Copy.FromSide;
    const std::optional<int64_t> Kind = argument(Call, Copy.Kind.Number).Number;
    return Kind == HostToDevice || Kind == DeviceToHost;
  }

  void use(Constraint::KindType Kind, const Terms &Pointer, llvm::StringRef Family = {}) {
    for (const Term Each : Pointer)
      if (Each.Root != Term::Local && (Kind != Constraint::Escape || !Each.isUnknown()))
        Made.push_back({Kind, Each.withoutOffset(), {}, Family});
  }

  /// Code that is out of sight gets the pointer, and with the address of one, that too.
  void escape(const Terms &Pointer) {
    use(Constraint::Escape, Pointer);
    for (const Term Each : Pointer)
      if (Each.Depth == 0 && Each.Root != Term::Block && Each.Root != Term::Parameter)
        use(Constraint::Escape, load(Each));
  }

  static Value displaced(const Terms &Base, bool HasOffset = true) {
    Value Moved;
    for (const Term Each : Base)
      Moved.Pointer.add(Each.withOffset(HasOffset));
    return Moved;
  }

  void ask(const Instruction &I, const Terms &Pointer, const Value &Address = {}) {
    if (!IsGeneral || Function.isSystem() || Pointer.empty())
      return;
    Query Asked{&Function, &I, {}, Address.IsScalar, Address.IsOwn};
    for (Term Each : Pointer) {
      if (Each.Root == Term::Parameter && Each.Depth == 0 && Each.Id != 0 &&
          gathersArguments(Function)) {
        Each = loadedFrom(Flows.parameter(Function, Each.Id)).withOffset(Each.HasOffset);
        Asked.IsArgument = true;
      }
      if (Each.Root <= Term::Parameter)
        return;
      Asked.Pointer.add(Each);
    }
    Queries.push_back(std::move(Asked));
  }

  void noteMember(uint32_t Field, Term Object) {
    if (Object.Root == Term::Parameter && Object.Depth == 0 && !Object.HasOffset &&
        (Function.Traits & link::Releases) != 0 &&
        !llvm::is_contained(Result.Members, std::pair(Field, Object.Id)))
      Result.Members.emplace_back(Field, Object.Id);
  }

  Value member(const Instruction &I) {
    const Value Object = read(I.Operands[0]);
    if (I.Text == 0) {
      Value Part = displaced(Object.Pointer, I.Size != 0);
      Part.IsThis = Object.IsThis;
      return Part;
    }
    const Term Field = Flows.field(Function.string(I.Text));
    if (Code.VirtualSlot != 0 && IsGeneral)
      if (auto &Users = All.VirtualUsers[Field.Id]; Users.empty() || Users.back() != &Function)
        Users.push_back(&Function);
    if (Object.Pointer.has(Term::Local) || llvm::is_contained(Object.Pointer, resultAddress()) ||
        llvm::is_contained(Object.Pointer, resultAddress().withOffset()))
      InVariable.insert(Field.Id);
    for (const Term Whole : Object.Pointer)
      noteMember(Field.Id, Whole);
    return {Field, std::nullopt, true, Object.IsThis};
  }

  Value loadValue(const Instruction &I) {
    const Operand From = I.Operands[0];
    const bool IsParameter =
        From.Kind == Operand::LocalAddress && static_cast<size_t>(From.Number) < Arguments.size();
    Value Loaded{{}, IsParameter ? Arguments[From.Number] : std::nullopt};
    if (I.has(Instruction::Pointer)) {
      const Value Address = read(From);
      Loaded.Pointer = load(Address.Pointer);
      Loaded.IsThis = IsParameter && From.Number == 0 && Code.has(ir::Function::Method);
      ask(I, Loaded.Pointer, Address);
    }
    return Loaded;
  }

  Value compute(const Instruction &I) {
    const Value Left = read(I.Operands[0]), Right = read(I.Operands[1]);
    if (Left.Number && Right.Number)
      return {{}, fold(I.Operation, *Left.Number, *Right.Number)};
    // A CUdeviceptr is an integer, and any pointer may be rounded as one.
    if (I.Operation == ir::Operator::Add || I.Operation == ir::Operator::And)
      return displaced(Left.Pointer.empty() ? Right.Pointer : Left.Pointer);
    return I.Operation == ir::Operator::Subtract && Right.Pointer.empty() ? displaced(Left.Pointer)
                                                                          : Value();
  }

  Value execute(const Instruction &I) {
    switch (I.Op) {
    case Opcode::Move: {
      // The arms of a conditional move their values into one register.
      Value Moved{read(I.Operands[0]).Pointer};
      if (const Value &Other = Registers[I.Dest]; Other.MovedIn && *Other.MovedIn < Current)
        Moved.Pointer.add(Other.Pointer);
      Moved.MovedIn = Current;
      return Moved;
    }
    case Opcode::Field:
      return member(I);
    case Opcode::Index:
      return displaced(read(I.Operands[0]).Pointer);
    case Opcode::Binary:
      return compute(I);
    case Opcode::Narrow:
      return {{}, I.Size >= 4 ? read(I.Operands[0]).Number : std::nullopt};
    case Opcode::Load:
      return loadValue(I);
    case Opcode::Store:
      if (I.has(Instruction::Pointer))
        set(read(I.Operands[0]).Pointer, read(I.Operands[1]).Pointer);
      return {};
    case Opcode::Copy:
      store(read(I.Operands[0]).Pointer, load(read(I.Operands[1]).Pointer));
      return {};
    case Opcode::Havoc:
      for (const Operand Named : I.Operands)
        if (Named.Kind != Operand::Temporary)
          store(read(Named).Pointer, Term{Term::Outside});
      for (const Operand Named : I.Operands)
        escape(read(Named).Pointer);
      return {};
    case Opcode::Call: {
      const Terms Returned = call(I);
      ask(I, Returned);
      return {Returned};
    }
    case Opcode::Return:
      for (const Term Each : read(I.Operands[0]).Pointer)
        Result.Result.add(exported(Each));
      return {};
    default:
      return {};
    }
  }

  Value argument(const Instruction &Call, int64_t Index) const {
    const auto Position = static_cast<size_t>(ir::FirstArgument + Index);
    return Position < Call.Operands.size() ? read(Call.Operands[Position]) : Value();
  }

  Terms call(const Instruction &I) {
    const llvm::SmallVector<const Routine *, 1> Targets = All.Linked.targetsOf(Function, I);
    if (Targets.empty() || Targets.size() > limits::VirtualTargets)
      return callUnknown(I);
    Terms Returned;
    for (const Routine *Callee : Targets)
      if (Callee->Intrinsic)
        Returned.add(callIntrinsic(I, *Callee, *Callee->Intrinsic));
      else if (Callee->Model)
        Returned.add(callModel(I, *Callee, *Callee->Model));
      else
        Returned.add(Callee->isInterpreted() ? callVisible(I, *Callee) : callUnknown(I));
    return Returned;
  }

  void forgetOutputs(const Instruction &I, llvm::function_ref<bool(int64_t)> IsKnown) {
    for (const auto &[Index, Passed] : llvm::enumerate(Code.Calls[I.Size].Arguments))
      if (Passed.has(ir::Argument::PointsToPointer) && !Passed.has(ir::Argument::ReadOnly) &&
          !IsKnown(static_cast<int64_t>(Index)))
        store(argument(I, static_cast<int64_t>(Index)).Pointer, Term{Term::Unseen});
  }

  Terms callUnknown(const Instruction &I) {
    forgetOutputs(I, [](int64_t) { return false; });
    for (const Operand Given : llvm::drop_begin(I.Operands, ir::FirstArgument))
      escape(read(Given).Pointer);
    // It may fill a container of pointers.
    for (const auto &[Index, Passed] : llvm::enumerate(Code.Calls[I.Size].Arguments))
      if (Passed.has(ir::Argument::PointsToRecord) && Passed.has(ir::Argument::HoldsPointers) &&
          !Passed.has(ir::Argument::ReadOnly) && !Function.isSystem())
        for (const Term Each : argument(I, static_cast<int64_t>(Index)).Pointer)
          if (Each.Depth == 0 && Each.Root != Term::Parameter)
            store(Each, Term{Term::Unseen});
    store(read(I.Operands[1]).Pointer, Term{Term::Unseen});
    const Routine *Callee = All.Linked.calleeOf(Function, I);
    return !Callee || Callee->has(ir::Function::ReturnsPointers) ? Term{Term::Unseen} : Terms();
  }

  Terms callIntrinsic(const Instruction &I, const Routine &Callee, ir::Intrinsic Which) {
    All.AsksForPageableAccess |= Which == ir::Intrinsic::PageableAccess;
    if (Which == ir::Intrinsic::Doubt && !Function.isSystem())
      return Term{Term::Outside};
    if (Which != ir::Intrinsic::Storage && Which != ir::Intrinsic::Keep)
      return {};
    const bool OnDevice = argument(I, 1).Number == static_cast<int64_t>(ir::Tag::Device);
    return Flows.allocate({&Function, &I, nullptr, &Callee,
                           OnDevice ? model::Space::Device : model::Space::Host,
                           link::ContainerFamily, std::nullopt, std::nullopt, std::nullopt});
  }

  Term allocate(const Instruction &I, const Routine &Callee, const model::Effect &E) {
    constexpr int64_t MappedFlag = 2, WriteCombinedFlag = 4;
    if (E.Pool || E.Space == model::Space::Unknown || E.Space > model::Space::Array)
      return {Term::Unseen};
    const auto Number = [&](const Slot &From) -> std::optional<int64_t> {
      if (From.Kind == Slot::Constant)
        return From.Number;
      return From.Kind == Slot::Argument ? argument(I, From.Number).Number : std::nullopt;
    };
    Source Made{&Function, &I,           nullptr,      &Callee,     E.Space,
                E.Family,  std::nullopt, std::nullopt, std::nullopt};
    if (E.To.Kind == Slot::Pointee)
      Made.Receiver = E.To.Number;
    if (E.Bytes.Kind == Slot::Argument && !E.Count) {
      Made.Size = E.Bytes.Number;
      Made.Bytes = IsGeneral ? Number(E.Bytes) : std::nullopt;
    }
    if (E.Space == model::Space::Mapped || (E.Space == model::Space::Pinned && E.Flags)) {
      const int64_t Flags = E.Flags ? Number(E.Flags).value_or(MappedFlag) : MappedFlag;
      Made.Space = model::Space::Pinned;
      Made.IsMapped = (Flags & MappedFlag) != 0 || E.Space == model::Space::Mapped;
      Made.IsWriteCombined = (Flags & WriteCombinedFlag) != 0;
    }
    return Flows.allocate(Made);
  }

  Terms callModel(const Instruction &I, const Routine &Callee, const model::CallModel &Model) {
    Terms Returned;
    bool HasResult = false;
    llvm::SmallVector<int64_t, 2> Written;
    const auto Read = [&](const Slot &From) {
      const Terms Given = From.Kind == Slot::Argument || From.Kind == Slot::Pointee
                              ? argument(I, From.Number).Pointer
                              : Terms();
      return From.Kind == Slot::Pointee ? load(Given) : Given;
    };
    const auto Write = [&](const Slot &To, const Terms &Stored) {
      if (To.Kind == Slot::Result) {
        Returned.add(Stored);
        HasResult = true;
      } else if (To.Kind == Slot::Pointee) {
        set(argument(I, To.Number).Pointer, Stored);
        Written.push_back(To.Number);
      }
    };
    for (const model::Effect &E : Model.Effects)
      if (E.Action == Verb::Allocate) {
        Write(E.To, allocate(I, Callee, E));
      } else if (E.Action == Verb::Alias) {
        Write(E.To, Read(E.Pointer));
      } else if (E.Action == Verb::Release) {
        use(Constraint::Release, Read(E.Pointer), E.Family);
      } else if (E.Action == Verb::Retain || E.Action == Verb::Thread ||
                 E.Action == Verb::Callback || (E.Action == Verb::Escape && !E.Borrowed)) {
        escape(Read(E.Pointer));
      } else if (E.Action == Verb::Register) {
        use(Constraint::Register, Read(E.Pointer));
      } else if (E.Action == Verb::DeviceAddress) {
        use(Constraint::Map, Read(E.Pointer));
      } else if (E.Action == Verb::Copy || E.Action == Verb::Fill || E.Action == Verb::Launch) {
        if (E.Action == Verb::Copy && crossesSides(I, E))
          transfer(Read(E.To), Read(E.From));
        // These only read their pointers, or clear them. A copy's destination is not among them.
        for (const Slot &Input : {E.From, E.Pointer})
          if (Input.Kind == Slot::Argument)
            Written.push_back(Input.Number);
      } else if (E.To.Kind == Slot::Pointee) {
        Write(E.To, Term{Term::Unseen});
      }
    for (const model::Effect &E : Model.Effects)
      if (E.Action == Verb::Release && E.Pointer.Kind == Slot::Argument)
        Written.push_back(E.Pointer.Number);
    forgetOutputs(I, [&](int64_t Index) { return llvm::is_contained(Written, Index); });
    if (!HasResult && Callee.has(ir::Function::ReturnsPointers))
      Returned.add(Term{Term::Unseen});
    return Returned;
  }

  /// A term of the callee's as this function names it.
  Terms substitute(Term Theirs, const Instruction &Call, const Routine &Callee, bool IsHandedOut) {
    if (Theirs.Root == Term::Block && Theirs.Depth == 0 && IsHandedOut)
      return Flows.wrap(Theirs, Function, Call);
    if (Theirs.Root != Term::Parameter)
      return Theirs;
    Terms Ours = Theirs.Id == Callee.Code->Parameters.size() ? read(Call.Operands[1]).Pointer
                                                             : argument(Call, Theirs.Id).Pointer;
    for (unsigned Level = 0; Level < Theirs.Depth; ++Level)
      Ours = load(Ours);
    return Theirs.HasOffset ? displaced(Ours).Pointer : Ours;
  }

  Terms callVisible(const Instruction &I, const Routine &Callee) {
    Constants Given;
    for (size_t Index = 0; Index < Callee.Code->Parameters.size(); ++Index)
      Given.push_back(argument(I, static_cast<int64_t>(Index)).Number);
    for (uint32_t Index = 1; gathersArguments(Callee) && Index < Given.size(); ++Index)
      store(Flows.parameter(Callee, Index), argument(I, Index).Pointer);
    const Summary *Effects = All.find(Callee, Given);
    if (!Effects)
      return callUnknown(I);
    for (const Constraint &Each : Effects->Constraints) {
      const bool IsStore = Each.Kind == Constraint::Store;
      const Terms Pointer = substitute(Each.Pointer, I, Callee, IsStore);
      if (IsStore && Each.Address.Root == Term::Parameter)
        set(substitute(Each.Address, I, Callee, true), Pointer);
      else if (IsStore)
        store(substitute(Each.Address, I, Callee, true), Pointer);
      else if (Each.Kind == Constraint::Transfer)
        transfer(substitute(Each.Address, I, Callee, false), Pointer);
      else
        use(Each.Kind, Pointer, Each.Family);
    }
    for (const auto &[Field, Parameter] : Effects->Members)
      for (const Term Object : argument(I, Parameter).Pointer)
        noteMember(Field, Object);
    Terms Returned;
    for (const Term Each : Effects->Result)
      Returned.add(substitute(Each, I, Callee, true));
    return Returned;
  }

  const Routine &Function;
  const ir::Function &Code;
  Summaries &All;
  Graph &Flows;
  const bool IsGeneral;
  Constants Arguments;
  std::vector<Terms> Locals;
  llvm::BitVector WasRead; ///< For each local, in this pass.
  bool IsStale = false;    ///< Something has grown after this pass had used it.
  llvm::DenseSet<ir::BlockId> IsJumpedBackTo;
  llvm::DenseSet<uint32_t> InVariable; ///< The fields that it names in objects on its own stack.
  std::vector<Value> Registers;
  ir::BlockId Current = 0;
  std::vector<Constraint> Made;
  std::vector<Query> Queries;
  Summary Result;
};

} // namespace

Summary summarise(const Routine &Function, const Constants &Arguments, Summaries &All) {
  return Transfer(Function, Arguments, All).run();
}

} // namespace memspace::flow
