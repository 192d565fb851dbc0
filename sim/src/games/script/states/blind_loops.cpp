// A loop is blind to the order of its items if its turns commute. They do if all that one turn
// leaves for the next is in accumulators that nothing else in the loop reads:
//
//   - a whole number that is only added to, or only multiplied, or only given to max() or to min();
//   - a variable that is only set to one constant;
//   - a list or a set that is only added to, which is then as scrambled as the items were;
//   - a list or a dict of counts, as in `counts[item] += 1`.
//
// A loop may also be left early, as any() is, if it goes on in just one way and keeps nothing.

#include "games/script/states/blind_loops.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "games/script/compile/flow.hpp"
#include "games/script/vm/builtins.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"

namespace dicesim::script {
namespace {

constexpr TypeSet kWholeOrUnset = type_set(Type::integer, Type::boolean, Type::unbound);

template <class Visit>
void for_each_changed(const Instruction& in, Visit visit) {
  for_each_written(in, steps_a_loop(in.op), visit);
  if (steps_a_loop(in.op))
    visit(static_cast<Register>(in.op <= Op::next_numbered ? in.b + 1 : in.b));
}

bool reads(const Instruction& in, Register wanted) {
  bool does = false;
  for_each_read(in, [&](Register which) { does = does || which == wanted; });
  return does;
}

bool changes(const Instruction& in, Register wanted) {
  bool does = false;
  for_each_changed(in, [&](Register which) { does = does || which == wanted; });
  return does;
}

bool is_native(const Instruction& in, Builtin builtin) {
  return in.op == Op::builtin && builtin_of(in) == builtin;
}

class LoopJudge {
 public:
  // `step` is one of the loop's instructions that take the next item.
  LoopJudge(const types::TypedProgram& typed, const types::Version& version, std::size_t step)
      : typed_(typed),
        version_(version),
        function_(*version.function),
        step_(step),
        container_(code(step).b) {
    find_body();
  }

  [[nodiscard]] hidden::BlindLoop extent() const {
    return {container_, std::min(step_, *body_.begin()), std::max(step_, *body_.rbegin()) + 1};
  }

  bool is_blind() {
    std::set<Register> changed{code(step_).a};
    for (const std::size_t at : body_) {
      if (!is_step(at)) for_each_changed(code(at), [&](Register which) { changed.insert(which); });
    }
    for (const Register which : changed) {
      if (function_.live.has(step_, which) && (which == code(step_).a || !accumulates(which)))
        return false;
      if (!exits_.empty() && function_.live.has(*exits_.begin(), which)) return false;
    }
    return exits_.size() <= 1 && only_collects() && (exits_.empty() || collected_.empty());
  }

 private:
  [[nodiscard]] const Instruction& code(std::size_t at) const { return function_.code[at]; }
  [[nodiscard]] std::size_t target_of(std::size_t at) const {
    return function_.index_of(&code(at) + code(at).jump);
  }
  [[nodiscard]] bool is_step(std::size_t at) const {
    return code(at).op == Op::next_item && code(at).b == container_ &&
           target_of(at) == target_of(step_);
  }
  [[nodiscard]] bool is_whole(std::size_t at, Register which) const {
    return which == kNoRegister || version_.type_at(at, which).is_within(kWholeOrUnset);
  }

  template <class Visit>
  void for_each_next(std::size_t at, Visit visit) const {
    for_each_successor(function_, at, [&](std::size_t next, bool /*jumping*/) {
      const bool skips_print = code(at).op == Op::begin_print && next != at + 1;
      if (version_.reaches(next) && !skips_print) visit(next);
    });
  }

