#include "Frontend/Stdlib/Library.h"
#include "Frontend/Stdlib/ModelBody.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace memspace::frontend {

using Model = bool (*)(ModelBody &);

static bool isPlainClass(StringRef Name) {
  return isOneOf(Name, {"unique_ptr", "default_delete", "array", "pair", "tuple", "optional",
                        "variant", "span", "initializer_list", "__normal_iterator", "__wrap_iter",
                        "reference_wrapper", "reverse_iterator", "integral_constant", "allocator",
                        "allocator_traits", "polymorphic_allocator", "memory_resource",
                        "back_insert_iterator"});
}

static bool isNodeIterator(StringRef Name) {
  return isOneOf(Name, {"_List_iterator", "_List_const_iterator", "_Deque_iterator",
                        "_Rb_tree_iterator", "_Rb_tree_const_iterator", "_Node_iterator",
                        "_Node_const_iterator", "_Node_iterator_base"});
}

static bool isMap(StringRef Name) {
  return isOneOf(
      Name, {"map", "unordered_map", "multimap", "unordered_multimap", "set", "unordered_set"});
}

static Model modelForComparison(const FunctionDecl *Function) {
  auto TypeOf = [&](unsigned I) {
    return Function->getParamDecl(I)->getType().getNonReferenceType();
  };
  if (isNodeIterator(className(TypeOf(0))))
    return lowerIterator;
  return isString(TypeOf(0)) || isString(TypeOf(1)) ? lowerString : nullptr;
}

static Model modelFor(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (Method && Method->isStatic())
    return nullptr;
  StringRef Name =
      identifier(Method ? static_cast<const NamedDecl *>(Method->getParent()) : Function);
  if (outerNamespace(Function) == "thrust") {
    if (Method && isOneOf(Name, {"vector_base", "device_vector", "host_vector"}))
      return lowerSequence;
    if (!Method && isOneOf(Name, {"device_malloc", "device_free"}))
      return lowerThrustMemory;
    bool Wraps = Method || Function->isOverloadedOperator() ||
                 isOneOf(Name, {"raw_pointer_cast", "device_pointer_cast"});
    return Wraps ? lowerThrustPointer : nullptr;
  }
  if (!isStandard(Function))
    return nullptr;
  if (!Method && Function->getNumParams() == 2 &&
      llvm::is_contained({OO_EqualEqual, OO_ExclaimEqual}, Function->getOverloadedOperator()))
    if (Model Found = modelForComparison(Function))
      return Found;
  if (!Method)
    return llvm::StringSwitch<Model>(Name)
        .Case("make_shared", lowerMakeShared)
        .Case("async", lowerAsync)
        .Case("call_once", lowerOnce)
        .Default(nullptr);
  if (isOneOf(Name, {"vector", "deque", "list", "queue", "stack"}))
    return lowerSequence;
  if (isMap(Name))
    return lowerMap;
  if (isNodeIterator(Name))
    return lowerIterator;
  if (isOneOf(Name, {"atomic", "__atomic_base"}))
    return lowerAtomic;
  if (isOneOf(Name, {"shared_ptr", "__shared_ptr", "__shared_ptr_access"}))
    return lowerSharedPointer;
  if (isOneOf(Name, {"weak_ptr", "__weak_ptr"}))
    return lowerWeakPointer;
  if (isOneOf(Name, {"thread", "jthread"}))
    return lowerThread;
  if (isOneOf(Name, {"future", "__basic_future", "promise", "packaged_task"}))
    return lowerFuture;
  return llvm::StringSwitch<Model>(Name)
      .Case("basic_string", lowerString)
      .Case("enable_shared_from_this", lowerSharedFromThis)
      .Case("function", lowerFunctionWrapper)
      .Case("once_flag", lowerOnce)
      .Default(nullptr);
}

bool isModelled(const FunctionDecl *Function) { return modelFor(Function) != nullptr; }

