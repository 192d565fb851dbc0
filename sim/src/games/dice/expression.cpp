#include "games/dice/expression.hpp"

#include <utility>

#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::dice {
namespace {

Wide floor_divide(Wide a, Wide b) { return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); }

}  // namespace

std::string plain_notation(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kPlain[] = {
      {"\u00A0", " "}, {"\u2009", " "}, {"\u202F", " "}, {"\uFEFF", ""},  {"−", "-"},
      {"–", "-"},      {"—", "-"},      {"\u2010", "-"}, {"\u2011", "-"}, {"×", "*"},
      {"÷", "/"},      {"≤", "<="},     {"≥", ">="},     {"≠", " != "}};
  std::string plain(text);
  std::ranges::replace_if(plain, is_space, ' ');
  for (const auto& [fancy, ascii] : kPlain) plain = replace_all(plain, fancy, ascii);
  return printable(trim(plain));
}

Wide apply_wide(Op op, Wide a, Wide b) {
  switch (op) {
    case Op::negate: return -b;
    case Op::abs: return b < 0 ? -b : b;
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide:
    case Op::floor: return floor_divide(a, b);
    case Op::ceil: return -floor_divide(-a, b);
    case Op::round: return floor_divide(2 * a + b, 2 * b);
    case Op::min: return std::min(a, b);
    case Op::max: return std::max(a, b);
    case Op::less: return a < b ? 1 : 0;
    case Op::at_most: return a <= b ? 1 : 0;
    case Op::greater: return a > b ? 1 : 0;
    case Op::at_least: return a >= b ? 1 : 0;
    case Op::equal: return a == b ? 1 : 0;
    case Op::unequal: return a != b ? 1 : 0;
    case Op::constant:
    case Op::dice: break;
  }
  throw std::logic_error("a constant or a dice term is not an operator");
}

Value apply(Op op, Value a, Value b) {
  if (is_division(op) && b == 0) fail("it divides by 0");
  return checked(apply_wide(op, a, b));
}

Value checked(Wide total) {
  if (total < kLowest || total > kHighest) fail("its explosions take it past 64 signed bits");
  return static_cast<Value>(total);
}

}  // namespace dicesim::dice
