// Bounds what a game can still return, from any of a set of states, however the dice fall. It is an
// abstract interpretation with intervals and widening (Cousot and Cousot, 1977): each instruction
// has a span for each register, and they grow until running the code adds nothing to them.
//
// It is coarse, which costs only figures. All objects share one span for what they hold, all calls
// of a function share its spans, and what isn't known gives any number that its type allows.

#include "games/script/states/span_finder.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>

#include "games/script/compile/flow.hpp"

namespace dicesim::script {
namespace {

/// A span may grow this often before it is widened, which lets flags and short sums settle.
constexpr int kGrowthsBeforeWidening = 4;

using Spans = std::vector<Span>;

struct GrowingSpan {
  Span span;
  int growths = 0;
};

class SpanFinder {
 public:
  SpanFinder(const Invocation& invocation, const types::TypedProgram& typed, std::size_t result)
      : invocation_(invocation), program_(typed.program()), typed_(typed), result_(result) {
    for (const Function& function : program_.functions) {
      FunctionSpans& spans = functions_.emplace_back();
      spans.sites.resize(function.code.size());
      spans.sites[0].is_loop_head = true;
      for (std::size_t at = 0; at < function.code.size(); ++at) {
        for_each_successor(function, at, [&](std::size_t next, bool jumping) {
          spans.sites[next].is_jumped_to |= jumping;
          spans.sites[next].is_loop_head |= next <= at;
        });
      }
    }
  }

  void add_start() {
    Spans r(program_.functions[0].registers);
    std::ranges::transform(invocation_.values(), r.begin(),
                           [&](Value value) { return span_of_value(value); });
    flow_to(0, 0, r);
  }

  void add_waiting(hidden::Secrets& secrets, std::uint64_t sides) {
    secrets_ = &secrets;
    for (const hidden::Pile& pile : secrets.piles) span_of_value(pile.cards);
    const std::span<const Frame> frames = secrets.machine.frames();
    for (const Frame& frame : frames) {
      const hidden::Wait wait = &frame == &frames.back() ? secrets.wait : hidden::Wait{};
      if (wait.helper != 0) continue;
      Spans r(frame.function->registers);
      hidden::for_each_held(frame, wait, [&](Register which) {
        r[which] = span_of_value(secrets.machine.registers(frame)[which]);
      });
      const bool rolls = frame.at->op == Op::roll && !wait.is_early;
      if (rolls) r[frame.at->a] = Span::between(1, sides);
      flow_to(program_.index_of(*frame.function),
              frame.function->index_of(frame.at) + (rolls ? 1 : 0), r);
    }
  }

  void settle() {
    is_running_ = true;
    while (std::exchange(changed_, false)) {
      invocation_.script().stop().throw_if_stopped();
      for (std::size_t function = 0; function < functions_.size(); ++function) {
        for (std::size_t at = 0; at < functions_[function].sites.size(); ++at) {
          if (functions_[function].sites[at].is_reached) run(function, at);
        }
      }
    }
  }

  [[nodiscard]] const Span& outcome() const { return outcome_; }

  // The ends of what is compared, divided by or looped over.
  [[nodiscard]] double horizon(double most) const {
    double found = 0;
    for (const Wide end : landmarks_) {
      const double size = std::abs(static_cast<double>(end));
      if (size <= most) found = std::max(found, size);
    }
    return found;
  }

 private:
  struct Site {
    std::vector<GrowingSpan> before;
    bool is_reached = false;
    bool is_loop_head = false;
    bool is_jumped_to = false;
  };
  struct FunctionSpans {
    std::vector<Site> sites;
    GrowingSpan returned;
  };

  void grow(GrowingSpan& known, const Span& more, bool may_widen) {
    Span grown = either(known.span, more);
    if (grown == known.span) return;
    if (may_widen && is_running_ && ++known.growths > kGrowthsBeforeWidening) {
      grown = widened(known.span, grown);
    }
    known.span = grown;
    changed_ = true;
  }

  static Span bound(Span span) {
    span.may_be_unbound = false;
    return span;
  }
  void add_item(const Span& item) { grow(items_, bound(item), true); }

