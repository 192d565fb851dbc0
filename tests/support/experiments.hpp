#pragma once

#include "dicesim/documents.hpp"
#include "support/checks.hpp"
#include "support/scratch.hpp"
#include "util/json.hpp"

namespace dicesim::testing {

/// With seed 1.
inline Experiment experiment_of(std::string_view game, Verb verb, std::vector<Axis> rules,
                                std::uint64_t games = 500) {
  return {game_type(game), verb, std::move(rules), games, 1};
}

inline Json json_of_result(const Experiment& experiment, const RunOptions& options = {}) {
  return parse_json(render(run(experiment, options), Format::json));
}

/// A test with a scratch folder.
class WithFiles : public ::testing::Test, public Scratch {};

/// Names each case of a TEST_P by its `name`.
inline constexpr auto kByName = [](const auto& test) { return std::string(test.param.name); };

}  // namespace dicesim::testing
