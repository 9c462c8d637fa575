#include "Engine/Exec/Probe.h"
#include "Engine/Exec/Core.h"

namespace memspace::engine {

using ir::Opcode;

/// For a part of a variable or of `this`, the text names that part and no pointer.
static bool isMember(Memory &Store, const Frame &Top, const State &S, Value Address) {
  if (!Address.isPointer())
    return false;
  if (llvm::is_contained(Top.Locals, Address.Target))
    return true;
  const uint32_t This =
      Top.Function->has(ir::Function::Method) ? Top.Shape->RegisterOfLocal[0] : Layout::InMemory;
  return This != Layout::InMemory &&
         Store.asPointer(S.Registers[Top.Base + This]).Target == Address.Target;
}

void Probe::look(Core &Machine, const ir::Instruction &I, const State &S) {
  Memory &Store = Machine.Store;
  CallStack &Stack = Machine.Stack;
  const Routine &In = *Stack.top()->Function;
  const auto Show = [&](llvm::StringRef Text, Value Pointer, const ir::Argument *Holder = nullptr) {
    Subject Target{Store.Numbers.simplify(S.Known, Pointer)};
    Target.Text = Text;
    Target.Argument = Holder;
    if (Target.Pointer.isPointer()) {
      Target.Block = &Store.get(S, Pointer.Target);
      Target.Info = &Store.info(Pointer.Target);
    }
    if (!Text.empty() && Text != "...")
      onPointer({Store, S, *Stack.here(), {}, Stack.isMuted()}, Target,
                Machine.Sources.sourceOf(Target.Pointer));
  };

  onPath({Store, S, *Stack.here(), {}, Stack.isMuted()});
  if (I.Op == Opcode::Call || I.Op == Opcode::Launch) {
    const auto Given = llvm::drop_begin(I.Operands, ir::FirstArgument);
    for (const auto &[Passed, Operand] : llvm::zip(In.Code->Calls[I.Size].Arguments, Given)) {
      const Value Argument = Stack.read(S, Operand);
      const bool IsWhole =
          Passed.has(ir::Argument::Aggregate) || Passed.has(ir::Argument::Reference);
      if (!IsWhole && (Passed.has(ir::Argument::Address) || Argument.isPointer()))
        Show(In.string(Passed.Text), Argument);
      else if (IsWhole)
        for (const Value Held : Store.pointersAt(S, Argument, Passed.PointeeSize))
          Show(In.string(Passed.Text), Held, &Passed);
    }
  } else if (I.Op == Opcode::Load || I.Op == Opcode::Store) {
    const ir::Operand Address = I.Operands[0];
    if (Address.Kind == ir::Operand::Temporary &&
        !isMember(Store, *Stack.top(), S, Stack.read(S, Address)))
      Show(In.string(I.Text), Stack.read(S, Address));
    else if (I.Op == Opcode::Store && Address.Kind == ir::Operand::LocalAddress)
      if (const Value Stored = Stack.read(S, I.Operands[1]); Stored.isPointer())
        Show(In.string(In.Code->Locals[Address.Number].Name), Stored);
  }
}

} // namespace memspace::engine
