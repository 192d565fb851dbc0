// What the dice tests share: random expressions, and names for cases.
#pragma once

#include <fmt/format.h>

#include <string>

#include "games/dice/formula.hpp"
#include "support/checks.hpp"
#include "support/property.hpp"
#include "util/text.hpp"

namespace dicesim::testing {

/// A case is named after its expression, whose signs become words.
inline std::string spelled_out(std::string_view expression) {
  constexpr std::string_view kSigns = "+-*/<>=!(),";
  constexpr const char* kWords[] = {"Plus",  "Minus", "Times", "Over",  "Below", "Above",
                                    "Equal", "Bang",  "Open",  "Close", "Comma"};
  std::string name = "Of";
  for (const char c : expression) {
    const std::size_t sign = kSigns.find(c);
    if (sign != std::string_view::npos) {
      name += kWords[sign];
    } else {
      name += is_letter(c) || is_digit(c) ? c : '_';
    }
  }
  return name;
}

/// For cases that are an expression, or have one as `text`. A long name is cut, and numbered.
struct NamedByText {
  template <class Case>
  std::string operator()(const ::testing::TestParamInfo<Case>& test) const {
    constexpr std::size_t kLongestName = 32;
    std::string name;
    if constexpr (requires { test.param.text; }) {
      name = spelled_out(test.param.text);
    } else {
      name = spelled_out(test.param);
    }
    if (name.size() <= kLongestName) return name;
    return fmt::format("{}_{}", name.substr(0, kLongestName), test.index);
  }
};

/// Small expressions have few enough rolls to list.
enum class ExpressionSize { small, ordinary };

inline std::string draw_number(std::int64_t low, std::int64_t high) {
  return std::to_string(draw_between(low, high));
}

inline std::string draw_condition(std::int64_t sides) {
  const std::string comparison = draw_among({"", "<", "<=", ">", ">="});
  return comparison + draw_number(1, sides);
}

/// What follows the sides of a term.
inline std::string draw_modifiers(std::int64_t sides, std::int64_t most_selected) {
  std::string text;
  if (draw_one_in(3)) {
    text += draw_among({"!", "!!", "!p"});
    if (draw_one_in(3)) text += draw_number(1, sides);
  } else {
    if (draw_one_in(3)) text += draw_among({"ro", "rr"});
    if (!text.empty()) text += draw_condition(sides);
    if (draw_one_in(5)) text += "min" + draw_number(1, sides);
    if (draw_one_in(5)) text += "max" + draw_number(1, sides);
  }
  if (draw_one_in(2)) {
    text += draw_among({"kh", "kl", "dh", "dl", "dh1dl"});
    text += draw_number(0, most_selected);
  }
  if (draw_one_in(4)) {
    text += "cs" + draw_condition(sides);
    if (draw_one_in(2)) text += "f" + draw_condition(sides);
  }
  return text;
}

inline std::string draw_term(ExpressionSize size) {
  const bool small = size == ExpressionSize::small;
  const std::int64_t sides =
      small ? draw_between(2, 4) : draw_among<std::int64_t>({2, 4, 6, 6, 10, 20, 130, 256, 300});
  std::string text = draw_one_in(6) ? "(1d3-1)" : draw_number(1, small ? 3 : 7);
  text += draw_one_in(8) ? "dF" : "d" + std::to_string(sides);
  return text + draw_modifiers(sides, 3);
}

/// Two operands under some operator.
inline std::string draw_operation(const std::string& left, const std::string& right) {
  const char* pattern = draw_among({"{}+{}", "{} -{}", "({})*{}", "({})/({})", "ceil(({})/({}))",
                                    "round(({})/({}))", "max({},{})", "min({},{})", "abs({} -{})",
                                    "-({})+{}", "(({})>={})", "(({})=={})", "(({})<{})"});
  return fmt::format(fmt::runtime(pattern), left, right);
}

inline bool is_accepted(const std::string& text) {
  return refusal([&] { dice::make_formula(text); }) == "accepted";
}

/// An expression that has a value. The property discards a draw that hasn't.
inline std::string draw_expression(ExpressionSize size) {
  const auto operand = [&] { return draw_one_in(6) ? draw_number(0, 9) : draw_term(size); };
  std::string text = operand();
  for (auto more = draw_between(0, size == ExpressionSize::small ? 1 : 2); more > 0; --more)
    text = draw_operation(text, operand());
  RC_PRE(is_accepted(text));
  RC_LOG() << text;
  return text;
}

}  // namespace dicesim::testing
