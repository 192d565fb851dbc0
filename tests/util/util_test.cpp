#include "support/checks.hpp"
#include "support/scratch.hpp"
#include "util/json.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

TEST(Numbers, AreReadAsPeopleTypeThem) {
  const auto read = [](const char* text) { return parse_whole("n", text, 0, ~std::uint64_t{0}); };
  for (const char* text :
       {"2500000", "2.5e6", "2_500_000", "2500k", "2.5M", "2.5m", "25E5", "2500000.0"}) {
    EXPECT_EQ(read(text), 2'500'000) << text;
  }
  EXPECT_EQ(read("18446744073709551615"), ~std::uint64_t{0});
  for (const char* text : {"-5", "1.5", "abc", "nan", "inf", "", "1e", "k", "1e30",
                           "18446744073709551616", "1__0", "0x10", "1 0", "1.2.3", "1e3k"}) {
    EXPECT_THAT(refusal([&] { read(text); }), HasSubstr("n must be a whole number")) << text;
  }
}

TEST(Json, RefusesWhatTheLibraryWouldLetThrough) {
  EXPECT_THAT(refusal([] { parse_json("{\"a\":1,\n\"a\":2}"); }),
              HasSubstr("line 2: the key 'a' appears twice"));
  EXPECT_THAT(refusal([] { parse_json(std::string(100'000, '[')); }), HasSubstr("nested"));
  EXPECT_THAT(refusal([] { parse_json(std::string("[1]\0x", 5)); }), HasSubstr("not text"));
  EXPECT_THAT(refusal([] { count_member(parse_json(R"({"a":-5})"), "a"); }),
              HasSubstr("0 or more"));
  EXPECT_THAT(refusal([] { count_member(parse_json(R"({"a":1.9})"), "a"); }),
              HasSubstr("whole number"));
}

TEST(Text, MadePrintableKeepsLettersAndLosesControls) {
  EXPECT_EQ(printable("žába\x1B[2J\xFF\xC0\x80"), "žába?[2J???");
  EXPECT_EQ(nearest_name("szie", {"size", "sides"}), "size");
}

}  // namespace
}  // namespace dicesim::testing
