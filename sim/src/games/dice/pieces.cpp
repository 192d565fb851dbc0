#include "games/dice/pieces.hpp"

namespace dicesim::dice {
namespace {

Pieces inside(const Pieces& pieces, Interval condition) {
  Pieces parts;
  for (const Piece& piece : pieces) {
    const Interval part = piece.values.within(condition);
    if (!part.empty()) parts.push_back({part, piece.each});
  }
  return parts;
}

Pieces joined(Pieces first, const Pieces& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Pieces below(const Pieces& pieces, Value bound) {
  return bound == kLowest ? Pieces{} : inside(pieces, {kLowest, bound - 1});
}

Pieces above(const Pieces& pieces, Value bound) {
  return bound == kHighest ? Pieces{} : inside(pieces, {bound + 1, kHighest});
}

Pieces outside(const Pieces& pieces, Interval condition) {
  if (condition.empty()) return pieces;
  return joined(below(pieces, condition.low), above(pieces, condition.high));
}

Pieces gathered(const Pieces& pieces, Value value) {
  return pieces.empty() ? Pieces{} : Pieces{{{value, value}, total_chance(pieces)}};
}

Pieces lowered(Pieces pieces, Value by) {
  for (Piece& piece : pieces) piece.values = {piece.values.low - by, piece.values.high - by};
  return pieces;
}

Pieces fair_die(const Pool& pool) { return {{pool.faces(), 1 / static_cast<double>(pool.sides)}}; }

}  // namespace

Pieces settled_die(const Pool& pool) {
  Pieces die = fair_die(pool);
  if (pool.reroll == Reroll::once) {
    die = joined(outside(die, pool.reroll_on),
                 {{pool.faces(), pool.chance_of(pool.reroll_on) * die[0].each}});
  } else if (pool.reroll == Reroll::always) {
    die = outside(die, pool.reroll_on);
    for (Piece& piece : die) piece.each *= pool.rolls_per_die();
  }
  return joined(
      joined(gathered(below(die, pool.clamp.low), pool.clamp.low), inside(die, pool.clamp)),
      gathered(above(die, pool.clamp.high), pool.clamp.high));
}

ExplodingDie exploding_die(const Pool& pool) {
  const Pieces stops = outside(fair_die(pool), pool.explode_on);
  const Pieces explodes = inside(fair_die(pool), pool.explode_on);
  const Value penalty = pool.explode == Explode::penetrates ? 1 : 0;
  return {stops, explodes, lowered(stops, penalty), lowered(explodes, penalty)};
}

Pieces scored(const Pieces& pieces, const Pool& pool) {
  if (!pool.counts) return pieces;
  const Pieces successes = inside(pieces, pool.success);
  const Pieces others = outside(pieces, pool.success);
  const Pieces neither_or_both =
      joined(inside(successes, pool.failure), outside(others, pool.failure));
  return joined(joined(gathered(inside(others, pool.failure), -1), gathered(neither_or_both, 0)),
                gathered(outside(successes, pool.failure), 1));
}

double total_chance(const Pieces& pieces) {
  double total = 0;
  for (const Piece& piece : pieces) total += piece.each * piece.values.size();
  return total;
}

Interval hull(const Pieces& pieces) {
  Interval all{kHighest, kLowest};
  for (const Piece& piece : pieces) {
    all = {std::min(all.low, piece.values.low), std::max(all.high, piece.values.high)};
  }
  return all;
}

Moments conditional_moments(const Pieces& pieces) {
  const Value base = hull(pieces).low;
  const double total = total_chance(pieces);
  const auto share = [&](const Piece& piece) { return piece.each * piece.values.size() / total; };
  const auto middle = [&](const Piece& piece) {
    return static_cast<double>(piece.values.low - base) + (piece.values.size() - 1) / 2;
  };
  double mean = 0;
  for (const Piece& piece : pieces) mean += share(piece) * middle(piece);
  double variance = 0;
  for (const Piece& piece : pieces) {
    const double size = piece.values.size();
    const double apart = middle(piece) - mean;
    variance += share(piece) * ((size * size - 1) / 12 + apart * apart);
  }
  return {static_cast<double>(base) + mean, variance};
}

}  // namespace dicesim::dice
