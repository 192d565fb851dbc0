#include "games/snake/sweep.hpp"

#include <algorithm>
#include <map>

#include "core/lists.hpp"
#include "games/snake/board.hpp"
#include "games/snake/input/board_file.hpp"
#include "games/snake/schema.hpp"
#include "games/snake/subject.hpp"
#include "games/snake/throws.hpp"
#include "util/fail.hpp"

namespace dicesim::snake {
namespace {

constexpr std::int64_t kLargestDefaultSize = 50;

using Boards = std::map<std::string, BoardFile>;

// The board's own name replaces the one that was typed: the built-in one ignores letter case.
Boards load_boards(Axis& names, const RunContext& context) {
  if (std::ranges::count(names.values, RuleValue("-")) > 1) {
    refuse("standard input holds one board, so {} can be given only once", option("board", "-"));
  }
  Boards boards;
  for (RuleValue& name : names.values) {
    BoardFile board = load_board(name.text());
    for (const Diagnostic& note : board.notes) context.note(note);
    name = board.name;
    boards.emplace(name.text(), std::move(board));
  }
  return boards;
}

// The options under which a board is likeliest to fit: the largest size, and any throw before none.
RuleSet roomiest_options(const Choices& choices) {
  RuleSet options = choices.lists;
  options.erase("jumps");
  const auto size_of = [](const RuleValue& value) {
    return value.is_integer() ? value.integer() : value.is_none() ? -1 : 0;
  };
  for (const Axis& axis : choices.axes) {
    if (axis.name != "board") options.set(axis.name, std::ranges::max(axis.values, {}, size_of));
  }
  return options;
}

// A jump that fits only some of the sizes spoils only their rows. One that is replaced needn't fit.
void check_boards(const Boards& boards, const Choices& choices) {
  for (const auto& [name, board] : boards)
    check_board(board, roomiest_options(choices), from_rule_set(choices.lists).jumps);
}

void add_default_sizes(std::vector<Axis>& axes) {
  const auto decides_rows = [](const Axis& axis) {
    return axis.values.size() > 1 || axis.name == "size";
  };
  if (std::ranges::any_of(axes, decides_rows)) return;
  axes.push_back({"size"});
  for (std::int64_t size = 2; size <= kLargestDefaultSize; ++size)
    axes.back().values.emplace_back(size);
}

void note_idle_options(const RuleSet& options, const Rules& rules, const RunContext& context) {
  const Board board(rules);
  const PossibleThrows throws = possible_throws(board.rules());
  const auto note_impossible = [&](const char* rule) {
    context.note(
        remark("{} names a throw that these dice can't make, so it changes nothing", option(rule)));
  };
  if (options.has("add_throw_on") && rules.add_throw_on && !throws.adding) {
    note_impossible("add_throw_on");
  }
  if (options.has("extra_move_on") && rules.extra_move_on && !throws.extra_move) {
    note_impossible("extra_move_on");
  }
  if (options.has("capture") && rules.capture != Capture::none && rules.players == 1)
    context.note({.text = worded("{} changes nothing with one player", option("capture")),
                  .advice = worded("add {}", option("players", 2))});
  for (const auto& [rule, squares] :
       {std::pair("miss_turn", &rules.miss_turn), std::pair("roll_again", &rules.roll_again)}) {
    const auto passed = std::ranges::find_if(
        *squares, [&](std::int64_t square) { return !board.can_end_move_on(square); });
    if (passed == squares->end()) continue;
    context.note(remark("{} names square {}, but no move ends there: it leads on to {}",
                        option(rule), *passed, board.destination(*passed)));
  }
  if (options.has("setback") && !rules.trap_every)
    context.note(remark("{} changes nothing without {}", option("setback"), option("trap_every")));
}

// Whoever lists jumps usually has a board of their own in mind, without the classroom's rules.
void note_classroom_rules(const Choices& choices, const RunContext& context) {
  const auto is_given = [&](std::string_view name) {
    return std::ranges::count(choices.axes, name, &Axis::name) > 0;
  };
  if (!choices.lists.has("jumps") || is_given("preset") || is_given("trap_every")) return;
  context.note(
      {.text = worded("{} adds to the classroom game, which has traps and an added throw",
                      option("jumps")),
       .advice = worded("for a board with only your jumps, add {}", option("preset", "plain"))});
}

struct RuleMaker {
  std::shared_ptr<const Boards> boards;
  RuleSet lists;  // but for the jumps
  std::vector<Jump> added_jumps;

  [[nodiscard]] Rules rules_for(RuleSet options) const {
    const RuleValue name = options["board"];
    options.erase("board");
    options.update(lists);
    Rules rules = boards->empty() ? apply_choices({}, options)
                                  : rules_on_board(name.is_none() ? boards->begin()->second
                                                                  : boards->at(name.text()),
                                                   options);
    rules.jumps = overlaid(std::move(rules.jumps), added_jumps);
    normalise(rules);
    return rules;
  }
};

}  // namespace

RuleResolver prepare_sweep(Choices& choices, const RunContext& context) {
  std::vector<Axis>& axes = choices.axes;
  Boards boards;
  if (const auto names = std::ranges::find(axes, "board", &Axis::name); names != axes.end()) {
    boards = load_boards(*names, context);
    for (const auto& entry : boards) keep_title(entry.second, choices.setup);
    if (names->values.size() == 1) axes.erase(names);
    if (choices.lists.has("jumps")) choices.setup.added.set("jumps", choices.lists["jumps"]);
  } else if (choices.verb == Verb::sweep) {
    add_default_sizes(axes);
  }
  check_boards(boards, choices);
  RuleMaker maker{std::make_shared<const Boards>(std::move(boards)), choices.lists,
                  from_rule_set(choices.lists).jumps};
  maker.lists.erase("jumps");
  if (!choices.is_sweep) {
    RuleSet options;
    for (const Axis& axis : axes) options.set(axis.name, axis.values.front());
    note_idle_options(options, maker.rules_for(options), context);
  }
  if (maker.boards->empty()) note_classroom_rules(choices, context);
  return [maker](const Combination& combination) {
    return to_rule_set(maker.rules_for(combination.rules));
  };
}

}  // namespace dicesim::snake
