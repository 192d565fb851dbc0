#include "games/script/jit/stretches.hpp"

#include "games/script/compile/flow.hpp"
#include "games/script/vm/builtins.hpp"
#include "games/script/vm/containers.hpp"

namespace dicesim::script::jit {
namespace {

// Not counting copies, which cost nothing.
constexpr std::size_t kLongestStretch = 12;
constexpr std::size_t kMostWorkInVain = 30;
constexpr std::size_t kMostRoundsOfSearch = 8, kLongestBodyOfSearch = 4;

bool is_one_kind_of_number(const ValueType& type) {
  return type.is_within(kWholeTypes) || type.types == kReals;
}

bool is_test(Op op) { return op >= Op::jump_if && op <= Op::jump_le_number; }

bool divides(Op op) {
  return op == Op::modulo || op == Op::modulo_number || op == Op::floor_divide_number;
}

bool tests_identity(const Instruction& in) {
  return in.op == Op::jump_compare && static_cast<Operator>(in.detail) >= Operator::is;
}

bool is_constant_load(const Instruction& in) {
  return in.op == Op::load || in.op == Op::load_constant || (in.op == Op::load_global && !in.flag);
}

}  // namespace

bool is_short_search(const types::TypedProgram& typed, const ValueType& container,
                     const ValueType& item) {
  const auto are_both = [&](TypeSet types) {
    return item.is_within(types) && typed.item_type(container).is_within(types);
  };
  return container.types == type_set(Type::tuple) &&
         container.constant.value_or(kLongestCompared + 1) <= kLongestCompared &&
         (are_both(kWholeTypes) || are_both(kTexts));
}

StretchFinder::StretchFinder(const types::TypedProgram& typed, const types::Version& version,
                             Functions& functions, std::optional<Register> shared_register)
    : typed_(typed),
      version_(version),
      function_(*version.function),
      functions_(functions),
      shared_register_(shared_register),
      ways_in_(function_.code.size() + 1) {
  for (std::size_t at = 0; at < function_.code.size(); ++at) {
    if (version_.reaches(at))
      for_each_successor(function_, at, [&](std::size_t next, bool) { ++ways_in_[next]; });
  }
}

// Of a tuple, at a place that it surely has.
bool StretchFinder::reads_known_field(std::size_t at) const {
  const Instruction& in = function_.code[at];
  if (in.op != Op::get_item) return false;
  const ValueType &tuple = version_.type_at(at, in.b), &index = version_.type_at(at, in.c);
  return tuple.types == type_set(Type::tuple) && index.is_within(kWholeTypes) &&
         index.constant >= 0 && index.constant < tuple.constant;
}

// Of an instance that surely has a value in it.
bool StretchFinder::reads_set_slot(std::size_t at) const {
  const Instruction& in = function_.code[at];
  const types::Family& family = typed_.family(version_.type_at(at, in.b).family);
  return std::ranges::all_of(family.classes, [&](std::size_t number) {
    const Class& kind = typed_.program().classes->all[number];
    const auto field =
        family.fields.find(types::field_of(&kind, kind[static_cast<std::size_t>(in.n)].slot));
    return field != family.fields.end() && !field->second.may_be(kUnbound);
  });
}

bool StretchFinder::can_run_in_vain(const Doings& doings) const {
  const auto is_harmless = [&](const Instruction& in) {
    const std::size_t at = function_.index_of(&in);
    const Op op = in.op;
    if (!version_.reaches(at) || op == Op::return_value) return true;
    return can_speculate(at) && op != Op::builtin && (!is_test(op) || is_decided(at)) &&
           (op != Op::get_item || reads_known_field(at)) &&
           (op != Op::get_attribute || reads_set_slot(at));
  };
  return !doings.allocates && doings.work <= kMostWorkInVain &&
         std::ranges::all_of(function_.code, is_harmless);
}

// Whether its code is short, has no branch that is hard to predict, and does no harm if the game
// hasn't come there.
bool StretchFinder::can_speculate(std::size_t at) const {
  const Instruction& in = function_.code[at];
  if (in.a == shared_register_ || (may_jump(in.op) && in.jump <= 0)) return false;
  if (!may_jump(in.op) && !version_.reaches(at + 1)) return false;
  const auto type = [&](Register which) {
    return which == kNoRegister ? ValueType{kIntegers} : version_.type_at(at, which);
  };
  const auto gives_a_number = [&] { return is_one_kind_of_number(version_.type_at(at + 1, in.a)); };
  switch (in.op) {
    case Op::jump:
    case Op::move: return true;
    case Op::jump_if: return is_one_kind_of_number(type(in.b)) || type(in.b).types == kLists;
    case Op::jump_is: return static_cast<Test>(in.detail) == Test::type || is_decided(at);
    case Op::length: return type(in.b).is_within(kListsAndTuples);
    case Op::get_attribute: return type(in.b).types == kInstances && gives_a_number();
    case Op::get_item:
      return reads_known_field(at) || (type(in.b).is_within(kListsAndTuples) &&
                                       type(in.c).is_within(kWholeTypes) && gives_a_number());
    case Op::builtin: return builtin_of(in) == Builtin::append && type(in.b).types == kLists;
    case Op::call:
    case Op::invoke:
      return version_.callees_at(at).size() == 1 && gives_a_number() &&
             functions_.callee({version_.callees_at(at)[0]}).can_run_in_vain;
    default: break;
  }
  const bool has_operator = is_test(in.op) || (in.op >= Op::operate && in.op <= Op::better);
  return has_operator ? can_speculate_operator(in, type(in.b), type(in.c)) : is_constant_load(in);
}

bool StretchFinder::can_speculate_operator(const Instruction& in, const ValueType& left,
                                           const ValueType& right) const {
  const auto are_both = [&](TypeSet types) {
    return left.is_within(types) && right.is_within(types);
  };
  const auto op = static_cast<Operator>(in.detail);
  if (in.op == Op::better) return are_both(kIntegers) || are_both(kReals);
  if (divides(in.op) || op == Operator::add_to_sum) return are_both(kWholeTypes);
  if (op == Operator::in || op == Operator::not_in) return is_short_search(typed_, right, left);
  if (tests_identity(in)) return are_both(kInstances | kNones) || right.is_within(kAbsentTypes);
  if (are_both(kTexts)) return op == Operator::equal || op == Operator::not_equal;
  return is_one_kind_of_number(left) && is_one_kind_of_number(right) &&
         (op <= Operator::multiply || (op >= Operator::equal && op < Operator::in));
}

bool StretchFinder::is_decided(std::size_t at) const {
  return !version_.reaches(at + 1) ||
         !version_.reaches(at + static_cast<std::size_t>(function_.code[at].jump));
}

// Says whether it looks into sure objects alone, and notes what is sure after it.
bool StretchFinder::keeps_to_sure(std::size_t at, const WaysAhead& others,
                                  std::map<Register, ValueType>& sure) const {
  const Instruction& in = function_.code[at];
  bool is_safe = true, reads_are_sure = true;
  for_each_read(in, [&](Register which) {
    const ValueType& type = version_.type_at(at, which);
    const bool is_sure = sure.contains(which) && sure[which] == type;
    const bool is_left_shut =
        in.op == Op::move || tests_identity(in) || (in.op == Op::builtin && which != in.b);
    reads_are_sure = reads_are_sure && is_sure;
    is_safe = is_safe && (is_sure || is_left_shut || !type.may_be(kObjectTypes));
  });
  if (may_jump(in.op)) return is_safe;
  const bool may_keep_its_value = std::ranges::any_of(
      others, [&](const auto& way) { return function_.live.has(way.first, in.a); });
  sure.erase(in.a);
  if (!may_keep_its_value && reads_are_sure &&
      (is_constant_load(in) || in.op == Op::move || reads_known_field(at)))
    sure[in.a] = version_.type_at(at + 1, in.a);
  return reads_known_field(at) ? reads_are_sure : is_safe;
}

// Of the innermost loop. LLVM takes such a test out of the loop, if it is left as a branch.
bool StretchFinder::is_same_in_every_round(std::size_t first) const {
  const Instruction& test = function_.code[first];
  const std::span<const Instruction> code = function_.code;
  const auto back = std::ranges::find_if(code.subspan(first), [&](const Instruction& in) {
    return may_jump(in.op) && &in + in.jump <= &test;
  });
  if (back == code.subspan(first).end()) return false;
  bool is_written = false;
  for (const Instruction& in : std::span(&*back + back->jump, &*back + 1)) {
    for_each_written(in, steps_a_loop(in.op), [&](Register which) {
      is_written = is_written || which == test.b || which == test.c;
    });
  }
  return !is_written;
}

std::size_t StretchFinder::end_of_stretch(std::size_t first) const {
  if (!is_test(function_.code[first].op) || is_decided(first) || is_same_in_every_round(first))
    return first;
  std::map<Register, ValueType> sure;
  function_.live.for_each(first,
                          [&](Register which) { sure[which] = version_.type_at(first, which); });
  WaysAhead ways_to{{first, ways_in_[first]}};
  std::size_t best = first, tests = 0, most_saved = 0, length = 0;
  bool has_divided = false;
  while (!ways_to.empty() && length < kLongestStretch) {
    const auto [at, ways] = *ways_to.begin();
    if (ways < ways_in_[at] || !can_speculate(at)) break;
    const Instruction& in = function_.code[at];
    // A division is worth doing in vain to spare the last branch, but not to put one off.
    if (has_divided && is_test(in.op)) break;
    has_divided = has_divided || divides(in.op);
    length += in.op == Op::move || in.op == Op::jump || is_constant_load(in) ? 0U : 1U;
    ways_to.erase(at);
    if (!keeps_to_sure(at, ways_to, sure)) break;
    for_each_successor(function_, at, [&](std::size_t next, bool) {
      if (version_.reaches(next)) ++ways_to[next];
    });
    tests += is_test(in.op) && !is_decided(at) ? 1U : 0U;
    if (tests + 1 > most_saved + ways_to.size()) {
      most_saved = tests + 1 - ways_to.size();
      best = at + 1;
    }
  }
  return best;
}

// A loop has one step before its body, which this must be, and another after it.
std::optional<Search> StretchFinder::find_search(std::size_t first) const {
  const Instruction& in = function_.code[first];
  if ((in.op != Op::next_item && in.op != Op::next_numbered) || in.jump <= 0 ||
      static_cast<Order>(in.detail) == Order::backward || shared_register_)
    return std::nullopt;
  const std::size_t body = function_.index_of(&in + in.jump);
  const auto last = std::ranges::find_if(function_.code.begin() + static_cast<std::ptrdiff_t>(body),
                                         function_.code.end(), [&](const Instruction& other) {
                                           return other.op == in.op &&
                                                  &other + other.jump == &function_.code[body];
                                         });
  const std::size_t rounds = typed_.known_length(version_.type_at(first, in.b)).value_or(0);
  if (last == function_.code.end() || rounds < 2 || !version_.reaches(body)) return std::nullopt;

  Search search{.rounds = rounds, .last_step = function_.index_of(&*last)};
  WaysAhead exits, landings;
  for (std::set<std::size_t> ahead{body}; !ahead.empty();) {
    const std::size_t at = ahead.extract(ahead.begin()).value();
    if (at == search.last_step || !version_.reaches(at)) continue;
    if (at > search.last_step || !can_speculate(at)) {
      if (function_.live.has(at, in.b)) return std::nullopt;  // the loop would go on from there
      ++exits[at];
      continue;
    }
    search.body.push_back(at);
    for_each_successor(function_, at, [&](std::size_t next, bool jumping) {
      ahead.insert(next);
      if (jumping) ++landings[next];
    });
  }
  const bool is_worthwhile = !exits.empty() && version_.reaches(search.last_step) &&
                             rounds <= kMostRoundsOfSearch &&
                             search.body.size() <= kLongestBodyOfSearch;
  return is_worthwhile && keeps_to_sure(first, search, exits, landings) ? std::optional(search)
                                                                        : std::nullopt;
}

bool StretchFinder::keeps_to_sure(std::size_t first, const Search& search, const WaysAhead& exits,
                                  const WaysAhead& landings) const {
  const Instruction& step = function_.code[first];
  const std::size_t body = function_.index_of(&step + step.jump);
  std::map<Register, ValueType> sure;
  function_.live.for_each(body, [&](Register which) {
    const bool is_item = which == step.a;
    const auto is_wanted_at = [&](const auto& exit) {
      return function_.live.has(exit.first, which);
    };
    const bool is_written = std::ranges::any_of(
        search.body, [&](std::size_t at) { return function_.code[at].a == which; });
    const ValueType& type = version_.type_at(body, which);
    if (is_item ? std::ranges::none_of(exits, is_wanted_at)
                : !is_written && type == version_.type_at(first, which))
      sure[which] = type;
  });
  return std::ranges::all_of(search.body, [&](std::size_t at) {
    WaysAhead others = exits;
    others.insert(landings.upper_bound(at), landings.end());
    return keeps_to_sure(at, others, sure);
  });
}

}  // namespace dicesim::script::jit
