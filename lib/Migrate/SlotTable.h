// Finds the slots of declarations and of written types.

#ifndef MEMSPACE_MIGRATE_SLOTTABLE_H
#define MEMSPACE_MIGRATE_SLOTTABLE_H

#include "Migrate/UnitText.h"
#include "clang/AST/Decl.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/MapVector.h"

namespace memspace::migrate {

/// A type's slots from the outermost pointer inwards. References, arrays, std::vector and
/// std::array are seen through. Levels beyond its end have no slot.
using Shape = llvm::SmallVector<SlotId, 2>;
using ShapeRef = llvm::ArrayRef<SlotId>;

/// The one level of a shape that fits any other, as that of a null pointer's target does.
inline constexpr SlotId AnySlot = 1;

inline SlotId outermost(ShapeRef Levels) {
  return Levels.empty() || Levels[0] == AnySlot ? NoSlot : Levels[0];
}
inline Shape belowOutermost(ShapeRef Levels) { return Shape(Levels.drop_front(!Levels.empty())); }

enum class Side : uint8_t { Host, Device, Both };

/// Where the code of a function runs. Code outside functions runs on the host.
Side sideOf(const clang::DeclContext *Context);

bool isDeviceVariable(const clang::VarDecl *Variable);

/// Whether Type is std::vector or std::array.
bool isContainer(clang::QualType Type);

class SlotTable {
public:
  SlotTable(UnitText &Text, Facts &Found) : Text(Text), Found(Found) {}

  /// Of a variable or a field, or of a function's result.
  Shape shapeOf(const clang::ValueDecl *Declaration);
  /// Of the type in a cast or a new-expression.
  Shape shapeOf(clang::TypeLoc Written);
  Shape shapeOf(const clang::TypedefNameDecl *Alias);
  /// All of a declaration's, a function's parameters included.
  Shape slotsOf(const clang::ValueDecl *Declaration);
  /// Those that are stored in an object of Type.
  Shape fieldSlots(clang::QualType Type);
  Shape fieldSlots(const clang::CXXRecordDecl *Record);

  void block(ShapeRef Levels, clang::SourceLocation At, const llvm::Twine &Reason);
  /// Makes two types stay the same. A slot that faces none stays raw for Reason.
  void unify(ShapeRef A, ShapeRef B, clang::SourceLocation At, const llvm::Twine &Reason);
  void noteCall(const clang::FunctionDecl *Function);

  /// The declarations that have slots. A function stands for its parameters as well.
  llvm::ArrayRef<const clang::ValueDecl *> owners() const { return Owners; }
  /// The same for typedefs, with their slots.
  const auto &typedefs() const { return Typedefs; }

private:
  Shape readType(clang::TypeLoc Written, const Slot &Model);
  Shape follow(ShapeRef Shared, const Slot &Model, unsigned Level);
  void offer(ShapeRef Levels, clang::QualType Type, std::string Name);
  void link(ShapeRef Levels, const std::string &Symbol);
  void keepTypedefsRaw(const clang::DeclaratorDecl *OnDevice);
  SlotId deducedByReference(const clang::DeclaratorDecl *Declaration);
  Shape readDeclaration(const clang::DeclaratorDecl *Declaration, const Slot &Model);
  void declareVariable(const clang::DeclaratorDecl *Variable);
  void readInstantiation(const clang::FunctionDecl *Function);
  void declareFunction(const clang::FunctionDecl *Function);

  UnitText &Text;
  Facts &Found;
  llvm::DenseMap<const clang::ValueDecl *, Shape> Shapes;
  std::vector<const clang::ValueDecl *> Owners;
  llvm::MapVector<const clang::TypedefNameDecl *, Shape> Typedefs;
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_SLOTTABLE_H
