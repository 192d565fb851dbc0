#include "bench/workloads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/crc.hpp>

#include "bench/baselines.hpp"
#include "dicesim/card/card.hpp"
#include "dicesim/catalog.hpp"
#include "dicesim/dice/notation.hpp"
#include "dicesim/script/script.hpp"
#include "games/script/bundled/bundled.hpp"
#include "games/snake/input/board_file.hpp"
#include "games/snake/reference.hpp"
#include "random/layout.hpp"
#include "run/simulate_on.hpp"
#include "run/sweep.hpp"

namespace dicesim::bench {
namespace {

// The plain loops play this many times fewer games, so as to take about as long as a kernel.
constexpr std::uint64_t kPlainSnakeShare = 32;
constexpr std::uint64_t kPlainDiceShare = 16;
constexpr std::uint64_t kPlainCardShare = 4;
constexpr std::uint64_t kPlainScriptShare = 5;

constexpr int kArmourClasses = 30;

PlainLoop plain_sizes(int first, int last, std::uint64_t share = kPlainSnakeShare) {
  const int rows = last - first + 1;
  const auto play = [=](std::uint64_t games) {
    for (int size = first; size <= last; ++size)
      plain_snake(size, games / static_cast<std::uint64_t>(rows));
  };
  return {play, share};
}

PlainLoop plain_pool(int dice, int sides, int kept) {
  return {[=](std::uint64_t games) { plain_dice(dice, sides, kept, games); }, kPlainDiceShare};
}

RunPlan sweep_plan(const Experiment& sweep) { return plan_of(sweep, {}); }

Workload swept(std::string name, std::string summary, std::string_view game,
               std::vector<Axis> rules, std::uint64_t games, PlainLoop plain) {
  const Experiment sweep{
      .game = game_type(game), .rules = std::move(rules), .seed = kSeed, .exact = false};
  const auto make = [sweep] {
    const RunPlan plan = sweep_plan(sweep);
    Games made;
    for (std::size_t row = 0; row < plan.rows; ++row)
      made.push_back(sweep.game->make_game(plan.rules_at(row)));
    return made;
  };
  return {std::move(name), std::move(summary), make, games, std::move(plain), sweep};
}

Workload snake_sweep(std::string name, int last, std::uint64_t games) {
  const std::string sizes = fmt::format("2..{}", last);
  return swept(std::move(name), "The snake game's sweep of sizes " + sizes, "snake",
               {{"size", {sizes}}}, games, plain_sizes(2, last));
}

Workload snake_board(std::string name, std::string summary, const snake::Rules& rules,
                     std::uint64_t games, std::string variant_of = "") {
  const auto size = static_cast<int>(rules.size);
  return {std::move(name),
          std::move(summary),
          [=] { return Games{snake::make_game(rules)}; },
          games,
          plain_sizes(size, size),
          {},
          std::move(variant_of)};
}

Workload snake_size(std::int64_t size, std::uint64_t games) {
  return snake_board(fmt::format("snake-{}", size), fmt::format("The snake game at size {}", size),
                     {.size = size}, games);
}

Workload chutes_race(std::int64_t players) {
  snake::Rules rules = snake::chutes_and_ladders();
  rules.players = players;
  return snake_board(fmt::format("chutes-{}-players", players),
                     fmt::format("Chutes and Ladders for {} players", players), rules, 4'000'000,
                     "chutes");
}

Workload dice_expression(const std::string& text, std::uint64_t games, PlainLoop plain = {}) {
  return {"dice-" + text, "Rolls of " + text, [=] { return Games{dice::make_game(text)}; }, games,
          std::move(plain)};
}

Workload dice_pool(int dice, int sides, int kept, std::uint64_t games) {
  return dice_expression(
      fmt::format("{}d{}{}", dice, sides, kept < dice ? fmt::format("kh{}", kept) : ""), games,
      plain_pool(dice, sides, kept));
}

Workload dice_sweep(const std::string& name, const std::string& pattern, PlainLoop plain = {}) {
  const std::string values = fmt::format("1..{}", kArmourClasses);
  return swept("dice-" + name, fmt::format("A sweep of {} for ac={}", pattern, values), "dice",
               {{"expression", {pattern}}, {"ac", {values}, true}}, 1'000'000, std::move(plain));
}

Workload optimal_card(std::string name, std::string summary, card::Rules rules,
                      std::uint64_t games) {
  return {std::move(name), std::move(summary),
          [=] { return Games{card::make_game(rules, card::optimal_strategy(rules))}; }, games,
          plain_sizes(100, 100, kPlainCardShare)};
}

Workload scripted(const std::string& name, std::uint64_t games,
                  std::function<void(std::uint64_t)> plain_loop) {
  return {"script-" + name,
          "The bundled script " + name,
          [=] { return Games{script::make_game(script::find_bundled_game(name)->source, {})}; },
          games,
          {std::move(plain_loop), kPlainScriptShare}};
}

// The signature is made from these, in this order, so neither they nor their games may change.
std::vector<Workload> signed_workloads() {
  snake::Rules house_rules = snake::chutes_and_ladders();
  house_rules.extra_move_on = 6;
  house_rules.overshoot = snake::Overshoot::bounce;
  const snake::Rules long_board = snake::rules_on_board(
      snake::parse_board(patterned_board_csv(1000), "pattern"), {{"size", 1000}});
  return {
      snake_size(100, 8'000'000),
      snake_sweep("snake-sweep", 50, 1'000'000),
      snake_size(1000, 800'000),
      snake_size(30'000, 24'576),
      snake_size(1'000'000, 768),
      snake_board("chutes", "Chutes and Ladders", snake::chutes_and_ladders(), 8'000'000),
      snake_board("chutes-house-rules", "Chutes and Ladders with a bounce and extra moves",
                  house_rules, 8'000'000),
      snake_board("jumps-1000", "A board of 1000 squares with many jumps", long_board, 400'000),
      dice_pool(2, 6, 2, 20'000'000),
      dice_pool(4, 6, 3, 16'000'000),
      dice_pool(204, 130, 204, 1'000'000),
      optimal_card("card-upper", "The upper section, played optimally", {card::Variant::upper},
                   1'000'000),
      optimal_card("card-yahtzee", "Yahtzee, played optimally", {card::Variant::yahtzee}, 262'144)};
}

std::vector<Workload> make_workloads() {
  std::vector<Workload> all = signed_workloads();
  all.insert(
      all.end(),
      {snake_sweep("snake-sweep-1000", 1000, 3000),
       swept("chutes-sweep", "Chutes and Ladders at sizes 100..120, with each overshoot", "snake",
             {{"board", {"chutes-and-ladders"}},
              {"size", {"100..120"}},
              {"overshoot", {"stay,bounce,win"}}},
             100'000, {}),
       chutes_race(2), chutes_race(4),
       snake_board("chutes-family", "Chutes and Ladders with family rules", family_chutes(1),
                   2'000'000),
       snake_board("chutes-capture", "Those family rules, and 4 players who capture",
                   family_chutes(4), 800'000),
       snake_board("snake-100-loaded", "The snake game at size 100, with a loaded die",
                   {.weights = {123, 200, 200, 200, 177, 100}}, 4'000'000, "snake-100"),
       dice_expression("1d6*1000000", 16'000'000, plain_pool(1, 6, 1)),
       dice_expression("1d6*1000000+1d6", 4'000'000, plain_pool(2, 6, 2)),
       dice_pool(1000, 6, 500, 100'000), dice_pool(1000, 100, 500, 25'000),
       dice_sweep("attack", "1d20+5>={ac}", plain_pool(1, 20, 1)),
       dice_sweep("advantage", "2d20kh1+5>={ac}", plain_pool(2, 20, 1)),
       dice_sweep("damage", "(1d20+5>={ac})*(2d6+3)"),
       scripted("snake", 1'000'000, [](std::uint64_t games) { plain_snake(100, games); }),
       scripted("risk", 500'000, [](std::uint64_t games) { plain_risk(10, games); }),
       scripted("craps", 1'500'000, plain_craps)});
  return all;
}

}  // namespace

snake::Rules family_chutes(std::int64_t players) {
  snake::Rules rules = snake::chutes_and_ladders();
  rules.extra_move_on = 6;
  rules.enter_on = 6;
  rules.three_in_a_row = snake::ThreeInARow::stop;
  rules.miss_turn = {20, 60};
  rules.players = players;
  if (players > 1) rules.capture = snake::Capture::start;
  return rules;
}

std::uint64_t Workload::rows() const { return sweep ? sweep_plan(*sweep).rows : 1; }

Play Workload::prepare() const {
  const Games made = make_games();
  // A strategy or a script's table is made when it is first played.
  simulate(*made.front(), {.games = 1});
  return [made](Executor& executor, std::uint64_t count) {
    std::vector<const Game*> rows;
    for (const std::shared_ptr<const Game>& game : made) rows.push_back(game.get());
    std::uint64_t played = 0;
    for (const Simulation& row : simulate_on(executor, rows, {.games = count, .seed = kSeed}))
      played += row.tally.games();
    return played;
  };
}

const std::vector<Workload>& workloads() {
  static const std::vector<Workload> all = make_workloads();
  return all;
}

const Workload* find_workload(std::string_view name) {
  const auto found = std::ranges::find(workloads(), name, &Workload::name);
  return found == workloads().end() ? nullptr : &*found;
}

std::vector<std::string> workload_names() {
  std::vector<std::string> names;
  for (const Workload& workload : workloads()) names.push_back(workload.name);
  return names;
}

double blocks_per_game() {
  constexpr std::uint64_t kSample = 20'000;
  const snake::Board board({});
  std::uint32_t blocks = 0;
  for (std::uint64_t game = 0; game < kSample; ++game) {
    std::size_t needed = 0;
    snake::SeededDice dice(board, kSeed, game);
    snake::play_game(
        board, dice, snake::kDefaultMaxTurns, game,
        [&](const snake::Move& /*move*/, const auto& faces) { needed += faces.size(); });
    for (std::uint32_t block = 0, drawn = 0; drawn < needed; ++block, ++blocks) {
      for (const std::uint32_t word : philox({low_word(game), 0, block, 0}, {low_word(kSeed), 0})) {
        for (unsigned bit = 0; bit < 32; bit += 8)
          drawn += face_of(word >> bit, 6, 8, reject_below(6)) != 0 ? 1U : 0U;
      }
    }
  }
  return static_cast<double>(blocks) / kSample;
}

std::string signature(const std::string& kernel) {
  boost::crc_32_type checksum;
  for (const Workload& workload : signed_workloads()) {
    for (const auto& game : workload.make_games()) {
      const Tally tally =
          simulate(*game, {.games = workload.games / 256, .seed = kSeed, .kernel = kernel}).tally;
      std::string text = fmt::format("{} {}", tally.min().game, tally.max().game);
      for (const Bin& bin : tally.histogram()) text += fmt::format(" {}:{}", bin.value, bin.count);
      checksum.process_bytes(text.data(), text.size());
    }
  }
  return fmt::format("{:08x}", checksum.checksum());
}

std::string patterned_board_csv(std::int64_t size) {
  std::string text = "from,to\n";
  for (std::int64_t jump = 4; 10 * jump + 50 < size; ++jump) {
    const std::int64_t from = 10 * jump + jump % 7;
    text += fmt::format("{},{}\n", from, jump % 2 == 0 ? from - 31 : from + 37);
  }
  return text;
}

}  // namespace dicesim::bench
