#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dicesim/snake/chain.hpp"

namespace dicesim::snake {

/// A sparse LU factorisation of a chain that never subtracts (Grassmann, Taksar and Heyman, 1985).
/// It stays accurate on boards that take 10^20 turns, where ordinary LU gives negative means.
class Elimination {
 public:
  enum class Until { end_of_game, end_of_turn };

  Elimination(const Chain& chain, Until until, Allowance& allowance);

  /// Turns a reward for each visit to a node into the expected total from each node.
  void total_rewards(std::vector<double>& rewards) const;
  /// Turns the chance of starting at each node into the expected number of visits to each.
  void count_visits(std::vector<double>& chances) const;

  [[nodiscard]] std::size_t entries() const { return lower_.nodes.size() + upper_.nodes.size(); }

 private:
  struct SparseRows {
    std::vector<std::uint32_t> first{0};
    std::vector<std::uint32_t> nodes;
    std::vector<double> weights;

    [[nodiscard]] double dot(std::size_t row, const std::vector<double>& values) const;
    void scatter(std::size_t row, double factor, std::vector<double>& values) const;
  };

  SparseRows lower_;
  SparseRows upper_;             // where a node goes, of the nodes after it, once it leaves
  std::vector<double> leaving_;  // the chance that it leaves at all
};

}  // namespace dicesim::snake
