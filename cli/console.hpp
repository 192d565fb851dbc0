// Results go to standard output; everything else goes to standard error.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "dicesim/core/diagnostic.hpp"
#include "dicesim/core/stop_token.hpp"

namespace dicesim::cli {

inline constexpr int kFailed = 1;
inline constexpr int kBadInput = 2;

/// Call it first. A closed standard stream would lend its number to the next file opened, and what
/// is printed would land in that file.
void reserve_standard_streams();

/// Throws RunError if it can't be written.
void print(std::string_view text);
void print_to_stderr(std::string_view text);
void note(const Diagnostic& found);
void report_error(const Message& text);

/// A line that the next one, and any other output, wipes away. For a terminal only.
void show_status_line(std::string_view text);
void clear_status_line();

bool input_is_terminal();
bool output_takes_colour();
/// mpirun gives each rank a terminal of its own, wherever the output really goes.
void distrust_terminals();
/// The width of standard error, if it is a terminal.
std::optional<std::size_t> status_line_width();

/// Shows the prompt on a terminal. Gives nothing at the end of the input.
std::optional<std::string> read_line(std::string_view prompt);

/// From now on SIGINT, SIGTERM and SIGHUP don't end the program, but stop this token, with their
/// number as its reason.
void catch_stop_signals();
const StopToken& signal_token();
inline int status_for_signal(int signal) { return 128 + signal; }

}  // namespace dicesim::cli
