// In a fair game the gains and the losses cancel, and floating point leaves only their rounding
// errors. But the means to go solve a system of whole numbers: a state's mean, times its die's
// sides, is the sum over the faces of the amount and the next state's mean. So this is iterative
// refinement with exact residuals (Wan, 2006). Each round solves for the error in floating point,
// keeps its leading bits as whole numbers, and works out exactly what error is left.

#include "chain/small_mean.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dicesim::chain {
namespace {

/// The bits of each solution that are kept. A double has more, so these are nearly all right.
constexpr int kBitsKept = 36;
/// Past this scale, any mean is 0 in a double.
constexpr int kLastScale = 1100;
constexpr int kMostRounds = 100;
/// A mean is right to nine digits and more once it is this share of the errors that are summed.
constexpr double kClearShare = 1e-4;
constexpr double kRoundSteps = 20;
/// Every product stays below this, so that a sum of a few can't overflow.
constexpr double kLargestProduct = 0x1p124;

class Refinement {
 public:
  Refinement(const Model& model, Amounts amounts)
      : model_(model), automaton_(model.automaton()), residuals_(model.chain().nodes()) {
    for_each_edge([&](Node node, Wide faces, const Edge& edge) {
      residuals_[node] += faces * amounts[edge.label];
    });
    sides_.assign(residuals_.size(), 1);
    for (Node state = 0; state < automaton_.states(); ++state) {
      sides_[node_of_state(automaton_, state)] = static_cast<double>(automaton_.sides(state));
    }
  }

  std::optional<double> run(WorkBudget& budget) {
    const Node start = model_.chain().start;
    for (int round = 0; round < kMostRounds; ++round) {
      budget.spend(kRoundSteps * static_cast<double>(automaton_.edges.size()));
      const std::vector<double> errors = model_.matrix().expected_totals(
          [&](Node node, const Transition& /*step*/) { return reward(node); });
      double size = 0;
      for (Node node = 0; node < errors.size(); ++node) {
        size += model_.visits()[node] * std::abs(reward(node));
      }
      const double mean = static_cast<double>(known_) + errors[start];
      if (std::abs(mean) >= kClearShare * size) return std::ldexp(mean, -scale_);
      if (scale_ > kLastScale) return 0;
      if (!take_out(errors)) break;
    }
    return std::nullopt;
  }

 private:
  template <class Visit>
  void for_each_edge(Visit visit) const {
    visit(model_.chain().start, 1, automaton_.start);
    for (Node state = 0; state < automaton_.states(); ++state) {
      std::uint64_t face = 0;
      for (const Edge& edge : automaton_.from(state)) {
        visit(node_of_state(automaton_, state),
              edge.last_face - std::exchange(face, edge.last_face), edge);
      }
    }
  }

  [[nodiscard]] double reward(Node node) const {
    return static_cast<double>(residuals_[node]) / sides_[node];
  }

  // Returns false if the numbers would be too large.
  bool take_out(std::span<const double> errors) {
    double largest = 0x1p-40;
    for (const double error : errors) largest = std::max(largest, std::abs(error));
    const int shift = std::clamp(kBitsKept - std::ilogb(largest), 0, kBitsKept);
    const double bound = std::max(largest, std::abs(static_cast<double>(known_)));
    if (!(std::ldexp(bound, shift) * std::ranges::max(sides_) < kLargestProduct)) return false;

    std::vector<Wide> digits;
    for (const double error : errors) {
      digits.push_back(static_cast<Wide>(std::round(std::ldexp(error, shift))));
    }
    const Wide factor = Wide{1} << static_cast<unsigned>(shift);
    for (Wide& residual : residuals_) residual *= factor;
    for_each_edge([&](Node node, Wide faces, const Edge& edge) {
      const Wide next = is_node(edge.to) ? digits[node_of_state(automaton_, edge.to)] : 0;
      residuals_[node] += faces * (next - digits[node]);
    });
    known_ = known_ * factor + digits[model_.chain().start];
    scale_ += shift;
    return true;
  }

  const Model& model_;
  const Automaton& automaton_;
  std::vector<double> sides_;
  // The mean, times 2^scale_, is known_ plus the expected total of residuals_ / sides_.
  std::vector<Wide> residuals_;
  Wide known_ = 0;
  int scale_ = 0;
};

}  // namespace

std::optional<double> small_mean(const Model& model, Amounts amounts, WorkBudget& budget) try {
  return Refinement(model, amounts).run(budget);
} catch (const OverBudget&) {
  return std::nullopt;
}

}  // namespace dicesim::chain
