#include "result/figure_json.hpp"

#include <algorithm>
#include <cmath>

#include "core/rules_json.hpp"
#include "result/figure_values.hpp"
#include "result/mean_interval.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

Json number_json(std::optional<double> value, std::optional<Outcome> outcome) {
  return outcome ? Json(*outcome) : or_null(value);
}

const Json& figures_of(const Json& stored_row) {
  static const Json none = Json::object();
  if (!has_value(stored_row, "figures")) return none;
  const Json& figures = stored_row["figures"];
  if (!figures.is_object()) refuse("\"figures\" must be an object");
  return figures;
}

std::optional<Difference> figure_difference(const std::string& name, const Json& stored,
                                            const Row& row) {
  const std::string path = "figures." + printable(name);
  const auto own = std::ranges::find(row.figures, name, &FigureValue::name);
  if (own == row.figures.end()) return Difference{path, "there", "absent"};
  const Json found = figure_json(*own);
  for (const std::string key : {"value", "ci95", "exact"}) {
    const std::string place = fmt::format("{}.{}", path, key);
    if (!stored.contains(key)) return Difference{place, "missing", "there"};
    const bool is_exact = key == "exact";
    if (is_exact && stored[key].is_null()) continue;
    if (key == "ci95" && name == "mean" && is_interval_of(stored[key], row)) continue;
    // Where outcomes of both signs cancel, a mean's rounding is on the scale of their spread.
    const bool may_cancel =
        is_exact && name == "mean" && row.exact && row.exact->min.value_or(-1) < 0;
    const double scale = may_cancel ? std::sqrt(row.exact->variance.value_or(0)) : 0;
    if (auto difference =
            find_difference({{place, stored[key]}}, {{place, found[key]}},
                            is_exact ? kExactTolerance : kRewritingTolerance, scale)) {
      return difference;
    }
  }
  return std::nullopt;
}

}  // namespace

Json figure_json(const FigureValue& figure) {
  return {{"value", number_json(figure.value, figure.outcome)},
          {"ci95", or_null(figure.ci95)},
          {"exact", number_json(figure.exact, figure.exact_outcome)}};
}

std::vector<std::string> stored_figure_names(const Json& rows) {
  std::vector<std::string> names;
  for (const Json& row : rows) {
    for (const auto& item : figures_of(row).items()) {
      if (std::ranges::count(names, item.key()) > 0) continue;
      if (parse_figure(item.key()).name != item.key())
        refuse("{} is not a figure's name", in_quotes(item.key()));
      if (names.size() == kMostFigures) refuse("it has too many figures");
      names.push_back(item.key());
    }
  }
  return names;
}

void read_figures(const Json& stored_row, const GameType& type, Row& row) {
  for (const auto& item : figures_of(stored_row).items()) {
    FigureValue& figure = row.figures.emplace_back(FigureValue{item.key()});
    figure.exact = number_or_null(item.value(), "exact");
    if (item.value()["exact"].is_number_integer() && !row.is_real)
      figure.exact_outcome = integer_member(item.value(), "exact");
  }
  simulate_figures(type, row);
}

std::optional<Difference> figures_difference(const Json& stored_row, const Row& row) {
  if (stored_row.contains("variables")) {
    const Json stored{{"variables", stored_row["variables"]}};
    const Json found{{"variables", json_of(row.variables)}};
    if (auto difference = find_difference(stored, found)) return difference;
  }
  for (const auto& item : figures_of(stored_row).items()) {
    if (auto difference = figure_difference(item.key(), item.value(), row)) return difference;
  }
  return std::nullopt;
}

}  // namespace dicesim
