#include "util/unicode.hpp"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "util/assert.hpp"
#include "util/fail.hpp"

namespace dicesim {
namespace {

constexpr char32_t kFirstBeyondAscii = 0x80;

bool is_ascii_byte(char byte) { return static_cast<unsigned char>(byte) < kFirstBeyondAscii; }

bool has_property(char32_t code, UProperty property) {
  return u_hasBinaryProperty(static_cast<UChar32>(code), property) != 0;
}

int property_of(char32_t code, UProperty property) {
  return u_getIntPropertyValue(static_cast<UChar32>(code), property);
}

struct Lookalikes {
  std::u32string_view fancy;
  std::string_view plain;
};

// Unicode has no property for these.
constexpr Lookalikes kLookalikes[] = {
    {U"“”„", "\""},
    {U"‘’", "'"},
    {U"→⇒⟶⟹⮕⭢↦⟼⇨⇾⇢↝⇝↠↣⇀⇁⇉⇛⇥↪↳⤳↗↘▶►➔➘➙➚➛➜➝➞➟➠➡➢➣➤➥➦➧➨➩➪➭➮➯➱➲➳➵➸➺➻➼➽➾", "->"},
    {U"←⇐⟵⟸⬅⭠↼↽⇇⇚⇤↤⟻⇦⇽⇠↜⇜↞↢◀◄", "<-"},
    {U"•", "*"},
    {U"、،", ","}};

std::string keyboard_character(char32_t code) {
  if (const std::optional<int> digit = digit_value(code)) return std::to_string(*digit);
  if (has_property(code, UCHAR_WHITE_SPACE)) return " ";
  if (has_property(code, UCHAR_DASH)) return "-";
  if (has_property(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) return "";
  for (const Lookalikes& lookalikes : kLookalikes) {
    if (lookalikes.fancy.find(code) != std::u32string_view::npos)
      return std::string(lookalikes.plain);
  }
  std::string character;
  append_code_point(character, code);
  // Not all of NFKC, which would make 32 of 3².
  return property_of(code, UCHAR_DECOMPOSITION_TYPE) == U_DT_WIDE ? nfkc(character) : character;
}

}  // namespace

bool is_valid_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_code_point(text)) return false;
  }
  return true;
}

std::optional<char32_t> take_code_point(std::string_view& text) {
  DICESIM_EXPECT(!text.empty());
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t length = 0;
  UChar32 code = 0;
  U8_NEXT(bytes, length, text.size(), code);  // NOLINT(bugprone-inc-dec-in-conditions)
  text.remove_prefix(code < 0 ? 1 : length);
  return code < 0 ? std::nullopt : std::optional(static_cast<char32_t>(code));
}

std::u32string to_code_points(std::string_view text) {
  std::u32string codes;
  while (!text.empty()) codes += take_code_point(text).value_or(U'\uFFFD');
  return codes;
}

void append_code_point(std::string& text, char32_t code) {
  DICESIM_EXPECT(code <= UCHAR_MAX_VALUE);
  std::array<std::uint8_t, U8_MAX_LENGTH> bytes{};
  std::size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, code);
  text.append(reinterpret_cast<const char*>(bytes.data()), length);
}

std::size_t character_count(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) take_code_point(text);
  return count;
}

std::size_t code_point_width(char32_t code) {
  if (code < kFirstBeyondAscii) return 1;
  const int category = property_of(code, UCHAR_GENERAL_CATEGORY);
  const int jamo = property_of(code, UCHAR_HANGUL_SYLLABLE_TYPE);
  if (category == U_NON_SPACING_MARK || category == U_ENCLOSING_MARK || category == U_FORMAT_CHAR ||
      jamo == U_HST_VOWEL_JAMO || jamo == U_HST_TRAILING_JAMO) {
    return 0;
  }
  const int width = property_of(code, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

std::string nfkc(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii_byte)) return std::string(text);
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCInstance(status);
  if (U_FAILURE(status) != 0) fail("ICU has no data for NFKC: {}", u_errorName(status));
  std::string normal;
  icu::StringByteSink<std::string> sink(&normal);
  normalizer->normalizeUTF8(0, {text.data(), static_cast<std::int32_t>(text.size())}, sink, nullptr,
                            status);
  return normal;
}

std::optional<int> digit_value(char32_t code) {
  const auto point = static_cast<UChar32>(code);
  return u_isdigit(point) != 0 ? std::optional(u_charDigitValue(point)) : std::nullopt;
}

bool is_identifier_start(char32_t code) {
  return code == U'_' || has_property(code, UCHAR_XID_START);
}

bool is_identifier_part(char32_t code) { return has_property(code, UCHAR_XID_CONTINUE); }

std::string keyboard_text(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const auto ascii =
        static_cast<std::size_t>(std::ranges::find_if_not(text, is_ascii_byte) - text.begin());
    plain += text.substr(0, ascii);
    text.remove_prefix(ascii);
    if (!text.empty()) plain += keyboard_character(take_code_point(text).value_or(U'\uFFFD'));
  }
  return plain;
}

}  // namespace dicesim
