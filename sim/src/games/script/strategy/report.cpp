#include "games/script/strategy/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "chain/decisions/evaluation.hpp"
#include "games/script/strategy/thresholds.hpp"
#include "report/numbers.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

constexpr std::size_t kMostSituationsShown = 40;
constexpr std::size_t kMostMistakesShown = 20;
/// With more options than this, a table shows the best and the next best.
constexpr std::size_t kMostOptionColumns = 6;
constexpr int kValueDigits = 5;
constexpr int kFrequencyDigits = 3;

// One precision serves all the values of the rows.
int decimals_for(const StrategyRows& rows) {
  double largest = 0;
  for (const StrategyRow* row : rows) largest = std::max(largest, std::abs(row->values[row->best]));
  const double digits_before = largest > 0 ? std::floor(std::log10(largest)) + 1 : 1;
  return static_cast<int>(std::clamp(kValueDigits - digits_before, 0.0, 15.0));
}

Cell value_cell(double value, int decimals) {
  return number_cell(std::isnan(value) ? std::nullopt : std::optional(value), decimals);
}

Cell rare_cell(double value) { return written_cell(value, significant(value, kFrequencyDigits)); }

// The best first, and last those without a value.
std::vector<std::size_t> ranked_options(const StrategyRow& row) {
  std::vector<std::size_t> order(row.options.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t option) {
    if (option == row.best) return -1.0;
    return std::isnan(row.values[option]) ? HUGE_VAL : row.cost(option);
  });
  return order;
}

class StrategyReporter {
 public:
  StrategyReporter(const StrategyTable& table, Medium medium) : table_(table), medium_(medium) {}

  Report build() && {
    if (medium_ == Medium::data) return {{strategy_dataset(table_)}};
    if (medium_ != Medium::picture) add_opening();
    if (medium_ != Medium::prose) add_map();
    if (medium_ == Medium::picture) return std::move(report_);
    table_.against.empty() ? add_situations() : add_mistakes();
    return std::move(report_);
  }

 private:
  [[nodiscard]] const std::string& shown(FactId fact) const { return table_.facts[fact].shown; }

  void add_opening() {
    report_.add(Heading{table_.title});
    report_.add(paragraph_of(table_.sentences));
    report_.add(
        Paragraph{{fmt::format("Under best play the mean is {}.", significant(table_.mean))},
                  Paragraph::Tone::finding});
  }

  void add_map() {
    if (std::optional<Picture> map = strategy_map(table_)) {
      report_.add(*std::move(map));
    } else if (medium_ == Medium::picture) {
      refuse("there is no map to draw, since nothing that the player sees varies{}",
             table_.at.empty() ? "" : worded("; give {} fewer names", option("at")));
    }
  }

  void add_situations() {
    const StrategyRows listed = table_.listed_rows();
    if (listed.empty()) report_.add(paragraph_of({"No game comes to a choice."}));
    for (std::uint32_t question = 0; question < table_.questions.size(); ++question) {
      const StrategyRows rows = rows_asking(listed, question);
      if (rows.empty()) continue;
      report_.add(Heading{table_.question_in_words(question), 2});
      rows.size() == 1 ? add_options(*rows[0]) : add_rows(rows);
    }
    const auto lacks_value = [](const StrategyRow* row) {
      return std::ranges::any_of(row->values, [](double value) { return std::isnan(value); });
    };
    if (listed.empty()) return;
    report_.add(paragraph_of(
        {"An option's value is the mean of the game's result if it is taken, with best play after "
         "it.",
         std::ranges::any_of(listed, lacks_value)
             ? "One that has none may keep the game from ending, or leads too far to work out."
             : ""}));
  }

  void add_options(const StrategyRow& row) {
    const std::string seen = table_.seen_in_words(row);
    const std::string how_often = row.is_met()
                                      ? fmt::format("Times that it comes up in a game: {}.",
                                                    significant(row.frequency, kFrequencyDigits))
                                      : "Best play never comes here.";
    report_.add(paragraph_of(
        {fmt::format("{} best option is {}. {}", seen.empty() ? "The" : "With " + seen + ", the",
                     shown(row.best_fact()), how_often)}));
    const int decimals = decimals_for({&row});
    Table options{{{"option", true}, {"value"}, {"cost"}}};
    for (const std::size_t option : ranked_options(row)) {
      options.rows.push_back({shown(row.options[option]), value_cell(row.values[option], decimals),
                              option == row.best      ? written_cell(0, "best")
                              : row.cost(option) == 0 ? written_cell(0, "tied")
                                                      : value_cell(row.cost(option), decimals)});
    }
    report_.add(std::move(options));
  }

  [[nodiscard]] Table table_of_seen(const StrategyRow& row) const {
    Table table{.columns = {}, .naming_columns = row.seen.size()};
    for (std::size_t place = 0; place < row.seen.size(); ++place) {
      table.columns.push_back(
          {table_.questions[row.question].names[place], !table_.facts[row.seen[place]].number});
    }
    return table;
  }

