#include "games/dice/dialects.hpp"

#include <algorithm>

#include "util/fail.hpp"

namespace dicesim::dice {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kWordLetters = "abcdefghijklmnopqrstuvwxyz";
constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyz0123456789_";

// How many of the first characters are among `characters`.
std::size_t run_of(std::string_view text, std::string_view characters) {
  return std::min(text.find_first_not_of(characters), text.size());
}

// Roll20's < and > include the number itself.
std::string as_inclusive(std::string_view conditions) {
  const std::string doubled = replace_all(replace_all(conditions, "<", "<="), ">", ">=");
  return replace_all(doubled, "==", "=");
}

bool begins_sides(std::string_view text) {
  return text.size() > 1 && text[0] == 'd' &&
         (is_digit(text[1]) || text[1] == '%' || text[1] == 'f');
}

// The `1` of `1d4` is no condition.
std::optional<Condition> lone_condition(std::string_view text) {
  const std::optional<Condition> condition = condition_at(text);
  return condition && !begins_sides(text.substr(condition->length)) ? condition : std::nullopt;
}

bool names_a_face(std::string_view text, const Pool& pool) {
  const std::optional<Condition> condition = lone_condition(text);
  return condition && !pool.faces().within(condition->values).empty();
}

// Whether a one-letter modifier ends before `text`, and isn't the start of some longer word.
bool ends_modifier(std::string_view text) {
  return run_of(text, kWordLetters) == 0 ||
         std::ranges::any_of(std::initializer_list<const char*>{"k", "d", "cs", "min", "max"},
                             [&](const char* next) { return text.starts_with(next); });
}

// Whether the text has a word, outside any label, that notation doesn't have.
bool has_prose(std::string_view text) {
  text = text.substr(0, text.find('['));
  while (!text.empty()) {
    const std::string_view word = text.substr(0, run_of(text, kWordLetters));
    const bool is_dice = begins_sides(text);
    if (!word.empty() && !is_dice && !text.substr(word.size()).starts_with('(')) return true;
    const std::size_t token = run_of(text, "abcdefghijklmnopqrstuvwxyz0123456789!%");
    text.remove_prefix(std::max<std::size_t>(token, 1));
  }
  return false;
}

Rewrite without_comment(const Scanner& in) {
  return {std::string(trim(in.typed(0, in.at()))), "to leave the comment out"};
}

// The length of the bracketed text that begins here, or 0 if it is never closed.
std::size_t bracketed_length(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '{' || text[i] == '(' || text[i] == '[') ++depth;
    if ((text[i] == '}' || text[i] == ')' || text[i] == ']') && --depth == 0) return i + 1;
  }
  return 0;
}

std::size_t members_of_group(std::string_view inside) {
  std::size_t members = 1;
  while (!inside.empty()) {
    if (inside[0] == ',') ++members;
    const bool opens = inside[0] == '{' || inside[0] == '(' || inside[0] == '[';
    inside.remove_prefix(std::max<std::size_t>(opens ? bracketed_length(inside) : 1, 1));
  }
  return members;
}

void refuse_if_variable(const Scanner& in) {
  const std::size_t name = run_of(in.rest().substr(1), kNameLetters);
  if (!is_letter(in.peek(1)) || in.peek(name + 1) != '}' || begins_sides(in.rest().substr(1)))
    return;
  const std::string typed = in.typed(in.at() + 1, in.at() + 1 + name);
  in.refuse_here(fmt::format("{{{}}} is a variable, and has no value here", typed), {},
                 worded("a sweep takes them, as in {}", variable(typed, {1, 2, 3, 4, 5, 6})));
}

// "max" or "min", if that is what the modifier leaves of a group.
std::string_view function_for(std::string_view modifier, std::size_t members) {
  const std::string_view name = modifier.substr(0, run_of(modifier, kWordLetters));
  const std::string number(modifier.size() > name.size() ? modifier.substr(name.size()) : "1");
  if (name == "k" || name == "kh") return number == "1" ? "max" : "";
  if (name == "kl") return number == "1" ? "min" : "";
  if (number != std::to_string(members - 1)) return "";
  if (name == "d" || name == "dl") return "max";
  return name == "dh" ? "min" : "";
}

[[noreturn]] void refuse_group(const Scanner& in) {
  const std::size_t length = bracketed_length(in.rest());
  std::vector<Rewrite> rewrites;
  if (length > 0) {
    const std::string inside = in.typed(in.at() + 1, in.at() + length - 1);
    const std::size_t members = members_of_group(inside);
    const std::string_view after = in.rest().substr(length);
    const std::string_view modifier = after.substr(0, run_of(after, kNameLetters));
    const std::string_view test =
        after.substr(modifier.size(), run_of(after.substr(modifier.size()), "<>="));
    const std::size_t all = length + modifier.size() + test.size();
    const std::string_view function = function_for(modifier, members);
    if (members > 1 && !function.empty()) {
      rewrites.push_back(
          {in.replacing(all, fmt::format("{}({}){}", function, inside, as_inclusive(test))),
           function == "max" ? "for the highest" : "for the lowest"});
    } else if (members == 1 && modifier.empty() && lone_condition(after) &&
               inside.find_first_of("+-*/()") == kNowhere) {
      rewrites = {{in.replacing(all, inside + "cs" + as_inclusive(test)), "to count"},
                  {in.replacing(length, "(" + inside + ")"), "for the total"}};
    }
  }
  in.refuse_here("braces group rolls in Roll20 and Foundry, but not here", std::move(rewrites),
                 "max(a,b) and min(a,b) pick one of several rolls, and (3d6)>=10 tests a total");
}

