// Cards that lie face down. A shuffle rolls nothing: it gives a list of secrets, and the cards go
// on a pile. One is drawn from the pile only when an instruction looks at a secret. Since every
// order is equally likely, it doesn't matter which secret that is, or how the list has been cut and
// dealt.
//
// Values that are only tested for equality become tokens, which can be renamed. So the birthdays of
// 23 people are a few hundred patterns, and not 365^23 lists. This is the symmetry of a scalarset
// (Ip and Dill, 1996).
#pragma once

#include "games/script/states/hidden/secrets.hpp"

namespace dicesim::script::hidden {

/// A list of `count` cards from a new pile of these.
Value dealt_face_down(Secrets& secrets, std::span<const Value> cards, std::size_t count);
bool turn_over(Secrets& secrets, Value& card);
/// If a list's secrets are all that one pile has left: a list with those cards in their places, in
/// no particular order.
std::optional<Value> with_whole_pile(Secrets& secrets, Value list);

/// A roll, with the instructions after it that make its face an item of a sequence.
struct Pick {
  Value options;  ///< Unbound for a run of numbers.
  std::int64_t first = 1;
  std::uint64_t sides = 0;
  Register target = kNoRegister;
  const Instruction* next = nullptr;
};
/// For the roll that the machine has come to.
Pick pick_at(Machine& machine, std::int64_t sides);

/// The guess that this die's values are tokens, or 0.
GuessId token_guess_of(Secrets& secrets, const Pick& pick);
/// A token or a named value, for the face that the step was given.
Value token_of_face(Secrets& secrets, const Pick& pick, GuessId guess, std::uint64_t face);
/// A card that stands for the die. It is unbound if the options don't allow one.
Value lazy_die(Secrets& secrets, const Pick& pick, Blame blame);

/// Whether == gives the same for two values, whatever their tokens stand for. It halts if not.
bool are_comparable(Secrets& secrets, Value a, Value b);

/// Equal to the value, but not frozen, and with items of its own. `blame` is for its identity.
Value editable_copy(Secrets& secrets, Value value, Blame blame);

}  // namespace dicesim::script::hidden
