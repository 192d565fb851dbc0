#include "dicesim/dice/words.hpp"
#include "games/view.hpp"
#include "options/lists.hpp"

namespace dicesim::cli {
namespace {

std::vector<std::string> describe_dice(const Json& rules) {
  try {
    return dice::in_words(dice::parse(text_member(rules, "expression")));
  } catch (const InputError&) {
    return {};  // in a sweep, each row shows its own expression or error
  }
}

std::vector<std::string> dice_arguments(const RuleSets& sets) {
  std::vector<std::string> words;
  if (sets.axes.empty()) {
    for (const Json& rules : sets.rules) words.push_back(text_member(rules, "expression"));
  }
  for (const Axis& axis : sets.axes) {
    if (axis.name == "expression") {
      for (const Json& pattern : axis.values) words.push_back(plain_text(pattern));
    } else {
      words.insert(words.end(), {"--var", axis.name + "=" + list_text(axis.values)});
    }
  }
  if (sets.for_replay) words.emplace_back("--show");
  return words;
}

}  // namespace

const GameView& dice_view() {
  static const GameView view{"Dice", "total", "lowest roll", "highest",
                             "roll", 100,     describe_dice, dice_arguments};
  return view;
}

}  // namespace dicesim::cli
