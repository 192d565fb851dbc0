// Decides which rules the vector kernel covers, and how a group's rows are played: with a shared
// opening by opening/, or by vector/ in some width of lane.

#include "games/snake/kernel.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "games/snake/opening/batch.hpp"
#include "games/snake/opening/plan.hpp"
#include "games/snake/table_worker.hpp"
#include "games/snake/vector/group.hpp"
#include "simd/batches.hpp"
#include "simd/kernels.hpp"
#include "util/assert.hpp"

namespace dicesim::snake {
namespace {

// Beyond this, too many games would overflow a 16-bit count of turns, and be replayed.
constexpr double kMostDiceForShortCounts = 12'000;

// More rows gain nothing from sharing their dice, and their columns would leave the cache.
constexpr std::size_t kMostRowsInWavefront = 256;

std::size_t lane_bytes(const KernelRules& row) {
  const Rules& rules = row.board->rules();
  // A sum of throws sticks at a lane's highest value, which must act as any greater one would.
  const bool long_bounces = rules.overshoot == Overshoot::bounce && rules.add_throw_on;
  const std::int64_t widest =
      std::max(long_bounces ? 2 * rules.size : rules.size + 1, highest_throw(rules));
  if (row.dice_per_seat >= kMostDiceForShortCounts) return 4;
  if (widest <= 0xFF) return 1;
  return widest <= 0xFFFF ? 2 : 4;
}

// The rows that have these places in a group.
template <class Row>
std::vector<Row> rows_at(std::span<const Row> group, std::span<const std::size_t> places) {
  std::vector<Row> rows;
  for (const std::size_t place : places) rows.push_back(group[place]);
  return rows;
}

// Some of a group's rows, on wavefronts. Each has rows of one width, and makes its own dice.
class Wavefronts {
 public:
  Wavefronts() = default;
  Wavefronts(std::span<const KernelRules> group, std::span<const std::size_t> places,
             std::int64_t target) {
    for (const std::size_t bytes : {1U, 2U, 4U}) {
      std::vector<std::size_t> alike;
      std::ranges::copy_if(places, std::back_inserter(alike),
                           [&](std::size_t place) { return lane_bytes(group[place]) == bytes; });
      for (std::size_t first = 0; first < alike.size(); first += kMostRowsInWavefront) {
        const auto some =
            std::span(alike).subspan(first, std::min(kMostRowsInWavefront, alike.size() - first));
        parts_.push_back({{rows_at(group, some), bytes, target}, {some.begin(), some.end()}});
      }
    }
  }

  void play(std::uint64_t seed, GameRange games, std::span<Tally* const> tallies) {
    for (Part& part : parts_) part.rows.play(seed, games, rows_at(tallies, part.places));
  }

 private:
  struct Part {
    RowGroup rows;
    std::vector<std::size_t> places;
  };

  std::vector<Part> parts_;
};

// Rows of a group that share their openings. Wavefronts play any batch that those can't.
class Openings {
 public:
  Openings(std::span<const KernelRules> group, std::vector<std::size_t> places, std::int64_t target)
      : rows_(rows_at(group, places)),
        places_(std::move(places)),
        target_(target),
        batch_(make_opening_batch(rows_, target)) {}

  void play(std::uint64_t seed, GameRange games, std::span<Tally* const> tallies) {
    const std::vector<Tally*> own = rows_at(tallies, places_);
    simd::for_each_batch(
        games.first, games.count, OpeningBatch::kMostGames,
        [&](std::uint64_t first, std::size_t count) { play_batch(seed, {first, count}, own); });
  }

 private:
  void play_batch(std::uint64_t seed, GameRange games, std::span<Tally* const> tallies) {
    const std::vector<std::size_t> unplayed = batch_->play(seed, games, tallies);
    // A few at a time, since thousands of rows would take a gigabyte on a few threads.
    for (std::size_t first = 0; first < unplayed.size(); first += kMostRowsInWavefront) {
      const std::size_t rows = std::min(kMostRowsInWavefront, unplayed.size() - first);
      Wavefronts(rows_, std::span(unplayed).subspan(first, rows), target_)
          .play(seed, games, tallies);
    }
  }

  std::vector<KernelRules> rows_;
  std::vector<std::size_t> places_;
  std::int64_t target_;
  std::unique_ptr<OpeningBatch> batch_;
};

class MixedGroup final : public GroupWorker {
 public:
  MixedGroup(std::span<const KernelRules> group, std::int64_t target) {
    std::vector<bool> shares(group.size());
    for (std::vector<std::size_t>& places : shared_openings(group)) {
      for (const std::size_t place : places) shares[place] = true;
      openings_.emplace_back(group, std::move(places), target);
    }
    std::vector<std::size_t> rest;
    for (std::size_t place = 0; place < group.size(); ++place) {
      if (!shares[place]) rest.push_back(place);
    }
    wavefronts_ = Wavefronts(group, rest, target);
  }

  void play(std::uint64_t seed, GameRange games, std::span<Tally* const> tallies) override {
    wavefronts_.play(seed, games, tallies);
    for (Openings& openings : openings_) openings.play(seed, games, tallies);
  }

 private:
  Wavefronts wavefronts_;
  std::vector<Openings> openings_;
};

// On a long board with jumps each move is a gather. A table of positions needs no more, and plays
// the family rules for nothing. With captures it would be too large for the cache.
bool is_quicker_on_a_table(const KernelRules& row) {
  const Rules& rules = row.board->rules();
  return ThrowRules(rules).is_family && !has_captures(rules) && !rules.jumps.empty() &&
         lane_bytes(row) > 1;
}

// Every row of a sweep makes one, to name its kernel, so its tables wait for the first game.
class SingleRow final : public Worker {
 public:
  SingleRow(const KernelRules& rules, std::int64_t target) : rules_(rules), target_(target) {}

  [[nodiscard]] std::string kernel() const override { return simd::kernel_name(target_); }

  void play(std::uint64_t seed, GameRange games, Tally& tally) override {
    if (!group_ && !table_ && rules_.tables != nullptr && is_quicker_on_a_table(rules_))
      table_ = rules_.tables->make(target_);
    if (table_) return table_->play(seed, games, tally);
    if (!group_) group_.emplace(std::vector{rules_}, lane_bytes(rules_), target_);
    DICESIM_ASSERT(group_->target() == target_);
    group_->play(seed, games, std::array{&tally});
  }

 private:
  KernelRules rules_;
  std::int64_t target_;
  std::optional<RowGroup> group_;
  std::unique_ptr<Worker> table_;
};

}  // namespace

bool kernel_covers(const Board& board) {
  return board.shortcuts().tuned_kernel && throws_fit_lanes(board.rules());
}

std::string dice_key(const Board& board) {
  const Rules& rules = board.rules();
  if (!kernel_covers(board)) return "";
  std::string key = "snake d" + std::to_string(rules.sides);
  for (const std::uint64_t weight : rules.weights) key += " " + std::to_string(weight);
  return key;
}

std::unique_ptr<Worker> make_vector_worker(const KernelRules& rules, std::int64_t target) {
  if (target == 0 || !kernel_covers(*rules.board)) return nullptr;
  return std::make_unique<SingleRow>(rules, target);
}

std::unique_ptr<GroupWorker> make_vector_group_worker(std::span<const KernelRules> group,
                                                      std::int64_t target) {
  const auto covered = [](const KernelRules& row) { return kernel_covers(*row.board); };
  if (target == 0 || !std::ranges::all_of(group, covered)) return nullptr;
  return std::make_unique<MixedGroup>(group, target);
}

}  // namespace dicesim::snake
