#include "games/script/states/hidden/draws.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "games/script/states/hidden/exact_points.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/numbers.hpp"

namespace dicesim::script::hidden {
namespace {

constexpr int kLongestDerivation = 8;
constexpr std::uint64_t kWorkOfProbe = 4;
constexpr std::size_t kMostHints = 64;
/// A cut that is relatively so near an end of its interval is that end, but for rounding. It is so
/// with chances that should add up to 1.
constexpr double kSliver = 0x1p-48;
constexpr double kMostUnevenStairs = 1000, kMostEvenStairs = 0x1p22;

Source& source_of(Secrets& secrets, Value draw) {
  return secrets.sources[secrets.as<Draw>(draw)->source];
}

Value value_from(Secrets& secrets, Value value, Value root) {
  const Draw* draw = secrets.as<Draw>(value);
  if (draw->parent.is(Type::unbound)) return root;
  const Value parent = value_from(secrets, draw->parent, root);
  Heap& heap = secrets.machine.heap();
  return draw->is_reversed ? operate(heap, draw->op, draw->other, parent)
                           : operate(heap, draw->op, parent, draw->other);
}

Value value_at(Secrets& secrets, Value draw, std::uint64_t face) {
  const auto number = static_cast<std::int64_t>(face);
  const bool is_real = source_of(secrets, draw).is_real;
  return value_from(secrets, draw,
                    is_real ? Value::real(unit_real_of(number)) : Value::integer(number));
}

int length_of_derivation(Secrets& secrets, Value value) {
  const Draw* draw = secrets.as<Draw>(value);
  return draw == nullptr ? 0 : 1 + length_of_derivation(secrets, draw->parent);
}

// slope * random() + offset
template <class Number>
struct Line {
  Number slope = 1, offset = 0;

