#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "dicesim/core/game.hpp"
#include "dicesim/core/rules.hpp"

namespace dicesim {

/// What is asked of a game.
enum class Verb : std::uint8_t {
  analyze,  ///< Simulate one set of rules, in depth.
  sweep,    ///< Simulate many, with a row for each.
  solve,    ///< Give the exact answer, with no randomness.
  explain,  ///< Solve, with the game's own details. Only some games have it.
};

/// A kind of game, with its rules left open. Sweeps, checkpoints, documents, tables and pictures
/// all work from this alone. It is immutable, and is called from several threads.
class GameType {
 public:
  struct Declaration {
    std::string name;              ///< "pig": its name in files and commands.
    std::string title;             ///< "Solitaire Pig"
    std::string unit = "outcome";  ///< What an outcome counts: "turns", "points".
    std::vector<Rule> rules{};
  };

  explicit GameType(Declaration declaration);
  virtual ~GameType() = default;

  [[nodiscard]] const std::string& name() const { return declaration_.name; }
  [[nodiscard]] const std::string& title() const { return declaration_.title; }
  [[nodiscard]] const std::vector<Rule>& rules() const { return declaration_.rules; }

  /// Gets every stored rule within its declared range, and the limits if games are to be played.
  /// It throws InputError for a combination that can't be played.
  [[nodiscard]] virtual std::unique_ptr<Game> make_game(const RuleSet& rules) const = 0;

  /// Game::counters(). Override it if making the game is slow.
  [[nodiscard]] virtual std::vector<Counter> counters(const RuleSet& rules) const;

  /// These two get the rules that all rows share: one that a sweep varies is absent.
  /// The rules in words, a sentence or a few to a line.
  [[nodiscard]] virtual std::vector<std::string> describe(const RuleSet& shared) const;
  [[nodiscard]] virtual std::string unit(const RuleSet& shared) const;

 private:
  Declaration declaration_;
};

using GameTypes = std::vector<std::shared_ptr<const GameType>>;

/// A rule and the values that it is to take.
struct Axis {
  std::string name;
  std::vector<RuleValue> values{};
  bool is_variable = false;  ///< It names no rule, but a variable such as the n of `{n}d6`.
  bool operator==(const Axis&) const = default;
};

}  // namespace dicesim
