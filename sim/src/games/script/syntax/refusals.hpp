#pragma once

#include <map>
#include <string_view>

#include "dicesim/core/error.hpp"

namespace dicesim::script {

/// Gathers what is refused in a file, so that its author hears of it all at once.
class Refusals {
 public:
  /// Runs `step`, and keeps any InputError. Says whether there was none.
  template <class Step>
  bool attempt(const Step& step) {
    try {
      step();
      return true;
    } catch (const InputError& error) {
      add(error.diagnostic());
      return false;
    }
  }
  void add(Diagnostic refusal);

  [[nodiscard]] bool empty() const { return by_line_.empty(); }
  /// Throws one InputError: the first by its line, with the others as its sequel.
  void throw_if_any() const;

 private:
  std::map<std::pair<std::size_t, std::string>, Diagnostic> by_line_;  // and by the excerpt
};

inline constexpr std::string_view kIsPython2 = "this is Python 2, and scripts are Python 3";

}  // namespace dicesim::script
