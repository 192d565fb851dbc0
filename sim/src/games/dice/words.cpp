#include "games/dice/words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "util/text.hpp"

namespace dicesim::dice {
namespace {

std::string condition_words(Interval condition) {
  if (condition.empty()) return "nothing";
  if (condition.low == condition.high) return std::to_string(condition.low);
  return condition.low == kLowest ? fmt::format("{} or less", condition.high)
                                  : fmt::format("{} or more", condition.low);
}

void add_rolling_steps(const Pool& pool, std::vector<std::string>& steps) {
  if (pool.reroll != Reroll::never) {
    steps.push_back(fmt::format("reroll a die that shows {} {}", condition_words(pool.reroll_on),
                                pool.reroll == Reroll::once ? "once" : "until it doesn't"));
  }
  if (pool.explode != Explode::never) {
    constexpr const char* kEffects[] = {"", "add another die",
                                        "roll again and add into the same die",
                                        "add another die worth 1 less"};
    steps.push_back(fmt::format("{} on every {}", kEffects[static_cast<std::size_t>(pool.explode)],
                                condition_words(pool.explode_on)));
  }
  if (pool.clamp.low != kLowest)
    steps.push_back(fmt::format("raise each to at least {}", pool.clamp.low));
  if (pool.clamp.high != kHighest)
    steps.push_back(fmt::format("lower each to at most {}", pool.clamp.high));
}

void add_selection_steps(const Selection& selection, std::vector<std::string>& steps) {
  if (selection.keep) {
    steps.push_back(fmt::format("keep the {} {}", selection.keeps_lowest ? "lowest" : "highest",
                                *selection.keep));
  }
  if (selection.drop_highest > 0)
    steps.push_back(fmt::format("drop the highest {}", selection.drop_highest));
  if (selection.drop_lowest > 0)
    steps.push_back(fmt::format("drop the lowest {}", selection.drop_lowest));
}

std::string term_words(const Expression& expression, std::size_t node) {
  const Pool& pool = expression.nodes[node].pool;
  const Node& count = expression.nodes[Expression::right(node)];
  const bool fixed = count.op == Op::constant;
  std::vector<std::string> steps{
      fmt::format("roll {} {} with {}",
                  fixed ? std::to_string(count.constant)
                        : "(" + expression.text_of(Expression::right(node)) + ")",
                  fixed && count.constant == 1 ? "die" : "dice",
                  pool.offset != 0 ? "faces -1, 0 and 1"
                                   : counted(static_cast<std::uint64_t>(pool.sides), "side"))};
  add_rolling_steps(pool, steps);
  add_selection_steps(pool.selection, steps);
  if (pool.counts) {
    steps.push_back(
        "count those that show " + condition_words(pool.success) +
        (pool.failure.empty() ? "" : ", less those that show " + condition_words(pool.failure)));
  } else if (pool.selection.kept(fixed && !pool.grows() ? count.constant : kHighest) > 1) {
    steps.emplace_back("add them up");
  }
  return fmt::format("{}: {}.", expression.text_of(node), listed(steps, "and"));
}

// In the order of Op.
constexpr const char* kPhrases[] = {"",
                                    "",
                                    "minus {1}",
                                    "the absolute value of {1}",
                                    "{} plus {}",
                                    "{} minus {}",
                                    "{} times {}",
                                    "{} divided by {}, rounded down",
                                    "{} divided by {}, rounded down",
                                    "{} divided by {}, rounded up",
                                    "{} divided by {}, rounded to the nearest",
                                    "the smaller of {} and {}",
                                    "the larger of {} and {}",
                                    "1 if {} is less than {}, otherwise 0",
                                    "1 if {} is at most {}, otherwise 0",
                                    "1 if {} is more than {}, otherwise 0",
                                    "1 if {} is at least {}, otherwise 0",
                                    "1 if {} equals {}, otherwise 0",
                                    "1 if {} differs from {}, otherwise 0"};

std::string arithmetic_words(const Expression& expression) {
  const auto is_sum = [](Op op) { return op == Op::add || op == Op::subtract; };
  std::vector<std::string> stack;
  const auto take = [&](std::size_t operand, bool bare) {
    std::string phrase = std::move(stack.back());
    stack.pop_back();
    return bare || expression.nodes[operand].op <= Op::dice ? phrase : "(" + phrase + ")";
  };
  for (std::size_t node = 0; node < expression.nodes.size(); ++node) {
    const Op op = expression.nodes[node].op;
    if (op <= Op::dice) {
      if (op == Op::dice) stack.pop_back();
      stack.push_back(expression.text_of(node));
      continue;
    }
    const std::string right = take(Expression::right(node), false);
    std::string left;
    if (is_binary(op)) {
      left = take(expression.left(node),
                  is_sum(op) && is_sum(expression.nodes[expression.left(node)].op));
    }
    stack.push_back(fmt::format(fmt::runtime(kPhrases[static_cast<std::size_t>(op)]), left, right));
  }
  return stack.back();
}

}  // namespace

std::vector<std::string> in_words(const Expression& expression) {
  std::vector<std::string> sentences;
  for (std::size_t node = 0; node < expression.nodes.size(); ++node) {
    if (expression.nodes[node].op != Op::dice) continue;
    std::string sentence = term_words(expression, node);
    if (std::ranges::find(sentences, sentence) == sentences.end())
      sentences.push_back(std::move(sentence));
  }
  if (expression.nodes.back().op != Op::dice) {
    sentences.push_back(fmt::format("{}: {}.", expression.text, arithmetic_words(expression)));
  }
  return sentences;
}

}  // namespace dicesim::dice
