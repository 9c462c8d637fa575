#include "Migrate/SlotTable.h"
#include "Migrate/Identity.h"
#include "Migrate/Inferred.h"
#include "Migrate/Spellings.h"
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

// One spelling serves all that are declared with it, so they are typed together or not at all.
Shape SlotTable::shapeOf(const TypedefNameDecl *Alias) {
  if (const auto *Known = Typedefs.find(Alias); Known != Typedefs.end())
    return Known->second;
  Shape Levels;
  const SourceLocation At = Alias->getLocation();
  if (Text.isUsers(At) && Alias->getTypeSourceInfo() && !Alias->isImplicit()) {
    Slot Model;
    Model.Identifier = Alias->getNameAsString();
    Model.Name = "the type '" + Model.Identifier + "'";
    Model.At = Text.position(At);
    Model.Reach = Alias->getParentFunctionOrMethod() ? Slot::Local : Slot::Global;
    Levels = readType(Alias->getTypeSourceInfo()->getTypeLoc(), Model);
    const Tokens &All = Text.tokens(Model.At.File);
    if (All[All.indexAt(Model.At.Offset + 1)].Text == ",")
      block(Levels, At, "its typedef declares several names");
  }
  return Typedefs[Alias] = Levels;
}

/// Slots of the declaration's own, which have the types of Shared without being respelled.
Shape SlotTable::follow(ShapeRef Shared, const Slot &Model, unsigned Level) {
  Shape Levels;
  for (const SlotId Leader : Shared) {
    const SlotId Id = slotId(Model.At, Leader + Level++);
    Found.Slots.try_emplace(Id, Model).first->second.IsDeduced = true;
    Found.Twins.emplace_back(Id, Leader);
    Levels.push_back(Id);
  }
  return Levels;
}

// A kernel's signature and code stay as they are.
void SlotTable::keepTypedefsRaw(const DeclaratorDecl *OnDevice) {
  const auto *Function = dyn_cast<FunctionDecl>(OnDevice);
  for (QualType Type = Function ? Function->getReturnType() : OnDevice->getType(); !Type.isNull();
       Type = Type->getPointeeType())
    if (const auto *Alias = Type->getAs<TypedefType>())
      block(shapeOf(Alias->getDecl()), OnDevice->getLocation(),
            "device code is declared with it too");
}

void SlotTable::link(ShapeRef Levels, const std::string &Symbol) {
  for (const auto [Level, Id] : llvm::enumerate(Levels))
    if (Id != NoSlot) {
      Found.Slots[Id].IsLinked = true;
      Found.Symbols.emplace_back(Symbol + std::string(Level, '*'), Id);
    }
}

Shape SlotTable::readType(TypeLoc Written, const Slot &Model) {
  Shape Levels;
  while (Written) {
    Written = Written.getUnqualifiedLoc();
    if (const auto Alias = Written.getAsAdjusted<TypedefTypeLoc>()) {
      llvm::append_range(Levels,
                         follow(shapeOf(Alias.getTypePtr()->getDecl()), Model, Levels.size()));
      break;
    }
    const auto Pointer = Written.getAsAdjusted<PointerTypeLoc>();
    if (!Pointer) {
      Written = seeThrough(Written);
      continue;
    }
    const SourceLocation Star = Pointer.getStarLoc();
    if (Pointer.getType()->isFunctionPointerType() || !Text.isUsers(Star))
      break;
    Levels.push_back(slotId(Text.position(Star), Star.isMacroID() ? Star.getRawEncoding() : 0));
    Found.Slots.try_emplace(Levels.back(), Model);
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
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(Declaration);
      Parameter && Parameter->getOriginalType()->isArrayType() && !Levels.empty())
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

/// `solve::input` or `Plan::table`, without namespaces and template arguments.
static std::string declarableName(const NamedDecl *Declaration) {
  const DeclContext *Scope = Declaration->getDeclContext()->getRedeclContext();
  const auto *Owner = Scope->isFileContext() ? nullptr : dyn_cast<NamedDecl>(Scope);
  if (const auto *Record = dyn_cast_or_null<RecordDecl>(Owner);
      Record && Record->getTypedefNameForAnonDecl())
    Owner = Record->getTypedefNameForAnonDecl();
  return (Owner ? declarableName(Owner) + "::" : "") +
         StringRef(Declaration->getNameAsString()).split('<').first.str();
}

/// Lets a user declare the space of the innermost pointer.
void SlotTable::offer(ShapeRef Levels, QualType Type, std::string Name) {
  if (!Levels.empty())
    Found.Slots[Levels.back()].Declarable = std::move(Name);
  else if (spaceOfType(QualType(Type.getNonReferenceType()->getPointeeOrArrayElementType(), 0)))
    Found.TypedNames.insert(std::move(Name));
}

void SlotTable::declareVariable(const DeclaratorDecl *Variable) {
  Shapes[Variable];
  const auto *Plain = dyn_cast<VarDecl>(Variable);
  if (Plain && (sideOf(Plain->getDeclContext()) != Side::Host || isDeviceVariable(Plain)))
    return keepTypedefsRaw(Plain);

  Slot Model;
  Model.Identifier = Variable->getNameAsString();
  Model.Name = "'" + Model.Identifier + "'";
  Model.At = Text.position(Variable->getLocation());
  if (!Plain || Plain->isStaticDataMember())
    Model.Reach = Slot::Member;
  else if (!Plain->isLocalVarDecl() || Plain->hasExternalStorage())
    Model.Reach = Slot::Global;
  const bool IsLinked = Plain && Model.Reach != Slot::Local && Plain->isExternallyVisible();
  Model.IsDefined = !IsLinked || Plain->hasDefinition() != VarDecl::DeclarationOnly;
  const Shape Levels = readDeclaration(Variable, Model);
  if (Model.Reach != Slot::Local)
    offer(Levels, Variable->getType(), declarableName(Variable));
  if (Levels.empty())
    return;
  Shapes[Variable] = Levels;
  Owners.push_back(Variable);
  if (IsLinked)
    link(Levels, Plain->getQualifiedNameAsString());
  if (Variable->getType()->isPointerType())
    Found.Slots[Levels[0]].Key = keyOf(Variable, Text);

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
  if (Function->isExternC() || Function->isMain())
    return "it is part of an extern \"C\" interface";
  if (isa<CXXConversionDecl>(Function) ||
      (Function->isOverloadedOperator() && Function->getOverloadedOperator() != OO_Call &&
       Function->getOverloadedOperator() != OO_Subscript))
    return "it is part of an operator's signature";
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
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function))
    llvm::append_range(Others, Method->overridden_methods());
  llvm::erase(Others, Function);
  return Others;
}

