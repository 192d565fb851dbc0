#include "dicesim/snake/elimination.hpp"

#include <functional>
#include <queue>
#include <utility>

namespace dicesim::snake {
namespace {

constexpr std::size_t kMostEntries = 60'000'000;

// The row being reduced: dense values, and lists of where they are.
class WorkRow {
 public:
  explicit WorkRow(std::size_t nodes) : weights_(nodes), listed_(nodes) {}

  void add(std::uint32_t self, std::uint32_t node, double weight) {
    if (node == self) return;  // a return only delays what happens on leaving
    weights_[node] += weight;
    if (std::exchange(listed_[node], 1) != 0) return;
    if (node < self) {
      earlier.push(node);
    } else {
      later.push_back(node);
    }
  }

  [[nodiscard]] double peek(std::uint32_t node) const { return weights_[node]; }
  double take(std::uint32_t node) {
    listed_[node] = 0;
    return std::exchange(weights_[node], 0);
  }

  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> earlier;
  std::vector<std::uint32_t> later;

 private:
  std::vector<double> weights_;
  std::vector<std::uint8_t> listed_;
};

}  // namespace

Elimination::Elimination(const Chain& chain, Until until, Allowance& allowance) {
  WorkRow row(chain.nodes());
  std::vector<double> stopping;  // the chance that a node, once it leaves, stops the walk
  for (std::uint32_t self = 0; self < chain.nodes(); ++self) {
    double stops = 0;
    for (const Chain::Edge& edge : chain.edges(self)) {
      if (edge.to == Chain::kNone || (until == Until::end_of_turn && edge.ends_turn != 0)) {
        stops += edge.probability;
      } else {
        row.add(self, edge.to, edge.probability);
      }
    }
    std::size_t steps = 0;
    while (!row.earlier.empty()) {
      const std::uint32_t node = row.earlier.top();
      row.earlier.pop();
      const double weight = row.take(node);
      lower_.nodes.push_back(node);
      lower_.weights.push_back(weight);
      stops += weight * stopping[node];
      for (std::size_t at = upper_.first[node]; at < upper_.first[node + 1]; ++at) {
        row.add(self, upper_.nodes[at], weight * upper_.weights[at]);
      }
      steps += 10 + 3 * std::size_t{upper_.first[node + 1] - upper_.first[node]};
    }
    double leaves = stops;
    for (const std::uint32_t node : row.later) leaves += row.peek(node);
    for (const std::uint32_t node : row.later) {
      upper_.nodes.push_back(node);
      upper_.weights.push_back(row.take(node) / leaves);
    }
    allowance.spend(static_cast<double>(steps + 20 * row.later.size()));
    if (entries() > kMostEntries) throw OverBudget();
    row.later.clear();
    lower_.first.push_back(static_cast<std::uint32_t>(lower_.nodes.size()));
    upper_.first.push_back(static_cast<std::uint32_t>(upper_.nodes.size()));
    leaving_.push_back(leaves);
    stopping.push_back(stops / leaves);
  }
}

void Elimination::total_rewards(std::vector<double>& rewards) const {
  for (std::size_t node = 0; node < rewards.size(); ++node) {
    rewards[node] = (rewards[node] + lower_.dot(node, rewards)) / leaving_[node];
  }
  for (std::size_t node = rewards.size(); node-- > 0;) rewards[node] += upper_.dot(node, rewards);
}

void Elimination::count_visits(std::vector<double>& chances) const {
  for (std::size_t node = 0; node < chances.size(); ++node) {
    if (chances[node] != 0) upper_.scatter(node, chances[node], chances);
  }
  for (std::size_t node = chances.size(); node-- > 0;) {
    if (chances[node] == 0) continue;
    chances[node] /= leaving_[node];
    lower_.scatter(node, chances[node], chances);
  }
}

double Elimination::SparseRows::dot(std::size_t row, const std::vector<double>& values) const {
  double sum = 0;
  for (std::size_t at = first[row]; at < first[row + 1]; ++at)
    sum += weights[at] * values[nodes[at]];
  return sum;
}

void Elimination::SparseRows::scatter(std::size_t row, double factor,
                                      std::vector<double>& values) const {
  for (std::size_t at = first[row]; at < first[row + 1]; ++at) {
    values[nodes[at]] += factor * weights[at];
  }
}

}  // namespace dicesim::snake
