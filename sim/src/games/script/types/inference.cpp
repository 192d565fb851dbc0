#include "games/script/types/inference.hpp"

#include <algorithm>
#include <utility>

#include "games/script/compile/flow.hpp"
#include "games/script/types/lengths.hpp"

namespace dicesim::script::types {
namespace {

/// Instructions times registers, over all versions: 80 MB.
constexpr std::size_t kMostCells = 4'000'000;
constexpr std::size_t kMostWork = 40'000'000;
/// What an instruction or a family costs, where a register costs 1.
constexpr std::size_t kWorkOfInstruction = 30, kWorkOfFamily = 200;
/// The depth at which the machine's own search for a method gives up.
constexpr std::size_t kDeepestSearchedType = 40;

ValueType right_side(const Instruction& in, std::span<const ValueType> r) {
  return in.c == kNoRegister ? ValueType{type_set(Type::integer), 0, in.n} : r[in.c];
}

bool holds(Operator op, std::int32_t a, std::int32_t b) {
  switch (op) {
    case Operator::equal: return a == b;
    case Operator::not_equal: return a != b;
    case Operator::less: return a < b;
    case Operator::less_equal: return a <= b;
    case Operator::greater: return a > b;
    default: return a >= b;
  }
}

// For `is`, where one side is surely None, or surely left out.
bool narrow_by_identity(const Instruction& in, bool is_same, std::span<ValueType> r) {
  if (in.c == kNoRegister) return true;
  for (const auto& [one, other] : {std::pair(in.b, in.c), std::pair(in.c, in.b)}) {
    const TypeSet single = r[other].types;
    if (single != type_set(Type::none) && single != type_set(Type::unbound)) continue;
    r[one] = only(r[one], is_same ? single : ~single);
    return r[one].types != 0;
  }
  return true;
}

}  // namespace

std::optional<TypedProgram> infer_types(const Program& program, std::span<const Value> arguments) {
  return Inference(program).run(arguments);
}

bool Inference::is_over_budget() const {
  return cells_ > kMostCells || work_ + kWorkOfFamily * families_.size() > kMostWork;
}

std::optional<TypedProgram> Inference::run(std::span<const Value> arguments) {
  const Function& first = program_.functions[0];
  if (first.code.size() * first.registers > kMostCells) return std::nullopt;
  Row r(first.registers);
  std::ranges::transform(arguments, r.begin(),
                         [&](Value value) { return families_.type_of(value); });
  families_.merge();
  flow_to({add_version(first, {}), 0}, r);
  for (bool changed = true; changed; changed = families_.take_change()) {
    ++pass_;
    for (std::size_t version = 0; version < versions_.size(); ++version) {
      if (origins_[version].pass != pass_) run_version(version);
    }
    if (is_over_budget()) return std::nullopt;
  }
  for (Version& version : versions_) {
    for (ValueType& type : version.types) families_.finish(type);
    families_.finish(version.result);
  }
  std::vector versions(std::make_move_iterator(versions_.begin()),
                       std::make_move_iterator(versions_.end()));
  std::vector<Family> families = families_.finish();
  find_fixed_lengths(versions, families);
  return TypedProgram(program_, std::move(versions), std::move(families));
}

void Inference::run_version(std::size_t version) {
  Origin& origin = origins_[version];
  origin.pass = pass_;
  origin.is_running = true;
  ++running_;
  const Version& own = versions_[version];
  const std::size_t registers = own.function->registers;
  Row r;
  for (bool goes_back = true; std::exchange(goes_back, false);) {
    for (std::size_t at = 0; at < own.function->code.size() && !is_over_budget(); ++at) {
      if (!own.reaches(at)) continue;
      const auto row = std::span(own.types).subspan(at * registers, registers);
      r.assign(row.begin(), row.end());
      work_ += kWorkOfInstruction + registers;
      goes_back = step({version, at}, r) || goes_back;
      families_.merge();
    }
  }
  --running_;
  origin.is_running = false;
}

// Whether anything new has come there.
bool Inference::flow_to(Site site, const Row& r) {
  Version& version = versions_[site.version];
  bool grew = !version.reaches(site.at);
  if (grew) families_.note_change();
  version.is_reached[site.at] = true;
  version.function->live.for_each(site.at, [&](Register which) {
    grew = families_.join(version.types[site.at * r.size() + which], r[which]) || grew;
  });
  return grew;
}

// Whether it has added to an earlier instruction's types.
bool Inference::step(Site site, Row& r) {
  const Function& function = *versions_[site.version].function;
  const Instruction& in = function.code[site.at];
  if (!may_jump(in.op) && !execute(site, in, r)) return false;
  bool goes_back = false;
  for_each_successor(function, site.at, [&](std::size_t next, bool jumping) {
    Row narrowed = may_jump(in.op) ? r : Row();
    if (may_jump(in.op) && !branch(site, in, jumping, narrowed)) return;
    const bool grew = flow_to({site.version, next}, may_jump(in.op) ? narrowed : r);
    goes_back = goes_back || (grew && next <= site.at);
  });
  return goes_back;
}

ValueType Inference::held_by_first_frame(Register which) {
  ValueType held;
  const Version& first = versions_[0];
  for (std::size_t at = 0; at < first.function->code.size(); ++at)
    held = families_.either(held, first.type_at(at, which));
  work_ += first.function->code.size();
  return held;
}

// Whether the game can go on.
bool Inference::execute(Site site, const Instruction& in, Row& r) {
  const auto n = static_cast<std::size_t>(in.n);
  const auto operand = [&](std::int32_t which) {
    return which == kNoRegister ? of_type(Type::unbound) : r[static_cast<std::size_t>(which)];
  };
  Version& version = versions_[site.version];
  switch (in.op) {
    case Op::load:
      r[in.a] = of_type(static_cast<Type>(in.detail));
      if (r[in.a].is_within(kWholeTypes)) r[in.a].constant = in.n;
      break;
    case Op::load_constant: r[in.a] = families_.type_of(program_.constants[n]); break;
    case Op::load_global:
      r[in.a] = in.flag ? held_by_first_frame(static_cast<Register>(n))
                        : families_.type_of(program_.globals[n]);
      break;
    case Op::check_bound: r[in.b] = bound_part(r[in.b]); break;
    case Op::move: r[in.a] = r[in.b]; break;
    case Op::better: r[in.a] = families_.either(bound_part(r[in.b]), r[in.c]); break;
    case Op::length: r[in.a] = {type_set(Type::integer), 0, r[in.b].constant}; break;
    case Op::roll: r[in.a] = of_type(Type::integer); break;
    case Op::builtin:
      r[in.a] = native_result(site, builtin_of(in), operand(in.b), operand(in.c), operand(in.n));
      break;
    case Op::make:
    case Op::construct:
    case Op::make_function: r[in.a] = made(site, in, r); break;
    case Op::unpack: unpack(site, in, r); break;
    case Op::get_item: r[in.a] = item(site, r[in.b], r[in.c]); break;
    case Op::set_item: set_item(site, r[in.b], r[in.c], r[n]); break;
    case Op::add_to_pool: families_.join(families_[r[in.b]].items, r[in.c]); break;
    case Op::get_attribute: {
      const ValueType found = attribute(site, r[in.b], n, !in.flag);
      r[in.a] = in.flag ? families_.either(found, of_type(Type::unbound)) : found;
      break;
    }
    case Op::set_attribute: set_attribute(r[in.b], n, r[in.c]); break;
    case Op::open:
      r[in.a] = r[in.b];
      r[in.a + 1U] = of_type(Type::integer);
      break;
    case Op::call: {
      const auto given = std::span(r).subspan(in.b, in.c);
      return (r[in.a] = call(site, program_.functions[n], Row(given.begin(), given.end()))).types !=
             0;
    }
    case Op::invoke: return (r[in.a] = invoke(site, in, r)).types != 0;
    case Op::resume:
      for (const std::size_t callee : families_[r[in.b]].generators) add_callee(site, callee);
      r[in.a] = families_.either(families_[r[in.b]].items, of_type(Type::unbound));
      break;
    case Op::yield: {
      const ValueType generator =
          families_.made_at({site.version, 0}, type_set(Type::generator), kPartForGenerator);
      families_.add(families_[generator].generators, site.version);
      families_.join(version.result, generator);
      if (!in.flag && in.b != kNoRegister) families_.join(families_[generator].items, r[in.b]);
      if (in.a != kNoRegister) r[in.a] = generator;
      break;
    }
    case Op::return_value: families_.join(version.result, r[in.b]); break;
    default:
      if (in.op >= Op::operate && in.op < Op::better)
        r[in.a] = operated(site, in, r[in.b], right_side(in, r));
  }
  return true;
}

// Whether it can go that way.
bool Inference::branch(Site site, const Instruction& in, bool jumping, Row& r) {
  const bool truth = jumping == in.flag;
  const auto op = static_cast<Operator>(in.detail);
  switch (in.op) {
    case Op::jump_if:
      if (r[in.b].constant && !r[in.b].may_be(kAbsentTypes))
        return (*r[in.b].constant != 0) == truth;
      if (truth) r[in.b] = only(r[in.b], ~type_set(Type::none));
      return r[in.b].types != 0;
    case Op::jump_is: return (r[in.b] = tested(in, r[in.b], truth)).types != 0;
    case Op::jump_compare:
      return (op != Operator::is && op != Operator::is_not) ||
             narrow_by_identity(in, truth == (op == Operator::is), r);
    case Op::next_item:
    case Op::next_numbered:
      if (!jumping) return true;
      if (in.op == Op::next_numbered) r[in.c] = of_type(Type::integer);
      return (r[in.a] = families_.items_of(r[in.b], site)).types != 0;
    case Op::next_in_range:
    case Op::count_down:
      r[in.b] = {r[in.b].types | type_set(Type::integer)};
      if (jumping && in.a != kNoRegister) r[in.a] = of_type(Type::integer);
      return true;
    default: break;
  }
  if (in.op < Op::jump_eq || in.op > Op::jump_le_number) return true;
  const ValueType left = r[in.b], right = right_side(in, r);
  return !left.constant || !right.constant || !left.is_within(kWholeTypes) ||
         !right.is_within(kWholeTypes) || holds(op, *left.constant, *right.constant) == truth;
}

bool Inference::needs_method(const ValueType& type, unsigned jobs) {
  std::set<const Family*> level{&families_[type]};
  for (std::size_t depth = 0; depth < kDeepestSearchedType; ++depth) {
    std::set<const Family*> next;
    const auto add = [&](const ValueType& held) {
      if (held.family != 0) next.insert(&families_[held]);
    };
    for (const Family* family : level) {
      work_ += kWorkOfInstruction;
      const auto has = [&](Class::Way way) {
        return std::ranges::any_of(family->classes, [&](std::size_t kind) {
          return (program_.classes->all[kind].jobs(way) & jobs) != 0;
        });
      };
      if (has(Class::Way::method)) return true;
      if (family->types != type_set(Type::generator)) add(family->items);
      add(family->keys);
      for (const auto& [field, held] : family->fields) {
        if (field.of == Field::Of::tuple ||
            (field.of == Field::Of::instance && has(Class::Way::fields)))
          add(held);
      }
    }
    if (next.empty()) return false;
    level = std::move(next);
  }
  return true;
}

ValueType Inference::tested(const Instruction& test, const ValueType& type, bool passes) {
  const auto n = static_cast<std::uint32_t>(test.n);
  const auto kind = static_cast<Test>(test.detail);
  if (kind == Test::type) return only(type, passes ? n : ~n);
  if (kind == Test::needs_method) return !passes || needs_method(type, n) ? type : ValueType{};
  const std::set<std::size_t>& classes = families_[type].classes;
  // Whether an instance of a class surely passes, or if not `surely`, whether it may.
  const auto passing = [&](bool surely) {
    return [&, surely](std::size_t number) {
      const Class& own = program_.classes->all[number];
      if (kind == Test::instance_of) return own.is_a(program_.classes->all[n]);
      return own[n].kind != Attribute::Kind::none || (!surely && own[n].slot != Attribute::kNoSlot);
    };
  };
  if (!passes)
    return std::ranges::all_of(classes, passing(true)) ? only(type, ~type_set(Type::instance))
                                                       : type;
  if (std::ranges::none_of(classes, passing(false))) return {};
  return only(type, type_set(Type::instance, Type::tuple, Type::class_));
}

}  // namespace dicesim::script::types
