#pragma once

#include <memory>
#include <stdexcept>
#include <utility>

#include "dicesim/core/diagnostic.hpp"

namespace dicesim {

/// A standard exception that carries a Diagnostic, whose words are its what().
template <class Standard, Diagnostic::Kind kKind>
class Error : public Standard {
 public:
  explicit Error(Message text) : Error(Diagnostic{.text = std::move(text)}) {}
  explicit Error(Diagnostic diagnostic) : Standard(Spelling()(diagnostic)) {
    diagnostic.kind = kKind;
    diagnostic_ = std::make_shared<const Diagnostic>(std::move(diagnostic));
  }

  [[nodiscard]] const Diagnostic& diagnostic() const { return *diagnostic_; }

 private:
  std::shared_ptr<const Diagnostic> diagnostic_;  // shared, so that copying the error can't throw
};

/// Rules, options or a file that can't be used. The message is written for the person who gave it.
class InputError : public Error<std::invalid_argument, Diagnostic::Kind::bad_input> {
 public:
  using Error::Error;
};

/// A failure of sound input: a game past its limit, a full disk.
class RunError : public Error<std::runtime_error, Diagnostic::Kind::failure> {
 public:
  using Error::Error;
};

/// Of an error of any class. One that isn't the library's is a failure, with its what().
Diagnostic diagnostic_of(const std::exception_ptr& error);

}  // namespace dicesim
