#include "games/snake/family/lane_rules.hpp"

namespace dicesim::snake {
namespace {

constexpr std::uint32_t kOwesTurnInByte = 1U << 7U;
constexpr std::uint32_t kOwesTurnInWord = 1U << 30U;

std::uint32_t in_lane(std::int64_t number) { return static_cast<std::uint32_t>(number); }

}  // namespace

LaneRules::LaneRules(const Board& played)
    : board(played),
      fits_bytes(board.size() < kOwesTurnInByte - 1 && highest_throw(board.rules()) <= 0xFF),
      owes_turn(fits_bytes ? kOwesTurnInByte : kOwesTurnInWord),
      waiting(owes_turn - 1),
      sent_to_start(board.rules().enter_on ? waiting : in_lane(board.rules().start)),
      add_throw_on(in_lane(throw_or_never(board.rules().add_throw_on, board.rules()))),
      extra_move_on(in_lane(throw_or_never(board.rules().extra_move_on, board.rules()))),
      enter_on(in_lane(throw_or_never(board.rules().enter_on, board.rules()))) {
  arrivals.reserve(static_cast<std::size_t>(board.size()) + 1);
  for (std::int64_t landing = 0; landing <= board.size(); ++landing) {
    const std::int64_t square = board.destination(landing);
    const SquareRule rule = board.rule_of(square);
    arrivals.push_back(in_lane(square) + (rule == SquareRule::miss_turn ? owes_turn : 0) +
                       (rule == SquareRule::roll_again ? kRollAgain : 0));
  }
}

}  // namespace dicesim::snake