  // What is left of it, given the types that a register can have.
  [[nodiscard]] Span typed(Span span, std::size_t function, std::size_t at, Register which) const {
    const TypeSet types = typed_.types_at(program_.functions[function], at, which);
    if ((types & type_set(Type::real, Type::fraction, Type::running_sum)) != 0) return span;
    span.may_be_real = false;
    if ((types & type_set(Type::integer)) != 0) return span;
    if ((types & type_set(Type::boolean)) == 0) return {.may_be_unbound = span.may_be_unbound};
    return {std::max<Wide>(span.low, 0), std::min<Wide>(span.high, 1), std::min<Wide>(span.leap, 1),
            span.may_be_unbound};
  }

  Span span_of_secret(Value secret) {
    if (const auto* beyond = secrets_->as<hidden::Beyond>(secret)) {
      return beyond->is_upwards ? Span{beyond->end, Span::kCount}
                                : Span{-Span::kCount, beyond->end};
    }
    if (secrets_->as<hidden::Sum>(secret) != nullptr) return {-Span::kCount, Span::kCount};
    if (secrets_->as<hidden::Card>(secret) != nullptr) return items_.span;
    const auto* unread = secrets_->as<hidden::Unread>(secret);
    if (unread != nullptr && (unread->type == Type::text || unread->type == Type::none)) return {};
    if (unread != nullptr && unread->type == Type::boolean) return Span::between(0, 1);
    if (unread != nullptr && unread->type == Type::hidden) add_item(Span::anything());
    return Span::anything();
  }

  // The numbers within an object become items.
  Span span_of_value(Value value) {
    if (value.is_number()) return Span::between(value.number, value.number);
    if (value.is_numeric() || value.is(Type::running_sum)) return Span::anything();
    if (value.is(Type::hidden)) return span_of_secret(value);
    if (!value.is_object()) return {.may_be_unbound = value.is(Type::unbound)};
    std::unordered_set<const Object*> seen;
    for (std::vector<Value> open{value}; !open.empty();) {
      const Value next = open.back();
      open.pop_back();
      if (!next.is_object() ||
          next.is_in(type_set(Type::text, Type::fraction, Type::running_sum))) {
        if (!next.is(Type::text)) grow(items_, bound(span_of_value(next)), false);
        continue;
      }
      if (hidden::blame_of(next).claim() == hidden::Claim::forgotten) add_item(Span::anything());
      if ((next.object->frozen ? frozen_seen_ : seen).insert(next.object).second) {
        open.insert(open.end(), next.items().begin(), next.items().end());
      }
    }
    return {};
  }

  void flow_to(std::size_t function, std::size_t at, const Spans& r) {
    Site& site = functions_[function].sites[at];
    changed_ |= !std::exchange(site.is_reached, true);
    site.before.resize(r.size());
    program_.functions[function].live.for_each(at, [&](Register which) {
      grow(site.before[which], typed(r[which], function, at, which), site.is_loop_head);
    });
  }

  void note_landmark(const Span& span) {
    if (span.empty()) return;
    landmarks_.insert(static_cast<std::int64_t>(std::min(span.size(), kLargestLandmark)));
    landmarks_.insert(static_cast<std::int64_t>(
        std::clamp(span.low < 0 ? span.high : span.low, -kLargestLandmark, kLargestLandmark)));
  }

  static Span right_of(const Instruction& in, const Spans& r) {
    return in.c == kNoRegister ? Span::between(in.n, in.n) : r[in.c];
  }

  void run(std::size_t function, std::size_t at) {
    const Function& code = program_.functions[function];
    const Instruction& in = code.code[at];
    function_ = &code;
    Spans r;
    for (const GrowingSpan& known : functions_[function].sites[at].before) r.push_back(known.span);
    if (in.op == Op::return_value) {
      grow(functions_[function].returned, r[in.b], true);
      if (function == 0) outcome_ = either(outcome_, returned_member(at, r));
    }
    if (in.op == Op::invoke || in.op == Op::resume || in.op == Op::yield) {
      transfer(code, at, r);
    } else if (!may_jump(in.op)) {
      execute(in, r);
    }
    for_each_successor(code, at, [&](std::size_t next, bool jumping) {
      flow_to(function, next, may_jump(in.op) ? after_branch(in, jumping, r) : r);
    });
  }

