#include "games/snake/input/draft.hpp"

#include <algorithm>
#include <utility>

#include "games/snake/board.hpp"
#include "games/snake/input/title.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

constexpr std::size_t kMostNotes = 10;

std::int64_t square_from(int line, std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const std::optional<Decimal> number = is_number(text) ? read_decimal(text) : std::nullopt;
  const std::optional<std::uint64_t> whole = number ? number->whole() : std::nullopt;
  if (whole && *whole <= kMaxSize) return static_cast<std::int64_t>(*whole);
  throw LineError(
      line,
      in_quotes(text) + " is not a square: a square is a whole number from 0 to the board's size");
}

}  // namespace

Kind BoardDraft::kind_of(const WrittenJump& written) {
  if (words_of(written.type).empty()) return written.kind;
  Kind kind = kind_named(written.type);
  if (kind == Kind::unknown) kind = kind_named(nearest_name(written.type, {"snake", "ladder"}));
  if (kind != Kind::unknown || only_names_jumps(written.type)) {
    has_known_type_ = true;
  } else if (written.kind == Kind::unknown && !unknown_type_) {
    unknown_type_.emplace(
        written.line,
        in_quotes(written.type) +
            " is neither a snake nor a ladder, as the others are; call it one, or remove it");
  }
  return kind == Kind::unknown ? written.kind : kind;
}

void BoardDraft::add_jump(const WrittenJump& written) {
  const int line = written.line;
  if (written.other.starts_with('+') && !written.one.starts_with('+')) {
    throw LineError(line, in_quotes(written.other) +
                              " looks like a distance; give the square where the jump ends");
  }
  Jump jump{square_from(line, written.one), square_from(line, written.other)};
  Role role = written.role;
  Kind kind = kind_of(written);
  if (!is_first_end(role)) {
    std::swap(jump.from, jump.to);
    role = other_end(role);
  }
  if (role == Role::bottom) {
    if (kind == Kind::unknown) {
      throw LineError(line,
                      "bottom and top don't say which way a jump goes; add a kind column with "
                      "snake or ladder, or use from and to");
    }
    if (jump.from > jump.to) {
      throw LineError(line,
                      fmt::format("the bottom, {}, is above the top, {}", jump.from, jump.to));
    }
    if (kind == Kind::snake) std::swap(jump.from, jump.to);
  } else if (role == Role::head) {
    if (kind == Kind::unknown) kind = Kind::snake;
    if (kind == Kind::ladder && jump.from > jump.to) std::swap(jump.from, jump.to);
  }
  board_.jumps.push_back({jump, line});
  if (kind == Kind::unknown || jump.from == jump.to) return;

  const bool snake = kind == Kind::snake;
  Labels& labels = labels_[snake ? 0 : 1];
  ++labels.all;
  if (snake == (jump.to < jump.from)) return;
  if (labels.contradicted++ == 0) labels.first_contradicted = {jump, line};
  note(line,
       fmt::format("{} to {} is labelled a {}, but is read as a {}, as its numbers say", jump.from,
                   jump.to, snake ? "snake" : "ladder", snake ? "ladder" : "snake"));
}

void BoardDraft::add_rule(int line, const std::string& name, std::string_view value) {
  try {
    if (board_.choices.has(name)) refuse("{} is given twice", name);
    board_.choices.set(name, parse_rule(name, value));
  } catch (const InputError& error) {
    if (!is_later_rule(name)) throw LineError(line, error.what());
    note(line, fmt::format("{}; this one is ignored", error.what()));
  }
}

void BoardDraft::note(int line, std::string_view text) {
  if (board_.notes.size() > kMostNotes) return;
  board_.notes.push_back(fmt::format(
      "line {}: {}", line,
      board_.notes.size() < kMostNotes ? text : "more notes follow from here, and are left out"));
}

void BoardDraft::offer_title(int line) {
  if (board_.title.empty()) board_.title = title_in(line_of(file_, line));
}

void BoardDraft::set_title(Line value) {
  board_.title = printable(trim(as_written(value.text, line_of(file_, value.number))));
}

BoardFile BoardDraft::finish() && {
  if (has_known_type_ && unknown_type_) throw LineError(*unknown_type_);
  for (std::size_t i = 0; i < labels_.size(); ++i) {
    if (2 * labels_[i].contradicted <= labels_[i].all) continue;
    const ListedJump first = labels_[i].first_contradicted;
    throw LineError(
        first.line,
        fmt::format("the board is ambiguous: most {}, such as {} to {}. Write each jump from the "
                    "square where a player lands to the one where they end up",
                    i == 0 ? "snakes climb" : "ladders descend", first.jump.from, first.jump.to));
  }
  return std::move(board_);
}

}  // namespace dicesim::snake
