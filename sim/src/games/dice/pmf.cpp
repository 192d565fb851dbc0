// Arithmetic on the distributions of independent values. A sum is a direct convolution, since the
// rounding noise of an FFT would swamp the small chances in the tails. The sum of many dice takes
// repeated squaring, a comparison takes one merge of the two lists, and any other operator tries
// every pair of values.

#include "games/dice/pmf.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace dicesim::dice {
namespace {

// The most values in one distribution, which bounds the solver's memory.
constexpr double kMostValues = 4e6;

// What each piece of work is charged to the budget.
constexpr double kStepsPerListedValue = 10;
constexpr double kStepsPerShift = 20;

// A distribution counts as dense if at least one value in this many has a chance.
constexpr double kDenseWithin = 4;
// Results are left unsorted until there are this many.
constexpr std::size_t kFirstSortAt = 1 << 16;

double count(const Pmf& pmf) { return static_cast<double>(pmf.size()); }
double span(const Pmf& pmf) {
  return static_cast<double>(Wide{pmf.back().value} - pmf.front().value + 1);
}

void afford_values(double values, WorkBudget& budget, double steps_each) {
  if (values > kMostValues) throw OverBudget();
  budget.spend(values * steps_each);
}

Pmf scaled(Pmf pmf, double factor) {
  for (Chance& chance : pmf) chance.probability *= factor;
  std::erase_if(pmf, [](const Chance& chance) { return chance.probability == 0; });
  return pmf;
}

// Sorts as it goes, since many pairs may come to few values.
Pmf every_pair(Op op, const Pmf& a, const Pmf& b, WorkBudget& budget) {
  budget.expect(count(a) * count(b) * 2 * kStepsPerSortedValue);
  Pmf results;
  std::size_t sort_at = kFirstSortAt;
  for (const Chance& x : a) {
    for (const Chance& y : b)
      results.push_back({apply(op, x.value, y.value), x.probability * y.probability});
    if (results.size() < sort_at) continue;
    results = sorted_by_value(std::move(results), budget);
    sort_at = std::max(sort_at, 2 * results.size());
  }
  return sorted_by_value(std::move(results), budget);
}

// For comparisons, min and max, which depend only on which operand is larger.
Pmf by_order(Op op, const Pmf& a, const Pmf& b, WorkBudget& budget) {
  Pmf results;
  // Each pair is counted at its larger value, or for min at its smaller.
  const bool rising = op != Op::min;
  const auto nth = [&](const Pmf& pmf, std::size_t n) {
    return pmf[rising ? n : pmf.size() - 1 - n];
  };
  CompensatedSum a_passed;
  CompensatedSum b_passed;
  CompensatedSum outcomes[2];
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    const bool a_next =
        j == b.size() || (i < a.size() && (nth(a, i).value < nth(b, j).value) == rising);
    const Value value = a_next ? nth(a, i).value : nth(b, j).value;
    const double in_a = i < a.size() && nth(a, i).value == value ? nth(a, i++).probability : 0;
    const double in_b = j < b.size() && nth(b, j).value == value ? nth(b, j++).probability : 0;
    if (is_comparison(op)) {
      outcomes[apply(op, 1, 0)].add(in_a * b_passed.value());
      outcomes[apply(op, 0, 1)].add(in_b * a_passed.value());
      outcomes[apply(op, 0, 0)].add(in_a * in_b);
    } else {
      results.push_back({value, in_a * b_passed.value() + in_b * a_passed.value() + in_a * in_b});
    }
    a_passed.add(in_a);
    b_passed.add(in_b);
  }
  if (is_comparison(op)) results = {{0, outcomes[0].value()}, {1, outcomes[1].value()}};
  return sorted_by_value(std::move(results), budget);
}

}  // namespace

DensePmf::DensePmf(const Pmf& pmf) {
  cover({pmf.front().value, pmf.back().value});
  for (const Chance& chance : pmf) at(chance.value) = chance.probability;
}

void DensePmf::cover(Interval values) {
  const Interval old = used_;
  used_ = old.empty() ? values
                      : Interval{std::min(old.low, values.low), std::max(old.high, values.high)};
  if (Wide{used_.high} - used_.low > 2 * static_cast<Wide>(kMostValues)) throw OverBudget();
  if (!old.empty() && used_.low >= base_ && used_.high - base_ < std::ssize(chances_)) return;
  const Value slack = old.empty() ? 0 : (used_.high - used_.low) / 2;
  const Value base = checked(Wide{used_.low} - slack);
  std::vector<double> wider(size() + 2 * static_cast<std::size_t>(slack));
  if (!old.empty()) {
    std::copy_n(chances_.begin() + (old.low - base_), old.high - old.low + 1,
                wider.begin() + (old.low - base));
  }
  chances_ = std::move(wider);
  base_ = base;
}

void DensePmf::trim(double negligible) {
  while (!used_.empty() && at(used_.low) <= negligible) at(used_.low++) = 0;
  while (!used_.empty() && at(used_.high) <= negligible) at(used_.high--) = 0;
}