  [[nodiscard]] Number point_of(const Number& value) const { return (value - offset) / slope; }
};

template <class Number = double>
Line<Number> line_of(Secrets& secrets, Value value) {
  const Draw& draw = *secrets.as<Draw>(value);
  if (draw.parent.is(Type::unbound)) return {};
  const auto [slope, offset] = line_of<Number>(secrets, draw.parent);
  Number other{};
  if constexpr (kIsExact<Number>) {
    other = fraction_of_value(draw.other);
  } else {
    other = real_of(draw.other, "");
  }
  switch (draw.op) {
    case Operator::add: return {slope, offset + other};
    case Operator::multiply: return {slope * other, offset * other};
    case Operator::divide: return {slope / other, offset / other};
    default:
      return draw.is_reversed ? Line<Number>{-slope, other - offset}
                              : Line<Number>{slope, offset - other};
  }
}

double exact_point_of(Secrets& secrets, Value draw, const Rational& value) {
  secrets.machine.heap().spend(kWorkOfExactPoint);
  return float_of_point(line_of<Rational>(secrets, draw).point_of(value));
}

// Narrows the source to the faces whose `key` is that of its first, which must be a run. It is
// quicker if that ends near one of the `hints`.
template <class Key>
std::optional<Value> narrowed(Secrets& secrets, Value draw, Key key,
                              std::span<const Value> hints = {}) {
  Source& source = source_of(secrets, draw);
  if (source.blame.claim() == Claim::scrambled) {
    secrets.refute(source.blame);
    return std::nullopt;
  }
  source.is_touched = true;
  const Value value = value_at(secrets, draw, source.first);
  const auto wanted = key(value);
  const auto is_alike = [&](std::uint64_t face) {
    secrets.machine.heap().spend(kWorkOfProbe);
    return key(value_at(secrets, draw, face)) == wanted;
  };
  if (is_alike(source.last)) return value;
  std::uint64_t last = source.first, beyond = source.last;

  for (const Value hint : source.is_real ? hints : std::span<const Value>()) {
    const double point = line_of(secrets, draw).point_of(real_of(hint, ""));
    if (std::isnan(point) || point <= 0 || point >= 1) continue;
    const auto face = static_cast<std::uint64_t>(point * static_cast<double>(source.sides));
    for (const std::uint64_t near : {face - 1, face + 3}) {
      if (near > last && near < beyond) (is_alike(near) ? last : beyond) = near;
    }
  }
  while (beyond - last > 1) {
    const std::uint64_t middle = last + (beyond - last) / 2;
    (is_alike(middle) ? last : beyond) = middle;
  }
  if (!source.is_current) {
    secrets.guesses->add_cut(source.blame, last);
    secrets.stop(Halt::refuted);
    return std::nullopt;
  }
  secrets.same_up_to = source.last = last;
  return value;
}

bool splits(const Source& source, double point) {
  return point > source.low * (1 + kSliver) && point < source.high * (1 - kSliver);
}

const Odds& exact_odds_of(Secrets& secrets, const std::vector<double>& points) {
  constexpr std::size_t kMostOddsKept = 1000;
  if (const auto known = secrets.exact_odds.find(points); known != secrets.exact_odds.end())
    return known->second;
  if (secrets.exact_odds.size() == kMostOddsKept) secrets.exact_odds.clear();
  secrets.machine.heap().spend(kWorkOfExactPoint * points.size());
  std::vector<Rational> fractions;
  for (const double point : points) fractions.push_back(Rational::simplest(point));
  return secrets.exact_odds.emplace(points, odds_between(fractions)).first->second;
}

// Rolls for one of the intervals into which these points cut the source's.
bool split(Secrets& secrets, Source& source, std::vector<double> points) {
  source.is_touched = true;
  const auto cuts_a_sliver = [&](double point) {
    return point > source.low && point < source.high && !splits(source, point);
  };
  if (secrets.has_exact_odds && std::ranges::any_of(points, cuts_a_sliver)) refuse_to_round();
  std::erase_if(points, [&](double point) { return !splits(source, point); });
  if (points.empty()) return true;
  points.push_back(source.low);
  points.push_back(source.high);
  std::ranges::sort(points);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  const std::optional<std::size_t> gap = secrets.has_exact_odds
                                             ? secrets.roll(exact_odds_of(secrets, points))
                                             : secrets.roll(Odds::of_gaps(points));
  if (!gap) return false;
  source.low = points[*gap];
  source.high = points[*gap + 1];
  return true;
}

// For random.choices(), whose draw is fresh, and is never looked at again.
bool split_by_exact_weights(Secrets& secrets, Source& source, std::span<const Value> ends) {
  source.is_touched = true;
  const std::vector<Rational> points = points_of_weights(ends);
  const std::optional<std::size_t> gap = secrets.roll(odds_between(points));
  if (!gap) return false;
  source.low = points[*gap].to_double();
  source.high = points[*gap + 1].to_double();
  if (!splits(source, std::midpoint(source.low, source.high))) refuse_to_round();
  return true;
}

bool split_evenly(Secrets& secrets, Value draw, const Staircase& stairs) {
  Source& source = source_of(secrets, draw);
  const Line<double> line = line_of(secrets, draw);
  const auto stair_at = [&](double point) {
    return (line.slope * point + line.offset - stairs.offset) / stairs.width;
  };
  const auto point_of = [&](double stair) {
    if (!secrets.has_exact_odds) return line.point_of(stair * stairs.width + stairs.offset);
    // A width is a power of ten, and an offset half of it or none.
    const Rational stairs_up = Rational::exactly(stair) + Rational(stairs.offset == 0 ? 0 : 1) / 2;
    return exact_point_of(secrets, draw, stairs_up / std::llround(1 / stairs.width));
  };
  const auto [lowest, highest] = std::minmax({stair_at(source.low), stair_at(source.high)});
  const double count = highest - lowest;
  bool is_even = lowest == std::floor(lowest) && count == std::floor(count) && count > 1;
  if (is_even && secrets.has_exact_odds && count <= kMostEvenStairs) {
    const auto [low, high] = std::minmax({point_of(lowest), point_of(highest)});
    is_even = low == source.low && high == source.high;
  }
  if (!(count <= (is_even ? kMostEvenStairs : kMostUnevenStairs))) {
    return secrets.stop(Halt::continuous);
  }
  if (!is_even) {
    std::vector<double> points;
    for (int stair = secrets.has_exact_odds ? -1 : 0; stair <= count + 1; ++stair) {
      points.push_back(point_of(std::floor(lowest) + stair));
    }
    return split(secrets, source, std::move(points));
  }
  source.is_touched = true;
  const std::optional<std::uint64_t> face = secrets.roll(static_cast<std::uint64_t>(count));
  if (!face) return false;
  const double top = lowest + static_cast<double>(*face);
  std::tie(source.low, source.high) = std::minmax({point_of(top - 1), point_of(top)});
  return true;
}

}  // namespace

Value draw_of_face(Secrets& secrets, std::uint64_t face, std::uint64_t sides, bool is_real) {
  secrets.same_up_to = sides;
  secrets.sources.push_back(
      {.first = face, .last = sides, .sides = sides, .is_real = is_real, .is_current = true});
  return secrets.add(Draw{static_cast<std::uint32_t>(secrets.sources.size() - 1)});
}

Value undecided_draw(Secrets& secrets) {
  secrets.sources.push_back({.is_real = true});
  return secrets.add(Draw{static_cast<std::uint32_t>(secrets.sources.size() - 1)});
}

bool is_real_draw(Secrets& secrets, Value value) {
  return secrets.as<Draw>(value) != nullptr && source_of(secrets, value).is_real;
}

Value example_of_draw(Secrets& secrets, Value draw) {
  const Source& source = source_of(secrets, draw);
  return source.sides != 0 ? value_at(secrets, draw, source.first)
                           : value_from(secrets, draw, Value::real((source.low + source.high) / 2));
}

std::optional<Value> derived_draw(Secrets& secrets, const Operation& operation) {
  constexpr double kLargestReal = 1e30;  // so that eight products stay finite
  const auto [op, secret, other, is_reversed] = operation;
  const bool scales = op == Operator::multiply || (op == Operator::divide && !is_reversed);
  if ((!scales && op != Operator::add && op != Operator::subtract) ||
      !(other.is_number() || other.is(Type::real)) ||
      length_of_derivation(secrets, secret) > kLongestDerivation) {
    return std::nullopt;
  }
  const double size = std::abs(real_of(other, ""));
  if (!(size <= kLargestReal) || (scales && size < 1 / kLargestReal)) return std::nullopt;
  if (const Source& source = source_of(secrets, secret); !source.is_real) {
    const auto is_small = [](Value value) { return !value.is_number() || is_modest(value.number); };
    if (!is_small(other) || !is_small(value_at(secrets, secret, 1)) ||
        !is_small(value_at(secrets, secret, source.sides))) {
      return std::nullopt;
    }
  }
  return secrets.add(Draw{secrets.as<Draw>(secret)->source, secret, other, op, is_reversed});
}

std::optional<Value> drawn_from_range(Secrets& secrets, Value range, Value index) {
  if (secrets.as<Draw>(index) == nullptr || is_real_draw(secrets, index)) return std::nullopt;
  const auto is_inside = [&](std::uint64_t face) {
    const Value place = value_at(secrets, index, face);
    return place.is(Type::integer) && place.number >= 0 && place.number < length_of(range);
  };
  if (!is_inside(1) || !is_inside(source_of(secrets, index).sides)) return std::nullopt;
  const Value start = range.items()[0], step = range.items()[2];
  const std::optional<Value> scaled =
      step.number == 1 ? index : derived_draw(secrets, {Operator::multiply, index, step});
  return scaled ? derived_draw(secrets, {Operator::add, *scaled, start}) : std::nullopt;
}

std::optional<Value> stand_in_for_draw(Secrets& secrets, const Operation& test) {
  const Value draw = test.secret, other = test.other;
  Source& source = source_of(secrets, draw);
  if (source.sides != 0) {
    return narrowed(secrets, draw,
                    [&](Value value) {
                      // The faces that are unequal lie on both sides, so they are two runs.
                      const bool is_by_side =
                          test.op == Operator::equal || test.op == Operator::not_equal;
                      Heap& heap = secrets.machine.heap();
                      return std::pair(is_by_side && order_of_numbers(value, other) < 0,
                                       test.is_reversed ? compare(heap, test.op, other, value)
                                                        : compare(heap, test.op, value, other));
                    },
                    {&other, 1});
  }
  const Line<double> line = line_of(secrets, draw);
  const double bound = real_of(other, "");
  if (!std::isfinite(bound)) return example_of_draw(secrets, draw);
  const bool is_own_point = other.is(Type::real) && length_of_derivation(secrets, draw) == 1;
  const double point = secrets.has_exact_odds && !is_own_point
                           ? exact_point_of(secrets, draw, fraction_of_value(other))
                           : line.point_of(bound);
  if (!split(secrets, source, {point})) return std::nullopt;
  // A value from the interval itself might be rounded to the wrong side.
  const bool is_before = point > source.low * (1 + kSliver);
  constexpr double kFar = std::numeric_limits<double>::infinity();
  return Value::real(is_before == (line.slope > 0) ? -kFar : kFar);
}

std::optional<Value> stand_in_for_draw(Secrets& secrets, Value draw, const Staircase& stairs) {
  Source& source = source_of(secrets, draw);
  if (source.sides != 0) {
    return narrowed(
        secrets, draw,
        [&](Value value) {
          const Value stair = stairs.function(value);
          return std::pair(stair.type, stair.number);
        },
        stairs.points.first(std::min(stairs.points.size(), kMostHints)));
  }
  if (secrets.has_exact_odds && !stairs.points.empty()) {
    if (!split_by_exact_weights(secrets, source, stairs.points)) return std::nullopt;
    return example_of_draw(secrets, draw);
  }
  const Line<double> line = line_of(secrets, draw);
  std::vector<double> points;
  for (const Value point : stairs.points) points.push_back(line.point_of(real_of(point, "")));
  if (points.empty() ? !split_evenly(secrets, draw, stairs)
                     : !split(secrets, source, std::move(points))) {
    return std::nullopt;
  }
  return example_of_draw(secrets, draw);
}

bool settle_draw(Secrets& secrets, Value& draw) {
  if (is_real_draw(secrets, draw)) return secrets.stop(Halt::continuous);
  const std::optional<Value> value =
      narrowed(secrets, draw, [](Value each) { return each.number; });
  if (value) draw = *value;
  return value.has_value();
}

bool keep_draw(Secrets& secrets, Value& draw) {
  Source& source = source_of(secrets, draw);
  if (source.blame.claim() == Claim::scrambled) {
    draw = secrets.add(Unread{source.blame, example_of_draw(secrets, draw).type});
    return true;
  }
  if (!source.is_real) return settle_draw(secrets, draw);
  if (!source.is_current) return true;
  if (secrets.guesses == nullptr) return secrets.stop(Halt::keeps_draw);
  const Guess& guess = (*secrets.guesses)[source.blame.guess()];
  if (!guess.holds(Claim::cuts)) return secrets.stop(Halt::continuous);
  secrets.guesses->use(source.blame.guess(), Claim::cuts, Guesses::kSurelyOfUse);
  const auto cut = std::ranges::lower_bound(guess.cuts, source.first);
  if (cut != guess.cuts.end()) source.last = std::min(source.last, *cut);
  secrets.same_up_to = source.last;
  return true;
}

bool is_given_a_sliver(const Secrets& secrets) {
  return std::ranges::any_of(secrets.sources, [](const Source& source) {
    return source.is_current && source.is_real && source.is_touched &&
           static_cast<double>(source.last - source.first) <
               kSliver * static_cast<double>(source.sides);
  });
}

std::optional<Value> blind_index(Secrets& secrets, Value draw, const Object& list) {
  if (secrets.follows_stream || secrets.as<Draw>(draw) == nullptr) return std::nullopt;
  Source& source = source_of(secrets, draw);
  const auto gives = [&](std::uint64_t face) {
    const Value index = value_at(secrets, draw, face);
    return index.is(Type::integer) && static_cast<std::uint64_t>(index.number) + 1 == face;
  };
  if (source.is_real || (source.is_touched && source.indexed != &list) ||
      source.sides != list.items.size() || !gives(1) || !gives(source.sides)) {
    return std::nullopt;
  }
  if (!std::exchange(source.is_touched, true)) {
    const Value item = list.items[source.first - 1];
    const auto is_same = [&](Value next) {
      return next.type == item.type && next.number == item.number;
    };
    source.last = source.first;
    while (source.last < source.sides && is_same(list.items[source.last])) ++source.last;
    secrets.same_up_to = source.last;
    source.blame = Blame(list.mark);
    source.indexed = &list;
  }
  return example_of_draw(secrets, draw);
}

}  // namespace dicesim::script::hidden
