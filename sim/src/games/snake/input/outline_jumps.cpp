// Which lists of an outline are the board. Lists that are plainly named as snakes, ladders or jumps
// are read, and then other lists are skipped. A list with any other name is read only if nothing
// else can be meant. Whenever the choice is in doubt, the file is refused.

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "games/snake/input/survey.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

bool is_empty_list(const Node& node) {
  return node.is_list() ? node.items.empty()
                        : one_of(lower_case(node.text), {"none", "null", "nil"});
}

// The kinds that a list's numbers make it hold. Both, if it can't be read.
std::set<Kind> kinds_by_direction(const Node& list) {
  std::set<Kind> kinds;
  try {
    for (const WrittenJump& jump : jumps_in(list)) {
      const double one = read_decimal(jump.one).value_or(Decimal{}).value();
      const double other = read_decimal(jump.other).value_or(Decimal{}).value();
      kinds.insert((one < other) == is_first_end(jump.role) ? Kind::ladder : Kind::snake);
    }
  } catch (const LineError&) {
    return {Kind::snake, Kind::ladder};
  }
  return kinds;
}

[[noreturn]] void refuse_doubtful(const Node& list) {
  throw LineError(list.line, fmt::format("can't tell whether {} is part of the board; name it "
                                         "snakes, ladders or jumps if it is, and remove it if not",
                                         in_quotes(list.name)));
}

class JumpFinder {
 public:
  JumpFinder(const Outline& outline, BoardDraft& draft)
      : outline_(outline), draft_(draft), lists_(survey_outline(outline)) {}

  FoundJumps read() && {
    if (lists_.buried_jump != nullptr) refuse_edit(*lists_.buried_jump);
    read_plainly_named();
    read_loose();
    read_qualified();
    if (draft_.has_jumps()) {
      skip_others();
    } else {
      read_others();
    }
    check_unread();
    return std::move(found_);
  }

 private:
  void take(const Node& list) {
    for (const WrittenJump& jump : jumps_in(list)) draft_.add_jump(jump);
    cover(kind_named(list.name));
    found_.read.insert(&list);
  }

  void cover(Kind kind) {
    if (kind != Kind::ladder) covered_.insert(Kind::snake);
    if (kind != Kind::snake) covered_.insert(Kind::ladder);
  }

  [[nodiscard]] bool is_covered(Kind kind) const {
    return kind == Kind::unknown ? !covered_.empty() : covered_.contains(kind);
  }

  // The outermost are the board. Those further in are for something else, such as an older one.
  void read_plainly_named() {
    int depth = std::numeric_limits<int>::max();
    for (const Candidate& list : lists_.plain) depth = std::min(depth, list.depth);
    for (const Candidate& list : lists_.plain) {
      if (list.depth > depth) continue;
      check_not_repeated(list);
      if (list.node->form == Node::Form::edit && list.node->items[0].form == Node::Form::unknown)
        refuse_edit(*list.node);
      take(*list.node);
    }
    for (const Candidate& list : lists_.plain) {
      if (list.depth == depth) continue;
      if (list.node->form == Node::Form::edit) refuse_edit(*list.node);
      if (!is_covered(list.kind())) {
        throw LineError(list.node->line,
                        "can't tell whether these are part of the board; put the snakes and the "
                        "ladders side by side");
      }
      note_skipped(*list.node, "the board's own are given further out");
    }
  }

  [[noreturn]] static void refuse_edit(const Node& edit) {
    throw LineError(edit.line,
                    "code that may change the board is not run; list the jumps as they end up");
  }

  void check_not_repeated(const Candidate& list) {
    const Node& node = *list.node;
    const Candidate& first = first_of_kind_.try_emplace(list.kind(), list).first->second;
    const Candidate& namesake =
        first_of_name_.try_emplace(lower_case(node.name), list).first->second;
    // Headings may take turns, but an assignment replaces, and a line between may start a new
    // board.
    const bool replaces =
        node.form == Node::Form::bracketed
            ? names_many_jumps(node.name) || node.assigned
            : node.form != Node::Form::edit && namesake.strangers != list.strangers;
    if (first.parent != list.parent) refuse_repeat(node, *first.node);
    if (namesake.node != &node && replaces) refuse_repeat(node, *namesake.node);
  }

  [[noreturn]] static void refuse_repeat(const Node& node, const Node& first) {
    throw LineError(
        node.line,
        fmt::format("{} is given here and on line {}; a file holds one board, so keep one",
                    in_quotes(node.name), first.line));
  }

  void read_loose() {
    const bool all_named = covered_.size() == 2;
    const std::vector<WrittenJump> jumps = jumps_among(lists_.loose);
    for (const WrittenJump& jump : jumps) {
      if (all_named && jump.kind == Kind::unknown && jump.type.empty() && !outline_.is_json) {
        throw LineError(jump.line,
                        "this stands outside the snakes and ladders that the file names; move it "
                        "among them, or remove it");
      }
      draft_.add_jump(jump);
    }
    has_loose_ = !jumps.empty();
    found_.read.insert(lists_.loose.begin(), lists_.loose.end());
  }

