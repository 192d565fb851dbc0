#pragma once

#include <exception>

#include "run/driver.hpp"

namespace dicesim {

/// A rule set that is being played. Its tally always holds an unbroken run of its first games.
class OpenRow {
 public:
  /// Makes and solves the game, and takes its head start from the job. It throws only Stopped;
  /// anything else becomes failure().
  OpenRow(Job& job, std::size_t index, const RunContext& context);

  void add(const RowResult& played);
  /// After its group has failed: it plays these next games by itself, to see if the failure is its
  /// own.
  void play_alone_for(std::uint64_t games) { alone_until_ = played() + games; }

  [[nodiscard]] const std::shared_ptr<const Game>& game() const { return game_; }
  [[nodiscard]] const RuleSet& rules() const { return row_.rules; }
  /// Empty if it must be played alone.
  [[nodiscard]] std::string_view dice_key() const {
    return played() < alone_until_ ? std::string_view() : dice_key_;
  }
  [[nodiscard]] std::uint64_t played() const { return row_.tally.games(); }
  [[nodiscard]] std::uint64_t next_game() const { return header_->first_game + played(); }
  /// The games to play before it must decide whether to go on.
  [[nodiscard]] std::uint64_t games_to_decision() const { return next_decision_ - played(); }
  [[nodiscard]] bool done() const { return failure_ || played() == next_decision_; }
  [[nodiscard]] bool begun() const { return !failure_ && (done() || played() > 0); }
  [[nodiscard]] const std::exception_ptr& failure() const { return failure_; }
  [[nodiscard]] double work_to_go() const;
  [[nodiscard]] bool may_hide_an_outcome() const;
  [[nodiscard]] bool short_of_margin() const {
    return lacks_interval_ || games_needed_ > static_cast<double>(played());
  }
  /// On its margin, for want of an interval.
  [[nodiscard]] bool has_given_up() const;
  [[nodiscard]] const std::string& kernel() const { return kernel_; }

  [[nodiscard]] Row snapshot() const { return finish(row_); }
  Row close() && { return finish(std::move(row_)); }

 private:
  void open(Job& job, std::size_t index, const RunContext& context);
  void solve_only(const RunContext& context);
  void check_head_start() const;
  void decide();
  [[nodiscard]] Row finish(Row row) const;

  const Header* header_;
  Row row_;
  std::shared_ptr<const Game> game_;
  std::string kernel_;
  std::string dice_key_;
  std::uint64_t alone_until_ = 0;
  std::exception_ptr failure_;
  std::optional<Margin> margin_;
  double games_needed_ = 0;      // by the margin
  bool lacks_interval_ = false;  // at the latest look
  std::uint64_t most_games_ = 0;
  std::uint64_t next_decision_ = 0;
};

}  // namespace dicesim
