// The options that every game's commands share.
#pragma once

#include <cstdint>
#include <string>

#include "command.hpp"
#include "dicesim/result/document.hpp"

namespace dicesim::cli {

OptionGroup replay_options();
OptionGroup machine_options();
OptionGroup output_options();
Option progress_option();
Option output_option();
Option plot_option();
/// The game's own groups, and then those that the verb takes.
std::vector<OptionGroup> with_options_for(Verb verb, std::vector<OptionGroup> groups);

std::uint64_t parse_games(const Arguments& arguments, std::uint64_t fallback);
std::optional<std::uint64_t> parse_seed(const Arguments& arguments);
/// 0 for all the CPUs.
std::size_t parse_threads(const Arguments& arguments);
std::string parse_kernel(const Arguments& arguments);
double parse_positive(std::string_view what, std::string_view text, std::string_view example);

/// All of a header that these options decide, but for the seed.
Header parse_header(const Arguments& arguments, const std::string& game, Verb verb);

/// Which game `play` or `roll` begins with.
struct Replay {
  std::uint64_t seed = 0;
  std::uint64_t game = 0;
};
Replay parse_replay(const Arguments& arguments);
void show_seed(const Replay& replay);

enum class Format : std::uint8_t { table, csv, json, classic };
/// From --format, or else from the name given to --output.
Format parse_format(const Arguments& arguments, bool allow_classic = false);

/// Refuses two options that name one file, or one that would replace a file which is read.
void check_files_differ(const Arguments& arguments, const std::vector<std::string>& inputs);

}  // namespace dicesim::cli
