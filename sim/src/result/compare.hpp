#pragma once

#include <optional>
#include <string>

#include "util/json.hpp"

namespace dicesim {

/// Tools that rewrite JSON may round a number's last digit.
inline constexpr double kRewritingTolerance = 1e-14;
/// What an exact figure promises.
inline constexpr double kExactTolerance = 1e-9;

/// Where two values first differ, with both as text.
struct Difference {
  std::string path;
  std::string first;
  std::string second;
};

/// Members that only `second` has are ignored: a later version may have added them. Numbers that
/// aren't whole may differ by `tolerance`, relative to the larger of them and `scale`.
std::optional<Difference> find_difference(const Json& first, const Json& second,
                                          double tolerance = 0, double scale = 0);

}  // namespace dicesim
