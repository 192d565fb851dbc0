// One player's game as a Markov chain. It steps a throw at a time, so that a run of added throws
// of any length needs no cut-off.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dicesim/core/allowance.hpp"
#include "dicesim/snake/reach.hpp"

namespace dicesim::snake {

/// The nodes are the squares and the origins of a Reach, from the end of the board to its start.
class Chain {
 public:
  /// No node: the end of the game for an edge, or a square that is never stood on.
  static constexpr std::uint32_t kNone = 0x7FFFFFFF;

  struct Edge {
    double probability;
    std::uint32_t to;
    std::uint32_t landing : 31;  ///< The square that the move lands on, or kNone.
    std::uint32_t ends_turn : 1;
  };

  Chain(const Board& board, const Reach& reach, Allowance& allowance);

  [[nodiscard]] std::size_t nodes() const { return is_origin_.size(); }
  [[nodiscard]] std::size_t edge_count() const { return edges_.size(); }
  [[nodiscard]] std::span<const Edge> edges(std::size_t node) const {
    return {edges_.data() + first_edge_[node], edges_.data() + first_edge_[node + 1]};
  }
  [[nodiscard]] bool is_origin(std::size_t node) const { return is_origin_[node]; }
  [[nodiscard]] std::uint32_t node_of_square(std::int64_t square) const {
    return square_nodes_[static_cast<std::size_t>(square)];
  }
  [[nodiscard]] std::uint32_t start() const { return start_; }

  /// The most turns that a game can take; nothing if there is no bound.
  [[nodiscard]] std::optional<std::int64_t> most_turns() const;

 private:
  friend class ChainBuilder;

  std::vector<Edge> edges_;
  std::vector<std::uint32_t> first_edge_{0};
  std::vector<bool> is_origin_;
  std::vector<std::uint32_t> square_nodes_;
  std::uint32_t start_ = 0;
};

}  // namespace dicesim::snake
