// Finds the loops that may be the author's trial loop, and how the program comes to each.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "games/script/reach/effects.hpp"

namespace dicesim::script {

/// The nodes from the file down to one in it.
struct Site {
  std::vector<const Node*> path;

  [[nodiscard]] const Node& node() const { return *path.back(); }
  /// The innermost def around it, or null.
  [[nodiscard]] const Node* function() const;
  /// The class that that def is a method of, or null.
  [[nodiscard]] const Node* owning_class() const;
};

/// A `for` or a comprehension over a range, or a `while` with a counter, whose body rolls.
struct TrialLoop {
  enum class Likelihood : std::uint8_t {
    part_of_a_game,  ///< It is short, and in a function that returns something.
    possible,
    likely,  ///< It is long, or its names or a later division say that it counts trials.
  };

  /// The calls that lead to it, from the outermost, and then the loop itself. The first is at the
  /// top level, unless nothing calls its function.
  std::vector<Site> route;
  const Node* count = nullptr;  ///< The range, or the `while`'s condition.
  const Node* index = nullptr;
  const Node* step = nullptr;  ///< The statement that moves a `while`'s counter.
  Likelihood likelihood = Likelihood::possible;
  bool could_be_one_game = true;  ///< Unless it has too many passes for that.

  [[nodiscard]] const Node& node() const { return route.back().node(); }
  [[nodiscard]] bool is_reached() const { return route.front().function() == nullptr; }
};

/// The functions, calls and loops of a file. A call is matched with a def by its name.
class Outline {
 public:
  explicit Outline(const Node& file);

  [[nodiscard]] const Node& file() const { return file_; }
  [[nodiscard]] const Effects& effects() const { return effects_; }
  /// In the file's order.
  [[nodiscard]] const std::vector<Site>& loop_sites() const { return loops_; }
  /// Nothing, if it is in an inner function whose outer variables aren't known.
  [[nodiscard]] std::optional<TrialLoop> loop_at(const Site& site) const;
  /// The last def with this name, or null. For a class, that is its `__init__`.
  [[nodiscard]] const Node* def_named(std::string_view name) const;
  [[nodiscard]] bool is_method(const Node& def) const { return methods_.contains(&def); }
  /// Whether the file has `+=` or `-=` for an attribute with this name.
  [[nodiscard]] bool is_added_to(std::string_view attribute) const {
    return counters_.contains(attribute);
  }
  /// The defs that running this code may come to.
  [[nodiscard]] std::set<const Node*> defs_called_by(const Node& code) const;

 private:
  void index(const Node& node, Site& site);
  void find_routes();
  [[nodiscard]] const Node* def_called_at(const Site& call) const;

  const Node& file_;
  Effects effects_;
  std::vector<Site> loops_;
  std::multimap<const Node*, Site> calls_;  // of the file's own defs, by the def that they are in
  std::map<std::string_view, std::vector<const Node*>> defs_;
  std::set<const Node*> methods_;
  std::set<std::string_view> counters_;
  std::map<const Node*, const Site*> first_calls_;  // of each def that the top level comes to
};

/// What a call gives for the def's parameter at this place, or else its default. It may be null.
const Node* argument_for(const Node& def, std::size_t place, const Node& call, bool has_self);

}  // namespace dicesim::script
