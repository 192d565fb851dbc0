// Which of a file's functions roll, and which methods change their objects. A function is known
// only by its name, so these are likely answers: they choose what to try, and prove nothing.
#pragma once

#include <set>
#include <string_view>

#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

class Effects {
 public:
  explicit Effects(const Node& file);

  /// Whether running the code calls something that rolls. Making a def or a class doesn't.
  [[nodiscard]] bool rolls(const Node& code) const;
  [[nodiscard]] bool is_roll(const Node& call) const;
  [[nodiscard]] bool changes_its_object(std::string_view method) const {
    return changing_.contains(method);
  }

 private:
  std::set<std::string_view> rolling_, changing_;
};

/// The name of the function or the method that the node calls, or nothing.
std::string_view name_called(const Node& node);

}  // namespace dicesim::script
