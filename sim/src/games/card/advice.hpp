#pragma once

#include <span>
#include <string>
#include <vector>

#include "games/card/optimal.hpp"
#include "report/report.hpp"

namespace dicesim::card {

/// What to do in one position.
struct Advice {
  struct Option {
    std::optional<std::vector<int>> keep;  ///< The faces, if there is a reroll to come.
    Box box = Box::ones;                   ///< Otherwise the box, and what goes in it.
    int points = 0;
    double expected_total = 0;
    double cost = 0;  ///< Against the best.
  };

  Rules rules;
  Faces dice{};
  int rolls_left = 0;
  int total = 0;                ///< On the card so far.
  std::vector<Option> options;  ///< From the best down.
};

Advice advise(const OptimalStrategy& strategy, const Sheet& sheet, const Faces& dice,
              int rolls_left);

Table advice_table(const Advice& advice, std::size_t most_rows);
Report advice_report(const Advice& advice);
Json advice_json(const Advice& advice);

/// "3 3 5"
std::string faces_text(std::span<const int> faces);

}  // namespace dicesim::card
