#include "Flow/Transfer.h"
#include "IR/Fold.h"
#include "IR/Limits.h"

namespace memspace::flow {

using ir::Instruction;
using ir::Opcode;
using ir::Operand;
using link::Routine;

Transfer::Transfer(const Routine &Function, const Constants &Arguments, Summaries &All)
    : Function(Function), Code(*Function.Code), All(All), Flows(All.Flows),
      IsGeneral(Arguments.empty()), Arguments(Arguments), Locals(Code.Locals.size()),
      WasRead(Code.Locals.size()), Registers(Code.Registers) {
  for (uint32_t Index = 0; Index < Code.Parameters.size(); ++Index)
    Locals[Index].add(Term{Term::Parameter, 0, false, Index});
  this->Arguments.resize(Code.Parameters.size());
  if (!IsGeneral)
    forgetChangedArguments();
}

Summary Transfer::run() && {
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
  llvm::append_range(All.MemberReleases, MemberReleases);
  reportCopies();
  llvm::erase_if(Result.Objects, [&](const NamedObject &Each) {
    return Each.Pointer.Root == Term::Block && !llvm::is_contained(Result.Result, Each.Pointer) &&
           llvm::none_of(Result.Constraints,
                         [&](const Constraint &Kept) { return Kept.Pointer == Each.Pointer; });
  });
  Result.HandsOutSeveralKinds = handsOutSeveralKinds();
  return std::move(Result);
}

void Transfer::forgetChangedArguments() {
  for (const ir::Block &Block : Code.Blocks)
    for (const Instruction &I : Block.Instructions)
      for (const Operand Used : I.Operands)
        if (Used.Kind == Operand::LocalAddress && I.Op != Opcode::Load && I.Op != Opcode::Kill &&
            static_cast<size_t>(Used.Number) < Arguments.size())
          Arguments[Used.Number].reset();
}

void Transfer::keep(Constraint Each) {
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

bool Transfer::handsOutSeveralKinds() const {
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

void Transfer::runBlocks() {
  IsStale = false;
  WasRead.reset();
  Made.clear();
  Queries.clear();
  MemberReleases.clear();
  Copied.clear();
  Result.Touched = {};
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
Term Transfer::resultAddress() const {
  return {Term::Parameter, 0, false, static_cast<uint32_t>(Code.Parameters.size())};
}

Transfer::Value Transfer::read(Operand Source) const {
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

Terms Transfer::load(const Terms &Address) {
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
Term Transfer::exported(Term Pointer) {
  return Pointer.Root == Term::Local ? Term{Term::Unseen} : Pointer;
}

void Transfer::store(const Terms &Address, const Terms &Stored) {
  for (const Term Into : Address)
    if (Into.Root == Term::Local)
      IsStale |= Locals[Into.Id].add(Stored) && WasRead.test(Into.Id);
    else if (Into.isUnknown())
      use(Constraint::Escape, Stored);
    else
      for (const Term Each : Stored) {
        const bool IsNew =
            Each.Root == Term::Block && Each.Depth == 0 && Flows.source(Each).isGpuBlock();
        Result.Touched.add(Into, IsNew ? Footprint::Allocates : Footprint::Sets);
        Made.push_back({Constraint::Store, exported(Each), Into.withoutOffset()});
      }
}

/// A store through an address that this function has spelled.
void Transfer::set(const Terms &Address, const Terms &Stored, bool IsInVariable) {
  for (const Term Into : Address)
    if (Into.Root == Term::Field && Into.Depth == 0)
      for (const Term Each : Stored) {
        (Each.Root == Term::Parameter ? All.SetFromParameter : All.SetInPlace).insert(Into.Id);
        if (IsInVariable)
          All.SetInVariable.insert(Into.Id);
      }
  store(Address, Stored);
}

/// Notes a use of the places from which the pointer may have been loaded.
void Transfer::touch(const Terms &Pointer, Footprint::Use How) {
  for (const Term Each : Pointer)
    if (Each.Depth == 1)
      Result.Touched.add({Each.Root, 0, false, Each.Id}, How);
}

void Transfer::transfer(const Terms &To, const Terms &From) {
  touch(To, Footprint::Copies);
  touch(From, Footprint::Copies);
  const auto IsTraced = [](Term Each) { return Each.Root != Term::Local && !Each.isUnknown(); };
  for (const Term Destination : llvm::make_filter_range(To, IsTraced))
    for (const Term Source : llvm::make_filter_range(From, IsTraced))
      Made.push_back({Constraint::Transfer, Source.withoutOffset(), Destination.withoutOffset()});
}

void Transfer::use(Constraint::KindType Kind, const Terms &Pointer, llvm::StringRef Family) {
  if (Kind == Constraint::Release)
    touch(Pointer, Footprint::Releases);
  for (const Term Each : Pointer)
    if (Each.Root != Term::Local && (Kind != Constraint::Escape || !Each.isUnknown()))
      Made.push_back({Kind, Each.withoutOffset(), {}, Family});
}

/// Code that is out of sight gets the pointer, and with the address of one, that too.
void Transfer::escape(const Terms &Pointer) {
  use(Constraint::Escape, Pointer);
  for (const Term Each : Pointer)
    if (Each.Depth == 0 && Each.Root != Term::Block && Each.Root != Term::Parameter)
      use(Constraint::Escape, load(Each));
}

Transfer::Value Transfer::displaced(const Terms &Base, bool HasOffset) {
  Value Moved;
  for (const Term Each : Base)
    Moved.Pointer.add(Each.withOffset(HasOffset));
  return Moved;
}

void Transfer::ask(const Instruction &I, const Terms &Pointer, const Value &Address) {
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

void Transfer::noteObject(llvm::StringRef Class, Term Pointer) {
  const bool IsGivenOrNew = Pointer.Root == Term::Parameter
                                ? Pointer.Depth <= 1 && Pointer.Id < Code.Parameters.size()
                                : Pointer.Root == Term::Block && Pointer.Depth == 0;
  if (IsGivenOrNew && !Pointer.HasOffset &&
      !llvm::is_contained(Result.Objects, NamedObject{Class, Pointer}))
    Result.Objects.push_back({Class, Pointer});
}

Transfer::Value Transfer::member(const Instruction &I) {
  const Value Object = read(I.Operands[0]);
  if (I.Text == 0) {
    Value Part = displaced(Object.Pointer, I.Size != 0);
    Part.IsThis = Object.IsThis;
    Part.IsInVariable = Object.IsInVariable;
    return Part;
  }
  const Term Field = Flows.field(Function.string(I.Text));
  if (Code.VirtualSlot != 0 && IsGeneral)
    if (auto &Users = All.VirtualUsers[Field.Id]; Users.empty() || Users.back() != &Function)
      Users.push_back(&Function);
  const bool IsInVariable = Object.Pointer.has(Term::Local) ||
                            llvm::is_contained(Object.Pointer, resultAddress()) ||
                            llvm::is_contained(Object.Pointer, resultAddress().withOffset());
  for (const Term Whole : Object.Pointer)
    noteObject(Flows.ownerOf(Field), Whole);
  return {Field, std::nullopt, true, Object.IsThis, false, IsInVariable};
}

Transfer::Value Transfer::loadValue(const Instruction &I) {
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

void Transfer::copy(const Instruction &I) {
  const Terms To = read(I.Operands[0]).Pointer, From = read(I.Operands[1]).Pointer;
  // The front end spells out the pointers that an implicit copy of an owner duplicates.
  if (To.size() == 1 && To.has(Term::Field) && To.begin()->Depth == 0 && llvm::equal(To, From) &&
      I.Size == sizeof(uint64_t))
    Copied.emplace_back(To.begin()->Id, &I);
  else
    store(To, load(From));
}

void Transfer::reportCopies() {
  for (const auto &[Field, At] : Copied)
    if (Function.isSystem() && !llvm::is_contained(Result.Copied, Field))
      Result.Copied.push_back(Field);
    // `next = old; old.data = nullptr;` moves it by hand.
    else if (!Function.isSystem() &&
             !Result.Touched.has({Term::Field, 0, false, Field}, Footprint::Clears))
      All.ImplicitCopies.try_emplace(Field, link::Site{&Function, At});
}

Transfer::Value Transfer::compute(const Instruction &I) {
  const Value Left = read(I.Operands[0]), Right = read(I.Operands[1]);
  if (Left.Number && Right.Number)
    return {{}, ir::fold(I.Operation, *Left.Number, *Right.Number, I.has(Instruction::Unsigned))};
  // A CUdeviceptr is an integer, and any pointer may be rounded as one.
  if (I.Operation == ir::Operator::Add || I.Operation == ir::Operator::And)
    return displaced(Left.Pointer.empty() ? Right.Pointer : Left.Pointer);
  return I.Operation == ir::Operator::Subtract && Right.Pointer.empty() ? displaced(Left.Pointer)
                                                                        : Value();
}

void Transfer::noteHostAccess(const Terms &Address) {
  if (!IsGeneral || Function.isSystem() || Code.has(ir::Function::HostAndDevice))
    return;
  for (const Term Each : Address)
    if (Each.Root == Term::Field && Each.Depth == 1)
      All.HostUsers[Each.Id].insert(Function.Name);
}

Transfer::Value Transfer::execute(const Instruction &I) {
  if (I.Op == Opcode::Load || I.Op == Opcode::Store)
    noteHostAccess(read(I.Operands[0]).Pointer);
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
  case Opcode::Index: {
    const Value Array = read(I.Operands[0]);
    Value Element = displaced(Array.Pointer);
    Element.IsInVariable = Array.IsInVariable;
    return Element;
  }
  case Opcode::Binary:
    return compute(I);
  case Opcode::Narrow:
    return {{}, I.Size >= 4 ? read(I.Operands[0]).Number : std::nullopt};
  case Opcode::Load:
    return loadValue(I);
  case Opcode::Store:
    if (I.has(Instruction::Pointer)) {
      const Value Address = read(I.Operands[0]), Stored = read(I.Operands[1]);
      set(Address.Pointer, Stored.Pointer, Address.IsInVariable);
      if (Stored.Pointer.empty())
        for (const Term Place : Address.Pointer)
          Result.Touched.add(Place, Footprint::Clears);
    }
    return {};
  case Opcode::Copy:
    copy(I);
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
    ask(I, Returned, {});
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

} // namespace memspace::flow
