#include "presenter.hpp"

#include <algorithm>

#include "game_records.hpp"
#include "options/common.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::cli {
namespace {

Format checked_format(const Arguments& arguments, const Header& header, Format usual) {
  Formats formats =
      result_formats(simulates(header.verb) && header.game->declaration().classic_line);
  std::iter_swap(formats.begin(), std::ranges::find(formats, usual));
  const Format format = parse_format(arguments, formats);
  check_format(header, arguments.has("histogram") ? Format::histogram : format);
  return format;
}

}  // namespace

std::optional<std::string> plot_path(const Arguments& arguments) {
  std::optional<std::string> path = arguments.get("plot");
  if (path && format_of_file(*path) != Format::svg && !path->starts_with("/dev/")) {
    refuse("--plot draws SVG, so its file's name must end in .svg, not {}", in_quotes(*path));
  }
  return path;
}

Presenter::Presenter(const Arguments& arguments, const Header& header, Format usual)
    : format_(checked_format(arguments, header, usual)),
      presentation_(parse_presentation(arguments)),
      output_(arguments.get("output")),
      coverage_{{}, {}, format_ == Format::json, arguments.get("checkpoint").value_or("")} {
  if (const auto path = plot_path(arguments)) plot_file_.emplace(path);
  if (const auto path = arguments.get("records")) {
    if (!simulates(header.verb))
      refuse("{} plays no games, so it has no records", name_of(header.verb));
    if (*path == "-" && arguments.get("output").value_or("-") == "-")
      refuse("--records - takes standard output, so give the result a file with -o");
    records_file_.emplace(*path);
  }
}

void Presenter::begin(const RunPlan& plan) {
  coverage_.plan = plan;
  check_chart(plan.header, presentation_.chart);
  if (presentation_.chart != ChartKind::automatic && !plot_file_ &&
      declaration_of(format_).medium != Medium::page)
    note(remark("--chart changes nothing without --plot or a report"));
}

Renderer& Presenter::renderer() {
  if (renderer_) return *renderer_;
  const RunPlan& plan = coverage_.plan;
  renderer_ = make_renderer(plan, {format_, output_.takes_colour(), note, presentation_});
  if (plot_file_) plotter_ = make_renderer(plan, {Format::svg, false, note, presentation_});
  const bool has_no_place_for_seed = format_ == Format::classic || format_ == Format::histogram;
  if (has_no_place_for_seed && simulates(plan.header.verb))
    print_to_stderr(fmt::format("seed {}\n", plan.header.seed));
  output_.write(renderer_->begin());
  return *renderer_;
}

void Presenter::add(const Row& row) {
  output_.write(renderer().row(row));
  if (plotter_) plotter_->row(row);
  coverage_.games.push_back(row.tally.games());
  if (row.error.empty()) ++playable_;
  if (first_error_.empty()) first_error_ = row.error;
}

void Presenter::finish(bool complete) {
  output_.write(renderer().end(complete));
  if (complete && playable_ == 0) return;
  std::exception_ptr failure;
  try {
    output_.commit(complete, &coverage_);
  } catch (const RunError&) {
    failure = std::current_exception();
  }
  if (plotter_ && playable_ > 0) {
    try {
      plot_file_->write(plotter_->end(complete));
      Coverage drawn = coverage_;
      drawn.is_json = false;
      plot_file_->commit(complete, &drawn);
    } catch (const RunError& error) {
      if (!failure) throw;
      note(error.diagnostic());
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void Presenter::write_records(Executor& executor) {
  if (!records_file_ || playable_ == 0) return;
  GameRecords(coverage_.plan, coverage_.games).write_csv(executor, *records_file_);
}

void present(Presenter& presenter, const Document& document, Executor& executor) {
  presenter.begin(plan_of(document));
  for (const Row& row : document.rows) presenter.add(row);
  presenter.finish(document.complete);
  presenter.write_records(executor);
}

}  // namespace dicesim::cli
