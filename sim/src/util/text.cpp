#include "util/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "util/fail.hpp"
#include "util/unicode.hpp"

namespace dicesim {
namespace {

// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    cost[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

// The bytes of the first character. A byte that isn't valid UTF-8 counts as one.
std::size_t character_bytes(std::string_view text) {
  return std::max<std::size_t>(utf8_length(text), 1);
}

bool is_printable(char32_t code) {
  const bool control = code < U' ' || (code >= 0x7F && code <= 0x9F);
  return !control && code != 0xFFFE && code != 0xFFFF;  // XML forbids these two
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string replace_all(std::string_view text, std::string_view old, std::string_view with) {
  std::string result;
  for (std::size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
    result.append(text.substr(0, at)).append(with);
    text.remove_prefix(at + old.size());
  }
  return result.append(text);
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = text.find(separator); at != std::string_view::npos;
       at = text.find(separator)) {
    pieces.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  return fmt::to_string(fmt::join(pieces, separator));
}

std::string listed(std::vector<std::string> pieces, std::string_view last_word) {
  if (pieces.size() < 2) return join(pieces, "");
  const std::string last = pieces.back();
  pieces.pop_back();
  return fmt::format("{} {} {}", join(pieces, ", "), last_word, last);
}

std::size_t utf8_length(std::string_view text) {
  std::string_view rest = text;
  return !rest.empty() && take_code_point(rest) ? text.size() - rest.size() : 0;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += code_point_width(take_code_point(text).value_or(U'?'));
  return width;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const char32_t code = take_code_point(text).value_or(U'?');
    append_code_point(safe, is_printable(code) ? code : U'?');
  }
  return safe;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 100;
  std::size_t end = 0;
  for (std::size_t shown = 0; shown < kLongest && end < text.size(); ++shown) {
    end += character_bytes(text.substr(end));
  }
  return fmt::format("'{}{}'", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string nearest_name(std::string_view typed, const std::vector<std::string>& names) {
  const std::string wanted = lower_case(typed.substr(0, 64));
  std::string nearest;
  std::size_t best = std::min<std::size_t>(3, wanted.size() / 2 + 1);
  for (const std::string& name : names) {
    const bool begins_it = wanted.size() >= 3 && name.starts_with(wanted);
    const std::size_t distance = begins_it ? 1 : edit_distance(wanted, lower_case(name));
    if (distance < best) {
      best = distance;
      nearest = name;
    }
  }
  return nearest;
}

std::size_t choose_name(const Message& what, std::string_view typed,
                        const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, lower_case(trim(typed)));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  const std::string nearest = nearest_name(typed, names);
  refuse("{} must be {}, not {}{}", what, listed(names, "or"), in_quotes(typed),
         nearest.empty() ? "" : fmt::format("; did you mean {}?", nearest));
}

}  // namespace dicesim
