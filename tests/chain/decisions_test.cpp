// The decision solver, through the public header: on games with known answers, and against every
// strategy of small generated games.

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <random>

#include "dicesim/core/process.hpp"
#include "dicesim/documents.hpp"
#include "dicesim/run/simulate.hpp"
#include "support/checks.hpp"

namespace dicesim::testing::choosing {
namespace {

constexpr int kOver = -1;

// A game as a table. It starts at place 0.
struct Board {
  struct Move {
    int to = kOver;
    int amount = 0;
  };
  struct Place {
    char mover = 'd';  // a die, or the side that wants it high ('+') or low ('-')
    std::vector<Move> moves{};
    int seen = -1;  // by default, the place itself
  };
  std::vector<Place> places;

  [[nodiscard]] const Place& at(int place) const { return places[static_cast<std::size_t>(place)]; }
  [[nodiscard]] int seen_at(int place) const {
    return at(place).seen < 0 ? place : 1000 + at(place).seen;
  }
  [[nodiscard]] Next<int> go(Move move) const {
    if (move.to == kOver) return Next<int>::end().add(move.amount);
    const Place& place = at(move.to);
    if (place.mover == 'd')
      return Next<int>::roll(std::ssize(place.moves), move.to).add(move.amount);
    return Next<int>::choose(std::ssize(place.moves), move.to)
        .seeing(seen_at(move.to))
        .minimize(place.mover == '-')
        .add(move.amount);
  }
  [[nodiscard]] Next<int> start() const { return go({0, 0}); }
  [[nodiscard]] Next<int> step(int place, int face) const { return decide(place, face - 1); }
  [[nodiscard]] Next<int> decide(int place, int option) const {
    return go(at(place).moves[static_cast<std::size_t>(option)]);
  }
};

template <class Rules>
std::string refusal_of(const Rules& rules) {
  return refusal([&] { find_best_play(rules); });
}

template <class Seen>
Situation situation_in(const BestPlay& play, const Seen& seen) {
  for (const Situation& situation : play.situations) {
    if (unpack<Seen>(situation.seen) == seen) return situation;
  }
  throw std::logic_error("best play never meets it");
}

// Pig for one player, who wants few turns, or for two, of whom the first wants to win.
struct Pig {
  using State = std::array<int, 4>;  // my score, theirs, my points, my seat
  int goal = 100;
  bool is_duel = false;

