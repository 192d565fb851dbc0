// Makes ready what an instruction is about to look at: it turns cards over, settles draws, and
// refutes any guess that has left out what is needed. Each function gives false if the step has
// halted.
#pragma once

#include "games/script/states/hidden/secrets.hpp"

namespace dicesim::script::hidden {

/// How closely something is looked at. Each includes those before it.
enum class Look : std::uint8_t {
  classes,   ///< Only at what kinds of object it holds.
  equality,  ///< As == does, for which tokens will do.
  order,     ///< As < does.
  everything,
};

class Inspector {
 public:
  explicit Inspector(Secrets& secrets) : secrets_(secrets) {}

  /// Only that it is no card that lies face down.
  bool need_face_up(Value& value);
  /// The value itself, but not what it holds.
  bool need(Value& value);
  /// The same, of a container that may bear any claim from `boldest` on: Claim::scrambled allows
  /// only that, and Claim::stand_in demands its order.
  bool need_container(Value& value, Claim boldest);
  /// The value, and all that it holds.
  bool need_all(Value& value, Look look);
  /// The container as need_container() has it, and each of its items as need_all() does.
  bool need_items(Value& container, Claim boldest, Look look);

  /// For `a == b`.
  bool need_equality(Value& a, Value& b);
  /// For a search of a container's items, or of a dict's keys.
  bool need_search(Value& container, Claim boldest, Value& wanted);
  /// For keys that are to go in one set or dict.
  bool need_keys(std::span<Value> keys);
  /// For `is`.
  bool need_identity(Value& value);

  /// A value of the same type, for a test of nothing else. It is unbound if the step has halted.
  Value example_of(Value& value);

  /// If a container has lost its order, that must not decide which of two equal items is taken.
  bool need_no_ties(Value container);

 private:
  bool look_at(Value& value, Look look);

  Secrets& secrets_;
  std::vector<Object*> open_;
  std::uint64_t visit_ = 0;
};

/// Whether nothing could tell the two apart. Objects with an identity never are.
bool look_alike(Secrets& secrets, Value a, Value b);

/// The keys of a dict or of a view of them, or else all that a container holds.
template <class Visit>
bool all_members(Value container, Visit visit) {
  const Value held = container.is_view() ? container.items()[0] : container;
  if (!held.is_object()) return true;
  const bool skips = held.is(Type::dict) && !container.is(Type::items);
  for (std::size_t at = container.is(Type::values) ? 1 : 0; at < held.items().size();
       at += skips ? 2 : 1) {
    if (!visit(held.items()[at])) return false;
  }
  return true;
}

}  // namespace dicesim::script::hidden
