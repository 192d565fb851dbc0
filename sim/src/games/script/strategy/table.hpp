// A solved strategy as plain data, for all that shows it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dicesim/core/rule_value.hpp"
#include "util/json.hpp"

namespace dicesim::script {

/// A value that a player sees, or an option.
struct Fact {
  /// How Python can look it up in a dict.
  enum class Key : std::uint8_t {
    itself,  ///< `literal` is equal to it, and can be a key.
    repr,    ///< `literal` is just what Python's repr() gives.
    sorted,  ///< A set, whose `literal` is in sorted order.
    none,
  };

  std::string literal;  ///< Its repr().
  std::string shown;    ///< For people.
  Json json;
  std::optional<double> number{};
  Key key = Key::itself;
};

/// An index into StrategyTable::facts. Equal values have one index, and a higher value a higher
/// one.
using FactId = std::uint32_t;

/// A call of `choose`, as one side makes it.
struct Question {
  std::size_t line = 0;
  bool minimize = false;
  std::vector<std::string> names;  ///< Of what is seen.
  auto operator<=>(const Question&) const = default;
};

struct StrategyRow {
  std::uint32_t question = 0;
  std::vector<FactId> seen;
  std::vector<FactId> options;
  std::uint32_t best = 0;  ///< Among the options.
  double frequency = 0;    ///< In a game of best play, on average.
  /// Of each option; NaN if the game may then never end. It may be empty if the frequency is 0.
  std::vector<double> values{};
  /// How often a game of the strategy that is judged takes each option here. It may be empty.
  std::vector<double> taken{};

  [[nodiscard]] FactId best_fact() const { return options[best]; }
  [[nodiscard]] bool is_met() const { return frequency > 0; }
  /// What the option loses beside the best, each time that it is taken.
  [[nodiscard]] double cost(std::size_t option) const;
};

using StrategyRows = std::vector<const StrategyRow*>;

struct StrategyTable {
  std::string title;
  std::string file;
  std::vector<std::string> sentences;  ///< The rules, in words.
  RuleSet rules;
  std::string at;  ///< What the rows were narrowed to, as "face=4, left=2"; or empty.
  double mean = 0;

  /// The strategy that is judged, if there is one, and its mean.
  std::string against;
  double mean_against = 0;

  std::vector<Fact> facts;
  std::vector<Question> questions;
  /// Every situation, also those that best play never meets, by question and then by what is seen.
  std::vector<StrategyRow> rows;

  [[nodiscard]] bool has_two_sides() const;
  [[nodiscard]] std::span<const StrategyRow> rows_of(std::uint32_t question) const;
  /// Those that best play meets; or all with values, if it meets none.
  [[nodiscard]] StrategyRows listed_rows() const;
  /// "face=4, left=2", without the name at `left_out`.
  [[nodiscard]] std::string seen_in_words(const StrategyRow& row,
                                          std::optional<std::size_t> left_out = {}) const;
  /// "Line 9", with the side if there are two.
  [[nodiscard]] std::string question_in_words(std::uint32_t question) const;
};

/// Those of the rows that belong to a question.
StrategyRows rows_asking(const StrategyRows& rows, std::uint32_t question);

/// The best options of the rows, or else all their options, each once and in the order first met.
std::vector<FactId> options_in(const StrategyRows& rows, bool only_best = false);

/// The rows in groups that differ only in what is seen at one place, and along it in each group.
std::vector<StrategyRows> grouped_along(StrategyRows rows, std::size_t place);

}  // namespace dicesim::script
