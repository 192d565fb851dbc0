#include "chain/decisions/players.hpp"

#include <bit>
#include <utility>

#include "chain/explorer.hpp"
#include "chain/random_games.hpp"

namespace dicesim::chain {
namespace {

/// Some hundredths of a second, for the search and for the random games.
constexpr double kSideSearchSteps = 3e7;
constexpr std::size_t kLongestGameSearched = 600;
/// More choices than this without a die are taken for a loop.
constexpr int kMostChoicesInARow = 1'000'000;

template <class Number>
void append_number(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

template <class Number>
Number take_last_number(StateView& bytes) {
  const auto number = unpack<Number>(bytes.substr(bytes.size() - sizeof(Number)));
  bytes.remove_suffix(sizeof(Number));
  return number;
}

void fail_step(Step& step, Step::Kind kind, Message text) {
  step.reset(step.amounts.size());
  step.kind = kind;
  step.problem.text = std::move(text);
}

}  // namespace

SituationKey SituationKey::from_bytes(StateView bytes) {
  const auto last = take_last_number<std::uint64_t>(bytes);
  return {bytes, last / 2, last % 2 != 0};
}

void SituationKey::finish(std::string& bytes) const {
  append_number<std::uint64_t>(bytes, 2 * options + (minimize ? 1 : 0));
}

Message beyond_the_strategy() {
  return "the game has come to a situation so rare that best play wasn't worked out for it";
}

void ChoicesAsDice::start(Step& step) {
  step.amounts.assign(game_.results(), 0);
  game_.start(step);
  translate(step);
}

void ChoicesAsDice::take(StateView state, std::uint64_t face, Step& step) {
  step.amounts.assign(game_.results(), 0);
  game_.take(parts_of(state).state, face, step);
  translate(step);
}

ChoicesAsDice::Parts ChoicesAsDice::parts_of(StateView state) {
  const auto size = take_last_number<std::uint32_t>(state);
  return {state.substr(0, size), state.substr(size)};
}

void ChoicesAsDice::translate(Step& step) {
  const double reward = step.has_failed() ? 0
                        : goal_           ? goal_(step)
                                          : static_cast<double>(step.amounts[0]);
  step.amounts.assign(1, std::bit_cast<std::int64_t>(reward));
  if (step.kind == Step::Kind::fault && !fault_) fault_ = step.problem;
  const auto size = static_cast<std::uint32_t>(step.state.size());
  if (step.kind == Step::Kind::choice) {
    (step.minimize ? met_low_ : met_high_) = true;
    step.kind = Step::Kind::roll;
    step.state += step.seen;
    SituationKey::of(step).finish(step.state);
  }
  if (step.kind == Step::Kind::roll) append_number(step.state, size);
}

bool has_two_sides(Process& game, const RunContext& context) {
  ChoicesAsDice dice(game);
  const auto has_both = [&] { return dice.met_side(false) && dice.met_side(true); };
  WorkBudget searching(kSideSearchSteps, context);
  Explorer explorer(dice, searching);
  explorer.deepen();
  RandomGames games(dice, kLongestGameSearched);
  while (explorer.has_unexplored_states() && !has_both() && games.spent() < kSideSearchSteps) {
    context.throw_if_stopped();
    games.next();
  }
  return has_both();
}

void PlayedProcess::start(Step& step) {
  game_->start(step);
  make_choices(step);
}

void PlayedProcess::take(StateView state, std::uint64_t face, Step& step) {
  game_->take(state, face, step);
  make_choices(step);
}

void PlayedProcess::make_choices(Step& step) {
  for (int made = 0; step.kind == Step::Kind::choice; ++made) {
    const Player& player = step.minimize ? minimizer_ : maximizer_;
    if (player.kind == Player::Kind::random) {
      step.kind = Step::Kind::roll;
    } else if (player.kind == Player::Kind::first && made == kMostChoicesInARow) {
      fail_step(step, Step::Kind::fault,
                "the game can go on for ever: it has made 1,000,000 choices without a die");
    } else if (player.kind == Player::Kind::first) {
      take_option(step, 0);
    } else if (player.strategy) {
      SituationKey::of(step).finish(key_ = step.seen);
      const std::optional<std::uint32_t> option = player.strategy->option_for(key_);
      option ? take_option(step, *option)
             : fail_step(step, Step::Kind::limit, beyond_the_strategy());
    } else {
      return;
    }
  }
}

// The step then stands for both of its parts.
void PlayedProcess::take_option(Step& step, std::uint64_t option) {
  std::swap(choice_, step);
  step.reset(results());
  game_->take(choice_.state, option + 1, step);
  for (std::size_t at = 0; at < step.amounts.size(); ++at) {
    if (__builtin_add_overflow(step.amounts[at], choice_.amounts[at], &step.amounts[at])) {
      fail_step(step, Step::Kind::limit, "a result passes 64 bits");
      break;
    }
  }
  step.same_up_to = choice_.same_up_to;
  step.work += choice_.work + 1;
}

}  // namespace dicesim::chain
