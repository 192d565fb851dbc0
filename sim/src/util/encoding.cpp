#include "util/encoding.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

bool is_lead_surrogate(char16_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
bool is_trail_surrogate(char16_t unit) { return unit >= 0xDC00 && unit < 0xE000; }

// Windows lets half of a surrogate pair be saved, which is no reason to refuse the rest.
void replace_lone_surrogates(std::u16string& units) {
  for (std::size_t at = 0; at < units.size(); ++at) {
    if (is_lead_surrogate(units[at]) && is_trail_surrogate(units[at + 1])) {
      ++at;
    } else if (is_lead_surrogate(units[at]) || is_trail_surrogate(units[at])) {
      units[at] = u'\uFFFD';
    }
  }
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  if (bytes.size() % 2 != 0) refuse("it stops in the middle of a UTF-16 character");
  std::u16string units;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    const unsigned first = static_cast<unsigned char>(bytes[at]);
    const unsigned second = static_cast<unsigned char>(bytes[at + 1]);
    units += static_cast<char16_t>(big_endian ? first << 8U | second : second << 8U | first);
  }
  replace_lone_surrogates(units);
  std::string text;
  utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  constexpr std::u32string_view kFrom80 = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  std::string text;
  for (const char byte : bytes) {
    const char32_t code = static_cast<unsigned char>(byte);
    utf8::append(code >= 0x80 && code < 0xA0 ? kFrom80[code - 0x80] : code,
                 std::back_inserter(text));
  }
  return text;
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes, false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes, true);
  // Without a mark, UTF-16 shows as a zero in one half of most characters.
  std::size_t zeros[2] = {};
  for (std::size_t at = 0; at < bytes.size(); ++at) zeros[at % 2] += bytes[at] == '\0' ? 1U : 0U;
  if (std::max(zeros[0], zeros[1]) > bytes.size() / 4)
    return from_utf16(bytes, zeros[0] > zeros[1]);
  if (bytes.starts_with("\uFEFF")) bytes.remove_prefix(3);
  return utf8::is_valid(bytes.begin(), bytes.end()) ? std::string(bytes) : from_windows_1252(bytes);
}

// The zero of each script's decimal digits (Unicode's category Nd, up to U+FFFF). One to nine
// follow.
constexpr char32_t kZeros[] = {
    0x0660, 0x06F0, 0x07C0, 0x0966, 0x09E6, 0x0A66, 0x0AE6, 0x0B66, 0x0BE6, 0x0C66, 0x0CE6, 0x0D66,
    0x0DE6, 0x0E50, 0x0ED0, 0x0F20, 0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90,
    0x1B50, 0x1BB0, 0x1C40, 0x1C50, 0xA620, 0xA8D0, 0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0};

struct Lookalikes {
  std::u32string_view fancy;
  std::string_view plain;
};

constexpr Lookalikes kLookalikes[] = {
    {U"\u00A0\u2002\u2003\u2007\u2009\u202F\u3000", " "},
    {U"\u200B\uFE0F", ""},
    {U"“”„", "\""},
    {U"‘’", "'"},
    {U"‐‑–—−", "-"},
    {U"→⇒⟶⟹⮕⭢↦⟼⇨⇾⇢↝⇝↠↣⇀⇁⇉⇛⇥↪↳⤳↗↘▶►➔➘➙➚➛➜➝➞➟➠➡➢➣➤➥➦➧➨➩➪➭➮➯➱➲➳➵➸➺➻➼➽➾", "->"},
    {U"←⇐⟵⟸⬅⭠↼↽⇇⇚⇤↤⟻⇦⇽⇠↜⇜↞↢◀◄", "<-"},
    {U"•", "*"},
    {U"、،", ","}};

void append_plain(std::string& text, char32_t code) {
  constexpr char32_t kFullWidthOffset = U'！' - U'!';
  if (code >= U'！' && code <= U'～') code -= kFullWidthOffset;
  for (const char32_t zero : kZeros) {
    if (code >= zero && code < zero + 10) code = U'0' + (code - zero);
  }
  for (const Lookalikes& lookalikes : kLookalikes) {
    if (lookalikes.fancy.find(code) == std::u32string_view::npos) continue;
    text += lookalikes.plain;
    return;
  }
  utf8::append(code, std::back_inserter(text));
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    refuse("it is a workbook or an archive; save the sheet as CSV");
  }
  std::string text = replace_all(replace_all(to_utf8(bytes), "\uFEFF", ""), "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  if (text.ends_with('\x1A')) text.pop_back();  // the end of a file in DOS
  if (std::ranges::any_of(
          text, [](char c) { return static_cast<unsigned char>(c) < ' ' && !is_space(c); })) {
    refuse("it is not text in UTF-8, UTF-16 or Windows-1252");
  }
  return text;
}

std::string keyboard_text(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  const char* end = text.data() + text.size();
  for (const char* next = text.data(); next != end;) {
    if (static_cast<unsigned char>(*next) < 0x80) {
      plain += *next++;
    } else {
      append_plain(plain, utf8::next(next, end));
    }
  }
  return plain;
}

}  // namespace dicesim
