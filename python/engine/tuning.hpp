#pragma once

#include "control.hpp"
#include "dicesim/snake/tuning.hpp"
#include "spelling.hpp"

namespace dicesim::python {

snake::Tuning tune(const Control& control, const std::vector<TextAxis>& axes,
                   const std::vector<std::string>& wants, const Options& options);

/// The options are `format` and `title`.
std::string render_tuning(const snake::Tuning& tuning, const Options& options);
std::string tuning_table(const snake::Tuning& tuning, const Options& options,
                         const PythonSpelling& spelling);
std::string tuning_fragment(const snake::Tuning& tuning, const Options& options,
                            const PythonSpelling& spelling);
std::string tuning_dataset_json(const snake::Tuning& tuning);
void save_tuned_board(const snake::Tuning& tuning, const Control& control, const std::string& path);

}  // namespace dicesim::python
