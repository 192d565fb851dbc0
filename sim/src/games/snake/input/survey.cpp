#include "games/snake/input/survey.hpp"

#include <algorithm>
#include <utility>

#include "games/snake/input/title.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

bool holds_named_lists(const Node& node) {
  return std::ranges::any_of(node.items, [](const Node& item) {
    const bool one_jump = !names_many_jumps(item.name) && naming_of(item.name) == Naming::qualified;
    return (item.is_list() && naming_of(item.name) != Naming::unrelated && !one_jump) ||
           holds_named_lists(item);
  });
}

bool holds_rules(const Node& node) {
  return std::ranges::any_of(node.items, [](const Node& item) {
    return !is_end(role_named(item.name)) && rule_named(item.name).has_value();
  });
}

// Whether a list with no name is a jump or a list of them, rather than a map of other things.
bool is_jump_like(const Node& list) {
  std::vector<std::string> keys;
  bool has_pair = false;
  for (const Node& item : list.items) {
    has_pair = has_pair || item.form == Node::Form::pair;
    if (item.form != Node::Form::pair && !item.name.empty())
      keys.push_back(rule_named(item.name) ? "" : item.name);
  }
  return keys.empty() || (!has_pair && std::ranges::any_of(roles_named(keys), is_end));
}

bool is_container(const Node& node) {
  if (!node.is_list() || node.form == Node::Form::edit) return false;
  return holds_named_lists(node) ||
         (node.name.empty() ? !is_jump_like(node) : is_settings(node.name) && holds_rules(node));
}

// `Oak: 3 16` or `stairs = [3, 16, 5, 7]`, but not a date, a colour or `WINDOW = (640, 480)`.
bool may_be_squares(const Node& node) {
  const bool only_numbers = std::ranges::all_of(
      node.items, [](const Node& item) { return item.name.empty() && is_number(item.text); });
  return only_numbers && node.numbers % 2 == 0 && node.numbers >= (node.assigned ? 4 : 2) &&
         !rule_named(node.name) && !sounds_like_title(node.name + " " + node.text) &&
         lower_case(node.name) != "name";
}

class Surveyor {
 public:
  explicit Surveyor(const Outline& outline) : outline_(outline) {}

  Survey run() && {
    visit(outline_.root, {nullptr, &outline_.root, 0, 0}, false);
    return std::move(survey_);
  }

 private:
  void visit(const Node& container, Candidate place, bool in_code) {
    for (const Node& item : container.items) {
      place.node = &item;
      const bool nameless = item.name.empty() || item.form == Node::Form::pair;
      const Naming naming = nameless ? Naming::unrelated : naming_of(item.name);
      const Candidate inside{nullptr, &item, place.depth + 1, 0};
      if (item.form == Node::Form::unknown && naming != Naming::plain) {
        if (!in_code && is_stray(item)) survey_.loose.push_back(&item);
        visit(item, inside, true);
      } else if (is_container(item)) {
        visit(item, nameless ? place : inside, in_code);
      } else if (nameless) {
        sort_nameless(item, in_code);
      } else {
        sort_named(place, naming, in_code);
      }
      if (naming != Naming::plain && item.form != Node::Form::pair) ++place.strangers;
    }
  }

  // A line that isn't understood may be a broken jump, unless it is one of a program's statements.
  [[nodiscard]] bool is_stray(const Node& node) const {
    if (!node.name.empty() || node.text.empty()) return false;
    return !outline_.has_code || is_digit(node.text[0]) ||
           (node.numbers >= 2 && node.items.empty() && node.text.find('=') == std::string::npos);
  }

  void sort_nameless(const Node& node, bool in_code) {
    if (node.numbers == 0) return;
    if (!in_code) {
      survey_.loose.push_back(&node);
    } else if (survey_.buried_jump == nullptr) {
      const auto is_labelled = [](const Node& jump) {
        return jump.numbers == 2 && kind_named(jump.label) != Kind::unknown;
      };
      if (is_labelled(node) || std::ranges::any_of(node.items, is_labelled))
        survey_.buried_jump = &node;
    }
  }

  void sort_named(const Candidate& candidate, Naming naming, bool in_code) {
    const Node& node = *candidate.node;
    if (naming == Naming::plain) {
      (node.is_list() && node.numbers > 0 ? survey_.plain : survey_.unread).push_back(candidate);
    } else if (holds_jumps(node)) {
      (naming == Naming::qualified ? survey_.qualified : survey_.others).push_back(candidate);
    } else if (naming == Naming::qualified && node.is_list() && node.numbers > 0) {
      survey_.unread.push_back(candidate);
    } else if (!in_code && (is_number(node.name) || is_broken_jump(node))) {
      refuse_form(node.place());
    } else if (!in_code && !outline_.is_json && survey_.bare_numbers == nullptr &&
               may_be_squares(node)) {
      survey_.bare_numbers = &node;
    }
  }

  // `to: 16` outside any list, or `Oak: 3 -> x`.
  [[nodiscard]] bool is_broken_jump(const Node& node) const {
    if (outline_.is_json || node.assigned || node.numbers == 0 || rule_named(node.name))
      return false;
    const bool has_arrow =
        node.text.find("->") != std::string::npos || node.text.find("<-") != std::string::npos;
    return is_end(role_named(node.name)) || (has_arrow && !node.is_list());
  }

  const Outline& outline_;
  Survey survey_;
};

}  // namespace

Survey survey_outline(const Outline& outline) { return Surveyor(outline).run(); }

}  // namespace dicesim::snake
