// Finds the board in the tree of a file of any form. The lists with the clearest names are its
// jumps. Rules and the title count at the top, under a name such as "rules", and beside the jumps.
// All that is left is then judged: what could be a jump or a rule is refused, and the rest noted.

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_set>
#include <utility>

#include "games/snake/input/jumps.hpp"
#include "games/snake/input/settings.hpp"
#include "games/snake/input/tree.hpp"
#include "games/snake/input/vocabulary.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::snake::input {
namespace {

constexpr std::string_view kOtherJumpWords =
    "portal portals teleport teleports wormhole wormholes warp warps shortcut shortcuts serpent "
    "serpents stairs tunnels transitions";

// The keys and values that start with a digit.
std::size_t count_numbers(const Node& node) {
  std::size_t count = (!node.key.empty() && is_digit(node.key[0]) ? 1U : 0U) +
                      (node.is_scalar() && !node.text.empty() && is_digit(node.text[0]) ? 1U : 0U);
  for (const Node& item : node.items) count += count_numbers(item);
  return count;
}

bool is_named_list(const Node& node) {
  if (node.is_scalar()) return false;
  if (naming_of(node.text) == Naming::plain && is_jump(node)) return true;  // kaa = Snake(12, 2)
  const auto is_list_inside = [](const Node& item) {
    return item.is_list() && names_many_jumps(item.key);
  };
  return naming_of(node.key) == Naming::plain &&
         (names_many_jumps(node.key) || is_jump(node) || holds_jumps(node)) &&
         std::ranges::none_of(node.items, is_list_inside);
}

class BoardFinder {
 public:
  BoardFinder(const Tree& tree, BoardFile& board)
      : tree_(tree),
        is_program_(tree.source == Tree::Source::program),
        board_(board),
        jumps_(board),
        settings_(board, is_program_) {}

  void find() {
    if (!tree_.root.is_list()) refuse_form(tree_.root.line);
    collect(tree_.root);
    if (named_.empty() && !has_loose_jumps_) choose_among_others();
    check_one_board();
    for (const Found& found : named_) read_list(*found.node);
    has_both_kinds_ =
        has_both_kinds_ || has_loose_jumps_ || (has_kind(Kind::snake) && has_kind(Kind::ladder));
    read_rest(tree_.root);
    check_empty_lists();
    jumps_.finish();
    settings_.finish();
    // A board may have no jumps, but only if it says so, or gives its rules.
    if (!board_.jumps.empty() || (!has_code_ && (!named_.empty() || !board_.choices.empty())))
      return;
    if (tree_.root.items.empty()) refuse_form(0, "the file has no jumps");
    if (tree_.source != Tree::Source::json) refuse_form(tree_.root.items[0].line);
    refuse_at(1, R"(the JSON has no "jumps", "snakes", "chutes" or "ladders")");
  }

 private:
  struct Found {
    const Node* node;
    const Node* parent;
  };

  // A jump at the top of the file, in no list with a name. What has no key there can be nothing
  // else.
  [[nodiscard]] bool is_loose(const Node& item, const Node& parent) const {
    if (&parent != &tree_.root || item.is_code()) return false;
    if (!item.key.empty()) return is_number(item.key);
    const auto sets_something = [](const Node& inner) {
      if (inner.key.empty() || among(lower_case(inner.key), "from to start end")) return false;
      return names_many_jumps(inner.key) || is_settings(inner.key) || rule_named(inner.key);
    };
    return std::ranges::none_of(item.items, sets_something) &&
           (!is_program_ || count_numbers(item) > 0);
  }

  void collect(const Node& parent) {
    for (const Node& item : parent.items) {
      if (item.is_code() && !is_program_) refuse_form(item.line);
      if (is_loose(item, parent)) {
        has_loose_jumps_ = true;
      } else if (is_named_list(item)) {
        if (item.key.empty() && parent.is_code()) refuse_changing_code(item.line);
        named_.push_back({&item, &parent});
      } else if (holds_jumps(item) && !item.key.empty() && !rule_named(item.key) &&
                 std::ranges::none_of(item.items, is_named_list)) {
        others_.push_back({&item, &parent});
      } else if (!item.is_scalar() && !names_something_else(item.key)) {
        collect(item);
      }
    }
  }

