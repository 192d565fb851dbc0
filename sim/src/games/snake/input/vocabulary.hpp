// The words and numbers that board files use, and the errors that every form shares.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dicesim/core/diagnostic.hpp"
#include "games/snake/input/tokens.hpp"

namespace dicesim::snake::input {

/// Whether `word` is one of the words of `list`, which spaces divide.
bool among(std::string_view word, std::string_view list);
bool is_in_word(char c);
/// The runs of letters, in lower case; `snakeHead` is two. Accented letters are left out, so that a
/// word is the same in any letter case, and with an invalid byte.
std::vector<std::string> words_of(std::string_view text);
bool has_word(std::string_view text, std::string_view list);
bool has_only_words(std::string_view text, std::string_view list);
bool has_digit(std::string_view text);
/// Whether it is a number of any sort: `16`, `16.0`, `1.6e1`, `-3`, `2.5`.
bool is_number(std::string_view text);

enum class Kind : std::uint8_t { unknown, snake, ladder };
/// The kind that a label or a heading names. "Snakes and ladders" names none.
Kind kind_named(std::string_view text);

/// How surely a name is that of jumps: `PRIZES`, `JUNGLE_SNAKES`, `snake_list`.
enum class Naming : std::uint8_t { unrelated, qualified, plain };
Naming naming_of(std::string_view name);
/// Whether it has a word such as "snakes", and not just "snake".
bool names_many_jumps(std::string_view name);
/// Whether it is about how things look, or is something else that no game depends on.
bool names_something_else(std::string_view name);

/// What a column or a key holds. Up to `top`, each even role and the next make a pair of ends.
enum class Role : std::uint8_t {
  from,
  to,
  head,
  tail,
  bottom,
  top,
  kind,
  square,
  not_square,
  none
};
inline bool is_end(Role role) { return role < Role::kind; }
inline bool is_first_end(Role role) { return static_cast<unsigned>(role) % 2 == 0; }
Role role_named(std::string_view text);

/// What the names of a table's columns, or an object's keys, say of a jump.
struct Columns {
  explicit Columns(std::vector<std::string> all_names);

  std::vector<std::string> names;
  std::vector<Role> roles;
  std::vector<std::size_t> ends;
  std::optional<std::size_t> kind;

  /// Refuses any ends but two that belong together.
  void check_ends(std::size_t line) const;
};

/// The stored name of the rule, for `Size`, `num_players` or `addThrowOn`; or "rows" or "cols".
std::optional<std::string> rule_named(std::string_view text);
bool is_value_of(const std::string& rule, std::string_view value);
bool is_yes_or_no(std::string_view value);
/// "snakes" for `snaks`, and so on; or nothing.
std::string misspelt_list(std::string_view name);
/// The rule that an unknown name is probably a slip for, given its value; or nothing.
std::string misspelt_rule(std::string_view name, std::string_view value);
/// Whether it is a name such as "board" or "rules", under which a file may keep the whole game.
bool is_settings(std::string_view name);

/// Whether the text only says how pairs are written, as "head -> tail" and "start, length" do.
bool is_legend(std::string_view text);
/// Refuses a legend or a name, such as `snake_lengths`, which says that its pairs are not from and
/// to.
void check_legend(Line line);

[[noreturn]] void refuse_at(std::size_t line, Message text, Message advice = {});
/// Refuses a line whose form isn't understood, and shows the forms that are.
[[noreturn]] void refuse_form(std::size_t line,
                              std::string_view cause = "can't read this as a snake or a ladder");
[[noreturn]] void refuse_changing_code(std::size_t line);
void check_depth(std::size_t line, std::size_t depth);
/// An error about a rule, which names it as a file's key and not as an option.
Diagnostic about_a_key(Diagnostic error);

}  // namespace dicesim::snake::input
