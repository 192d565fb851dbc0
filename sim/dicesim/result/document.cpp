#include "dicesim/result/document.hpp"

namespace dicesim {

const std::vector<std::string>& verb_names() {
  static const std::vector<std::string> names{"analyze", "sweep", "solve", "explain"};
  return names;
}

std::vector<std::size_t> axis_places(const std::vector<Axis>& axes, std::size_t row) {
  std::vector<std::size_t> places(axes.size());
  for (std::size_t axis = axes.size(); axis-- > 0; row /= axes[axis].values.size()) {
    places[axis] = row % axes[axis].values.size();
  }
  return places;
}

void Row::summarise() {
  if (tally.games() > 0) summary = dicesim::summarise(tally.histogram());
}

std::vector<std::int64_t> Row::totals(std::size_t which) const {
  std::size_t first = 0;
  for (std::size_t before = 0; before < which; ++before) first += counters[before].size();
  std::vector<std::int64_t> values(counters[which].size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = tally.counter(first + i);
  return values;
}

std::vector<double> Row::means(std::size_t which) const {
  std::vector<double> values;
  if (tally.games() == 0) return values;
  for (const std::int64_t total : totals(which)) {
    values.push_back(static_cast<double>(total) / static_cast<double>(tally.games()));
  }
  return values;
}

std::vector<double> Row::exact_means(std::size_t which) const {
  if (!exact) return {};
  const auto found = exact->counter_means.find(counters[which].mean_name);
  return found == exact->counter_means.end() ? std::vector<double>{} : found->second;
}

std::optional<double> Row::z() const {
  return summary && exact ? z_score(*summary, *exact) : std::nullopt;
}

}  // namespace dicesim
