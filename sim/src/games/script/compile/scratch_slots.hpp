// Lets a game set the attributes of a top-level object, as `self.value = d(6)` does for one Die.
//
// All games share that object, so this means what it means in Python only if no game reads what
// another has left. Each slot that games set therefore gets a marker in the place of its value, and
// the marker is an index into a list that every game starts afresh. A read before the game's own
// write is a fault, and so is a write to a slot that isn't marked. So which slots to mark is only
// a guess, and a wrong one can't give a wrong result.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "games/script/vm/classes.hpp"

namespace dicesim::script {

class Definitions;

/// What a game's code does with instances.
struct AttributeWrites {
  struct Write {
    std::size_t attribute = 0;
    const Class* owner = nullptr;   ///< If it is through `self`.
    const Object* known = nullptr;  ///< If it is through a top-level name.
    auto operator<=>(const Write&) const = default;
  };
  std::set<Write> writes;  ///< But for those of a constructor.
  std::set<const Class*> constructed{};
  bool copies = false;
};

struct ScratchSlots {
  std::set<std::size_t> attributes;
  Value markers{};  ///< A tuple, which a game's list starts as.
};

/// Puts the markers into the objects that the globals reach.
ScratchSlots mark_scratch_slots(const AttributeWrites& game, std::span<const Value> globals,
                                Definitions& definitions);

}  // namespace dicesim::script
