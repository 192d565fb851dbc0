#include "games/snake/input/vocabulary.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>

#include "games/snake/choices.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::snake::input {
namespace {

constexpr std::string_view kSnakeWords = "snake snakes chute chutes slide slides 🐍";
constexpr std::string_view kLadderWords = "ladder ladders 🪜";
constexpr std::string_view kSquareWords =
    "square squares sq position positions pos cell field tile space at";
// These add nothing to a name or a legend.
constexpr std::string_view kFillerWords =
    "and n of the a all my k m default board game list map dict array table data pairs locations "
    "format columns";
constexpr std::string_view kMeasureWords =
    "length lengths len steps step delta deltas offset offsets distance distances dist diff "
    "difference change shift displacement amount gain loss rise drop advance height width size "
    "span by plus minus row rows column col cols x y count points score prize bonus penalty turn "
    "turns roll player probability total sum lnge laenge schritte zeile spalte longueur longitud "
    "lunghezza pasos";
// Alone, these don't name a square; in "move to" and "start index" they are harmless.
constexpr std::string_view kVagueWords =
    "move moves movement go goes leads up down back forward id no nr number index spaces effect";
constexpr std::string_view kSettingsWords = "board rules house game settings config options";

struct RoleWords {
  Role role;
  std::string_view clear;
  std::string_view loose{};  // these count only where clear ones are lacking
};

constexpr RoleWords kRoleWords[] = {
    {Role::from, "from start starts starting begin source src origin",
     "old before current previous initial original entry entrance in"},
    {Role::to, "to end ends ending finish destination dest dst target",
     "new after next final result exit out goto"},
    {Role::head, "head heads mouth"},
    {Role::tail, "tail tails"},
    {Role::bottom, "bottom foot base low lower", "min"},
    {Role::top, "top high upper", "max"},
    {Role::kind, "kind type"},
    {Role::not_square, kMeasureWords}};

bool is_jump_word(std::string_view word) {
  return among(word, kSnakeWords) || among(word, kLadderWords) || among(word, "jump jumps");
}

bool is_filler(std::string_view word) {
  return among(word, kSquareWords) || among(word, kFillerWords);
}

Role role_of_word(std::string_view word, bool loosely) {
  for (const RoleWords& words : kRoleWords) {
    if (among(word, words.clear) || (loosely && among(word, words.loose))) return words.role;
  }
  return Role::none;
}

Role role_of_phrase(std::string_view text, bool loosely) {
  if (has_word(text, kMeasureWords)) return Role::not_square;
  std::vector<std::string> words = words_of(text);
  const bool names_square = has_word(text, kSquareWords);
  const bool numbers_square = names_square && among(words.back(), "id no number index");
  const bool is_vague = has_word(text, kVagueWords) && !numbers_square;
  std::erase_if(words, [](const std::string& word) {
    return is_jump_word(word) || among(word, kSquareWords) || among(word, kVagueWords) ||
           among(word, "of and");
  });
  if (words.empty()) return is_vague ? Role::not_square : names_square ? Role::square : Role::none;
  return words.size() == 1 ? role_of_word(words[0], loosely) : Role::none;
}

// The ends and measures that the text names, in order. None, if it says anything else too.
std::vector<Role> legend_roles(std::string_view text) {
  std::vector<Role> roles;
  for (const std::string& word : words_of(text)) {
    const Role role = role_of_word(word, true);
    if (is_end(role) || role == Role::not_square) roles.push_back(role);
    if (role == Role::none && !is_jump_word(word) && !is_filler(word)) return {};
  }
  return roles;
}

bool denies_from_to(std::string_view text) {
  const std::vector<Role> roles = legend_roles(text);
  if (std::ranges::count(roles, Role::not_square) > 0) return true;
  // In "end to start" the middle word only joins the others.
  return roles.size() >= 2 && roles.front() == Role::to && roles.back() == Role::from;
}

}  // namespace

bool among(std::string_view word, std::string_view list) {
  if (word.empty() || word.find(' ') != std::string_view::npos) return false;
  for (std::size_t at = list.find(word); at != std::string_view::npos;
       at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

bool is_in_word(char c) { return is_letter(c) || static_cast<unsigned char>(c) >= 0x80; }

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  char previous = ' ';
  for (const char c : text) {
    const bool is_hump = previous >= 'a' && previous <= 'z' && c >= 'A' && c <= 'Z';
    if (is_in_word(c) && (!is_in_word(previous) || is_hump)) words.emplace_back();
    if (is_in_word(c)) words.back() += c;
    previous = c;
  }
  for (std::string& word : words) {
    if (std::ranges::any_of(word, is_letter)) std::erase_if(word, std::not_fn(is_letter));
    word = lower_case(word);
  }
  return words;
}

bool has_word(std::string_view text, std::string_view list) {
  return std::ranges::any_of(words_of(text),
                             [&](const std::string& word) { return among(word, list); });
}

bool has_only_words(std::string_view text, std::string_view list) {
  return std::ranges::all_of(words_of(text),
                             [&](const std::string& word) { return among(word, list); });
}

bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }

bool is_number(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || is_letter(text.back()) || !is_digit(text.front())) return false;
  return std::ranges::all_of(text, is_digit) || read_decimal(text).has_value();
}

Kind kind_named(std::string_view text) {
  const std::vector<std::string> words = words_of(text);
  bool snake = words.size() == 1 && among(words[0], "s down");
  bool ladder = words.size() == 1 && among(words[0], "l up");
  for (const std::string& word : words) {
    snake = snake || among(word, kSnakeWords);
    ladder = ladder || among(word, kLadderWords);
  }
  return snake == ladder ? Kind::unknown : snake ? Kind::snake : Kind::ladder;
}