void SlotTable::declareFunction(const FunctionDecl *Function) {
  Shapes[Function];
  if (!Text.isUsers(Function->getLocation()) || Function->isImplicit())
    return;
  if (sideOf(Function) != Side::Host) {
    for (const ParmVarDecl *Parameter : Function->parameters())
      keepTypedefsRaw(Parameter);
    return keepTypedefsRaw(Function);
  }

  const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
  const std::string Name = Function->getNameAsString();
  Slot Model;
  Model.Identifier = StringRef(Name).split('<').first.str();
  Model.Reach = isa<CXXMethodDecl>(Function) && !isa<CXXConstructorDecl>(Function) ? Slot::Member
                                                                                   : Slot::Global;
  Model.IsFunction = Model.NeedsCaller = true;
  Model.IsDefined = (Pattern ? Pattern : Function)->isDefined() || Function->isPureVirtual();
  Model.IsVirtual = isa<CXXMethodDecl>(Function) && cast<CXXMethodDecl>(Function)->isVirtual();
  const auto Declare = [&](const DeclaratorDecl *Part, const Twine &Title, unsigned Number) {
    Model.Name = Title.str();
    Model.At = Text.position(Part->getLocation());
    Model.IsResult = Number == 0;
    const Shape Levels = readDeclaration(Part, Model);
    Shapes[Part] = Levels;
    if (Function->isExternallyVisible())
      link(Levels, Function->getQualifiedNameAsString() + " " +
                       Function->getType().getCanonicalType().getAsString() +
                       std::to_string(Number));
    if (Number == 0)
      offer(Levels, Function->getReturnType(), declarableName(Part) + "::return");
    else
      offer(Levels, Part->getType(), declarableName(Part));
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
  if (Function->getPrimaryTemplate() &&
      Function->getTemplateSpecializationKind() > TSK_ExplicitSpecialization)
    readInstantiation(Function);
}

// `template void f<float>(float *)` spells the signature once more, and leaves no node in the AST.
void SlotTable::readInstantiation(const FunctionDecl *Function) {
  const SourceLocation Name = Function->getPointOfInstantiation();
  const StringRef Reason =
      "its template is explicitly instantiated in a way that cannot be rewritten";
  const Position At = Text.position(Name);
  std::map<unsigned, std::pair<Position, Spelling>> Written;
  if (At.File && Name.isFileID())
    Written = readExplicitInstantiation(Text.tokens(At.File), At, Text.text(At.File));
  block(shapeOf(Function), Name, Reason);
  for (const auto [Index, Parameter] : llvm::enumerate(Function->parameters())) {
    const Shape Levels = shapeOf(Parameter);
    const auto Again = Written.find(Index);
    if (Levels.size() != 1 || Again == Written.end() ||
        Again->second.second.Declarators[0].Stars.size() != 1) {
      block(Levels, Name, Reason);
      continue;
    }
    const SlotId Id = Again->second.second.Declarators[0].Stars[0].Slot;
    Slot Copy = Found.Slots.at(Levels[0]);
    Copy.At = Again->second.first;
    Copy.IsDefined = true;
    Found.Slots.try_emplace(Id, std::move(Copy));
    Found.Twins.emplace_back(Id, Levels[0]);
    Found.Spellings.insert(Again->second);
  }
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
