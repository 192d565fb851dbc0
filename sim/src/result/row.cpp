#include "result/row.hpp"

#include <cmath>

#include "result/mean_interval.hpp"

namespace dicesim {

double half_width(Margin margin, double mean) {
  return margin.percent ? margin.size / 100 * std::abs(mean) : margin.size;
}

void derive_figures(Row& row) {
  if (row.tally.kept() > 0) row.summary = summarise(row.tally);
  derive_interval(row);
  row.exact_order_statistics = row.exact ? order_statistics(*row.exact) : std::nullopt;
  row.z = row.summary && row.exact ? z_score(*row.summary, *row.exact) : std::nullopt;
}

std::vector<std::int64_t> counter_totals(const Row& row, std::size_t which) {
  std::size_t first = 0;
  for (std::size_t before = 0; before < which; ++before) first += row.counters[before].size();
  std::vector<std::int64_t> values(row.counters[which].size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = row.tally.counter(first + i);
  return values;
}

std::vector<double> counter_means(const Row& row, std::size_t which) {
  std::vector<double> values;
  if (row.tally.kept() == 0) return values;
  for (const std::int64_t total : counter_totals(row, which)) {
    values.push_back(static_cast<double>(total) / static_cast<double>(row.tally.kept()));
  }
  return values;
}

std::vector<double> exact_counter_means(const Row& row, std::size_t which) {
  if (!row.exact) return {};
  const auto found = row.exact->counter_means.find(row.counters[which].mean_name);
  return found == row.exact->counter_means.end() ? std::vector<double>{} : found->second;
}

}  // namespace dicesim
