#include "games/script/types/typed_program.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "games/script/types/families.hpp"
#include "games/script/vm/builtins.hpp"

namespace dicesim::script::types {
namespace {

constexpr TypeSet kChangeable =
    type_set(Type::list, Type::dict, Type::set, Type::instance, Type::generator);

bool changes_its_operand(const Instruction& in) {
  if (in.op == Op::builtin) return native(builtin_of(in)).changes;
  if (in.op >= Op::operate && in.op < Op::better) return in.flag;
  return in.op == Op::set_item || in.op == Op::delete_item || in.op == Op::set_attribute ||
         in.op == Op::add_to_pool || in.op == Op::resume;
}

void add_effects(Effects& effects, const Effects& more) {
  effects.rolls = effects.rolls || more.rolls;
  effects.chooses = effects.chooses || more.chooses;
  effects.shares_state = effects.shares_state || more.shares_state;
  effects.changed.insert(more.changed.begin(), more.changed.end());
}

}  // namespace

std::span<const std::size_t> Version::callees_at(std::size_t at) const {
  const auto found = callees.find(at);
  return found != callees.end() ? found->second : std::span<const std::size_t>();
}

TypedProgram::TypedProgram(const Program& program, std::vector<Version> versions,
                           std::vector<Family> families)
    : program_(&program),
      versions_(std::move(versions)),
      families_(std::move(families)),
      versions_by_function_(program.functions.size()) {
  for (std::size_t number = 0; number < versions_.size(); ++number) {
    versions_by_function_[program.index_of(*versions_[number].function)].push_back(number);
  }
  // Callees mostly come after their callers.
  for (bool changed = true; std::exchange(changed, false);) {
    for (Version& version : std::views::reverse(versions_)) {
      Effects effects;
      for (std::size_t at = 0; at < version.function->code.size(); ++at) {
        if (version.reaches(at)) add_effects(effects, effects_at(version, at));
      }
      changed = changed || effects != version.effects;
      version.effects = std::move(effects);
    }
  }
}

std::vector<const Version*> TypedProgram::versions_of(const Function& function) const {
  std::vector<const Version*> found;
  for (const std::size_t number : versions_by_function_[program_->index_of(function)]) {
    found.push_back(&versions_[number]);
  }
  return found;
}

ValueType TypedProgram::item_type(const ValueType& sequence,
                                  std::optional<std::size_t> place) const {
  const Family& family = families_[sequence.family];
  ValueType any = family.items;
  if (!sequence.may_be(type_set(Type::tuple))) return any;
  for (const auto& [field, type] : family.fields) {
    if (field.of != Field::Of::tuple || place.value_or(field.place) != field.place) continue;
    // Fields of several families have none in common.
    any = {.types = any.types | type.types,
           .family = any.types == 0 || any.family == type.family ? type.family : 0,
           .is_interned = are_interned(any, type)};
  }
  return any;
}

std::optional<std::size_t> TypedProgram::known_length(const ValueType& object) const {
  if (object.types == type_set(Type::tuple)) return object.constant;
  return object.types == kLists ? families_[object.family].length : std::nullopt;
}

TypeSet TypedProgram::types_at(const Function& function, std::size_t at, Register which) const {
  TypeSet types = 0;
  for (const std::size_t number : versions_by_function_[program_->index_of(function)]) {
    types |= versions_[number].type_at(at, which).types;
  }
  return types;
}

void TypedProgram::add_reach(const ValueType& type, std::set<FamilyId>& families) const {
  for (std::vector<FamilyId> open{type.family}; !open.empty();) {
    const FamilyId id = open.back();
    open.pop_back();
    if (id == 0 || !families.insert(id).second) continue;
    const Family& whole = families_[id];
    open.insert(open.end(), {whole.items.family, whole.keys.family});
    for (const auto& field : whole.fields) open.push_back(field.second.family);
    // A generator holds whatever its function's registers do.
    for (const std::size_t version : whole.generators) {
      for (const ValueType& held : versions_[version].types) {
        if (held.family != 0 && !families.contains(held.family)) open.push_back(held.family);
      }
    }
  }
}

Effects TypedProgram::effects_at(const Version& version, std::size_t at) const {
  const Instruction& in = version.function->code[at];
  Effects effects{.rolls = in.op == Op::roll,
                  .chooses = is_choice(in),
                  .shares_state = in.op == Op::load_global && in.flag};
  if (changes_its_operand(in) && version.type_at(at, in.b).may_be(kChangeable)) {
    effects.changed.insert(version.type_at(at, in.b).family);
  }
  for (const std::size_t callee : version.callees_at(at))
    add_effects(effects, versions_[callee].effects);
  return effects;
}

bool TypedProgram::keeps_to_itself(const Version& version) const {
  std::set<FamilyId> given, returned;
  for (std::size_t which = 0; which < version.function->parameters; ++which) {
    add_reach(version.type_at(0, static_cast<Register>(which)), given);
  }
  add_reach(version.result, returned);
  return !version.effects.shares_state && std::ranges::none_of(given, [&](FamilyId id) {
    const Family& whole = families_[id];
    const bool has_identity =
        !whole.sites.empty() && (whole.types & (kChangeable | type_set(Type::function))) != 0;
    return has_identity && (version.effects.changed.contains(id) || returned.contains(id));
  });
}

}  // namespace dicesim::script::types
