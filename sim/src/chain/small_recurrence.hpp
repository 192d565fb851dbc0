// A component of a few nodes, taken through a block of levels in registers. Going through memory,
// each level would wait for the stores of the one before, which takes several times as long.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

namespace dicesim::chain {

/// x(t) = entering × (what the cells hold at level t) + carried × x(t - 1), for a few nodes' visits
/// x.
class SmallRecurrence {
 public:
  static constexpr std::size_t kMostNodes = 8;

  /// `blocks` are the nodes' cells at level 0, an even number of them. The matrices come from
  /// trying `step`, which does level 0 on the cells. They must hold 0, and do so again afterwards.
  template <class Step>
  SmallRecurrence(std::vector<std::uint32_t> blocks, std::vector<double>& cells, Step step)
      : blocks_(std::move(blocks)) {
    weights_.reserve(2 * blocks_.size() * blocks_.size());
    for (const std::uint32_t levels_back : {0U, 1U}) {
      for (const std::uint32_t source : blocks_) {
        cells[source - levels_back] = 1;
        step();
        for (const std::uint32_t target : blocks_)
          weights_.push_back(std::exchange(cells[target], 0));
        cells[source - levels_back] = 0;
      }
    }
  }

  void run(double* cells, std::size_t levels) const {
    switch (blocks_.size()) {
      case 2: return run_with<2>(cells, levels);
      case 4: return run_with<4>(cells, levels);
      case 6: return run_with<6>(cells, levels);
      default: return run_with<kMostNodes>(cells, levels);
    }
  }

 private:
  using Pair [[gnu::vector_size(2 * sizeof(double))]] = double;

  template <std::size_t kNodes>
  // NOLINTNEXTLINE(readability-non-const-parameter): it is written through `blocks`
  void run_with(double* cells, std::size_t levels) const {
    constexpr std::size_t kPairs = kNodes / 2;
    Pair weights[2][kNodes][kPairs];
    std::memcpy(weights, weights_.data(), sizeof weights);
    std::array<double*, kNodes> blocks;
    Pair visits[kPairs];
    for (std::size_t i = 0; i < kNodes; ++i) {
      blocks[i] = cells + blocks_[i];
      visits[i / 2][i % 2] = blocks[i][-1];
    }
    for (std::size_t level = 0; level < levels; ++level) {
      Pair next[kPairs] = {};
#pragma GCC unroll 16
      for (std::size_t column = 0; column < 2 * kNodes; ++column) {
        const std::size_t i = column % kNodes;
        const double value = column < kNodes ? blocks[i][level] : visits[i / 2][i % 2];
#pragma GCC unroll 4
        for (std::size_t pair = 0; pair < kPairs; ++pair) {
          next[pair] += weights[column / kNodes][i][pair] * value;
        }
      }
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kNodes; ++i) {
        visits[i / 2] = next[i / 2];
        blocks[i][level] = next[i / 2][i % 2];
      }
    }
  }

  std::vector<std::uint32_t> blocks_;
  std::vector<double> weights_;  // `entering` and then `carried`, a column at a time
};

}  // namespace dicesim::chain
