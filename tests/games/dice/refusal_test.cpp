// Every rewrite that an error offers must be accepted, and mean what the user meant.

#include "games/dice/refusal.hpp"

#include <map>

#include "dicesim/dice/notation.hpp"
#include "games/dice/expressions.hpp"

namespace dicesim::testing {
namespace {

std::vector<dice::Rewrite> rewrites_of(const std::string& text) {
  try {
    dice::make_formula(text);
  } catch (const dice::NotationError& error) {
    for (const dice::Rewrite& rewrite : error.refusal().rewrites)
      EXPECT_THAT(error.what(), HasSubstr(rewrite.text + " " + rewrite.purpose));
    return error.refusal().rewrites;
  }
  return {};
}

struct Offer {
  std::string text;
  std::vector<std::string> rewrites;
};

using DiceRewrites = ::testing::TestWithParam<Offer>;

TEST_P(DiceRewrites, AreJustThese) {
  ASSERT_FALSE(is_accepted(GetParam().text));
  std::vector<std::string> offered;
  for (const dice::Rewrite& rewrite : rewrites_of(GetParam().text)) offered.push_back(rewrite.text);
  EXPECT_EQ(offered, GetParam().rewrites);
}

INSTANTIATE_TEST_SUITE_P(Notation, DiceRewrites,
                         ::testing::ValuesIn(std::vector<Offer>{
                             {"1+3d6 >= 10", {"1+3d6cs>=10", "1+(3d6) >= 10"}},
                             {"6d10>8", {"6d10cs>=8", "(6d10)>8"}},
                             {"6d10>8f<2", {"6d10cs>=8f<=2"}},
                             {"3d6[a]==4", {"3d6cs=4[a]", "(3d6)[a]==4"}},
                             {"3d6>=1d20", {"(3d6)>=1d20"}},
                             {"3d12r", {"3d12rr1", "3d12ro1"}},
                             {"3d12r-1", {"3d12rr1-1", "3d12ro1-1"}},
                             {"4d6r<2+2d8r1", {"4d6rr<=2+2d8rr1", "4d6ro<2+2d8ro1"}},
                             {"2d8rc3", {}},
                             {"1d6!=6", {"1d6!6", "(1d6)!=6"}},
                             {"3d6!=10", {"(3d6)!=10"}},
                             {"4d6kh3!", {"4d6!kh3"}},
                             {"8d6//2", {"8d6/2"}},
                             {"2d10 // cold", {"2d10"}},
                             {"2d10 // 2 targets", {"2d10"}},
                             {"2d10 # cold", {"2d10"}},
                             {"/roll 2d10", {"2d10"}},
                             {"1d6x", {"1d6!"}},
                             {"1d6x5", {"1d6!5", "1d6*5"}},
                             {"1d6x10", {"1d6*10"}},
                             {"1d6x1d4", {"1d6*1d4"}},
                             {"4dF!-1", {"4dF!<=-1", "4dF! -1"}},
                             {"{1d6,1d10}kh1", {"max(1d6,1d10)"}},
                             {"{1d8x,1d6x}kl+1", {"min(1d8!,1d6!)+1"}},
                             {"{3d6}>10", {"3d6cs>=10", "(3d6)>10"}},
                             {"{3d6+1}<3", {}},
                             {"[[1d4]]d6", {"(1d4)d6"}},
                             {"3dF.1", {"3d6cs6f1"}},
                             {"2 (3d8)", {"2*(3d8)", "(3d8)"}},
                             {"3d8 (13)", {"3d8 *(13)", "3d8"}},
                             {"2d6 (fire)", {}},
                             {"6/max(0,1d2-1)", {"6/max(1,max(0,1d2-1))"}},
                             {"6/(1d3-2)", {}},
                             {"(1d4-2)d6", {"(max(0,1d4-2))d6"}}}),
                         NamedByText());

// Something as another tool has it, and what it could mean in plain notation, by purpose.
struct ForeignForm {
  std::string typed;
  std::map<std::string, std::string> meanings;
};

ForeignForm draw_foreign_form() {
  const std::int64_t sides = draw_between(4, 12);
  const std::string dice = draw_number(2, 5) + draw_among({"d", "D"}) + std::to_string(sides);
  const std::int64_t number = draw_between(2, sides - 1);
  const std::string keep = draw_among({"", "kh2", "dl0"});
  const std::string label = draw_among({"", "[cold]", " [a>b]"});
  const std::string other = "1d" + draw_number(2, 20);
  // In a pattern, {0} is the dice, {1} a face, {2} a keep, {3} a label and {4} another die.
  const auto form = [&](const char* typed, std::map<std::string, std::string> meanings) {
    const auto filled = [&](const std::string& pattern) {
      return fmt::format(fmt::runtime(pattern), dice, number, keep, label, other);
    };
    for (auto& meaning : meanings) meaning.second = filled(meaning.second);
    return ForeignForm{filled(typed), meanings};
  };
  return draw_among({
      form("{0}r{2}{3}", {{"to repeat", "{0}rr<=1{2}"}, {"for once", "{0}ro<=1{2}"}}),
      form("{0}r{1}{2}", {{"to repeat", "{0}rr={1}{2}"}, {"for once", "{0}ro={1}{2}"}}),
      form("{0}r<{1}{2}", {{"to repeat", "{0}rr<={1}{2}"}, {"for once", "{0}ro<{1}{2}"}}),
      form("{0}x{2}{3}", {{"to explode", "{0}!{2}"}}),
      form("{0}x{1}", {{"to explode", "{0}!{1}"}, {"to multiply", "{0}*{1}"}}),
      form("{0}x={1}", {{"to explode", "{0}!{1}"}}),
      form("{0}x{4}", {{"to multiply", "{0}*{4}"}}),
      form("{0}{2} x {1}", {{"to multiply", "{0}{2}*{1}"}}),
      form("{0}{2}{3}>{1}", {{"to count", "{0}{2}cs>={1}"}, {"for the total", "({0}{2})>{1}"}}),
      form("{0}{3} <= {1}", {{"to count", "{0}cs<={1}"}, {"for the total", "({0})<={1}"}}),
      form("{0}ro<2>{1}f<2", {{"to count", "{0}ro<=2cs>={1}f<=2"}}),
      form("{0}<{4}", {{"for the total", "({0})<{4}"}}),
      form("{0}!={1}", {{"to explode", "{0}!{1}"}, {"to compare", "1-(({0})=={1})"}}),
      form("{0}kh2!", {{"for the order here", "{0}!kh2"}}),
      form("{0}{3}//{1}", {{"to divide and round down", "floor({0}/{1})"}}),
      form("{{{0},{4}}}kh1", {{"for the highest", "-min(-{0},-{4})"}}),
      form("{{{0}{3}, {4}}}dh", {{"for the lowest", "-max(-{0},-{4})"}}),
      form("1 ({0})", {{"to multiply", "{0}"}, {"for the dice alone", "{0}"}}),
      form("{1} ({0}+100)", {{"to multiply", "{1}*({0}+100)"}, {"for the dice alone", "{0}+100"}}),
  });
}

TEST(DiceRewrite, MeansWhatItsPurposeSays) {
  const auto rolled = [](const std::string& text) {
    return tally_text(play(*dice::make_game(text), kReferenceKernel, 1, {0, 100}));
  };
  check_property(400, [&] {
    const ForeignForm form = draw_foreign_form();
    // The last has the fault twice, and one rewrite must mend both.
    const auto context =
        fmt::runtime(draw_among({"{0}", "1d4+({0})", "max(2,{0})*3", "({0})+({0})"}));
    const std::string typed = fmt::format(context, form.typed);
    RC_LOG() << typed;
    const std::vector<dice::Rewrite> rewrites = rewrites_of(typed);
    RC_ASSERT(rewrites.size() == form.meanings.size());
    for (const dice::Rewrite& rewrite : rewrites) {
      RC_ASSERT(form.meanings.contains(rewrite.purpose));
      RC_ASSERT(rolled(rewrite.text) ==
                rolled(fmt::format(context, form.meanings.at(rewrite.purpose))));
    }
  });
}

TEST(DiceRewrite, IsAcceptedWhateverWasTyped) {
  int offered = 0;
  check_property(1500, [&] {
    std::string typed =
        draw_one_in(2) ? draw_foreign_form().typed : draw_term(ExpressionSize::small);
    for (auto slips = draw_between(1, 3); slips > 0; --slips) {
      const auto at =
          static_cast<std::size_t>(std::ssize(typed) - draw_between(0, std::ssize(typed)));
      typed.insert(at, draw_among({"r", "x", "!", "=", ">3", "<", "-1", "//", " ", "(2)",
                                   "/(1d2-1)", "kh", "f1", "[a]", "{", "}", ".1", "#b", "é"}));
    }
    RC_LOG() << typed;
    for (const dice::Rewrite& rewrite : rewrites_of(typed)) {
      ++offered;
      RC_ASSERT(is_accepted(rewrite.text));
    }
  });
  EXPECT_GT(offered, 150);
}

}  // namespace
}  // namespace dicesim::testing
