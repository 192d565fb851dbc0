#include "games/dice/roller.hpp"

#include "games/dice/kernel.hpp"
#include "games/dice/reference.hpp"
#include "simd/kernels.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::dice {
namespace {

constexpr std::uint64_t kMostShown = 1'000'000;
// Fewer dice than this don't repay setting up the vector kernel for one roll.
constexpr double kWorthVectors = 4096;

std::string dice_text(const Pool& pool, const std::vector<RolledDie>& dice) {
  std::vector<std::string> texts;
  for (const RolledDie& die : dice) {
    std::string text =
        fmt::format("{}{}{}", die.value, die.rerolled ? "r" : "", die.exploded ? "!" : "");
    if (die.rerolled || die.dropped) {
      text = "(" + text + ")";
    } else if (pool.counts && pool.score(die.value) != 0) {
      text += pool.score(die.value) > 0 ? "*" : "f";
    }
    texts.push_back(std::move(text));
  }
  return "[" + join(texts, ", ") + "]";
}

}  // namespace

Value roll_once(const Formula& formula, std::uint64_t seed, std::uint64_t game,
                std::string_view kernel) {
  const auto worker = formula.rolls < kWorthVectors
                          ? nullptr
                          : make_vector_worker(formula, simd::target_of(kernel));
  if (!worker) return roll_seeded(formula, seed, game);
  Tally tally;
  worker->play(seed, {game, 1}, tally);
  return tally.min().value;
}

void check_can_show(const Formula& formula) {
  if (formula.rolls > kMostShown) {
    refuse("{} lists at most {} dice, and {} has more", option("show"), with_commas(kMostShown),
           in_quotes(formula.text));
  }
}

std::string show_roll(const Formula& formula, std::uint64_t seed, std::uint64_t game) {
  check_can_show(formula);
  std::vector<std::vector<RolledDie>> shown;
  const Value total = roll_seeded(formula, seed, game, &shown);
  std::string text;
  std::size_t copied = 0;
  for (std::size_t index = 0; index < formula.nodes.size(); ++index) {
    const Node& node = formula.nodes[index];
    if (node.op != Op::dice) continue;
    // Where dice gave the number of dice, those are shown already, and these follow them.
    const bool count_was_rolled = node.begin < copied;
    const std::size_t until = count_was_rolled ? node.end : node.begin;
    text += formula.text.substr(copied, until - copied) + dice_text(node.pool, shown[index]);
    copied = node.end;
  }
  return fmt::format("{}: {}{} = {}", formula.text, text, formula.text.substr(copied), total);
}

}  // namespace dicesim::dice
