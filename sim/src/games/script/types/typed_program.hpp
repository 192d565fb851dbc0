// A program with its types: what each register can hold before each instruction, what each object
// can hold, which functions each call can reach, and what each function does. Types are never
// wrong, and may be wider than any game needs. They depend on the types of the arguments, not on
// their values.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "games/script/vm/bytecode.hpp"

namespace dicesim::script::types {

/// 0 is the family of no objects.
using FamilyId = std::uint32_t;

/// In characters. The interpreter counts the work of comparing strings, and this bounds it.
inline constexpr std::size_t kLongestInterned = 64;

struct ValueType {
  TypeSet types = 0;    ///< Empty for a value that never comes to be.
  FamilyId family = 0;  ///< Of its object, unless that is flat: a string, a range, a Fraction, ().
  /// If it is always this whole number, True or False; or if it is a tuple of so many items
  /// whenever it isn't None or unbound.
  std::optional<std::int32_t> constant{};
  /// Any string that it can be is there before the game. Two such are equal only if they are one.
  bool is_interned = false;

  [[nodiscard]] bool may_be(TypeSet some) const { return (types & some) != 0; }
  [[nodiscard]] bool is_within(TypeSet some) const { return (types & ~some) == 0; }
  bool operator==(const ValueType&) const = default;
};

/// An instruction of one version of a function.
struct Site {
  std::size_t version = 0, at = 0;
  auto operator<=>(const Site&) const = default;
};

/// One of an object's items that has a fixed place.
struct Field {
  enum class Of : std::uint8_t { tuple, instance, function };

  Of of = Of::tuple;
  std::size_t owner = 0;  ///< The number of an instance's class, or of a function's definition.
  std::size_t place = 0;  ///< Among a function's, the first argument that it holds is 0.
  auto operator<=>(const Field&) const = default;
};

/// The objects made at some sites. Those that can ever be in one register or one field are of one
/// family, so values of different families are never the same object.
struct Family {
  TypeSet types = 0;
  std::set<Site> sites{};                  ///< None if all are frozen.
  std::set<std::size_t> frozen_lengths{};  ///< Empty if none is frozen.
  /// If all are lists that have so many items for as long as they live, as most boards do.
  std::optional<std::size_t> length{};
  /// Of a list or a set; a dict's values; what a generator yields; a tuple's items at any place.
  ValueType items{};
  ValueType keys{};
  std::map<Field, ValueType> fields{};
  std::set<std::size_t> classes{};  ///< Of its instances, named tuples and classes, by number.
  /// Each function's definition, and how many first arguments it holds.
  std::set<std::pair<std::size_t, std::size_t>> functions{};
  std::set<std::size_t> generators{};  ///< Versions.
};

struct Effects {
  bool rolls = false;  ///< Or chooses.
  bool chooses = false;
  /// It reaches the game's own values for top-level objects, which are no argument of it.
  bool shares_state = false;
  std::set<FamilyId> changed{};
  bool operator==(const Effects&) const = default;
};

/// A function as it is called from one site. Recursion, and the calls of a very large program,
/// share versions.
struct Version {
  const Function* function = nullptr;
  std::vector<ValueType>
      types{};  ///< A row of registers for each instruction. Dead ones are empty.
  std::vector<bool> is_reached{};
  std::map<std::size_t, std::vector<std::size_t>> callees{};  ///< By instruction.
  ValueType result{};
  Effects effects{};  ///< With those of its callees.

  [[nodiscard]] bool reaches(std::size_t at) const { return is_reached[at]; }
  [[nodiscard]] const ValueType& type_at(std::size_t at, Register which) const {
    return types[at * function->registers + which];
  }
  /// The versions that a call, an invoke or a resume can enter.
  [[nodiscard]] std::span<const std::size_t> callees_at(std::size_t at) const;
};

class TypedProgram {
 public:
  /// Families that have been merged into others must be empty, and no type may name one.
  TypedProgram(const Program& program, std::vector<Version> versions, std::vector<Family> families);

  [[nodiscard]] const Program& program() const { return *program_; }
  /// A game starts in the first.
  [[nodiscard]] std::span<const Version> versions() const { return versions_; }
  [[nodiscard]] std::vector<const Version*> versions_of(const Function& function) const;
  [[nodiscard]] const Family& family(FamilyId id) const { return families_[id]; }

  /// Any item of a list or a tuple, or any that can be at one place.
  [[nodiscard]] ValueType item_type(const ValueType& sequence,
                                    std::optional<std::size_t> place = {}) const;
  [[nodiscard]] std::optional<std::size_t> known_length(const ValueType& object) const;
  /// What a register can hold in any version of a function.
  [[nodiscard]] TypeSet types_at(const Function& function, std::size_t at, Register which) const;
  /// Adds the families of the value, and of all that it can hold at any depth.
  void add_reach(const ValueType& type, std::set<FamilyId>& families) const;
  [[nodiscard]] Effects effects_at(const Version& version, std::size_t at) const;
  /// Whether it changes nothing that it is given, and returns no part of that which has an
  /// identity.
  [[nodiscard]] bool keeps_to_itself(const Version& version) const;

 private:
  const Program* program_;
  std::vector<Version> versions_;
  std::vector<Family> families_;
  std::vector<std::vector<std::size_t>> versions_by_function_;
};

/// Nothing for a program that would take more than some tenths of a second: any value may then be
/// of any type. The program must outlive the answer.
std::optional<TypedProgram> infer_types(const Program& program, std::span<const Value> arguments);

}  // namespace dicesim::script::types
