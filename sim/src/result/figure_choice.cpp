// Which figures an experiment has, from the names that were typed.

#include <algorithm>
#include <functional>
#include <set>

#include "result/figure.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

void add_new(const std::string& name, std::vector<std::string>& names) {
  if (names.size() < kMostFigures && std::ranges::count(names, name) == 0) names.push_back(name);
}

// The outcomes of an experiment's rows, which may be words in some and numbers in others.
struct OutcomeKinds {
  std::set<std::string, std::less<>> labels;
  std::string first_label;
  bool has_numbers = false;
  bool may_have_floats = false;
  /// Whether games may compute labels that the rules don't list.
  std::function<bool()> may_have_other_labels = [] { return true; };
};

// Only solving a row shows that it computes none. A long sweep is judged by some of its rows.
bool may_compute_labels(const RunPlan& plan, const RunContext& context) {
  constexpr std::size_t kMostRowsSolved = 32;
  const std::size_t tried = std::min(plan.rows, kMostRowsSolved);
  for (std::size_t at = 0; at < tried; ++at) {
    const RuleSet rules = plan.rules_at(at * (plan.rows - 1) / std::max<std::size_t>(tried - 1, 1));
    if (outcome_labels(plan.game(), rules).empty()) continue;
    try {
      const Exact exact = make_game_for(plan.game(), rules, plan.header.request.setup, context)
                              ->solve(Budget::quick);
      if (exact.pmf.empty() || !exact.labels.empty()) return true;
    } catch (const InputError&) {
      continue;  // its own row says why
    }
  }
  return false;
}

OutcomeKinds outcome_kinds(const RunPlan& plan) {
  OutcomeKinds kinds{.labels = {},
                     .first_label = {},
                     .has_numbers = plan.game().declaration().labels_rule.empty(),
                     .may_have_floats = plan.game().declaration().may_give_floats};
  if (kinds.has_numbers) return kinds;
  for (std::size_t row = 0; row < plan.rows; ++row) {
    const std::vector<std::string> labels = outcome_labels(plan.game(), plan.rules_at(row));
    kinds.has_numbers = kinds.has_numbers || labels.empty();
    if (kinds.labels.empty() && !labels.empty()) kinds.first_label = trim(labels.front());
    for (const std::string& label : labels) kinds.labels.emplace(trim(label));
  }
  return kinds;
}

void check_outcome(const OutcomeKinds& kinds, const Figure& figure) {
  const bool is_label = kinds.labels.contains(figure.argument);
  const bool is_number = figure.outcome || (figure.number && kinds.may_have_floats);
  if (is_number && kinds.has_numbers) return;
  if (figure.kind == Figure::Kind::exactly &&
      (is_label || (!kinds.labels.empty() && kinds.may_have_other_labels())))
    return;
  if (kinds.labels.empty()) {
    refuse("the figure {} must end in a {}, as {}20", in_quotes(figure.name),
           kinds.may_have_floats ? "number" : "whole number of 64 bits",
           figure.name.substr(0, figure.name.find(':') + 1));
  }
  const std::string nearest =
      is_label ? figure.argument
               : nearest_name(figure.argument, {kinds.labels.begin(), kinds.labels.end()});
  const std::string form = in_quotes("exactly:" + (nearest.empty() ? kinds.first_label : nearest));
  if (figure.kind != Figure::Kind::exactly && (is_label || !kinds.has_numbers)) {
    refuse_and_advise(
        fmt::format("the figure {} needs outcomes that are in order, and words have none",
                    in_quotes(figure.name)),
        fmt::format("ask for each word by itself, as {}", form));
  }
  refuse_and_advise(
      fmt::format("the figure {} names no label of this game", in_quotes(figure.name)),
      nearest.empty() ? "give one of its words, as " + form : "did you mean " + form + "?");
}

bool starts_a_figure(std::string_view list) try {
  return parse_figure(list.substr(0, list.find(','))).kind != Figure::Kind::counter;
} catch (const InputError&) {
  return false;
}

