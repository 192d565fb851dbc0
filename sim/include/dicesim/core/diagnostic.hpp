// Errors and notes, as data. A message keeps each option, value and command that it names in a slot
// of its own, so that the command line can say `--max-turns 50` where Python says `max_turns=50`.
// Nothing ever reads a message's words back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "dicesim/core/rule_value.hpp"

namespace dicesim {

/// A rule, a variable or an option of a run, perhaps with values to give it.
struct Setting {
  std::string name;  ///< In lower case, with underscores. Empty for the values alone.
  std::vector<RuleValue> values{};
  bool is_variable = false;  ///< Then an empty name stands for the option that sets variables.
};

/// A command to run, or a function to call. With no operands and no settings, it only names the
/// verb.
struct Call {
  std::string game;  ///< Empty for a verb that takes files, such as `merge`.
  std::string verb;
  std::vector<std::string> operands{};
  std::vector<Setting> settings{};
};

/// Where in its input something is wrong. What isn't known is empty, or 0.
struct Place {
  std::string file{};
  std::size_t line = 0;
  std::size_t column = 0;
  bool is_code = false;  ///< Editors can follow a place in a program, so it has their form.
};

/// Words, with slots among them.
class Message {
 public:
  using Part = std::variant<std::string, Setting, Call, Place>;

  Message() = default;
  // NOLINTBEGIN(google-explicit-constructor): so that words or a slot can stand for a message
  Message(std::string words);
  Message(std::string_view words) : Message(std::string(words)) {}
  Message(const char* words) : Message(std::string(words)) {}
  Message(Setting setting) : parts_{std::move(setting)} {}
  Message(Call call) : parts_{std::move(call)} {}
  Message(Place place) : parts_{std::move(place)} {}
  // NOLINTEND(google-explicit-constructor)

  Message& operator+=(const Message& more);

  [[nodiscard]] bool empty() const { return parts_.empty(); }
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }

 private:
  std::vector<Part> parts_;
};

/// An error or a note.
struct Diagnostic {
  enum class Kind : std::uint8_t {
    note,
    bad_input,  ///< An InputError's.
    failure,    ///< A RunError's.
  };

  Kind kind = Kind::note;
  std::optional<Place> place{};
  Message text{};
  Message advice{};       ///< What to do about it, as a clause.
  std::string excerpt{};  ///< Lines that show the input at fault, with a mark under the place.
  Message sequel{};       ///< Lines that follow those, such as how the game came there.
  std::optional<Setting> about{};  ///< The setting at fault, if it is any one.

  /// All of it, in the order in which it is shown.
  [[nodiscard]] Message message() const;
  /// In the library's own Spelling.
  operator std::string() const;  // NOLINT(google-explicit-constructor)
};

std::ostream& operator<<(std::ostream& out, const Diagnostic& diagnostic);

/// Takes a remark for the user, which is no part of a result.
using Notify = std::function<void(const Diagnostic& note)>;

/// How a front end writes slots. This one has the names of the C++ interface, as what() does.
class Spelling {
 public:
  virtual ~Spelling() = default;

  [[nodiscard]] std::string operator()(const Message& message) const;
  [[nodiscard]] std::string operator()(const Diagnostic& diagnostic) const {
    return (*this)(diagnostic.message());
  }

 protected:
  [[nodiscard]] virtual std::string spell_setting(const Setting& setting) const;
  [[nodiscard]] virtual std::string spell_call(const Call& call) const;
  [[nodiscard]] virtual std::string spell_place(const Place& place) const;
};

}  // namespace dicesim