[[noreturn]] void refuse_bare_reroll(const Scanner& in, const Pool& pool) {
  const std::string_view after = in.rest().substr(1);
  const bool subtracts = after.starts_with('-') && pool.offset == 0;
  const std::optional<Condition> condition = subtracts ? std::nullopt : condition_at(after);
  const std::size_t length = condition ? condition->length : 0;
  // With no condition, both tools reroll the lowest face.
  const std::string faces =
      condition ? std::string(after.substr(0, length)) : std::to_string(pool.faces().low);
  in.refuse_here("r rerolls again and again in Roll20, but once in Foundry",
                 {{in.replacing(1 + length, "rr" + as_inclusive(faces)), "to repeat"},
                  {in.replacing(1 + length, "ro" + faces), "for once"}},
                 "here rr repeats, and ro rerolls once");
}

[[noreturn]] void refuse_letter_x(const Scanner& in, const Pool& pool) {
  const std::string_view after = in.rest().substr(1);
  const std::string_view next = trim(after);
  const bool operand_follows =
      !next.empty() && (is_digit(next[0]) || next[0] == '(' || begins_sides(next));
  const bool has_condition = run_of(after, "0123456789<>=") > 0;
  std::vector<Rewrite> rewrites;
  if (has_condition ? names_a_face(after, pool) : !operand_follows)
    rewrites.push_back({in.replacing(after.starts_with('=') ? 2 : 1, "!"), "to explode"});
  if (operand_follows) rewrites.push_back({in.replacing(1, "*"), "to multiply"});
  in.refuse_here("x means different things in different tools", std::move(rewrites),
                 "here ! explodes, and * multiplies");
}

// dF.2 is the usual Fate die. dF.1 has one plus, one minus and four blanks.
[[noreturn]] void refuse_fate_variant(const Scanner& in) {
  const bool is_last = !is_letter(in.peek(2)) && !is_digit(in.peek(2)) && in.peek(2) != '!';
  const std::size_t sides = in.at() - 1;
  std::vector<Rewrite> rewrites;
  if (in.sees(".2") && !is_digit(in.peek(2)))
    rewrites.push_back({in.replacing(2, ""), "for the usual Fate die"});
  if (in.sees(".1") && is_last)
    rewrites.push_back(
        {in.rewritten(sides, in.at() + 2, "6cs6f1"), "for one plus, one minus and four blanks"});
  in.refuse_from(sides, "dF.1 and dF.2 are variants of the Fate die, and only dF is read",
                 std::move(rewrites), beyond_notation("a die with faces of your own"));
}

}  // namespace

void refuse_foreign_operand(const Scanner& in) {
  if (in.sees("@") || in.sees("?{")) {
    in.refuse_here(
        "this stands for a character's attribute or a player's answer, which can't be looked up "
        "here; put its number in its place");
  }
  if (in.sees("{")) {
    refuse_if_variable(in);
    refuse_group(in);
  }
  if (const std::size_t length = bracketed_length(in.rest()); in.sees("[[") && length >= 4) {
    in.refuse_here("[[ ]] is an inline roll in Roll20 and Foundry",
                   {{in.replacing(length, "(" + in.typed(in.at() + 2, in.at() + length - 2) + ")"),
                     "for the same roll"}},
                   "use round brackets");
  }
  if (in.sees("[")) {
    in.refuse_here(
        "square brackets hold only a label, after its term, as in 3d8[cold]; AnyDice's functions "
        "aren't read");
  }
  if (in.at() == 0 && (in.sees("/r ") || in.sees("/roll "))) {
    in.refuse_here("a chat command is no part of an expression",
                   {{in.replacing(in.rest().find(' ') + 1, ""), "for the roll alone"}});
  }
}

void refuse_foreign_sides(const Scanner& in) {
  if (in.sees("{")) refuse_if_variable(in);
  if (in.sees("{") || in.sees("[")) {
    in.refuse_here("these are custom faces, and a die here is numbered from 1; " +
                   beyond_notation("a die with faces of your own"));
  }
  if (in.sees("(")) {
    in.refuse_here("the sides must be a plain number; " +
                   beyond_notation("a rolled number of sides"));
  }
}

