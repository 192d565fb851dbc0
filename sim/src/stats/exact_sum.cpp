// Every float is a whole number times a power of two, so a long enough fixed-point number holds any
// sum of them exactly (Kulisch's accumulator). This one covers only the powers that it has met, and
// leaves its carries in the limbs until it is read. Reading it is rare, and uses Boost's integers.

#include "dicesim/stats/exact_sum.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>
#include <cmath>

namespace dicesim {
namespace {

using BigInteger = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                 boost::multiprecision::et_off>;
__extension__ using TwoWords = unsigned __int128;

constexpr int kWordBits = 64;
// No sum of products of floats comes near this power of two, or has a longer text.
constexpr int kFarthestPower = 5000;

std::uint64_t high_word(TwoWords words) { return static_cast<std::uint64_t>(words >> 64U); }
std::uint64_t low_word(TwoWords words) { return static_cast<std::uint64_t>(words); }

}  // namespace

// ±digits × 2^exponent, where the digits are odd or 0.
struct ExactSum::Normal {
  BigInteger digits;
  int exponent = 0;
  bool is_negative = false;

  explicit Normal(const ExactSum& sum) {
    for (std::size_t at = sum.limbs_.size(); at-- > 0;)
      digits = digits * (BigInteger(1) << kWordBits) + BigInteger(sum.limbs_[at]);
    if (digits == 0) return;
    is_negative = digits < 0;
    digits = abs(digits);
    const auto zeros = lsb(digits);
    digits >>= zeros;
    exponent = kWordBits * sum.lowest_ + static_cast<int>(zeros);
  }

  [[nodiscard]] ExactSum to_sum() const {
    ExactSum sum;
    int power = exponent;
    for (BigInteger rest = digits; rest != 0; rest >>= kWordBits, power += kWordBits)
      sum.add_word(static_cast<std::uint64_t>(rest & ~std::uint64_t{0}), power, is_negative);
    return sum;
  }

  // The quotient, as a double and a power of two. Its last bit shows whether anything is left over,
  // so that it is rounded as the whole of it would be.
  [[nodiscard]] std::pair<double, int> over(const Normal& divisor) const {
    constexpr int kQuotientBits = 62;
    if (digits == 0) return {0, 0};
    const int shift =
        kQuotientBits + static_cast<int>(msb(divisor.digits)) - static_cast<int>(msb(digits));
    BigInteger quotient;
    BigInteger rest;
    divide_qr(digits << std::max(shift, 0), divisor.digits << std::max(-shift, 0), quotient, rest);
    const auto size =
        static_cast<double>(static_cast<std::uint64_t>(quotient) | (rest != 0 ? 1U : 0U));
    return {is_negative ? -size : size, exponent - divisor.exponent - shift};
  }
};

ExactSum::Term::Term(Outcome whole)
    : digits(whole < 0 ? 0 - static_cast<std::uint64_t>(whole) : static_cast<std::uint64_t>(whole)),
      is_negative(whole < 0) {}

ExactSum::Term::Term(double real) : is_negative(real < 0) {
  constexpr int kDigitBits = std::numeric_limits<double>::digits;
  digits = static_cast<std::uint64_t>(std::frexp(std::abs(real), &exponent) * 0x1p53);
  exponent -= kDigitBits;
}

ExactSum ExactSum::of(Term term) {
  ExactSum sum;
  sum.add(term);
  return sum;
}

void ExactSum::cover(int lowest, int highest) {
  if (limbs_.empty()) lowest_ = lowest;
  if (lowest < lowest_) {
    limbs_.insert(limbs_.begin(), static_cast<std::size_t>(lowest_ - lowest), 0);
    lowest_ = lowest;
  }
  const int needed = highest - lowest_ + 1;
  if (needed > std::ssize(limbs_)) limbs_.resize(static_cast<std::size_t>(needed));
}

void ExactSum::add_word(std::uint64_t word, int exponent, bool is_negative) {
  if (word == 0) return;
  const int within = (exponent % kWordBits + kWordBits) % kWordBits;
  const int limb = (exponent - within) / kWordBits;
  cover(limb, limb + 1);
  const TwoWords shifted = TwoWords{word} << static_cast<unsigned>(within);
  const auto at = static_cast<std::size_t>(limb - lowest_);
  limbs_[at] += is_negative ? -Limb{low_word(shifted)} : Limb{low_word(shifted)};
  limbs_[at + 1] += is_negative ? -Limb{high_word(shifted)} : Limb{high_word(shifted)};
}

void ExactSum::add_product(Term a, Term b, std::uint64_t count) {
  const TwoWords product = TwoWords{a.digits} * b.digits;
  int exponent = a.exponent + b.exponent;
  for (const std::uint64_t word : {low_word(product), high_word(product)}) {
    const TwoWords part = TwoWords{word} * count;
    add_word(low_word(part), exponent, a.is_negative != b.is_negative);
    exponent += kWordBits;
    add_word(high_word(part), exponent, a.is_negative != b.is_negative);
  }
}

void ExactSum::merge(const ExactSum& other) {
  if (other.limbs_.empty()) return;
  cover(other.lowest_, other.lowest_ + static_cast<int>(other.limbs_.size()) - 1);
  const auto first = static_cast<std::size_t>(other.lowest_ - lowest_);
  for (std::size_t at = 0; at < other.limbs_.size(); ++at) limbs_[first + at] += other.limbs_[at];
}

ExactSum operator*(const ExactSum& a, const ExactSum& b) {
  ExactSum::Normal product(a);
  const ExactSum::Normal factor(b);
  product.digits *= factor.digits;
  product.exponent += factor.exponent;
  product.is_negative = product.is_negative != factor.is_negative;
  return product.to_sum();
}

ExactSum operator-(ExactSum a, const ExactSum& b) {
  a.merge(b * ExactSum::of(Outcome{-1}));
  return a;
}

double ExactSum::over(const ExactSum& divisor) const {
  const auto [size, power] = Normal(*this).over(Normal(divisor));
  return std::ldexp(size, power);
}

// The quotient itself might overflow or underflow, where its root doesn't.
double ExactSum::root_over(const ExactSum& divisor) const {
  const auto [size, power] = Normal(*this).over(Normal(divisor));
  return std::ldexp(std::sqrt(std::ldexp(size, power % 2)), power / 2);
}

std::string ExactSum::text() const {
  const Normal normal(*this);
  std::string digits = normal.digits.str(0, std::ios_base::hex);
  for (char& digit : digits) digit = static_cast<char>(std::tolower(digit));
  return (normal.is_negative ? "-0x" : "0x") + digits + "p" + std::to_string(normal.exponent);
}

std::optional<ExactSum> ExactSum::parse(std::string_view text) {
  const std::size_t first = text.starts_with('-') ? 3 : 2;
  const std::size_t mark = text.find('p');
  if (mark == std::string_view::npos || text.size() > kFarthestPower) return std::nullopt;
  int power = 0;
  std::from_chars(text.data() + mark + 1, text.data() + text.size(), power);
  if (power < -kFarthestPower || power > kFarthestPower) return std::nullopt;
  ExactSum sum;
  for (std::size_t at = mark; at-- > first; power += 4) {
    std::uint64_t digit = 0;
    std::from_chars(text.data() + at, text.data() + at + 1, digit, 16);
    sum.add_word(digit, power, text.starts_with('-'));
  }
  return sum.text() == text ? std::optional(sum) : std::nullopt;
}

}  // namespace dicesim
