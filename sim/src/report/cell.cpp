#include "report/cell.hpp"

#include <cmath>

#include "report/numbers.hpp"

namespace dicesim {

std::string Cell::shown() const {
  if (!text.empty()) return text;
  const auto digits = [&](double number) {
    if (unit == Unit::chance) return percent(number, decimals);
    // Floats may be too small for any column's decimals.
    const bool is_tiny =
        decimals >= kMostMeaningfulDecimals && number != 0 && std::abs(number) < 1e-9;
    return is_tiny ? significant(number, 4) : fixed(number, decimals);
  };
  if (value) return digits(*value);
  return interval ? digits((*interval)[0]) + " to " + digits((*interval)[1]) : "";
}

Cell number_cell(std::optional<double> value, int decimals, Unit unit) {
  Cell cell(value ? "" : kNoFigure);
  cell.value = value;
  cell.unit = unit;
  cell.decimals = decimals;
  return cell;
}

Cell written_cell(double value, std::string text) {
  Cell cell(std::move(text));
  cell.value = value;
  return cell;
}

Cell whole_cell(std::int64_t value) {
  return written_cell(static_cast<double>(value), std::to_string(value));
}

}  // namespace dicesim
