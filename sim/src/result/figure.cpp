#include "result/figure.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// With more, a quantile's level would not fit in 64 bits.
constexpr int kMostLevelDecimals = 15;

constexpr std::pair<std::string_view, Figure::Kind> kChanceWords[] = {
    {"at-most", Figure::Kind::at_most},
    {"at-least", Figure::Kind::at_least},
    {"exactly", Figure::Kind::exactly}};

Figure parse_quantile(const std::string& name) {
  Figure figure{Figure::Kind::quantile, name, name.substr(1)};
  std::optional<Decimal> percent;
  if (figure.argument.find_first_not_of("0123456789.") == std::string::npos)
    percent = read_decimal(figure.argument);
  if (percent && !percent->too_long && percent->exponent >= -kMostLevelDecimals) {
    figure.level.whole = 100;
    for (; percent->exponent < 0; ++percent->exponent) figure.level.whole *= 10;
    figure.level.part = percent->whole().value_or(figure.level.whole + 1);
    if (figure.level.part <= figure.level.whole) return figure;
  }
  refuse(
      "the figure {} must be q and a percentage from 0 to 100, with at most {} decimals, as q90 or "
      "q99.9",
      in_quotes(name), kMostLevelDecimals);
}

std::optional<Outcome> read_outcome(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  const std::optional<Decimal> number = read_decimal(text);
  const std::optional<std::uint64_t> size = number ? number->whole() : std::nullopt;
  const std::uint64_t largest =
      std::uint64_t{std::numeric_limits<Outcome>::max()} + (is_negative ? 1 : 0);
  if (!size || *size > largest) return std::nullopt;
  return static_cast<Outcome>(is_negative ? 0 - *size : *size);
}

void add_new(const std::string& name, std::vector<std::string>& names) {
  if (names.size() < kMostFigures && std::ranges::count(names, name) == 0) names.push_back(name);
}

// The outcomes of an experiment's rows, which may be words in some and numbers in others.
struct OutcomeKinds {
  std::set<std::string, std::less<>> labels;
  std::string first_label;
  bool has_numbers = false;
};

