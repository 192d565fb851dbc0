// Follows a new instance through its constructor, for as long as only registers hold it. Once
// anything else might, a slot that has no value yet may be read at any time.

#include "games/script/types/construction.hpp"

#include <algorithm>
#include <functional>

#include "games/script/compile/flow.hpp"

namespace dicesim::script::types {
namespace {

constexpr int kMostNestedCalls = 6;
constexpr std::size_t kMostStepsFollowed = 20'000;

using Slots = std::vector<bool>;
using Holders = std::set<Register>;

// Says whether it has taken any away.
bool keep_common(Slots& slots, const Slots& others) {
  const Slots before = slots;
  std::transform(before.begin(), before.end(), others.begin(), slots.begin(), std::logical_and());
  return slots != before;
}

class Construction {
 public:
  Construction(const Program& program, const Class& kind)
      : program_(program), kind_(kind), set_at_once_(kind.slots.size(), true) {}

  [[nodiscard]] const Slots& set_at_once() const { return set_at_once_; }

  /// Gives the slots that are set whenever the function returns, and has kept no hold on it.
  std::optional<Slots> follow(const Function& function, std::size_t from, const Holders& holders,
                              const Slots& set, int depth) {
    using Place = std::pair<std::size_t, Holders>;
    std::map<Place, Slots> known{{{from, holders}, set}};
    std::optional<Slots> returned;
    for (std::set<Place> open{{from, holders}}; !open.empty();) {
      const Place place = open.extract(open.begin()).value();
      const Instruction& in = function.code[place.first];
      const std::optional<Slots> after = step(in, place.second, known[place], depth);
      if (!after) continue;
      if (in.op == Op::return_value)
        keep_common(returned ? *returned : returned.emplace(*after), *after);
      for_each_successor(function, place.first, [&](std::size_t next, bool jumping) {
        Holders left = place.second;
        for_each_written(in, jumping, [&](Register which) { left.erase(which); });
        if (in.op == Op::move && place.second.contains(in.b)) left.insert(in.a);
        std::erase_if(left, [&](Register which) { return !function.live.has(next, which); });
        const auto [entry, is_new] = known.try_emplace({next, left}, *after);
        if (is_new || keep_common(entry->second, *after)) open.insert(entry->first);
      });
    }
    return returned;
  }

 private:
  // The slots that are set after it, unless it ends the game or lets go of the instance.
  std::optional<Slots> step(const Instruction& in, const Holders& holders, Slots set, int depth) {
    if (++steps_ > kMostStepsFollowed || in.op == Op::yield) return let_go(set);
    Holders read;  // counted from b, as a callee's registers are
    for_each_read(in, [&](Register which) {
      if (holders.contains(which)) read.insert(static_cast<Register>(which - in.b));
    });
    if (read.empty() || in.op == Op::move || in.op == Op::check_bound) return set;
    const auto n = static_cast<std::size_t>(in.n);
    if (in.op == Op::call) return enter(program_.functions[n], read, set, depth);
    if (read != Holders{0} || (in.op == Op::set_attribute && in.c == in.b)) return let_go(set);
    if (in.op == Op::invoke) return invoke(program_.call_forms[n], set, depth);
    if (in.op == Op::jump_is && static_cast<Test>(in.detail) != Test::needs_method) return set;
    if ((in.op != Op::get_attribute && in.op != Op::set_attribute) ||
        kind_[n].slot == Attribute::kNoSlot) {
      const bool is_of_class =
          in.op == Op::get_attribute && kind_[n].kind == Attribute::Kind::variable;
      return is_of_class ? set : let_go(set);
    }
    if (in.op == Op::set_attribute) set[kind_[n].slot] = true;
    return set[kind_[n].slot] ? set : let_go(set);
  }

  std::optional<Slots> invoke(const CallForm& form, const Slots& set, int depth) {
    if (!form.method || kind_[*form.method].slot != Attribute::kNoSlot) return let_go(set);
    const Attribute& method = kind_[*form.method];
    if (method.kind == Attribute::Kind::none) return std::nullopt;
    if (method.kind != Attribute::Kind::method || method.value.items().size() > 1)
      return let_go(set);
    const std::uint32_t number =
        program_.numbers[static_cast<std::size_t>(method.value.items()[0].number)];
    if (number == kNotCompiled) return std::nullopt;
    const Function& callee = program_.functions[number];
    const bool has_self = !callee.formals.empty() && callee.formals[0].kind <= Formal::Kind::either;
    return has_self ? enter(callee, {0}, set, depth) : let_go(set);
  }

  std::optional<Slots> enter(const Function& callee, const Holders& parameters, const Slots& set,
                             int depth) {
    return depth < kMostNestedCalls ? follow(callee, 0, parameters, set, depth + 1) : let_go(set);
  }

  std::optional<Slots> let_go(const Slots& set) {
    keep_common(set_at_once_, set);
    return std::nullopt;
  }

  const Program& program_;
  const Class& kind_;
  Slots set_at_once_;
  std::size_t steps_ = 0;
};

}  // namespace

std::vector<bool> slots_set_at_once(const Program& program, const Function& function,
                                    std::size_t at) {
  const Instruction& in = function.code[at];
  const Class& kind = program.classes->all[static_cast<std::size_t>(in.n)];
  Slots given(kind.slots.size());
  std::fill_n(given.begin(), std::min<std::size_t>(in.c, given.size()), true);
  if (kind.number <= Classes::kScratchMarker) return given;
  Construction construction(program, kind);
  construction.follow(function, at + 1, {in.a}, given, 0);
  return construction.set_at_once();
}

}  // namespace dicesim::script::types
