// Boards read from an outline. Rules and the title count at the top, under a name such as "rules",
// and beside the jumps; the `size` of a window is none of the board's business.

#include <algorithm>
#include <utility>

#include "core/schema.hpp"
#include "games/snake/input/outline.hpp"
#include "games/snake/schema.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

class SettingsReader {
 public:
  SettingsReader(const Outline& outline, const FoundJumps& found, BoardDraft& draft)
      : outline_(outline), found_(found), draft_(draft) {}

  void read(const Node& container) {
    for (const Node& item : container.items) {
      if (found_.read.contains(&item) || found_.skipped.contains(&item)) continue;
      const bool groups_rules =
          item.is_list() &&
          (item.name.empty() ? container.form != Node::Form::unknown : is_settings(item.name));
      if (groups_rules || holds_board(item)) {
        read(item);
      } else if (item.name.empty()) {
        skip_code(item);
      } else if (const std::optional<std::string> rule = rule_named(item.name)) {
        read_rule(*rule, item);
      } else if (!read_title(item)) {
        skip_name(item);
      }
    }
  }

  /// The first thing with numbers that was passed over.
  [[nodiscard]] const Node* first_skipped() const { return first_skipped_; }

 private:
  [[nodiscard]] bool holds_board(const Node& node) const {
    return std::ranges::any_of(node.items, [&](const Node& item) {
      return found_.read.contains(&item) || holds_board(item);
    });
  }

  void read_rule(const std::string& rule, const Node& node) {
    if (rule == "weights" && node.text == "none") return;
    std::vector<std::string> values;
    for (const Node& item : node.items) values.push_back(item.text);
    const bool is_map =
        std::ranges::any_of(node.items, [](const Node& item) { return !item.name.empty(); });
    const bool is_listed = find_rule(declared_rules(), rule)->kind == Rule::Kind::list &&
                           node.is_list() && (!is_map || rule == "weights");
    if (is_listed && values.empty() && rule != "weights") return;
    try {
      draft_.add_rule(node.line, rule, is_listed ? join(values, ",") : node.text);
    } catch (const LineError&) {
      // A program has its own uses for these names, as in `dice = Dice()` and `size = (640, 480)`.
      const bool computed = outline_.has_code || (node.form != Node::Form::scalar && !is_listed);
      if (!(node.assigned || (outline_.has_code && node.is_list())) || is_number(node.text) ||
          !computed)
        throw;
      draft_.note(node.line,
                  in_quotes(node.name) + " is skipped: its value is not one that the rule takes");
    }
  }

  bool read_title(const Node& node) {
    const std::string key = join(words_of(node.name), " ");
    const bool is_title = key == "title" || key == "board title";
    if (!is_title && key != "name" && key != "board name") return false;
    if (node.is_list() || (node.assigned && node.form != Node::Form::scalar)) return false;
    if (!has_title_key_ && node.text != "none") draft_.set_title({node.line, node.text});
    has_title_key_ = has_title_key_ || is_title;
    return true;
  }

  void skip_code(const Node& node) {
    if (node.form != Node::Form::unknown) return;
    if (first_skipped_ == nullptr && node.numbers > 0) first_skipped_ = &node;
    if (!std::exchange(noted_code_, true))
      draft_.note(node.line, "the code here and below is not run");
  }

  void skip_name(const Node& node) {
    if (node.form == Node::Form::section && node.items.empty()) return;
    if (first_skipped_ == nullptr && !node.items.empty()) first_skipped_ = &node;
    if (naming_of(node.name) != Naming::unrelated) {
      draft_.note(node.line,
                  in_quotes(node.name) + " is skipped: it is not written as a list of jumps");
      return;
    }
    std::vector<std::string> known = board_rule_names();
    known.insert(known.end(), {"jumps", "snakes", "chutes", "ladders"});
    const std::string nearest = nearest_name(node.name, known);

    draft_.note(node.line, fmt::format("the {} {} is unknown, and is ignored{}",
                                       node.assigned ? "name" : "key", in_quotes(node.name),
                                       nearest.empty() ? "" : "; did you mean " + nearest + "?"));
  }

  const Outline& outline_;
  const FoundJumps& found_;
  BoardDraft& draft_;
  const Node* first_skipped_ = nullptr;
  bool has_title_key_ = false;
  bool noted_code_ = false;
};

}  // namespace

void read_outline(const Outline& outline, BoardDraft& draft) {
  if (outline.title_line > 0 && !outline.has_code) draft.offer_title(outline.title_line);
  const FoundJumps found = read_outline_jumps(outline, draft);
  SettingsReader settings(outline, found, draft);
  settings.read(outline.root);
  if (draft.has_jumps()) return;

  // A board may have no jumps, but only if nothing was passed over that could have been them.
  const Node* skipped = settings.first_skipped();
  const bool is_empty_json_list = outline.is_json && outline.root.items[0].text == "[]";
  const bool says_so = !found.read.empty() || draft.has_rules() || is_empty_json_list;
  if (says_so && (skipped == nullptr || (outline.is_json && !found.read.empty()))) return;
  if (outline.is_json) {
    throw LineError(skipped == nullptr ? 1 : skipped->line,
                    R"(the JSON has no "jumps", "snakes", "chutes" or "ladders")");
  }
  if (skipped != nullptr) refuse_form(skipped->place());
  if (outline.root.items.empty()) refuse("the file is blank");
  refuse_form(outline.root.items[0].place());
}

}  // namespace dicesim::snake
