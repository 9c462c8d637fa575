#include "Engine/Memo/Fingerprints.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace memspace::engine {

using ir::Operand;
using link::Routine;

/// Unlike llvm::hash_combine, it gives the same in every process.
class Fingerprints::Hasher {
public:
  explicit Hasher(const ir::Module *Home = nullptr) : Home(Home) {}

  template <class... Types>
  void operator()(const Types &...Values) {
    (add(Values), ...);
  }
  template <class... Ids>
  void strings(Ids... Each) {
    (add(Home->string(Each)), ...);
  }
  /// The top bit is clear, as a DenseMap reserves the largest keys.
  uint64_t finish() const {
    const llvm::ArrayRef Bytes(reinterpret_cast<const uint8_t *>(Words.data()),
                               Words.size_in_bytes());
    return llvm::xxh3_64bits(Bytes) >> 1;
  }

private:
  void add(llvm::StringRef Text) { Words.push_back(Text.empty() ? 0 : llvm::xxh3_64bits(Text)); }
  void add(const ir::Place &Where) {
    if (std::exchange(LastFile, Where.File) != Where.File)
      add(llvm::StringRef(Home->Files[Where.File]));
    (*this)(Where.Line, Where.Column);
  }
  template <class T>
  void add(const std::optional<T> &Number) {
    (*this)(Number.has_value(), Number.value_or(0));
  }
  template <class T, class = std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>>>
  void add(T Number) {
    Words.push_back(static_cast<uint64_t>(Number));
  }

  const ir::Module *Home;
  uint32_t LastFile = UINT32_MAX;
  llvm::SmallVector<uint64_t, 64> Words;
};

static bool refersToModule(Operand Used) {
  return Used.Kind == Operand::FunctionAddress || Used.Kind == Operand::GlobalAddress ||
         Used.Kind == Operand::DynamicType;
}

// Binding all members makes a new member of the IR a compile error here.
uint64_t Fingerprints::hashOwnCode(const Routine &Function) const {
  const ir::Module &Home = *Function.Home->Module;
  Hasher Sum(&Home);
  Sum(Home.Files.front(), Home.PerThreadDefaultStream, Function.Home->Runtime);
  for (const ir::StringId Release : Home.DeclaredReleases)
    Sum.strings(Release);
  const auto &[Name, Symbol, Class, VirtualSlot, Annotation, Overrides, TemplateArguments, Flags,
               Registers, Where, Parameters, Locals, Calls, Code] = *Function.Code;
  Sum.strings(Name, Symbol, Class, VirtualSlot, Annotation, Overrides, TemplateArguments);
  Sum(Flags, Registers, Where, Parameters.size(), Locals.size(), Calls.size());
  for (const auto &[Text, Passing, Size] : Parameters)
    Sum(Home.string(Text), Passing, Size);
  for (const auto &[Text, Size, Declared] : Locals)
    Sum(Home.string(Text), Size, Declared);
  for (const auto &[Callee, CalleePlace, Arguments] : Calls) {
    Sum(Home.string(Callee), CalleePlace, Arguments.size());
    for (const auto &[Text, Passing, PointeeSize, InnerSize, UnitSize, Editable] : Arguments)
      Sum(Home.string(Text), Passing, PointeeSize, InnerSize, UnitSize, Editable);
  }
  for (const auto &[LiveRegisters, Instructions] : Code) {
    Sum(LiveRegisters, Instructions.size());
    for (const auto &[Op, Operation, Bits, Dest, Target, Otherwise, Text, At, Macro, Size,
                      Operands] : Instructions) {
      Sum(Op, Operation, Bits, Dest, Target, Otherwise, Home.string(Text), At, Size);
      for (uint32_t Step = Macro; Step != 0; Step = Home.Macros[Step - 1].Outer)
        Sum(Home.Macros[Step - 1].Spelled);
      for (const Operand Used : Operands)
        Sum(Used.Kind, refersToModule(Used) ? 0 : Used.Number);
    }
  }
  return Sum.finish();
}

void Fingerprints::hashFact(Hasher &Sum, const flow::Fact &Known) const {
  const auto &[Level, Example, Allocated, Bytes, MayBeMapped, MayBeRegistered, IsWriteCombined] =
      Known;
  Sum(Level, Bytes, MayBeMapped, MayBeRegistered, IsWriteCombined, Example->Space, Example->Family,
      Example->Receiver, Example->Size, Names[Example->Allocator->Index]);
  for (const link::Site *Step = Allocated; Step; Step = Step->Caller) {
    const Position At = locate(*Step->At);
    Sum(Names[At.In->Index], At.Block, At.Index);
  }
}

