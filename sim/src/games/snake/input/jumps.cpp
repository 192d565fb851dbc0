#include "games/snake/input/jumps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/snake/board.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::snake::input {
namespace {

bool is_pair(const Node& node) { return node.is_scalar() && is_number(node.key); }

// `[3, 16]` or `("ladder", 3, 16)`.
bool is_tuple(const Node& node) {
  const auto is_part = [](const Node& item) {
    return item.is_scalar() && item.key.empty() &&
           (is_number(item.text) || naming_of(item.text) == Naming::plain);
  };
  return node.is_list() && node.items.size() <= 3 && std::ranges::all_of(node.items, is_part) &&
         std::ranges::count_if(node.items, is_number, &Node::text) == 2;
}

bool is_object(const Node& node) {
  return node.is_list() && !node.items.empty() &&
         std::ranges::none_of(
             node.items, [](const Node& item) { return item.key.empty() || is_number(item.key); });
}

Columns columns_of(const Node& object) {
  std::vector<std::string> keys;
  for (const Node& item : object.items) keys.push_back(item.key);
  return Columns(std::move(keys));
}

std::int64_t square_in(std::string_view text, std::size_t line) {
  if (text.starts_with('+'))
    refuse_at(line, in_quotes(text) + " looks like a distance",
              "give the square where the jump ends");
  const std::optional<Decimal> number = is_number(text) ? read_decimal(text) : std::nullopt;
  const std::optional<std::uint64_t> whole = number ? number->whole() : std::nullopt;
  if (whole && *whole <= kMaxSize) return static_cast<std::int64_t>(*whole);
  refuse_at(line, in_quotes(text) +
                      " is not a square: a square is a whole number from 0 to the board's size");
}

std::int64_t square_in(const Node& node) {
  if (!node.is_scalar()) refuse_form(node.line);
  return square_in(node.text, node.line);
}

}  // namespace

bool is_jump(const Node& node) {
  if (is_pair(node)) return is_number(node.text);
  if (is_object(node))
    return std::ranges::count_if(node.items, is_number, &Node::text) >= 2 &&
           columns_of(node).ends.size() >= 2;
  return is_tuple(node) || (node.is_list() && node.key.empty() && node.items.size() == 1 &&
                            is_pair(node.items[0]) && is_jump(node.items[0]));
}

bool holds_jumps(const Node& list) {
  return list.is_list() && std::ranges::any_of(list.items, [](const Node& item) {
           return (item.key.empty() || !is_tuple(item)) && is_jump(item);
         });
}

void JumpReader::read_list(const Node& list) {
  if (!list.is_list()) refuse_form(list.line);
  check_legend({list.line, list.key});
  const Kind kind = kind_named(list.key);
  // Under a plural name, two numbers could be the heads of two snakes.
  if (is_jump(list) && (!is_tuple(list) || !names_many_jumps(list.key)))
    return read_jump(list, kind);
  for (const Node& item : list.items) {
    if (!item.key.empty() && is_tuple(item)) refuse_form(item.line);
    read_jump(item, kind);
  }
}

void JumpReader::read_jump(const Node& item, Kind kind) {
  if (is_pair(item))
    return add({{square_in(item.key, item.line), square_in(item)}, item.line}, kind);
  if (!item.is_list() || item.items.empty()) refuse_form(item.line);
  kind = kind_labelled(item.text, kind, item.line);
  if (is_object(item))
    return read_record(item, kind_named(item.key) == Kind::unknown ? kind : kind_named(item.key));
  if (item.key.empty() && std::ranges::all_of(item.items, is_pair)) {
    for (const Node& pair : item.items) read_jump(pair, kind);
    return;
  }
  if (!is_tuple(item)) refuse_form(item.line);
  std::vector<std::int64_t> squares;
  for (const Node& part : item.items) {
    if (is_number(part.text))
      squares.push_back(square_in(part));
    else
      kind = kind_labelled(part.text, kind, part.line);
  }
  add({{squares[0], squares[1]}, item.line}, kind);
}

Kind JumpReader::kind_labelled(std::string_view label, Kind of_list, std::size_t line) {
  if (const Kind kind = kind_named(label); kind != Kind::unknown) return kind;
  if (of_list == Kind::unknown && stray_label_.number == 0 && !words_of(label).empty() &&
      naming_of(label) != Naming::plain)
    stray_label_ = {line, label};
  return of_list;
}

void JumpReader::read_record(const Node& record, Kind kind) {
  if (!columns_ || !std::ranges::equal(columns_->names, record.items, {}, {}, &Node::key)) {
    columns_ = columns_of(record);
    columns_->check_ends(record.line);
  }
  if (columns_->kind) kind = kind_labelled(record.items[*columns_->kind].text, kind, record.line);
  const Node& one = record.items[columns_->ends[0]];
  const Role role = columns_->roles[columns_->ends[0]];
  if (kind == Kind::unknown) kind = kind_named(one.key);
  Jump jump{square_in(one), square_in(record.items[columns_->ends[1]])};
  if (!is_first_end(role)) std::swap(jump.from, jump.to);
  if (role == Role::bottom || role == Role::top) {
    if (kind == Kind::unknown)
      refuse_at(one.line, "bottom and top don't say which way a jump goes",
                "add a kind column with snake or ladder, or use from and to");
    if (jump.from > jump.to)
      refuse_at(one.line, fmt::format("the bottom, {}, is above the top, {}", jump.from, jump.to));
    if (kind == Kind::snake) std::swap(jump.from, jump.to);
  } else if (role == Role::head || role == Role::tail) {
    if (kind == Kind::unknown) kind = Kind::snake;
    if (kind == Kind::ladder && jump.from > jump.to) std::swap(jump.from, jump.to);
  }
  add({jump, one.line}, kind);
}

void JumpReader::add(ListedJump listed, Kind kind) {
  board_.jumps.push_back(listed);
  const auto [from, to] = listed.jump;
  if (kind == Kind::unknown || from == to) return;
  const bool is_snake = kind == Kind::snake;
  Labels& labels = labels_[is_snake ? 0 : 1];
  ++labels.all;
  if (is_snake == (to < from)) return;
  if (labels.contradicted++ == 0) labels.first_contradicted = listed;
  board_.note(listed.line,
              fmt::format("{} to {} is labelled a {}, but is read as a {}, as its numbers say",
                          from, to, is_snake ? "snake" : "ladder", is_snake ? "ladder" : "snake"));
}

void JumpReader::finish() const {
  if (stray_label_.number > 0 && labels_[0].all + labels_[1].all > 0) {
    const std::string meant = misspelt_list(stray_label_.text);
    refuse_at(stray_label_.number,
              in_quotes(stray_label_.text) + " is neither a snake nor a ladder, as the others are",
              meant.empty() ? "call it one, or remove it"
                            : "did you mean " + meant.substr(0, meant.size() - 1) + "?");
  }
  for (std::size_t at = 0; at < labels_.size(); ++at) {
    if (2 * labels_[at].contradicted <= labels_[at].all) continue;
    const ListedJump first = labels_[at].first_contradicted;
    refuse_at(
        first.line,
        fmt::format("the board is ambiguous: most {}, such as {} to {}",
                    at == 0 ? "snakes climb" : "ladders descend", first.jump.from, first.jump.to),
        "write each jump from the square where a player lands to the one where they end up");
  }
}

}  // namespace dicesim::snake::input
