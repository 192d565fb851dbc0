// What is certain about a function's values before it runs: a number and its bounds, a string, or a
// sequence and its least length. It is enough to tell that most prints can't fail.
//
// This is an abstract interpretation over intervals (Cousot and Cousot, 1977). It takes no notice
// of the order of statements: a variable may be anything that is ever assigned to it. A bound that
// keeps moving is given up.
#pragma once

#include <map>
#include <set>

#include "games/script/compile/compiler.hpp"

namespace dicesim::script {

struct Fact {
  enum class Kind : std::uint8_t { unset, number, text, sequence, unknown };
  /// A bound this far out stands for none, and sums of two still fit.
  static constexpr std::int64_t kFar = std::int64_t{1} << 40U;

  Kind kind = Kind::unknown;
  std::int64_t low = -kFar, high = kFar;  ///< Of a number, or of a sequence's length.
  Kind items = Kind::unknown;

  [[nodiscard]] bool is_number() const { return kind == Kind::number; }
  [[nodiscard]] bool is_text() const { return kind == Kind::text; }
  [[nodiscard]] bool is_sequence() const { return kind == Kind::sequence; }
  [[nodiscard]] Fact item() const {
    return {is_sequence() ? items : kind == Kind::unset ? kind : Kind::unknown};
  }
  bool operator==(const Fact&) const = default;
};

class Facts {
 public:
  /// `def` is null for the top level, where nothing is known of variables. Nor is
  /// anything of the `opaque` ones, which other functions or a `:=` may change.
  Facts(const CompilerInput& input, const Node* def, const std::set<std::string_view>& opaque);

  /// What holds for the expression's value, if working it out doesn't fail.
  [[nodiscard]] Fact of(const Node& value) const;
  /// "len" or "dicesim.d" for a call of a built-in or an import, and ".count" for a method's.
  [[nodiscard]] std::string called(const Node& value) const;

  /// The variables of comprehensions, which hide the function's; innermost last.
  std::vector<std::pair<std::string_view, Fact>> inner;

 private:
  [[nodiscard]] const Fact* local(std::string_view name) const;
  [[nodiscard]] Fact of_name(const Node& name) const;
  [[nodiscard]] Fact of_call(const Node& call) const;
  void find_exposed(const Node& code);
  void learn_from(const Node& code);
  void learn_loop(const Node& target, const Node& iterable);
  void learn_assignment(const Node& target, const Node& value);
  void learn(const Node& target, Fact fact);

  const CompilerInput& input_;
  std::map<std::string_view, Fact> variables_;
  std::set<std::string_view> exposed_;  // those whose lists may change but by append()
  int passes_ = 0;
  bool changed_ = false;
};

}  // namespace dicesim::script
