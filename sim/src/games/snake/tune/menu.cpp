#include "games/snake/tune/menu.hpp"

#include <algorithm>
#include <cmath>

namespace dicesim::snake {
namespace {

constexpr std::uint64_t kLongestMenu = 200'000;
/// A leverage below this may be all error.
constexpr double kLeastLeverage = 1e-4;

double median_or_zero(std::vector<double> values) {
  if (values.empty()) return 0;
  std::ranges::sort(values);
  return values[values.size() / 2];
}

}  // namespace

Menu::Menu(const Changes& changes, const Leverage& leverage, std::size_t wants)
    : changes_(changes), wants_(wants), items_(changes.sample(kLongestMenu)) {
  for (const Change& change : items_) leverages_.push_back(leverage.of(change));
}

std::vector<Plan> Menu::singles() const {
  std::vector<Plan> plans;
  for (const Change& change : items_) {
    if (changes_.allows({change})) plans.push_back({change});
  }
  return plans;
}

std::vector<Plan> Menu::strongest(std::size_t count) const {
  std::vector<Plan> plans;
  for (const double sign : {1, -1}) {
    Shortlist<Plan> list(count / 2);
    for (std::size_t item = 0; item < size(); ++item) {
      const Merit merit{sign * leverages_[item], items_[item].distance()};
      if (list.would_keep(merit) && changes_.allows({items_[item]}))
        list.offer(merit, {items_[item]});
    }
    for (Plan& plan : std::move(list).take()) plans.push_back(std::move(plan));
  }
  return plans;
}

void Menu::learn(const Trials& trials) {
  const std::vector<double>& unchanged = trials.find({})->reading.positions;
  std::vector<const Trial*> solved;
  for (const Change& change : items_) solved.push_back(trials.find({change}));
  effects_.resize(size() * wants_);
  for (std::size_t want = 0; want < wants_; ++want) {
    const auto true_effect = [&](std::size_t item) {
      return solved[item]->reading.positions[want] - unchanged[want];
    };
    std::vector<double> ratios;
    for (std::size_t item = 0; item < size(); ++item) {
      if (solved[item] != nullptr && std::abs(leverages_[item]) > kLeastLeverage)
        ratios.push_back(true_effect(item) / leverages_[item]);
    }
    const double ratio = median_or_zero(std::move(ratios));
    for (std::size_t item = 0; item < size(); ++item) {
      effects_[item * wants_ + want] =
          solved[item] != nullptr ? true_effect(item) : ratio * leverages_[item];
    }
  }
}

}  // namespace dicesim::snake
