#include "games/script/types/lengths.hpp"

#include "games/script/types/families.hpp"
#include "games/script/vm/builtins.hpp"
#include "games/script/vm/operators.hpp"

namespace dicesim::script::types {
namespace {

// Whether it may change how many items a list in its register b has.
bool may_resize(const Version& version, std::size_t at) {
  const Instruction& in = version.function->code[at];
  if (in.op == Op::set_item) return version.type_at(at, in.c).may_be(type_set(Type::slice));
  if (in.op >= Op::operate && in.op < Op::better) return in.flag;
  if (in.op != Op::builtin) return in.op == Op::delete_item || in.op == Op::add_to_pool;
  const Builtin id = builtin_of(in);
  return in.b != kNoRegister && native(id).changes && id != Builtin::sort &&
         id != Builtin::sort_by && id != Builtin::reverse;
}

std::set<FamilyId> resized_families(std::span<const Version> versions) {
  std::set<FamilyId> resized;
  for (const Version& version : versions) {
    for (std::size_t at = 0; at < version.function->code.size(); ++at) {
      if (version.reaches(at) && may_resize(version, at))
        resized.insert(version.type_at(at, version.function->code[at].b).family);
    }
  }
  return resized;
}

std::optional<std::size_t> length_made_at(const Version& version, std::size_t at,
                                          std::span<const Family> families) {
  const Instruction& in = version.function->code[at];
  if (in.op == Op::make) return static_cast<std::size_t>(in.n);
  if (in.op != Op::multiply && in.op != Op::multiply_number) return std::nullopt;
  const ValueType& list = version.type_at(at, in.b);
  const ValueType times =
      in.c == kNoRegister ? ValueType{kWholeTypes, 0, in.n} : version.type_at(at, in.c);
  const std::optional<std::size_t> once = families[list.family].length;
  const std::int32_t copies = times.is_within(kWholeTypes) ? times.constant.value_or(-1) : -1;
  if (list.types != kLists || !once || copies < 0) return std::nullopt;
  return std::min(*once * static_cast<std::size_t>(copies), kMaxItems + 1);
}

}  // namespace

// A list that another is repeated from is made first, so its family has the lower number.
void find_fixed_lengths(std::span<const Version> versions, std::span<Family> families) {
  const std::set<FamilyId> resized = resized_families(versions);
  for (FamilyId id = 1; id < families.size(); ++id) {
    Family& family = families[id];
    if (family.types != kLists || resized.contains(id)) continue;
    std::set<std::optional<std::size_t>> lengths(family.frozen_lengths.begin(),
                                                 family.frozen_lengths.end());
    for (const Site site : family.sites)
      lengths.insert(length_made_at(versions[site.version], site.at, families));
    if (lengths.size() == 1) family.length = *lengths.begin();
  }
}

}  // namespace dicesim::script::types
