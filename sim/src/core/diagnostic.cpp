#include "dicesim/core/diagnostic.hpp"

#include <ostream>

#include "core/lists.hpp"
#include "dicesim/core/rules.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

Diagnostic about_rule(const std::string& rule, Diagnostic diagnostic) {
  diagnostic.about = Setting{rule};
  return diagnostic;
}

}  // namespace

Message::Message(std::string words) {
  if (!words.empty()) parts_.emplace_back(std::move(words));
}

Message& Message::operator+=(const Message& more) {
  parts_.insert(parts_.end(), more.parts_.begin(), more.parts_.end());
  return *this;
}

Message Diagnostic::message() const {
  Message all = place ? worded("{}: {}", *place, text) : text;
  if (!advice.empty()) all += worded("; {}", advice);
  if (!excerpt.empty()) all += "\n" + excerpt;
  if (!sequel.empty()) all += worded("\n{}", sequel);
  return all;
}

Diagnostic::operator std::string() const { return Spelling()(*this); }

std::ostream& operator<<(std::ostream& out, const Diagnostic& diagnostic) {
  return out << Spelling()(diagnostic);
}

std::string Spelling::operator()(const Message& message) const {
  std::string text;
  for (const Message::Part& part : message.parts()) {
    if (const auto* words = std::get_if<std::string>(&part)) text += *words;
    if (const auto* setting = std::get_if<Setting>(&part)) text += spell_setting(*setting);
    if (const auto* call = std::get_if<Call>(&part)) text += spell_call(*call);
    if (const auto* place = std::get_if<Place>(&part)) text += spell_place(*place);
  }
  return text;
}

std::string Spelling::spell_setting(const Setting& setting) const {
  std::string name =
      setting.name.empty() && setting.is_variable ? "a variable" : printable(setting.name);
  if (setting.values.empty()) return name;
  return (name.empty() ? "" : name + " = ") + list_as_typed(setting.values);
}

std::string Spelling::spell_call(const Call& call) const {
  std::vector<std::string> given;
  for (const std::string& operand : call.operands) given.push_back(in_quotes(operand));
  for (const Setting& setting : call.settings) given.push_back(spell_setting(setting));
  return fmt::format("`{}`{}{}", trim(call.game + " " + call.verb), given.empty() ? "" : " with ",
                     listed(given, "and"));
}

std::string Spelling::spell_place(const Place& place) const {
  if (place.is_code) return fmt::format("{}:{}", printable(place.file), place.line);
  std::vector<std::string> pieces;
  if (!place.file.empty()) pieces.push_back(printable(place.file));
  if (place.line > 0) pieces.push_back(fmt::format("line {}", place.line));
  if (place.column > 0) pieces.push_back(fmt::format("column {}", place.column));
  return join(pieces, ", ");
}

RuleError::RuleError(const std::string& rule, Diagnostic diagnostic)
    : InputError(about_rule(rule, std::move(diagnostic))) {}

Diagnostic diagnostic_of(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const InputError& known) {
    return known.diagnostic();
  } catch (const RunError& known) {
    return known.diagnostic();
  } catch (const std::bad_alloc&) {
    return {.kind = Diagnostic::Kind::failure, .text = "out of memory"};
  } catch (const std::exception& other) {
    return {.kind = Diagnostic::Kind::failure, .text = other.what()};
  }
}

}  // namespace dicesim
