#include "games/dice/notes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "util/text.hpp"

namespace dicesim::dice {
namespace {

void note_counts_of_one_die(Expression& expression) {
  for (std::size_t node = 0; node < expression.nodes.size(); ++node) {
    const Pool& pool = expression.nodes[node].pool;
    if (!pool.counts || !pool.failure.empty()) continue;
    const Node& count = expression.nodes[Expression::right(node)];
    if (pool.selection.kept(count.op == Op::constant ? count.constant : kHighest) != 1) continue;
    expression.notes.push_back(fmt::format(
        "{} counts successes here; in Roll20 cs only marks criticals, and the die keeps "
        "its value: for that, leave the cs out",
        expression.text_of(node)));
  }
}

bool may_leave_remainder(const Expression& expression, std::size_t division) {
  const Node& dividend = expression.nodes[expression.left(division)];
  const Node& divisor = expression.nodes[Expression::right(division)];
  if (divisor.op != Op::constant) return true;
  return divisor.constant > 1 &&
         (dividend.op != Op::constant || dividend.constant % divisor.constant != 0);
}

// Whether an operator gives the same if its operands keep their fractions, and the result is then
// rounded down. So it is with `a/2+3`, but not with `a/2*2` or `a/2+b/2`.
bool commutes_with_rounding(Op op, bool left_is_rounded, bool right_is_rounded) {
  if (op == Op::min || op == Op::max) return true;
  if (op == Op::add) return !left_is_rounded || !right_is_rounded;
  if (op == Op::subtract || op == Op::at_least || op == Op::less) return !right_is_rounded;
  return !left_is_rounded && !right_is_rounded;
}

void note_early_rounding(Expression& expression) {
  // For each node, the division whose rounding is part of its value.
  std::vector<std::optional<std::size_t>> rounding(expression.nodes.size());
  for (std::size_t node = 0; node < expression.nodes.size(); ++node) {
    const Op op = expression.nodes[node].op;
    if (op == Op::constant) continue;
    const auto left = is_binary(op) ? rounding[expression.left(node)] : std::nullopt;
    const auto right = rounding[Expression::right(node)];
    if (!commutes_with_rounding(op, left.has_value(), right.has_value())) {
      expression.notes.push_back(fmt::format(
          "{0} is rounded down before the rest is worked out, where Roll20 would keep the "
          "fraction; floor({0}) means the same in both",
          expression.text_of(right ? *right : *left)));
      return;
    }
    if (!is_comparison(op)) rounding[node] = left ? left : right;
    if (op == Op::divide && may_leave_remainder(expression, node)) rounding[node] = node;
  }
}

// Dice that are tested, and then written again outside that test, look like one roll used twice.
void note_separate_rolls(Expression& expression) {
  const std::size_t no_test = expression.nodes.size();
  std::vector<std::size_t> open_tests;
  std::map<std::string, std::size_t> test_of_term;
  for (std::size_t node = expression.nodes.size(); node-- > 0;) {
    while (!open_tests.empty() && expression.nodes[open_tests.back()].first > node)
      open_tests.pop_back();
    if (is_comparison(expression.nodes[node].op)) open_tests.push_back(node);
    if (expression.nodes[node].op != Op::dice) continue;
    std::string term = lower_case(expression.text_of(node));
    if (term.starts_with('d')) term.insert(0, "1");
    const std::size_t test = open_tests.empty() ? no_test : open_tests.back();
    if (test_of_term.try_emplace(term, test).first->second == test) continue;
    expression.notes.push_back(fmt::format("each {} is a separate roll; {}",
                                           expression.text_of(node),
                                           beyond_notation("one roll that is used twice")));
    return;
  }
}

}  // namespace

std::string strictness_note(char sign, std::string_view target) {
  return fmt::format("{0}{1} is strict here, and leaves out {1}; Roll20 would read it as {0}={1}",
                     sign, target);
}

void finish_notes(Expression& expression) {
  note_counts_of_one_die(expression);
  note_early_rounding(expression);
  note_separate_rolls(expression);
  std::set<std::string> seen;
  std::erase_if(expression.notes,
                [&](const std::string& note) { return !seen.insert(note).second; });
}

}  // namespace dicesim::dice
