// A script's classes. All are known when it is compiled, so an instance is a row of fixed slots,
// and an attribute is a number that indexes its class's table.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "games/script/vm/value.hpp"

namespace dicesim::script {

/// What a name means for a class and its instances. A slot that has a value comes first.
struct Attribute {
  enum class Kind : std::uint8_t {
    none,
    variable,  ///< A class attribute, which is the global `global`.
    constant,  ///< `value`, which may be a static method.
    method,    ///< `value` is its function, as for the next.
    class_method,
    property,  ///< Its functions are the methods "NAME.get" and "NAME.set".
  };
  static constexpr std::uint16_t kNoSlot = 0xFFFF;

  Kind kind = Kind::none;
  std::uint16_t slot = kNoSlot;
  std::uint32_t global = 0;
  Value value{};
};

struct Class {
  /// Who does one of Python's jobs for an instance. A built-in function never calls a script's
  /// method, so where one would have to, the compiler calls the library instead.
  enum class Way : std::uint8_t {
    plain,   ///< As for any object: equal only to itself, with no order.
    fields,  ///< By its fields, as for a dataclass.
    method,
    none,  ///< Only of a hash: it can't be a key.
  };

  enum Job : std::uint8_t { kEquality = 1, kOrder = 2, kText = 4, kTruth = 8, kSum = 16 };

  std::string name;
  std::size_t number = 0;
  const Class* base = nullptr;
  Type type = Type::instance;  ///< Or a tuple, for a named one.
  Value object{};              ///< The class as a value. An Enum's items are its members.
  Value constructor{};         ///< The function that a call of it calls.
  std::vector<Attribute> attributes{};
  std::vector<std::string> slots{};

  Way equality = Way::plain, order = Way::plain, hash = Way::plain, text = Way::plain;
  bool has_own_truth = false, has_own_sum = false;
  std::vector<std::uint16_t> compared{}, shown{};  ///< The slots that are its fields.
  bool is_frozen = false;                          ///< A dataclass that can't be changed.
  bool is_enum = false;        ///< Its first slots are then a member's name and value.
  bool acts_as_value = false;  ///< An IntEnum or a StrEnum.

  [[nodiscard]] const Attribute& operator[](std::size_t attribute) const {
    static const Attribute kMissing;
    return attribute < attributes.size() ? attributes[attribute] : kMissing;
  }
  /// The Jobs that are done in this way.
  [[nodiscard]] unsigned jobs(Way way) const {
    const auto if_so = [](bool holds, Job job) { return holds ? unsigned{job} : 0U; };
    return if_so(equality == way, kEquality) | if_so(order == way, kOrder) |
           if_so(text == way, kText) | if_so(way == Way::method && has_own_truth, kTruth) |
           if_so(way == Way::method && has_own_sum, kSum);
  }
  [[nodiscard]] bool is_a(const Class& other) const {
    return this == &other || (base != nullptr && base->is_a(other));
  }
};

struct Classes {
  /// A variable that closures share lies in a cell: an instance of the first class.
  static constexpr std::size_t kCell = 0;
  /// The second is that of the markers in compile/scratch_slots.hpp, which hold an index likewise.
  static constexpr std::size_t kScratchMarker = 1;
  /// The numbers of the attributes that the machine itself knows.
  static constexpr std::size_t kCellContents = 0, kCall = 1;

  std::deque<Class> all;
  std::vector<std::string> attributes;
};

/// Of an instance or a named tuple, and otherwise null.
inline const Class* class_of(Value value) {
  return value.is(Type::instance) || value.is(Type::tuple) ? value.object->of_class : nullptr;
}

inline bool is_scratch_marker(Value value) {
  return value.is(Type::instance) && value.object->of_class->number == Classes::kScratchMarker;
}

inline bool is_enum_member(Value value) {
  return value.is(Type::instance) && value.object->of_class->is_enum;
}
inline bool is_enum(Value value) {
  return value.is(Type::class_) && value.object->of_class->is_enum;
}
/// A string.
inline Value name_of_member(Value member) { return member.items()[0]; }

/// The number or the string that a member of an IntEnum or a StrEnum stands for; or else itself.
inline Value plain_value(Value value) {
  return value.is(Type::instance) && value.object->of_class->acts_as_value ? value.items()[1]
                                                                           : value;
}

}  // namespace dicesim::script
