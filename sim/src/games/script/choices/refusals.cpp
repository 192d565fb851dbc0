#include "games/script/choices/refusals.hpp"

#include <algorithm>

#include "games/script/choices/situation.hpp"
#include "games/script/prepared_script.hpp"

#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

using Spot = chain::NoBestPlay::Place;
using NamedValues = std::vector<std::pair<std::string, std::string>>;

constexpr std::size_t kMostVariablesNamed = 3;

// The variables of one that the other lacks, or has with another value.
NamedValues only_in(const NamedValues& one, const NamedValues& other) {
  NamedValues found = one;
  std::erase_if(found,
                [&](const auto& variable) { return std::ranges::count(other, variable) > 0; });
  return found;
}

std::string assignments(const NamedValues& variables) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : variables) {
    if (parts.size() < kMostVariablesNamed) parts.push_back(name + " = " + value);
  }
  return listed(parts, "and");
}

// Of the pairs of places that have no best option in common, the one that differs least.
std::pair<std::size_t, std::size_t> clearest_pair(const std::vector<Spot>& places,
                                                  const std::vector<NamedValues>& variables) {
  std::pair<std::size_t, std::size_t> pair{0, 1};
  std::size_t fewest = ~std::size_t{0};
  for (std::size_t one = 0; one < places.size(); ++one) {
    for (std::size_t other = one + 1; other < places.size(); ++other) {
      if (std::ranges::find_first_of(places[one].best, places[other].best) !=
          places[one].best.end()) {
        continue;
      }
      const std::size_t differing = only_in(variables[one], variables[other]).size();
      if (differing == 0 || differing >= fewest) continue;
      fewest = differing;
      pair = {one, other};
    }
  }
  return pair;
}

void explain_hidden(const std::vector<Spot>& places, const Invocation& invocation,
                    ScriptProcess& process, Diagnostic& problem) {
  std::vector<NamedValues> variables;
  for (const Spot& place : places) variables.push_back(process.variables(place.state));
  const auto [one, other] = clearest_pair(places, variables);
  const NamedValues here = only_in(variables[one], variables[other]);
  const NamedValues there = only_in(variables[other], variables[one]);

  Heap heap({});
  const SeenSituation situation =
      read_situation(chain::SituationKey::from_bytes(places[one].situation).seen,
                     invocation.script().silent(), heap);
  const auto best_at = [&](std::size_t place) {
    return shown_text(situation.options[places[place].best[0]].value);
  };
  const std::string seen = seen_in_words(situation);
  const std::string opening = seen.empty() ? "The" : "With " + seen + ", the";
  if (here.empty() || there.empty()) {
    problem.text += ": a value that is still being worked out, or where this call was made from";
    problem.advice =
        worded("if the player knows that, give it to choose() by a keyword; if not, give {}",
               other_strategies());
    problem.sequel = fmt::format("{} best option is sometimes {}, and sometimes {}", opening,
                                 best_at(one), best_at(other));
    return;
  }
  std::vector<std::string> names;
  for (const auto& variable : here) {
    if (names.size() < kMostVariablesNamed) names.push_back("`" + variable.first + "`");
  }
  problem.text += ": " + listed(names, "or");
  problem.advice =
      worded("if the player can see that, give it to choose() by a keyword; if not, give {}",
             other_strategies());
  problem.sequel = fmt::format("{} best option is {} when {}, but {} when {}", opening,
                               best_at(one), assignments(here), best_at(other), assignments(there));
}

}  // namespace

Message other_strategies() {
  return worded("{} random, first or a function of the file", option("strategy"));
}

Diagnostic explained(const chain::NoBestPlay& problem, const Invocation& invocation,
                     ScriptProcess& process) {
  using Kind = chain::NoBestPlay::Kind;
  const Source& source = invocation.script().source();
  Diagnostic found = problem.diagnostic();
  if (problem.kind() == Kind::fault) {
    found.sequel = "That happens after some choices, so best play can't be worked out";
    return found;
  }
  if (problem.kind() == Kind::limit || problem.kind() == Kind::too_large) {
    std::vector<chain::StateView> states;
    for (const Spot& place : problem.places()) states.emplace_back(place.state);
    found.text = worded("{}: {}{}", source.name(), found.text,
                        states.empty() ? "" : causes_of_states(process, states));
    found.advice = worded("it can still be played with {}", other_strategies());
    const Selection& players = invocation.script().selection();
    if (players.opponent == "optimal") found.advice += worded(", and {} too", option("opponent"));
    return found;
  }
  const ScriptProcess::Description place = process.describe(problem.places()[0].state);
  found = source.point_at(place.at, found.text);
  if (problem.kind() == Kind::hidden) {
    explain_hidden(problem.places(), invocation, process, found);
    return found;
  }
  if (!place.variables.empty()) found.sequel = "That happens here with " + place.variables;
  if (problem.kind() != Kind::endless) found.advice = "limit the number of turns";
  return found;
}

void refuse_fault(const Invocation& invocation, const chain::Defect& defect) {
  const Selection& players = invocation.script().selection();
  Message at_random;
  if (players.strategy == "optimal") at_random += worded(" {}", option("strategy", "random"));
  if (players.opponent == "optimal") at_random += worded(" {}", option("opponent", "random"));
  Diagnostic problem = defect.problem;
  problem.sequel = worded("That happens {}", dice_in_words(defect.dice, at_random));
  throw InputError(std::move(problem));
}

}  // namespace dicesim::script
