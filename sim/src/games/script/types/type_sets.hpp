// Names for the sets of types that inference and native code ask about.
#pragma once

#include "games/script/vm/value.hpp"

namespace dicesim::script::types {
inline namespace type_sets {

inline constexpr TypeSet kAbsentTypes = type_set(Type::none, Type::unbound);
inline constexpr TypeSet kWholeTypes = type_set(Type::integer, Type::boolean);
inline constexpr TypeSet kNumberTypes = kWholeTypes | type_set(Type::real, Type::fraction);
inline constexpr TypeSet kViewTypes = type_set(Type::keys, Type::values, Type::items);
inline constexpr TypeSet kSetTypes = type_set(Type::set, Type::frozenset);
/// These hold nothing but numbers, and have no family.
inline constexpr TypeSet kFlatTypes =
    kNumberTypes |
    type_set(Type::none, Type::unbound, Type::text, Type::range, Type::slice, Type::running_sum);

inline constexpr TypeSet kIntegers = type_set(Type::integer), kReals = type_set(Type::real);
inline constexpr TypeSet kLists = type_set(Type::list), kTexts = type_set(Type::text);
inline constexpr TypeSet kDicts = type_set(Type::dict), kRanges = type_set(Type::range);
inline constexpr TypeSet kNones = type_set(Type::none), kUnbound = type_set(Type::unbound);
inline constexpr TypeSet kInstances = type_set(Type::instance);
inline constexpr TypeSet kWholeOrReal = kWholeTypes | kReals;
inline constexpr TypeSet kListsAndTuples = type_set(Type::list, Type::tuple);
inline constexpr TypeSet kObjectTypes = ~(type_set(Type::list) - 1);

}  // namespace type_sets
}  // namespace dicesim::script::types
