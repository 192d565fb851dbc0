#include "games/script/syntax/source.hpp"

#include "util/encoding.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// How many bytes of a long line are shown on each side of the caret.
constexpr std::size_t kShownEachSide = 100;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

std::string shown(std::string_view text) { return printable(replace_all(text, "\t", " ")); }

}  // namespace

Source::Source(std::string_view name, std::string_view bytes) : name_(printable(name)) {
  if (bytes.size() > kMaxScriptBytes) refuse("{}: a script may have at most 1 MB", name_);
  DecodedText decoded = decode_text(bytes, name_);
  text_ = std::move(decoded.text);
  for (const InvalidBytes& bad : decoded.invalid)
    invalid_.push_back(static_cast<Position>(bad.offset));
  line_starts_.push_back(0);
  for (Position at = 0; at < text_.size(); ++at) {
    if (text_[at] == '\n') line_starts_.push_back(at + 1);
  }
}

std::size_t Source::line_number(Position at) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(line_starts_, at) -
                                  line_starts_.begin());
}

std::string_view Source::line(Position at) const {
  const std::string_view rest = text().substr(line_starts_[line_number(at) - 1]);
  return trim(rest.substr(0, rest.find('\n')));
}

Place Source::place(Position at) const {
  return {.file = name_, .line = line_number(at), .is_code = true};
}

Diagnostic Source::point_at(Position at, const Message& message) const {
  Diagnostic found{.place = place(at), .text = message};
  const std::string_view whole = line(at);
  if (whole.empty()) return found;
  const auto start = static_cast<std::size_t>(whole.data() - text_.data());
  const std::size_t caret = std::clamp<std::size_t>(at, start, start + whole.size()) - start;
  std::size_t from = caret - std::min(caret, kShownEachSide);
  std::size_t to = std::min(whole.size(), caret + kShownEachSide);
  while (from < caret && continues_character(whole[from])) ++from;
  while (to < whole.size() && continues_character(whole[to])) ++to;
  const std::string before = (from > 0 ? "..." : "") + shown(whole.substr(from, caret - from));
  found.excerpt =
      fmt::format("    {}{}{}\n    {}^", before, shown(whole.substr(caret, to - caret)),
                  to < whole.size() ? "..." : "", std::string(display_width(before), ' '));
  return found;
}

void Source::refuse_at(Position at, const Message& message) const {
  throw InputError(point_at(at, message));
}

}  // namespace dicesim::script
