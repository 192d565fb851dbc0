// What to tell someone whose code is outside the subset: what to write instead, wherever that
// plays the same game. Where nothing simple does, there is no advice.
#pragma once

#include <string>
#include <string_view>

#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

std::string advice_on_syntax(const Node& node);
std::string advice_on_operator(std::string_view spelling);
/// For a name that the file doesn't bind.
std::string advice_on_name(std::string_view name);
/// For a member of a module, such as "random.shuffle", and its call if it is called.
std::string advice_on_import(std::string_view imported, const Node* call = nullptr);
std::string advice_on_method(std::string_view name);
std::string advice_on_keyword(std::string_view function, std::string_view keyword);

}  // namespace dicesim::script