// Takes the first name from a list. A comma within one of the game's labels doesn't end it. In a
// label that the rules don't list, only one before another figure does.
std::string_view take_name(std::string_view& list, const OutcomeKinds& kinds) {
  std::size_t end = std::min(list.find(','), list.size());
  if (const std::size_t colon = list.find(':'); colon < end) {
    const std::size_t start = std::min(list.find_first_not_of(' ', colon + 1), list.size());
    bool is_listed = false;
    for (const std::string& label : kinds.labels) {
      if (!list.substr(start).starts_with(label)) continue;
      const std::size_t after =
          std::min(list.find_first_not_of(' ', start + label.size()), list.size());
      if (after < list.size() && list[after] != ',') continue;
      end = std::max(end, after);
      is_listed = true;
    }
    const bool may_be_computed =
        !is_listed && !kinds.labels.empty() && lower_case(trim(list.substr(0, colon))) == "exactly";
    while (may_be_computed && end < list.size() && !starts_a_figure(list.substr(end + 1)))
      end = std::min(list.find(',', end + 1), list.size());
  }
  const std::string_view name = list.substr(0, end);
  list.remove_prefix(end);
  return name;
}

void find_counter(const RunPlan& plan, Figure& figure) {
  std::vector<std::string> own;
  for (std::size_t row = 0; row < plan.rows; ++row) {
    for (const Counter& counter : plan.game().counters(plan.rules_at(row))) {
      for (std::size_t i = 0; i < counter.size(); ++i) {
        const std::string column = column_name(counter, i);
        add_new(column, own);
        if (lower_case(column) != replace_all(lower_case(figure.name), "-", "_")) continue;
        figure.name = column;
        figure.is_rate = counter.is_rate;
        return;
      }
    }
  }
  std::vector<std::string> known = plain_figure_names();
  known.insert(known.end(), {"q90", "at-most:20", "at-least:20", "exactly:20"});
  known.insert(known.end(), own.begin(), own.end());
  refuse("there is no figure {} here; some that there are: {}", in_quotes(figure.name),
         listed(known, "and"));
}

void add_figures(const RunPlan& plan, const OutcomeKinds& kinds, const std::string& typed,
                 std::vector<Figure>& figures) try {
  for (std::string_view list = typed;; list.remove_prefix(1)) {
    Figure figure = parse_figure(take_name(list, kinds));
    if (figure.kind == Figure::Kind::counter) find_counter(plan, figure);
    if (figure.names_an_outcome()) check_outcome(kinds, figure);
    if (std::ranges::count(figures, figure.name, &Figure::name) == 0)
      figures.push_back(std::move(figure));
    if (figures.size() > kMostFigures)
      refuse("there may be at most {} figures", with_commas(kMostFigures));
    if (list.empty()) break;
  }
} catch (const InputError& error) {
  Diagnostic problem = error.diagnostic();
  problem.about = option("figure", typed);
  throw InputError(std::move(problem));
}

std::vector<Figure> checked_figures(const RunPlan& plan, const std::vector<std::string>& names,
                                    const RunContext* solver) {
  if (!names.empty() && plan.header.verb == Verb::explain)
    refuse("explain has no figures to choose from; use solve for those");
  if (names.empty()) return {};
  OutcomeKinds kinds = outcome_kinds(plan);
  if (solver != nullptr) {
    kinds.may_have_other_labels = [&, known = std::optional<bool>()]() mutable {
      if (!known) known = may_compute_labels(plan, *solver);
      return *known;
    };
  }
  std::vector<Figure> figures;
  for (const std::string& list : names) add_figures(plan, kinds, list, figures);
  return figures;
}

}  // namespace

std::vector<Figure> figures_for(const RunPlan& plan, const std::vector<std::string>& names) {
  return checked_figures(plan, names, nullptr);
}

std::vector<std::string> figure_names_for(const RunPlan& plan,
                                          const std::vector<std::string>& names,
                                          const RunContext& context) {
  std::vector<std::string> proper;
  for (Figure& figure : checked_figures(plan, names, &context))
    proper.push_back(std::move(figure.name));
  return proper;
}

}  // namespace dicesim
