#include "games/card/plan.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <bit>
#include <bitset>

namespace dicesim::card {
namespace {

// The upper totals that stand for those which a set of filled boxes can have.
std::bitset<kUpperTotals> upper_totals(std::uint32_t filled) {
  const UpperSums sums = upper_sums(filled);
  const auto& lowest_equivalent = equivalent_totals()[filled % kUpperBoxSets];
  std::bitset<kUpperTotals> totals;
  for (std::size_t sum = 0; sum < sums.size(); ++sum) {
    if (sums[sum]) totals.set(lowest_equivalent[std::min(sum, kUpperTotals - 1)]);
  }
  return totals;
}

}  // namespace

std::vector<std::vector<State>> states_by_round(Rules rules) {
  std::vector<std::vector<State>> rounds(box_count(rules));
  for (std::uint32_t filled = 0; filled + 1 < 1U << box_count(rules); ++filled) {
    std::vector<State>& round = rounds[static_cast<std::size_t>(std::popcount(filled))];
    const State boxes{filled << State::kFirstBoxBit};
    const bool may_earn_extra = !boxes.is_open(kYahtzeeBox) && rules.joker != Joker::none;
    const std::bitset<kUpperTotals> totals = upper_totals(filled);
    for (std::uint32_t upper = 0; upper < totals.size(); ++upper) {
      if (totals[upper]) round.push_back({boxes.bits | upper});
      if (totals[upper] && may_earn_extra)
        round.push_back({boxes.bits | upper | State::kEarnsExtra});
    }
  }
  return rounds;
}

void for_states_backwards(Rules rules, const RunContext& context,
                          const std::function<void(std::span<const State>)>& visit,
                          const std::function<void(double)>& after_round) {
  // Enough states to outweigh the cost of a task, and few enough that their plans stay in cache.
  constexpr std::size_t kStatesPerTask = 64;
  std::vector<std::vector<State>> rounds = states_by_round(rules);
  std::ranges::reverse(rounds);
  std::size_t states = 0;
  for (const std::vector<State>& round : rounds) states += round.size();
  std::size_t done = 0;
  for (const std::vector<State>& round : rounds) {
    tbb::parallel_for(std::size_t{0}, round.size(), kStatesPerTask, [&](std::size_t first) {
      context.throw_if_stopped();
      visit(std::span(round).subspan(first, std::min(kStatesPerTask, round.size() - first)));
    });
    done += round.size();
    if (after_round) after_round(static_cast<double>(done) / static_cast<double>(states));
  }
}

}  // namespace dicesim::card
