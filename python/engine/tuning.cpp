#include "tuning.hpp"

#include "dicesim/tune.hpp"
#include "games/snake/board_writer.hpp"
#include "games/snake/tune/tuning_report.hpp"
#include "result.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"

namespace dicesim::python {

snake::Tuning tune(const Control& control, const std::vector<TextAxis>& axes,
                   const std::vector<std::string>& wants, const Options& options) {
  snake::TuneRequest request{axes_of(axes), wants};
  if (const auto text = text_of(options, "changes")) {
    request.changes =
        static_cast<std::int64_t>(parse_whole(option("changes"), *text, 0, snake::kMostChanges));
  }
  return snake::tune(request, control.run_options());
}

std::string render_tuning(const snake::Tuning& tuning, const Options& options) {
  return snake::render(tuning, format_of(options), text_of(options, "title").value_or(""));
}

std::string tuning_table(const snake::Tuning& tuning, const Options& options,
                         const PythonSpelling& spelling) {
  return snake::write_tuning(tuning, Format::table, text_of(options, "title").value_or(""), {},
                             spelling);
}

std::string tuning_fragment(const snake::Tuning& tuning, const Options& options,
                            const PythonSpelling& spelling) {
  return snake::write_tuning(tuning, Format::html, text_of(options, "title").value_or(""),
                             {.is_fragment = true}, spelling);
}

std::string tuning_dataset_json(const snake::Tuning& tuning) {
  return json_text(snake::tuning_dataset(tuning));
}

void save_tuned_board(const snake::Tuning& tuning, const Control& control,
                      const std::string& path) {
  AtomicFile file(path);
  file.write(snake::board_text(tuning.after, tuning.title, path));
  commit(control, file, tuning.complete, nullptr);
}

}  // namespace dicesim::python