  // The body is what follows a step and leads back to one, short of opening the loop again.
  void find_body() {
    std::map<std::size_t, std::vector<std::size_t>> comes_from{{target_of(step_), {}}};
    std::vector<std::size_t> open{target_of(step_)}, back;
    while (!open.empty()) {
      const std::size_t at = open.back();
      open.pop_back();
      if (is_step(at)) back.push_back(at);
      if (is_step(at) || changes(code(at), container_)) continue;
      for_each_next(at, [&](std::size_t next) {
        if (!comes_from.contains(next)) open.push_back(next);
        comes_from[next].push_back(at);
      });
    }
    while (!back.empty()) {
      const std::size_t at = back.back();
      back.pop_back();
      if (body_.insert(at).second)
        back.insert(back.end(), comes_from[at].begin(), comes_from[at].end());
    }
    if (!body_.contains(target_of(step_))) exits_.insert(target_of(step_));
    body_.insert(step_);
    for (const std::size_t at : body_) {
      if (is_step(at)) continue;
      for_each_next(at, [&](std::size_t next) {
        if (!body_.contains(next)) exits_.insert(next);
      });
    }
  }

  // What an instruction does to an accumulator, such that equal ones commute.
  [[nodiscard]] std::optional<std::array<std::int32_t, 3>> update_by(std::size_t at,
                                                                     Register total) const {
    const Instruction& in = code(at);
    if (in.a != total) return std::nullopt;
    if (in.op == Op::load) return std::array{0, std::int32_t{in.detail}, in.n};
    // If anything but a whole number could be added, so could the total be something else.
    const TypeSet allowed = kWholeOrUnset | (in.op == Op::better ? type_set(Type::text) : 0);
    if (in.op < Op::operate || in.op > Op::better || in.b == in.c ||
        !version_.type_at(at, total).is_within(allowed)) {
      return std::nullopt;
    }
    const auto op = static_cast<Operator>(in.detail);
    if (in.b != total && (in.c != total || (in.op != Op::better && op == Operator::subtract)))
      return std::nullopt;
    if (in.op == Op::better) return std::array{1, std::int32_t{in.detail}, 0};
    if (op == Operator::add || op == Operator::subtract || op == Operator::add_to_sum)
      return std::array{2, 0, 0};
    if (op == Operator::multiply || op == Operator::bit_or)
      return std::array{3, std::int32_t{in.detail}, 0};
    return std::nullopt;
  }

  [[nodiscard]] bool accumulates(Register total) const {
    std::set<std::array<std::int32_t, 3>> updates;
    for (const std::size_t at : body_) {
      const Instruction& in = code(at);
      const bool only_checks = in.op == Op::check_bound ||
                               (in.op == Op::jump_is && is_whole(at, total) && !branches(at));
      if (only_checks || (!reads(in, total) && !changes(in, total))) continue;
      const auto update = update_by(at, total);
      if (!update) return false;
      updates.insert(*update);
    }
    return updates.size() == 1;
  }

  [[nodiscard]] bool branches(std::size_t at) const {
    int ways = 0;
    for_each_next(at, [&](std::size_t /*next*/) { ++ways; });
    return ways != 1;
  }

  // If `counts[key]` is read here, has a whole number added, and is stored again: that store.
  [[nodiscard]] std::optional<std::size_t> end_of_count(std::size_t at) const {
    const Instruction& read = code(at);
    const bool has_default = is_native(read, Builtin::get) && read.n != kNoRegister &&
                             version_.type_at(at, static_cast<Register>(read.n)).constant == 0;
    if ((read.op != Op::get_item && !has_default) || read.a == read.b || read.a == read.c)
      return std::nullopt;
    Register count = read.a;
    while (!branches(at) && !is_step(at)) {
      for_each_next(at, [&, from = at](std::size_t next) { at = std::max(next, from); });
      const Instruction& in = code(at);
      if (in.op == Op::set_item && in.b == read.b && in.c == read.c && in.n == count) {
        return function_.live.has(at + 1, count) ? std::nullopt : std::optional(at);
      }
      const auto op = static_cast<Operator>(in.detail);
      const bool adds = in.op >= Op::operate && in.op < Op::better &&
                        (op == Operator::add || op == Operator::subtract);
      if (adds && in.b == count && in.c != count && is_whole(at, count) && is_whole(at + 1, in.a) &&
          (in.a == count || !function_.live.has(at + 1, count))) {
        count = in.a;
      } else if ((reads(in, count) && in.op != Op::jump_is) || changes(in, count) ||
                 in.op == Op::loop) {
        return std::nullopt;
      }
      if (changes(in, read.b) || changes(in, read.c)) return std::nullopt;
    }
    return std::nullopt;
  }

