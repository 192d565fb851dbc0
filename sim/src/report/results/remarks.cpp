#include "report/results/remarks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/results/statistics.hpp"
#include "report/numbers.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// Below this, the mean of a skewed outcome is often still far from normal.
constexpr std::uint64_t kFewGames = 1000;
constexpr std::size_t kMostRemarks = 8;

bool needs_numbers(const Figure& figure) {
  return !figure.names_an_outcome() && figure.kind != Figure::Kind::mode;
}

std::string whole_text(const Row& row, std::optional<double> value,
                       std::optional<Outcome> outcome) {
  return outcome ? outcome_text(row, *outcome) : significant(value, 15);
}

}  // namespace

bool is_an_outcome(const Figure& figure) {
  return figure.kind != Figure::Kind::mean && figure.kind != Figure::Kind::sd &&
         figure.kind != Figure::Kind::counter && !figure.names_an_outcome();
}

int decimals_of(const Figure& figure, const FigureValue& found, const Row& row, bool is_chance) {
  if (!row.summary) return 0;
  if (found.ci95) {
    const double half_width = ((*found.ci95)[1] - (*found.ci95)[0]) / 2;
    return meaningful_decimals((is_chance ? 100 : 1) * half_width / kInterval95);
  }
  if (figure.kind != Figure::Kind::counter) return meaningful_decimals(row.summary->se);
  // A counter's spread isn't kept, so it is taken to be a few units.
  return static_cast<int>(std::log10(static_cast<double>(row.summary->games)) / 2);
}

FigureText figure_text(const Figure& figure, const FigureValue& found, const Row& row,
                       bool is_chance) {
  const int decimals = decimals_of(figure, found, row, is_chance);
  const auto simulated = [&](double value) {
    if (is_an_outcome(figure)) return significant(value, 15);
    return is_chance ? percent(value, decimals) : fixed(value, decimals);
  };
  FigureText text{found.value ? simulated(*found.value) : kNoFigure, kNoFigure, kNoFigure};
  if (const auto& ends = found.ci95)
    text.interval = simulated((*ends)[0]) + " to " + simulated((*ends)[1]);
  if (is_an_outcome(figure)) {
    text.value = whole_text(row, found.value, found.outcome);
    text.exact = whole_text(row, found.exact, found.exact_outcome);
  } else if (found.exact) {
    text.exact =
        is_chance ? exact_percent(*found.exact, decimals) : exact_number(*found.exact, decimals);
  }
  return text;
}

void Remarks::say(std::string sentence) {
  if (std::ranges::count(said_, sentence) > 0) return;
  if (said_.size() < kMostRemarks) {
    said_.push_back(std::move(sentence));
  } else {
    ++unsaid_;
  }
}

void Remarks::add(const Row& row) {
  if (!row.error.empty()) return;
  has_z_ = has_z_ || (row.z && row.labels.empty());
  if (const std::uint64_t games = row.tally.games(); games > 0)
    fewest_games_ = fewest_games_ == 0 ? games : std::min(fewest_games_, games);
  const std::string missing = missing_sentence(row);
  if (!layout_.is_sweep()) {
    if (!missing.empty())
      say((layout_.plan.rows > 1 ? layout_.row_name(row.rules) + ": " : "") + missing);
  } else if (row.exact && !missing.empty() &&
             (!row.exact->mean || !row.summary || !layout_.figures.empty())) {
    say("Where there is a dash, t" + missing.substr(1));
  }
  if (row.summary && row.exact && !row.exact->mean && !missing.empty()) could_try_solve_ = true;
  if (!row.labels.empty() && std::ranges::any_of(layout_.figures, needs_numbers)) {
    say(fmt::format("Words have no mean or quantiles. Ask for a chance, such as exactly:{}.",
                    printable(row.labels.front())));
  }
  for (const FigureValue& found : row.figures) {
    if (row.exact && !row.exact->pmf.empty() && !found.exact &&
        parse_figure(found.name).names_an_outcome())
      say("An exact chance is shown as a dash if it is below 1e-300, or too far into a tail to be "
          "computed reliably.");
  }
  if (!row.complete && layout_.is_sweep()) {
    say(fmt::format("{} has only {}.", layout_.row_name(row.rules),
                    counted(row.tally.games(), "game")));
  }
}

void Remarks::add_error(const Row& row) {
  say(fmt::format("{} can't be {}: {}", layout_.row_name(row.rules), treated(layout_.header.verb),
                  first_line(row.error)));
}

std::vector<std::string> Remarks::sentences(bool shows_z) const {
  std::vector<std::string> all = said_;
  if (unsaid_ > 0)
    all.push_back(fmt::format("The notes for {} are left out here; the JSON form has them.",
                              counted(unsaid_, "other row")));
  if (could_try_solve_)
    all.emplace_back("The solve command has a larger budget of work, and may find exact figures.");
  if (shows_z && has_z_)
    all.emplace_back(
        "z is how many standard errors the simulation is from the exact value; beyond ±3 is rare.");
  if (fewest_games_ > 1 && fewest_games_ < kFewGames)
    all.push_back(
        fmt::format("With only {}, the 95% interval is rough.", counted(fewest_games_, "game")));
  return all;
}

}  // namespace dicesim