OutcomeKinds outcome_kinds(const RunPlan& plan) {
  OutcomeKinds kinds{.labels = {},
                     .first_label = {},
                     .has_numbers = plan.game().declaration().labels_rule.empty()};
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
  if ((figure.outcome && kinds.has_numbers) || (is_label && figure.kind == Figure::Kind::exactly))
    return;
  if (kinds.labels.empty()) {
    refuse("the figure {} must end in a whole number of 64 bits, as {}20", in_quotes(figure.name),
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

// Takes the first name from a list. A comma within one of the game's labels doesn't end it.
std::string_view take_name(std::string_view& list, const OutcomeKinds& kinds) {
  std::size_t end = std::min(list.find(','), list.size());
  if (const std::size_t colon = list.find(':'); colon < end) {
    const std::size_t start = std::min(list.find_first_not_of(' ', colon + 1), list.size());
    for (const std::string& label : kinds.labels) {
      if (!list.substr(start).starts_with(label)) continue;
      const std::size_t after =
          std::min(list.find_first_not_of(' ', start + label.size()), list.size());
      if (after == list.size() || list[after] == ',') end = std::max(end, after);
    }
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

}  // namespace

std::string Figure::title(std::string_view unit, bool outcomes_are_yes_or_no) const {
  // "20 turns" reads well, but "20 total" doesn't.
  const bool is_plural = unit.ends_with('s');
  const auto chance_of = [&](std::string_view bound) {
    if (!outcome)
      return fmt::format("chance of {}{}", kind == Kind::exactly ? "" : bound, argument);
    if (!is_plural) return fmt::format("chance that the {} is {}{}", unit, bound, *outcome);
    return fmt::format("chance of {}{} {}", bound, *outcome,
                       unit.substr(0, unit.size() - (outcome == 1 ? 1 : 0)));
  };
  const std::string of_unit = fmt::format("of {}{}", is_plural ? "" : "the ", unit);
  switch (kind) {
    case Kind::mean: return outcomes_are_yes_or_no ? "chance" : fmt::format("mean {}", unit);
    case Kind::median: return fmt::format("median {}", unit);
    case Kind::mode: return "mode " + of_unit;
    case Kind::sd: return "standard deviation " + of_unit;
    case Kind::min: return fmt::format("{} {}", is_plural ? "fewest" : "lowest", unit);
    case Kind::max: return fmt::format("{} {}", is_plural ? "most" : "highest", unit);
    case Kind::quantile: return fmt::format("{}% quantile {}", argument, of_unit);
    case Kind::at_most: return chance_of("at most ");
    case Kind::at_least: return chance_of("at least ");
    case Kind::exactly: return chance_of("exactly ");
    case Kind::counter: break;
  }
  return replace_all(name, "_", " ");
}

std::string Figure::column() const {
  std::string text;
  for (std::size_t at = 0; at < name.size();
       at += std::max<std::size_t>(1, utf8_length(std::string_view(name).substr(at)))) {
    const bool is_minus = outcome && name[at] == '-' && name[at - 1] == ':';
    text += is_minus ? 'm' : is_letter(name[at]) || is_digit(name[at]) ? name[at] : '_';
  }
  return text;
}

const std::vector<std::string>& plain_figure_names() {
  static const std::vector<std::string> names{"mean", "median", "mode", "sd", "min", "max"};
  return names;
}

Figure parse_figure(std::string_view text) {
  const std::string typed = printable(trim(text));
  if (typed.empty()) refuse("a figure's name is empty; give a list such as mean,q90,at-most:20");
  const std::size_t colon = std::min(typed.find(':'), typed.size());
  const std::string word = replace_all(lower_case(trim(typed.substr(0, colon))), "_", "-");
  for (const auto& [chance, kind] : kChanceWords) {
    if (word != chance) continue;
    const std::string argument(trim(typed.substr(std::min(colon + 1, typed.size()))));
    if (argument.empty()) refuse("the figure {0} needs an outcome, as {0}:20", word);
    return {kind, fmt::format("{}:{}", word, argument), argument, read_outcome(argument)};
  }
  const std::string name = lower_case(typed);
  const std::vector<std::string>& plain = plain_figure_names();
  if (const auto found = std::ranges::find(plain, name); found != plain.end())
    return {static_cast<Figure::Kind>(found - plain.begin()), name};
  if (name[0] == 'q' && (name.size() == 1 || !is_letter(name[1]))) return parse_quantile(name);
  return {Figure::Kind::counter, typed};
}

std::vector<Figure> figures_for(const RunPlan& plan, const std::vector<std::string>& names) {
  if (!names.empty() && plan.header.verb == Verb::explain)
    refuse("explain has no figures to choose from; use solve for those");
  if (names.empty()) return {};
  const OutcomeKinds kinds = outcome_kinds(plan);
  std::vector<Figure> figures;
  for (const std::string& list : names) add_figures(plan, kinds, list, figures);
  return figures;
}

std::vector<std::string> figure_names_for(const RunPlan& plan,
                                          const std::vector<std::string>& names) {
  std::vector<std::string> proper;
  for (Figure& figure : figures_for(plan, names)) proper.push_back(std::move(figure.name));
  return proper;
}

std::optional<Outcome> outcome_named(const Figure& figure, const std::vector<std::string>& labels) {
  if (labels.empty()) return figure.outcome;
  if (figure.kind != Figure::Kind::exactly) return std::nullopt;
  auto label = std::ranges::find(labels, figure.argument);
  if (label == labels.end())
    label = std::ranges::find(labels, std::string_view(figure.argument), trim);
  return label == labels.end() ? std::nullopt : std::optional(label - labels.begin());
}

std::string column_name(const Counter& counter, std::size_t index) {
  return counter.labels.empty() ? counter.column : counter.column + "_" + counter.labels[index];
}

}  // namespace dicesim
