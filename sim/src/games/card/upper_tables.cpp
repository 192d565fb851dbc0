#include "games/card/kernel.hpp"

namespace dicesim::card {

UpperTables::UpperTables(const PlannedStrategy& strategy, Rules rules, const RunContext& context) {
  std::vector<std::uint32_t> rows(State::count(rules));  // a full card's is never read
  std::size_t entries = 0;
  for (const std::vector<State>& round : states_by_round(rules)) {
    for (const State state : round) {
      rows[state.bits] = static_cast<std::uint32_t>(entries);
      entries += kRolls;
    }
  }
  static_assert(kUpperBoxSets * kUpperTotals * kRolls <= 1U << kBoxBit);
  for (auto& keepers : packed_keepers) keepers.resize(entries);
  fills.resize(entries);

  const Hands& table = hands();
  const Scorer scorer(rules);
  const auto work_out = [&](State state, const Plan& plan) {
    const std::size_t row = rows[state.bits];
    for (std::size_t roll = 0; roll < kRolls; ++roll) {
      for (std::size_t reroll = 0; reroll < kRerolls; ++reroll) {
        const std::size_t keeper = table.roll(roll).keepers[plan[roll].keep(reroll)];
        packed_keepers[reroll][row + roll] = packed_keeper(table.all[keeper]);
      }
      const auto box = static_cast<std::uint32_t>(plan[roll].box());
      const Entry entry = scorer.score(state, box, roll);
      fills[row + roll] = rows[entry.next.bits] | box << kBoxBit |
                          static_cast<std::uint32_t>(entry.points) << kPointsBit;
    }
  };
  for_states_backwards(rules, context, [&](std::span<const State> states) {
    std::vector<Plan> plans(states.size());
    strategy.plan(states, plans.data(), context.kernel());
    for (std::size_t i = 0; i < states.size(); ++i) work_out(states[i], plans[i]);
  });
}

}  // namespace dicesim::card
