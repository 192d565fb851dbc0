// A kind of game, with its rules left open. The built-in games and a user's are all of this one
// class. Commands, sweeps, checkpoints, documents and reports work from it alone.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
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

/// A rule and the values that it is to take.
struct Axis {
  std::string name;
  std::vector<RuleValue> values{};
  bool is_variable = false;  ///< It names no rule, but a variable such as the n of `{n}d6`.
  bool operator==(const Axis&) const = default;
};

/// One value of each axis.
struct Combination {
  RuleSet rules;
  RuleSet variables;
};

/// What all the rows of an experiment share, beside their rules. A document stores it once.
struct Setup {
  RuleSet limits{};  ///< Each rule whose role is a limit, if games are played.
  /// The lists that were typed over a file's own, which the rows hold merged.
  RuleSet added{};
  /// The title in each file that a label names.
  std::map<std::string, std::string> titles{};
  /// The operand, if the rows don't store it: the name of a script.
  std::string source_name{};
  /// The texts that the rules refer to, byte for byte, by their hashes.
  std::map<std::string, std::string> sources{};
  /// Whether games may be set aside, so that every figure is of those that are kept.
  bool is_conditional = false;
  /// The two results whose pairs are counted, or none.
  std::vector<std::string> joint{};
  /// The rules of the first row, if the others are compared with it.
  std::optional<RuleSet> base{};
};

/// What was asked for, with each value checked against its rule's declaration.
struct Choices {
  Verb verb = Verb::analyze;
  bool is_sweep = false;   ///< `solve` is one too, when it is given a list.
  std::vector<Axis> axes;  ///< In the order given, and perhaps with one value each.
  RuleSet lists;           ///< The rules that a sweep can't vary.
  Setup setup;
};

/// From a combination to its rules; those that it leaves out take their defaults.
using RuleResolver = std::function<RuleSet(const Combination&)>;

/// What was played, for a title and a caption.
struct Subject {
  std::string name{};                ///< Empty for the game's own title.
  std::vector<std::string> rules{};  ///< Phrases for the rules that matter: "2 players".
  bool is_own_game = false;          ///< Then the name takes the place of the title everywhere.
};

/// What a verb of one game adds to a row. The game's own header gives a way to read it.
class Details;

/// It is immutable, and is called from several threads.
class GameType {
 public:
  /// The game's own functions for a verb that adds details to each row.
  struct DetailFunctions {
    std::function<std::shared_ptr<const Details>(const RuleSet&, const RunContext&)> work_out;
    /// From the JSON text of a stored row.
    std::function<std::shared_ptr<const Details>(std::string_view row)> read;
  };

  struct VerbDeclaration {
    Verb verb = Verb::analyze;
    std::string summary{};
    std::vector<std::vector<Setting>> examples{};
    std::optional<DetailFunctions> details{};
  };

  /// Values that no rule declares, such as the arguments of a script.
  struct Variables {
    std::string help;
    bool in_every_verb = false;  ///< Not only in those that take lists.
    /// It throws InputError, with a message that calls the variable `what`.
    std::function<RuleValue(const Message& what, std::string_view text)> parse{};
    /// Whether a value may be a float, or a list in brackets.
    bool takes_literals = false;
  };

  struct Declaration {
    std::string name;              ///< "pig": its name in files and commands.
    std::string title;             ///< "Solitaire Pig"
    std::string unit = "outcome";  ///< What an outcome counts: "turns", "points".
    std::vector<Rule> rules{};

    /// Its commands and its Python functions. In C++, every game has analyze, sweep and solve.
    std::vector<VerbDeclaration> verbs{};
    std::string operand{};  ///< A rule that is given without an option's name.
    std::optional<Variables> variables{};
    /// The verb that shows one game, with any switches that it needs for that.
    std::optional<Call> replay{};
    /// A derived rule that lists the words which the outcomes stand for, from outcome 0 on.
    std::string labels_rule{};
    /// Whether an outcome may be a float, so that a figure may name one.
    bool may_give_floats = false;
    /// A rule that chooses among several results of the same games. Its games heed Setup::joint.
    std::string result_rule{};

    // Words for reports and notes.
    std::string least = "lowest outcome";
    std::string most = "highest";
    std::size_t most_outcome_lines = 45;  ///< More outcomes than this are grouped in a table.
    std::string why_scalar = "no vector kernel here covers these rules";
    /// The game's own function for Format::classic. `summary` is null if there is an error.
    std::function<std::string(const RuleSet&, const Summary* summary, const std::string& error)>
        classic_line{};
  };

  explicit GameType(Declaration declaration);
  virtual ~GameType() = default;

  [[nodiscard]] const Declaration& declaration() const { return declaration_; }
  [[nodiscard]] const std::string& name() const { return declaration_.name; }
  [[nodiscard]] const std::string& title() const { return declaration_.title; }
  [[nodiscard]] const std::vector<Rule>& rules() const { return declaration_.rules; }

  // From choices to games

  /// Gets every stored rule within its declared range, and the limits if games are to be played.
  /// It throws InputError for a combination that can't be played.
  [[nodiscard]] virtual std::unique_ptr<Game> make_game(const RuleSet& rules) const = 0;
  /// What a run calls. Override it too for a game that can be stopped in the middle of long work,
  /// or that needs the run's kernel, caches or sources.
  [[nodiscard]] virtual std::unique_ptr<Game> make_game_in(const RunContext& context,
                                                           const Setup& setup,
                                                           const RuleSet& rules) const;
  /// Reads files, refuses what is wrong in every combination, and may change the choices.
  [[nodiscard]] virtual RuleResolver prepare(Choices& choices, const RunContext& context) const;
  /// Game::counters(). Override it if making the game is slow.
  [[nodiscard]] virtual std::vector<Counter> counters(const RuleSet& rules) const;

  // Stored rules

  /// Gets the rules without their labels. Rules that play the same games should come out equal.
  [[nodiscard]] virtual RuleSet identity(RuleSet rules, const Setup& setup,
                                         const RunContext& context) const;
  /// The values that a stored row must have, if it really comes from this combination.
  /// `varying` names the rules that differ between rows.
  [[nodiscard]] virtual RuleSet implied_rules(const Combination& combination, const RuleSet& row,
                                              const std::vector<std::string>& varying) const;
  /// The options that a command needs beside its axes to give these rules. By default, all.
  [[nodiscard]] virtual RuleSet options_for(RuleSet shared, const std::vector<Axis>& axes,
                                            const Setup& setup) const;

  // Reports. `shared` has the rules that all rows share: one that a sweep varies is absent.

  /// The rules in words, a sentence or a few to a line.
  [[nodiscard]] virtual std::vector<std::string> describe(const RuleSet& shared) const;
  [[nodiscard]] virtual std::string unit(const RuleSet& shared) const;
  /// By default, the rules that differ from their defaults.
  [[nodiscard]] virtual Subject subject(const RuleSet& shared, const Setup& setup) const;
  /// Whether the rules ask a question, so that an outcome is 1 for yes or 0 for no. It is needed
  /// only where the exact answer doesn't show both. Nothing, to let the games played decide.
  [[nodiscard]] virtual std::optional<bool> is_yes_or_no(const RuleSet& rules) const;

 private:
  Declaration declaration_;
};

using GameTypes = std::vector<std::shared_ptr<const GameType>>;

}  // namespace dicesim