bool lowerModel(FunctionLowering &Lowering, const FunctionDecl *Function) {
  ModelBody Body(Lowering, Function);
  return modelFor(Function)(Body);
}

/// Whether an algorithm's first range has elements that hold pointers.
static bool rangesOverPointers(const FunctionDecl *Function) {
  if (Function->getNumParams() < 2)
    return false;
  QualType First = Function->getParamDecl(0)->getType();
  if (isVectorIterator(First))
    First = typeArgument(First->getAsCXXRecordDecl(), 0);
  return First->isPointerType() && holdsPointers(First->getPointeeType()) &&
         !isString(First->getPointeeType());
}

bool reordersPointers(const FunctionDecl *Function) {
  return !isa<CXXMethodDecl>(Function) && isStandard(Function) &&
         isOneOf(identifier(Function),
                 {"sort", "stable_sort", "partial_sort", "nth_element", "shuffle", "rotate",
                  "unique", "partition", "stable_partition", "remove", "remove_if",
                  "swap_ranges"}) &&
         rangesOverPointers(Function);
}

bool beginsMap(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  return Method && isOneOf(identifier(Method), {"begin", "cbegin"}) && isStandard(Method) &&
         isMap(identifier(Method->getParent()));
}

bool belongsToSmartPointer(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  return Method && isStandard(Method) &&
         isOneOf(
             identifier(Method->getParent()),
             {"unique_ptr", "__uniq_ptr_impl", "__uniq_ptr_data", "shared_ptr", "__shared_ptr"});
}

bool findsInRange(const FunctionDecl *Function) {
  return policyFlags(Function) != 0 &&
         isOneOf(identifier(Function), {"min_element", "max_element", "find", "find_if",
                                        "find_if_not", "lower_bound", "upper_bound"});
}

/// Whether the first parameter is an iterator that can only take one step at a time.
static bool walksNodes(const FunctionDecl *Function) {
  StringRef Iterator =
      Function->getNumParams() < 2 ? "" : className(Function->getParamDecl(0)->getType());
  return isNodeIterator(Iterator) && Iterator != "_Deque_iterator";
}

/// OpenCL's C++ bindings are thin wrappers, but for those that find devices and build programs.
static bool isThinBinding(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  StringRef Name = identifier(Function), Class = Method ? identifier(Method->getParent()) : "";
  return !Name.contains("Info") && !Name.contains("Version") && !Name.contains("Default") &&
         !isOneOf(Class, {"Platform", "Device", "Context", "Program", "Error"});
}

/// C's stand-in for a constructor: it takes the pointers and sizes of the struct that it returns.
static bool buildsDescriptor(const FunctionDecl *Function) {
  const RecordDecl *Built = Function->getReturnType()->getAsRecordDecl();
  if (!Built || !Function->isInlined() || isa<CXXMethodDecl>(Function) ||
      !outerNamespace(Function).empty() || Function->param_empty())
    return false;
  const ASTContext &Context = Function->getASTContext();
  const auto Fills = [&](const ParmVarDecl *Parameter, const FieldDecl *Field) {
    const QualType Type = Field->getType();
    return Context.hasSameType(Parameter->getType(), Type) &&
           (Type->isPointerType() || Context.hasSameType(Type, Context.getSizeType()));
  };
  return std::equal(Function->param_begin(), Function->param_end(), Built->field_begin(),
                    Built->field_end(), Fills);
}

