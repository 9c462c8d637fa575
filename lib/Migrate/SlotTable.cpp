#include "Migrate/SlotTable.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace memspace::migrate {

Side sideOf(const DeclContext *Context) {
  const auto *Function = dyn_cast_or_null<FunctionDecl>(Context);
  if (!Function)
    return Side::Host;
  const auto *OnDevice = Function->getAttr<CUDADeviceAttr>();
  if (Function->hasAttr<CUDAGlobalAttr>())
    return Side::Device;
  // nvcc gives a plain lambda the side of its function, but Clang reads it as host code too.
  if (isLambdaCallOperator(Function) && (!OnDevice || OnDevice->isImplicit()))
    return sideOf(Function->getParent()->getParent()) == Side::Host ? Side::Host : Side::Both;
  if (!OnDevice)
    return Side::Host;
  return Function->hasAttr<CUDAHostAttr>() ? Side::Both : Side::Device;
}

/// Clang drops the attribute outside HIP, so only the text of the declaration tells.
static bool isManaged(const VarDecl *Variable) {
  const SourceManager &SM = Variable->getASTContext().getSourceManager();
  const auto [File, Offset] = SM.getDecomposedExpansionLoc(Variable->getLocation());
  const StringRef Before = SM.getBufferData(File).take_front(Offset);
  return Before.substr(Before.find_last_of(";{}") + 1).contains("__managed__");
}

bool isDeviceVariable(const VarDecl *Variable) {
  // Clang marks constexpr variables as __constant__ of its own accord.
  const auto *Constant = Variable->getAttr<CUDAConstantAttr>();
  return Variable->hasAttr<CUDADeviceAttr>() || Variable->hasAttr<CUDASharedAttr>() ||
         (Constant && !Constant->isImplicit()) ||
         (Variable->hasGlobalStorage() && isManaged(Variable));
}

static const TemplateDecl *containerTemplate(QualType Type) {
  const TemplateDecl *Template = nullptr;
  if (const auto *Class =
          dyn_cast_or_null<ClassTemplateSpecializationDecl>(Type->getAsCXXRecordDecl()))
    Template = Class->getSpecializedTemplate();
  else if (const auto *Dependent = Type->getAs<TemplateSpecializationType>())
    Template = Dependent->getTemplateName().getAsTemplateDecl();
  const bool Matches = Template && Template->isInStdNamespace() &&
                       (Template->getName() == "vector" || Template->getName() == "array");
  return Matches ? Template : nullptr;
}

bool isContainer(QualType Type) { return containerTemplate(Type); }

static unsigned countLevels(QualType Type) {
  Type = QualType(Type.getNonReferenceType()->getBaseElementTypeUnsafe(), 0);
  if (Type->isPointerType())
    return Type->isFunctionPointerType() ? 0 : 1 + countLevels(Type->getPointeeType());
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Type->getAsCXXRecordDecl());
  return Class && isContainer(Type) ? countLevels(Class->getTemplateArgs()[0].getAsType()) : 0;
}

/// The type that Written holds or refers to, or null.
static TypeLoc seeThrough(TypeLoc Written) {
  if (const auto Reference = Written.getAsAdjusted<ReferenceTypeLoc>())
    return Reference.getPointeeLoc();
  if (const auto Array = Written.getAsAdjusted<ArrayTypeLoc>())
    return Array.getElementLoc();
  const auto Container = Written.getAsAdjusted<TemplateSpecializationTypeLoc>();
  if (Container && Container.getNumArgs() > 0 && !Container.getTypePtr()->isTypeAlias() &&
      isContainer(Container.getType()) &&
      Container.getArgLoc(0).getArgument().getKind() == TemplateArgument::Type)
    return Container.getArgLoc(0).getTypeSourceInfo()->getTypeLoc();
  return {};
}

