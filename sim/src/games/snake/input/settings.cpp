#include "games/snake/input/settings.hpp"

#include <algorithm>

#include "core/schema.hpp"
#include "games/snake/board.hpp"
#include "games/snake/input/title.hpp"
#include "games/snake/input/vocabulary.hpp"
#include "games/snake/schema.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::snake::input {
namespace {

// A program has its own uses for these, as in `dice = Dice()` and `size = (640, 480)`.
constexpr std::string_view kCommonNames = "size start sides weights dice players rows cols preset";
// A key with one of these words, and a number or a yes or no, may be a rule by another name.
constexpr std::string_view kRuleWords =
    "again bounce capture cells dice die enter exact faces finish goal miss overshoot players roll "
    "rolls sides six sixes size squares start starting throw throws tiles trap traps turn win "
    "winning";
constexpr std::string_view kSizeWords =
    "size squares cells tiles fields spaces goal finish end last win winning";
constexpr std::string_view kSideWords = "width height grid dimension dimensions";
// A number above this is a length in pixels, and no side of a board.
constexpr double kLongestSide = 50;

// As it would be typed after an option. What no rule takes is given as its brackets.
std::string typed_value(const Node& node) {
  if (node.is_scalar()) return node.text;
  std::vector<std::string> values;
  for (const Node& item : node.items)
    values.push_back(item.is_scalar() && item.key.empty() ? item.text : "...");
  if (node.is_code() || std::ranges::count(values, "...") > 0) return "(...)";
  return values.empty() ? "none" : join(values, ",");
}

}  // namespace

bool SettingsReader::read(const Node& node) {
  if (const std::optional<std::string> rule = rule_named(node.key)) {
    const bool is_computed =
        node.is_code() || (node.is_list() && *rule != "weights") || node.text == "none";
    if (is_program_ && is_computed && among(*rule, kCommonNames)) {
      if (node.is_code() && among(*rule, "size rows cols")) board_.size_hint_line = node.line;
      return false;
    }
    try {
      read_rule(*rule, node);
    } catch (const InputError& error) {
      const Diagnostic why = about_a_key(error.diagnostic());
      refuse_at(node.line, why.text, why.advice);
    }
    return true;
  }
  if (!is_title_key(node.key) || !node.is_scalar()) return false;
  const bool is_title = has_word(node.key, "title");
  if (!has_title_key_ && node.text != "none" && (is_title || !board_.lines.contains("title")))
    set_title(board_, node.line, node.text);
  has_title_key_ = has_title_key_ || is_title;
  return true;
}

void SettingsReader::read_rule(const std::string& rule, const Node& node) {
  if (!board_.lines.emplace(rule, node.line).second) refuse("{} is given twice", rule);
  std::string value = typed_value(node);
  if (rule == "rows" || rule == "cols")
    return grid_.set(rule, parse_integer(rule, value, 1, kMaxSize));
  const Rule& declared = *find_rule(declared_rules(), rule);
  const bool is_list = declared.kind == Rule::Kind::list;
  if (lower_case(value) == "false" && (is_list || std::ranges::count(declared.words, "none") > 0))
    value = "none";
  if (is_list && value == "none") return;
  board_.choices.set(rule,
                     parse_rule(rule, node.is_list() && !is_list ? "[" + value + "]" : value));
}

void SettingsReader::check_skipped(const Node& node, bool is_among_rules) {
  note_hint_of_size(node);
  if (words_of(node.key).empty() || node.is_code()) return;
  const std::string value = typed_value(node);
  const std::string meant = misspelt_rule(node.key, value);
  const std::string unknown = "the key " + in_quotes(node.key) + " is unknown";
  if (is_program_) {
    // Its variables are often a letter away from the short names, as `player` and `side` are.
    if (meant.empty() || among(meant, kCommonNames)) return;
  } else if (rule_named(node.key)) {
    refuse_at(node.line, in_quotes(node.key) + " is a rule, but not beside the jumps",
              "move it to the top of the file, or remove it");
  }
  if (!meant.empty()) refuse_at(node.line, unknown, "did you mean " + meant + "?");
  const bool is_setting = is_number(value.substr(0, value.find(','))) || is_yes_or_no(value);
  const bool is_length =
      has_word(node.key, "size") && has_word(node.key, "cell square tile text token piece");
  const bool has_rule_value = among(lower_case(value), "bounce exact stay swap");
  if (is_among_rules || has_rule_value ||
      (is_setting && has_word(node.key, kRuleWords) && !is_length)) {
    refuse_at(node.line, unknown + ", and could be a rule",
              "remove it, or use one of " + listed(board_rule_names(), "and"));
  }
}

// `WIDTH = 12` and `GOAL = 120` are no rules, but they leave no ground for guessing 100 squares.
void SettingsReader::note_hint_of_size(const Node& node) {
  const std::string value = typed_value(node);
  for (const std::string_view part :
       split(value, value.find('x') == std::string::npos ? ',' : 'x')) {
    const double number = is_number(part) ? read_decimal(part).value_or(Decimal{}).value() : 0;
    const bool is_side =
        number > 1 && number <= kLongestSide && number != 10 && has_word(node.key, kSideWords);
    const bool is_size = number > 100 && node.is_scalar() && has_word(node.key, kSizeWords);
    if ((is_side && !has_word(node.key, "line border snake ladder")) || is_size)
      board_.size_hint_line = node.line;
  }
}

void SettingsReader::finish() {
  if (grid_.empty()) return;
  const std::size_t line = board_.lines.at(grid_.begin()->name);
  if (!grid_.has("rows") || !grid_.has("cols")) {
    if (grid_.begin()->value != 10) board_.size_hint_line = line;
    if (!board_.choices.has("size") ||
        board_.choices["size"].integer() % grid_.begin()->value.integer() == 0)
      return;
    refuse_at(line, fmt::format("a size of {} can't have {} {}", board_.choices["size"].integer(),
                                grid_.begin()->value.integer(), grid_.begin()->name));
  }
  const std::int64_t squares = grid_["rows"].integer() * grid_["cols"].integer();
  const std::string grid = fmt::format("{} rows of {} make {} squares", grid_["rows"].integer(),
                                       grid_["cols"].integer(), squares);
  if (squares < 2 || squares > kMaxSize)
    refuse_at(line, fmt::format("{}, and a board has from 2 to {}", grid, with_commas(kMaxSize)));
  if (board_.choices.has("size") && board_.choices["size"] != squares)
    refuse_at(line, fmt::format("{}, but the size is {}", grid, board_.choices["size"].integer()),
              "correct one, or remove it");
  board_.choices.set("size", squares);
}

}  // namespace dicesim::snake::input