void refuse_foreign_modifier(const Scanner& in, std::size_t term, const Pool& pool) {
  if (in.sees("xo"))
    in.refuse_here("xo explodes only once in Foundry; " + beyond_notation("a limit on explosions"));
  if (in.sees("r") && ends_modifier(in.rest().substr(1))) refuse_bare_reroll(in, pool);
  if (in.sees("x") && ends_modifier(in.rest().substr(1))) refuse_letter_x(in, pool);
  if (in.sees(".") && lower_case(in.typed(term, in.at())).ends_with("df")) refuse_fate_variant(in);
}

void refuse_explode_or_compare(const Scanner& in, std::size_t term, const Pool& pool) {
  std::vector<Rewrite> rewrites;
  if (names_a_face(in.rest().substr(1), pool))
    rewrites.push_back({in.replacing(2, "!"), "to explode"});
  rewrites.push_back({in.bracketing(term, in.at()), "to compare"});
  in.refuse_here("!= could explode or compare", std::move(rewrites),
                 "put the dice in brackets to compare");
}

void refuse_face_or_subtraction(const Scanner& in) {
  std::vector<Rewrite> rewrites;
  const std::optional<Condition> condition = lone_condition(in.rest());
  if (condition && condition->values.low == -1)
    rewrites.push_back({in.replacing(0, "<="), "to explode"});
  rewrites.push_back({in.replacing(0, " "), "to subtract"});
  in.refuse_here("this could explode on a face, or subtract", std::move(rewrites),
                 "put a space before the minus sign to subtract");
}

void refuse_count_or_total(const Scanner& in, const Node& term, std::size_t sides) {
  const Rewrite total{in.bracketing(term.begin, term.end), "for the total"};
  const std::string_view advice = "put the dice in brackets to test their total";
  const std::size_t sign = run_of(in.rest(), "<>=!");
  const std::size_t gap = run_of(in.rest().substr(sign), " ");
  const std::string_view target = in.rest().substr(sign + gap);
  const std::optional<Condition> success = lone_condition(target);
  if (term.pool.counts || in.sees("!=") || !success)
    in.refuse_here("this could test each die, or the total", {total}, advice);

  std::size_t length = success->length;
  if (target.substr(length).starts_with('f')) {
    if (const auto failure = condition_at(target.substr(length + 1))) length += 1 + failure->length;
  }
  const std::string counting = as_inclusive(fmt::format(
      "{}cs{}{}", in.typed(sides, term.end), in.rest().substr(0, sign), target.substr(0, length)));
  const std::string label(trim(in.typed(term.end, in.at())));
  in.refuse_here(
      "Roll20 would count the dice that match, and other tools test the total",
      {{in.rewritten(sides, in.at() + sign + gap + length, counting + label), "to count"}, total},
      fmt::format("put cs before the condition to count, or {}", advice));
}

void refuse_double_slash(const Scanner& in) {
  const std::string_view after = trim(in.rest().substr(2));
  if (after.empty() || has_prose(after))
    in.refuse_here("an expression has no comments, only labels such as 3d8[cold]",
                   {without_comment(in)});
  in.refuse_here("// means different things in different tools",
                 {{in.replacing(2, "/"), "to divide and round down"}},
                 "here / divides and rounds down");
}

void refuse_leftover(const Scanner& in, std::size_t operand_end) {
  if (in.sees(")")) in.refuse_here("this bracket was never opened");
  if (in.sees("(")) {
    std::vector<Rewrite> rewrites{{in.replacing(0, "*"), "to multiply"}};
    const std::size_t digits = run_of(in.rest().substr(1), "0123456789");
    if (in.at() > operand_end && digits > 0 && in.peek(digits + 1) == ')')
      rewrites.push_back(
          {in.rewritten(operand_end, in.at() + digits + 2, ""), "if that is only its average"});
    in.refuse_here("expected an operator before this bracket", std::move(rewrites),
                   "a label goes in square brackets");
  }
  if (in.sees("x") && ends_modifier(in.rest().substr(1)))
    in.refuse_here("x is no operator here", {{in.replacing(1, "*"), "to multiply"}},
                   "* multiplies");
  if (in.sees("#") && has_prose(in.rest()))
    in.refuse_here("an expression has no comments, only labels such as 3d8[cold]",
                   {without_comment(in)});
  if (in.sees(".")) in.refuse_here("numbers are whole here; for a fraction, divide, as in 3*1d6/2");
  if (in.sees(",")) {
    in.refuse_here(
        "a comma belongs only in min() and max(); give each expression as its own argument");
  }
  if (run_of(in.rest(), "<>=") > 0 || in.sees("!="))
    in.refuse_here("there can be only one comparison; put the first in brackets");
  if (in.at() > operand_end) {
    in.refuse_here(
        "expected an operator such as +; spaces and [labels] may stand between terms, but not "
        "inside one");
  }
  in.refuse_here(
      fmt::format("can't read {}; after its sides, a term takes ro, rr, min, max, !, !!, !p, kh, "
                  "kl, dh, dl and cs",
                  in_quotes(in.typed(in.at(), in.at() + in.rest().size()))));
}

}  // namespace dicesim::dice