Shape SlotTable::readType(TypeLoc Written, const Slot &Model) {
  Shape Levels;
  while (Written) {
    Written = Written.getUnqualifiedLoc();
    const auto Pointer = Written.getAsAdjusted<PointerTypeLoc>();
    if (!Pointer) {
      Written = seeThrough(Written);
      continue;
    }
    const SourceLocation Star = Pointer.getStarLoc();
    if (Pointer.getType()->isFunctionPointerType() || !Text.isUsers(Star))
      break;
    Levels.push_back(slotId(Text.position(Star), Star.isMacroID() ? Star.getRawEncoding() : 0));
    const auto [Entry, IsNew] = Found.Slots.try_emplace(Levels.back(), Model);
    if (IsNew && !Model.Symbol.empty())
      Entry->second.Symbol.append(Levels.size(), '*');
    if (Star.isMacroID())
      block(Levels.back(), Star, "it is declared inside a macro");
    Written = Pointer.getPointeeLoc();
  }
  return Levels;
}

Shape SlotTable::shapeOf(TypeLoc Written) {
  Slot Model;
  Model.Name = "this type";
  Model.At = Text.position(Written.getBeginLoc());
  return readType(Written, Model);
}

/// The template parameter T, if Type is T or a reference to it and T stands for a plain pointer.
static const NamedDecl *pointerParameter(QualType Type) {
  const auto *Substituted =
      dyn_cast<SubstTemplateTypeParmType>(Type.getNonReferenceType().getTypePtr());
  return Substituted && Substituted->isPointerType() && countLevels(Type) == 1 &&
                 !Substituted->getReplacedParameter()->isParameterPack()
             ? Substituted->getReplacedParameter()
             : nullptr;
}

// `swap(T &, T &)` cannot be given an unwrapped copy, so in each instantiation T has a slot.
SlotId SlotTable::deducedByReference(const DeclaratorDecl *Declaration) {
  const auto *Function = dyn_cast<FunctionDecl>(Declaration->getDeclContext());
  const NamedDecl *Deduced = pointerParameter(Declaration->getType());
  if (!Deduced || !Function || !Function->getPrimaryTemplate())
    return NoSlot;
  const bool IsBound = llvm::any_of(Function->parameters(), [&](const ParmVarDecl *Parameter) {
    const QualType Type = Parameter->getType();
    return Type->isLValueReferenceType() && !Type->getPointeeType().isConstQualified() &&
           pointerParameter(Type) == Deduced;
  });
  const std::string Instance = Function->getType().getCanonicalType().getAsString();
  return IsBound ? slotId(Text.position(Deduced->getLocation()), llvm::xxh3_64bits(Instance))
                 : NoSlot;
}

Shape SlotTable::readDeclaration(const DeclaratorDecl *Declaration, const Slot &Model) {
  if (!Declaration->getTypeSourceInfo() || !Text.isUsers(Declaration->getLocation()))
    return {};
  TypeLoc Written = Declaration->getTypeSourceInfo()->getTypeLoc();
  if (const auto *Function = dyn_cast<FunctionDecl>(Declaration)) {
    const FunctionTypeLoc Type = Function->getFunctionTypeLoc();
    if (!Type || Type.getReturnLoc().getType()->getContainedAutoType())
      return {};
    return readType(Type.getReturnLoc(), Model);
  }

  Shape Levels = readType(Written, Model);
  if (isa<ParmVarDecl>(Declaration) && Written.getAsAdjusted<ArrayTypeLoc>() && !Levels.empty())
    Levels.insert(Levels.begin(), NoSlot);
  Slot Deduced = Model;
  Deduced.IsDeduced = true;
  if (const SlotId Shared = deducedByReference(Declaration)) {
    Levels.push_back(Shared);
    Found.Slots.try_emplace(Shared, Deduced);
  } else if (Written.getType()->getContainedAutoType()) {
    for (unsigned Level = Levels.size(); Level < countLevels(Declaration->getType()); ++Level) {
      Levels.push_back(slotId(Model.At, Level + 1));
      Found.Slots.try_emplace(Levels.back(), Deduced);
    }
  }
  return Levels;
}