Naming naming_of(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  if (std::ranges::none_of(words, is_jump_word)) return Naming::unrelated;
  const bool is_plain = std::ranges::all_of(words, [&](const std::string& word) {
    return is_jump_word(word) || is_filler(word) || among(word, "up down") ||
           (is_end(role_of_word(word, false)) && is_legend(name) && !denies_from_to(name));
  });
  return is_plain ? Naming::plain : Naming::qualified;
}

bool names_many_jumps(std::string_view name) {
  return has_word(name, "snakes chutes slides ladders jumps");
}

bool names_something_else(std::string_view name) {
  return has_word(name,
                  "color colors colour colours font image images img sprite sprites sound sounds "
                  "style window screen pixel pixels px draw prizes points scores coins rewards "
                  "stats statistics version date names old previous backup unused");
}

Role role_named(std::string_view text) { return role_of_phrase(text, false); }

Columns::Columns(std::vector<std::string> all_names) : names(std::move(all_names)) {
  for (const bool loosely : {false, true}) {
    roles.clear();
    for (const std::string& name : names) roles.push_back(role_of_phrase(name, loosely));
    if (std::ranges::count_if(roles, is_end) >= 2) break;
  }
  for (std::size_t at = 0; at < roles.size(); ++at) {
    if (is_end(roles[at])) ends.push_back(at);
    if (roles[at] == Role::kind) kind = at;
  }
}

void Columns::check_ends(std::size_t line) const {
  const auto number = [&](std::size_t end) { return static_cast<unsigned>(roles[ends[end]]); };
  if (ends.size() == 2 && (number(0) ^ number(1)) == 1) return;
  refuse_at(line,
            "a jump must name one pair of squares: from and to, start and end, head and tail, or "
            "bottom and top");
}

std::optional<std::string> rule_named(std::string_view text) {
  std::vector<std::string> words = words_of(text);
  if (words.empty() || has_digit(text)) return std::nullopt;
  if (words.size() > 1 && among(words[0], kSettingsWords)) words.erase(words.begin());
  std::erase_if(words, [](const std::string& word) { return among(word, "num number of n grid"); });
  const std::string name = join(words, "_");
  if (among(name, "rows cols columns")) return name == "rows" ? "rows" : "cols";
  if (among(name, "dice_sides die_sides")) return "sides";
  for (const std::string& rule : board_rule_names()) {
    if (rule == name || (rule.size() > name.size() && replace_all(rule, "_", "") == name))
      return rule;
  }
  return std::nullopt;
}

bool is_value_of(const std::string& rule, std::string_view value) try {
  parse_rule(rule, value);
  return true;
} catch (const InputError&) {
  return false;
}

bool is_yes_or_no(std::string_view value) {
  return among(lower_case(value), "true false yes no on off");
}

std::string misspelt_list(std::string_view name) {
  const std::string typed = join(words_of(name), "");
  if (typed.size() < 4 || naming_of(name) != Naming::unrelated) return "";
  return nearest_name(typed, {"snakes", "ladders", "chutes", "jumps"});
}

std::string misspelt_rule(std::string_view name, std::string_view value) {
  // A short word is near many others, so its value must suit the rule too.
  constexpr std::size_t kLongName = 7;
  const std::string typed = join(words_of(name), "_");
  if (typed.size() < 3 || naming_of(name) != Naming::unrelated || among(typed, "height heights"))
    return "";
  std::vector<std::string> rules = board_rule_names();
  std::erase_if(rules, [&](const std::string& rule) {
    return std::abs(std::ssize(rule) - std::ssize(typed)) > 3;
  });
  const std::string rule = nearest_name(typed, rules);
  return !rule.empty() && (typed.size() >= kLongName || is_value_of(rule, value)) ? rule : "";
}

bool is_settings(std::string_view name) {
  return !words_of(name).empty() && has_only_words(name, kSettingsWords);
}

bool is_legend(std::string_view text) {
  const std::vector<Role> roles = legend_roles(text);
  return roles.size() >= 2 && std::ranges::any_of(roles, is_end);
}

void check_legend(Line line) {
  if (!denies_from_to(line.text)) return;
  refuse_at(line.number,
            in_quotes(trim(line.text)) + " says that the numbers are not a from and a to",
            "write each jump as the square where a player lands, then the one where they end up");
}

void refuse_at(std::size_t line, Message text, Message advice) {
  throw InputError(Diagnostic{
      .place = Place{.line = line}, .text = std::move(text), .advice = std::move(advice)});
}

void refuse_form(std::size_t line, std::string_view cause) {
  throw InputError(Diagnostic{
      .place = Place{.line = line},
      .text = cause,
      .sequel = "A board is one of:\n"
                "  a table  from,to\n"
                "           3,16\n"
                "  pairs    3 -> 16   or   3: 16\n"
                R"(  JSON     {"size": 36, "ladders": [[3, 16]], "snakes": [[12, 2]]})"});
}

void refuse_changing_code(std::size_t line) {
  refuse_at(line, "this is code that may change the board, and it is not run",
            "write the jumps out as a list");
}

void check_depth(std::size_t line, std::size_t depth) {
  if (depth >= kMaxNesting)
    refuse_at(line, fmt::format("it is nested more than {} deep", kMaxNesting));
}

Diagnostic about_a_key(Diagnostic error) {
  Message text;
  for (const Message::Part& part : error.text.parts()) {
    const auto* setting = std::get_if<Setting>(&part);
    text += setting != nullptr && setting->values.empty()
                ? Message(setting->name)
                : std::visit([](const auto& other) { return Message(other); }, part);
  }
  error.text = std::move(text);
  return error;
}

}  // namespace dicesim::snake::input
