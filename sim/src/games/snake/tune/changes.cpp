#include "games/snake/tune/changes.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <cmath>
#include <tuple>

namespace dicesim::snake {
namespace {

// The squares that one end of a jump may have, while the other stays.
struct EndRange {
  std::int64_t now;
  std::int64_t low;
  std::int64_t high;
};

EndRange end_range(Jump jump, Change::Kind kind, std::int64_t size) {
  const bool moves_from = kind == Change::Kind::move_from;
  const std::int64_t now = moves_from ? jump.from : jump.to;
  const std::int64_t other = moves_from ? jump.to : jump.from;
  if (now < other) return {now, std::min<std::int64_t>(now, 1), other - 1};
  return {now, other + 1, moves_from ? size - 1 : size};
}

// Up to `count` rising distances from 1 to `room`, which is the last.
std::vector<std::int64_t> spread_distances(std::int64_t room, std::int64_t count) {
  count = std::min(count, room);
  std::vector<std::int64_t> distances;
  for (std::int64_t step = 1; step <= count; ++step) {
    const double share = static_cast<double>(step) / static_cast<double>(count);
    const std::int64_t geometric = std::llround(std::pow(static_cast<double>(room), share));
    distances.push_back(
        count == room ? step : std::max(geometric, distances.empty() ? 1 : distances.back() + 1));
  }
  return distances;
}

}  // namespace

std::int64_t distance_of(const Plan& plan) {
  std::int64_t distance = 0;
  for (const Change& change : plan) distance += change.distance();
  return distance;
}

std::size_t PlanHash::operator()(const Plan& plan) const {
  std::size_t hash = 0;
  for (const Change& change : plan)
    boost::hash_combine(hash, std::tuple(change.jump.from, change.kind, change.square));
  return hash;
}

Plan with_change(Plan plan, const Change& change) {
  const auto place = [](const Change& one) { return std::tuple(one.jump.from, one.kind); };
  plan.insert(std::ranges::upper_bound(plan, place(change), {}, place), change);
  return plan;
}

std::optional<Jump> changed_jump(Jump jump, const Plan& plan) {
  Jump changed = jump;
  for (const Change& change : plan) {
    if (change.jump != jump) continue;
    if (change.kind == Change::Kind::remove) return std::nullopt;
    (change.kind == Change::Kind::move_from ? changed.from : changed.to) = change.square;
  }
  return changed;
}

Changes::Changes(const Rules& rules)
    : size_(rules.size), start_(rules.start), by_from_(rules.jumps) {
  // A jump to its own square matters only where it switches a trap off.
  std::erase_if(by_from_, [&](Jump jump) {
    return jump.from == jump.to && (!rules.trap_every || jump.from % *rules.trap_every != 0);
  });
  by_to_ = by_from_;
  std::ranges::sort(by_to_, {}, &Jump::to);
}

std::vector<Jump> Changes::jumps_after(const Plan& plan) const {
  std::vector<Jump> jumps;
  jumps.reserve(by_from_.size());
  for (const Jump jump : by_from_) {
    if (const std::optional<Jump> changed = changed_jump(jump, plan)) jumps.push_back(*changed);
  }
  std::ranges::sort(jumps, {}, &Jump::from);
  return jumps;
}

std::int64_t Changes::ends_on(std::int64_t square, std::int64_t Jump::* end,
                              const Plan& plan) const {
  const bool is_from = end == &Jump::from;
  std::int64_t count =
      std::ranges::ssize(std::ranges::equal_range(is_from ? by_from_ : by_to_, square, {}, end));
  for (const Change& change : plan) {
    const bool moves = change.kind == (is_from ? Change::Kind::move_from : Change::Kind::move_to);
    if ((moves || change.kind == Change::Kind::remove) && change.jump.*end == square) --count;
    if (moves && change.square == square) ++count;
  }
  return count;
}

bool Changes::allows(const Plan& plan) const {
  const auto clash = [](const Change& one, const Change& next) {
    return one.jump == next.jump && (one.kind == next.kind || next.kind == Change::Kind::remove);
  };
  if (std::ranges::adjacent_find(plan, clash) != plan.end()) return false;
  return std::ranges::all_of(plan, [&](const Change& change) {
    if (change.kind == Change::Kind::remove) return true;
    const std::int64_t square = change.square;
    const Jump after = *changed_jump(change.jump, plan);
    if (square < 1 || square > size_ || change.distance() == 0 ||
        (after.to <=> after.from) != (change.jump.to <=> change.jump.from)) {
      return false;
    }
    if (change.kind == Change::Kind::move_to) return ends_on(square, &Jump::from, plan) == 0;
    return square != start_ && square != size_ && ends_on(square, &Jump::from, plan) == 1 &&
           ends_on(square, &Jump::to, plan) == 0;
  });
}

std::uint64_t Changes::count() const {
  std::int64_t count = 0;
  for (const Jump jump : by_from_) {
    if (jump.from == jump.to) continue;
    ++count;
    for (const Change::Kind kind : {Change::Kind::move_from, Change::Kind::move_to}) {
      const EndRange range = end_range(jump, kind, size_);
      count += range.high - range.low;
    }
  }
  return static_cast<std::uint64_t>(count);
}

std::vector<Change> Changes::sample(std::uint64_t most) const {
  constexpr std::uint64_t kWays = 4;  // either end, up or down
  std::vector<Jump> jumps = by_from_;
  std::erase_if(jumps, [](Jump jump) { return jump.from == jump.to; });
  // If they can't all have a change of each kind, the longest matter most.
  if (const std::size_t room = std::max<std::size_t>(most / (kWays + 1), 1);
      count() > most && jumps.size() > room) {
    std::ranges::stable_sort(jumps, std::greater(),
                             [](Jump jump) { return std::abs(jump.to - jump.from); });
    jumps.resize(room);
  }
  const std::int64_t each_way =
      count() <= most ? size_ : static_cast<std::int64_t>((most / jumps.size() - 1) / kWays);
  std::vector<Change> changes;
  for (const Jump jump : jumps) {
    for (const Change::Kind kind : {Change::Kind::move_from, Change::Kind::move_to}) {
      const auto [now, low, high] = end_range(jump, kind, size_);
      for (const std::int64_t down : spread_distances(now - low, each_way))
        changes.push_back({jump, kind, now - down});
      for (const std::int64_t up : spread_distances(high - now, each_way))
        changes.push_back({jump, kind, now + up});
    }
    changes.push_back({jump, Change::Kind::remove, jump.from});
  }
  return changes;
}

std::vector<Plan> Changes::relocations(std::uint64_t most) const {
  if (by_from_.size() > most) return {};
  // Half of the pairs of squares go the right way.
  const double all = static_cast<double>(by_from_.size()) * static_cast<double>(size_ * size_) / 2;
  const std::int64_t stride = std::llround(std::ceil(std::sqrt(all / static_cast<double>(most))));
  std::vector<Plan> found;
  for (const Jump jump : by_from_) {
    if (jump.from == jump.to) continue;
    // Each jump has a grid of its own, so that together they cover more.
    for (std::int64_t from = 1 + jump.from % stride; from < size_; from += stride) {
      for (std::int64_t to = 1 + jump.to % stride; to <= size_; to += stride) {
        Plan plan{{jump, Change::Kind::move_from, from}, {jump, Change::Kind::move_to, to}};
        if (allows(plan)) found.push_back(std::move(plan));
      }
    }
  }
  return found;
}

std::vector<Plan> Changes::neighbours(const Plan& plan) const {
  std::vector<Plan> found;
  for (std::int64_t step = 1; step < size_; step *= 2) {
    for (std::size_t at = 0; at < plan.size(); ++at) {
      for (const std::int64_t shift : {-step, step}) {
        Plan shifted = plan;
        // A removal is the limit of bringing a jump's end back to its start.
        if (plan[at].kind == Change::Kind::remove) shifted[at].kind = Change::Kind::move_to;
        shifted[at].square += shift;
        if (allows(shifted)) found.push_back(std::move(shifted));
      }
    }
  }
  return found;
}

}  // namespace dicesim::snake