  // What passes through a function value or a generator counts as an item.
  void transfer(const Function& function, std::size_t at, Spans& r) {
    const Instruction& in = function.code[at];
    stored(in, r);
    if (in.op == Op::yield) function.live.for_each(at, [&](Register which) { add_item(r[which]); });
    Span any = items_.span, result = items_.span;
    any.may_be_unbound = true;
    for (const types::Version* version : typed_.versions_of(function)) {
      for (const std::size_t entered : version->callees_at(at)) {
        const Function& callee = *typed_.versions()[entered].function;
        const std::size_t number = program_.index_of(callee);
        for (const Formal& formal : callee.formals) add_item(span_of_value(formal.constant));
        if (in.op == Op::invoke) flow_to(number, 0, Spans(callee.registers, any));
        for (std::size_t place = 0; in.op == Op::resume && place < callee.code.size(); ++place) {
          const Instruction& waits = callee.code[place];
          if (waits.op == Op::yield && falls_through(waits))
            flow_to(number, place + 1, Spans(callee.registers, any));
        }
        result = either(result, functions_[number].returned.span);
      }
    }
    if (in.a != kNoRegister) r[in.a] = result;
    add_globals();
  }

  // Defaults and the attributes of classes are among them.
  void add_globals() {
    if (std::exchange(has_globals_, true)) return;
    for (const Value value : program_.globals) add_item(span_of_value(value));
    for (const Class& kind : program_.classes->all) {
      for (const Attribute& attribute : kind.attributes) add_item(span_of_value(attribute.value));
    }
  }

  // A member is told from the others only if its tuple or dict is written after `return`.
  [[nodiscard]] Span returned_member(std::size_t at, const Spans& r) const {
    const Function& play = program_.functions[0];
    if (invocation_.shape().type == Type::integer) return r[play.code[at].b];
    if (at == 0 || functions_[0].sites[at].is_jumped_to) return items_.span;
    const Instruction& made = play.code[at - 1];
    if (made.op != Op::make || made.a != play.code[at].b) return items_.span;
    std::size_t part = result_;
    if (static_cast<Type>(made.detail) != Type::tuple) {
      const auto keys = play.literal_keys.find(at - 1);
      const std::string& name = invocation_.shape().members[result_].name;
      if (keys == play.literal_keys.end() || std::ranges::count(keys->second, name) != 1) {
        return items_.span;
      }
      const auto pair = std::ranges::find(keys->second, name) - keys->second.begin();
      part = 2 * static_cast<std::size_t>(pair) + 1;
    }
    if (part >= static_cast<std::size_t>(made.n)) return items_.span;
    return functions_[0].sites[at - 1].before[made.b + part].span;
  }

  Spans after_branch(const Instruction& in, bool jumping, Spans r) {
    if (in.op >= Op::jump_eq && in.op <= Op::jump_le_number) {
      // Each comparison is beside its opposite.
      const auto op = static_cast<Operator>(
          static_cast<int>(Operator::equal) +
          ((in.detail - static_cast<int>(Operator::equal)) ^ (jumping == in.flag ? 0 : 1)));
      note_landmark(r[in.b]);
      note_landmark(right_of(in, r));
      r[in.b] = span_where(op, r[in.b], right_of(in, r));
    } else if (in.op == Op::next_in_range) {
      const Span passed = r[in.b] = either(r[in.b], r[in.b + 1]);
      note_landmark(passed);
      if (jumping) r[in.a] = passed;
    } else if (in.op == Op::count_down || in.op == Op::jump_if) {
      note_landmark(r[in.b]);
      if (in.op == Op::count_down) r[in.b] = either(r[in.b], {0, 0});
    } else if (in.op == Op::jump_is) {
      return r;
    } else if (in.op == Op::jump_compare) {
      note_landmark(items_.span);
    } else {
      for_each_written(in, jumping, [&](Register which) { r[which] = items_.span; });
      if (in.op == Op::next_numbered && jumping) r[in.c] = kAnyCount;
    }
    return r;
  }

