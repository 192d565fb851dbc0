#include "dicesim/measure/workloads.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>

#include "dicesim/card/card.hpp"
#include "dicesim/dice/notation.hpp"
#include "dicesim/measure/baselines.hpp"
#include "dicesim/random/layout.hpp"
#include "dicesim/run/simulate.hpp"
#include "dicesim/snake/input/board_file.hpp"
#include "dicesim/snake/reference.hpp"

namespace dicesim::measure {
namespace {

std::function<std::uint64_t()> plain_sizes(int first, int last, std::uint64_t games) {
  return [=] {
    for (int size = first; size <= last; ++size) plain_snake(size, games);
    return games * static_cast<std::uint64_t>(last - first + 1);
  };
}

Workload snake_sizes(std::string name, int first, int last, std::uint64_t games) {
  const auto make = [=] {
    Games made;
    for (int size = first; size <= last; ++size) made.push_back(snake::make_game({.size = size}));
    return made;
  };
  return {std::move(name), make, games, plain_sizes(first, last, games / 32)};
}

Workload snake_board(std::string name, const snake::Rules& rules, std::uint64_t games) {
  const auto size = static_cast<int>(rules.size);
  return {std::move(name), [=] { return Games{snake::make_game(rules)}; }, games,
          plain_sizes(size, size, games / 32)};
}

Workload dice_pool(int dice, int sides, int kept, std::uint64_t games) {
  const std::string text =
      fmt::format("{}d{}{}", dice, sides, kept < dice ? fmt::format("kh{}", kept) : "");
  const auto plain_loop = [=] {
    plain_dice(dice, sides, kept, games / 16);
    return games / 16;
  };
  return {"dice-" + text, [=] { return Games{dice::make_game(text)}; }, games, plain_loop};
}

Workload optimal_card(std::string name, card::Rules rules, std::uint64_t games) {
  return {std::move(name),
          [=] { return Games{card::make_game(rules, card::optimal_strategy(rules))}; }, games,
          plain_sizes(100, 100, 200'000)};
}

std::vector<Workload> make_workloads() {
  snake::Rules house_rules = snake::chutes_and_ladders();
  house_rules.extra_move_on = 6;
  house_rules.overshoot = snake::Overshoot::bounce;
  const snake::Rules long_board = snake::rules_on_board(
      snake::parse_board(patterned_board_csv(1000), "pattern"), {{"size", 1000}});
  return {snake_sizes("snake-100", 100, 100, 8'000'000),
          snake_sizes("snake-sweep", 2, 50, 1'000'000),
          snake_sizes("snake-1000", 1000, 1000, 800'000),
          snake_sizes("snake-30000", 30'000, 30'000, 24'576),
          snake_sizes("snake-1000000", 1'000'000, 1'000'000, 768),
          snake_board("chutes", snake::chutes_and_ladders(), 8'000'000),
          snake_board("chutes-house-rules", house_rules, 8'000'000),
          snake_board("jumps-1000", long_board, 400'000),
          dice_pool(2, 6, 2, 20'000'000),
          dice_pool(4, 6, 3, 16'000'000),
          dice_pool(204, 130, 204, 1'000'000),
          optimal_card("card-upper", {card::Variant::upper}, 1'000'000),
          optimal_card("card-yahtzee", {card::Variant::yahtzee}, 262'144)};
}

}  // namespace

const std::vector<Workload>& workloads() {
  static const std::vector<Workload> all = make_workloads();
  return all;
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
  for (const Workload& workload : workloads()) {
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

}  // namespace dicesim::measure
