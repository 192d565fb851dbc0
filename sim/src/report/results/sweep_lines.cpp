#include "report/results/sweep_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "report/results/remarks.hpp"
#include "report/results/statistics.hpp"
#include "report/results/groups.hpp"
#include "report/numbers.hpp"
#include "result/figure_values.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// Room for the usual values, so that the columns seldom have to widen.
constexpr std::size_t kValueWidth = 9;
constexpr std::size_t kIntervalWidth = 20;

bool rules_ask_yes_or_no(const Layout& layout) {
  for (std::size_t row = 0; row < layout.plan.rows; ++row) {
    if (!layout.game.is_yes_or_no(layout.plan.rules_at(row)).value_or(false)) return false;
  }
  return true;
}

bool has_interval(const Figure& figure) {
  return figure.is_chance() || figure.kind == Figure::Kind::mean;
}

std::string shares_text(const Row& row) {
  std::vector<std::string> shares;
  for (const Chance& chance : main_chances(row))
    shares.push_back(outcome_text(row, chance.value) + " " + percent(chance.probability));
  return join(shares, ", ");
}

}  // namespace

SweepLines::SweepLines(const Layout& layout)
    : layout_(layout),
      naming_(layout.naming_rules()),
      is_simulated_(simulates(layout.header.verb)),
      are_chances_(rules_ask_yes_or_no(layout)) {}

// Where the rules don't tell, the first row does, unless the rows count different things.
bool SweepLines::adapt_to(const Row& row) {
  if (!row.error.empty()) return false;
  const bool were_chances = are_chances_;
  if (!std::exchange(has_begun_, true) && layout_.unit == layout_.game.unit(row.rules))
    are_chances_ = are_chances_ || is_yes_or_no(layout_.game, row);
  are_chances_ = are_chances_ && is_within_zero_and_one(row);
  return are_chances_ != were_chances;
}

// Without a choice, a simulation of numbers has add_statistics() before these.
std::vector<Figure> SweepLines::figures() const {
  if (!layout_.figures.empty()) return layout_.figures;
  std::vector<Figure> usual;
  if (are_chances_) {
    usual.emplace_back();
  } else if (!is_simulated_) {
    for (const char* name : {"mean", "sd", "min", "median", "q95"})
      usual.push_back(parse_figure(name));
  }
  std::ranges::copy_if(counter_figures(layout_), std::back_inserter(usual), &Figure::is_rate);
  return usual;
}

void SweepLines::add_columns(const Figure& figure, std::vector<Column>& columns) const {
  const bool is_the_chance = are_chances_ && figure.kind == Figure::Kind::mean;
  const bool is_extra = layout_.figures.empty() && !is_the_chance;
  const bool is_own = figure.kind == Figure::Kind::counter;
  columns.push_back({is_the_chance ? "chance"
                     : is_own      ? figure.title("")
                                   : figure.name,
                     false, kValueWidth});
  if (!is_simulated_ || is_extra) return;
  if (has_interval(figure)) columns.push_back({"95% interval", false, kIntervalWidth});
  if (layout_.header.request.exact) columns.push_back({"exact", false, kValueWidth});
  if (layout_.header.request.exact && layout_.figures.empty()) columns.push_back({"z", false, 6});
}

void SweepLines::add_cells(const Figure& figure, const Row& row, Cells& line) const {
  const bool is_mean = figure.kind == Figure::Kind::mean;
  const bool is_chance =
      figure.is_chance(is_mean && (are_chances_ || is_yes_or_no(layout_.game, row)));
  const FigureValue found = value_of(figure, layout_.game, row);
  FigureText text = figure_text(figure, found, row, is_chance);
  if (!is_chance && !is_an_outcome(figure) && found.exact && can_align(*found.exact)) {
    text.exact =
        fixed(found.exact, std::max(kAlignedDecimals, decimals_of(figure, found, row, false)));
  }
  line.push_back(is_simulated_ ? text.value : text.exact);
  if (!is_simulated_ || (layout_.figures.empty() && !is_mean)) return;
  if (has_interval(figure)) line.push_back(text.interval);
  if (layout_.header.request.exact) line.push_back(text.exact);
  if (layout_.header.request.exact && layout_.figures.empty()) line.push_back(z_text(row));
}