void SlotTable::declareVariable(const DeclaratorDecl *Variable) {
  Shapes[Variable];
  const auto *Plain = dyn_cast<VarDecl>(Variable);
  if (Plain && (sideOf(Plain->getDeclContext()) != Side::Host || isDeviceVariable(Plain)))
    return;

  Slot Model;
  Model.Identifier = Variable->getNameAsString();
  Model.Name = "'" + Model.Identifier + "'";
  Model.At = Text.position(Variable->getLocation());
  if (!Plain || Plain->isStaticDataMember())
    Model.Reach = Slot::Member;
  else if (!Plain->isLocalVarDecl() || Plain->hasExternalStorage())
    Model.Reach = Slot::Global;
  if (Plain && Model.Reach != Slot::Local && Plain->isExternallyVisible()) {
    Model.Symbol = Plain->getQualifiedNameAsString();
    Model.IsDefined = Plain->hasDefinition() != VarDecl::DeclarationOnly;
  }
  const Shape Levels = readDeclaration(Variable, Model);
  if (Levels.empty())
    return;
  Shapes[Variable] = Levels;
  Owners.push_back(Variable);

  const SourceLocation At = Variable->getLocation();
  if (Plain) {
    for (const VarDecl *Again : Plain->redecls())
      if (Again != Plain)
        unify(Levels, shapeOf(Again), At, "it is declared again in a way that cannot be rewritten");
    if (Model.Reach != Slot::Local && Plain->isExternC())
      block(Levels, At, "it is part of an extern \"C\" interface");
    return;
  }
  const RecordDecl *Record = cast<FieldDecl>(Variable)->getParent();
  if (Record->isUnion())
    block(Levels, At, "it is a member of a union");
  else if (Record->isExternCContext())
    block(Levels, At, "it is part of an extern \"C\" interface");
}

static StringRef whySignatureStays(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (Function->isExternC() || Function->isMain())
    return "it is part of an extern \"C\" interface";
  if (Method && Method->isVirtual())
    return "it is part of a virtual interface";
  if (isa<CXXConversionDecl>(Function) ||
      (Function->isOverloadedOperator() && Function->getOverloadedOperator() != OO_Call &&
       Function->getOverloadedOperator() != OO_Subscript))
    return "it is part of an operator's signature";
  if (Function->getTemplateSpecializationKind() == TSK_ExplicitSpecialization ||
      (Function->getPrimaryTemplate() &&
       Function->getTemplateSpecializationKind() > TSK_ExplicitSpecialization))
    return "its template is explicitly instantiated or specialised";
  return {};
}

/// The declarations that spell the same signature as Function.
static SmallVector<const FunctionDecl *> otherSpellings(const FunctionDecl *Function) {
  SmallVector<const FunctionDecl *> Others(Function->redecls());
  if (const FunctionTemplateDecl *Template = Function->getPrimaryTemplate())
    Others.push_back(Template->getTemplatedDecl());
  if (const FunctionDecl *Member = Function->getInstantiatedFromMemberFunction())
    Others.push_back(Member);
  if (const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern())
    Others.push_back(Pattern);
  llvm::erase(Others, Function);
  return Others;
}

void SlotTable::declareFunction(const FunctionDecl *Function) {
  Shapes[Function];
  if (!Text.isUsers(Function->getLocation()) || sideOf(Function) != Side::Host ||
      Function->isImplicit())
    return;

  const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
  const std::string Name = Function->getNameAsString();
  Slot Model;
  Model.Identifier = StringRef(Name).split('<').first.str();
  Model.Reach = isa<CXXMethodDecl>(Function) && !isa<CXXConstructorDecl>(Function) ? Slot::Member
                                                                                   : Slot::Global;
  Model.IsFunction = Model.NeedsCaller = true;
  Model.IsDefined = (Pattern ? Pattern : Function)->isDefined();
  const auto Declare = [&](const DeclaratorDecl *Part, const Twine &Title, unsigned Number) {
    Model.Name = Title.str();
    Model.At = Text.position(Part->getLocation());
    if (Function->isExternallyVisible())
      Model.Symbol = Function->getQualifiedNameAsString() + " " +
                     Function->getType().getCanonicalType().getAsString() + std::to_string(Number);
    Shapes[Part] = readDeclaration(Part, Model);
  };
  Declare(Function, "the result of '" + Name + "'", 0);
  for (const auto [Index, Parameter] : llvm::enumerate(Function->parameters())) {
    const std::string Title = Parameter->getName().empty() ? std::to_string(Index + 1)
                                                           : "'" + Parameter->getName().str() + "'";
    Declare(Parameter, "parameter " + Title + " of '" + Name + "'", Index + 1);
  }

  const SourceLocation At = Function->getLocation();
  const StringRef Differs = "it is declared again in a way that cannot be rewritten";
  for (const FunctionDecl *Other : otherSpellings(Function)) {
    unify(shapeOf(Function), shapeOf(Other), At, Differs);
    for (const auto [Mine, Theirs] : llvm::zip(Function->parameters(), Other->parameters()))
      if (deducedByReference(Mine) == NoSlot)
        unify(shapeOf(Mine), shapeOf(Theirs), At, Differs);
  }
  const Shape Signature = slotsOf(Function);
  if (Signature.empty())
    return;
  Owners.push_back(Function);
  if (const StringRef Reason = whySignatureStays(Function); !Reason.empty())
    block(Signature, At, Reason);
}

