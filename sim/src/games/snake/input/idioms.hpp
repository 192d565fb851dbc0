// What a few tokens of code mean, in the ways of writing that most languages share.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "games/snake/input/tokens.hpp"

namespace dicesim::snake::input {

/// Whether the shape has only these kinds of token.
bool fits(std::string_view shape, std::string_view kinds);
bool is_word(const Token& token, std::string_view list);
/// At any depth.
bool has_number(Tokens tokens);

bool names_jump_list(const Token& token);
/// `addSnake`, but not `set_snake_size`.
bool names_adder(const Token& token);
/// Whether braces are a block, and no list or map.
bool holds_statements(const Token& bracket);
/// The label of the literal that the tokens are, as `new Snake(12, 2)` and `map[int]int{12: 2}`
/// are.
std::optional<std::string> literal_label(Tokens tokens);
/// `self.snakes = snakes` and `jumps = {**snakes, **ladders}` only give the jumps another name.
bool is_alias(std::string_view name, Tokens value);
/// Whether the word at `at`, in code that can't be read, may make a jump or change a list of them.
bool may_change_jumps(Tokens tokens, std::size_t at);

}  // namespace dicesim::snake::input
