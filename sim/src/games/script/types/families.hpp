// The families of objects while they are being found. Two that meet become one, and so do those of
// their items, as in Steensgaard's analysis (1996).
#pragma once

#include <deque>
#include <unordered_map>
#include <utility>

#include "games/script/types/type_sets.hpp"
#include "games/script/types/typed_program.hpp"

namespace dicesim::script::types {

inline ValueType of_type(Type type) { return {type_set(type)}; }
/// The part of a type that is one of these.
inline ValueType only(const ValueType& type, TypeSet types) {
  const TypeSet left = type.types & types;
  return {left, (left & ~kFlatTypes) != 0 ? type.family : 0,
          (left & ~kAbsentTypes) != 0 ? type.constant : std::nullopt,
          (left & kTexts) != 0 && type.is_interned};
}
/// Whether every string that either can be is interned, and there is some.
inline bool are_interned(const ValueType& a, const ValueType& b) {
  return (a.is_interned || b.is_interned) && a.is_interned == a.may_be(kTexts) &&
         b.is_interned == b.may_be(kTexts);
}
inline ValueType bound_part(const ValueType& type) { return only(type, ~type_set(Type::unbound)); }

/// The parts of a site that no instruction numbers for itself.
inline constexpr std::size_t kPartForPairs = 1000, kPartForGenerator = 1001, kPartForMethod = 1002;

class Families {
 public:
  Families() : families_(1), parents_(1) {}

  /// An object that is made at a site. An instruction that makes several gives each a `part`.
  ValueType made_at(Site site, TypeSet types, std::size_t part = 0);
  /// For a value that is there before the game.
  ValueType type_of(Value value);

  /// The family of a type. That of no objects is blank, and forgets what it is given.
  Family& operator[](const ValueType& type);

  /// Widens a type to hold another too, and says whether it grew.
  bool join(ValueType& into, const ValueType& more);
  ValueType either(ValueType a, const ValueType& b) {
    widen(a, b);
    return a;
  }
  template <class T>
  void add(std::set<T>& set, const T& member) {
    has_changed_ = set.insert(member).second || has_changed_;
  }
  /// Merges the families that joins have brought together. References to families then lapse.
  void merge();

  /// What a loop over the value gives. The pairs of a dict are made at `site`.
  ValueType items_of(const ValueType& container, Site site);
  /// What an index gives, or a key.
  ValueType item_at(const ValueType& container, std::optional<std::int32_t> index);
  /// Every field of an object, as one type.
  ValueType any_field(const ValueType& object, Field::Of of);

  /// Whether any type has grown since this was last asked.
  bool take_change() { return std::exchange(has_changed_, false); }
  void note_change() { has_changed_ = true; }
  [[nodiscard]] std::size_t size() const { return families_.size(); }

  /// At the end: gives a type its family's last number.
  void finish(ValueType& type) { type.family = root_of(type.family); }
  std::vector<Family> finish();

 private:
  bool widen(ValueType& into, const ValueType& more);
  FamilyId root_of(FamilyId id);
  FamilyId add_family(TypeSet types);
  bool intern(const Object& text);
  ValueType shallow_type_of(Value value, std::vector<const Object*>& open);

  std::deque<Family> families_;
  std::vector<FamilyId> parents_;
  std::map<std::pair<Site, std::size_t>, FamilyId> by_site_;
  std::unordered_map<const Object*, FamilyId> by_object_;
  std::unordered_map<std::int64_t, const Object*> interned_;  // by fingerprint
  std::vector<std::pair<FamilyId, FamilyId>> to_merge_;
  bool has_changed_ = false;
};

/// The field for an item of an object of this class, which may be null for a tuple.
Field field_of(const Class* kind, std::size_t place);

}  // namespace dicesim::script::types
