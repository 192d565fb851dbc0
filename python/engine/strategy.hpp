// dicesim.script.strategy()
#pragma once

#include "control.hpp"
#include "games/script/strategy/table.hpp"
#include "spelling.hpp"

namespace dicesim::python {

script::StrategyTable find_strategy(const Control& control, const std::vector<TextAxis>& axes,
                                    const Options& options);

/// The format may also be "python". With "fragment" it is HTML for a notebook.
std::string render_strategy(const script::StrategyTable& table, const std::string& format,
                            const PythonSpelling& spelling);
std::string strategy_dataset_json(const script::StrategyTable& table);

}  // namespace dicesim::python
