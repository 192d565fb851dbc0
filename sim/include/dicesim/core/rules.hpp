// Rules as values, and how a game declares them. Options, help, board-file keys, sweeps, JSON, CSV
// columns and the comparison of experiments all derive from a game's list of Rule.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "dicesim/core/error.hpp"

namespace dicesim {

class RuleSet;

/// What a rule is set to: none, true or false, a whole number, text, a list, or values by name.
/// It is immutable, and cheap to copy.
class RuleValue {
 public:
  using List = std::vector<RuleValue>;

  RuleValue() = default;
  // NOLINTBEGIN(google-explicit-constructor): so that values can be listed as {2, 3, "none"}
  template <std::integral Integer>
  RuleValue(Integer number) {
    if constexpr (std::same_as<Integer, bool>) {
      value_ = number;
    } else {
      value_ = static_cast<std::int64_t>(number);
    }
  }
  RuleValue(std::string text) : value_(std::move(text)) {}
  RuleValue(const char* text) : value_(std::string(text)) {}
  // NOLINTEND(google-explicit-constructor)
  static RuleValue list_of(List items);
  static RuleValue map_of(RuleSet members);

  [[nodiscard]] bool is_none() const { return std::holds_alternative<std::monostate>(value_); }
  [[nodiscard]] bool is_flag() const { return std::holds_alternative<bool>(value_); }
  [[nodiscard]] bool is_integer() const { return std::holds_alternative<std::int64_t>(value_); }
  [[nodiscard]] bool is_text() const { return std::holds_alternative<std::string>(value_); }
  [[nodiscard]] bool is_list() const { return std::holds_alternative<SharedList>(value_); }
  [[nodiscard]] bool is_map() const { return std::holds_alternative<SharedMap>(value_); }

  /// Each throws InputError for a value of another kind.
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] const List& list() const;
  [[nodiscard]] const RuleSet& map() const;

  /// As it is typed on a command line: `none`, `4`, `bounce`, `1:38,16:6`.
  [[nodiscard]] std::string as_typed() const;

  bool operator==(const RuleValue& other) const;

 private:
  using SharedList = std::shared_ptr<const List>;
  using SharedMap = std::shared_ptr<const RuleSet>;

  std::variant<std::monostate, bool, std::int64_t, std::string, SharedList, SharedMap> value_;
};

/// Values by name, in the order in which they were first set.
class RuleSet {
 public:
  struct Entry {
    std::string name;
    RuleValue value;
    bool operator==(const Entry&) const = default;
  };

  RuleSet() = default;
  RuleSet(std::initializer_list<Entry> entries) : entries_(entries) {}

  [[nodiscard]] bool has(std::string_view name) const;
  /// None for a name that it doesn't have.
  const RuleValue& operator[](std::string_view name) const;
  void set(std::string_view name, RuleValue value);
  /// Sets each of the other's values.
  void update(const RuleSet& other);
  void erase(std::string_view name);

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] auto begin() const { return entries_.begin(); }
  [[nodiscard]] auto end() const { return entries_.end(); }
  bool operator==(const RuleSet&) const = default;

 private:
  std::vector<Entry> entries_;
};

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
  std::function<RuleValue(std::string_view text, std::string_view what)> parse{};
  bool is_derived = false;  ///< The game works it out and stores it, so nobody can set it.
};

/// A value that a rule can't have.
class RuleError : public InputError {
 public:
  /// Stands in a message for the rule's name, which each front end spells its own way.
  static constexpr std::string_view kName = "\x1F";

  RuleError(const std::string& rule, const std::string& message);

  [[nodiscard]] const std::string& rule() const { return parts_->first; }
  /// what(), but calling the rule `spelling`: "--max-turns", "max_turns=".
  [[nodiscard]] std::string message(std::string_view spelling) const;

 private:
  // Shared, so that copying the exception can't throw.
  std::shared_ptr<const std::pair<std::string, std::string>> parts_;
};

}  // namespace dicesim
