// What to tell someone whose code is outside the subset: what to write instead, wherever that
// plays the same game. Where nothing simple does, there is no advice.
#pragma once

#include <string>
#include <string_view>

#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

std::string advice_on_syntax(const Node& node);
std::string advice_on_operator(std::string_view spelling);
/// For a member of a module, or what begins with a name that the file doesn't bind.
std::string advice_on_path(std::string_view path, bool is_imported);
std::string advice_on_attribute(std::string_view name);
std::string advice_on_keyword(std::string_view function, std::string_view keyword);

}  // namespace dicesim::script
