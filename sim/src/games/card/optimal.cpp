#include "games/card/optimal.hpp"

#include "dicesim/core/run_context.hpp"
#include "games/card/planner.hpp"
#include "util/fail.hpp"

namespace dicesim::card {
namespace {

// The choices come in order of preference, which settles ties.
void sort_best_first(std::vector<Choice>& choices) {
  for (auto next = choices.begin(); next != choices.end(); ++next) {
    const double best =
        std::ranges::max_element(next, choices.end(), {}, &Choice::expected_total)->expected_total;
    const auto found = std::find_if(next, choices.end(), [&](const Choice& choice) {
      return choice.expected_total >= best - kTieTolerance;
    });
    std::rotate(next, found, found + 1);
  }
}

}  // namespace

OptimalStrategy::OptimalStrategy(Rules rules, const RunContext& context)
    : scorer_(rules), state_values_(State::count(rules)) {
  const Planner planner = planner_for(context.kernel());
  for_states_backwards(
      rules, context,
      [&](std::span<const State> states) {
        planner.value_states(scorer_, states, state_values_.data());
      },
      [&](double done) { context.report_progress(kInductionShare * done); });
}

double OptimalStrategy::value_of_box(State state, std::size_t box, std::size_t roll) const {
  const Entry entry = scorer_.score(state, box, roll);
  return entry.gain + state_values_[entry.next.bits];
}

std::array<double, kHands> OptimalStrategy::values_of_keepers(State state, int rolls_left) const {
  const Hands& table = hands();
  std::array<double, kHands> values{};
  for (std::size_t box = 0; box < scorer_.boxes(); ++box) {
    for (std::size_t roll = 0; roll < kRolls && state.is_open(box); ++roll) {
      double& best = values[kFirstRoll + roll];
      if (scorer_.is_legal(state, box, roll)) best = std::max(best, value_of_box(state, box, roll));
    }
  }
  for (int reroll = 1; reroll <= rolls_left; ++reroll) {
    for (std::size_t hand = 0; hand < kFirstRoll && reroll > 1; ++hand) {
      for (const std::size_t larger : table.with_one_more[hand])
        values[larger] = std::max(values[larger], values[hand]);
    }
    for (std::size_t hand = kFirstRoll; hand-- > 0;) {
      double sum = 0;
      for (const std::size_t larger : table.with_one_more[hand]) sum += values[larger];
      values[hand] = sum / kSides;
    }
  }
  return values;
}

std::vector<Choice> OptimalStrategy::rank(const Sheet& sheet, const Faces& faces,
                                          int rolls_left) const {
  check_fits(sheet.rules());
  if (sheet.full()) refuse("every box is filled, so there is nothing left to choose");
  const State state = state_of(sheet);
  const std::size_t roll = hands().roll_of(faces);
  std::vector<Choice> choices;
  if (rolls_left > 0) {
    const std::array<double, kHands> values = values_of_keepers(state, rolls_left);
    for (const std::size_t keeper : hands().roll(roll).keepers)
      choices.push_back({&hands().all[keeper], {}, values[keeper]});
  } else {
    for (const Box box : sheet.legal_boxes(faces)) {
      choices.push_back({nullptr, box, value_of_box(state, static_cast<std::size_t>(box), roll)});
    }
  }
  sort_best_first(choices);
  for (const int so_far = sheet.total(); Choice& choice : choices) choice.expected_total += so_far;
  return choices;
}

Keep OptimalStrategy::keep(const Sheet& sheet, const Faces& faces, int rolls_left) const {
  if (rolls_left < 1) return {true, true, true, true, true};
  return keep_of(faces, *rank(sheet, faces, rolls_left).front().kept);
}

Box OptimalStrategy::choose(const Sheet& sheet, const Faces& faces) const {
  return rank(sheet, faces, 0).front().box;
}

void OptimalStrategy::check_fits(Rules rules) const {
  const Rules& own = scorer_.rules();
  if (rules.variant != own.variant ||
      (own.variant == Variant::yahtzee && rules.joker != own.joker)) {
    refuse("this optimal strategy was solved for other rules");
  }
}

void OptimalStrategy::plan(std::span<const State> states, Plan* plans,
                           std::string_view kernel) const {
  planner_for(kernel).plan_states(scorer_, states, state_values_.data(), plans);
}

std::shared_ptr<const Strategy> optimal_strategy(Rules rules) {
  return std::make_shared<OptimalStrategy>(rules);
}

}  // namespace dicesim::card
