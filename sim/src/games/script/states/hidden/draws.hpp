// A random() or a wide die that is only compared, after any arithmetic with known numbers.
//
// On the stream the step is given one face, and each comparison narrows the run of faces that do
// the same, to the bit. For the solver random() is a point that is spread evenly over an interval,
// and a comparison splits the interval with a loaded die, so `random() < p` has the chance p
// itself.
#pragma once

#include <functional>

#include "games/script/states/hidden/numbers.hpp"

namespace dicesim::script::hidden {

/// For the die that the step was given. It is a random() if `is_real`.
Value draw_of_face(Secrets& secrets, std::uint64_t face, std::uint64_t sides, bool is_real);
/// A random() for the solver.
Value undecided_draw(Secrets& secrets);

bool is_real_draw(Secrets& secrets, Value value);
/// One of the values that it may have.
Value example_of_draw(Secrets& secrets, Value draw);

/// The Draw for `+`, `-`, `*` or `/` with a known number; or nothing, and no halt.
std::optional<Value> derived_draw(Secrets& secrets, const Operation& operation);

/// The Draw for the item of a range that a die picks, as in randrange(n); or nothing, and no halt.
std::optional<Value> drawn_from_range(Secrets& secrets, Value range, Value index);

/// A value that compares with a known number as the draw does.
std::optional<Value> stand_in_for_draw(Secrets& secrets, const Operation& test);

/// A function that never falls, or never rises, and changes only at some points.
struct Staircase {
  std::function<Value(Value)> function;
  /// The points are `offset` plus any multiple of `width`, unless they are listed.
  double width = 1, offset = 0;
  std::span<const Value> points{};
};
/// A value for which the function gives what it does for the draw.
std::optional<Value> stand_in_for_draw(Secrets& secrets, Value draw, const Staircase& stairs);

/// Makes a whole number known. A float halts as continuous.
bool settle_draw(Secrets& secrets, Value& draw);
/// For a draw that is about to be saved.
bool keep_draw(Secrets& secrets, Value& draw);

/// Whether the step was given one of a very few faces of a random() that only rounding sets apart,
/// such as those past chances that add up to 0.9999999999999999.
bool is_given_a_sliver(const Secrets& secrets);

/// If the draw picks evenly among all of a scrambled list, that list's order can't matter, and this
/// gives the index. Nothing else may then depend on the draw. It doesn't halt.
std::optional<Value> blind_index(Secrets& secrets, Value draw, const Object& list);

}  // namespace dicesim::script::hidden
