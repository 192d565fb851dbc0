#include "control.hpp"

#include <utility>

#include "option_values.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::python {

std::vector<Axis> axes_of(const std::vector<TextAxis>& given) {
  std::vector<Axis> axes;
  axes.reserve(given.size());
  for (const auto& [name, values, is_variable] : given)
    axes.push_back({name, {values.begin(), values.end()}, is_variable});
  return axes;
}

Format format_of(const Options& options) {
  return static_cast<Format>(
      choose_name("--format", options.at("format"), option_values::format_names()));
}

Control::Control(const Options& options) {
  if (const auto text = option(options, "threads"))
    options_.threads = option_values::parse_threads(*text);
  if (const auto text = option(options, "kernel"))
    options_.kernel = option_values::parse_kernel(*text);
  options_.checkpoint = option(options, "checkpoint").value_or("");
  if (const auto text = option(options, "checkpoint_every")) {
    if (options_.checkpoint.empty()) refuse("--checkpoint-every needs --checkpoint");
    options_.checkpoint_seconds = option_values::parse_checkpoint_seconds(*text);
  }
  options_.on_progress = [this](const Progress& progress) {
    const std::lock_guard lock(mutex_);
    progress_ = progress;
  };
  options_.on_note = [this](const std::string& note) {
    const std::lock_guard lock(mutex_);
    notes_.push_back(note);
  };
}

Progress Control::progress() const {
  const std::lock_guard lock(mutex_);
  return progress_;
}

std::vector<std::string> Control::take_notes() {
  const std::lock_guard lock(mutex_);
  return std::exchange(notes_, {});
}

}  // namespace dicesim::python
