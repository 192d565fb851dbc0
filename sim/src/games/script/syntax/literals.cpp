#include "games/script/syntax/literals.hpp"

#include <unicode/uchar.h>
#include <charconv>
#include <limits>

#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::script {
namespace {

int base_of(std::string_view text) {
  const std::string prefix = lower_case(text.substr(0, 2));
  if (prefix == "0x") return 16;
  if (prefix == "0o") return 8;
  return prefix == "0b" ? 2 : 10;
}

bool read_character_name(std::string_view& rest, std::string& text) {
  const std::size_t end = rest.find('}');
  if (!rest.starts_with("N{") || end == std::string_view::npos) return false;
  UErrorCode status = U_ZERO_ERROR;
  const UChar32 code =
      u_charFromName(U_UNICODE_CHAR_NAME, std::string(rest.substr(2, end - 2)).c_str(), &status);
  if (U_FAILURE(status) != 0) return false;
  append_code_point(text, static_cast<char32_t>(code));
  rest.remove_prefix(end + 1);
  return true;
}

// Reads the escape that follows a backslash, and removes it from `rest`.
bool read_escape(std::string_view& rest, std::string& text) {
  constexpr std::string_view kLetters = "\\'\"abfnrtv";
  constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
  const char letter = rest.empty() ? '\0' : rest[0];
  if (letter == 'N') return read_character_name(rest, text);
  const bool octal = letter >= '0' && letter <= '7';
  if (const std::size_t found = kLetters.find(letter); found != std::string_view::npos) {
    text += kMeanings[found];
    rest.remove_prefix(1);
  } else if (letter == '\n') {
    rest.remove_prefix(1);
  } else if (octal || letter == 'x' || letter == 'u' || letter == 'U') {
    const std::size_t width = octal ? 3 : letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
    if (!octal) rest.remove_prefix(1);
    std::uint32_t code = 0;
    const std::string digits(rest.substr(0, width));
    const auto used = static_cast<std::size_t>(
        std::from_chars(digits.data(), digits.data() + digits.size(), code, octal ? 8 : 16).ptr -
        digits.data());
    if ((!octal && used != width) || code > 0x10FFFF) return false;
    if (code >= 0xD800 && code <= 0xDFFF) {
      text += '\xED';
    } else {
      append_code_point(text, code);
    }
    rest.remove_prefix(used);
  } else {
    text += '\\';
  }
  return true;
}

}  // namespace

bool is_integer_literal(std::string_view text) {
  return base_of(text) != 10 || text.find_first_of(".eEjJ") == std::string_view::npos;
}

std::optional<std::uint64_t> integer_value(std::string_view text) {
  if (text.ends_with('_') || text.find("__") != std::string_view::npos) return std::nullopt;
  const int base = base_of(text);
  const std::string digits = replace_all(text.substr(base == 10 ? 0 : 2), "_", "");
  std::uint64_t value = std::numeric_limits<std::uint64_t>::max();
  const char* end = digits.data() + digits.size();
  if (digits.empty() || std::from_chars(digits.data(), end, value, base).ptr != end ||
      (base == 10 && digits[0] == '0' && value != 0)) {
    return std::nullopt;
  }
  return value;
}

bool is_real_literal(std::string_view text) {
  for (std::size_t at = text.find('_'); at != std::string_view::npos; at = text.find('_', at + 1)) {
    if (!is_digit(text[at - 1]) || at + 1 == text.size() || !is_digit(text[at + 1])) return false;
  }
  return true;
}

std::optional<std::string> string_value(std::string_view written, std::string_view prefix) {
  const bool raw = prefix.find('r') != std::string_view::npos;
  const bool formatted = prefix.find('f') != std::string_view::npos;
  const bool bytes = prefix.find('b') != std::string_view::npos;
  std::string text;
  while (!written.empty()) {
    const char c = written[0];
    written.remove_prefix(1);
    const bool is_plain = raw || (bytes && is_among(written.substr(0, 1), {"N", "u", "U"}));
    if (c == '\\' && !is_plain) {
      if (!read_escape(written, text)) return std::nullopt;
      continue;
    }
    text += c;
    if (formatted && (c == '{' || c == '}') && written.starts_with(c)) written.remove_prefix(1);
  }
  return text;
}

}  // namespace dicesim::script