void DensePmf::convolve(const Pmf& with) {
  DensePmf sum;
  if (!used_.empty() && !with.empty())
    sum.cover({checked(Wide{used_.low} + with.front().value),
               checked(Wide{used_.high} + with.back().value)});
  for (const Chance& shift : with) sum.add(*this, shift.value, shift.probability);
  *this = std::move(sum);
}

void DensePmf::add(const DensePmf& other, Value shift, double factor) {
  if (other.used_.empty()) return;
  const Value low = checked(Wide{other.used_.low} + shift);
  cover({low, checked(Wide{other.used_.high} + shift)});
  const double* __restrict from = other.chances_.data() + (other.used_.low - other.base_);
  double* __restrict to = chances_.data() + (low - base_);
  for (std::size_t i = 0, size = other.size(); i < size; ++i) to[i] += factor * from[i];
}

Pmf DensePmf::sparse(double factor) const {
  Pmf pmf;
  for (std::size_t i = 0; i < chances_.size(); ++i) {
    const double chance = chances_[i] * factor;
    if (chance > 0) pmf.push_back({base_ + static_cast<Value>(i), chance});
  }
  return pmf;
}

Pmf to_pmf(const Pieces& pieces, WorkBudget& budget) {
  Pmf pmf;
  for (const Piece& piece : pieces) {
    afford_values(piece.values.size(), budget, kStepsPerListedValue);
    for (Value step = 0; step <= piece.values.high - piece.values.low; ++step) {
      pmf.push_back({piece.values.low + step, piece.each});
    }
  }
  return sorted_by_value(std::move(pmf), budget);
}

Pmf sorted_by_value(Pmf chances, WorkBudget& budget) {
  budget.spend(count(chances) * kStepsPerSortedValue);
  std::ranges::stable_sort(chances, {}, &Chance::value);
  Pmf pmf;
  for (const Chance& chance : chances) {
    if (chance.probability == 0) continue;
    if (pmf.empty() || pmf.back().value != chance.value) pmf.push_back({chance.value, 0});
    pmf.back().probability += chance.probability;
  }
  afford_values(count(pmf), budget, 0);
  return pmf;
}

Pmf mixed(const Pmf& a, const Pmf& b, double factor, WorkBudget& budget) {
  Pmf both = scaled(b, factor);
  both.insert(both.end(), a.begin(), a.end());
  return sorted_by_value(std::move(both), budget);
}

Pmf normalised(Pmf pmf) {
  CompensatedSum total;
  for (const Chance& chance : pmf) total.add(chance.probability);
  for (Chance& chance : pmf) chance.probability /= total.value();
  return pmf;
}

Pmf convolved(const Pmf& a, const Pmf& b, WorkBudget& budget) {
  if (a.empty() || b.empty()) return {};
  const bool a_is_row = count(b) * span(a) <= count(a) * span(b) + count(a) - count(b);
  const Pmf& row = a_is_row ? a : b;
  const Pmf& shifts = a_is_row ? b : a;
  const double steps = count(shifts) * (span(row) * kStepsPerDenseValue + kStepsPerShift) +
                       kStepsPerListedValue * (span(a) + span(b));
  if (span(a) + span(b) > kMostValues || steps > count(a) * count(b) * kStepsPerSortedValue) {
    return every_pair(Op::add, a, b, budget);
  }
  budget.spend(steps);
  const DensePmf dense(scaled(row, kChanceScale));
  DensePmf sum;
  for (const Chance& shift : shifts) {
    budget.context().throw_if_stopped();
    sum.add(dense, shift.value, shift.probability * kChanceScale);
  }
  return sum.sparse(1 / (kChanceScale * kChanceScale));
}

Pmf sum_of_copies(const Pmf& one, Value copies, WorkBudget& budget) {
  if (copies > 2 && span(one) < kDenseWithin * count(one)) {
    // The last squaring costs the most, and its width can be told beforehand.
    const auto half = static_cast<double>(copies) / 2;
    const double width = std::min(half * (span(one) - 1),
                                  kDeviationsListed * std::sqrt(half * moments_of(one).variance));
    budget.expect(width * width * kStepsPerDenseValue);
  }
  Pmf sum{{0, 1}};
  for (auto bit = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(copies)));
       bit-- > 0;) {
    sum = convolved(sum, sum, budget);
    if ((copies >> bit) % 2 == 1) sum = convolved(sum, one, budget);
    sum = normalised(std::move(sum));  // or the rounding of one die would grow with each copy
  }
  return sum;
}

Pmf combined(Op op, const Pmf& a, const Pmf& b, WorkBudget& budget) {
  if (op == Op::add) return convolved(a, b, budget);
  if (op == Op::subtract) return convolved(a, every_pair(Op::negate, {{0, 1}}, b, budget), budget);
  if (op == Op::min || op == Op::max || is_comparison(op)) return by_order(op, a, b, budget);
  return every_pair(op, a, b, budget);
}

}  // namespace dicesim::dice
