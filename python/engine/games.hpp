// The catalog, and running its games. Values come as text, which the library reads.
#pragma once

#include "control.hpp"
#include "result.hpp"
#include "spelling.hpp"

namespace dicesim::python {

/// Each game's verbs and rules, as JSON.
std::string catalog_json();

/// The option `source` is a script's text, in the place of a file's. A RunError that comes after
/// some rows are done is returned with them, and not thrown.
std::pair<Result, std::optional<Diagnostic>> run_experiment(
    const Control& control, const std::string& game, const std::string& verb,
    const std::vector<TextAxis>& axes, const Options& options,
    const std::vector<std::string>& figures);

/// Each bundled script's name and title.
std::map<std::string, std::string> bundled_scripts();

/// Whether a script would get this argument as the text that it is.
bool is_word(const std::string& text);

/// One game of a script in words. If the game fails, the failure comes last.
std::string play_script(const Control& control, const Options& options, const Options& arguments,
                        const PythonSpelling& spelling);

}  // namespace dicesim::python
