// Writes effects as the parser reads them.

#include "Model/ApiTable.h"
#include "Model/Vocabulary.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace memspace::model {
namespace {

template <typename Entry, size_t N, typename T>
std::string spell(const Entry (&Words)[N], T Value) {
  return llvm::find_if(Words, [&](const Entry &Each) { return Each.Meaning == Value; })->Text.str();
}

std::string spell(const Slot &Where) {
  const std::string Number = std::to_string(Where.Number);
  const std::string Offset = Where.Offset != 0 ? "+" + std::to_string(Where.Offset) : "";
  switch (Where.Kind) {
  case Slot::Pointee:
    return "*" + Number + Offset;
  case Slot::Pointee32:
    return "*" + Number + Offset + ":32";
  case Slot::Result:
    return "result";
  case Slot::Constant:
    return "#" + Number;
  case Slot::None:
  case Slot::Argument:
    break;
  }
  return std::to_string(Where.Number);
}

std::string spell(const Effect &Each) {
  llvm::SmallVector<std::string> Keys;
  for (const auto &[Key, Member] : SlotKeys)
    if (Each.*Member)
      Keys.push_back(Key.str() + "=" + spell(Each.*Member));
  if (Each.Space != Space::Unknown || Each.Action == Verb::Allocate || Each.Action == Verb::Lend)
    Keys.push_back("space=" + spell(SpaceWords, Each.Space));
  if (!Each.Family.empty())
    Keys.push_back("family=" + Each.Family);
  const bool NeedsSide = Each.Action == Verb::Access || Each.Action == Verb::Fill;
  for (const auto &[Key, Member] : SideKeys)
    if (Each.*Member != Side::Any || (NeedsSide && Member == &Effect::Side))
      Keys.push_back(Key.str() + "=" + spell(SideWords, Each.*Member));
  if (Each.Action == Verb::Access)
    Keys.push_back("mode=" + spell(ModeWords, Each.Mode));
  for (const auto &[Key, Member] : SwitchKeys)
    if (Each.*Member)
      Keys.push_back(Key.str());
  return spell(VerbWords, Each.Action) + (Keys.empty() ? "" : "(" + llvm::join(Keys, ", ") + ")");
}

} // namespace

std::string printEffects(const CallModel &Model) {
  llvm::SmallVector<std::string> Parts;
  for (const Effect &Each : Model.Effects)
    Parts.push_back(spell(Each));
  if (Model.HasOnlyInputs)
    Parts.emplace_back("inputs");
  if (Model.StatusTo)
    Parts.push_back("status(to=" + spell(Model.StatusTo) + ")");
  if (Model.ReturnsStatus)
    Parts.emplace_back("status");
  return llvm::join(Parts, " ");
}

} // namespace memspace::model
