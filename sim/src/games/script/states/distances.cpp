#include "games/script/states/distances.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "games/script/compile/flow.hpp"
#include "games/script/vm/builtins.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"

namespace dicesim::script {
namespace {

/// Of a larger container, only so many items are measured.
constexpr std::size_t kMostItemsMeasured = 16;

std::span<const Value> measured_items(Value value) {
  if (!value.is_object() || value.is(Type::text)) return {};
  return std::span(value.items()).first(std::min(value.items().size(), kMostItemsMeasured));
}

double magnitude_of(Value value) {
  if (value.is_number()) return static_cast<double>(value.number);
  return value.is_object() ? static_cast<double>(value.items().size()) : 0;
}

double distance_between(Value a, Value b, int levels = 2) {
  double distance = std::abs(magnitude_of(a) - magnitude_of(b));
  const std::span<const Value> left = measured_items(a), right = measured_items(b);
  for (std::size_t at = 0; levels > 0 && at < std::min(left.size(), right.size()); ++at) {
    distance += distance_between(left[at], right[at], levels - 1);
  }
  return distance;
}

Reading read_comparison(Heap& heap, Operator op, Value a, Value b) {
  const bool truth = compare(heap, op, a, b);
  if (op != Operator::in && op != Operator::not_in) return {truth, distance_between(a, b)};
  // The nearest item may be left behind on the way to another, so it is the farthest that counts.
  // A range's first two items are its ends.
  const std::span<const Value> items =
      b.is(Type::range) ? measured_items(b).first(2) : measured_items(b);
  double farthest = 0;
  for (const Value item : items) farthest = std::max(farthest, distance_between(a, item));
  return {truth, farthest};
}

bool calls(const Instruction& in, std::initializer_list<Builtin> builtins) {
  return in.op == Op::builtin && std::ranges::count(builtins, builtin_of(in)) > 0;
}

bool operates(const Instruction& in, std::initializer_list<Operator> operators) {
  return in.op >= Op::operate && in.op <= Op::floor_divide_number &&
         std::ranges::count(operators, static_cast<Operator>(in.detail)) > 0;
}

// These can rise for a long time and then fall, as n % 1000000 and min(a, b) do. So the distance to
// their turning point is watched too.
bool may_turn(const Instruction& in) {
  return in.op == Op::better || in.op == Op::multiply ||
         operates(in, {Operator::modulo, Operator::bit_and}) ||
         calls(in, {Builtin::abs, Builtin::min, Builtin::max});
}

Reading read_turn(const Instruction& in, const Value* r) {
  const double b = magnitude_of(r[in.b]);
  if (calls(in, {Builtin::abs})) return {b < 0, std::abs(b)};
  if (in.op == Op::builtin) {
    double low = std::numeric_limits<double>::infinity(), high = -low;
    for (const Value item : measured_items(r[in.b])) {
      low = std::min(low, magnitude_of(item));
      high = std::max(high, magnitude_of(item));
    }
    return {false, std::max(high - low, 0.0)};
  }
  const double c = in.c == kNoRegister ? in.n : magnitude_of(r[in.c]);
  if (in.op == Op::better) return {b < c, std::abs(b - c)};
  if (in.op == Op::multiply) return {false, std::max(std::abs(b), std::abs(c))};
  const double left = std::abs(c) - std::abs(b);
  return {left > 0, std::max(left, 0.0)};
}

}  // namespace

bool is_branch(const Instruction& in) {
  return (in.op >= Op::jump_if && in.op <= Op::count_down && in.op != Op::jump_is) ||
         calls(in, {Builtin::any, Builtin::all});
}

bool is_test(const Instruction& in) { return is_branch(in) || may_turn(in); }

Reading read_test(Heap& heap, const Instruction& in, const Value* r) {
  if (may_turn(in)) return read_turn(in, r);
  const Value b = r[in.b];
  if (in.op == Op::jump_if || in.op == Op::count_down) {
    return {is_true(b), std::abs(magnitude_of(b))};
  }
  if (steps_a_loop(in.op)) {
    if (b.is(Type::generator)) return {false, 0};
    const double left =
        in.op == Op::next_in_range
            ? (magnitude_of(r[in.b + 1]) - magnitude_of(b)) / magnitude_of(r[in.b + 2])
            : static_cast<double>(length_of(b) - items_passed(r[in.b + 1].number));
    return {left > 0, std::abs(left)};
  }
  if (in.op == Op::builtin) {
    double sum = 0;
    for (const Value item : measured_items(b)) sum += std::abs(magnitude_of(item));
    return {is_true(call_builtin(heap, builtin_of(in), b, {}, {})), sum};
  }
  const Value c = in.c == kNoRegister ? Value::integer(in.n) : r[in.c];
  return read_comparison(heap, static_cast<Operator>(in.detail), b, c);
}

}  // namespace dicesim::script
