#include "support/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>

#include "core/shell_spelling.hpp"
#include "dicesim/core/error.hpp"
#include "simd/kernels.hpp"

namespace dicesim::testing {

std::string data_path(const std::string& name) { return DICESIM_SOURCE_DIR "/tests/data/" + name; }

std::string refusal(const std::function<void()>& job) {
  try {
    job();
  } catch (const InputError& error) {
    return ShellSpelling()(error.diagnostic());
  }
  return "accepted";
}

std::vector<std::string> all_kernels() {
  std::vector<std::string> kernels = simd::kernel_names();
  kernels.emplace_back(kReferenceKernel);
  return kernels;
}

Tally play(const Game& game, std::string_view kernel, std::uint64_t seed, GameRange games) {
  Tally tally;
  game.make_worker(kernel)->play(seed, games, tally);
  return tally;
}

std::string tally_text(const Tally& tally) {
  std::string text = fmt::format("{} games; min in {}; max in {};", tally.games(), tally.min().game,
                                 tally.max().game);
  for (const Bin& bin : tally.histogram()) text += fmt::format(" {}:{}", bin.value, bin.count);
  for (std::size_t i = 0; i < 16; ++i) text += fmt::format(" #{}", tally.counter(i));
  for (const std::string& word : tally.labels()) text += " '" + word + "'";
  if (const auto& sums = tally.sums())
    text += " " + sums->values.text() + " " + sums->squares.text();
  return text;
}

std::string kernel_mismatch(const Game& game, std::uint64_t seed, GameRange games,
                            VectorCode expected) {
  for (const std::string& kernel : simd::kernel_names()) {
    const std::string ran = game.make_worker(kernel)->kernel();
    const std::string meant = expected == VectorCode::runs ? kernel : std::string(kReferenceKernel);
    if (ran != meant) return fmt::format("{} ran, and not {}, on {}", ran, meant, game.name());
  }
  std::vector<GameRange> ranges{games};
  for (std::uint64_t i = 0; i < std::min<std::uint64_t>(games.count / 2, 8); ++i)
    ranges.push_back({games.first + i, 1});
  for (const GameRange range : ranges) {
    const std::string right = tally_text(play(game, kReferenceKernel, seed, range));
    for (const std::string& kernel : simd::kernel_names()) {
      const std::string found = tally_text(play(game, kernel, seed, range));
      if (found == right) continue;
      return fmt::format("on {}, from game {} of seed {}\n{}: {}\nreference: {}", game.name(),
                         range.first, seed, kernel, found, right);
    }
  }
  return "";
}

void expect_kernels_match_reference(const Game& game, std::uint64_t seed, GameRange games,
                                    VectorCode expected) {
  const std::string mismatch = kernel_mismatch(game, seed, games, expected);
  EXPECT_TRUE(mismatch.empty()) << mismatch;
}

void expect_fits(const Tally& tally, const Exact& exact, int cases) {
  ASSERT_FALSE(exact.pmf.empty());
  EXPECT_GE(tally.min().value, exact.min.value_or(tally.min().value));
  EXPECT_LE(tally.max().value, exact.max.value_or(tally.max().value));
  const std::vector<Bin> bins = tally.histogram();
  const auto games = static_cast<double>(tally.games());
  struct Cell {
    double expected = 0;
    double seen = 0;
  };
  // Neighbouring outcomes share a cell until it expects enough games for the test to hold.
  std::vector<Cell> cells(1);
  double to_come = games;
  auto bin = bins.begin();
  for (const Chance& chance : exact.pmf) {
    if (cells.back().expected >= 30 && to_come >= 30) cells.emplace_back();
    cells.back().expected += games * chance.probability;
    to_come -= games * chance.probability;
    if (bin != bins.end() && bin->value == chance.value)
      cells.back().seen += static_cast<double>((bin++)->count);
  }
  ASSERT_TRUE(bin == bins.end()) << bin->value << " came up, but has no chance";
  double statistic = 0;
  for (const Cell& cell : cells)
    statistic += (cell.seen - cell.expected) * (cell.seen - cell.expected) / cell.expected;
  const double freedom = std::max(1.0, static_cast<double>(cells.size()) - 1);
  EXPECT_GT(boost::math::gamma_q(freedom / 2, statistic / 2), 0.001 / cases)
      << "chi-square " << statistic << " on " << freedom;
}

}  // namespace dicesim::testing
