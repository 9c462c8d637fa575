#include "Engine/Memo/EntryArchive.h"

namespace memspace::engine {

void EntryArchive::item(const Routine *&Function) {
  uint64_t Print = Function ? Names.all()[Function->Index] : 0;
  item(Print);
  Function = Names.find(Print);
  IsStale |= Print != 0 && !Function;
}

void EntryArchive::routineIndex(uint32_t &Index) {
  const Routine *Function = isReading() ? nullptr : &Names.Linked.Routines[Index];
  item(Function);
  Index = Function ? Function->Index : 0;
}

void EntryArchive::item(const ir::Instruction *&I) {
  Fingerprints::Position At = I && !isReading() ? Names.locate(*I) : Fingerprints::Position();
  (*this)(At.In, At.Block, At.Index);
  if (!At.In || !isReading())
    return;
  const std::vector<ir::Block> &Blocks = At.In->Code->Blocks;
  IsStale |= At.Block >= Blocks.size() || At.Index >= Blocks[At.Block].Instructions.size();
  I = IsStale ? nullptr : &Blocks[At.Block].Instructions[At.Index];
}

void EntryArchive::item(const Site *&Where) {
  uint32_t Number = SiteNumbers.try_emplace(Where, Sites.size()).first->second;
  item(Number);
  if (Number < Sites.size()) {
    Where = Sites[Number];
    return;
  }
  Site Written = Where ? *Where : Site();
  Site &Step = Storage ? *new (*Storage) Site() : Written;
  Sites.push_back(Where = Storage ? &Step : Where);
  (*this)(Step.In, Step.At, Step.Caller);
}

void EntryArchive::item(llvm::StringRef &Text) {
  std::string Copy = Text.str();
  item(Copy);
  if (Storage)
    Text = llvm::StringSaver(*Storage).save(Copy);
}

void EntryArchive::item(Value &Number) {
  std::optional<int64_t> Constant =
      Number.isConstant() ? std::optional(Number.Constant) : std::nullopt;
  uint8_t Flags = Number.Flags;
  (*this)(Constant, Flags);
  if (Constant && isReading())
    Number = Value::integer(*Constant).with(Flags);
}

void EntryArchive::item(ObjectInfo &Info) {
  // Times, symbols and the forgotten contents belong to the store.
  auto &[Kept, Inferred, Api, FromGpuCall, IsPooled, HasOwners, IsDeviceVariable, IsConstant,
         ElementSize, Birth, LastReleased, Address, Name, Allocator, Family, SizeText, Text,
         Allocated, Copied, Home, Place, ChangedBy, Initial, Forgotten] = Info;
  (*this)(Kept, Inferred, Api, FromGpuCall, IsPooled, HasOwners, IsDeviceVariable, IsConstant,
          ElementSize, Name, Allocator, Family, SizeText, Text, Allocated, Copied, ChangedBy,
          Place.Line, Place.Column);
  if (isReading())
    Info.Initial = llvm::makeIntrusiveRefCnt<Object>();
  (*this)(Info.Initial->Kind, Info.Initial->Flags, Info.Initial->Size);

  // A file's number in its module changes with the code before it.
  const std::vector<Unit> &Units = Names.Linked.Units;
  std::optional<std::pair<uint32_t, std::string>> Declared;
  if (Info.Home)
    Declared.emplace(Info.Home - Units.data(), Info.Home->Module->Files[Info.Declared.File]);
  item(Declared);
  if (!Declared || !isReading())
    return;
  IsStale |= Declared->first >= Units.size();
  if (IsStale)
    return;
  Info.Home = &Units[Declared->first];
  const std::vector<std::string> &Files = Info.Home->Module->Files;
  Info.Declared.File = llvm::find(Files, Declared->second) - Files.begin();
  IsStale |= Info.Declared.File == Files.size();
}

} // namespace memspace::engine
