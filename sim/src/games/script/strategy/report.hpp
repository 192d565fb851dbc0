// What `script strategy` has to show.
#pragma once

#include <string>

#include "games/script/strategy/table.hpp"
#include "report/formats.hpp"

namespace dicesim::script {

/// The report, or the JSON. With a strategy to judge, it lists that one's mistakes.
std::string write_strategy(const StrategyTable& table, Format format, WriteOptions options = {},
                           const Spelling& spelling = kShellSpelling);

// Its parts.

/// One option that the judged strategy takes, at a loss.
struct Mistake {
  const StrategyRow* row = nullptr;
  std::size_t option = 0;

  [[nodiscard]] double frequency() const { return row->taken[option]; }
  [[nodiscard]] double loss() const { return frequency() * row->cost(option); }
};
/// The greatest loss first.
std::vector<Mistake> mistakes_in(const StrategyTable& table);

Dataset strategy_dataset(const StrategyTable& table);
std::string strategy_json(const StrategyTable& table);
/// The best option over two of the things that are seen. Nothing if none of them varies.
std::optional<Picture> strategy_map(const StrategyTable& table);
/// The function `best`, and `best_opponent` if the side that minimizes needs another. It refuses a
/// strategy that no function of the options and what is seen could play.
std::string strategy_as_python(const StrategyTable& table);

}  // namespace dicesim::script
