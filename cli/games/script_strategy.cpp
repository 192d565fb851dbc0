#include <utility>

#include "destination.hpp"
#include "dicesim/catalog.hpp"
#include "experiments.hpp"
#include "games/script/strategy/report.hpp"
#include "games/script/strategy/study.hpp"
#include "options/common.hpp"
#include "presenter.hpp"
#include "progress.hpp"
#include "util/text.hpp"

namespace dicesim::cli {
namespace {

int show_strategy(const Arguments& arguments) {
  const auto type = game_type("script");
  const script::StrategyRequest request{type, parse_rules(arguments, *type),
                                        join(arguments.all("at"), ","),
                                        arguments.get("against").value_or("")};
  const Format format = parse_format(arguments, result_formats(false));
  const bool is_python =
      !arguments.has("format") && lower_case(arguments.get("output").value_or("")).ends_with(".py");
  Destination output(arguments.get("output"));
  std::optional<Destination> plot_file;
  if (const auto path = plot_path(arguments)) plot_file.emplace(path);

  ProgressMeter meter(arguments);
  script::StrategyTable table;
  try {
    table = script::study_strategy(request, watched_options(arguments, meter));
  } catch (const Stopped&) {
    report_error("stopped before best play was found");
    return status_for_signal(signal_token().reason());
  }
  if (const auto title = arguments.get("title")) table.title = printable(*title);
  if (plot_file) plot_file->write(script::write_strategy(table, Format::svg));
  output.write(is_python
                   ? script::strategy_as_python(table)
                   : script::write_strategy(table, format, {.colour = output.takes_colour()}));
  if (plot_file) plot_file->commit();
  output.commit();
  return 0;
}

}  // namespace

Command script_strategy_command(OptionGroup rules) {
  std::erase_if(rules.options, [](const Option& rule) {
    return rule.name == "result" || rule.name == "max-rolls";
  });
  Option output = output_option();
  output.help += "; a name that ends in .py gets the strategy as a Python function";
  return {
      "script strategy",
      "FILE",
      "Find the best play of a script that calls choose(), and what each option is worth",
      {std::move(rules),
       {"Situations",
        {{"at", "NAME=VALUE,...", "only those in which the player sees this", '\0', true},
         {"against", "NAME",
          "list where this strategy loses the most: a function of the file, random or first"}}},
       {"Output",
        {{"plot", "FILE.svg", "also draw a map of the best option, over two things that are seen"},
         format_option(result_formats(false)),
         output,
         {"title", "TEXT", "a title for the table and the map"},
         progress_option()}},
       machine_options()},
      {"three_rolls", "shut_the_box --var highest=6 --at 'tiles=(1,2,3,4,5,6),total=7'",
       "pig_solitaire --var goal=50 --against hold_at_20 --plot pig.svg"},
      show_strategy};
}

}  // namespace dicesim::cli
