// The algorithms of the standard library and of Thrust: which ranges each reads and writes.

#include "Model/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace memspace::model {
namespace {

struct Algorithm {
  llvm::StringLiteral Names;
  /// One word for each overload, shortest first, and in it one letter for each parameter after
  /// the policy: a range that is r(ead), w(ritten) or u(pdated), '-' for an end or a count, and
  /// '.' for a value or a function. The longest word that fits applies; '.' fills it up.
  llvm::StringLiteral Overloads;
};

constexpr Algorithm Algorithms[] = {
    {"accumulate reduce transform_reduce count count_if find find_if find_if_not all_of any_of "
     "none_of min_element max_element minmax_element is_sorted is_sorted_until is_partitioned "
     "partition_point adjacent_find lower_bound upper_bound binary_search equal_range",
     "r-"},
    {"equal mismatch inner_product lexicographical_compare search includes", "r-r"},
    {"fill fill_n generate generate_n iota sequence tabulate uninitialized_fill "
     "uninitialized_fill_n",
     "w-"},
    {"sort stable_sort reverse unique remove remove_if replace replace_if partition "
     "stable_partition shuffle random_shuffle make_heap sort_heap next_permutation",
     "u-"},
    // Whether these write is up to the function that they are given.
    {"for_each for_each_n", "r-"},
    {"nth_element partial_sort rotate inplace_merge", "u--"},
    {"copy copy_n move uninitialized_copy uninitialized_copy_n reverse_copy unique_copy "
     "remove_copy replace_copy partial_sum inclusive_scan exclusive_scan adjacent_difference "
     "transform_inclusive_scan transform_exclusive_scan copy_backward move_backward",
     "r-w"},
    {"transform copy_if remove_copy_if", "r-w. r-rw."},
    {"swap_ranges sort_by_key stable_sort_by_key unique_by_key", "u-u"},
    {"merge set_union set_intersection set_difference set_symmetric_difference", "r-r-w"},
    {"gather scatter inclusive_scan_by_key exclusive_scan_by_key", "r-rw"},
    {"reduce_by_key unique_by_key_copy", "r-rww"},
};

/// These return nothing that the device computes, so with par_nosync they only queue their work.
constexpr llvm::StringLiteral NeedNoWait =
    "fill fill_n generate generate_n sequence tabulate uninitialized_fill uninitialized_fill_n "
    "for_each for_each_n copy copy_n transform gather scatter replace replace_if swap_ranges sort "
    "inclusive_scan exclusive_scan";

/// The letters for a call with so many parameters, or nothing if it is no algorithm.
StringRef findShape(StringRef Name, size_t Count) {
  StringRef Shape;
  for (const Algorithm &Each : Algorithms)
    if (llvm::is_contained(llvm::split(Each.Names, ' '), Name))
      for (const StringRef Overload : llvm::split(Each.Overloads, ' '))
        if (Overload.size() <= Count)
          Shape = Overload;
  return Shape;
}

Mode modeOf(char Letter) {
  if (Letter == 'r')
    return Mode::Read;
  return Letter == 'w' ? Mode::Write : Mode::ReadWrite;
}

bool startsWithPolicy(const Signature &Callee) {
  return !Callee.Parameters.empty() &&
         llvm::is_contained({"exec", "policy"}, Callee.Parameters.front().Name.ltrim('_'));
}

/// Where the memory behind the raw pointers has to be.
Side sideOfPointers(const Signature &Callee, bool IsThrust) {
  if (Callee.Policy == Signature::OnHost || (!IsThrust && !startsWithPolicy(Callee)))
    return Side::Cpu;
  return Callee.Policy == Signature::NoPolicy ? Side::Any : Side::Device;
}

} // namespace

std::optional<CallModel> modelAlgorithm(const Signature &Callee) {
  StringRef Name = Callee.Name;
  const bool IsThrust = Name.consume_front("thrust::");
  if (!IsThrust && !Name.consume_front("std::"))
    return std::nullopt;
  const size_t First = startsWithPolicy(Callee) ? 1 : 0;
  const StringRef Shape = findShape(Name, Callee.Parameters.size() - First);
  if (Shape.empty())
    return std::nullopt;

  CallModel Model =
      modelByPattern(IsThrust && Callee.Policy != Signature::OnHost ? Api::Library : Api::Host);
  const bool Queues = Callee.Policy == Signature::OnDeviceNoSync &&
                      llvm::is_contained(llvm::split(NeedNoWait, ' '), Name);
  if (Model.IsGpuCall)
    addEffect(Model, Verb::MakeContext);
  if (Model.IsGpuCall && !Queues)
    addEffect(Model, Verb::Wait);
  const Side Where = sideOfPointers(Callee, IsThrust);
  for (size_t Index = First; Index < Callee.Parameters.size(); ++Index) {
    const ParameterShape &Parameter = Callee.Parameters[Index];
    const char Letter = Index - First < Shape.size() ? Shape[Index - First] : '.';
    if (Letter == '-')
      continue;
    if (Letter == '.' || !Parameter.IsPointer) {
      addEffect(Model, Verb::Escape, argumentSlot(Index));
      continue;
    }
    // The elements may be pointers, which the algorithm moves or hands to a function.
    const Slot Range = argumentSlot(Index);
    addEffect(Model, Verb::Escape, Range).Contents = true;
    Effect &Use = addAccess(Model, Range, Where, modeOf(Letter));
    Use.Optional = true;
    if (Queues) {
      // The policy holds the stream, so that is not known.
      Use.Stream = argumentSlot(0);
      if (Shape.drop_front(Index - First + 1).starts_with("-"))
        Use.End = argumentSlot(Index + 1);
    }
  }
  return Model;
}

std::optional<CallModel> modelAlgorithmName(StringRef Name) {
  if (!Name.consume_front("thrust::") || findShape(Name, SIZE_MAX).empty())
    return std::nullopt;
  CallModel Model = modelByPattern(Api::Library);
  addAccess(Model, {}, Side::Device, Mode::ReadWrite);
  return Model;
}

} // namespace memspace::model