  static Next<State> start() { return Next<State>::roll(6, {}); }
  [[nodiscard]] Next<State> pass(State now, int score) const {
    if (is_duel) return Next<State>::roll(6, {now[1], score, 0, 1 - now[3]});
    return Next<State>::roll(6, {score, 0, 0, 0}).add(1);
  }
  [[nodiscard]] Next<State> step(State now, int face) const {
    if (face == 1) return pass(now, now[0]);
    now[2] += face;
    if (now[0] + now[2] >= goal) return Next<State>::end().add(1 - now[3]);
    return Next<State>::choose(2, now).minimize(!is_duel || now[3] == 1);
  }
  [[nodiscard]] Next<State> decide(State now, int option) const {
    return option == 0 ? Next<State>::roll(6, now) : pass(now, now[0] + now[2]);
  }
};

double exact_mean(const Pig& pig, const std::string& strategy, const std::string& opponent) {
  return make_process_game(pig, {.strategy = strategy, .opponent = opponent})
      ->solve(Budget::full)
      .mean.value_or(0);
}

TEST(Decisions, PigHasItsKnownValues) {
  EXPECT_NEAR(find_best_play(Pig{}).mean, 12.545232351955386, 1e-10);
  EXPECT_NEAR(exact_mean({}, "optimal", "optimal"), 12.545232351955386, 1e-10);
  EXPECT_NEAR(exact_mean({}, "random", "optimal"), 21.04369781033581, 1e-10);
  EXPECT_NEAR(exact_mean({30, true}, "optimal", "optimal"), 0.5679147444934852, 1e-11);
  EXPECT_NEAR(exact_mean({30, true}, "optimal", "random"), 0.8641145578635593, 1e-11);
  EXPECT_NEAR(exact_mean({30, true}, "random", "random"), 0.5588977933284949, 1e-11);
  EXPECT_THAT(refusal([] { exact_mean({20}, "optimal", "first"); }), HasSubstr("only one side"));
  EXPECT_THAT(refusal([] { exact_mean({20}, "best", "first"); }), HasSubstr("not 'best'"));
}

TEST(Decisions, BestPlayIsAnOrdinaryGame) {
  const std::unique_ptr<Game> game = make_process_game(Pig{30});
  expect_kernels_match_reference(*game, 5, {0, 2000});
  expect_fits(play(*game, kAutoKernel, 5, {0, 50'000}), game->solve(Budget::full), 1);
}

TEST(Decisions, StrategiesAreRulesOfAnExperiment) {
  const auto type = make_process_type({.name = "pig", .title = "Pig"},
                                      [](const RuleSet& /*rules*/) { return Pig{20}; });
  const Document result =
      run({.game = type, .rules = {{"strategy", {"optimal", "first", "random"}}}, .games = 100});
  ASSERT_EQ(result.rows.size(), 3U);
  EXPECT_LT(*result.rows[0].exact->mean, *result.rows[2].exact->mean);
  EXPECT_NEAR(*result.rows[1].exact->mean, exact_mean({20}, "first", "optimal"), 1e-12);
}

TEST(Decisions, AnOptionsValueCountsWhatCameBefore) {
  // The player has won 10 or 30, and can't tell which.
  const BestPlay play = find_best_play(Board{{{'d', {{1, 10}, {1, 10}, {1, 10}, {2, 30}}},
                                              {'+', {{kOver, 1}, {kOver, 2}}, 0},
                                              {'+', {{kOver, -3}, {kOver, 2}}, 0}}});
  ASSERT_EQ(play.situations.size(), 1U);
  EXPECT_THAT(play.situations[0].values, ::testing::ElementsAre(15, 17));
  EXPECT_EQ(play.situations[0].frequency, 1);
}

TEST(Decisions, ThreadsChangeNoBit) {
  const auto solved_on = [](int threads) {
    const tbb::global_control permission(tbb::global_control::max_allowed_parallelism, 4);
    std::vector<double> figures;
    tbb::task_arena(threads).execute([&] {
      for (const Situation& situation : find_best_play(Pig{30, true}).situations) {
        figures.insert(figures.end(), situation.values.begin(), situation.values.end());
      }
    });
    return figures;
  };
  EXPECT_EQ(solved_on(1), solved_on(4));
}

TEST(Decisions, StopsWhenAsked) {
  const StopToken stop;
  stop.request_stop();
  EXPECT_THROW(find_best_play(Pig{}, {.context = RunContext(stop)}), Stopped);
}

TEST(Decisions, TakesTheFirstOfTiedOptionsUnlessThatNeverEnds) {
  const BestPlay play = find_best_play(
      Board{{{'+', {{kOver, 0}, {1, 0}, {kOver, 5}}}, {'+', {{1, 0}, {kOver, 5}, {0, 0}}}}});
  EXPECT_EQ(play.mean, 5);
  EXPECT_EQ(situation_in(play, 0).best, 1U);
  EXPECT_EQ(situation_in(play, 1).best, 1U);
}

TEST(Decisions, EndsALongCorridorOfTies) {
  Board corridor;
  for (int place = 0; place < 50; ++place) {
    corridor.places.push_back({'+', {{std::max(place - 1, 0), 0}, {place + 1, 0}}});
  }
  corridor.places.push_back({'d', {{kOver, 7}}});
  EXPECT_EQ(make_process_game(corridor)->solve(Budget::full).mean, 7);
}

TEST(Decisions, AnOptionThatMayNeverEndHasNoValue) {
  // The prize lies beside a trap, and beyond the trap is a loop that gains for ever.
  const BestPlay play = find_best_play(Board{{{'+', {{1, 0}, {kOver, 1}}},
                                              {'d', {{3, 100}, {2, 0}}},
                                              {'d', {{2, 0}}},
                                              {'+', {{3, 1}, {kOver, 0}}}}});
  EXPECT_EQ(play.mean, 1);
  EXPECT_TRUE(std::isnan(situation_in(play, 0).values[0]));
}

// The player may try for `needed` sixes in a row as often as they like, or take half the prize.
struct Patience {
  int needed = 0;
  int trying = 0;  // which option that is

  static Next<int> start() { return Next<int>::choose(2, 0); }
  [[nodiscard]] Next<int> decide(int /*sixes*/, int option) const {
    return option == trying ? Next<int>::roll(6, 0) : Next<int>::end().add(1);
  }
  [[nodiscard]] Next<int> step(int sixes, int face) const {
    if (face < 6) return start();
    return sixes + 1 == needed ? Next<int>::end().add(2) : Next<int>::roll(6, sixes + 1);
  }
};

TEST(Decisions, AGainTooSmallToSeeInOneMoveIsFound) {
  for (const int needed : {3, 16, 40}) {
    for (const int trying : {0, 1}) {
      const BestPlay play = find_best_play(Patience{needed, trying});
      EXPECT_NEAR(play.mean, 2, 1e-12) << needed;
      EXPECT_EQ(play.situations.at(0).best, trying) << needed;
    }
  }
}

// One turn of Pig has no last state. If a 1 keeps the points, the best mean has no bound.
struct Turn {
  bool loses_points = true;

  static Next<int> start() { return Next<int>::choose(2, 0); }
  static Next<int> decide(int points, int option) {
    return option == 0 ? Next<int>::roll(6, points) : Next<int>::end().add(points);
  }
  [[nodiscard]] Next<int> step(int points, int face) const {
    if (face == 1 && loses_points) return Next<int>::end();
    return Next<int>::choose(2, points + face);
  }
};

TEST(Decisions, SolvesAGameWhoseStatesHaveNoEnd) {
  const BestPlay play = find_best_play(Turn{});
  EXPECT_NEAR(play.mean, 8.141794893727031, 1e-12);
  EXPECT_EQ(situation_in(play, 20).best, 0U);  // it is a tie
  EXPECT_EQ(situation_in(play, 21).best, 1U);
  EXPECT_EQ(make_process_game(Turn{})->solve(Budget::full).max, 26);
}

TEST(Decisions, SaysWhyAGameHasNoBestPlay) {
  EXPECT_THAT(refusal_of(Board{{{'+', {{kOver, 0}, {0, 1}}}}}), HasSubstr("as high as they like"));
  EXPECT_THAT(refusal_of(Board{{{'-', {{kOver, 0}, {0, -1}}}}}), HasSubstr("as low as they like"));
  EXPECT_THAT(refusal_of(Board{{{'+', {{0, 0}, {0, 1}}}}}), HasSubstr("however it is played"));
  // Whoever moves loses, and either may pass.
  EXPECT_THAT(refusal_of(Board{{{'+', {{1, 0}, {kOver, 0}}}, {'-', {{0, 0}, {kOver, 1}}}}}),
              HasSubstr("neither side will end"));
  EXPECT_THAT(refusal_of(Board{{{'+', {}}}}), HasSubstr("from 1 to 2,147,483,647 options"));
  EXPECT_THAT(refusal_of(Board{{{'d', {{1, 0}, {2, 0}}},
                                {'+', {{kOver, 1}, {kOver, 0}}, 0},
                                {'+', {{kOver, 0}, {kOver, 1}}, 0}}}),
              HasSubstr("would need more than the player sees"));
}

TEST(Decisions, PassingIsHarmlessWhereASideWantsToMove) {
  EXPECT_EQ(find_best_play(Board{{{'+', {{1, 0}, {kOver, 1}}}, {'-', {{0, 0}, {kOver, 0}}}}}).mean,
            1);
  // The maximizer can only dither by itself, and a strategy that does so for ever doesn't count.
  EXPECT_EQ(find_best_play(Board{{{'+', {{0, 0}, {1, 0}}}, {'-', {{0, 1}, {kOver, -4}}}}}).mean,
            -4);
}

TEST(Decisions, FindsAStrategyThatAvoidsWhatItCannotSee) {
  // The first option is as good as the second, but only for a player who sees the die after it.
  const BestPlay play = find_best_play(Board{{{'+', {{1, 0}, {kOver, 1}}},
                                              {'d', {{2, 0}, {3, 0}}},
                                              {'+', {{kOver, 1}, {kOver, 0}}, 0},
                                              {'+', {{kOver, 0}, {kOver, 1}}, 0}}});
  ASSERT_EQ(play.situations.size(), 1U);
  EXPECT_EQ(play.situations[0].best, 1U);
}

// Brute force

using Picks = std::vector<std::size_t>;  // for each place

// By Gaussian elimination, with nothing of chain/. Nothing if the game may not end.
std::optional<double> mean_under(const Board& board, const Picks& picks) {
  const std::size_t count = board.places.size();
  std::vector<std::vector<double>> rows(count, std::vector<double>(count + 1));
  std::vector<std::size_t> reached{0};
  for (std::size_t place = 0; place < count; ++place) rows[place][place] = 1;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const std::size_t place = reached[next];
    std::span<const Board::Move> moves = board.places[place].moves;
    if (board.places[place].mover != 'd') moves = moves.subspan(picks[place], 1);
    for (const Board::Move move : moves) {
      rows[place][count] += move.amount / static_cast<double>(moves.size());
      if (move.to == kOver) continue;
      const auto to = static_cast<std::size_t>(move.to);
      rows[place][to] -= 1 / static_cast<double>(moves.size());
      if (std::ranges::count(reached, to) == 0) reached.push_back(to);
    }
  }
  for (std::size_t pivot = count; pivot-- > 0;) {
    if (rows[pivot][pivot] < 1e-9) return std::nullopt;
    for (std::size_t row = 0; row < pivot; ++row) {
      const double factor = rows[row][pivot] / rows[pivot][pivot];
      for (std::size_t at = 0; at <= count; ++at) rows[row][at] -= factor * rows[pivot][at];
    }
  }
  return rows[0][count] / rows[0][0];
}

// Every way to change one side's picks: all of them, or only those that go by what is seen.
std::vector<Picks> strategies_of(const Board& board, char side, const Picks& base, bool by_sight) {
  std::vector<Picks> all{base};
  for (int place = 0; place < std::ssize(board.places); ++place) {
    if (board.at(place).mover != side) continue;
    int twin = 0;
    while (twin < place && (!by_sight || board.at(twin).mover != side ||
                            board.seen_at(twin) != board.seen_at(place))) {
      ++twin;
    }
    std::vector<Picks> longer;
    for (Picks& picks : all) {
      for (std::size_t option = 0; option < board.at(place).moves.size(); ++option) {
        if (twin < place && option != picks[static_cast<std::size_t>(twin)]) continue;
        picks[static_cast<std::size_t>(place)] = option;
        longer.push_back(picks);
      }
    }
    all = std::move(longer);
  }
  return all;
}

// The best that one side can do against the rest of `base`, of the ways that end the game.
std::optional<double> best_reply(const Board& board, char side, const Picks& base, bool by_sight) {
  std::optional<double> best;
  for (const Picks& picks : strategies_of(board, side, base, by_sight)) {
    const std::optional<double> mean = mean_under(board, picks);
    if (mean && (!best || (side == '+' ? *mean > *best : *mean < *best))) best = mean;
  }
  return best;
}

struct Recipe {
  std::string movers;
  int least_amount = 0, most_amount = 0;  // of a move that doesn't end the game
  bool hides = false;
  bool dice_always_may_end = false;  // then each choice leads to a die, so every game ends
};

Board random_board(const Recipe& recipe, std::uint64_t seed) {
  std::mt19937_64 bits(seed);
  const auto between = [&](int low, int high) {
    return low + static_cast<int>(bits() % static_cast<std::uint64_t>(high - low + 1));
  };
  const int count = between(2, 8);
  Board board{std::vector<Board::Place>(static_cast<std::size_t>(count))};
  for (Board::Place& place : board.places) {
    place.mover = recipe.movers[bits() % recipe.movers.size()];
    if (recipe.hides) place.seen = between(0, 1);
    place.moves.resize(static_cast<std::size_t>(recipe.hides ? 2 + place.seen : between(1, 3)));
  }
  for (int at = 0; at < count; ++at) {
    Board::Place& place = board.places[static_cast<std::size_t>(at)];
    for (Board::Move& move : place.moves) {
      move.to = std::max(kOver, between(-2, count - 1));
      const bool may_loop =
          place.mover != 'd' && move.to != kOver && move.to <= at && board.at(move.to).mover != 'd';
      if (recipe.dice_always_may_end && may_loop) move.to = kOver;
      move.amount = move.to == kOver     ? between(-1, 1)
                    : between(0, 2) == 0 ? between(recipe.least_amount, recipe.most_amount)
                                         : 0;
    }
    if (recipe.dice_always_may_end && place.mover == 'd') place.moves[0].to = kOver;
  }
  return board;
}

// Its mean, after checking that its strategy is worth that when it is played.
std::optional<double> solved_mean(const Board& board, std::string& why_not) {
  BestPlay play;
  why_not = refusal([&] { play = find_best_play(board); });
  if (why_not != "accepted") return std::nullopt;
  Picks picks(board.places.size());
  for (int place = 0; place < std::ssize(board.places); ++place) {
    for (const Situation& situation : play.situations) {
      if (unpack<int>(situation.seen) == board.seen_at(place) &&
          board.at(place).mover == (situation.minimize ? '-' : '+')) {
        picks[static_cast<std::size_t>(place)] = situation.best;
      }
    }
  }
  EXPECT_NEAR(mean_under(board, picks).value_or(1e9), play.mean, 1e-9);
  return play.mean;
}

void expect_same(std::optional<double> found, std::optional<double> expected) {
  EXPECT_NEAR(found.value_or(1e9), expected.value_or(1e9), 1e-9);
}

std::uint64_t boards() {
  const char* asked = std::getenv("DICESIM_BOARDS");  // NOLINT(concurrency-mt-unsafe)
  return asked != nullptr ? std::stoull(asked) : 300;
}

TEST(Decisions, OneSideDoesAsWellAsAnyStrategyThatEnds) {
  std::map<bool, int> solved;
  for (std::uint64_t seed = 0; seed < boards(); ++seed) {
    SCOPED_TRACE(seed);
    const char side = seed % 2 == 0 ? '+' : '-';
    const Board board =
        random_board(side == '+' ? Recipe{"d++", -2, 0} : Recipe{"d--", 0, 2}, seed);
    std::string why_not;
    const std::optional<double> mean = solved_mean(board, why_not);
    expect_same(mean, best_reply(board, side, Picks(board.places.size()), false));
    ++solved[mean.has_value()];
  }
  EXPECT_GT(solved[true], 200);
  EXPECT_GT(solved[false], 5);
}

// The best mean of games that are made to end after so many moves, by the best ending strategy.
double best_within(const Board& board, int moves) {
  const double never = -std::numeric_limits<double>::infinity();
  std::vector<double> values;
  for (std::size_t place = 0; place < board.places.size(); ++place) {
    Board from_here = board;
    for (Board::Place& other : from_here.places) {
      for (Board::Move& move : other.moves) move.to += move.to == kOver ? 0 : 1;
    }
    from_here.places.insert(from_here.places.begin(), {'d', {{static_cast<int>(place) + 1, 0}}});
    values.push_back(
        best_reply(from_here, '+', Picks(from_here.places.size()), false).value_or(never));
  }
  for (int move = 0; move < moves; ++move) {
    for (std::size_t place = 0; place < values.size(); ++place) {
      double sum = 0, best = never;
      for (const auto [to, amount] : board.places[place].moves) {
        const double value = amount + (to == kOver ? 0 : values[static_cast<std::size_t>(to)]);
        sum += value / static_cast<double>(board.places[place].moves.size());
        best = std::max(best, value);
      }
      values[place] = board.places[place].mover == 'd' ? sum : best;
    }
  }
  return values[0];
}

TEST(Decisions, AMeanHasNoBoundJustWhenLongerGamesGainMore) {
  int unbounded = 0;
  for (std::uint64_t seed = 0; seed < boards() / 2; ++seed) {
    SCOPED_TRACE(seed);
    const Board board = random_board({"d++", -2, 2}, seed);
    const std::optional<double> best = best_reply(board, '+', Picks(board.places.size()), false);
    std::string why_not;
    const std::optional<double> mean = solved_mean(board, why_not);
    if (best && best_within(board, 300) > *best + 1e-6) {
      EXPECT_THAT(why_not, HasSubstr("no bound"));
      ++unbounded;
    } else {
      expect_same(mean, best);
    }
  }
  EXPECT_GT(unbounded, 5);
}

TEST(Decisions, RefusesJustWhenNoStrategyBySightIsAsGood) {
  int refused = 0;
  for (std::uint64_t seed = 0; seed < 2 * boards(); ++seed) {
    SCOPED_TRACE(seed);
    const Board board = random_board({"d++", -1, 0, true}, seed);
    const Picks none(board.places.size());
    const std::optional<double> peeking = best_reply(board, '+', none, false);
    const std::optional<double> fair = best_reply(board, '+', none, true);
    std::string why_not;
    const std::optional<double> mean = solved_mean(board, why_not);
    if (peeking && (!fair || *fair < *peeking - 1e-9)) {
      EXPECT_THAT(why_not, HasSubstr("would need more"));
      ++refused;
    } else {
      expect_same(mean, peeking);
    }
  }
  EXPECT_GT(refused, 25);
}

// The most that the maximizer can make sure of.
std::optional<double> maximin(const Board& board, bool by_sight) {
  std::optional<double> best;
  for (const Picks& picks : strategies_of(board, '+', Picks(board.places.size()), by_sight)) {
    best = std::max(best, best_reply(board, '-', picks, false));
  }
  return best;
}

TEST(Decisions, TwoSidesMeetAtTheMaximin) {
  for (std::uint64_t seed = 0; seed < boards(); ++seed) {
    SCOPED_TRACE(seed);
    const bool hides = seed % 2 == 0;
    const Board board = random_board({"d+-", -2, 2, hides, true}, seed);
    std::string why_not;
    const std::optional<double> mean = solved_mean(board, why_not);
    if (!mean && hides) continue;
    expect_same(mean, maximin(board, false));
    expect_same(mean, maximin(board, true));
  }
}

// With loops that a side can keep to, a value must be that of some pair of strategies which end the
// game, and of which neither can do better by another that does.
TEST(Decisions, TwoSidesWithLoopsAreInEquilibrium) {
  std::map<bool, int> solved;
  for (std::uint64_t seed = 0; seed < boards(); ++seed) {
    SCOPED_TRACE(seed);
    const int most = static_cast<int>(seed % 2);
    const Board board = random_board({"d++--", -most, most}, seed);
    std::string why_not;
    const std::optional<double> mean = solved_mean(board, why_not);
    ++solved[mean.has_value()];
    if (most == 0) {
      EXPECT_THAT(why_not, Not(HasSubstr("no bound")));
    }
    bool is_matched = !mean;
    for (const Picks& high : strategies_of(board, '+', Picks(board.places.size()), false)) {
      if (is_matched ||
          std::abs(best_reply(board, '-', high, false).value_or(1e9) - *mean) > 1e-9) {
        continue;
      }
      for (const Picks& both : strategies_of(board, '-', high, false)) {
        is_matched |= std::abs(mean_under(board, both).value_or(1e9) - *mean) < 1e-9 &&
                      best_reply(board, '+', both, false) < *mean + 1e-9;
      }
    }
    EXPECT_TRUE(is_matched);
  }
  EXPECT_GT(solved[true], 200);
  EXPECT_GT(solved[false], 10);
}

}  // namespace
}  // namespace dicesim::testing::choosing
