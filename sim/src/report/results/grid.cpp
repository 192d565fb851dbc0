#include "report/results/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "report/results/remarks.hpp"
#include "report/results/statistics.hpp"
#include "report/numbers.hpp"
#include "report/results/sweep_lines.hpp"
#include "result/figure_values.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// An exact chance from here to its complement has the same two decimals as its neighbours.
constexpr double kOrdinaryChance = 0.001;
constexpr int kExactDigits = 6;

// The decimals that an exact value needs, if its trailing zeros are dropped.
int decimals_needed(double value) {
  const std::string text = fixed(value, kAlignedDecimals);
  const std::size_t zeros = text.size() - 1 - text.find_last_not_of('0');
  return kAlignedDecimals - std::min(kAlignedDecimals, static_cast<int>(zeros));
}

std::vector<std::size_t> lists_by_length(const std::vector<Axis>& axes) {
  std::vector<std::size_t> lists;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].values.size() > 1) lists.push_back(axis);
  }
  std::ranges::stable_sort(lists, std::greater(),
                           [&](std::size_t axis) { return axes[axis].values.size(); });
  return lists;
}

std::string axis_name(const Axis& axis) {
  return axis.is_variable ? printable(axis.name) : option_name(axis.name);
}

}  // namespace

bool Grids::suit(const Header& header, std::size_t figures) {
  const std::size_t lists = lists_by_length(header.request.axes).size();
  return figures == 1 && (lists == 2 || lists == 3);
}

Grids::Grids(const Layout& layout)
    : layout_(layout),
      axes_(layout.header.request.axes),
      figure_(layout.main_figure()),
      combinations_(Combinations::of_stored(layout.game, axes_, layout.plan.rows)),
      lists_(lists_by_length(axes_)) {
  cells_.resize(index_of(lists_.size() > 2 ? axes_[lists_[2]].values.size() : 1, 0, 0));
}

std::size_t Grids::index_of(std::size_t panel, std::size_t line, std::size_t column) const {
  return (panel * axes_[lists_[0]].values.size() + line) * axes_[lists_[1]].values.size() + column;
}

void Grids::add(const Row& row) {
  const std::vector<std::size_t> places = combinations_.places(rows_++);
  Cell& cell = cells_[index_of(lists_.size() > 2 ? places[lists_[2]] : 0, places[lists_[0]],
                               places[lists_[1]])];
  cell.is_there = true;
  if (!row.error.empty()) return;
  has_others_ = has_others_ || !is_within_zero_and_one(row);
  has_yes_or_no_ = has_yes_or_no_ || (!has_others_ && is_yes_or_no(layout_.game, row));
  const FigureValue found = value_of(figure_, layout_.game, row);
  cell.value = row.summary ? found.value : found.exact;
  if (const auto outcome = row.summary ? found.outcome : found.exact_outcome) {
    cell.text = outcome_text(row, *outcome);
  } else if (figure_.kind == Figure::Kind::median) {
    cell.text = significant(cell.value, 15);
  } else if (found.value && found.ci95) {
    widest_margin_ = std::max(
        {widest_margin_, *found.value - (*found.ci95)[0], (*found.ci95)[1] - *found.value});
  } else if (found.value && row.summary && row.summary->min != row.summary->max) {
    const int decimals = decimals_of(figure_, found, row, false);
    decimals_ = std::min(decimals_.value_or(decimals), decimals);
  } else if (!row.summary && found.exact && can_align(*found.exact)) {
    decimals_ = std::max(decimals_.value_or(0), decimals_needed(*found.exact));
  }
}

std::string Grids::text_of(const Cell& cell) const {
  if (!cell.is_there || !cell.text.empty()) return cell.text;
  if (!cell.value) return kNoFigure;
  const double value = *cell.value;
  if (simulates(layout_.header.verb)) {
    const int decimals = decimals_.value_or(
        meaningful_decimals((is_chance() ? 100 : 1) * widest_margin_ / kInterval95));
    return is_chance() ? percent(value, decimals) : fixed(value, decimals);
  }
  if (!is_chance())
    return can_align(value) ? fixed(value, decimals_.value_or(0))
                            : significant(value, kExactDigits);
  const double nearer = std::min(value, 1 - value);
  return nearer >= kOrdinaryChance || nearer == 0 ? percent(value) : exact_percent(value);
}

std::vector<TitledTable> Grids::tables() const {
  const Axis& down = axes_[lists_[0]];
  const Axis& across = axes_[lists_[1]];
  const std::string title = capitalised(figure_.title(layout_.unit, is_chance()));
  std::vector<TitledTable> tables;
  for (std::size_t panel = 0; index_of(panel, 0, 0) < cells_.size(); ++panel) {
    TitledTable& grid = tables.emplace_back(
        TitledTable{title, {{{axis_name(down), down.values[0].is_text()}}, {}}});
    if (lists_.size() > 2) {
      const Axis& by = axes_[lists_[2]];
      grid.title +=
          fmt::format(", with {} {}", axis_name(by), printable(by.values[panel].as_typed()));
    }
    for (const RuleValue& value : across.values) {
      grid.table.columns.push_back({printable(value.as_typed())});
    }
    grid.table.columns[1].group = axis_name(across);
    for (std::size_t line = 0; line < down.values.size(); ++line) {
      Cells& cells = grid.table.rows.emplace_back(Cells{printable(down.values[line].as_typed())});
      for (std::size_t column = 0; column < across.values.size(); ++column)
        cells.push_back(text_of(cells_[index_of(panel, line, column)]));
    }
  }
  return tables;
}

std::string Grids::precision() const {
  if (widest_margin_ == 0) return "";
  return fmt::format("These are simulated; the widest 95% interval is ± {}.",
                     text_of({true, widest_margin_, ""}));
}

SweepTables::SweepTables(const Layout& layout)
    : shows_z_(layout.figures.empty()), remarks_(layout), lines_(layout) {
  if (Grids::suit(layout.header, layout.figures.size())) grids_.emplace(layout);
}

void SweepTables::add(const Row& row) {
  remarks_.add(row);
  if (grids_) {
    grids_->add(row);
    if (!row.error.empty()) remarks_.add_error(row);
    return;
  }
  if (lines_.adapt_to(row) || listed_.empty()) listed_.push_back({"", {lines_.columns(), {}}});
  listed_.back().table.rows.push_back(lines_.cells(row));
}

std::vector<std::string> SweepTables::remarks() const {
  std::vector<std::string> all = remarks_.sentences(shows_z_);
  if (grids_ && !grids_->precision().empty()) all.insert(all.begin(), grids_->precision());
  return all;
}

}  // namespace dicesim