  // Whether the objects from before the loop are changed only by collecting, and not otherwise
  // used.
  bool only_collects() {
    std::set<types::FamilyId> outer;
    function_.live.for_each(
        step_, [&](Register which) { typed_.add_reach(version_.type_at(step_, which), outer); });
    std::map<types::FamilyId, bool> is_counted;
    std::set<std::size_t> collectors;
    for (const std::size_t at : body_) {
      const Instruction& in = code(at);
      const std::optional<std::size_t> store = end_of_count(at);
      const bool adds = is_native(in, Builtin::append) || is_native(in, Builtin::add);
      const types::FamilyId family = store || adds ? version_.type_at(at, in.b).family : 0;
      if (!outer.contains(family)) continue;
      if (is_counted.try_emplace(family, !adds).first->second == adds) return false;
      collected_.insert(family);
      collectors.insert({at, store.value_or(at)});
    }
    return std::ranges::all_of(
        body_, [&](std::size_t at) { return is_harmless(at, outer, collectors.contains(at)); });
  }

  [[nodiscard]] bool is_harmless(std::size_t at, const std::set<types::FamilyId>& outer,
                                 bool collects) const {
    const Instruction& in = code(at);
    const types::Effects effects = typed_.effects_at(version_, at);
    const auto is_outer = [&](types::FamilyId family) { return outer.contains(family); };
    if (effects.rolls || effects.shares_state || in.op == Op::yield ||
        (!collects && std::ranges::any_of(effects.changed, is_outer))) {
      return false;
    }
    if (in.op == Op::move || in.op == Op::get_attribute || in.op == Op::jump_is) return true;
    std::set<types::FamilyId> used;
    for_each_read(in, [&](Register which) {
      const types::ValueType& type = version_.type_at(at, which);
      if (collects && which == in.b) return;
      if (which == in.b && (in.op == Op::get_item || in.op == Op::next_item || in.op == Op::open)) {
        used.insert(type.family);
      } else {
        typed_.add_reach(type, used);
      }
    });
    return std::ranges::none_of(
        used, [&](types::FamilyId family) { return collected_.contains(family); });
  }

  const types::TypedProgram& typed_;
  const types::Version& version_;
  const Function& function_;
  std::size_t step_;
  Register container_;
  std::set<std::size_t> body_, exits_;
  std::set<types::FamilyId> collected_;
};

// The loop that begins with this step, if it is blind in every version of its function.
std::optional<hidden::BlindLoop> blind_loop_at(const types::TypedProgram& typed,
                                               const Function& function, std::size_t step) {
  std::optional<hidden::BlindLoop> found;
  for (const types::Version* version : typed.versions_of(function)) {
    if (!version->reaches(step) ||
        !version->reaches(function.index_of(&function.code[step] + function.code[step].jump))) {
      continue;
    }
    LoopJudge judge(typed, *version, step);
    if (!judge.is_blind()) return std::nullopt;
    const hidden::BlindLoop loop = judge.extent();
    found = {loop.container, std::min(loop.first, found.value_or(loop).first),
             std::max(loop.end, found.value_or(loop).end)};
  }
  return found;
}

}  // namespace

hidden::BlindLoops find_blind_loops(const types::TypedProgram& typed) {
  // Judging a loop takes time that grows with its function.
  constexpr std::size_t kLongestJudged = 3000;
  hidden::BlindLoops loops;
  for (const Function& function : typed.program().functions) {
    std::vector<hidden::BlindLoop>& own = loops.emplace_back();
    for (std::size_t at = 0; at < function.code.size() && function.code.size() <= kLongestJudged;
         ++at) {
      const Instruction& in = function.code[at];
      if (in.op != Op::next_item || in.jump <= 0 ||
          static_cast<Order>(in.detail) == Order::backward)
        continue;
      if (const auto loop = blind_loop_at(typed, function, at)) own.push_back(*loop);
    }
  }
  return loops;
}

}  // namespace dicesim::script
