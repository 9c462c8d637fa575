#include "Flow/Graph.h"
#include "IR/Limits.h"
#include "llvm/ADT/Twine.h"

namespace memspace::flow {

Term Graph::allocate(const Source &Made) {
  const auto [Entry, IsNew] = SourceIds.try_emplace({Made.At, Made.Wrapped}, Sources.size());
  if (IsNew)
    Sources.push_back(Made);
  return {Term::Block, 0, false, Entry->second};
}

Term Graph::wrap(Term Inner, const link::Routine &In, const ir::Instruction &Call) {
  Source Outer = source(Inner);
  Outer.In = &In;
  Outer.At = &Call;
  Outer.Wrapped = &source(Inner);
  const size_t Before = Sources.size();
  const Term Wrapper = allocate(Outer);
  // What the callee has put into the block comes with it.
  if (Sources.size() != Before && Outer.Space != model::Space::Device)
    flow(loadedFrom(Inner), nodeOf(loadedFrom(Wrapper)));
  return Wrapper.withOffset(Inner.HasOffset);
}

Term Graph::parameter(const link::Routine &Method, uint32_t Index) {
  return field((Method.string(Method.Code->Symbol) + "#" + llvm::Twine(Index)).str());
}

Term Graph::field(llvm::StringRef Name) {
  const auto [Entry, IsNew] = FieldIds.try_emplace(Name, FieldNames.size());
  if (IsNew)
    FieldNames.push_back(Entry->getKey());
  return {Term::Field, 0, false, Entry->second};
}

uint32_t Graph::nodeOf(Term Pointer) {
  Pointer = Pointer.withoutOffset();
  const auto [Entry, IsNew] = NodeIds.try_emplace(Pointer.key(), Nodes.size());
  const uint32_t Id = Entry->second;
  if (!IsNew)
    return Id;
  Nodes.emplace_back();
  if (Pointer.Depth == 0) {
    addValue(Id, Pointer);
  } else if (Pointer.Depth > 1) {
    --Pointer.Depth;
    const uint32_t Holder = nodeOf(Pointer);
    Nodes[Holder].Loaded = Id;
    if (!std::exchange(Nodes[Holder].IsQueued, true))
      Work.push_back(Holder);
  }
  return Id;
}

const Graph::Node *Graph::findNode(Term Pointer) const {
  const auto Found = NodeIds.find(Pointer.withoutOffset().key());
  return Found == NodeIds.end() ? nullptr : &Nodes[Found->second];
}

void Graph::addValue(uint32_t To, Term Value) {
  Node &Into = Nodes[To];
  // Many allocations of one kind say no more than a few of them do.
  if (Into.Values.size() >= limits::SourcesOfOneKind && Value.Root == Term::Block &&
      !llvm::is_contained(Into.Values, Value)) {
    const auto IsLike = [&](Term Known) {
      return Known.Root == Term::Block && source(Known).isLike(source(Value));
    };
    if (const Term *Like = llvm::find_if(Into.Values, IsLike); Like != Into.Values.end())
      Value = Like->withOffset();
  }
  if (Into.Values.add(Value) && !std::exchange(Into.IsQueued, true))
    Work.push_back(To);
}

void Graph::flow(Term From, uint32_t To) {
  if (From.Depth == 0)
    return addValue(To, From);
  if (!Edges.insert({From.key(), To}).second)
    return;
  const uint32_t Id = nodeOf(From);
  Nodes[Id].Successors.emplace_back(To, From.HasOffset);
  for (const Term Value : Terms(Nodes[Id].Values))
    addValue(To, Value.withOffset(From.HasOffset));
}

void Graph::add(const Constraint &Added) {
  if (Added.Kind == Constraint::Store) {
    if (const Term Cell = loadedFrom(Added.Address); !Cell.isUnknown())
      flow(Added.Pointer, nodeOf(Cell));
    // A table that the inference loses sight of may be released element by element.
    if (Added.Address.Depth != 0 ||
        (Added.Address.Root != Term::Field && Added.Address.Root != Term::Global))
      Nodes[nodeOf(Added.Pointer)].IsGivenUp = true;
    return;
  }
  if (Added.Kind == Constraint::Transfer)
    nodeOf(Added.Address);
  Node &Used = Nodes[nodeOf(Added.Pointer)];
  if (Added.Kind != Constraint::Release && Added.Kind != Constraint::Escape)
    return Uses.push_back(Added);
  Used.IsGivenUp = true;
  if (Added.Kind == Constraint::Release && !llvm::is_contained(Used.ReleasedBy, Added.Family))
    Used.ReleasedBy.push_back(Added.Family);
}

void Graph::mark(const Constraint &Use) {
  const bool Registers = Use.Kind == Constraint::Register;
  const Terms Values = valuesOf(Use.Pointer);
  if (Use.Kind == Constraint::Transfer) {
    const Terms Others = valuesOf(Use.Address);
    if (llvm::any_of(Values, [&](Term Value) {
          return Value.Root == Term::Block && llvm::any_of(Others, [&](Term Other) {
                   return Other.withoutOffset() == Value.withoutOffset();
                 });
        }))
      OnBothSides.insert(OnBothSides.end(), {Use.Pointer, Use.Address});
    return;
  }
  (Registers ? RegistersUnknown : MapsUnknown) |=
      Values.empty() || Values.size() >= limits::SourcesOfOneKind;
  for (const Term Value : Values)
    if (Value.Root == Term::Block)
      (Registers ? Sources[Value.Id].IsRegistered : Sources[Value.Id].IsMapped) = true;
    else if (Value.isUnknown())
      (Registers ? RegistersUnknown : MapsUnknown) = true;
}

void Graph::markOwners() {
  for (const auto &[Key, Id] : NodeIds)
    for (const Term Value : Nodes[Id].Values)
      if (Value.Root == Term::Block) {
        Sources[Value.Id].IsGivenUp |= Nodes[Id].IsGivenUp;
        Sources[Value.Id].Holders += Term::depthOfKey(Key) != 0 ? 1 : 0;
      }
}

bool Graph::isGivenUp(Term Pointer) const {
  const Node *Found = findNode(Pointer);
  // What it is copied to may be released under another name.
  return !Found || Found->IsGivenUp || !Found->Successors.empty();
}

void Graph::solve() {
  while (!Work.empty()) {
    Node &Changed = Nodes[Work.back()];
    Work.pop_back();
    Changed.IsQueued = false;
    for (const Term Value : Terms(Changed.Values)) {
      for (size_t Next = 0; Next < Changed.Successors.size(); ++Next) {
        const auto [To, AddsOffset] = Changed.Successors[Next];
        addValue(To, Value.withOffset(AddsOffset));
      }
      if (Changed.Loaded)
        flow(loadedFrom(Value), *Changed.Loaded);
    }
  }
  for (const Constraint &Use : Uses)
    mark(Use);
  markOwners();
  // A wrapper comes after what it wraps.
  for (Source &Each : Sources)
    if (Each.Wrapped) {
      Each.IsGivenUp |= Each.Wrapped->IsGivenUp || Each.Wrapped->Holders != 0;
      Each.IsMapped |= Each.Wrapped->IsMapped;
      Each.IsRegistered |= Each.Wrapped->IsRegistered;
    }
}

Terms Graph::valuesOf(Term Pointer) const {
  if (Pointer.Depth == 0)
    return Pointer;
  Terms Result;
  if (const Node *Found = findNode(Pointer))
    for (const Term Value : Found->Values)
      Result.add(Value.withOffset(Pointer.HasOffset));
  return Result;
}

bool Graph::isReleasedInSeveralWays(Term Pointer) const {
  const Node *Used = findNode(Pointer);
  return Used && Used->ReleasedBy.size() > 1;
}

bool Graph::isReleasedBy(Term Pointer, llvm::StringRef Family) const {
  const Node *Used = findNode(Pointer);
  return Used && llvm::is_contained(Used->ReleasedBy, Family);
}

bool Graph::isReleasedOtherwise(Term Pointer, llvm::StringRef Family) const {
  const Node *Used = findNode(Pointer);
  return Used &&
         llvm::any_of(Used->ReleasedBy, [&](llvm::StringRef Each) { return Each != Family; });
}

} // namespace memspace::flow
