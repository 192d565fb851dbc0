#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "dicesim/core/diagnostic.hpp"

namespace dicesim {

/// digits × 10^exponent, exactly as it was typed. `digits` is 0 or doesn't end in 0.
struct Decimal {
  std::uint64_t digits = 0;
  int exponent = 0;
  bool too_long = false;  ///< It has more significant digits than 64 bits hold.

  /// Its value, if that is whole and fits.
  [[nodiscard]] std::optional<std::uint64_t> whole() const;
  [[nodiscard]] double value() const;
};

/// Reads `12`, `0.5`, `2.5e6`, `1_000`, `10k` or `5M`. There is no sign, `nan` or `inf`.
std::optional<Decimal> read_decimal(std::string_view text);

/// Reads a whole number from `low` to `high` in those forms, or refuses it as a value of `what`.
std::uint64_t parse_whole(const Message& what, std::string_view text, std::uint64_t low,
                          std::uint64_t high);

/// Whether the text is a number with thousands separators, such as `1,000,000`.
bool has_thousands_commas(std::string_view text);

}  // namespace dicesim
