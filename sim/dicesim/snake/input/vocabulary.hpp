// The words and numbers that board files use, whatever their form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dicesim::snake {

enum class Kind : std::uint8_t { unknown, snake, ladder };

/// What a column or a key holds. Each even role and the next make a pair of ends.
enum class Role : std::uint8_t { from, to, head, tail, bottom, top, kind, none };

inline bool is_end(Role role) { return role < Role::kind; }
inline bool is_first_end(Role role) { return static_cast<unsigned>(role) % 2 == 0; }
inline Role other_end(Role role) { return static_cast<Role>(static_cast<unsigned>(role) ^ 1U); }

/// The runs of letters, in lower case; `snakeHead` is two.
std::vector<std::string> words_of(std::string_view text);

/// The kind that a label or a heading names. "Snakes and ladders" names none.
Kind kind_named(std::string_view text);
/// The kind of the jumps under a heading such as "Snakes:". A title such as "My snake game" has
/// none.
Kind kind_of_heading(std::string_view text);
/// Whether every word of it is a name for jumps, as in "Snakes", "Jumps" or "Chutes and ladders".
bool only_names_jumps(std::string_view text);
Role role_named(std::string_view text);
/// The stored name of the rule, for `Size`, `trap-every` or `addThrowOn`.
std::optional<std::string> rule_named(std::string_view text);

/// Whether it is a number of any sort: `16`, `16.0`, `1.6e1`, `-3`, `2.5`.
bool is_number(std::string_view text);

}  // namespace dicesim::snake
