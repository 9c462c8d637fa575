#include "Migrate/CallRoles.h"
#include "Migrate/Identity.h"
#include "Model/ApiTable.h"
#include "Model/Numbers.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace memspace::migrate {

using model::Side;
using model::Verb;

bool CallRoles::hasTypedOverload() const {
  return llvm::any_of(Arguments, [](const Role &Each) { return Each.Typed != 0; });
}

Spaces spaceOf(model::Space Kind) {
  switch (Kind) {
  case model::Space::Host:
    return Pageable;
  case model::Space::Pinned:
    return Pinned;
  case model::Space::Mapped:
    return Mapped;
  case model::Space::Device:
    return Device;
  case model::Space::Managed:
    return Managed;
  default:
    return UnknownSpace;
  }
}

static std::optional<model::CallModel> modelOf(const FunctionDecl *Callee) {
  if (!Callee || !Callee->getIdentifier() || isa<CXXMethodDecl>(Callee))
    return std::nullopt;
  const bool IsTyped = isInLibrary(Callee);
  if (!IsTyped &&
      !Callee->getASTContext().getSourceManager().isInSystemHeader(
          Callee->getCanonicalDecl()->getLocation()) &&
      !Callee->getBuiltinID())
    return std::nullopt;
  SmallVector<model::ParameterShape> Parameters;
  for (const ParmVarDecl *Parameter : Callee->parameters()) {
    const bool IsPointer = Parameter->getType()->isPointerType();
    Parameters.push_back({Parameter->getName(), IsPointer,
                          IsPointer && Parameter->getType()->getPointeeType().isConstQualified()});
  }
  const std::string Name = IsTyped ? Callee->getNameAsString() : Callee->getQualifiedNameAsString();
  std::optional<model::CallModel> Model = model::lookUpCall({Name, Parameters});
  return IsTyped && Model && Model->Api != model::Api::Runtime ? std::nullopt : Model;
}

std::string quotedName(const FunctionDecl *Function) {
  const std::optional<model::CallModel> Model = modelOf(Function);
  const std::string Name = Function->getNameAsString();
  return "'" + StringRef(Name).drop_back(Model ? Model->SuffixLength : 0).str() + "'";
}

namespace {

class RoleReader {
public:
  RoleReader(const FunctionDecl *Callee, const CallExpr *Call) : Callee(Callee), Call(Call) {}

  CallRoles run() && {
    const std::optional<model::CallModel> Model = modelOf(Callee);
    if (!Model)
      return {};
    Result.IsGpuCall = Model->IsGpuCall;
    Result.Operation = model::operationOf(*Model);
    Result.Arguments.resize(Callee->getNumParams());
    for (Role &Each : Result.Arguments)
      Each.Needs = Model->IsGpuCall ? 0 : Opaque;
    for (const model::TypedArgument &Row : model::typedArguments(Callee->getName()))
      for (const Spaces One : {Device, Pinned, Mapped, Managed})
        if (Row.Spaces.empty() || llvm::is_contained(llvm::map_range(Row.Spaces, spaceOf), One))
          at({model::Slot::Argument, Row.Index}).Typed |= One;
    for (const model::Effect &Each : Model->Effects)
      apply(Each, Model->IsGpuCall);
    return std::move(Result);
  }

private:
  Role &at(model::Slot Place, model::Slot::KindType Kind = model::Slot::Argument) {
    const bool Exists = Place.Kind == Kind && size_t(Place.Number) < Result.Arguments.size();
    return Exists ? Result.Arguments[Place.Number] : Nowhere;
  }

  std::optional<int64_t> constant(model::Slot Place) const {
    if (!Call || Place.Kind != model::Slot::Argument || Place.Number >= Call->getNumArgs())
      return std::nullopt;
    const Expr *Given = Call->getArg(Place.Number);
    Expr::EvalResult Value;
    if (Given->isValueDependent() || !Given->EvaluateAsInt(Value, Callee->getASTContext()))
      return std::nullopt;
    return Value.Val.getInt().getExtValue();
  }

  static void use(Role &Used, Side Where) {
    if (Where == Side::Device)
      Used.Needs = OnDevice;
    else if (Where == Side::Cpu || Where == Side::Host)
      Used.Needs = OnHost;
  }

  void copy(const model::Effect &Copy, Role::KindType End) {
    const bool IsDestination = End == Role::Destination;
    Side Where = IsDestination ? Copy.ToSide : Copy.FromSide;
    if (Where == Side::Symbol)
      return;
    Role &Used = at(IsDestination ? Copy.To : Copy.From);
    Used.Kind = End;
    if (Where == Side::Kind) {
      const std::optional<int64_t> Kind = constant(Copy.Kind);
      if (!Kind) {
        Used.Fitting = HostReachable & DeviceReachable;
        Used.Needs = Opaque;
        return;
      }
      Where = model::resolveSide(Where, Kind, !IsDestination);
      if (Where != Side::Any)
        Used.Fitting = Where == Side::Device ? DeviceReachable : HostReachable;
    }
    use(Used, Where);
  }

  void apply(const model::Effect &Effect, bool IsGpuCall) {
    constexpr int64_t MappedFlag = 2;
    switch (Effect.Action) {
    case Verb::Allocate: {
      Result.ReturnsPageable |=
          Effect.Space == model::Space::Host && Effect.To.Kind == model::Slot::Result;
      if (!(spaceOf(Effect.Space) & AnySpace))
        return;
      Role &Filled = at(Effect.To, model::Slot::Pointee);
      Filled.Kind = Role::Allocate;
      if (Filled.Typed == Pinned && constant(Effect.Flags).value_or(0) & MappedFlag)
        Filled.Typed = Mapped;
      return;
    }
    case Verb::DeviceAddress:
      use(at(Effect.Pointer), Side::Host);
      [[fallthrough]];
    case Verb::SymbolAddress:
      at(Effect.To, model::Slot::Pointee).Kind = Role::Locate;
      return;
    case Verb::Release: {
      Role &Released = at(Effect.Pointer);
      Released.Kind = Role::Release;
      use(Released, Released.Typed & Device        ? Side::Device
                    : IsGpuCall && !Released.Typed ? Side::Any
                                                   : Side::Host);
      return;
    }
    case Verb::Copy:
      copy(Effect, Role::Destination);
      return copy(Effect, Role::Origin);
    case Verb::Fill:
      at(Effect.Pointer).Kind = Role::Fill;
      [[fallthrough]];
    case Verb::Access:
      return use(at(Effect.Pointer), Effect.Side);
    case Verb::Register:
    case Verb::Unregister:
      return use(at(Effect.Pointer), Side::Host);
    default:
      return;
    }
  }

  const FunctionDecl *Callee;
  const CallExpr *Call;
  CallRoles Result;
  Role Nowhere; ///< Stands for a place that is no argument.
};

} // namespace

CallRoles rolesOf(const FunctionDecl *Callee) { return RoleReader(Callee, nullptr).run(); }

CallRoles rolesOf(const CallExpr *Call) { return RoleReader(Call->getDirectCallee(), Call).run(); }

} // namespace memspace::migrate
