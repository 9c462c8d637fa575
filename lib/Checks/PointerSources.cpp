#include "Checks/PointerSources.h"
#include "Checks/CallChain.h"
#include "IR/Limits.h"
#include "Support/Paths.h"

namespace memspace::checks {

using namespace engine;
using ir::Opcode, ir::Operand;

std::optional<PointerCell> Term::pointee() const {
  if (Kind != Address && Kind != Contents)
    return std::nullopt;
  PointerCell Target = Of;
  Target.Depth += Kind == Contents ? 1 : 0;
  return Target;
}

PointerSources::PointerSources(const Program &Linked) : Linked(Linked) {
  for (const Routine &Function : Linked.Routines)
    if (Function.isInterpreted() && !Function.isSystem())
      forEachInstruction(Function,
                         [&](ir::BlockId, const ir::Instruction &I, llvm::ArrayRef<Term> Operands) {
                           record(Function, I, Operands);
                         });
}

static Term evaluate(const Routine &In, const ir::Instruction &I, llvm::ArrayRef<Term> Operands) {
  if (I.Op == Opcode::Call)
    return {Term::Result, {}, &I};
  if (I.Op == Opcode::Move)
    return Operands[0];
  if (I.Op == Opcode::Field && I.Text != 0)
    return {Term::Address, {PointerCell::Field, 0, 0, In.string(I.Text)}};
  if (I.Op == Opcode::Field || I.Op == Opcode::Index || I.Op == Opcode::Load)
    if (const std::optional<PointerCell> Target = Operands[0].pointee())
      return {I.Op == Opcode::Load ? Term::Contents : Term::Address, *Target};
  return {};
}

void forEachInstruction(
    const Routine &Function,
    llvm::function_ref<void(ir::BlockId, const ir::Instruction &, llvm::ArrayRef<Term>)> Visit) {
  std::vector<Term> Registers(Function.Code->Registers);
  auto Read = [&](Operand Given) -> Term {
    const auto Number = static_cast<uint32_t>(Given.Number);
    switch (Given.Kind) {
    case Operand::Temporary:
      return Registers[Number];
    case Operand::LocalAddress:
      return {Term::Address, {PointerCell::Local, Function.Index, Number, {}}};
    case Operand::GlobalAddress:
      return {Term::Address, {PointerCell::Global, Function.Home->Variables[Number], 0, {}}};
    case Operand::Undefined:
      return {Term::Null};
    default:
      return {Given.Kind == Operand::Constant && Given.Number == 0 ? Term::Null : Term::Unknown};
    }
  };
  for (const auto &[Id, Block] : llvm::enumerate(Function.Code->Blocks)) {
    for (const ir::Instruction &I : Block.Instructions) {
      const auto Operands = llvm::to_vector(llvm::map_range(I.Operands, Read));
      Visit(static_cast<ir::BlockId>(Id), I, Operands);
      if (I.Dest != ir::NoRegister)
        Registers[I.Dest] = evaluate(Function, I, Operands);
    }
    // The arms of a conditional move their values into one register.
    for (const ir::Instruction &I : Block.Instructions)
      if (I.Op == Opcode::Move)
        Registers[I.Dest] = {};
  }
}

static auto spellingOf(const Routine &In, const ir::Instruction &Call) {
  const ir::Place At = In.Code->Calls[Call.Size].Editable;
  return std::tuple(In.Home, At.File, At.Line, At.Column);
}

void PointerSources::record(const Routine &In, const ir::Instruction &I,
                            llvm::ArrayRef<Term> Operands) {
  auto Add = [&](const Term &Address, const Write &Added) {
    if (const std::optional<PointerCell> Target = Address.pointee())
      Writes[*Target].push_back(Added);
  };
  // Once its address is stored or returned, anything may be put in a cell.
  const Write Escape{&In, &I};
  if (I.Op == Opcode::Store && I.has(ir::Instruction::Pointer)) {
    Add(Operands[0], {&In, &I, Operands[1]});
    Add(Operands[1], Escape);
  } else if (I.Op == Opcode::Return) {
    Returns[&In].push_back({&In, &I, Operands[0]});
    Add(Operands[0], Escape);
  } else if (I.Op == Opcode::Copy) {
    Add(Operands[0], Escape);
  } else if (I.Op == Opcode::Havoc || (I.Op == Opcode::Move && Operands[0].Kind == Term::Address)) {
    for (const Term &Each : Operands)
      Add(Each, Escape);
  } else if (I.Op == Opcode::Call) {
    const llvm::ArrayRef<Term> Given = Operands.drop_front(ir::FirstArgument);
    const std::vector<ir::Argument> &Spelled = In.Code->Calls[I.Size].Arguments;
    for (unsigned Position = 0; Position < Given.size(); ++Position)
      if (Position >= Spelled.size() || !Spelled[Position].has(ir::Argument::ReadOnly))
        Add(Given[Position], {&In, &I, {}, Position});
    if (Given.size() == 1)
      SoleArguments[spellingOf(In, I)].push_back({&In, &I, Given.front()});
  }
}

std::pair<llvm::StringRef, llvm::StringRef> splitName(llvm::StringRef Qualified) {
  auto Last = [](llvm::StringRef Name) { return Name.substr(Name.rfind(':') + 1); };
  const llvm::StringRef Name = Last(Qualified);
  const llvm::StringRef Class = Qualified.drop_back(Name.size()).rtrim(':');
  return {Last(Class.take_until([](char C) { return C == '<'; })), Name};
}

static Location placeOf(const Routine &Function) {
  return locationOf(*Function.Home, Function.Code->Where);
}

Carrier carrierOf(const Program &Linked, const PointerCell &Held) {
  if (Held.Kind == PointerCell::Local) {
    const Routine &In = Linked.Routines[Held.Owner];
    return {Carrier::Local, In.string(In.Code->Locals[Held.Index].Name).str(), "", placeOf(In)};
  }
  if (Held.Kind == PointerCell::Global) {
    const auto [Home, Global] = Linked.Variables[Held.Owner];
    return {Carrier::Shared, splitName(Home->Module->string(Global->Name)).second.str(), "", {}};
  }
  const auto [Class, Name] = splitName(Held.Name);
  return {Carrier::Shared, Name.str(), Class.str(), {}};
}

class PointerSources::Slice {
public:
  Slice(const PointerSources &Index, const Site &Release, llvm::StringRef Family,
        std::set<PointerCell> &Seen)
      : Index(Index), Release(Release), Family(Family), Seen(Seen) {}

