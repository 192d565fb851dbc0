#include "games/snake/shortcuts.hpp"

#include <algorithm>
#include <span>
#include <string_view>

#include "games/snake/rule_book.hpp"

namespace dicesim::snake {
namespace {

// As RuleBook::changed() names them.
constexpr std::string_view kFirstRules[] = {
    "size",          "start",      "sides",   "weights", "dice",  "add_throw_on",
    "extra_move_on", "trap_every", "setback", "players", "jumps", "overshoot=bounce",
    "overshoot=win"};
// Family rules that depend on the dice alone, on one player's squares, and on the other players.
constexpr std::string_view kThrowRules[] = {"enter_on", "three_in_a_row=stop"};
constexpr std::string_view kSquareRules[] = {"miss_turn", "roll_again", "three_in_a_row=undo",
                                             "three_in_a_row=start"};
constexpr std::string_view kCaptureRules[] = {"capture=start", "capture=swap"};

}  // namespace

Shortcuts shortcuts_for(const Rules& rules) {
  using Names = std::span<const std::string_view>;
  const auto is_among = [](std::string_view name, Names names) {
    return std::ranges::find(names, name) != names.end();
  };
  std::vector<std::string> changed = rule_book().changed(rules);
  // A lone player has no one to capture.
  std::erase_if(changed, [&](const std::string& name) {
    return rules.players == 1 && is_among(name, kCaptureRules);
  });
  const auto only = [&](std::initializer_list<Names> known) {
    return std::ranges::all_of(changed, [&](const std::string& name) {
      return std::ranges::any_of(known, [&](Names names) { return is_among(name, names); });
    });
  };
  return {.tuned_kernel = only({kFirstRules, kThrowRules, kSquareRules, kCaptureRules}),
          .shared_opening = only({kFirstRules, kThrowRules}),

          .chain_of_squares = only({kFirstRules}),
          .board_graph = only({kFirstRules, kThrowRules, kSquareRules, kCaptureRules}),
          .long_throws = only({kFirstRules, kThrowRules, kSquareRules, kCaptureRules}),
          .race = only({kFirstRules, kThrowRules, kSquareRules})};
}

}  // namespace dicesim::snake
