#include <sstream>

#include "console.hpp"
#include "dicesim/catalog.hpp"
#include "experiments.hpp"
#include "games/snake/schema.hpp"
#include "games/snake/trace.hpp"
#include "options/common.hpp"
#include "runner.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::cli {
namespace {

// Nothing is printed unless the rolls make a whole game.
void play_script(const snake::Board& board, const std::string& script, std::uint64_t max_turns,
                 bool quiet) {
  std::vector<std::int64_t> faces;
  for (const std::string_view roll : split(script, ',')) {
    faces.push_back(static_cast<std::int64_t>(parse_whole(
        "a roll in --rolls", roll, 1, static_cast<std::uint64_t>(board.rules().sides))));
  }
  snake::ScriptedDice dice(board, std::move(faces));
  std::ostringstream trace;
  const snake::Finish finish =
      snake::play_game(board, dice, max_turns, 0, snake::trace_to(trace, board));
  print(quiet ? fmt::format("{}\n", finish.turns) : trace.str());
  if (dice.unused() > 0)
    note(remark("the game ended with {} left over", counted(dice.unused(), "roll")));
}

void play_seeded(const snake::Board& board, Replay replay, std::uint64_t max_turns, bool quiet) {
  show_seed(replay);
  snake::SeededDice dice(board, replay.seed, replay.game);
  if (quiet) {
    print(fmt::format("{}\n", snake::play_game(board, dice, max_turns, replay.game).turns));
    return;
  }
  std::ostringstream trace;
  const snake::Spectator tracer = snake::trace_to(trace, board);
  snake::play_game(board, dice, max_turns, replay.game,
                   [&](const snake::Move& move, const auto& faces) {
                     tracer(move, faces);
                     print(trace.str());
                     trace.str("");
                   });
}

int play_snake(const Arguments& arguments) {
  const std::optional<std::string> script = arguments.get("rolls");
  const Replay replay = parse_replay(arguments);
  const RuleSet rules = parse_one_rule_set(arguments, "snake");
  const auto max_turns = static_cast<std::uint64_t>(rules["max_turns"].integer());
  const snake::Board board(snake::from_rule_set(rules));
  // Making the game refuses rules that could never end.
  with_threads(arguments, [&](const RunContext& context) {
    snake::make_game(board.rules(), script ? snake::kNoTurnLimit : max_turns, context);
  });
  if (script) {
    play_script(board, *script, max_turns, arguments.has("quiet"));
  } else {
    play_seeded(board, replay, max_turns, arguments.has("quiet"));
  }
  return 0;
}

}  // namespace

std::vector<Command> snake_commands() {
  OptionGroup dice = replay_options();
  dice.options.push_back({"rolls", "A,B,...", "play these dice, not random ones"});
  return {{"snake play",
           "",
           "Play one game, and show every turn",
           {rule_options(*game_type("snake"), Verb::analyze),
            dice,
            {"Output", {{"quiet", "", "print only the number of turns"}}},
            machine_options()},
           {"--size 30", "--size 14 --rolls 6,4,6,6,6,2,4,2,4,3,2",
            "--board chutes-and-ladders --players 2 --seed 42 --replay 7"},
           play_snake},
          snake_tune_command()};
}

}  // namespace dicesim::cli
