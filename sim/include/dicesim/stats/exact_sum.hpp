#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dicesim/stats/outcome.hpp"

namespace dicesim {

/// A sum of floats that is never rounded, and so is the same in any order.
class ExactSum {
 public:
  /// A whole number or a finite float, as ±digits × 2^exponent.
  struct Term {
    // NOLINTBEGIN(google-explicit-constructor): so that a number can be added as it is
    Term(Outcome whole);
    Term(double real);
    // NOLINTEND(google-explicit-constructor)

    std::uint64_t digits = 0;
    int exponent = 0;
    bool is_negative = false;
  };

  void add(Term term, std::uint64_t count = 1) { add_product(term, Outcome{1}, count); }
  void add_product(Term a, Term b, std::uint64_t count = 1);
  void merge(const ExactSum& other);

  /// In hexadecimal, with an odd number before the power of two: "-0x1bp-3". Equal sums have equal
  /// texts, and parse() takes no other.
  [[nodiscard]] std::string text() const;
  static std::optional<ExactSum> parse(std::string_view text);

  friend ExactSum operator*(const ExactSum& a, const ExactSum& b);
  friend ExactSum operator-(ExactSum a, const ExactSum& b);
  /// The nearest double to a quotient, or nearly that to its square root. The divisor is above 0.
  [[nodiscard]] double over(const ExactSum& divisor) const;
  [[nodiscard]] double root_over(const ExactSum& divisor) const;

  /// The sum of one term.
  static ExactSum of(Term term);

 private:
  __extension__ using Limb = __int128;
  struct Normal;

  void add_word(std::uint64_t word, int exponent, bool is_negative);
  void cover(int lowest, int highest);

  // Each stands for 64 bits, and has room for the carries of 2^63 additions.
  std::vector<Limb> limbs_;
  int lowest_ = 0;  // limbs_[0] counts in units of 2^(64 × this)
};

}  // namespace dicesim
