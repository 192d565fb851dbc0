#include "games/snake/trace.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace dicesim::snake {
namespace {

// Throws are separated by spaces, and the dice of one throw by plus signs.
std::string rolls_text(const Rules& rules, const std::vector<std::int64_t>& faces) {
  std::string text;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    text += (i % static_cast<std::size_t>(rules.dice) == 0 ? " " : "+") + std::to_string(faces[i]);
  }
  return text;
}

std::string landing_text(const Board& board, const Move& move, std::int64_t thrown) {
  if (!move.landing) return "";
  const std::int64_t landing = *move.landing;
  std::string text;
  if (landing < board.size() && move.target > board.size()) {
    text = fmt::format("Passed {} by {}, bouncing back to {}\n", board.size(),
                       move.from + thrown - board.size(), landing);
  }
  if (move.square == landing) return text;
  if (!board.has_jump_from(landing)) {
    return text + fmt::format("Position is divisible by {} going back {} steps to {}\n",
                              board.rules().trap_every.value_or(0), landing - move.square,
                              move.square);
  }
  return text + (move.square > landing
                     ? fmt::format("Ladder from {} up to {}\n", landing, move.square)
                     : fmt::format("Snake from {} down to {}\n", landing, move.square));
}

std::string third_throw_text(const Rules& rules, const Move& move) {
  std::string text =
      fmt::format("Third {} in a row, so the move is not made", rules.extra_move_on.value_or(0));
  if (rules.three_in_a_row == ThreeInARow::undo) {
    text += fmt::format("; the turn is undone, back to {}", move.square);
  } else if (rules.three_in_a_row == ThreeInARow::start) {
    text += "; back to the start";
  }
  return text + "\n";
}

std::string captures_text(const Move& move) {
  std::string text;
  for (std::size_t seat = 0; seat < move.captured.size(); ++seat) {
    if (!move.captured[seat]) continue;
    text += fmt::format("Player {} is captured on {} and goes to {}\n", seat + 1, move.square,
                        move.captured_to);
  }
  return text;
}

std::string events_text(const Board& board, const Move& move, std::int64_t thrown) {
  const Rules& rules = board.rules();
  const std::int64_t entry = rules.enter_on.value_or(0);
  std::string text = landing_text(board, move, thrown) + captures_text(move);
  if (move.kind == Move::Kind::waited) text += fmt::format("Waiting for {} to enter\n", entry);
  if (move.kind == Move::Kind::entered) text += fmt::format("Entered by throwing {}\n", entry);
  if (move.kind == Move::Kind::third_in_a_row) text += third_throw_text(rules, move);
  if (move.square_rule == SquareRule::miss_turn) {
    text += fmt::format("The next turn is missed, for ending on {}\n", move.square);
  } else if (move.square_rule == SquareRule::roll_again) {
    text += fmt::format("Extra move for ending on {}\n", move.square);
  } else if (move.moves_again) {
    text += fmt::format("Extra move for throwing {}\n", rules.extra_move_on.value_or(0));
  }
  return text;
}

}  // namespace

Spectator trace_to(std::ostream& out, const Board& board) {
  return [&out, &board](const Move& move, const std::vector<std::int64_t>& faces) {
    const Rules& rules = board.rules();
    std::string text = fmt::format("Turn: {} ", move.turn);
    if (rules.players > 1) text += fmt::format("Player: {} ", move.seat + 1);
    if (move.kind == Move::Kind::missed) {
      out << text << fmt::format("Missed turn on position: {}\n", move.square);
      return;
    }
    text += "Roll:" + rolls_text(rules, faces);
    if (move.landing != rules.size) {
      text += fmt::format(" Finished {} on position: {}", move.moves_again ? "move" : "turn",
                          move.landing.value_or(move.square));
    }
    text += "\n" + events_text(board, move, std::reduce(faces.begin(), faces.end()));
    if (move.square == rules.size) {
      if (rules.players > 1) text += fmt::format("Player {} wins\n", move.seat + 1);
      text += fmt::format("Game over! in {} round\n", move.turn);
    }
    out << text;
  };
}

std::string classic_line(std::int64_t size, const Summary& summary) {
  return fmt::format("Average of {} games for game plan size {} is {}, min {}, max {}, median {}\n",
                     summary.games, size, std::round(summary.mean * 1e6) / 1e6, summary.min,
                     summary.max, summary.order_statistics.median);
}

}  // namespace dicesim::snake
