#include "console.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "core/shell_spelling.hpp"
#include "util/fail.hpp"
#include "util/files.hpp"

namespace dicesim::cli {
namespace {

bool status_line_shown = false;
bool terminals_are_real = true;
std::atomic<std::time_t> first_signal_at = 0;

// Pressing Ctrl-C again gives up on the partial results. Launchers often send a signal twice.
void on_stop_signal(int signal) {
  const std::time_t now = std::time(nullptr);
  if (first_signal_at == 0) {
    first_signal_at = now;
    signal_token().request_stop(signal);
  } else if (signal == SIGINT && now > first_signal_at + 1) {
    std::_Exit(status_for_signal(signal));
  }
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_capable_terminal(int descriptor) {
  return terminals_are_real && ::isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

}  // namespace

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Opened the wrong way round, so that using it still fails.
    if (::fcntl(stream, F_GETFD) < 0)
      ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void print(std::string_view text) {
  clear_status_line();
  if (write_some(STDOUT_FILENO, text) == text.size()) return;
  if (errno == EPIPE) throw BrokenPipe();
  fail("can't write to standard output: {}", last_error());
}

void print_to_stderr(std::string_view text) {
  clear_status_line();
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void note(const Diagnostic& found) {
  print_to_stderr(fmt::format("note: {}\n", ShellSpelling()(found)));
}

void report_error(const Message& text) {
  print_to_stderr(fmt::format("dicesim: {}\n", ShellSpelling()(text)));
}

void show_status_line(std::string_view text) {
  std::fputs(fmt::format("\r{}\x1B[K", text).c_str(), stderr);
  status_line_shown = true;
}

void clear_status_line() {
  if (status_line_shown) std::fputs("\r\x1B[K", stderr);
  status_line_shown = false;
}

bool input_is_terminal() { return ::isatty(STDIN_FILENO) != 0; }

void distrust_terminals() { terminals_are_real = false; }

bool output_takes_colour() {
  return is_capable_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty();
}

std::optional<std::size_t> status_line_width() {
  if (!terminals_are_real || ::isatty(STDERR_FILENO) == 0) return std::nullopt;
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::optional<std::string> read_line(std::string_view prompt) {
  // Far more than any valid line, so that endless input can't fill the memory.
  constexpr std::size_t kLongest = 1 << 20;
  static const bool prompts = input_is_terminal();
  if (prompts) print_to_stderr(prompt);
  std::string line;
  int next = std::getchar();
  for (; next != EOF && next != '\n'; next = std::getchar()) {
    if (line.size() < kLongest) line += static_cast<char>(next);
  }
  if (next != EOF || !line.empty()) return line;
  if (prompts) print_to_stderr("\n");
  return std::nullopt;
}

const StopToken& signal_token() {
  static const StopToken token;
  return token;
}

void catch_stop_signals() {
  signal_token();  // a signal handler must not be the one to make it
  struct sigaction action{};
  action.sa_handler = on_stop_signal;
  action.sa_flags = SA_RESTART;
  ::sigaction(SIGINT, &action, nullptr);
  ::sigaction(SIGTERM, &action, nullptr);
  struct sigaction on_hangup{};
  ::sigaction(SIGHUP, nullptr, &on_hangup);
  if (on_hangup.sa_handler != SIG_IGN) ::sigaction(SIGHUP, &action, nullptr);  // as under nohup
}

}  // namespace dicesim::cli
