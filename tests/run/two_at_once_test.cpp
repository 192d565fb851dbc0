// Runs share nothing, so each goes as it would alone.

#include <future>

#include "dicesim/documents.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

Experiment script_sweep(const char* name, Axis variable) {
  return {.game = game_type("script"),
          .rules = {{"script", {name}}, std::move(variable)},
          .games = 20'000,
          .seed = 3};
}

TEST(TwoRunsAtOnce, GiveWhatEachGivesAlone) {
  const std::vector<Experiment> experiments{
      script_sweep("risk", {"attackers", {"2..5"}, true}),
      script_sweep("tenzi", {"dice", {"2..4"}, true}),
      {.game = game_type("snake"), .games = 20'000, .seed = 4}};
  const auto json_of = [](const Experiment& experiment) {
    return render(run(experiment, {.threads = 2}), Format::json);
  };
  std::vector<std::future<std::string>> together;
  for (const Experiment& experiment : experiments)
    together.push_back(std::async(std::launch::async, json_of, experiment));
  for (std::size_t at = 0; at < experiments.size(); ++at)
    EXPECT_EQ(together[at].get(), json_of(experiments[at]));
}

TEST(TwoRunsAtOnce, HaveTheirOwnStopsAndNotes) {
  const Experiment endless{.game = game_type("snake"),
                           .verb = Verb::analyze,
                           .rules = {{"capture", {"start"}}},
                           .games = 1'000'000'000'000'000};
  std::vector<std::string> endless_notes;
  std::promise<void> playing;
  std::once_flag once;
  const RunOptions options{
      .threads = 2,
      .on_progress = [&](const Progress&) { std::call_once(once, [&] { playing.set_value(); }); },
      .on_note = [&](const Diagnostic& note) { endless_notes.push_back(note); }};
  auto stopped = std::async(std::launch::async, [&] { return run(endless, options); });
  playing.get_future().wait();

  std::vector<std::string> notes;
  const Document other = run(script_sweep("risk", {"attackers", {"2..5"}, true}),
                             {.threads = 2,
                              .on_row = [&](const Row&) { options.stop.request_stop(); },
                              .on_note = [&](const Diagnostic& note) { notes.push_back(note); }});
  EXPECT_TRUE(other.complete);
  EXPECT_FALSE(stopped.get().complete);
  EXPECT_THAT(notes, ::testing::IsEmpty());
  EXPECT_THAT(endless_notes, ::testing::Contains(HasSubstr("capture changes nothing")));
}

}  // namespace
}  // namespace dicesim::testing
