#include "core/shell_spelling.hpp"
#include "support/checks.hpp"
#include "util/fail.hpp"

namespace dicesim::testing {
namespace {

TEST(Diagnostic, KeepsItsSlotsThroughEveryWrapping) {
  const Diagnostic inner{.place = Place{"a.txt", 3},
                         .text = worded("{1:.1f} is past {0}", option("max_turns", 50), 99.25),
                         .advice = worded("try {}", option("add_throw_on", {}))};
  const Message outer = worded("{{row {}}}: {}", 2, inner);
  EXPECT_EQ(ShellSpelling()(outer),
            "{row 2}: a.txt, line 3: 99.2 is past --max-turns 50; try --add-throw-on none");
  EXPECT_EQ(Spelling()(outer),
            "{row 2}: a.txt, line 3: 99.2 is past max_turns = 50; try add_throw_on = none");
}

TEST(Diagnostic, LeavesAUsersTextAlone) {
  EXPECT_EQ(Spelling()(worded("{} for {}", std::string("--size {}"), option("size"))),
            "--size {} for size");
  const std::string marks("\0\1", 2);
  EXPECT_EQ(Spelling()(worded("{0}{1}{0}{1}", marks, option("size"))),
            marks + "size" + marks + "size");
}

TEST(Diagnostic, GivesACommandThatAShellTakesAsItIs) {
  const Call call{"script",
                  "play",
                  {"my game.py"},
                  {variable("n", {1, 2, 3, 4}), option("result", "it's"), option("exact", false),
                   seed_option(~std::uint64_t{0})}};
  EXPECT_EQ(ShellSpelling()(call),
            R"(dicesim script play 'my game.py' --var n=1..4 --result 'it'\''s' --no-exact )"
            "--seed 18446744073709551615");
  EXPECT_EQ(ShellSpelling()(Call{"snake", "solve"}), "`dicesim snake solve`");
}

TEST(Diagnostic, OfAnyErrorHasItsKind) {
  const auto kind_of = [](const auto& error) {
    return diagnostic_of(std::make_exception_ptr(error)).kind;
  };
  EXPECT_EQ(kind_of(InputError("no")), Diagnostic::Kind::bad_input);
  EXPECT_EQ(kind_of(RunError("no")), Diagnostic::Kind::failure);
  EXPECT_EQ(kind_of(std::out_of_range("no")), Diagnostic::Kind::failure);
}

}  // namespace
}  // namespace dicesim::testing
