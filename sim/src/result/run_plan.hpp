#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/game_types.hpp"
#include "dicesim/result/document.hpp"

namespace dicesim {

/// What is known of a document before any row is played. It owns all that it needs.
struct RunPlan {
  Header header;
  std::size_t rows = 1;
  /// Rules are made on demand, so that a long sweep holds few. It is called from several threads.
  std::function<RuleSet(std::size_t row)> rules_at;
  std::function<RuleSet(std::size_t row)> variables_at = [](std::size_t) { return RuleSet(); };

  [[nodiscard]] const GameType& game() const { return *header.game; }
};

/// Whether the rows are the combinations of lists: from `sweep`, or from `solve` with a list.
inline bool is_sweep(const Header& header) {
  return header.verb == Verb::sweep || (header.verb == Verb::solve && !header.request.axes.empty());
}

RunPlan plan_of(Header header, std::vector<RuleSet> rules);
/// With the pending rows too.
RunPlan plan_of(const Document& document);

/// For RunPlan::variables_at, from the sweep's axes.
std::function<RuleSet(std::size_t row)> variables_by_row(const RunPlan& plan);

/// The names of the rules that differ between rows.
std::vector<std::string> varying_rules(const RunPlan& plan);

}  // namespace dicesim