bool isInterpreted(const FunctionDecl *Function, bool CalledByLibrary) {
  if (outerNamespace(Function) == "cl")
    return isThinBinding(Function);
  if (outerNamespace(Function) == "memspace")
    return true;
  if (!isStandard(Function))
    return buildsDescriptor(Function) ||
           (isa<CXXConstructorDecl>(Function) &&
            identifier(cast<CXXMethodDecl>(Function)->getParent()) == "dim3");
  auto IsInternal = [&](StringRef Name) {
    return CalledByLibrary && Name.starts_with("_") && !Name.starts_with("__throw") &&
           !Name.contains("assert");
  };
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function)) {
    StringRef Class = identifier(Method->getParent());
    return isPlainClass(Class) || IsInternal(Class) || Class.starts_with("_Bind") ||
           Class.starts_with("_Optional") || Class.starts_with("__uniq_ptr");
  }
  if (Function->isOverloadedOperator())
    return Function->getOverloadedOperator() != OO_LessLess &&
           llvm::any_of(Function->parameters(), [](const ParmVarDecl *Parameter) {
             StringRef Class = className(Parameter->getType().getNonReferenceType());
             return isPlainClass(Class) || Class == "shared_ptr";
           });
  StringRef Name = identifier(Function);
  if (isOneOf(Name, {"min", "max"}))
    return Function->getNumParams() == 2 && Function->getReturnType()->isReferenceType();
  if (isOneOf(Name, {"find", "find_if", "any_of", "all_of", "none_of"}))
    return rangesOverPointers(Function) || walksNodes(Function);
  if (isOneOf(Name, {"fill", "fill_n", "generate", "generate_n", "copy", "copy_n", "transform",
                     "reverse", "iter_swap"}))
    return rangesOverPointers(Function);
  constexpr llvm::StringLiteral PlainFunctions =
      "swap exchange get get_if holds_alternative make_unique make_pair make_tuple tie "
      "forward_as_tuple make_optional begin end cbegin cend data size ref cref invoke apply bind "
      "construct_at destroy_at to_address for_each static_pointer_cast const_pointer_cast "
      "reinterpret_pointer_cast dynamic_pointer_cast next prev advance back_inserter";
  return IsInternal(Name) || llvm::is_contained(llvm::split(PlainFunctions, ' '), Name);
}

uint32_t policyFlags(const FunctionDecl *Function) {
  if (isa<CXXMethodDecl>(Function) || Function->isOverloadedOperator() ||
      !Function->isTemplateInstantiation() || Function->getNumParams() == 0)
    return 0;
  QualType First = Function->getParamDecl(0)->getType().getNonReferenceType();
  // A parallel policy may offload the algorithm.
  if (isStandard(Function))
    return className(First).ends_with("_policy") ? 0U : ir::Function::HostPolicy;
  if (outerNamespace(Function) != "thrust")
    return 0;
  auto Spelled = [](QualType Type) { return Type.getCanonicalType().getAsString(); };
  if (className(First) == "execution_policy_base") {
    std::string Policy = Spelled(typeArgument(First->getAsCXXRecordDecl(), 0));
    if (StringRef(Policy).contains("cuda_cub"))
      return ir::Function::DevicePolicy |
             (isOneOf(className(typeArgument(First->getAsCXXRecordDecl(), 0)),
                      {"par_nosync_t", "execute_on_stream_nosync"})
                  ? ir::Function::NoSyncPolicy
                  : 0U);
    return StringRef(Policy).contains("thrust::") ? ir::Function::HostPolicy : 0U;
  }
  // With no policy the iterators decide, and only Thrust's own can name the device. Beside them, a
  // raw pointer or a vector's iterator is the host's end of a copy.
  auto IsOnHost = [](const ParmVarDecl *Parameter) {
    return Parameter->getType()->isPointerType() || isVectorIterator(Parameter->getType());
  };
  if (!wrappedPointer(Function->getASTContext(), First).isNull() &&
      llvm::none_of(Function->parameters(), IsOnHost))
    return ir::Function::DevicePolicy;
  for (const ParmVarDecl *Parameter : Function->parameters()) {
    std::string Type = Spelled(Parameter->getType());
    StringRef Text = Type;
    if (Text.contains("thrust::") &&
        (Text.contains("device_") || Text.contains("pointer<") || Text.contains("cuda_cub")))
      return 0;
  }
  bool AllPlain = First->isPointerType() || isVectorIterator(First);
  return AllPlain ? ir::Function::HostPolicy : 0U;
}

} // namespace memspace::frontend