Shape SlotTable::shapeOf(const ValueDecl *Declaration) {
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(Declaration)) {
    if (const auto *Function = dyn_cast<FunctionDecl>(Parameter->getDeclContext()))
      shapeOf(Function);
  } else if (!Shapes.contains(Declaration)) {
    if (const auto *Function = dyn_cast<FunctionDecl>(Declaration))
      declareFunction(Function);
    else if (isa<VarDecl, FieldDecl>(Declaration))
      declareVariable(cast<DeclaratorDecl>(Declaration));
  }
  return Shapes.lookup(Declaration);
}

Shape SlotTable::slotsOf(const ValueDecl *Declaration) {
  Shape All = shapeOf(Declaration);
  if (const auto *Function = dyn_cast<FunctionDecl>(Declaration))
    for (const ParmVarDecl *Parameter : Function->parameters())
      llvm::append_range(All, shapeOf(Parameter));
  return All;
}

Shape SlotTable::fieldSlots(QualType Type) {
  return fieldSlots(Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl());
}

Shape SlotTable::fieldSlots(const CXXRecordDecl *Record) {
  Shape Result;
  if (!Record || !Record->hasDefinition())
    return Result;
  for (const CXXBaseSpecifier &Base : Record->bases())
    llvm::append_range(Result, fieldSlots(Base.getType()));
  for (const FieldDecl *Field : Record->getDefinition()->fields()) {
    if (const SlotId Id = outermost(shapeOf(Field)))
      Result.push_back(Id);
    llvm::append_range(Result, fieldSlots(Field->getType()));
  }
  return Result;
}

static auto slotsAmong(ShapeRef Levels) {
  return llvm::make_filter_range(Levels, [](SlotId Id) { return Id != NoSlot && Id != AnySlot; });
}

void SlotTable::block(ShapeRef Levels, SourceLocation At, const Twine &Reason) {
  for (const SlotId Id : slotsAmong(Levels))
    Found.Obstacles.push_back({Id, Text.position(At), Reason.str()});
}

void SlotTable::unify(ShapeRef A, ShapeRef B, SourceLocation At, const Twine &Reason) {
  for (size_t Level = 0; Level < std::max(A.size(), B.size()); ++Level) {
    const SlotId Mine = Level < A.size() ? A[Level] : NoSlot;
    const SlotId Theirs = Level < B.size() ? B[Level] : NoSlot;
    if (Mine == AnySlot || Theirs == AnySlot)
      return;
    if (Mine == NoSlot || Theirs == NoSlot)
      block({Mine, Theirs}, At, Reason);
    else if (Mine != Theirs)
      Found.Twins.emplace_back(Mine, Theirs);
  }
}

void SlotTable::noteCall(const FunctionDecl *Function) {
  const Shape Signature = slotsOf(Function);
  for (const SlotId Id : slotsAmong(Signature))
    Found.Slots[Id].NeedsCaller = false;
}

} // namespace memspace::migrate
