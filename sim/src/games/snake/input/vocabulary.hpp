// The words and numbers that board files use, whatever their form.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dicesim::snake {

enum class Kind : std::uint8_t { unknown, snake, ladder };

/// What a column or a key holds. Up to `top`, each even role and the next make a pair of ends.
enum class Role : std::uint8_t {
  from,
  to,
  head,
  tail,
  bottom,
  top,
  kind,
  square,      ///< A square, with no word on which end it is.
  not_square,  ///< A length, a row, a count or the like.
  none
};

inline bool is_end(Role role) { return role < Role::kind; }
inline bool is_first_end(Role role) { return static_cast<unsigned>(role) % 2 == 0; }
inline Role other_end(Role role) { return static_cast<Role>(static_cast<unsigned>(role) ^ 1U); }

/// How surely a name is that of a list of jumps: `PRIZES`, `OLD_SNAKES`, `snake_list`.
enum class Naming : std::uint8_t { unrelated, qualified, plain };

bool one_of(std::string_view word, std::initializer_list<std::string_view> words);
/// The runs of letters, in lower case; `snakeHead` is two.
std::vector<std::string> words_of(std::string_view text);

/// The kind that a label or a heading names. "Snakes and ladders" names none.
Kind kind_named(std::string_view text);
Naming naming_of(std::string_view name);
/// Whether it has a word such as "snakes", and not just "snake".
bool names_many_jumps(std::string_view name);
/// Whether every word of it is a name for jumps, as in "Snakes", "Jumps" or "Chutes and ladders".
bool only_names_jumps(std::string_view text);

Role role_named(std::string_view text);
/// The roles of a header's columns or an object's keys. Words such as "old" and "new" count as
/// ends only if clearer ones are lacking.
std::vector<Role> roles_named(const std::vector<std::string>& names);
/// The stored name of the rule, for `Size`, `trap-every` or `addThrowOn`.
std::optional<std::string> rule_named(std::string_view text);

/// Whether it is a name such as "board" or "rules", under which a file may keep the whole game.
bool is_settings(std::string_view name);

/// Whether the text only says how pairs are written, as "head -> tail" and "start, length" do.
bool is_legend(std::string_view text);
/// Whether a legend or a name, such as `snake_lengths`, says that its pairs are not from and to.
bool denies_from_to(std::string_view text);

/// Whether it is punctuation, an arrow or a picture, rather than a word in some script.
bool is_symbol(std::string_view text);
/// Whether it is a number of any sort: `16`, `16.0`, `1.6e1`, `-3`, `2.5`.
bool is_number(std::string_view text);

}  // namespace dicesim::snake