  void add_values(Cells& cells, const StrategyRow& row, const std::vector<FactId>& options,
                  int decimals) const {
    if (options.size() <= kMostOptionColumns) {
      for (const FactId option : options) {
        const auto at =
            static_cast<std::size_t>(std::ranges::find(row.options, option) - row.options.begin());
        cells.push_back(at < row.values.size() ? value_cell(row.values[at], decimals) : Cell());
      }
      return;
    }
    const std::vector<std::size_t> order = ranked_options(row);
    cells.push_back(value_cell(row.values[row.best], decimals));
    cells.push_back(order.size() > 1 ? Cell(shown(row.options[order[1]])) : Cell());
    cells.push_back(order.size() > 1 ? value_cell(row.values[order[1]], decimals) : Cell());
  }

  void add_rows(StrategyRows rows) {
    report_.add(paragraph_of(thresholds_in_words(table_, rows)));
    const std::size_t count = rows.size();
    std::ranges::stable_sort(rows, std::greater(), &StrategyRow::frequency);
    rows.resize(std::min(count, kMostSituationsShown));
    std::ranges::sort(rows);  // as in the table that they point into
    const std::vector<FactId> options = options_in(rows);
    const bool shows_all = options.size() <= kMostOptionColumns;
    Table table = table_of_seen(*rows[0]);
    table.columns.push_back({"best", true});
    for (const FactId option : shows_all ? options : std::vector<FactId>()) {
      table.columns.push_back({shown(option)});
    }
    if (!shows_all)
      table.columns.insert(table.columns.end(), {{"value"}, {"next best", true}, {"value"}});
    table.columns.push_back({"times a game"});
    const int decimals = decimals_for(rows);
    for (const StrategyRow* row : rows) {
      Cells& cells = table.rows.emplace_back();
      for (const FactId seen : row->seen) cells.emplace_back(shown(seen));
      cells.emplace_back(shown(row->best_fact()));
      add_values(cells, *row, options, decimals);
      cells.push_back(rare_cell(row->frequency));
    }
    report_.add(std::move(table));
    if (rows.size() == count && shows_all) return;
    report_.add(Paragraph{
        {worded("{}{} shows any one{}; CSV and JSON have it all.",
                rows.size() < count ? fmt::format("These are the {} commonest of {} situations. ",
                                                  rows.size(), with_commas(count))
                                    : "",
                option("at"), shows_all ? "" : " with every option")}});
  }

  void add_mistakes() {
    const std::vector<Mistake> mistakes = mistakes_in(table_);
    const double gap = std::abs(table_.mean - table_.mean_against);
    report_.add(Heading{"Where " + table_.against + " loses", 2});
    report_.add(paragraph_of({fmt::format(
        "Its mean{} is {}, which is {} the best.",
        table_.has_two_sides() ? ", against the other side's best play," : "",
        significant(table_.mean_against),
        gap <= chain::kTie * std::abs(table_.mean) ? "as good as"
                                                   : significant(gap, kValueDigits) + " from")}));
    const bool names_lines = std::ranges::any_of(mistakes, [&](const Mistake& mistake) {
      return mistake.row->question != mistakes[0].row->question;
    });
    Table table{{{"situation", true},
                 {"takes", true},
                 {"best", true},
                 {"cost"},
                 {"times a game"},
                 {"lost a game"}}};
    for (const Mistake& mistake :
         std::span(mistakes).first(std::min(mistakes.size(), kMostMistakesShown))) {
      const StrategyRow& row = *mistake.row;
      table.rows.push_back(
          {(names_lines ? fmt::format("line {}: ", table_.questions[row.question].line) : "") +
               table_.seen_in_words(row),
           shown(row.options[mistake.option]), shown(row.best_fact()),
           rare_cell(row.cost(mistake.option)), rare_cell(mistake.frequency()),
           rare_cell(mistake.loss())});
    }
    report_.add(std::move(table));
    if (mistakes.size() <= kMostMistakesShown) return;
    report_.add(
        paragraph_of({fmt::format("These are the {} costliest of {}; CSV and JSON have them all.",
                                  kMostMistakesShown, counted(mistakes.size(), "mistake"))}));
  }

  const StrategyTable& table_;
  Medium medium_;
  Report report_;
};

}  // namespace

std::vector<Mistake> mistakes_in(const StrategyTable& table) {
  std::vector<Mistake> mistakes;
  for (const StrategyRow& row : table.rows) {
    for (std::size_t option = 0; option < row.taken.size() && !row.values.empty(); ++option) {
      if (const Mistake mistake{&row, option}; mistake.loss() > 0) mistakes.push_back(mistake);
    }
  }
  std::ranges::stable_sort(mistakes, std::greater(), &Mistake::loss);
  return mistakes;
}

std::string write_strategy(const StrategyTable& table, Format format, WriteOptions options,
                           const Spelling& spelling) {
  if (format == Format::json) return strategy_json(table);
  const FormatDeclaration& declared = declaration_of(format);
  if (!declared.is_usual && format != Format::svg)
    refuse("a strategy has no {} form", declared.name);
  const Medium medium = options.is_fragment ? Medium::notebook : declared.medium;
  return write_report(StrategyReporter(table, medium).build(), format, options, spelling);
}

}  // namespace dicesim::script
