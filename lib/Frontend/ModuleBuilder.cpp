#include "Frontend/ModuleBuilder.h"
#include "Frontend/FunctionLowering.h"
#include "Frontend/Recovery/StandIns.h"
#include "Frontend/Spelling.h"
#include "Frontend/Stdlib/Library.h"
#include "IR/Limits.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace memspace::frontend {

ModuleBuilder::ModuleBuilder(ASTContext &Context, SourceRange Within)
    : Context(Context), HasErrors(Context.getDiagnostics().hasErrorOccurred()),
      HasStandIns(!standInName(Context.getTranslationUnitDecl()).empty()), Marks(Context, Within),
      Owners(Context.getSourceManager()) {
  StringIds[""] = 0;
  const SourceManager &Sources = Context.getSourceManager();
  place(Sources.getLocForStartOfFile(Sources.getMainFileID()));
}

ir::StringId ModuleBuilder::intern(StringRef Text) {
  auto [Entry, Added] = StringIds.try_emplace(Text, Module.Strings.size());
  if (Added)
    Module.Strings.push_back(Text.str());
  return Entry->second;
}

ir::Place ModuleBuilder::place(SourceLocation Location) {
  if (Location.isInvalid())
    return {};
  const SourceManager &Sources = Context.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Location));
  auto Known = FileIds.find(File);
  if (Known == FileIds.end()) {
    OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
    if (!Entry)
      return {};
    SmallString<256> Path(Entry->getName());
    Sources.getFileManager().makeAbsolutePath(Path);
    llvm::sys::path::remove_dots(Path);
    // Only the file system knows where `..` leads after a symbolic link.
    if (Path.str().contains("/../"))
      Path = Sources.getFileManager().getCanonicalName(*Entry);
    auto [ByPath, Added] = FileIdsByPath.try_emplace(Path, Module.Files.size());
    if (Added)
      Module.Files.push_back(Path.str().str());
    Known = FileIds.try_emplace(File, ByPath->second).first;
  }
  return {Known->second, Sources.getLineNumber(File, Offset),
          Sources.getColumnNumber(File, Offset)};
}

/// The lines on which clang-tidy looks for a NOLINT, but for the one that place() gives.
uint32_t ModuleBuilder::macroSteps(SourceLocation Location) {
  if (Location.isFileID())
    return 0;
  const SourceManager &Sources = Context.getSourceManager();
  SmallVector<SourceLocation> Chain{Location};
  while (Chain.back().isMacroID())
    Chain.push_back(Sources.getImmediateExpansionRange(Chain.back()).getBegin());
  ir::Place Own = place(Location);
  uint32_t Outer = 0;
  for (SourceLocation Step : llvm::reverse(Chain)) {
    Step = Sources.getSpellingLoc(Step);
    ir::Place Spelled = Sources.isInSystemHeader(Step) ? ir::Place() : place(Step);
    if (Spelled.Line == 0 || (Spelled.File == Own.File && Spelled.Line == Own.Line))
      continue;
    auto [Entry, Added] =
        MacroIds.try_emplace({Spelled.File, Spelled.Line, Outer}, Module.Macros.size() + 1);
    if (Added)
      Module.Macros.push_back({Spelled, Outer});
    Outer = Entry->second;
  }
  return Outer;
}

bool ModuleBuilder::isOpaque(const FunctionDecl *Function) {
  return isSystem(Function) && !isInterpreted(Function, true) && !isModelled(Function) &&
         !Owners.wrapsGpuCall(Function);
}

ir::StringId ModuleBuilder::symbolOf(const Decl *Declaration) {
  SmallString<128> Symbol;
  return index::generateUSRForDecl(Declaration, Symbol) ? 0 : intern(Symbol);
}

uint8_t ModuleBuilder::passingFlags(QualType Type) const {
  if (isAggregate(Type))
    return ir::Argument::Aggregate;
  if (!Type->isPointerType() && !Type->isReferenceType())
    return 0;
  QualType Pointee = Type->getPointeeType();
  uint8_t Flags = ir::Argument::Address;
  Flags |= Type->isReferenceType() ? ir::Argument::Reference : 0;
  Flags |= Pointee.isConstQualified() ? ir::Argument::ReadOnly : 0;
  Flags |= Pointee->isPointerType() ? ir::Argument::PointsToPointer : 0;
  Flags |= Pointee->isRecordType() ? ir::Argument::PointsToRecord : 0;
  return Flags;
}

