#include "games/script/syntax/encoding_check.hpp"

#include <fmt/format.h>

#include "util/encoding.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// The name in a comment on the first or second line, as it is written; or nothing.
std::string_view declared_encoding(std::string_view text) {
  constexpr std::string_view kNameCharacters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
  for (int number = 1; number <= 2 && !text.empty(); ++number) {
    std::string_view line = trim(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    if (!line.empty() && line[0] != '#') break;
    for (std::size_t at = line.find("coding"); at != std::string_view::npos;
         at = line.find("coding")) {
      line.remove_prefix(at + std::string_view("coding").size());
      if (!line.starts_with(':') && !line.starts_with('=')) continue;
      const std::string_view rest = trim(line.substr(1));
      const std::string_view name = rest.substr(0, rest.find_first_not_of(kNameCharacters));
      if (!name.empty()) return name;
    }
  }
  return "";
}

std::string plain_name(std::string_view encoding) {
  return replace_all(replace_all(lower_case(encoding), "-", ""), "_", "");
}

bool names_utf8(std::string_view encoding) {
  return encoding.empty() || plain_name(encoding).starts_with("utf8");
}

bool keeps_ascii(std::string_view encoding) {
  const std::string name = plain_name(encoding);
  constexpr std::string_view kFamilies[] = {
      "ascii",    "usascii", "latin", "iso8859", "isolatin", "cp125", "windows125", "cp437",
      "cp85",     "cp866",   "cp874", "cp932",   "cp936",    "cp949", "cp950",      "koi8",
      "macroman", "gb",      "euc",   "big5",    "shiftjis", "sjis"};
  return std::ranges::any_of(kFamilies,
                             [&](std::string_view family) { return name.starts_with(family); });
}

}  // namespace

void check_coding_line(const Source& source) {
  const std::string_view encoding = declared_encoding(source.text());
  if (names_utf8(encoding) || keeps_ascii(encoding)) return;
  source.refuse_at(static_cast<Position>(encoding.data() - source.text().data()),
                   fmt::format("a script can't be in {}; save it as UTF-8, without this line",
                               in_quotes(encoding)));
}

std::optional<Diagnostic> check_doubtful_bytes(const Source& source, std::span<const Token> tokens,
                                               const Node* title) {
  const std::string_view encoding = declared_encoding(source.text());
  const auto is_beyond_ascii = [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; };
  const std::span<const Position> invalid = source.invalid_bytes();
  for (std::uint32_t at = 0; at < tokens.size(); ++at) {
    if (title != nullptr && at >= title->first_token && at < title->end_token) continue;
    const Token& token = tokens[at];
    const auto next = std::ranges::lower_bound(invalid, token.at);
    if (next != invalid.end() && *next < token.at + token.written.size()) {
      refuse_invalid_bytes(source.place(*next));
    }
    if (!names_utf8(encoding) && std::ranges::any_of(token.written, is_beyond_ascii)) {
      source.refuse_at(
          token.at,
          fmt::format("Python would read this as {}; save it as UTF-8, without the coding line",
                      in_quotes(encoding)));
    }
  }
  if (invalid.empty()) return std::nullopt;
  return invalid_bytes_note(source.place(invalid.front()));
}

}  // namespace dicesim::script
