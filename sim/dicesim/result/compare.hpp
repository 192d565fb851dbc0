#pragma once

#include <optional>
#include <string>

#include "dicesim/result/document.hpp"

namespace dicesim {

/// Where two values first differ, with both as text.
struct Difference {
  std::string path;
  std::string first;
  std::string second;
};

/// Members that only `second` has are ignored: a later version may have added them. Numbers that
/// aren't whole may differ by `tolerance`, relative to the larger of them and `scale`.
std::optional<Difference> find_difference(const Json& first, const Json& second,
                                          double tolerance = 0, double scale = 0);

/// The first thing that makes two documents parts of different experiments: the game, the seed,
/// the settings or the rules. The range of games is not compared.
template <class RulesAt>
std::optional<Difference> experiment_difference(const Document& first, const Header& second,
                                                std::size_t rule_sets, const RulesAt& rules_at) {
  const auto identity = [](const Header& header, std::size_t rows) {
    Json json{{"game", header.game},
              {"seed", std::to_string(header.seed)},
              {"number of rule sets", rows}};
    json.update(header.request.settings);
    return json;
  };
  auto found =
      find_difference(identity(first.header, first.rule_sets()), identity(second, rule_sets));
  for (std::size_t row = 0; !found && row < rule_sets; ++row) {
    found = find_difference(Json{{"rules", first.rules_at(row)}}, Json{{"rules", rules_at(row)}});
  }
  return found;
}

}  // namespace dicesim
