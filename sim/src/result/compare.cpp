#include "result/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "util/text.hpp"

namespace dicesim {
namespace {

std::string shown(const Json& value) {
  if (value.is_array()) return "a list of " + with_commas(value.size());
  if (value.is_object()) return "an object";
  return value.is_string() ? in_quotes(value.get<std::string>()) : plain_text(value);
}

bool equal_numbers(const Json& a, const Json& b, double tolerance, double scale) {
  if (a.is_number_integer() && b.is_number_integer()) return a.dump() == b.dump();
  const double x = a.get<double>();
  const double y = b.get<double>();
  return std::abs(x - y) <= tolerance * std::max({std::abs(x), std::abs(y), scale});
}

Difference inside(const std::string& step, Difference found) {
  const bool dot = !found.path.empty() && !found.path.starts_with('[');
  found.path = step + (dot ? "." : "") + found.path;
  return found;
}

}  // namespace

std::optional<Difference> find_difference(const Json& first, const Json& second, double tolerance,
                                          double scale) {
  if (first.is_object() && second.is_object()) {
    for (const auto& item : first.items()) {
      const auto other = second.find(item.key());
      if (other == second.end())
        return Difference{printable(item.key()), shown(item.value()), "missing"};
      if (auto found = find_difference(item.value(), *other, tolerance, scale)) {
        return inside(printable(item.key()), *found);
      }
    }
    return std::nullopt;
  }
  if (first.is_array() && second.is_array()) {
    for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
      if (auto found = find_difference(first[i], second[i], tolerance, scale)) {
        return inside(fmt::format("[{}]", i), *found);
      }
    }
    if (first.size() == second.size()) return std::nullopt;
  } else if (first.is_number() && second.is_number()
                 ? equal_numbers(first, second, tolerance, scale)
                 : first == second) {
    return std::nullopt;
  }
  return Difference{"", shown(first), shown(second)};
}

}  // namespace dicesim
