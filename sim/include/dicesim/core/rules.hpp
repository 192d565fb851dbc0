// How a game declares its rules. Options, help, board-file keys, sweeps, JSON, CSV
// columns and the comparison of experiments all derive from a game's list of Rule.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dicesim/core/error.hpp"
#include "dicesim/core/rule_value.hpp"

namespace dicesim {

/// The declaration of one rule of a game.
struct Rule {
  enum class Kind : std::uint8_t {
    integer,  ///< From `low` to `high`, or one of `words`.
    word,     ///< One of `words`.
    text,     ///< Such as a file's name. A sweep takes several by repeating the option.
    list,     ///< One value with several parts, which `parse` reads. A sweep can't vary it.
  };
  enum class Role : std::uint8_t {
    rule,       ///< It decides the games, so it is part of an experiment's identity.
    label,      ///< It is stored, but only names something: a board's file.
    limit,      ///< An integer that can fail a game, but never change one. All rows share it.
    shorthand,  ///< It only sets other rules, and isn't stored: a preset.
  };

  std::string name;  ///< In lower case, with underscores.
  Kind kind = Kind::integer;
  RuleValue default_value{};
  std::int64_t low = 0;
  std::int64_t high = std::numeric_limits<std::int64_t>::max();
  std::vector<std::string> words{};  ///< "none" stands for no value.
  std::string help{};                ///< A phrase. The words and the default are added to it.
  std::string noun{};                ///< As in "the last square varies"; by default, from the name.
  std::string placeholder{};         ///< What the help calls its value; by default, its initial.
  Role role = Role::rule;
  /// For a rule that was added after a release: what older files were played with. Its CSV column
  /// goes last. Any other rule that a file lacks has its default.
  std::optional<RuleValue> if_absent{};
  /// It applies only where this other rule has this value. Elsewhere it is none.
  std::optional<RuleSet::Entry> only_with{};
  /// For a list. It throws InputError, with a message that calls the rule `what`.
  std::function<RuleValue(std::string_view text, const Message& what)> parse{};
  /// Its text is a sum. CSV makes one that begins with a sign inert by brackets, which keep its
  /// meaning where an apostrophe would not.
  bool is_arithmetic = false;
  bool is_derived = false;  ///< The game works it out and stores it, so nobody can set it.
  /// Only some of the games have it. A row in which it is none leaves it out, with its column.
  bool is_optional = false;
};

/// A value that a rule can't have.
class RuleError : public InputError {
 public:
  /// `diagnostic` is made to be about the rule.
  RuleError(const std::string& rule, Diagnostic diagnostic);

  [[nodiscard]] const std::string& rule() const { return diagnostic().about->name; }
};

}  // namespace dicesim
