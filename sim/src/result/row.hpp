// The figures that follow from a row's tally and its exact answer.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

#include "dicesim/result/document.hpp"

namespace dicesim {

class Layout;
struct Report;
enum class Medium : std::uint8_t;

class Details {
 public:
  virtual ~Details() = default;
  /// Tells one game's details from another's: "snake explain".
  [[nodiscard]] virtual std::string_view kind() const = 0;
  /// The members that it adds to a stored row. Its verb's DetailFunctions read them back.
  [[nodiscard]] virtual nlohmann::ordered_json to_json() const = 0;
  /// A Picture or a Dataset alone for those media, and otherwise its sentences and tables.
  [[nodiscard]] virtual Report report(const Layout& layout, const Row& row,
                                      Medium medium) const = 0;
};

/// Refuses a row that has none.
inline const Details& details_in(const Row& row) {
  if (!row.details) throw InputError("the row has no explanation");
  return *row.details;
}

/// The half-width of the 95% interval that a margin allows around this mean.
double half_width(Margin margin, double mean);

/// Sets the summary, the exact order statistics and z.
void derive_figures(Row& row);

/// For each value of row.counters[which]: its total, its mean, and its true mean. The last two are
/// empty where they aren't known.
std::vector<std::int64_t> counter_totals(const Row& row, std::size_t which);
std::vector<double> counter_means(const Row& row, std::size_t which);
std::vector<double> exact_counter_means(const Row& row, std::size_t which);

}  // namespace dicesim
