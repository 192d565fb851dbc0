// Dice make a game's branches hard to predict, and one wrong guess costs as much as forty
// instructions. So a short run of tests and sums becomes straight code (Allen and others, 1983):
// all of it runs, a *predicate* says whether the game has really come there, and one branch at its
// end, or none, takes the place of several.
//
// A register's type holds only where the game has really come. Any bits will do for a number, but
// an object is looked into only if it is *sure*: of that type whatever the predicate says.

#include "games/script/compile/flow.hpp"
#include "games/script/jit/translator.hpp"

namespace dicesim::script::jit {
namespace {

// Not counting copies, which cost nothing.
constexpr std::size_t kLongestStretch = 12;
constexpr std::size_t kMostWorkInVain = 30;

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

// Of a tuple, at a place that it surely has.
bool Translator::reads_known_field(std::size_t at) const {
  const Instruction& in = function_.code[at];
  if (in.op != Op::get_item) return false;
  const ValueType &tuple = version_.type_at(at, in.b), &index = version_.type_at(at, in.c);
  return tuple.types == type_set(Type::tuple) && index.is_within(kWholeTypes) &&
         index.constant >= 0 && index.constant < tuple.constant;
}

// Of an instance that surely has a value in it.
bool Translator::reads_set_slot(std::size_t at) const {
  const Instruction& in = function_.code[at];
  const types::Family& family = typed_.family(version_.type_at(at, in.b).family);
  return std::ranges::all_of(family.classes, [&](std::size_t number) {
    const Class& kind = program_.classes->all[number];
    const auto field =
        family.fields.find(types::field_of(&kind, kind[static_cast<std::size_t>(in.n)].slot));
    return field != family.fields.end() && !field->second.may_be(kUnbound);
  });
}

bool Translator::can_run_in_vain() const {
  const auto is_harmless = [&](const Instruction& in) {
    const std::size_t at = function_.index_of(&in);
    const Op op = in.op;
    if (!version_.reaches(at) || op == Op::return_value) return true;
    return can_speculate(at) && op != Op::builtin && (!is_test(op) || is_decided(at)) &&
           (op != Op::get_item || reads_known_field(at)) &&
           (op != Op::get_attribute || reads_set_slot(at));
  };
  const Doings all = doings();
  return !all.allocates && all.work <= kMostWorkInVain &&
         std::ranges::all_of(function_.code, is_harmless);
}

// Whether its code is short, has no branch that is hard to predict, and does no harm if the game
// hasn't come there.
bool Translator::can_speculate(std::size_t at) const {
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

bool Translator::can_speculate_operator(const Instruction& in, const ValueType& left,
                                        const ValueType& right) const {
  const auto are_both = [&](TypeSet types) {
    return left.is_within(types) && right.is_within(types);
  };
  const auto op = static_cast<Operator>(in.detail);
  if (in.op == Op::better) return are_both(kIntegers) || are_both(kReals);
  if (divides(in.op) || op == Operator::add_to_sum) return are_both(kWholeTypes);
  if (op == Operator::in || op == Operator::not_in)
    return is_short_search({right, {}, {}}, {left, {}, {}});
  if (tests_identity(in))
    return are_both(kInstances | kNones) || right.is_within(types::kAbsentTypes);
  if (are_both(kTexts)) return op == Operator::equal || op == Operator::not_equal;
  return is_one_kind_of_number(left) && is_one_kind_of_number(right) &&
         (op <= Operator::multiply || (op >= Operator::equal && op < Operator::in));
}

bool Translator::is_decided(std::size_t at) const {
  return !version_.reaches(at + 1) ||
         !version_.reaches(at + static_cast<std::size_t>(function_.code[at].jump));
}

// Says whether it looks into sure objects alone, and notes what is sure after it.
bool Translator::keeps_to_sure(std::size_t at, const WaysAhead& others,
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
bool Translator::is_same_in_every_round() const {
  const std::span<const Instruction> code = function_.code;
  const auto back = std::ranges::find_if(code.subspan(at_), [&](const Instruction& in) {
    return may_jump(in.op) && &in + in.jump <= in_;
  });
  if (back == code.subspan(at_).end()) return false;
  bool is_written = false;
  for (const Instruction& in : std::span(&*back + back->jump, &*back + 1)) {
    for_each_written(in, steps_a_loop(in.op), [&](Register which) {
      is_written = is_written || which == in_->b || which == in_->c;
    });
  }
  return !is_written;
}

// The end that saves the most branches, or at_ if none saves any.
std::size_t Translator::end_of_stretch() const {
  if (!is_test(in_->op) || is_decided(at_) || is_same_in_every_round()) return at_;
  std::map<Register, ValueType> sure;
  function_.live.for_each(at_, [&](Register which) { sure[which] = version_.type_at(at_, which); });
  WaysAhead ways_to{{at_, ways_in_[at_]}};
  std::size_t best = at_, tests = 0, most_saved = 0, length = 0;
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

void Translator::go_in_stretch(std::size_t to, const Term& holds) {
  if (!version_.reaches(to)) return out_.require(out_.negated(holds));
  Term& arrives = stretch_->arrivals.at(to);
  const Term comes = out_.both(stretch_->predicate, holds);
  out_.set(arrives, out_.either(out_.get(kBit, arrives), comes));
}

bool Translator::keeps_value_in_stretch(std::size_t which) const {
  return std::ranges::any_of(stretch_->arrivals, [&](const auto& way) {
    return (way.first != at_ + 1 || stretch_->rejoins) &&
           function_.live.has(way.first, static_cast<Register>(which));
  });
}

void Translator::arrive_in_stretch(std::size_t at) {
  const Term arrives = stretch_->arrivals.extract(at).mapped();
  in_ = &function_.code[at_ = at];
  stretch_->predicate = out_.get(kBit, arrives);
  stretch_->rejoins = stretch_->arrivals.contains(at + 1);
}

void Translator::open_way_in_stretch(std::size_t to) {
  if (version_.reaches(to) && !stretch_->arrivals.contains(to))
    stretch_->arrivals[to] = out_.variable(Term::truth(false));
}

void Translator::translate_in_stretch(std::size_t at) {
  arrive_in_stretch(at);
  for_each_successor(function_, at, [&](std::size_t next, bool) { open_way_in_stretch(next); });
  stretch_->next = out_.new_label();
  out_.speculate(stretch_->predicate, stretch_->next, [&] {
    translate_instruction();
    out_.when(stretch_->predicate, [&] { interpret(); });
  });
}

void Translator::leave_stretch(std::size_t first) {
  const auto arrivals = std::move(stretch_->arrivals);
  stretch_.reset();
  in_ = &function_.code[at_ = first];
  for (const auto& way : arrivals) {
    out_.when(
        way.first == arrivals.rbegin()->first ? Term::truth(true) : out_.get(kBit, way.second),
        [&] { go(way.first); }, Odds::unpredictable);
  }
  out_.give_up();
}

void Translator::translate_stretch(std::size_t end) {
  const std::size_t first = at_;
  auto& arrivals = stretch_.emplace().arrivals;
  arrivals[first] = out_.variable(Term::truth(true));
  while (!arrivals.empty() && arrivals.begin()->first < end)
    translate_in_stretch(arrivals.begin()->first);
  leave_stretch(first);
}

}  // namespace dicesim::script::jit
