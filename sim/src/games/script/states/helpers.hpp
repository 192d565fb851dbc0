// A function that rolls, and changes nothing outside itself, is solved once for each set of
// arguments, and is then one die. Its states are then added to its caller's, and not multiplied by
// them.
#pragma once

#include <deque>
#include <memory>
#include <unordered_map>

#include "games/script/states/process.hpp"

namespace dicesim::script {

class Helpers {
 public:
  /// Without `may_round`, a call is solved only if whole weights of 63 bits can give its odds.
  Helpers(const Invocation& invocation, std::shared_ptr<const Plan> plan, hidden::Guesses* guesses,
          bool may_round);

  struct Solved {
    chain::State call;
    std::vector<std::string> results;  ///< As StateCodec::save_value() writes them.
    /// An outcome past the results stands for games that are too rare to follow.
    hidden::Odds odds;
  };
  const Solved& operator[](std::size_t number) const { return solved_[number - 1]; }

  /// False once it has proved to be no use.
  [[nodiscard]] bool may_solve(const Function& function) const;
  /// The number of a call's odds, from 1; or 0 if the call had better be played.
  std::size_t solve(const Function& function, const chain::State& call);

  /// What solving has cost since this was last asked, in the units of Step::work.
  std::uint64_t take_work() { return std::exchange(work_, 0); }
  [[nodiscard]] bool has_solved_any() const { return !solved_.empty(); }
  [[nodiscard]] bool has_rounded() const { return has_rounded_; }

 private:
  class Call;
  struct Record {
    std::uint64_t work = 0;
    int failures = 0;
    bool has_odds = false;
  };

  std::optional<hidden::Odds> odds_of(Call& call, const chain::Step& first);
  [[nodiscard]] bool tries(const Record& record) const;

  const Invocation& invocation_;
  ScriptProcess::Setup setup_;
  bool may_round_;
  std::vector<Record> records_;  // for each function
  std::unordered_map<chain::State, std::size_t> numbers_;
  std::deque<Solved> solved_;
  std::vector<std::unique_ptr<ScriptProcess>> processes_;  // for each depth of calls
  std::vector<Call*> under_way_;
  std::uint64_t work_ = 0;
  bool has_rounded_ = false;
};

}  // namespace dicesim::script
