// Decides which rules the vector kernel covers, and in what width of lane. vector/ plays them.

#include "games/snake/kernel.hpp"

#include <algorithm>
#include <array>

#include "games/snake/vector/group.hpp"
#include "simd/kernels.hpp"

namespace dicesim::snake {
namespace {

// Beyond this, too many games would overflow a 16-bit count of turns, and be replayed.
constexpr double kMostDiceForShortCounts = 12'000;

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

// Rows of different widths are played apart, so the dice are made at most three times.
class MixedGroup final : public GroupWorker {
 public:
  MixedGroup(std::span<const KernelRules> group, std::int64_t target) {
    for (const std::size_t bytes : {1U, 2U, 4U}) {
      std::vector<KernelRules> rows;
      std::vector<std::size_t> members;
      for (std::size_t index = 0; index < group.size(); ++index) {
        if (lane_bytes(group[index]) != bytes) continue;
        rows.push_back(group[index]);
        members.push_back(index);
      }
      if (!rows.empty()) parts_.push_back({{std::move(rows), bytes, target}, std::move(members)});
    }
  }

  void play(std::uint64_t seed, GameRange games, std::span<Tally* const> tallies) override {
    for (Part& part : parts_) {
      part_tallies_.clear();
      for (const std::size_t index : part.members) part_tallies_.push_back(tallies[index]);
      part.rows.play(seed, games, part_tallies_);
    }
  }

 private:
  struct Part {
    RowGroup rows;
    std::vector<std::size_t> members;  // their places in the whole group
  };

  std::vector<Part> parts_;
  std::vector<Tally*> part_tallies_;
};

class SingleRow final : public Worker {
 public:
  SingleRow(const KernelRules& rules, std::int64_t target)
      : group_({rules}, lane_bytes(rules), target) {}

  [[nodiscard]] std::string kernel() const override { return simd::kernel_name(group_.target()); }

  void play(std::uint64_t seed, GameRange games, Tally& tally) override {
    group_.play(seed, games, std::array{&tally});
  }

 private:
  RowGroup group_;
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