  // With no clear names: longer ones such as JUNGLE_SNAKES, or else one list, or one of each way.
  void choose_among_others() {
    const auto is_related = [](const Found& found) {
      return naming_of(found.node->key) != Naming::unrelated;
    };
    const auto is_no_board = [](const Found& found) {
      return names_something_else(found.node->key);
    };
    if (std::ranges::any_of(others_, is_related)) std::erase_if(others_, is_no_board);
    const bool are_related = std::ranges::any_of(others_, is_related);
    if (are_related) std::erase_if(others_, std::not_fn(is_related));
    if (others_.empty() || others_.size() > 2 || std::ranges::any_of(others_, is_no_board)) return;
    if (tree_.source == Tree::Source::json && !are_related && !is_settings(others_[0].node->key))
      return;
    if (others_.size() == 2 &&
        direction_of(*others_[0].node) * direction_of(*others_[1].node) != -1)
      return;
    for (const Found& found : others_) {
      board_.note(found.node->line, "the name " + in_quotes(found.node->key) +
                                        " is unknown, and its pairs are read as jumps");
    }
    named_ = others_;
    has_both_kinds_ = others_.size() == 2 || direction_of(*others_[0].node) == 0;
  }

  // 1 if all of its jumps go up, -1 if all go down, and otherwise 0.
  static int direction_of(const Node& list) {
    BoardFile trial;
    JumpReader(trial).read_list(list);
    const auto up = std::ranges::count_if(
        trial.jumps, [](const ListedJump& listed) { return listed.jump.to > listed.jump.from; });
    return up == std::ssize(trial.jumps) ? 1 : up == 0 ? -1 : 0;
  }

  // Each kind is given once, but for what is added to it in the same place.
  void check_one_board() const {
    std::map<Kind, Found> first_of_kind;
    for (const Found& found : named_) {
      const Node& list = *found.node;
      if (list.items.empty() || naming_of(list.key) == Naming::unrelated) continue;
      const Found& first = first_of_kind.emplace(kind_named(list.key), found).first->second;
      const bool adds = list.form == Node::Form::part || is_jump(list);
      const Found& other = first_of_kind.begin()->second;
      const bool is_again = first.node != &list && (!adds || first.parent != found.parent);
      if (!is_again && other.parent->key == found.parent->key) continue;
      refuse_at(list.line,
                fmt::format("jumps are given here and on line {}, and a file holds one board",
                            (is_again ? first : other).node->line),
                "remove one, or join the two");
    }
  }

  void check_empty_lists() const {
    if (!has_code_ || has_both_kinds_) return;
    for (const Found& found : named_) {
      if (found.node->items.empty() && !has_kind(kind_named(found.node->key)))
        refuse_at(found.node->line, "code may fill this list, and it is not run",
                  "write the jumps out, or remove the list");
    }
  }

  void read_list(const Node& list) {
    jumps_.read_list(list);
    read_.insert(&list);
    const bool is_one_jump = naming_of(list.text) == Naming::plain;
    has_both_kinds_ =
        has_both_kinds_ || (!is_one_jump && naming_of(list.key) != Naming::unrelated &&
                            kind_named(list.key) == Kind::unknown && !list.items.empty());
  }

  [[nodiscard]] bool has_kind(Kind kind) const {
    return std::ranges::any_of(named_, [&](const Found& found) {
      return kind_named(found.node->key) == kind && !found.node->items.empty();
    });
  }

  [[nodiscard]] bool holds_board(const Node& node) const {
    return std::ranges::any_of(node.items, [&](const Node& item) {
      return !item.is_scalar() && (read_.contains(&item) || holds_board(item));
    });
  }

