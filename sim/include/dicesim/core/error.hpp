#pragma once

#include <stdexcept>

namespace dicesim {

/// Rules, options or a file that can't be used. The message is written for the person who gave it.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// A failure of sound input: a game past its limit, a full disk.
class RunError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace dicesim
