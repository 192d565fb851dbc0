#include "games/snake/input/idioms.hpp"

#include <algorithm>

#include "games/snake/input/vocabulary.hpp"
#include "util/text.hpp"

namespace dicesim::snake::input {
namespace {

// A call whose name has only these words makes a container of its arguments, as `mapOf` does.
constexpr std::string_view kContainerWords =
    "array as c collections dict dictionary entries entry freeze hash int integer linked list make "
    "map mutable new np number object of ordered pair record std tree tuple vec vector";
constexpr std::string_view kReadingMethods =
    "at begin contains copy count each empty end entries entry find for get has includes index is "
    "items key keys length map of or default own property size some value values";

bool has_token(Tokens tokens, const auto& is_wanted) {
  return std::ranges::any_of(tokens, [&](const Token& token) {
    return is_wanted(token) || has_token(token.inner, is_wanted);
  });
}

}  // namespace

bool fits(std::string_view shape, std::string_view kinds) {
  return shape.find_first_not_of(kinds) == std::string_view::npos;
}

bool is_word(const Token& token, std::string_view list) {
  return token.is("w") && among(lower_case(token.text), list);
}

bool has_number(Tokens tokens) {
  return has_token(tokens, [](const Token& token) { return token.is("n"); });
}

bool names_jump_list(const Token& token) {
  return token.is("w") && names_many_jumps(token.text) && naming_of(token.text) == Naming::plain;
}

bool names_adder(const Token& token) {
  const std::vector<std::string> words = words_of(token.text);
  return words.size() == 2 && among(words[0], "add set place create") &&
         naming_of(words[1]) == Naming::plain;
}

bool holds_statements(const Token& bracket) {
  const Tokens inner = bracket.inner;
  return bracket.is("{") && inner.size() > 1 && inner[0].is("w@") && !inner[1].is(":,") &&
         std::ranges::any_of(inner, [](const Token& token) { return token.is(";=({"); });
}

std::optional<std::string> literal_label(Tokens tokens) {
  const Token& bracket = tokens.back();
  const Tokens lead = tokens.first(tokens.size() - 1);
  const std::string shape = shape_of(lead);
  if (!bracket.is("([{") || !fits(shape, "w.,<>[!") || has_number(lead)) return std::nullopt;
  if (lead.empty()) return "";
  if (bracket.is("[") ? !shape.ends_with('!') : holds_statements(bracket)) return std::nullopt;
  const Token& callee = lead[std::max<std::size_t>(std::min(shape.find('<'), shape.size()), 1) - 1];
  if (naming_of(callee.text) == Naming::plain) return std::string(callee.text);
  if (bracket.is("(") && !(callee.is("w") && has_only_words(callee.text, kContainerWords)))
    return std::nullopt;
  return "";
}

bool is_alias(std::string_view name, Tokens value) {
  const Kind kind = kind_named(name);
  const auto adds_something = [&](const Token& token) {
    if (!token.is("w")) return token.is("ns");
    if (naming_of(token.text) == Naming::unrelated)
      return !is_word(token, "self this or copy assign concat") &&
             !has_only_words(token.text, kContainerWords);
    return kind != Kind::unknown && kind_named(token.text) != kind;
  };
  const auto names_jumps = [](const Token& token) {
    return naming_of(token.text) != Naming::unrelated;
  };
  return names_many_jumps(name) && !has_token(value, adds_something) &&
         (has_token(value, names_jumps) || !literal_label(value));
}

bool may_change_jumps(Tokens tokens, std::size_t at) {
  const Token& name = tokens[at];
  const std::string after =
      shape_of(tokens.subspan(at + 1, std::min<std::size_t>(tokens.size() - at - 1, 4)));
  const Tokens arguments = after.starts_with('(') ? tokens[at + 1].inner : Tokens();
  if (name.text == "assign") return !arguments.empty() && names_jump_list(arguments[0]);
  if (naming_of(name.text) == Naming::unrelated) return false;
  if (!arguments.empty()) {
    return names_adder(name) ||
           (has_number(arguments) && arguments.size() + arguments[0].inner.size() > 2 &&
            !names_something_else(name.text) && !has_word(name.text, "size"));
  }
  if (!names_jump_list(name)) return false;
  if (after.starts_with(".w(")) return !has_only_words(tokens[at + 2].text, kReadingMethods);
  const std::size_t sign = std::min(after.find_first_not_of('['), after.size());
  const bool is_deleted =
      std::ranges::any_of(tokens.first(at).last(std::min<std::size_t>(at, 3)),
                          [](const Token& token) { return is_word(token, "del delete"); });
  return is_deleted || after[sign] == 'U' ||
         (sign > 0 && (after[sign] == '=' || after[sign] == 'L'));
}

}  // namespace dicesim::snake::input
