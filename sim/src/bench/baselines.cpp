#include "bench/baselines.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <vector>

#include "random/layout.hpp"
#include "simd/config.hpp"
#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/baselines.cpp"
#include <hwy/foreach_target.h>

#include "simd/philox-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dicesim::bench::HWY_NAMESPACE {
namespace {

// Flattening pulls the standard library's code into this instruction set too.
[[gnu::flatten]] double snake_loop(int size, std::uint64_t games) {
  std::mt19937 generator(games);
  std::uniform_int_distribution<int> d6(1, 6);
  std::uint64_t turns = 0;
  for (std::uint64_t game = 0; game < games; ++game) {
    int position = 1;
    while (position < size) {
      ++turns;
      int steps = 0;
      for (int roll = 4; roll == 4; steps += roll) roll = d6(generator);
      if (position + steps > size) continue;
      position += steps;
      if (position < size && position % 13 == 0) position -= 3;
    }
  }
  return static_cast<double>(turns) / static_cast<double>(games);
}

[[gnu::flatten]] double dice_loop(int dice, int sides, int kept, std::uint64_t games) {
  std::mt19937 generator(games);
  std::uniform_int_distribution<int> die(1, sides);
  std::vector<int> faces(static_cast<std::size_t>(dice));
  std::int64_t total = 0;
  for (std::uint64_t game = 0; game < games; ++game) {
    for (int& face : faces) face = die(generator);
    if (kept < dice) std::sort(faces.begin(), faces.end());
    total += std::accumulate(faces.end() - kept, faces.end(), 0);
  }
  return static_cast<double>(total) / static_cast<double>(games);
}

[[gnu::flatten]] double risk_loop(int armies, std::uint64_t games) {
  std::mt19937 generator(games);
  std::uniform_int_distribution<int> d6(1, 6);
  const auto roll = [&](int count) {
    std::array<int, 3> dice{};
    std::generate_n(dice.begin(), count, [&] { return d6(generator); });
    std::ranges::sort(dice, std::greater());
    return dice;
  };
  std::uint64_t wins = 0;
  for (std::uint64_t game = 0; game < games; ++game) {
    int attackers = armies, defenders = armies;
    while (attackers > 0 && defenders > 0) {
      const auto red = roll(std::min(attackers, 3)), white = roll(std::min(defenders, 2));
      for (std::size_t i = 0; red[i] > 0 && white[i] > 0; ++i) {
        --(red[i] > white[i] ? defenders : attackers);
      }
    }
    wins += defenders == 0 ? 1 : 0;
  }
  return static_cast<double>(wins) / static_cast<double>(games);
}

[[gnu::flatten]] double craps_loop(std::uint64_t games) {
  std::mt19937 generator(games);
  std::uniform_int_distribution<int> d6(1, 6);
  std::uint64_t rolls = 0;
  for (std::uint64_t game = 0; game < games; ++game) {
    for (int point = 0;;) {
      const int total = d6(generator) + d6(generator);
      ++rolls;
      if (point == 0) {
        if (total >= 4 && total <= 10 && total != 7) point = total;
      } else if (total == 7) {
        break;
      } else if (total == point) {
        point = 0;
      }
    }
  }
  return static_cast<double>(rolls) / static_cast<double>(games);
}

std::uint32_t philox_loop(std::uint64_t blocks) {
  std::uint32_t mixed = 0;
#if DICESIM_VECTOR_TARGET
  const simd::HWY_NAMESPACE::VectorPhilox generator(blocks, 0);
  simd::HWY_NAMESPACE::BlockTile tile;
  std::array<std::uint16_t, simd::kTile> offsets{};
  std::iota(offsets.begin(), offsets.end(), std::uint16_t{0});
  for (std::uint64_t done = 0; done < blocks; done += simd::kTile) {
    generator.across_games(0, offsets.data(), offsets.size(), low_word(done), tile);
    mixed ^= tile.word[done % 4][done % 7];
  }
#else
  for (std::uint64_t done = 0; done < blocks; ++done)
    mixed ^= philox({low_word(done), 0, 0, 0}, {})[0];
#endif
  return mixed;
}

Yardsticks loops_here() { return {snake_loop, dice_loop, risk_loop, craps_loop, philox_loop}; }

}  // namespace
}  // namespace dicesim::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicesim::bench {

HWY_EXPORT(loops_here);

Yardsticks yardsticks() {
  return simd::for_target(HWY_DISPATCH_TABLE(loops_here), simd::best_target())();
}

}  // namespace dicesim::bench
#endif
