// What each variable of the skipped code may share with the game. What is known only grows, so
// walking the code again and again comes to an end.
//
// An assignment that always runs starts a new version of its variable, which lasts to the end of
// the block. That is how `deck = list(deck)` makes the deck safe to shuffle.
#pragma once

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "games/script/reach/sharing.hpp"
#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

class Aliases {
 public:
  struct Version {
    Sharing* sharing = nullptr;
    std::size_t block = 0;
  };
  struct Variable {
    Sharing assigned = 0;     ///< By any version.
    Sharing at_any_time = 0;  ///< Put in it, or assigned where no version starts.
    Sharing is_alias = 0;     ///< Unless all that is assigned to it is a new list or dict.
    std::vector<Version> versions{};
  };

  Variable& variable(const Node* scope, std::string_view name) { return variables_[{scope, name}]; }

  void learn(Sharing& known, Sharing more) {
    learnt_ = learnt_ || (known | more) != known;
    known |= more;
  }
  /// Whether anything was learnt since it was last asked.
  bool learnt() { return std::exchange(learnt_, false); }

  [[nodiscard]] Sharing read(const Variable& variable) const {
    const bool current = !variable.versions.empty() && variable.versions.back().block >= deferred_;
    return variable.at_any_time | (current ? *variable.versions.back().sharing : variable.assigned);
  }

  void assign(Variable& variable, const Node& target, Sharing value) {
    std::vector<Version>& versions = variable.versions;
    if (!versions.empty() && versions.back().block == blocks_.size()) {
      versions.pop_back();
    } else {
      blocks_.back().push_back(&variable);
    }
    versions.push_back({&versions_[&target], blocks_.size()});
    learn(variable.assigned, value);
    for (const Version& version : versions) learn(*version.sharing, value);
  }

  /// Deferred code, such as a lambda, may run later and see any version.
  template <class Walk>
  void in_block(bool is_deferred, Walk walk) {
    blocks_.emplace_back();
    const std::size_t outer = std::exchange(deferred_, is_deferred ? blocks_.size() : deferred_);
    walk();
    deferred_ = outer;
    for (Variable* variable : blocks_.back()) variable->versions.pop_back();
    blocks_.pop_back();
  }

 private:
  std::map<std::pair<const Node*, std::string_view>, Variable> variables_;
  std::map<const Node*, Sharing> versions_;
  std::vector<std::vector<Variable*>> blocks_;  // those with a version in each open block
  std::size_t deferred_ = 0;
  bool learnt_ = false;
};

}  // namespace dicesim::script