std::vector<Column> SweepLines::columns() const {
  const Request& request = layout_.header.request;
  std::vector<Column> all;
  for (const Layout::RuleColumn& column : naming_)
    all.push_back({column.title(), false, column.width});
  if (request.margin) all.push_back({"games", false, 13});
  if (layout_.figures.empty() && !layout_.has_numbers) {
    all.push_back({"shares", true});
    return all;
  }
  if (layout_.figures.empty() && is_simulated_ && !are_chances_) {
    all.insert(all.end(), {{"mean", false, 11},
                           {"± (95%)", false, 8},
                           {"se", false, 8},
                           {"min", false, 6},
                           {"max", false, 7},
                           {"median", false, 8}});
    if (request.exact) all.insert(all.end(), {{"exact mean", false, 11}, {"z", false, 6}});
  }
  for (const Figure& figure : figures()) add_columns(figure, all);
  return all;
}

// A row that is known to fewer decimals leaves the rest blank, so the points still line up.
std::string SweepLines::aligned(std::optional<double> value, int decimals) const {
  const int most = decimals_.value_or(0);
  decimals = std::min(decimals, most);
  const int blanks = most - decimals + (decimals == 0 && most > 0 ? 1 : 0);
  return fixed(value, decimals) + std::string(static_cast<std::size_t>(blanks), ' ');
}

void SweepLines::add_statistics(const Row& row, const Summary& summary, Cells& line) {
  const std::optional<double> margin =
      summary.se ? std::optional(kInterval95 * *summary.se) : std::nullopt;
  std::string exact;
  if (is_yes_or_no(layout_.game, row)) {
    const FigureValue found = value_of({}, layout_.game, row);
    const FigureText text = figure_text({}, found, row, true);
    const int decimals = decimals_of({}, found, row, true);
    line.insert(line.end(), {text.value, margin ? percent(*margin, decimals) : kNoFigure,
                             summary.se ? percent(*summary.se, decimals) : kNoFigure, "", "", ""});
    exact = text.exact;
  } else {
    const int decimals = meaningful_decimals(summary.se);
    if (!decimals_ || (*decimals_ == 0 && decimals > 0)) decimals_ = decimals;
    line.insert(line.end(),
                {aligned(summary.mean, decimals), aligned(margin, decimals),
                 aligned(summary.se, decimals), std::to_string(summary.min),
                 std::to_string(summary.max), significant(summary.order_statistics.median, 15)});
    exact =
        fixed(row.exact ? row.exact->mean : std::nullopt, std::max(kAlignedDecimals, *decimals_));
  }
  if (layout_.header.request.exact) line.insert(line.end(), {exact, z_text(row)});
}

Cells SweepLines::cells(const Row& row) {
  Cells line;
  for (const Layout::RuleColumn& column : naming_)
    line.push_back(column.value_in(row.rules).as_typed());
  if (!row.error.empty() || (is_simulated_ && !row.summary)) {
    line.push_back(
        fmt::format("can't be {}: {}", treated(layout_.header.verb), first_line(row.error)));
    return line;
  }
  if (layout_.header.request.margin) line.push_back(with_commas(row.tally.games()));
  if (layout_.figures.empty() && !row.labels.empty()) {
    line.push_back(shares_text(row));
    return line;
  }
  if (layout_.figures.empty() && row.summary && !are_chances_)
    add_statistics(row, *row.summary, line);
  for (const Figure& figure : figures()) add_cells(figure, row, line);
  return line;
}

}  // namespace dicesim