  EditEvidence run() {
    if (Release.At->Op == Opcode::Call)
      if (const auto Calls = Index.SoleArguments.find(spellingOf(*Release.In, *Release.At));
          Calls != Index.SoleArguments.end())
        for (const Write &Each : Calls->second)
          follow(*Each.In, Each.Value);
    while (!Pending.empty() && Result.Worst == EditEvidence::None) {
      const auto [Target, Each] = Pending.pop_back_val();
      visit(Target, *Each);
    }
    if (!IsAllocated)
      doubt(EditEvidence::Untraced);
    return Result.Worst == EditEvidence::None ? Result : EditEvidence{Result.Worst, {}, {}};
  }

private:
  void doubt(EditEvidence::Doubt Why) { Result.Worst = std::max(Result.Worst, Why); }

  void follow(const Routine &In, const Term &Value) {
    if (Value.Kind == Term::Result)
      return enter(In, *Value.Call, std::nullopt);
    if (Value.Kind != Term::Contents) {
      if (Value.Kind != Term::Null)
        doubt(EditEvidence::Untraced);
      return;
    }
    const PointerCell &Source = Value.Of;
    if (Source.Kind == PointerCell::Local &&
        Source.Index < Index.Linked.Routines[Source.Owner].Code->Parameters.size())
      doubt(EditEvidence::FromCaller);
    else if (Source.Depth > 1 || (Source.Depth == 1 && !isOwnArray(Source)))
      doubt(EditEvidence::Untraced);
    else
      add(Source);
  }

  /// Whether no other pointer is known to lead to the elements.
  bool isOwnArray(PointerCell Elements) const {
    Elements.Depth = 0;
    const auto Found = Index.Writes.find(Elements);
    return Found != Index.Writes.end() && Found->second.size() <= limits::WritesBehindFix &&
           llvm::all_of(Found->second, [&](const Write &Each) {
             if (Each.Value.Kind != Term::Result)
               return Each.Value.Kind == Term::Null;
             const Routine *Callee = Index.Linked.calleeOf(*Each.In, *Each.Value.Call);
             return Callee && Callee->effect(model::Verb::Allocate);
           });
  }

