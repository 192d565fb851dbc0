#include "core/combinations.hpp"

#include <numeric>

#include "core/limits.hpp"
#include "core/lists.hpp"
#include "core/schema.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {

Combinations::Combinations(std::vector<Axis> axes) : axes_(std::move(axes)) {
  std::size_t count = 1;
  for (const Axis& axis : axes_) {
    if (axis.values.empty()) refuse("{} has no values", in_quotes(axis.name));
    count *= axis.values.size();
    if (count > kMaxRuleSets) refuse_too_many_rule_sets();
  }
  kept_.resize(count);
  std::iota(kept_.begin(), kept_.end(), 0);
}

Combinations::Combinations(const GameType& type, std::vector<Axis> axes)
    : Combinations(std::move(axes)) {
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    const Rule* rule =
        axes_[axis].is_variable ? nullptr : find_rule(type.rules(), axes_[axis].name);
    if (rule == nullptr || !rule->only_with) continue;
    std::vector<std::uint32_t> distinct;
    for (std::size_t row = 0; row < size(); ++row) {
      if (places(row)[axis] == 0 || applies(*rule, type.rules(), at(row).rules)) {
        distinct.push_back(kept_[row]);
      }
    }
    kept_ = std::move(distinct);
  }
}

Combinations Combinations::of_stored(const GameType& type, std::vector<Axis> axes,
                                     std::size_t rows) {
  Combinations all(axes);
  if (all.size() == rows) return all;
  Combinations distinct(type, std::move(axes));
  if (distinct.size() == rows) return distinct;
  refuse("it has {}, but its sweep makes {}", counted(rows, "rule set"), distinct.size());
}

std::vector<std::size_t> Combinations::places(std::size_t row) const {
  std::vector<std::size_t> places(axes_.size());
  std::size_t number = kept_[row];
  for (std::size_t axis = axes_.size(); axis-- > 0; number /= axes_[axis].values.size()) {
    places[axis] = number % axes_[axis].values.size();
  }
  return places;
}

Combination Combinations::at(std::size_t row) const {
  Combination combination;
  const std::vector<std::size_t> chosen = places(row);
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    (axes_[i].is_variable ? combination.variables : combination.rules)
        .set(axes_[i].name, axes_[i].values[chosen[i]]);
  }
  return combination;
}

}  // namespace dicesim
