// What a built-in game may add to GameType. These aren't public, so they can change as games need;
// each has a default, which is what a library user's game gets.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "dicesim/core/game_type.hpp"

namespace dicesim {

class Details;

/// In the order of Verb.
const std::vector<std::string>& verb_names();
inline const std::string& name_of(Verb verb) {
  return verb_names()[static_cast<std::size_t>(verb)];
}
inline bool simulates(Verb verb) { return verb == Verb::analyze || verb == Verb::sweep; }

/// What was asked for, with each value checked against its rule's declaration.
struct Choices {
  Verb verb = Verb::analyze;
  bool is_sweep = false;   ///< `solve` is one too, when it is given a list.
  std::vector<Axis> axes;  ///< In the order given, and perhaps with one value each.
  RuleSet lists;           ///< The rules that a sweep can't vary.
  RuleSet settings;        ///< The limits, and what else the stored request should hold.
};

/// A setting that holds texts which the rules refer to, by name. A document keeps them byte for
/// byte, under this key at its top level.
inline constexpr const char* kSourcesSetting = "sources";

/// One value of each axis.
struct Combination {
  RuleSet rules;
  RuleSet variables;
};

class GameHooks {
 public:
  struct VerbHelp {
    Verb verb;
    std::string summary;
    std::vector<std::string> examples;  ///< What follows the command's name.
  };

  /// How the game appears on the command line and in tables.
  struct Manner {
    std::vector<VerbHelp> verbs{};         ///< Empty for a game that has no commands.
    std::string operand{};                 ///< A rule that is given without an option's name.
    std::string variables_help{};          ///< Empty if it takes no --var.
    bool variables_in_every_verb = false;  ///< Not only in a sweep.
    std::string replay_verb{};             ///< The command that shows one game.
    std::vector<std::string> replay_flags{};
    std::string least = "lowest outcome";
    std::string most = "highest";
    std::size_t most_outcome_lines = 45;  ///< More outcomes than this are grouped in a table.
    bool has_classic_format = false;
    /// Whether games that all came to 0 or 1 are taken for a chance, where no solver says
    /// otherwise.
    bool sample_shows_yes_or_no = false;
    std::string why_scalar = "no vector kernel here covers these rules";
  };

  /// What was played, for the title and the caption of a picture.
  struct Subject {
    std::string name{};                ///< Empty for the game's own title.
    std::vector<std::string> rules{};  ///< Phrases for the rules that matter: "2 players".
  };

  /// From a combination to its rules; those that it leaves out take their defaults.
  using Resolver = std::function<RuleSet(const Combination&)>;

  virtual ~GameHooks() = default;
  [[nodiscard]] virtual Manner make_manner() const { return {}; }
  /// What make_manner() gave when it was first needed.
  [[nodiscard]] const Manner& manner() const;

  // From choices to games

  /// Reads files, refuses what is wrong in every combination, and may change the choices.
  [[nodiscard]] virtual Resolver prepare(Choices& choices, const Notify& note) const;
  /// By default a whole number. `what` names it in the error.
  [[nodiscard]] virtual RuleValue parse_variable(const Message& what, std::string_view text) const;
  /// For a game that does vector work while it is made. Null to use GameType::make_game().
  [[nodiscard]] virtual std::unique_ptr<Game> make_game_on(const RuleSet& rules,
                                                           std::string_view kernel) const;

  // Stored rules

  /// Gets the rules without their labels. Rules that play the same games should come out equal.
  [[nodiscard]] virtual RuleSet identity(RuleSet rules) const { return rules; }
  /// The values that a stored row must have, if it really comes from this combination.
  /// `varying` names the rules that differ between rows.
  [[nodiscard]] virtual RuleSet implied_rules(const Combination& combination, const RuleSet& row,
                                              const std::vector<std::string>& varying) const;
  /// The options that a command needs beside its axes to give these rules. By default, all.
  [[nodiscard]] virtual RuleSet options_for(RuleSet shared, const std::vector<Axis>& axes,
                                            const RuleSet& settings) const;

  // Output

  /// Absent, a picture has the game's title, and the rules that differ from their defaults.
  [[nodiscard]] virtual std::optional<Subject> subject(const RuleSet& /*shared*/,
                                                       const RuleSet& /*settings*/) const {
    return std::nullopt;
  }
  /// What a picture calls one value of a rule, such as a board's file.
  [[nodiscard]] virtual std::string value_name(const RuleSet::Entry& rule,
                                               const RuleSet& /*settings*/) const {
    return rule.value.as_typed();
  }
  /// If a row's outcomes stand for words, those words from outcome 0 on. It then has no mean.
  [[nodiscard]] virtual std::vector<std::string> outcome_labels(const RuleSet& /*rules*/) const {
    return {};
  }
  /// In the place of GameType::title(), unless it is empty. It gets the request's settings too.
  [[nodiscard]] virtual std::string title_for(const RuleSet& /*shared*/) const { return ""; }

  /// The value of a rule as a spreadsheet should get it, if the usual apostrophe won't do.
  [[nodiscard]] virtual RuleValue for_spreadsheet(const RuleValue& value) const { return value; }
  /// Whether the rules ask a question, so that an outcome is 1 for yes or 0 for no. It is needed
  /// only where the exact answer doesn't show both.
  [[nodiscard]] virtual bool is_yes_or_no(const RuleSet& /*rules*/) const { return false; }
  /// `summary` is null for rules that can't be played.
  [[nodiscard]] virtual std::string classic_line(const RuleSet& rules, const Summary* summary,
                                                 const std::string& error) const;
  /// What `explain` adds to a row, and the same from a stored row. By default they refuse.
  [[nodiscard]] virtual std::shared_ptr<const Details> explain(const RuleSet& rules) const;
  [[nodiscard]] virtual std::shared_ptr<const Details> read_details(
      const nlohmann::ordered_json& row) const;

 private:
  mutable std::once_flag made_manner_;
  mutable Manner manner_;
};

/// Its own, if it derives from GameHooks too; otherwise the defaults.
const GameHooks& hooks_of(const GameType& type);

/// The type of that name, or an InputError.
std::shared_ptr<const GameType> find_game_type(const GameTypes& types, std::string_view name);

/// The game of one row, under the request's settings.
std::unique_ptr<Game> make_game_for(const GameType& type, RuleSet rules, const RuleSet& settings,
                                    std::string_view kernel);

}  // namespace dicesim
