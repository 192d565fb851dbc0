#include "games/script/states/hidden/odds.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace dicesim::script::hidden {
namespace {

constexpr double kFacesOfRoundedDie = 0x1p62;
/// A smaller share of a die would have too few faces to keep its digits.
constexpr double kLeastShare = 0x1p-16;
constexpr std::uint64_t kLargestDenominator = std::uint64_t{1} << 52U;
/// A point may be off by a few roundings, if that is next to nothing beside its gaps.
constexpr double kRoundingOfPoint = 0x1p-50, kRoundingOfGap = 1e-10;

struct SimpleFraction {
  std::uint64_t numerator = 0, denominator = 1;
};

// The first convergent of the continued fraction that is near enough.
std::optional<SimpleFraction> fraction_near(double point, double tolerance) {
  __extension__ using Whole = unsigned __int128;
  constexpr int kScale = 120;
  if (point == 0) return SimpleFraction{};
  auto rest = static_cast<Whole>(std::ldexp(point, kScale));
  Whole divisor = Whole{1} << kScale;
  SimpleFraction earlier{0, 1}, last{1, 0};
  while (divisor != 0) {
    const Whole quotient = rest / divisor;
    if (quotient > kLargestDenominator ||
        quotient * last.denominator + earlier.denominator > kLargestDenominator) {
      break;
    }
    const auto term = static_cast<std::uint64_t>(quotient);
    earlier = std::exchange(last, {term * last.numerator + earlier.numerator,
                                   term * last.denominator + earlier.denominator});
    rest = std::exchange(divisor, rest % divisor);
    const auto denominator = static_cast<double>(last.denominator);
    const double error = std::fma(point, denominator, -static_cast<double>(last.numerator));
    if (std::abs(error) <= tolerance * denominator) return last;
  }
  return std::nullopt;
}

std::optional<std::vector<std::uint64_t>> whole_gaps(std::span<const double> points) {
  std::vector<SimpleFraction> fractions;
  std::uint64_t common = 1;
  for (std::size_t at = 0; at < points.size(); ++at) {
    const double gap = std::min(at > 0 ? points[at] - points[at - 1] : 1,
                                at + 1 < points.size() ? points[at + 1] - points[at] : 1);
    const auto fraction =
        fraction_near(points[at], std::min(kRoundingOfPoint * points[at], kRoundingOfGap * gap));
    if (!fraction) return std::nullopt;
    const std::uint64_t more = fraction->denominator / std::gcd(common, fraction->denominator);
    if (more > kLargestDenominator / common) return std::nullopt;
    common *= more;
    fractions.push_back(*fraction);
  }
  std::vector<std::uint64_t> faces;
  for (const SimpleFraction& fraction : fractions) {
    faces.push_back(fraction.numerator * (common / fraction.denominator));
  }
  std::adjacent_difference(faces.begin(), faces.end(), faces.begin());
  faces.erase(faces.begin());
  return faces;
}

}  // namespace

Odds Odds::of_weights(std::span<const std::uint64_t> weights) {
  std::uint64_t divisor = 0, face = 0;
  for (const std::uint64_t weight : weights) divisor = std::gcd(divisor, weight);
  Odds odds;
  std::vector<Run>& die = odds.dice_.emplace_back();
  for (const std::uint64_t weight : weights) die.push_back({face += weight / divisor, die.size()});
  return odds;
}

Odds Odds::of_chances(std::vector<double> chances) {
  Odds odds;
  while (true) {
    const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
    std::vector<double> later(chances.size());
    double put_off = 0;
    for (std::size_t at = 0; at < chances.size(); ++at) {
      if (chances[at] / total < kLeastShare / 2)
        put_off += later[at] = std::exchange(chances[at], 0);
    }
    // The run that leads on needs enough faces too, so the likeliest outcome lends it some.
    if (put_off > 0 && put_off / total < kLeastShare / 4) {
      const auto likeliest =
          static_cast<std::size_t>(std::ranges::max_element(chances) - chances.begin());
      chances[likeliest] -= later[likeliest] = total * kLeastShare / 4;
      put_off += later[likeliest];
    }
    std::vector<Run>& die = odds.dice_.emplace_back();
    std::uint64_t face = 0;
    const auto add_run = [&](double chance, std::optional<std::size_t> outcome) {
      if (chance == 0) return;
      face += static_cast<std::uint64_t>(chance / total * kFacesOfRoundedDie);
      die.push_back({face, outcome});
    };
    for (std::size_t at = 0; at < chances.size(); ++at) add_run(chances[at], at);
    add_run(put_off, std::nullopt);
    if (put_off == 0) return odds;
    chances = std::move(later);
  }
}

Odds Odds::of_gaps(std::span<const double> points) {
  if (const auto weights = whole_gaps(points)) return of_weights(*weights);
  std::vector<double> gaps;
  for (std::size_t at = 1; at < points.size(); ++at) gaps.push_back(points[at] - points[at - 1]);
  return of_chances(std::move(gaps));
}

const Odds::Run& Odds::run_of(std::size_t die, std::uint64_t face) const {
  return *std::ranges::lower_bound(dice_[die], face, {}, &Run::last_face);
}

}  // namespace dicesim::script::hidden
