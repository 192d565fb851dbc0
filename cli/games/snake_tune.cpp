

#include "destination.hpp"
#include "dicesim/catalog.hpp"
#include "dicesim/tune.hpp"
#include "experiments.hpp"
#include "games/snake/board_writer.hpp"
#include "games/snake/tune/tuning_report.hpp"
#include "options/common.hpp"
#include "presenter.hpp"
#include "progress.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::cli {
namespace {

snake::TuneRequest parse_tune_request(const Arguments& arguments) {
  snake::TuneRequest request{parse_rules(arguments, *game_type("snake")), arguments.all("want")};
  if (request.wants.empty()) refuse("snake tune needs a want, as in: --want median=14..16");
  if (const auto changes = arguments.get("changes")) {
    request.changes =
        static_cast<std::int64_t>(parse_whole("--changes", *changes, 0, snake::kMostChanges));
  }
  return request;
}

snake::Tuning tune_with_progress(const snake::TuneRequest& request, const Arguments& arguments) {
  ProgressMeter meter(arguments);
  snake::Tuning tuning = snake::tune(request, watched_options(arguments, meter));
  meter.finish(counted(tuning.boards_solved, "board") + " solved");
  return tuning;
}

int tune_snake(const Arguments& arguments) {
  const snake::TuneRequest request = parse_tune_request(arguments);
  const Format format = parse_format(arguments, result_formats(false));
  const std::optional<std::string> save = arguments.get("save");
  if (save == "-" && arguments.get("output").value_or("-") == "-")
    refuse("--save - would mix the board with the report; send that elsewhere with --output");
  Destination output(arguments.get("output"));
  std::optional<Destination> board_file;
  std::optional<Destination> plot_file;
  if (save) board_file.emplace(save);
  if (const auto path = plot_path(arguments)) plot_file.emplace(path);

  const snake::Tuning tuning = tune_with_progress(request, arguments);
  const auto deliver = [&](Destination& file, const std::string& text) {
    file.write(text);
    file.commit(tuning.complete);
  };
  const std::string title = arguments.get("title").value_or("");
  if (board_file) deliver(*board_file, snake::board_text(tuning.after, tuning.title, *save));
  if (plot_file) deliver(*plot_file, snake::render(tuning, Format::svg, title));
  deliver(output, snake::write_tuning(tuning, format, title, {.colour = output.takes_colour()}));

  if (!tuning.complete) {
    report_error("stopped, so these are only the best changes so far");
    return status_for_signal(signal_token().reason());
  }
  if (tuning.best.meets_all) return 0;
  report_error(
      fmt::format("the wants are not met; the nearest board is shown{}", save ? " and saved" : ""));
  return kFailed;
}

}  // namespace

Command snake_tune_command() {
  return {"snake tune",
          "",
          "Find the fewest changes to a board that give the figures you want",
          {{"Wants",
            {{"want", "FIGURE=RANGE",
              "a figure and its value or range, as median=14..16, q95=..30 or at-most:20=60%..; "
              "repeat it for more",
              '\0', true},
             {"changes", "N", "the most ends to move and jumps to remove; default 3"}}},
           rule_options(*game_type("snake"), Verb::explain),
           {"Output",
            {{"save", "FILE", "write the tuned board, with all its rules"},
             {"plot", "FILE.svg", "draw the board before and after"},
             format_option(result_formats(false)),
             output_option(),
             {"title", "TEXT", "a title for the table and the picture"},
             progress_option()}},
           machine_options()},
          {"--board chutes-and-ladders --want mean=35 --save tuned.txt",
           "--board chutes-and-ladders --players 2 --want median=17..18 --want q95=..38"},
          tune_snake};
}

}  // namespace dicesim::cli
