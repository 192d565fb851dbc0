// Turns the body of a trial loop into a function that plays one game, or refuses it.
//
// The body is a game if no trial can see another. So each outside variable that it changes must be
// one of these: a score, which it only puts into; a variable that it sets before reading; a list
// that it empties or shuffles first; or a running figure that only prints and records read. What
// isn't plain in the text is left to the game itself, where reading a variable that it hasn't set,
// or changing a top-level value, is a fault.
//
// The parts are in trial_body.cpp, fresh_start.cpp, objects.cpp and bookkeeping.cpp.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "dicesim/core/error.hpp"
#include "games/script/entry/scores.hpp"
#include "games/script/entry/set_up.hpp"

namespace dicesim::script {

/// The refusal of a loop that keeps no result, or reads its index, as one over parameters does.
class NoTrials : public InputError {
 public:
  NoTrials(Diagnostic problem, bool for_its_index)
      : InputError(std::move(problem)), reads_index(for_its_index) {}
  bool reads_index;
};

/// `game` has the set-up, and gains the def.
void add_game_of_loop(const Source& source, LoopBody body, GameFile& game);

/// Takes out pauses, plots and progress bars, which a game has no use for.
void remove_displays(Node& block, const Outline& outline);
/// Puts at the start of the block each top-level function that reads the block's `variables`.
void nest_helpers(Node& block, const std::set<std::string_view>& variables, const Outline& outline);

class TrialBody {
 public:
  TrialBody(const Source& source, LoopBody body, GameFile& game);
  Node make_def();

 private:
  // One place that the loop keeps a score in. Each of its statements has become a `foreign` node
  // with the place's text as its own, and the value as its child.
  struct Kept {
    Score::Kind kind = Score::Kind::add;
    Position at = 0;
    bool is_running = false;  ///< What it is given depends on earlier trials.
    std::string why_left_out{};
  };
  // A read of a running figure, and the variable that makes it one.
  struct Figure {
    std::string cause;
    Position at = 0;
  };
  using Names = std::set<std::string_view>;
  using Results = std::vector<std::pair<std::string, Node>>;
  static constexpr std::string_view kScore = "score";

  // trial_body.cpp
  [[noreturn]] void refuse_too_long() const;
  void refuse_exits() const;
  Kept& kept(const std::string& place);
  void take_scores();
  void take_score(Node& statement, Score score, const std::set<std::string>& outcomes);
  void add_results(const std::string& place, Kept& kept, bool may_check, Results& results);
  void write_scores();
  [[noreturn]] void refuse_reading(std::string_view name, Position at) const;
  [[noreturn]] void refuse_without_results() const;

  // fresh_start.cpp
  void start_afresh();
  void copy_if_shuffled(const Node& statement, std::size_t place, std::vector<Node>& starts);
  [[nodiscard]] std::vector<std::string_view> with_aliases(std::string_view name) const;
  Node copy_at_the_start(const Node& deck);
  void refuse_carried_variables();
  void check_reads(Node& code, Names& set_so_far);
  void check_simple_reads(Node& code, Names& set_so_far);

  // objects.cpp
  void open_objects();
  void take_counters(const Node& object, const Node& initialiser,
                     const std::vector<const Node*>& code);
  void copy_deck_of(const Node& object, const Node& statement,
                    const std::vector<const Node*>& code);

  // bookkeeping.cpp

  void remove_bookkeeping();
  void find_records();
  void remove_running_members(Node& score);
  void remove_from(Node& block);
  [[nodiscard]] std::optional<Figure> running_figure_of(const Node& statement) const;
  bool drop(Node& statement, const std::string& cause);
  [[nodiscard]] std::optional<Figure> running_figure_in(const Node& code) const;
  [[nodiscard]] bool is_inert(const Node& code) const;

  const Source& source_;
  GameFile& game_;
  Node block_;
  std::string_view index_;
  Position at_;
  std::size_t line_;
  Node whole_;  // the set-up, and then the body as it was written
  Outline outline_;
  std::vector<std::pair<std::string, Kept>> kept_;  // in the file's order
  // Each name or place that depends on earlier trials, with the one that makes it so.
  std::map<std::string, std::string, std::less<>> running_;
  std::optional<Figure> first_lost_;  // to a running figure
  Names renewed_, bound_, bound_before_;
  Results results_;
  std::vector<Node> first_lines_, last_lines_;
};

}  // namespace dicesim::script
