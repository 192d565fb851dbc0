// The birthday estimate: if states from different games are drawn from about N equally likely ones,
// about one pair in N is a match. Games share their openings, and often their endings, however many
// states lie between, so each quarter of a game has its own estimate.

#include "chain/vastness.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>
#include <span>

#include "chain/explorer.hpp"
#include "chain/random_games.hpp"
#include "chain/state_set.hpp"

namespace dicesim::chain {
namespace {

constexpr std::size_t kParts = 4;
/// A longer game is cut short, so that there are many games to compare.
constexpr std::size_t kLongestSample = 600;
constexpr double kMostSampleSteps = 6e7;
/// An early verdict allows for this many more meetings of two games, or fewer, than were seen.
constexpr double kDoubtfulMeetings = 4;
/// A wide die may be rolled in only a few of the states.
constexpr std::uint64_t kMostWaysPriced = 8;

class Sample {
 public:
  void note(StateView state) { path_.push_back(states_.insert(state).first); }

  void end_game() {
    if (path_.empty()) return;
    games_through_.resize(states_.size());
    for (std::size_t which = 0; which < kParts; ++which) {
      // A short game is stretched.
      const std::size_t first = which * path_.size() / kParts;
      const std::size_t end = std::max((which + 1) * path_.size() / kParts, first + 1);
      const std::span<const std::uint32_t> met = std::span(path_).subspan(first, end - first);
      std::vector<std::uint32_t> distinct(met.begin(), met.end());
      std::ranges::sort(distinct);
      distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
      Part& part = parts_[which];
      for (const std::uint32_t state : distinct) {
        std::array<std::uint32_t, kParts>& games = games_through_[state];
        part.matches += games[which]++;
        for (std::size_t other = 0; other < kParts; ++other) {
          if (other != which && games[other] > 0)
            part.shares_states = parts_[other].shares_states = true;
        }
      }
      part.pairs += part.states * static_cast<double>(distinct.size());
      part.states += static_cast<double>(distinct.size());
    }
    path_.clear();
  }

  /// Had each part had so many more matches. Parts may share their states, so only those that seem
  /// to have none in common with any other are added up.
  [[nodiscard]] double estimate(double more_matches) const {
    double largest = 0, unmatched = 0;
    for (const Part& part : parts_) {
      if (part.states == 0) continue;
      if (part.matches + more_matches <= 0) return HUGE_VAL;
      const double states = part.pairs / (part.matches + more_matches);
      largest = std::max(largest, states);
      if (!part.shares_states) unmatched += states;
    }
    return std::max(largest, unmatched);
  }

 private:
  struct Part {
    double states = 0, pairs = 0, matches = 0;
    bool shares_states = false;
  };

  StateSet states_;
  std::vector<std::array<std::uint32_t, kParts>> games_through_;  // for each state
  std::vector<std::uint32_t> path_;
  std::array<Part, kParts> parts_{};
};

// Two games that meet go on matching: for a few dice, or to their end if little but their opening
// sets their states. This starts pairs of games from one state, at ever longer gaps, and counts.
double matches_in_a_meeting(Process& process, double most_steps) {
  RandomGames game(process, kLongestSample);
  double matches = 0, weights = 1, spent = 0;
  game.next();
  for (std::size_t dice = 0; !game.is_over() && spent + game.spent() < most_steps;
       ++dice, game.next()) {
    if (!std::has_single_bit(dice)) continue;
    StateSet met;
    for (const bool is_second : {false, true}) {
      RandomGames twin = game.fork(kLongestSample / kParts);
      while (!twin.is_over() && spent + twin.spent() < most_steps) {
        const Step& step = twin.next();
        if (step.kind == Step::Kind::roll && !met.insert(step.state).second && is_second)
          matches += static_cast<double>(dice);
      }
      spent += twin.spent();
    }
    weights += static_cast<double>(dice);
  }
  return 1 + matches / weights;
}

}  // namespace

bool looks_vast(Process& process, double steps, WorkBudget& budget, double least_price_of_state) {
  const double allowed = std::min(kMostSampleSteps, budget.left() / 4);
  RandomGames games(process, kLongestSample);
  Sample sample;
  double states = 1, prices = 0;
  const auto is_too_much = [&](double more_matches) {
    return sample.estimate(more_matches) * std::max(least_price_of_state, prices / states) > steps;
  };
  std::optional<double> meeting;  // worked out only if it could matter
  while (games.spent() < allowed) {
    budget.context().throw_if_stopped();
    do {
      const Step& step = games.next();
      prices += price_of(step) * static_cast<double>(std::min(games.ways(), kMostWaysPriced));
      ++states;
      if (step.kind == Step::Kind::roll) sample.note(step.state);
    } while (!games.is_over() && games.spent() < allowed);
    sample.end_game();
    if (!is_too_much(-kDoubtfulMeetings)) break;
    if (!is_too_much(kDoubtfulMeetings)) continue;
    if (!meeting) meeting = matches_in_a_meeting(process, allowed);
    if (is_too_much(kDoubtfulMeetings * *meeting)) break;
  }
  budget.spend(std::min(games.spent(), allowed));
  return is_too_much(1);
}

}  // namespace dicesim::chain
