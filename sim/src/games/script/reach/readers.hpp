// The whitelist: the functions and methods that are known to leave their arguments alone.
#pragma once

#include <optional>
#include <string_view>

#include "games/script/reach/sharing.hpp"

namespace dicesim::script {

/// What a call is given, apart from functions to call back.
struct SharedArguments {
  Sharing object = 0;  ///< Of a method.
  Sharing first = 0, others = 0;
  bool has_several = false;  ///< Without names.
  bool has_callback = false;
  bool asks_for_objects = false;  ///< As numpy's dtype=object does.
};

/// What the call's result shares, or nothing if it isn't known to be a reader. `module` is empty
/// for a built-in or a method.
std::optional<Sharing> result_of_reader(std::string_view module, std::string_view name,
                                        const SharedArguments& given);

inline bool is_dice_module(std::string_view path) { return path == "random" || path == "dicesim"; }

/// Whether this built-in, import or attribute reaches variables without naming them.
bool is_reflective_name(std::string_view path);
bool is_reflective_attribute(std::string_view name);

}  // namespace dicesim::script
