#include "games/card_table.hpp"

#include <algorithm>

#include "console.hpp"
#include "core/shell_spelling.hpp"
#include "games/card/advice.hpp"
#include "games/card/names.hpp"
#include "games/card/reference.hpp"
#include "report/formats.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::cli {
namespace {

using card::faces_text;

constexpr std::string_view kHelp =
    "  keep 3 3 5     keep these faces, and roll the others (or: keep none)\n"
    "  reroll 1 4     roll these positions, from the left (or: reroll all)\n"
    "  score threes   put the dice in a box, by its name or its number on the sheet\n"
    "  hint           show the best choices\n"
    "  sheet          show the score sheet\n"
    "  help, quit\n";

std::string round_title(const card::Sheet& sheet) {
  return fmt::format("Round {} of {}", sheet.boxes_filled() + 1, card::box_count(sheet.rules()));
}

std::string scored_text(const card::Sheet& before, card::Box box, const card::Faces& faces) {
  card::Sheet after = before;
  after.fill(box, faces);
  return fmt::format(
      "{} in {}{}{}", before.points(box, faces), card::box_title(box),
      after.bonus() > before.bonus() ? ", and the bonus of 35" : "",
      after.yahtzee_bonus() > before.yahtzee_bonus() ? ", and 100 for another Yahtzee" : "");
}

class Player {
 public:
  Player(card::Rules rules, Replay replay, bool quiet,
         std::function<std::unique_ptr<card::OptimalStrategy>()> solve)
      : replay_(replay),
        quiet_(quiet),
        solve_(std::move(solve)),
        sheet_(rules),
        dice_(replay.seed, replay.game, 0) {}

  void play() {
    say(fmt::format("{}\nCommands:\n{}", card::sheet_text(sheet_), kHelp));
    show_dice();
    while (!sheet_.full()) {
      const std::optional<std::string> line = read_line("> ");
      try {
        if (!line || !obey(lower_case(trim(*line)))) break;
      } catch (const InputError& error) {
        print_to_stderr(fmt::format("Not done: {}.\n", ShellSpelling()(error.diagnostic())));
      }
    }
    if (quiet_) print(fmt::format("{}\n", sheet_.total()));
    say(sheet_.full() ? fmt::format("\nGame over! Your total is {}.\n", sheet_.total())
                      : fmt::format("\n{}\nThe game is unfinished.\n", card::sheet_text(sheet_)));
  }

 private:
  void say(std::string_view text) const {
    if (!quiet_) print(text);
  }

  // False to stop playing.
  bool obey(const std::string& line) {
    const auto word_end = std::ranges::find_if_not(line, is_letter);
    std::string word(line.begin(), word_end);
    const std::string rest(trim(std::string(word_end, line.end())));
    const std::vector<std::string> commands{"keep",  "reroll", "score", "hint",
                                            "sheet", "help",   "quit"};
    if (line.empty()) return true;
    if (line == "?") word = "help";
    if (word == "exit") word = "quit";
    for (const std::string& command : commands) {
      if (word == command.substr(0, 1)) word = command;
    }
    word = commands[choose_name("a command", word.empty() ? line : word, commands)];
    if (word == "keep") keep(rest);
    if (word == "reroll") reroll(rest);
    if (word == "score") score(rest);
    if (word == "hint") hint();
    if (word == "sheet") say(card::sheet_text(sheet_));
    if (word == "help") say(kHelp);
    return word != "quit";
  }

  void keep(const std::string& text) {
    if (text.empty()) refuse("say which faces to keep, as in: keep 3 3 5, or keep none");
    card::Keep kept{};
    kept.fill(text == "all");
    for (const int face : parse_digits(text == "all" || text == "none" ? "" : text, "a face", 6)) {
      std::size_t die = 0;
      while (die < kept.size() && (kept[die] || dice_.faces()[die] != face)) ++die;
      if (die == kept.size()) {
        refuse("the dice are {}, so there is {} {} to keep", faces_text(dice_.faces()),
               std::ranges::count(dice_.faces(), face) > 0 ? "no other" : "no", face);
      }
      kept[die] = true;
    }
    roll_again(kept);
  }

