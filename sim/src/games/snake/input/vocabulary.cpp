#include "games/snake/input/vocabulary.hpp"

#include <algorithm>

#include "games/snake/choices.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

Kind kind_of_word(std::string_view word) {
  if (one_of(word, {"snake", "snakes", "chute", "chutes", "slide", "slides", "🐍"}))
    return Kind::snake;
  return one_of(word, {"ladder", "ladders", "🪜"}) ? Kind::ladder : Kind::unknown;
}

bool is_jump_word(std::string_view word) {
  return kind_of_word(word) != Kind::unknown || word == "jump" || word == "jumps";
}

bool is_square_word(std::string_view word) {
  return one_of(word, {"square", "squares", "sq", "position", "positions", "pos", "cell", "field",
                       "tile", "space", "at"});
}

// Words that add nothing to a name or a legend.
bool is_filler(std::string_view word) {
  return is_square_word(word) ||
         one_of(word, {"and",   "n",       "of",    "the",   "all",       "my",     "k",
                       "m",     "default", "board", "game",  "list",      "map",    "dict",
                       "array", "table",   "data",  "pairs", "locations", "format", "columns"});
}

bool is_measure_word(std::string_view word) {
  return one_of(
      word,
      {"length",  "lengths",  "len",          "steps",     "step",     "delta",       "deltas",
       "offset",  "offsets",  "distance",     "distances", "dist",     "diff",        "difference",
       "change",  "shift",    "displacement", "amount",    "gain",     "loss",        "rise",
       "drop",    "advance",  "height",       "width",     "size",     "span",        "by",
       "plus",    "minus",    "row",          "rows",      "column",   "col",         "cols",
       "x",       "y",        "count",        "points",    "score",    "prize",       "bonus",
       "penalty", "turn",     "turns",        "roll",      "player",   "probability", "länge",
       "laenge",  "schritte", "zeile",        "spalte",    "longueur", "longitud",    "lunghezza",
       "pasos"});
}

// Alone, these don't name a square; in "move to" and "start index" they are harmless.
bool is_vague_word(std::string_view word) {
  return one_of(word, {"move", "moves", "movement", "go", "goes", "leads", "up", "down", "back",
                       "forward", "id", "no", "nr", "number", "index", "spaces", "effect"});
}

Role role_of_word(std::string_view word) {
  if (one_of(word, {"from", "start", "starts", "starting", "begin", "source", "src", "origin"}))
    return Role::from;
  if (one_of(word,
             {"to", "end", "ends", "ending", "finish", "destination", "dest", "dst", "target"}))
    return Role::to;
  if (one_of(word, {"head", "heads", "mouth"})) return Role::head;
  if (one_of(word, {"tail", "tails"})) return Role::tail;
  if (one_of(word, {"bottom", "foot", "base", "low", "lower"})) return Role::bottom;
  if (one_of(word, {"top", "high", "upper"})) return Role::top;
  if (one_of(word, {"kind", "type"})) return Role::kind;
  return is_measure_word(word) ? Role::not_square : Role::none;
}

Role loose_role_of_word(std::string_view word) {
  if (one_of(word, {"old", "before", "current", "previous", "initial", "original", "entry",
                    "entrance", "in"}))
    return Role::from;
  if (one_of(word, {"new", "after", "next", "final", "result", "exit", "out", "goto"}))
    return Role::to;
  if (word == "min") return Role::bottom;
  return word == "max" ? Role::top : role_of_word(word);
}

Role role_of_phrase(std::string_view text, Role (*role_of)(std::string_view)) {
  std::vector<std::string> words = words_of(text);
  if (std::ranges::any_of(words, is_measure_word)) return Role::not_square;
  const bool names_square = std::ranges::any_of(words, is_square_word);
  const bool numbers_square = names_square && one_of(words.back(), {"id", "no", "number", "index"});
  const bool vague = std::erase_if(words, is_vague_word) > 0 && !numbers_square;
  std::erase_if(words, [](const std::string& word) {
    return is_jump_word(word) || is_square_word(word) || word == "of" || word == "and";
  });
  if (words.empty() && vague) return Role::not_square;
  if (words.empty()) return names_square ? Role::square : Role::none;
  return words.size() == 1 ? role_of(words[0]) : Role::none;
}