QualType ModuleBuilder::unwrapped(const FunctionDecl *Function, QualType Iterator) {
  QualType Raw = wrappedPointer(Context, Iterator);
  uint32_t Policy =
      isVectorIterator(Iterator) ? ir::Function::HostPolicy : ir::Function::DevicePolicy;
  bool Unwraps =
      !Raw.isNull() && Function && isOpaque(Function) && (policyFlags(Function) & Policy) != 0;
  return Unwraps ? Raw : QualType();
}

uint32_t ModuleBuilder::functionFlags(const FunctionDecl *Function) {
  using F = ir::Function;
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  bool System = isSystem(Function);
  bool Instantiation = Function->isTemplateInstantiation();
  uint32_t Flags = System ? F::System | policyFlags(Function) : 0;
  Flags |= System && outerNamespace(Function) == "memspace" ? F::Typed : 0U;
  Flags |= System && Owners.isThirdParty(Function) ? F::ThirdParty : 0U;
  Flags |= System && belongsToSmartPointer(Function) ? F::SmartPointer : 0U;
  Flags |= Instantiation ? F::Instantiation : 0U;
  Flags |= Instantiation || Function->isInlined() ? F::Shareable : 0U;
  Flags |= Function->hasAttr<CUDAGlobalAttr>() ? F::Kernel : 0U;
  if (Function->hasAttr<CUDADeviceAttr>())
    Flags |= Function->hasAttr<CUDAHostAttr>() ? F::HostAndDevice : F::DeviceOnly;
  Flags |= Function->isNoReturn() ? F::NoReturn : 0U;
  Flags |= Function->getReturnType()->isIntegralOrEnumerationType() ? F::ReturnsInteger : 0U;
  Flags |= holdsPointers(Function->getReturnType()) ? F::ReturnsPointers : 0U;
  if (Method && Method->isImplicitObjectMemberFunction()) {
    Flags |= F::Method;
    Flags |= isa<CXXConstructorDecl>(Method) ? F::Constructor : 0U;
    Flags |= isa<CXXDestructorDecl>(Method) ? F::Destructor : 0U;
    Flags |= Method->getAccess() != AS_public ? F::Private : 0U;
  }
  return Flags;
}

ir::Function ModuleBuilder::declare(const FunctionDecl *Function) {
  ir::Function Result;
  Result.Name = intern(qualifiedName(Function));
  Result.Flags = functionFlags(Function);
  bool System = Result.has(ir::Function::System);
  if (!System)
    Result.Where = place(Function->getLocation());
  if (Function->isExternallyVisible() && (!System || !Function->isTemplateInstantiation()))
    Result.Symbol = symbolOf(Function);
  if (Result.has(ir::Function::ThirdParty))
    Result.TemplateArguments = intern(templateArgumentsOf(Function));
  SmallVector<StringRef, 2> Effects;
  for (const auto *Annotation : Function->getMostRecentDecl()->specific_attrs<AnnotateAttr>())
    if (StringRef Text = Annotation->getAnnotation(); Text.consume_front("memspace:"))
      Effects.push_back(Text);
  Result.Annotation = intern(llvm::join(Effects, " "));

  if (Result.has(ir::Function::Method)) {
    const auto *Method = cast<CXXMethodDecl>(Function);
    if (!System) {
      Result.Class = symbolOf(Method->getParent());
      Result.Overrides = intern(overriddenName(Method));
    }
    if (Method->isVirtual())
      Result.VirtualSlot = virtualSlot(Method);
    uint8_t Flags = passingFlags(Method->getThisType()) | ir::Argument::Reference;
    auto Size = static_cast<uint32_t>(sizeOf(Context, Method->getFunctionObjectParameterType()));
    Result.Parameters.push_back({intern("this"), Flags, Size});
  }
  for (const ParmVarDecl *Parameter : Function->parameters()) {
    QualType Type = Parameter->getType();
    if (QualType Raw = unwrapped(Function, Type); !Raw.isNull())
      Type = Raw;
    Result.Parameters.push_back({intern(Parameter->getName()), passingFlags(Type),
                                 static_cast<uint32_t>(sizeOf(Context, Type))});
  }
  return Result;
}

