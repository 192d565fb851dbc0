#include "util/encoding.hpp"

#include "support/checks.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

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

TEST(Encoding, GoesByTheByteOrderMark) {
  EXPECT_EQ(decode_text(utf16_bytes(u"\uFEFFžába 🐍\r\n", false)).text, "žába 🐍\n");
  EXPECT_EQ(decode_text(utf16_bytes(u"\uFEFF🐍𝟑蛇蛇蛇蛇", true)).text, "🐍𝟑蛇蛇蛇蛇");
  EXPECT_EQ(decode_text(std::string("\xFF\xFE\0\0a\0\0\0", 8)).text, "a");
  EXPECT_EQ(decode_text("\uFEFFa\r\uFEFFb\r\n\x1A").text, "a\nb\n");
  EXPECT_EQ(decode_text("").text, "");
}

TEST(Encoding, GuessesNothing) {
  EXPECT_THAT(refusal([] { decode_text(utf16_bytes(u"no mark", true), "a.txt"); }),
              HasSubstr("line 1: it is not text; save it as UTF-8"));
  EXPECT_EQ(decode_text("caf\xE9 \x80").text, "caf\uFFFD \uFFFD");
}

TEST(Encoding, TellsWhereInvalidBytesWere) {
  const DecodedText decoded = decode_text("\uFFFD\r\n\xE9x\n\xF0\x9F");
  EXPECT_EQ(decoded.text, "\uFFFD\n\uFFFDx\n\uFFFD");
  ASSERT_EQ(decoded.invalid.size(), 2);
  EXPECT_EQ(decoded.invalid[0].offset, 4);
  EXPECT_EQ(decoded.invalid[0].line, 2);
  EXPECT_EQ(decoded.invalid[1].line, 3);
}

TEST(Encoding, KeepsCharactersWholeAcrossItsBlocks) {
  std::string text = "a";
  for (int i = 0; i < 9000; ++i) text += "🐍ž";
  EXPECT_EQ(decode_text(text).text, text);
  EXPECT_EQ(decode_text(std::string(30'000, '\xE9')).invalid.size(), 30'000);
}

TEST(Encoding, ReplacesHalfOfASurrogatePairAndKeepsWhatFollows) {
  const std::u16string units{0xFEFF, 0xD83D, u'3', 0xDC0D, 0xD83D, 0xD83D, 0xDC0D, 0xD83D};
  const DecodedText decoded = decode_text(utf16_bytes(units, false));
  EXPECT_EQ(decoded.text, "\uFFFD3\uFFFD\uFFFD🐍\uFFFD");
  EXPECT_EQ(decoded.invalid.size(), 4);
}

TEST(Unicode, GivesKeyboardTextAndKeepsLetters) {
  EXPECT_EQ(keyboard_text("１６，٣ ← ७\u00A0➡️ “žába” 3²"), "16,3 <- 7 -> \"žába\" 3²");
}

TEST(Unicode, TextIsMeasuredAndCutInCharacters) {
  EXPECT_EQ(utf8_length("🐍a"), 4);
  EXPECT_EQ(utf8_length("ž\xFF"), 2);
  EXPECT_EQ(utf8_length("\xF0\x9F\x90"), 0);
  EXPECT_EQ(utf8_length(""), 0);
  EXPECT_EQ(character_count("ž🐍\x80"), 3);
  EXPECT_EQ(in_quotes(std::string(99, 'a') + "🐍b"), "'" + std::string(99, 'a') + "🐍...'");
}

TEST(Unicode, WidthIsInATerminalsColumns) {
  EXPECT_EQ(display_width("蛇と梯子"), 8);
  EXPECT_EQ(display_width("ž🐍\x80"), 4);
  EXPECT_EQ(display_width("e\u0301±"), 2);
  EXPECT_EQ(display_width("\u1112\u1161\u11AB"), 2);  // one Korean syllable, in three parts
}

TEST(Unicode, KnowsNamesAndDigits) {
  EXPECT_EQ(nfkc("\u00B5\uFB01e\u0301"), "\u03BCfi\u00E9");
  EXPECT_EQ(digit_value(U'७'), 7);
  EXPECT_EQ(digit_value(U'²'), std::nullopt);
  EXPECT_TRUE(is_identifier_start(U'_') && is_identifier_start(U'蛇'));
  EXPECT_TRUE(is_identifier_part(U'७') && !is_identifier_start(U'७'));
  EXPECT_FALSE(is_identifier_part(U'🐍'));
}

}  // namespace
}  // namespace dicesim::testing
