// The options of a run, read from text. The command line and Python share these, so that they take
// and refuse the same values.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "dicesim/render/format.hpp"
#include "dicesim/result/document.hpp"

namespace dicesim::option_values {

std::uint64_t parse_games(std::string_view text);
std::uint64_t parse_seed(std::string_view text);
/// `what` is the option that it is for.
std::uint64_t parse_game_index(const Message& what, std::string_view text);
Margin parse_margin(std::string_view text);
Shard parse_shard(std::string_view text);
double parse_checkpoint_seconds(std::string_view text);
std::size_t parse_threads(std::string_view text);

std::vector<std::string> kernel_choices();
std::string parse_kernel(std::string_view text);

/// In the order of Format.
std::vector<std::string> format_names();
/// In the order of ChartKind.
std::vector<std::string> chart_names();
ChartKind parse_chart(std::string_view text);

/// The faces that a script's dice are to show.
std::vector<std::uint64_t> parse_rolls(std::string_view text);

}  // namespace dicesim::option_values