Operand ModuleBuilder::function(const FunctionDecl *Function, bool CalledByLibrary) {
  const FunctionDecl *Definition = nullptr;
  if (Function->isDefined(Definition))
    Function = Definition;
  auto [Entry, Added] =
      FunctionIds.try_emplace(Function->getCanonicalDecl(), Module.Functions.size());
  uint32_t Id = Entry->second;
  if (Added)
    Module.Functions.push_back(declare(Function));
  bool System = Module.Functions[Id].has(ir::Function::System);
  if ((Added || CalledByLibrary) && !Function->isDependentContext() &&
      (!System || isModelled(Function) || isInterpreted(Function, CalledByLibrary) ||
       Owners.wrapsGpuCall(Function)) &&
      Queued.insert(Id).second && !Kernels.isSurplus(*Function))
    Queue.emplace_back(Id, Function);
  return {Operand::FunctionAddress, Id};
}

Operand ModuleBuilder::addFunction(ir::Function Function) {
  Module.Functions.push_back(std::move(Function));
  return {Operand::FunctionAddress, static_cast<int64_t>(Module.Functions.size() - 1)};
}

Operand ModuleBuilder::makeFunction(unsigned Parameters,
                                    llvm::function_ref<void(FunctionLowering &)> Body) {
  ir::Function Declaration;
  Declaration.Name = intern("(library)");
  Declaration.Flags = ir::Function::System;
  Declaration.Parameters.assign(Parameters, {0, ir::Argument::Address, WordSize});
  FunctionLowering Inner(*this, Declaration);
  Body(Inner);
  return addFunction(Inner.Code.finish());
}

Operand ModuleBuilder::namedFunction(StringRef Name, unsigned Parameters) {
  auto [Entry, Added] = NamedFunctions.try_emplace(Name);
  if (Added) {
    ir::Function Declaration;
    Declaration.Name = intern(Name);
    Declaration.Flags = ir::Function::System;
    if (!ir::intrinsicNamed(Name))
      Declaration.Parameters.assign(Parameters, {0, 0, WordSize});
    Entry->second = addFunction(std::move(Declaration));
  }
  return Entry->second;
}

Operand ModuleBuilder::standIn(StringRef Name, StringRef TemplateArguments, uint32_t Flags,
                               ArrayRef<ir::Argument> Arguments) {
  using F = ir::Function;
  F Declaration;
  Declaration.Name = intern(Name);
  Declaration.TemplateArguments = intern(TemplateArguments);
  Declaration.Flags = Flags | F::StandIn;
  if (Flags != F::Kernel)
    Declaration.Flags |= F::System | F::ReturnsInteger | F::ReturnsPointers;
  std::string Key = (Name + "<" + TemplateArguments + ">" + Twine(Flags)).str();
  for (const ir::Argument &Each : Arguments) {
    const auto Passing = static_cast<uint8_t>(Each.Flags & (ir::Argument::HoldsPointers - 1));
    Declaration.Parameters.push_back({0, Passing, WordSize});
    Key += static_cast<char>(Passing);
  }
  auto [Entry, Added] = NamedFunctions.try_emplace(Key);
  if (Added)
    Entry->second = addFunction(std::move(Declaration));
  return Entry->second;
}

Operand ModuleBuilder::addGlobal(ir::Global Global) {
  Module.Globals.push_back(Global);
  return {Operand::GlobalAddress, static_cast<int64_t>(Module.Globals.size() - 1)};
}

Operand ModuleBuilder::addWords(int64_t Count, StringRef Symbol) {
  ir::Global Variable;
  Variable.Symbol = intern(Symbol);
  Variable.Flags = ir::Global::Defined;
  Variable.Size = Count * WordSize;
  return addGlobal(Variable);
}

