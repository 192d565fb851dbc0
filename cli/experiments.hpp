// From a command line to an Experiment. All of it derives from the game's type.
#pragma once

#include "command.hpp"
#include "dicesim/run/experiment.hpp"
#include "result/run_plan.hpp"

namespace dicesim::cli {

/// analyze, sweep, solve and explain, as far as the game has them.
std::vector<Command> experiment_commands(const std::shared_ptr<const GameType>& type);

/// The options for the game's rules, as that verb takes them.
OptionGroup rule_options(const GameType& type, Verb verb);

/// The rules that the arguments give. The values stay text: the library reads them.
std::vector<Axis> parse_rules(const Arguments& arguments, const GameType& type);

/// The rules and the limits that the arguments give, for a game's own command.
RuleSet parse_one_rule_set(const Arguments& arguments, std::string_view game);

/// The name and the text of one --var.
Axis parse_variable(const std::string& text);

}  // namespace dicesim::cli