  void execute(const Instruction& in, Spans& r) {
    if (in.op >= Op::operate && in.op <= Op::floor_divide_number) {
      const auto op = static_cast<Operator>(in.detail);
      if (op == Operator::modulo) note_landmark(right_of(in, r));
      r[in.a] = span_of(op, r[in.b], right_of(in, r));
      return;
    }
    const Span result = result_of(in, r);
    for_each_written(in, false, [&](Register which) { r[which] = result; });
  }

  Span result_of(const Instruction& in, const Spans& r) {
    const auto n = static_cast<std::size_t>(in.n);
    switch (in.op) {
      case Op::load: return span_of_value(Value::of(static_cast<Type>(in.detail), in.n));
      case Op::load_constant: return span_of_value(program_.constants[n]);
      case Op::move: return r[in.b];
      case Op::better:
        note_landmark(r[in.b]);
        note_landmark(r[in.c]);
        return span_of_better(in.detail != 0, r[in.b], r[in.c]);
      case Op::length: return kAnyCount;
      case Op::builtin: return result_of_builtin(in, r);
      case Op::get_attribute: add_globals(); return items_.span;
      case Op::make:
      case Op::construct:
      case Op::make_function:
      case Op::set_attribute:
      case Op::set_item:
      case Op::add_to_pool: return stored(in, r);
      case Op::unpack:
      case Op::get_item: return items_.span;
      case Op::roll:
        return in.b == kNoRegister ? Span::between(1, in.n) : Span{1, r[in.b].high, r[in.b].leap};
      case Op::call: {
        Spans arguments(program_.functions[n].registers);
        std::copy_n(r.begin() + in.b, in.c, arguments.begin());
        flow_to(n, 0, arguments);
        return functions_[n].returned.span;
      }
      case Op::check_bound:
      case Op::delete_item:
      case Op::open:
      case Op::return_value:
      case Op::print:
      case Op::fail: return {};
      default: return unknown();
    }
  }

  Span result_of_builtin(const Instruction& in, const Spans& r) {
    const auto operand = [&](std::int32_t which) {
      return which == kNoRegister ? Span{.may_be_unbound = true}
                                  : r[static_cast<std::size_t>(which)];
    };
    // A string may spell any number.
    if (builtin_of(in) == Builtin::int_ && in.b != kNoRegister &&
        (typed_.types_at(*function_, function_->index_of(&in), in.b) & type_set(Type::text)) != 0) {
      return Span::anything();
    }
    Span put_away;
    const Span result = span_of_builtin(
        builtin_of(in), {operand(in.b), operand(in.c), operand(in.n)}, items_.span, put_away);
    add_item(put_away);
    return bound(result);
  }

  // For an instruction that puts its operands in an object.
  Span stored(const Instruction& in, const Spans& r) {
    Span all;
    for_each_read(in, [&](Register which) { all = either(all, r[which]); });
    add_item(all);
    return {};
  }

  Span unknown() {
    add_item(Span::anything());
    return Span::anything();
  }

  static constexpr Wide kLargestLandmark = Wide{1} << 62U;

  const Invocation& invocation_;
  const Program& program_;
  const types::TypedProgram& typed_;
  const Function* function_ = nullptr;  // that is being run
  hidden::Secrets* secrets_ = nullptr;
  std::size_t result_;
  std::vector<FunctionSpans> functions_;
  GrowingSpan items_;
  Span outcome_;
  std::unordered_set<const Object*> frozen_seen_;
  std::unordered_set<std::int64_t> landmarks_;
  bool has_globals_ = false;
  bool is_running_ = false;
  bool changed_ = false;
};

}  // namespace

Span span_of_result(const Invocation& invocation, const types::TypedProgram& typed,
                    std::size_t result, const std::function<void(const AddGame&)>& add_games) {
  SpanFinder finder(invocation, typed, result);
  add_games(
      [&](hidden::Secrets& secrets, std::uint64_t sides) { finder.add_waiting(secrets, sides); });
  finder.settle();
  return finder.outcome();
}

double horizon_of(const Invocation& invocation, const types::TypedProgram& typed, double most) {
  SpanFinder finder(invocation, typed, 0);
  finder.add_start();
  finder.settle();
  return finder.horizon(most);
}

}  // namespace dicesim::script