uint8_t ModuleBuilder::memoryFlags(const VarDecl *Variable) {
  if (Marks.isManaged(Variable))
    return ir::Global::Managed;
  auto IsWritten = [](const Attr *Attribute) { return Attribute && !Attribute->isImplicit(); };
  bool OnDevice = IsWritten(Variable->getAttr<CUDADeviceAttr>()) ||
                  IsWritten(Variable->getAttr<CUDAConstantAttr>()) ||
                  Variable->hasAttr<CUDASharedAttr>();
  return OnDevice ? ir::Global::Device : 0;
}

Operand ModuleBuilder::global(const VarDecl *Variable) {
  auto [Entry, Added] = GlobalIds.try_emplace(Variable->getCanonicalDecl(), Module.Globals.size());
  if (!Added)
    return {Operand::GlobalAddress, Entry->second};
  using G = ir::Global;
  if (StringRef Name = standInName(Variable); !Name.empty())
    return addGlobal({intern(Name),
                      intern(("(stand-in) " + Name).str()),
                      0,
                      G::StandIn,
                      sizeOf(Context, Variable->getType()),
                      {}});
  const VarDecl *Definition = Variable->getDefinition();
  if (!Definition)
    Definition = Variable->getActingDefinition();
  if (Definition)
    Variable = Definition;
  G Result;
  Result.Name = intern(Variable->getName());
  Result.Size =
      Variable->getType()->isReferenceType() ? WordSize : sizeOf(Context, Variable->getType());
  bool System = isSystem(Variable);
  if (!System)
    Result.Where = place(Variable->getLocation());
  const auto *Owner = dyn_cast_or_null<FunctionDecl>(Variable->getParentFunctionOrMethod());
  if (Variable->isStaticLocal() ? Owner && Owner->isExternallyVisible() && Owner->isInlined()
                                : Variable->isExternallyVisible())
    Result.Symbol = symbolOf(Variable);
  // Only these get their initial values: the others' initialisers are never lowered.
  bool Initialised =
      Variable->isStaticLocal() ||
      (!System && !isTemplateInstantiation(Variable->getTemplateSpecializationKind()));
  if (Definition && Initialised && !Variable->isInvalidDecl())
    Result.Flags |= G::Defined;
  if (Variable->getType().isConstant(Context))
    Result.Flags |= G::Constant;
  if (!System && Variable->getTLSKind() != VarDecl::TLS_None)
    Result.Flags |= G::ThreadLocal;
  if (!System)
    Result.Flags |= memoryFlags(Variable);
  return addGlobal(Result);
}

Operand ModuleBuilder::literal(const StringLiteral *Literal) {
  StringRef Text = Literal->getCharByteWidth() == 1 ? Literal->getString() : Literal->getBytes();
  auto [Entry, Added] = Literals.try_emplace(Text);
  if (Added) {
    ir::Global Result;
    // The engine reads only OpenCL's sources, and words that may be names or keys.
    if (Text.contains("kernel") || isValidAsciiIdentifier(Text) ||
        (Text.size() <= limits::LiteralLength && !Text.contains('\n')))
      Result.Text = intern(Text);
    Result.Flags = ir::Global::Defined | ir::Global::Constant | ir::Global::Literal;
    Result.Size = Literal->getByteLength() + Literal->getCharByteWidth();
    Entry->second = addGlobal(Result);
  }
  return Entry->second;
}

void ModuleBuilder::lowerQueuedBodies() {
  while (!Queue.empty()) {
    auto [Id, Function] = Queue.front();
    Queue.pop_front();
    FunctionLowering Lowering(*this, Module.Functions[Id]);
    bool Modelled = Module.Functions[Id].has(ir::Function::System) && isModelled(Function);
    if (!(Modelled ? lowerModel(Lowering, Function) : Lowering.lowerBody(Function)))
      continue;
    ir::Function Lowered = Lowering.Code.finish();
    if (isa_and_nonnull<CoroutineBodyStmt>(Function->getBody())) {
      Lowered.Symbol = Lowered.Class = Lowered.VirtualSlot = 0;
      addFunction(std::move(Lowered));
    } else {
      Module.Functions[Id] = std::move(Lowered);
    }
  }
}

} // namespace memspace::frontend