// The ends and measures that the text names, in order. None, if it says anything else too.
std::vector<Role> legend_roles(std::string_view text) {
  std::vector<Role> roles;
  for (const std::string& word : words_of(text)) {
    const Role role = loose_role_of_word(word);
    if (is_end(role) || role == Role::not_square) {
      roles.push_back(role);
    } else if (role == Role::none && !is_jump_word(word) && !is_filler(word)) {
      return {};
    }
  }
  return roles;
}

}  // namespace

bool one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  const auto in_word = [](char c) { return is_letter(c) || static_cast<unsigned char>(c) >= 0x80; };
  char previous = ' ';
  for (const char c : text) {
    const bool hump = previous >= 'a' && previous <= 'z' && c >= 'A' && c <= 'Z';
    if (in_word(c) && (!in_word(previous) || hump)) words.emplace_back();
    if (in_word(c)) words.back() += c;
    previous = c;
  }
  for (std::string& word : words) word = lower_case(word);
  return words;
}

Kind kind_named(std::string_view text) {
  const std::vector<std::string> words = words_of(text);
  if (words.size() == 1 && one_of(words[0], {"s", "down"})) return Kind::snake;
  if (words.size() == 1 && one_of(words[0], {"l", "up"})) return Kind::ladder;
  Kind named = Kind::unknown;
  for (const std::string& word : words) {
    const Kind kind = kind_of_word(word);
    if (kind == Kind::unknown) continue;
    if (named != Kind::unknown && named != kind) return Kind::unknown;
    named = kind;
  }
  return named;
}

Naming naming_of(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  if (std::ranges::none_of(words, is_jump_word)) return Naming::unrelated;
  const bool has_legend = is_legend(name) && !denies_from_to(name);
  const bool plain = std::ranges::all_of(words, [&](const std::string& word) {
    return is_jump_word(word) || is_filler(word) || word == "up" || word == "down" ||
           (has_legend && is_end(role_of_word(word)));
  });
  return plain ? Naming::plain : Naming::qualified;
}

bool names_many_jumps(std::string_view name) {
  return std::ranges::any_of(words_of(name), [](const std::string& word) {
    return is_jump_word(word) && word.ends_with('s');
  });
}

bool only_names_jumps(std::string_view text) {
  return std::ranges::all_of(
      words_of(text), [](const std::string& word) { return is_jump_word(word) || word == "and"; });
}

Role role_named(std::string_view text) { return role_of_phrase(text, role_of_word); }

std::vector<Role> roles_named(const std::vector<std::string>& names) {
  std::vector<Role> roles(names.size());
  std::ranges::transform(names, roles.begin(), role_named);
  if (std::ranges::count_if(roles, is_end) >= 2) return roles;
  for (std::size_t at = 0; at < names.size(); ++at)
    roles[at] = role_of_phrase(names[at], loose_role_of_word);
  return roles;
}

std::optional<std::string> rule_named(std::string_view text) {
  if (std::ranges::any_of(text, is_digit)) return std::nullopt;
  std::string name = join(words_of(text), "_");
  if (name == "board_size") return "size";
  const std::vector<std::string>& names = board_rule_names();
  if (std::ranges::find(names, name) != names.end()) return name;
  return std::nullopt;
}

bool is_settings(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  return !words.empty() && std::ranges::all_of(words, [](const std::string& word) {
    return one_of(word, {"board", "rules", "game", "settings", "config"});
  });
}

bool is_legend(std::string_view text) { return legend_roles(text).size() >= 2; }

bool denies_from_to(std::string_view text) {
  const std::vector<Role> roles = legend_roles(text);
  if (std::ranges::count(roles, Role::not_square) > 0) return true;
  // In "end to start" the middle word only joins the others.
  return roles.size() >= 2 && roles.front() == Role::to && roles.back() == Role::from;
}

bool is_symbol(std::string_view text) {
  // In UTF-8 these start Latin-1's signs, U+2000 to U+2FFF, and the emoji.
  constexpr std::string_view kSymbolLeads = "\xC2\xE2\xF0";
  return !text.empty() && std::ranges::all_of(words_of(text), [&](const std::string& word) {
    return kSymbolLeads.find(word[0]) != std::string_view::npos;
  });
}

bool is_number(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || is_letter(text.back()) || !is_digit(text.front())) return false;
  return std::ranges::all_of(text, is_digit) || read_decimal(text).has_value();
}

}  // namespace dicesim::snake
