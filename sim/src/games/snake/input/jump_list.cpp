// The jumps in one list of an outline: pairs, lists of two squares, or objects with named ends.

#include <algorithm>

#include "games/snake/input/outline.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

bool is_bare_scalar(const Node& node) {
  return node.form == Node::Form::scalar && node.name.empty();
}

// `[3, 16]` or `("ladder", 3, 16)`.
bool is_tuple(const Node& node) {
  return node.is_list() && node.numbers == 2 && node.items.size() <= 3 &&
         std::ranges::all_of(node.items, is_bare_scalar);
}

std::vector<Role> roles_of_keys(const Node& object) {
  std::vector<std::string> keys;
  for (const Node& item : object.items)
    keys.push_back(item.form == Node::Form::pair ? "" : item.name);
  return roles_named(keys);
}

bool is_record(const Node& node) {
  const auto is_field = [](const Node& item) {
    return item.form != Node::Form::pair && !item.name.empty();
  };
  return node.is_list() && node.numbers > 0 && std::ranges::all_of(node.items, is_field) &&
         std::ranges::any_of(roles_of_keys(node), is_end);
}

class JumpListReader {
 public:
  void read_list(const Node& list, Kind kind) {
    if (is_record(list)) {
      read_record(list, kind);
    } else if (is_tuple(list) && !list.name.empty() && !names_many_jumps(list.name)) {
      read_tuple(list, kind);  // under a plural name, two numbers could be the heads of two snakes
    } else {
      for (const Node& item : list.items) read_item(item, kind, list.form != Node::Form::bracketed);
    }
  }

  void read_item(const Node& item, Kind kind, bool may_be_list) {
    if (const Kind labelled = kind_named(item.label); labelled != Kind::unknown) kind = labelled;
    const auto is_pair = [](const Node& inner) { return inner.form == Node::Form::pair; };
    if (is_pair(item)) {
      read_pair(item, kind);
    } else if (is_record(item)) {
      read_record(item, kind_named(item.name) == Kind::unknown ? kind : kind_named(item.name));
    } else if (item.name.empty() && is_tuple(item)) {
      read_tuple(item, kind);
    } else if (item.name.empty() && item.is_list() &&
               (may_be_list || (item.numbers > 0 && std::ranges::all_of(item.items, is_pair)))) {
      for (const Node& inner : item.items) read_item(inner, kind, false);
    } else if (!may_be_list || !is_bare_scalar(item) || item.numbers > 0) {
      refuse_item(item);
    }
  }

  std::vector<WrittenJump> finish() && {
    if (named_ != nullptr && has_unnamed_) {
      throw LineError(named_->line,
                      "can't tell whether " + in_quotes(named_->label) +
                          " is a snake or a ladder like the others; remove the name, or the line");
    }
    return std::move(jumps_);
  }

 private:
  [[noreturn]] static void refuse_item(const Node& item) {
    if (is_bare_scalar(item) || item.items.size() != 1 || !is_number(item.items[0].text) ||
        item.form == Node::Form::unknown)
      refuse_form(item.place());
    throw LineError(item.line, "a jump needs a from and a to, and " +
                                   in_quotes(item.items[0].text) + " stands alone");
  }

  void read_pair(const Node& pair, Kind kind) {
    if (pair.own_name && named_ == nullptr) named_ = &pair;
    has_unnamed_ = has_unnamed_ || !pair.own_name;
    if (!pair.own_name && role_named(pair.label) == Role::not_square &&
        kind_named(pair.label) == Kind::unknown) {
      check_legend({pair.line, pair.label});  // `3: 13 steps`
    }
    jumps_.push_back({pair.line, pair.name, pair.text, Role::from, kind, ""});
  }

  void read_tuple(const Node& tuple, Kind kind) {
    std::vector<std::string_view> squares;
    std::string_view type;
    for (const Node& item : tuple.items) {
      if (item.numbers > 0) {
        squares.emplace_back(item.text);
      } else {
        type = item.text;
      }
    }
    if (squares.size() != 2 || (tuple.items.size() == 3 && naming_of(type) != Naming::plain))
      refuse_form(tuple.place());
    jumps_.push_back({tuple.line, squares[0], squares[1], Role::from, kind, type});
  }

  void read_record(const Node& record, Kind kind) {
    const std::vector<Role> roles = roles_of_keys(record);
    std::vector<std::size_t> ends;
    std::string_view type;
    for (std::size_t at = 0; at < roles.size(); ++at) {
      if (is_end(roles[at])) ends.push_back(at);
      if (roles[at] == Role::kind) type = record.items[at].text;
    }
    if (ends.size() != 2 || roles[ends[1]] != other_end(roles[ends[0]])) {
      throw LineError(record.line,
                      "a jump must name one pair of squares: from and to, start and end, head and "
                      "tail, or bottom and top");
    }
    const Node& one = record.items[ends[0]];
    if (kind == Kind::unknown) kind = kind_named(one.name);
    jumps_.push_back({one.line, one.text, record.items[ends[1]].text, roles[ends[0]], kind, type});
  }

  std::vector<WrittenJump> jumps_;
  const Node* named_ = nullptr;
  bool has_unnamed_ = false;
};

}  // namespace

bool holds_jumps(const Node& list) {
  return list.is_list() && std::ranges::any_of(list.items, [](const Node& item) {
           if (item.form == Node::Form::pair) return item.numbers == 2;
           if (is_record(item))
             return item.numbers >= 2 && std::ranges::count_if(roles_of_keys(item), is_end) >= 2;
           return item.name.empty() && (is_tuple(item) || holds_jumps(item));
         });
}

std::vector<WrittenJump> jumps_in(const Node& list) {
  check_legend({list.line, list.name});
  JumpListReader reader;
  reader.read_list(list, kind_named(list.name));
  return std::move(reader).finish();
}

std::vector<WrittenJump> jumps_among(const std::vector<const Node*>& items) {
  JumpListReader reader;
  for (const Node* item : items) reader.read_item(*item, Kind::unknown, true);
  return std::move(reader).finish();
}

}  // namespace dicesim::snake
