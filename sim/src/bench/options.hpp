// The values of bench's options, as they are typed. Both throw InputError.
#pragma once

#include <string_view>

namespace dicesim::bench {

/// Seconds, from `90`, `90s`, `1.5m` or `2h`.
double parse_duration(std::string_view text);
/// A share, from `5%` or `0.05`.
double parse_tolerance(std::string_view text);

}  // namespace dicesim::bench