  void reroll(const std::string& text) {
    if (text.empty()) refuse("say which positions to roll, as in: reroll 1 4, or reroll all");
    card::Keep kept{};
    kept.fill(text != "all");
    for (const int position : parse_digits(text == "all" ? "" : text, "a position", 5)) {
      if (!std::exchange(kept[static_cast<std::size_t>(position - 1)], false)) {
        refuse("position {} is given twice; reroll takes positions, and keep takes faces",
               position);
      }
    }
    roll_again(kept);
  }

  void roll_again(const card::Keep& kept) {
    dice_.reroll(kept);
    show_dice();
  }

  void score(const std::string& text) {
    if (text.empty()) refuse("say which box to score, as in: score threes");
    const card::Box box = card::parse_box(text, sheet_.rules());
    const std::string scored = scored_text(sheet_, box, dice_.faces());
    sheet_.fill(box, dice_.faces());
    say(fmt::format("Scored {}.\n\n{}", scored, card::sheet_text(sheet_)));
    if (sheet_.full()) return;
    dice_ = card::RoundDice(replay_.seed, replay_.game, sheet_.boxes_filled());
    show_dice();
  }

  void hint() {
    if (!strategy_) strategy_ = solve_();
    card::Advice choices = card::advise(*strategy_, sheet_, dice_.faces(), dice_.rolls_left());
    if (choices.options[0].keep.value_or(std::vector<int>()).size() == card::kDice)
      choices = card::advise(*strategy_, sheet_, dice_.faces(), 0);
    say(write_report({{advice_table(choices, 4)}}, Format::table, {output_takes_colour()}));
  }

  void show_dice() const {
    std::vector<std::string> boxes;
    for (const card::Box box : sheet_.legal_boxes(dice_.faces())) {
      const int points = sheet_.points(box, dice_.faces());
      if (points > 0)
        boxes.push_back(fmt::format("{} {}", lower_case(card::box_title(box)), points));
    }
    const std::string next =
        dice_.rolls_left() == 0
            ? "now score a box"
            : counted(static_cast<std::uint64_t>(dice_.rolls_left()), "reroll") + " left";
    say(fmt::format("\n{}, {}\n  Dice:   {}\n  Worth:  {}\n", round_title(sheet_), next,
                    bold(faces_text(dice_.faces()), output_takes_colour()),
                    boxes.empty() ? "0 in every open box" : join(boxes, ", ")));
  }

  Replay replay_;
  bool quiet_;
  std::function<std::unique_ptr<card::OptimalStrategy>()> solve_;
  std::unique_ptr<card::OptimalStrategy> strategy_;
  card::Sheet sheet_;
  card::RoundDice dice_;
};

}  // namespace

std::vector<int> parse_digits(std::string_view text, const Message& what, int highest) {
  std::vector<int> numbers;
  for (const char c : text) {
    if (is_space(c) || c == ',') continue;
    if (c < '1' || c > '0' + highest) {
      refuse("{} is a number from 1 to {}, so {} won't do", what, highest, in_quotes(trim(text)));
    }
    numbers.push_back(c - '0');
  }
  return numbers;
}

void play_at_table(card::Rules rules, Replay replay, bool quiet,
                   const std::function<std::unique_ptr<card::OptimalStrategy>()>& solve) {
  Player(rules, replay, quiet, solve).play();
}

void watch_strategy(card::Rules rules, const card::Strategy& strategy, Replay replay, bool quiet) {
  std::string story;
  card::Spectator spectator;
  spectator.on_keep = [&](const card::Sheet& sheet, const card::RoundDice& dice,
                          const card::Keep& keep) {
    std::vector<int> kept;
    for (std::size_t die = 0; die < keep.size(); ++die) {
      if (keep[die]) kept.push_back(dice.faces()[die]);
    }
    if (dice.rolls_left() == 2) story += round_title(sheet) + "\n";
    story += fmt::format("  {}  keep {}\n", faces_text(dice.faces()),
                         kept.empty() ? "none" : faces_text(kept));
  };
  spectator.on_score = [&](const card::Sheet& sheet, const card::RoundDice& dice, card::Box box) {
    story += fmt::format("  {}  score {}\n", faces_text(dice.faces()),
                         scored_text(sheet, box, dice.faces()));
  };
  const card::Sheet sheet = card::play_game(rules, strategy, replay.seed, replay.game, spectator);
  print(quiet ? fmt::format("{}\n", sheet.total()) : story + "\n" + card::sheet_text(sheet));
}

}  // namespace dicesim::cli
