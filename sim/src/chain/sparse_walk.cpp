// Each node keeps a list of the running totals that games arrive with, and their chances. From the
// start of the game forwards, a node passes its list on along its transitions. A component with
// cycles does so again and again, until what still waits in it is negligible.

#include "chain/sparse_walk.hpp"

#include <algorithm>
#include <utility>

namespace dicesim::chain {
namespace {

/// The work of passing one total on, and later sorting it in among the others.
constexpr double kArrivalSteps = 40;
/// Unlikely totals are dropped, or the lists would grow with every turn of a cycle.
constexpr double kNegligibleShareOfTail = 1e-7;
/// Totals that may wait at once, of 16 bytes each.
constexpr std::size_t kMostArrivals = 16'000'000;

class SparseWalk {
 public:
  SparseWalk(const MarkovChain& chain, Amounts amounts, WorkBudget& budget)
      : chain_(chain), amounts_(amounts), budget_(budget), arrivals_(chain.nodes() + 1) {
    arrivals_[chain.start].totals.push_back({0, 1});
  }

  void empty_component(std::span<const Node> members, double tail) {
    double waiting = 0;
    double negligible = 0;
    do {
      for (std::size_t i = members.size(); i-- > 0;) pass_on(members[i], negligible);
      negligible = tail * kNegligibleShareOfTail;  // only once games have gone round a cycle
      waiting = 0;
      for (const Node node : members) {
        for (const Chance& arrival : arrivals_[node].totals) waiting += arrival.probability;
      }
    } while (waiting > tail);
    unplaced_ += waiting;
    for (const Node node : members) take(node);
  }

  Distribution finish() { return {.pmf = take(chain_.nodes()), .unplaced = unplaced_}; }

 private:
  struct Arrivals {
    std::vector<Chance> totals;
    std::size_t merged = 0;  // this many, at the front, are rising and distinct
  };

  void merge(Arrivals& arrivals) {
    std::vector<Chance>& totals = arrivals.totals;
    std::ranges::stable_sort(totals, {}, &Chance::value);
    std::size_t kept = 0;
    for (const Chance arrival : totals) {
      if (kept > 0 && totals[kept - 1].value == arrival.value) {
        totals[kept - 1].probability += arrival.probability;
      } else {
        totals[kept++] = arrival;
      }
    }
    held_ -= totals.size() - kept;
    totals.resize(arrivals.merged = kept);
  }

  std::vector<Chance> take(Node node) {
    merge(arrivals_[node]);
    held_ -= arrivals_[node].totals.size();
    return std::exchange(arrivals_[node], {}).totals;
  }

  void pass_on(Node node, double negligible) {
    const std::vector<Chance> totals = take(node);
    for (const Transition& step : chain_.from(node)) {
      budget_.spend(kArrivalSteps * static_cast<double>(totals.size() + 1));
      Arrivals& target = arrivals_[is_node(step.to) ? step.to : chain_.nodes()];
      for (const Chance& arrival : totals) {
        Chance next{.probability = arrival.probability * step.probability};
        if (step.to == kLost || next.probability < negligible ||
            __builtin_add_overflow(arrival.value, amounts_[step.label], &next.value)) {
          unplaced_ += next.probability;
        } else if (next.probability > 0) {
          target.totals.push_back(next);
          ++held_;
        }
      }
      if (target.totals.size() > 2 * target.merged + 1024) merge(target);
      if (held_ > kMostArrivals) throw OverBudget();
    }
  }

  const MarkovChain& chain_;
  Amounts amounts_;
  WorkBudget& budget_;
  std::vector<Arrivals> arrivals_;  // at each node, and last, at the end
  std::size_t held_ = 1;
  double unplaced_ = 0;
};

}  // namespace

Distribution sparse_walk(const MarkovChain& chain, const Components& components, Amounts amounts,
                         double tail, WorkBudget& budget) {
  SparseWalk walk(chain, amounts, budget);
  for (std::uint32_t component = components.count(); component-- > 0;) {
    walk.empty_component(components.members(component), tail / components.count());
  }
  return walk.finish();
}

}  // namespace dicesim::chain
