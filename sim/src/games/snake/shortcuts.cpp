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
constexpr std::string_view kFamilyRulesOfOne[] = {"enter_on",
                                                  "miss_turn",
                                                  "roll_again",
                                                  "three_in_a_row=stop",
                                                  "three_in_a_row=undo",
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
  return {.tuned_kernel = only({kFirstRules}),
          .shared_opening = only({kFirstRules}),
          .family_machine = only({kFirstRules, kFamilyRulesOfOne, kCaptureRules}),
          .chain_of_squares = only({kFirstRules}),
          .board_graph = only({kFirstRules, kFamilyRulesOfOne, kCaptureRules}),
          .long_throws = only({kFirstRules, kFamilyRulesOfOne, kCaptureRules}),
          .race = only({kFirstRules, kFamilyRulesOfOne})};
}

}  // namespace dicesim::snake