  void add(const PointerCell &Source) {
    if (!Seen.insert(Source).second)
      return;
    Result.Carriers.push_back(carrierOf(Index.Linked, Source));
    const auto Found = Index.Writes.find(Source);
    if (Found == Index.Writes.end())
      return;
    if (Found->second.size() > limits::WritesBehindFix)
      return doubt(EditEvidence::Untraced);
    for (const Write &Each : Found->second)
      Pending.emplace_back(Source, &Each);
  }

  /// Whether the release is offered to other files, which fill the cell themselves.
  bool isFilledByUser(const PointerCell &Target, const Write &Each) const {
    const Routine &Releaser = *Release.In;
    const std::string File = placeOf(Releaser).File;
    const bool IsOffered = isHeaderName(File) || (Target.Kind == PointerCell::Field &&
                                                  Releaser.Code->Symbol != 0 && !Releaser.isMain());
    const llvm::StringRef Class = Releaser.string(Releaser.Code->Class);
    return Target.Kind != PointerCell::Local && Each.Value.Kind != Term::Null && IsOffered &&
           placeOf(*Each.In).File != File &&
           (Class.empty() || Class != Each.In->string(Each.In->Code->Class));
  }

  void visit(const PointerCell &Target, const Write &Each) {
    if (isFilledByUser(Target, Each))
      doubt(EditEvidence::FromCaller);
    if (Each.Argument)
      return enter(*Each.In, *Each.At, Each.Argument);
    if (Each.Value.Kind != Term::Null)
      addStep(*Each.In, *Each.At);
    follow(*Each.In, Each.Value);
  }

  void addStep(const Routine &In, const ir::Instruction &At) {
    Result.Steps.push_back(locationOf(*In.Home, At.Where));
    // A macro that only checks the result of a call has no say in what is called.
    if (At.Op == Opcode::Call && In.Code->Calls[At.Size].Editable.Line != 0)
      return;
    llvm::append_range(Result.Steps, macrosOf(*In.Home, At));
    const Routine *Callee = Index.Linked.calleeOf(In, At);
    if (Callee && !Callee->has(ir::Function::Method) && !Callee->Name.contains("operator"))
      Result.Carriers.push_back(
          {Carrier::Function, splitName(Callee->Name).second.str(), "", /*Scope=*/{}});
  }

  /// Follows what a call returns, or else what it puts behind one of its arguments.
  void enter(const Routine &In, const ir::Instruction &Call, std::optional<unsigned> Argument) {
    const Routine *Callee = Index.Linked.calleeOf(In, Call);
    if (!Callee || Call.has(ir::Instruction::Virtual))
      return doubt(EditEvidence::Untraced);
    if (const model::Effect *Allocation = Callee->effect(model::Verb::Allocate)) {
      addStep(In, Call);
      IsAllocated = true;
      if (Allocation->Family != Family)
        doubt(EditEvidence::OtherAllocator);
      return;
    }
    if (Argument && Callee->effect(model::Verb::Release))
      return;
    if (!Callee->isInterpreted() || Callee->isSystem() ||
        (Argument && *Argument >= Callee->Code->Parameters.size()))
      return doubt(EditEvidence::Untraced);
    addStep(In, Call);
    if (Argument)
      add({PointerCell::Local, Callee->Index, *Argument, {}, 1});
    if (!Entered.emplace(Callee, Argument.has_value()).second)
      return;
    Result.Carriers.push_back(
        {Carrier::Function, splitName(Callee->Name).second.str(),
         Callee->has(ir::Function::Method) ? splitName(Callee->Name).first.str() : "",
         placeOf(*Callee)});
    if (const auto Found = Index.Returns.find(Callee); !Argument && Found != Index.Returns.end())
      for (const Write &Each : Found->second)
        Pending.emplace_back(PointerCell(), &Each);
  }

  const PointerSources &Index;
  const Site &Release;
  llvm::StringRef Family;
  std::set<PointerCell> &Seen;
  std::set<std::pair<const Routine *, bool>> Entered;
  llvm::SmallVector<std::pair<PointerCell, const Write *>> Pending;
  bool IsAllocated = false;
  EditEvidence Result;
};

EditEvidence PointerSources::trace(const Site &Release, llvm::StringRef Family,
                                   std::set<PointerCell> &Cells) const {
  return Slice(*this, Release, Family, Cells).run();
}

} // namespace memspace::checks
