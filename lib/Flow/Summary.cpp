#include "Flow/Summary.h"
#include "Flow/Transfer.h"
#include "IR/Limits.h"
#include "Model/Names.h"
#include "llvm/Support/SaveAndRestore.h"

namespace memspace::flow {

using link::Routine;

static bool runsOnHost(const Routine &Function) {
  return Function.isInterpreted() && !Function.has(ir::Function::Kernel) &&
         !Function.has(ir::Function::DeviceOnly);
}

/// Callees come before their callers, but in a cycle.
static std::vector<const Routine *> bottomUp(const link::Program &Linked,
                                             std::vector<bool> &IsAddressTaken) {
  std::vector<const Routine *> Order;
  std::vector<bool> IsSeen(Linked.Routines.size());
  std::vector<std::pair<const Routine *, bool>> Work;
  for (const Routine &Each : llvm::reverse(Linked.Routines))
    if (!Each.isSystem())
      Work.emplace_back(&Each, false);
  while (!Work.empty()) {
    const auto [Function, IsDone] = Work.back();
    Work.pop_back();
    if (IsDone)
      Order.push_back(Function);
    if (IsDone || !runsOnHost(*Function) || IsSeen[Function->Index])
      continue;
    IsSeen[Function->Index] = true;
    Work.emplace_back(Function, true);
    for (const ir::Block &Block : Function->Code->Blocks)
      for (const ir::Instruction &I : Block.Instructions) {
        for (const Routine *Callee : Linked.targetsOf(*Function, I))
          if (!IsSeen[Callee->Index])
            Work.emplace_back(Callee, false);
        for (const ir::Operand Used : llvm::drop_begin(I.Operands, I.Op == ir::Opcode::Call))
          if (Used.Kind == ir::Operand::FunctionAddress)
            IsAddressTaken[Function->Home->Routines[Used.Number]] = true;
      }
  }
  return Order;
}

bool Summary::frees(Term Pointer) const {
  return llvm::any_of(Constraints, [&](const Constraint &Each) {
    return Each.Kind == Constraint::Release && Each.Pointer == Pointer &&
           model::hasRole("object-family", Each.Family);
  });
}

llvm::StringRef Summaries::nameOf(Term Place) const {
  if (Place.Root == Term::Field)
    return Flows.fieldNames()[Place.Id];
  const link::Variable &Global = Linked.Variables[Place.Id];
  return Global.Home->Module->string(Global.Declaration->Name);
}

void Summaries::noteDestroyer(const Routine &Function, const Summary &Made) {
  for (const auto &[Class, Pointer] : Made.Objects)
    if (Function.has(ir::Function::Destructor) ? Pointer == Term{Term::Parameter}
                                               : Made.frees(Pointer))
      if (auto &Known = Destroyers[Class]; !llvm::is_contained(Known, &Function))
        Known.push_back(&Function);
}

void Summaries::build() {
  General.resize(Linked.Routines.size());
  std::vector<bool> IsAddressTaken(Linked.Routines.size());
  for (const Routine *Function : bottomUp(Linked, IsAddressTaken)) {
    const Summary &Made = General[Function->Index].emplace(Transfer(*Function, {}, *this).run());
    HasMain |= Function->isMain();
    if (!Function->isSystem() && (Function->Traits & link::Releases) != 0)
      noteDestroyer(*Function, Made);
    if (!Function->isSystem() && (!Function->HasCallers || IsAddressTaken[Function->Index] ||
                                  Function->Code->VirtualSlot != 0))
      close(Made);
  }
}

/// Applies a summary for the callers that are out of sight.
void Summaries::close(const Summary &Open) {
  for (const Term Each : Open.Result)
    if (Each.Root != Term::Parameter)
      Flows.add({Constraint::Escape, Each});
  for (Constraint Each : Open.Constraints) {
    if (Each.Kind == Constraint::Transfer)
      continue;
    if (Each.Kind == Constraint::Store && Each.Address.Root == Term::Parameter)
      Each.Kind = Constraint::Escape;
    if (Each.Pointer.Root == Term::Parameter)
      Each.Pointer = {Term::Outside};
    Flows.add(Each);
  }
}

const Summary *Summaries::find(const Routine &Callee, const Constants &Arguments) {
  const std::optional<Summary> &Known = General[Callee.Index];
  if (!Known)
    return nullptr;
  if (!Known->HandsOutSeveralKinds || Nesting == limits::SpecialisationDepth ||
      llvm::none_of(Arguments, [](const auto &Each) { return Each.has_value(); }))
    return &*Known;
  const auto [Entry, IsNew] = Specialised.try_emplace({Callee.Index, Arguments});
  if (IsNew) {
    const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
    Entry->second = Transfer(Callee, Arguments, *this).run();
  }
  const std::optional<Summary> &Special = Entry->second;
  return Special ? &*Special : &*Known;
}

} // namespace memspace::flow
