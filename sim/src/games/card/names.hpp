// The card's rules, boxes and sheet, as people read and type them and as results store them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dicesim/card/card.hpp"

namespace dicesim::card {

const std::vector<std::string>& strategy_names();
/// A strategy that must be solved is solved and evaluated on `kernel`.
std::shared_ptr<const Strategy> make_strategy(std::string_view name, Rules rules,
                                              const RunContext& context = {});

/// "Three of a kind"
std::string box_title(Box box);
/// "three_of_a_kind"
std::string box_name(Box box);
/// Takes either of those, or the box's number on the sheet.
Box parse_box(std::string_view text, Rules rules);

std::vector<Counter> counters_for(Rules rules);
std::string sheet_text(const Sheet& sheet);

}  // namespace dicesim::card
