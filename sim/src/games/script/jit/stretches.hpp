// Dice make a game's branches hard to predict, and one wrong guess costs as much as forty
// instructions. So a short run of tests and sums becomes straight code (Allen and others, 1983):
// all of it runs, a *predicate* says whether the game has really come there, and one branch at its
// end, or none, takes the place of several.
//
// A register's type holds only where the game has really come. Any bits will do for a number, but
// an object is looked into only if it is *sure*: of that type whatever the predicate says.
#pragma once

#include <map>

#include "games/script/jit/functions.hpp"
#include "games/script/vm/operators.hpp"

namespace dicesim::script::jit {

/// The items of such a tuple are compared without a loop.
inline constexpr std::int32_t kLongestCompared = 8;

/// Whether `item in container` is a few comparisons.
bool is_short_search(const types::TypedProgram& typed, const ValueType& container,
                     const ValueType& item);

/// A loop that looks through a few items for the first that passes a test, as all() and any() do,
/// ends after a number of rounds that is hard to predict. So where the items' number is known,
/// every round runs, in one stretch, and one branch follows them all.
struct Search {
  std::size_t rounds = 0, last_step = 0;
  std::vector<std::size_t> body{};
};

/// Finds them in one version of a function.
class StretchFinder {
 public:
  StretchFinder(const types::TypedProgram& typed, const types::Version& version,
                Functions& functions, std::optional<Register> shared_register);

  /// The end that saves the most branches, or `first` if none saves any.
  [[nodiscard]] std::size_t end_of_stretch(std::size_t first) const;
  [[nodiscard]] std::optional<Search> find_search(std::size_t first) const;
  /// Whether the whole function is short and straight, changes nothing, and has no likely cause to
  /// give up.
  [[nodiscard]] bool can_run_in_vain(const Doings& doings) const;
  [[nodiscard]] std::size_t ways_in(std::size_t at) const { return ways_in_[at]; }

 private:
  /// How many jumps there have been to each instruction.
  using WaysAhead = std::map<std::size_t, std::size_t>;

  [[nodiscard]] bool reads_known_field(std::size_t at) const;
  [[nodiscard]] bool reads_set_slot(std::size_t at) const;
  /// Whether the types leave a jump only one way to go.
  [[nodiscard]] bool is_decided(std::size_t at) const;
  [[nodiscard]] bool can_speculate(std::size_t at) const;
  [[nodiscard]] bool can_speculate_operator(const Instruction& in, const ValueType& left,
                                            const ValueType& right) const;
  bool keeps_to_sure(std::size_t at, const WaysAhead& others,
                     std::map<Register, ValueType>& sure) const;
  [[nodiscard]] bool keeps_to_sure(std::size_t first, const Search& search, const WaysAhead& exits,
                                   const WaysAhead& landings) const;
  [[nodiscard]] bool is_same_in_every_round(std::size_t first) const;

  const types::TypedProgram& typed_;
  const types::Version& version_;
  const Function& function_;
  Functions& functions_;
  std::optional<Register> shared_register_;
  std::vector<std::size_t> ways_in_;  // by instruction
};

}  // namespace dicesim::script::jit
