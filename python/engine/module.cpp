// dicesim._engine, which only the package itself imports. _engine.pyi declares the same in Python.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "core/limits.hpp"
#include "core/schema.hpp"
#include "games.hpp"
#include "games/script/loading.hpp"
#include "option_values.hpp"
#include "report/progress_text.hpp"
#include "tuning.hpp"
#include "util/text.hpp"

namespace dicesim::python {
namespace {

namespace py = pybind11;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

void bind_errors(py::module_& module) {
  py::register_local_exception<InputError>(module, "InputError");
  py::register_local_exception<RunError>(module, "RunError");
  // It goes on as an InputError that names the command line's option, as other messages do.
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const RuleError& error) {
      throw InputError(error.message(option_of(error.rule())));
    }
  });
}

void bind_control(py::module_& module) {
  py::class_<Progress>(module, "Progress")
      .def_readonly("games", &Progress::games)
      .def_readonly("fraction", &Progress::fraction)
      .def_readonly("solving", &Progress::solving)
      .def("text", &progress_text)
      .def("bar", &progress_bar);
  py::class_<Control>(module, "Control")
      .def(py::init<const Options&>())
      .def("stop", &Control::stop)
      .def("progress", &Control::progress)
      .def("take_notes", &Control::take_notes);
}

void bind_result(py::module_& module) {
  py::class_<Result>(module, "Result")
      .def("header_json", &Result::header_json)
      .def("row_json", &Result::row_json)
      .def("errors", &Result::errors)
      .def("pmf", &Result::pmf)
      .def("csv_pieces", &Result::csv_pieces, WithoutGil())
      .def("render", &Result::render, WithoutGil())
      .def("fragment", &Result::fragment, WithoutGil())
      .def("save", &Result::save, WithoutGil())
      .def("solved_again", &Result::solved_again, WithoutGil())
      .def("verify", &Result::verify, WithoutGil());
  module.def("load", &Result::load, WithoutGil());
  module.def("parse", &Result::parse, WithoutGil());
  module.def("merge", &Result::merge, WithoutGil());
  module.def("verify_file", &Result::verify_file, WithoutGil());
  module.def("write_file", &write_file, WithoutGil());
  module.def("format_for", &format_for);
}

void bind_tuning(py::module_& module) {
  py::class_<snake::Tuning>(module, "Tuning")
      .def("render", &render_tuning, WithoutGil())
      .def("fragment", &tuning_fragment, WithoutGil())
      .def("save_board", &save_tuned_board, WithoutGil());
  module.def("tune", &tune, WithoutGil());
}

void bind_games(py::module_& module) {
  module.def("catalog_json", &catalog_json);
  module.def("format_names", &option_values::format_names);
  module.def("chart_names", &option_values::chart_names);
  module.def("nearest_name", &nearest_name);
  module.def("run", &run_experiment, WithoutGil());
  module.def("bundled_scripts", &bundled_scripts);
  module.def("read_script", [](const std::string& name) {
    return std::string(script::Source(name, script::read_script(name)).text());
  });
  module.def("is_word", &is_word);
  module.def("play_script", &play_script, WithoutGil());
}

}  // namespace
}  // namespace dicesim::python

PYBIND11_MODULE(_engine, module) {
  module.attr("VERSION") = DICESIM_VERSION;
  module.attr("MOST_RULE_SETS") = dicesim::kMaxRuleSets;
  dicesim::python::bind_errors(module);
  dicesim::python::bind_control(module);
  dicesim::python::bind_result(module);
  dicesim::python::bind_tuning(module);
  dicesim::python::bind_games(module);
}
