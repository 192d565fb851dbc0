#include "util/encoding.hpp"

#include "support/checks.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

std::string utf16_bytes(std::u16string_view units, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : units) {
    bytes += static_cast<char>(big_endian ? unit / 256 : unit % 256);
    bytes += static_cast<char>(big_endian ? unit % 256 : unit / 256);
  }
  return bytes;
}

TEST(Encoding, JoinsSurrogatePairs) {
  EXPECT_EQ(decode_text(utf16_bytes(u"\uFEFFžába 🐍\r\n", false)), "žába 🐍\n");
  EXPECT_EQ(decode_text(utf16_bytes(u"\uFEFF🐍𝟑", true)), "🐍𝟑");
  EXPECT_EQ(decode_text(utf16_bytes(u"no mark 🐍", true)), "no mark 🐍");
}

TEST(Encoding, ReplacesHalfOfASurrogatePairAndKeepsWhatFollows) {
  const std::u16string units{0xFEFF, 0xD83D, u'3', 0xDC0D, 0xD83D, 0xD83D, 0xDC0D, 0xD83D};
  EXPECT_EQ(decode_text(utf16_bytes(units, false)), "\uFFFD3\uFFFD\uFFFD🐍\uFFFD");
}

TEST(Encoding, TakesWhatIsNotUtf8ForWindows1252) {
  EXPECT_EQ(decode_text("caf\xE9 \x80"), "café €");
  EXPECT_EQ(decode_text("\xED\xA0\xBD"), "í\u00A0½");  // a surrogate is not valid in UTF-8
}

TEST(Encoding, GivesKeyboardTextAndKeepsLetters) {
  EXPECT_EQ(keyboard_text("１６，٣ ← ७\u00A0➡️ “žába”"), "16,3 <- 7 -> \"žába\"");
}

TEST(Encoding, TextIsMeasuredAndCutInCharacters) {
  EXPECT_EQ(utf8_length("🐍a"), 4);
  EXPECT_EQ(utf8_length("ž\xFF"), 2);
  EXPECT_EQ(utf8_length("\xF0\x9F\x90"), 0);
  EXPECT_EQ(utf8_length(""), 0);
  EXPECT_EQ(display_width("ž🐍\x80"), 3);
  EXPECT_EQ(in_quotes(std::string(99, 'a') + "🐍b"), "'" + std::string(99, 'a') + "🐍...'");
}

}  // namespace
}  // namespace dicesim::testing
