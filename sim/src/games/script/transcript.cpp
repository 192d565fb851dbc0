#include "games/script/transcript.hpp"

#include <utility>

#include "games/script/choices/best_play.hpp"
#include "games/script/choices/commentary.hpp"
#include "games/script/reference.hpp"
#include "games/script/trial.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

constexpr std::size_t kBytesBetweenWrites = 4096;
constexpr std::size_t kLongestLineShown = 200;

class Transcriber {
 public:
  Transcriber(const Invocation& invocation, const ShownGame& game,
              const std::function<void(std::string_view)>& write, const Spelling& spelling)
      : source_(invocation.script().source()), game_(game), write_(write), spelling_(spelling) {}

  std::uint64_t roll(std::uint64_t sides, Position at) {
    const std::uint64_t face = game_.faces ? given_face(sides, at) : dice_.roll(sides);
    if (game_.quiet) return face;
    end_line();
    add(fmt::format("{:>5}: {:<3} {}: {}\n", fmt::format("d{}", sides), face,
                    spelling_(Message(source_.place(at))),
                    printable(source_.line(at).substr(0, kLongestLineShown))));
    return face;
  }

  void tell(const ToldChoice& choice) {
    end_line();
    const Place place{source_.name(), choice.line, 0, true};
    add(fmt::format("choice: {}  {}{}{}\n        {}\n", choice.picked, spelling_(Message(place)),
                    choice.seen.empty() ? "" : ": ", choice.seen, choice.options));
  }

  void add(std::string_view text) {
    if (game_.quiet || text.empty()) return;
    text_ += printable_lines(text);
    in_line_ = text.back() != '\n';
    if (!game_.faces && text_.size() > kBytesBetweenWrites) write_(std::exchange(text_, ""));
  }

  void finish() {
    end_line();
    write_(text_);
  }
  [[nodiscard]] std::size_t unused() const { return game_.faces ? game_.faces->size() - used_ : 0; }

 private:
  void end_line() { add(in_line_ ? "\n" : ""); }

  std::uint64_t given_face(std::uint64_t sides, Position at) {
    if (used_ == game_.faces->size()) {
      source_.refuse_at(at, worded("{} has run out after {}, and the game needs a d{} here",
                                   option("rolls"), counted(used_, "roll"), sides));
    }
    const std::uint64_t face = (*game_.faces)[used_++];
    if (face > sides) {
      source_.refuse_at(at, worded("roll {} in {} is {}, but this is a d{}", used_, option("rolls"),
                                   face, sides));
    }
    return face;
  }

  const Source& source_;
  const ShownGame& game_;
  const std::function<void(std::string_view)>& write_;
  const Spelling& spelling_;
  MixedDice dice_{game_.seed, game_.game};
  std::size_t used_ = 0;
  std::string text_;
  bool in_line_ = false;
};

}  // namespace

std::string printable_lines(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\n\t"), text.size());
    shown += printable(text.substr(0, end)) + std::string(text.substr(end, 1));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return shown;
}

std::size_t write_transcript(Invocation& invocation, const ShownGame& game,
                             const std::function<void(std::string_view)>& write,
                             const Spelling& spelling) {
  invocation =
      Invocation(with_sides_known(invocation.shared_script(), invocation.given(), game.context),
                 invocation.given());
  run_trial_games(invocation, kShortTrialDice);
  if (!game.result.empty()) std::ignore = invocation.member_named(game.result);
  Transcriber transcriber(invocation, game, write, spelling);
  const std::shared_ptr<const Chooser> commentator =
      commentator_for(invocation.shared_script(), invocation.given(), game.context,
                      [&](const ToldChoice& choice) { transcriber.tell(choice); });
  std::vector<GameResult> outcomes;
  try {
    outcomes =
        show_game(invocation, game.max_rolls,
                  {[&](std::uint64_t sides, Position at) { return transcriber.roll(sides, at); },
                   [&](std::string_view text) { transcriber.add(text); }, commentator});
  } catch (const RunError&) {
    transcriber.finish();
    throw;
  }
  transcriber.finish();
  if (outcomes.empty()) {
    write(game.quiet ? "set aside\n" : "The game is set aside.\n");
    return transcriber.unused();
  }
  std::vector<std::string> results;
  for (std::size_t at = 0; at < outcomes.size(); ++at) {
    const Member& member = invocation.shape().members[at];
    if (!game.result.empty() && at != invocation.member_named(game.result)) continue;
    const std::string value = invocation.reader().text_of(outcomes[at], at);
    const bool named = !game.quiet && invocation.shape().type == Type::dict;
    results.push_back(printable(named ? member.name + " = " + value : value));
  }
  write((game.quiet ? "" : "Result: ") + join(results, ", ") + "\n");
  return transcriber.unused();
}

}  // namespace dicesim::script
