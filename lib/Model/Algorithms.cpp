// Turns the shape of an algorithm on ranges into effects.

#include "Model/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace memspace::model {
namespace {

Slot argumentSlot(size_t Index) { return {Slot::Argument, static_cast<int64_t>(Index), 0}; }

/// The letters for a call with so many parameters, or nothing if it is no algorithm.
StringRef findShape(const AlgorithmTable &Table, StringRef Name, size_t Count) {
  StringRef Shape;
  for (const StringRef Overload : llvm::split(Table.Shapes.lookup(Name), ' '))
    if (Overload.size() <= Count)
      Shape = Overload;
  return Shape;
}

bool consumePrefix(StringRef &Name, StringRef Prefix) {
  return !Prefix.empty() && Name.consume_front(Prefix);
}

Mode modeOf(char Letter) {
  if (Letter == 'r')
    return Mode::Read;
  return Letter == 'w' ? Mode::Write : Mode::ReadWrite;
}

/// Where the memory behind the raw pointers has to be.
Side sideOfPointers(const Signature &Callee, bool IsForGpu, bool HasPolicy) {
  if (Callee.Policy == Signature::OnHost || (!IsForGpu && !HasPolicy))
    return Side::Cpu;
  return Callee.Policy == Signature::NoPolicy ? Side::Any : Side::Device;
}

} // namespace

std::optional<CallModel> modelAlgorithm(const AlgorithmTable &Table, const Signature &Callee) {
  StringRef Name = Callee.Name;
  const bool IsForGpu = consumePrefix(Name, Table.GpuPrefix);
  if (!IsForGpu && !consumePrefix(Name, Table.HostPrefix))
    return std::nullopt;
  const bool HasPolicy =
      !Callee.Parameters.empty() && Table.Policies.matches(Callee.Parameters.front().Name);
  const size_t First = HasPolicy ? 1 : 0;
  const StringRef Shape = findShape(Table, Name, Callee.Parameters.size() - First);
  if (Shape.empty())
    return std::nullopt;

  CallModel Model =
      modelByPattern(IsForGpu && Callee.Policy != Signature::OnHost ? Api::Library : Api::Host);
  const bool Queues = Callee.Policy == Signature::OnDeviceNoSync && !Table.Queued.empty() &&
                      Table.Queued.matches(Name);
  if (Model.IsGpuCall)
    addEffect(Model, Verb::MakeContext);
  // A policy holds its stream in its first word.
  const Slot Stream{HasPolicy ? Slot::Pointee : Slot::Constant, 0, 0};
  const Side Where = sideOfPointers(Callee, IsForGpu, HasPolicy);
  for (size_t Index = First; Index < Callee.Parameters.size(); ++Index) {
    const ParameterShape &Parameter = Callee.Parameters[Index];
    const char Letter = Index - First < Shape.size() ? Shape[Index - First] : '.';
    if (Letter == '-')
      continue;
    if (Letter == '.' || !Parameter.IsPointer) {
      // So does an iterator its pointer, if it has one.
      if (Letter != '.' && Model.IsGpuCall && Callee.Policy != Signature::NoPolicy) {
        Effect &Use = addAccess(Model, {Slot::Pointee, static_cast<int64_t>(Index), 0}, Side::Any,
                                modeOf(Letter));
        Use.Optional = true;
        Use.Stream = Stream;
      }
      addEffect(Model, Verb::Escape, argumentSlot(Index));
      continue;
    }
    // The elements may be pointers, which the algorithm moves or hands to a function.
    const Slot Range = argumentSlot(Index);
    addEffect(Model, Verb::Escape, Range).Contents = true;
    Effect &Use = addAccess(Model, Range, Where, modeOf(Letter));
    Use.Optional = true;
    if (Where == Side::Device && IsForGpu) {
      Use.Stream = Stream;
      if (Shape.drop_front(Index - First + 1).starts_with("-"))
        Use.End = argumentSlot(Index + 1);
    }
  }
  // Releasing its work area waits for the whole device.
  if (Model.IsGpuCall && !Queues)
    addEffect(Model, Verb::Wait);
  return Model;
}

bool isGpuAlgorithm(const AlgorithmTable &Table, StringRef Name) {
  return consumePrefix(Name, Table.GpuPrefix) && Table.Shapes.contains(Name);
}

} // namespace memspace::model