  // `JUNGLE_SNAKES` are the snakes, if there are no others.
  void read_qualified() {
    const std::set<Kind> plainly_covered = covered_;
    for (const Candidate& list : lists_.qualified) {
      const Kind kind = list.kind();
      if (kind == Kind::unknown ? !plainly_covered.empty() : plainly_covered.contains(kind)) {
        lists_.others.push_back(list);
        continue;
      }
      if (has_loose_ || is_covered(kind) || is_retired(list.node->name))
        refuse_doubtful(*list.node);
      take(*list.node);
      draft_.note(list.node->line, in_quotes(list.node->name) + " is read as part of the board");
    }
  }

  static bool is_retired(std::string_view name) {
    return std::ranges::any_of(words_of(name), [](const std::string& word) {
      return one_of(word, {"old", "unused", "removed", "disabled", "previous", "backup"});
    });
  }

  void skip_others() {
    for (const Candidate& list : lists_.unread) {
      if (list.node->form == Node::Form::bracketed && is_empty_list(*list.node))
        declared_empty_.insert(list.kind());
    }
    if (lists_.bare_numbers != nullptr && covered_.size() + declared_empty_.size() < 2)
      refuse_doubtful(*lists_.bare_numbers);
    for (const Candidate& list : lists_.others) {
      // It might be the missing kind under another name, or more of the same after a remark.
      const bool may_be_missing = std::ranges::any_of(
          kinds_by_direction(*list.node),
          [&](Kind kind) { return !is_covered(kind) && !declared_empty_.contains(kind); });
      if ((may_be_missing && !outline_.is_json) || list.node->form == Node::Form::loose_section)
        refuse_doubtful(*list.node);
      if (!outline_.is_json)
        note_skipped(*list.node, "the file names its snakes and ladders, and this is neither");
    }
  }

  // One list is the board. So are two, if one only goes up and the other only down.
  void read_others() {
    if (outline_.is_json)
      std::erase_if(lists_.others,
                    [](const Candidate& list) { return !is_settings(list.node->name); });
    if (lists_.others.size() > 1) {
      const std::set<Kind> first = kinds_by_direction(*lists_.others[0].node);
      const std::set<Kind> second = kinds_by_direction(*lists_.others[1].node);
      if (lists_.others.size() > 2 || first.size() != 1 || second.size() != 1 || first == second)
        refuse_doubtful(*lists_.others[1].node);
    }
    for (const Candidate& list : lists_.others) {
      const Node& node = *list.node;
      if (role_named(node.name) == Role::not_square &&
          !one_of(lower_case(node.name), {"moves", "up", "down"}))
        refuse_doubtful(node);
      take(node);
      if (node.line != outline_.title_line && !is_settings(node.name)) {
        draft_.note(node.line,
                    fmt::format("the name {} is unknown, so its pairs are read as from and to",
                                in_quotes(node.name)));
      }
    }
  }

  // A name for jumps whose value isn't a list of them is harmless only beside one that is.
  void check_unread() {
    for (const Candidate& list : lists_.unread) {
      const Node& node = *list.node;
      if (naming_of(node.name) == Naming::plain && is_empty_list(node)) {
        if (node.form != Node::Form::section) found_.read.insert(&node);
        continue;
      }
      const auto namesake = first_of_name_.find(lower_case(node.name));
      if (namesake != first_of_name_.end() && namesake->second.parent == list.parent &&
          node.assigned && namesake->second.node->line < node.line) {
        refuse_repeat(node, *namesake->second.node);
      }
      const bool may_be_jump =
          naming_of(node.name) == Naming::plain &&
          (node.numbers >= 2 || (node.numbers == 1 && !node.assigned && !outline_.is_json &&
                                 !names_many_jumps(node.name)));
      if (may_be_jump || !is_covered(list.kind())) {
        check_legend({node.line, node.name});
        refuse_form(node.place());
      }
    }
  }

  void note_skipped(const Node& list, std::string_view why) {
    draft_.note(list.line, fmt::format("{} is skipped: {}", in_quotes(list.name), why));
    found_.skipped.insert(&list);
  }

  const Outline& outline_;
  BoardDraft& draft_;
  Survey lists_;
  std::map<Kind, Candidate> first_of_kind_;
  std::map<std::string, Candidate> first_of_name_;
  std::set<Kind> covered_;
  std::set<Kind> declared_empty_;
  bool has_loose_ = false;
  FoundJumps found_;
};

}  // namespace

FoundJumps read_outline_jumps(const Outline& outline, BoardDraft& draft) {
  return JumpFinder(outline, draft).read();
}

}  // namespace dicesim::snake
