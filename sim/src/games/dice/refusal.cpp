#include "games/dice/refusal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::dice {
namespace {

// How much of a long expression is shown on each side of the fault.
constexpr std::size_t kContextBytes = 40;

// A label may hold any character, so a cut moves back to the start of one.
std::size_t character_start(std::string_view text, std::size_t at) {
  while (at > 0 && at < text.size() && utf8_length(text.substr(at)) == 0) --at;
  return std::min(at, text.size());
}

Diagnostic diagnostic_for(std::string_view text, const Refusal& refusal) {
  std::vector<std::string> offers;
  for (const Rewrite& rewrite : refusal.rewrites)
    offers.push_back(rewrite.text + " " + rewrite.purpose);
  const Message advice =
      offers.empty() ? refusal.advice : Message("write " + join(offers, ", or "));

  const std::size_t from = character_start(text, refusal.at - std::min(refusal.at, kContextBytes));
  const std::size_t to = character_start(text, from + 2 * kContextBytes);
  const std::string before =
      (from > 0 ? "..." : "") + printable(text.substr(from, refusal.at - from));
  return {.place = Place{.column = character_count(text.substr(0, refusal.at)) + 1},
          .text = refusal.reason,
          .advice = advice,
          .excerpt = fmt::format(
              "  {}{}{}\n  {}^", before, printable(text.substr(refusal.at, to - refusal.at)),
              to < text.size() ? "..." : "", std::string(display_width(before), ' ')),
          .about = Setting{"expression", {std::string(text)}}};
}

}  // namespace

NotationError::NotationError(std::string_view text, Refusal refusal)
    : InputError(diagnostic_for(text, refusal)),
      refusal_(std::make_shared<const Refusal>(std::move(refusal))) {}

void refuse_at(std::string_view text, std::size_t at, std::string_view reason,
               std::vector<Rewrite> rewrites, Message advice) {
  throw NotationError(text, {at, std::string(reason), std::move(rewrites), std::move(advice)});
}

std::string beyond_notation(std::string_view what) {
  return fmt::format("notation can't express {}, but a script can: see docs/scripts.md", what);
}

}  // namespace dicesim::dice