uint64_t Fingerprints::hashLinks(const Routine &Function, const flow::Inference &Inferred) {
  // Names covers the code, and with it the name and all that follows from that.
  const auto &[Owner, Code, Index, Name, Intrinsic, Model, ReturnsTrue, NeverReturns, HasCallers,
               IsUsed, Traits] = Function;
  const link::Unit &Home = *Owner;
  Hasher Sum(Home.Module);
  if (Function.isInterpreted())
    Sum(HasCallers, IsUsed);
  Sum(Names[Index], Traits, NeverReturns, Model.has_value(), Model && Model->IsGpuCall);
  const auto Use = [&](uint32_t Other) {
    Sum(Names[Other]);
    if (Users[Other].empty() || Users[Other].back() != Function.Index)
      Users[Other].push_back(Function.Index);
  };
  uint64_t Count = 0;
  for (const ir::Block &Block : Function.Code->Blocks)
    for (const ir::Instruction &I : Block.Instructions) {
      for (const Operand Used : I.Operands)
        if (Used.Kind == Operand::FunctionAddress) {
          Use(Home.Routines[Used.Number]);
        } else if (Used.Kind == Operand::GlobalAddress) {
          Sum(VariableNames[Home.Variables[Used.Number]], Home.Module->Globals[Used.Number].Flags);
        } else if (Used.Kind == Operand::DynamicType) {
          Sum.strings(Home.Module->Classes[Used.Number].Name);
          for (const uint32_t Method : Home.Module->Classes[Used.Number].Methods)
            Use(Home.Routines[Method]);
        }
      if (I.Op == ir::Opcode::Call && I.has(ir::Instruction::Virtual))
        for (const Routine *Overrider : Linked.targetsOf(Function, I))
          Use(Overrider->Index);
      ++Count;
      if (const flow::Fact *Known = Inferred.factAt(I)) {
        Sum(Count);
        hashFact(Sum, *Known);
      }
    }
  return Sum.finish();
}

Fingerprints::Fingerprints(const link::Program &Linked, const flow::Inference &Inferred)
    : Linked(Linked), Users(Linked.Routines.size()) {
  // Instantiations and literals may look alike, so they are numbered.
  llvm::DenseMap<uint64_t, uint32_t> Copies;
  const auto Numbered = [&](uint64_t Hash) {
    Hasher Sum;
    Sum(Hash, Copies[Hash]++);
    return Sum.finish();
  };
  for (const auto &[Index, Each] : llvm::enumerate(Linked.Variables)) {
    const auto &[Name, Symbol, Text, Flags, Size, Where] = *Each.Declaration;
    Hasher Sum(Each.Home->Module);
    Sum.strings(Name, Symbol, Text);
    Sum(Each.Home->Module->Files.front(), Flags, Size, Where, bool{Linked.SetBySignal[Index]});
    VariableNames.push_back(Numbered(Sum.finish()));
  }
  for (const Routine &Each : Linked.Routines) {
    Names.push_back(Numbered(hashOwnCode(Each)));
    for (const auto &[Id, Block] : llvm::enumerate(Each.Code->Blocks))
      Blocks.emplace_back(Block.Instructions.data(), Position{&Each, static_cast<uint32_t>(Id)});
  }
  llvm::sort(Blocks, llvm::less_first());
  for (const Routine &Each : Linked.Routines)
    ByPrint[Prints.emplace_back(hashLinks(Each, Inferred))] = &Each;
}

Fingerprints::Position Fingerprints::locate(const ir::Instruction &I) const {
  auto [First, Found] =
      *std::prev(llvm::partition_point(Blocks, [&](const auto &Each) { return Each.first <= &I; }));
  Found.Index = &I - First;
  return Found;
}

uint64_t Fingerprints::ofProgram() const {
  const auto &[HasManagedVariables, Reconfigured] = Linked.Facts;
  Hasher Sum;
  Sum(HasManagedVariables);
  for (const llvm::StringRef Family : Reconfigured)
    Sum(Family);
  return Sum.finish();
}

llvm::BitVector Fingerprints::changedSince(llvm::ArrayRef<uint64_t> Earlier) const {
  llvm::BitVector Changed(Prints.size(), true);
  for (const uint64_t Print : Earlier)
    if (const Routine *Same = find(Print))
      Changed.reset(Same->Index);
  for (llvm::SmallVector<uint32_t> Work(Changed.set_bits()); !Work.empty();)
    for (const uint32_t User : Users[Work.pop_back_val()])
      if (!Changed.test(User)) {
        Changed.set(User);
        Work.push_back(User);
      }
  return Changed;
}

} // namespace memspace::engine
