#include "Checks/Explanation.h"
#include "Checks/Reporter.h"
#include "Checks/Wording.h"
#include "Engine/Domain/Dump.h"
#include "llvm/ADT/StringExtras.h"

namespace memspace::checks {

using namespace engine;

static std::string nameOfCallee(const Source &LostAt) {
  const ir::Instruction &Call = *LostAt.At;
  const ir::Operand Callee = Call.Operands[0];
  if (Callee.Kind != ir::Operand::FunctionAddress)
    return "a call through a pointer";
  const ir::Module &Module = *LostAt.In->Home->Module;
  const llvm::StringRef Name = Module.string(Module.Functions[Callee.Number].Name);
  if (ir::intrinsicNamed(Name))
    return "code that is not understood";
  return (Call.has(ir::Instruction::Virtual) ? "a virtual call of " : "a call of ") + quoted(Name);
}

static std::string describeInstruction(const Source &LostAt) {
  if (LostAt.In->isSystem())
    return "is lost inside " + quoted(LostAt.In->Name);
  switch (LostAt.At->Op) {
  case ir::Opcode::Havoc:
    return "is lost in code that does not compile here";
  case ir::Opcode::Call:
  case ir::Opcode::Launch:
    return "comes from " + nameOfCallee(LostAt) + ", which does not say in which space it is";
  case ir::Opcode::Load:
  case ir::Opcode::Store:
  case ir::Opcode::Copy:
    return "is lost in memory whose contents are not known exactly";
  default:
    return "is computed in a way that is not followed";
  }
}

static std::string describeCause(const Source &LostAt) {
  switch (LostAt.Cause) {
  case Source::Entry:
    return "comes from the caller of " + quoted(LostAt.In->Name) + ", which is out of sight";
  case Source::Resumed:
    return "is set before a branch that no path from the start of " + quoted(LostAt.In->Name) +
           " takes";
  case Source::Global:
    return "comes from a global variable that is set elsewhere";
  case Source::Instruction:
    return describeInstruction(LostAt);
  case Source::UnknownCall:
  case Source::SkippedCall:
    return "is lost in " + nameOfCallee(LostAt) +
           (LostAt.Cause == Source::UnknownCall ? ", whose body is out of sight"
                                                : ", which was not followed");
  case Source::Join:
    return "is lost where paths that disagree about it are joined";
  case Source::Loop:
    return "is lost in a loop that changes it";
  case Source::Untracked:
    break;
  }
  return "is not followed to its allocation";
}

Note describe(const Source &LostAt) {
  Note Result{{}, describeCause(LostAt)};
  if (LostAt.In && !LostAt.In->isSystem()) {
    const bool HasPlace = LostAt.Cause != Source::Entry && LostAt.At && LostAt.At->Where.Line != 0;
    Result.Where =
        locationOf(*LostAt.In->Home, HasPlace ? LostAt.At->Where : LostAt.In->Code->Where);
  }
  return Result;
}

bool Explainer::watches(const Routine &In, const ir::Instruction &I) const {
  return I.Where.Line == Line.Line && In.Home->Module->Files[I.Where.File] == Line.File;
}

void Explainer::onPath(const Event &At) {
  const ir::Opcode Op = At.Where.At->Op;
  if (!DumpsStates || At.IsMuted ||
      (Op != ir::Opcode::Call && Op != ir::Opcode::Launch && Op != ir::Opcode::Store))
    return;
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  dump(OS, At.Store, At.Path);
  PointerFact &Fact = Facts.emplace_back(PointerFact{locationOf(At.Where), "state of a path", {}});
  for (const llvm::StringRef Row : llvm::split(llvm::StringRef(Text).rtrim(), '\n'))
    Fact.Notes.push_back({Fact.Where, Row.str()});
}

static void describeBlock(const Subject &Target, PointerFact &Fact) {
  const Object &Block = *Target.Block;
  const ObjectInfo &Info = *Target.Info;
  Fact.Message += " points to " + sourceOf(Target);
  if (Target.isExact() && Block.Size.isConstant())
    Fact.Message += ", of " + std::to_string(Block.Size.Constant) + " bytes";
  if (const Value Offset = Target.Pointer.offset();
      Target.isExact() && !Info.Inferred && !Offset.is(0))
    Fact.Message += Offset.isConstant() ? ", at offset " + std::to_string(Offset.Constant)
                                        : ", at an offset that is not known";
  if (Info.Inferred)
    Fact.Message += ", judging by what the program stores there elsewhere";
  else if (!Target.isExact())
    Fact.Message += ", but to which of several blocks is not known";

  if (Info.Allocated) {
    Fact.Notes.push_back({locationOf(*Info.Allocated), origin(Info)});
  } else if (Info.Home && !Info.Name.empty()) {
    Fact.Notes.push_back(
        {locationOf(*Info.Home, Info.Declared), quoted(Info.Name) + " is declared here"});
  }
  if (Target.isExact() && Block.Status == Life::Released && Block.Changed) {
    Fact.Message += ", which has been released";
    Fact.Notes.push_back({locationOf(*Block.Changed), "it is released here"});
  }
}

void Explainer::onPointer(const Event &At, const Subject &Target, const Source &LostAt) {
  if ((At.IsMuted && !(Target.Info && Target.Info->Inferred)) ||
      Target.Pointer.Kind == Value::Function ||
      (Target.Info && Target.Info->Storage == ObjectInfo::Handle))
    return;
  PointerFact Fact{
      locationOf(At.Where), (Target.Argument ? "a pointer in " : "") + named(Target), {}};
  if (Target.Pointer.isUnset()) {
    Fact.Message += Target.Pointer.Kind == Value::Undefined ? " has not been set" : " is null";
    Fact.Message += " on a path that was followed";
  } else if (Target.space() != Space::Unknown) {
    describeBlock(Target, Fact);
  } else {
    const Note Loss = describe(LostAt);
    Fact.Message += " is not known: it " + Loss.Message;
    Fact.Notes.push_back({Loss.Where, LostAt.Cause == Source::Entry ? "the analysis starts here"
                                                                    : "it is lost here"});
  }
  if (const Site *Caller = At.Where.Caller)
    Fact.Notes.push_back({locationOf(*Caller), "in this call of " + quoted(At.Where.In->Name)});
  llvm::erase_if(Fact.Notes, [](const Note &Each) { return Each.Where.Line == 0; });

  std::string Key = Fact.Message;
  for (const Note &Each : Fact.Notes)
    Key += Each.Where.File + ':' + std::to_string(Each.Where.Line);
  if (Told.insert(Key).second)
    Facts.push_back(std::move(Fact));
}

} // namespace memspace::checks