  [[nodiscard]] bool groups_rules(const Node& node) const {
    return node.is_list() && !holds_jumps(node) &&
           (node.key.empty() ? !is_program_ : is_settings(node.key));
  }

  void read_rest(const Node& parent) {
    for (const Node& item : parent.items) {
      if (read_.contains(&item)) continue;
      if (is_loose(item, parent)) {
        jumps_.read_jump(item, Kind::unknown);
      } else if (holds_board(item) || groups_rules(item)) {
        read_rest(item);
      } else if (!settings_.read(item)) {
        check_skipped(item, has_word(parent.key, "rules") && !is_program_);
        note_skipped(item);
      }
    }
  }

  void check_skipped(const Node& node, bool is_among_rules) {
    const bool has_pairs =
        holds_jumps(node) || (is_jump(node) && !node.items.empty() && !node.items[0].key.empty());
    if (names_something_else(node.key) &&
        (has_both_kinds_ || !has_pairs || has_word(node.key, "color colour colors colours")))
      return;
    if (could_be_jumps(node, has_pairs)) {
      const std::string meant = misspelt_list(node.key);
      if (node.key.empty() || is_number(node.key)) refuse_form(node.line);
      if (node.is_list() && is_end(role_named(node.key)))
        refuse_form(node.line, "separate lists of starts and ends are not understood");
      refuse_at(node.line, "can't tell whether " + in_quotes(node.key) + " is part of the board",
                meant.empty() ? "list its jumps under snakes, ladders or jumps, or remove it"
                              : "did you mean " + meant + "?");
    }
    settings_.check_skipped(node, is_among_rules);
    if (has_pairs) return;
    for (const Node& item : node.items) check_skipped(item, false);
  }

  [[nodiscard]] bool could_be_jumps(const Node& node, bool has_pairs) const {
    const Naming naming = naming_of(node.key);
    const bool is_related = naming != Naming::unrelated || has_word(node.key, kOtherJumpWords) ||
                            !misspelt_list(node.key).empty();
    if (has_pairs) return is_related || !has_both_kinds_ || !is_program_;
    if (node.is_code() || node.key.empty()) return false;
    if (node.is_scalar()) {  // `"snakes": "12:2"`, or `head: 12` in no list
      const auto numbers = std::ranges::count(skeleton_of(node.text), '0');
      const bool is_part_of_jump =
          naming == Naming::plain || (is_end(role_named(node.key)) && !rule_named(node.key));
      return (is_related && numbers >= 2) || (!is_program_ && is_part_of_jump && numbers > 0);
    }
    // A list may hold its jumps in a form that isn't known.
    const std::size_t numbers = count_numbers(node);
    if (numbers < 2) return is_related && numbers > 0 && !has_both_kinds_;
    if (!is_program_)
      return is_related ||
             (!has_both_kinds_ && (node.items[0].key.empty() || !node.items[0].is_scalar()));
    const bool is_run_of_pairs = numbers >= 4 && numbers % 2 == 0 && numbers == node.items.size();
    return !has_both_kinds_ && (is_related || is_run_of_pairs);
  }

  void note_skipped(const Node& node) {
    if (!node.key.empty() && !node.is_code()) {
      board_.note(node.line,
                  in_quotes(node.key) + " is skipped: it is no rule, and no list of jumps");
    } else if (node.is_code() && !std::exchange(has_code_, true)) {
      board_.note(node.line, "the code here and below is not run");
    }
  }

  const Tree& tree_;
  bool is_program_;
  BoardFile& board_;
  JumpReader jumps_;
  SettingsReader settings_;
  std::vector<Found> named_;
  std::vector<Found> others_;  // lists of pairs with other names
  std::unordered_set<const Node*> read_;
  bool has_loose_jumps_ = false;
  bool has_both_kinds_ = false;  // if not, another list may be the missing kind
  bool has_code_ = false;
};

}  // namespace

void find_board(const Tree& tree, BoardFile& board) { BoardFinder(tree, board).find(); }

}  // namespace dicesim::snake::input
