#include "strategy.hpp"

#include "games/script/game_type.hpp"
#include "games/script/strategy/report.hpp"
#include "games/script/strategy/study.hpp"
#include "result.hpp"
#include "util/text.hpp"

namespace dicesim::python {

script::StrategyTable find_strategy(const Control& control, const std::vector<TextAxis>& axes,
                                    const Options& options) {
  const auto source = text_of(options, "source");
  script::StrategyTable table = script::study_strategy(
      {source ? script::make_type(*source) : script::make_type(), axes_of(axes),
       text_of(options, "at").value_or(""), text_of(options, "against").value_or("")},
      control.run_options());
  if (const auto title = text_of(options, "title")) table.title = printable(*title);
  return table;
}

std::string render_strategy(const script::StrategyTable& table, const std::string& format,
                            const PythonSpelling& spelling) {
  if (format == "python") return script::strategy_as_python(table);
  const bool is_fragment = format == "fragment";
  return script::write_strategy(table, is_fragment ? Format::html : format_of({{"format", format}}),
                                {.is_fragment = is_fragment}, spelling);
}

std::string strategy_dataset_json(const script::StrategyTable& table) {
  return json_text(script::strategy_dataset(table));
}

}  // namespace dicesim::python
