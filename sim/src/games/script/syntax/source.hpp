#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "dicesim/core/diagnostic.hpp"

namespace dicesim::script {

inline constexpr std::size_t kMaxScriptBytes = 1U << 20U;

/// A byte's offset in a script's decoded text.
using Position = std::uint32_t;

/// A script's text and name. Tokens and syntax trees point into it, so it never moves.
class Source {
 public:
  /// Decodes a file's bytes. Refuses one that is too long, or isn't text.
  Source(std::string_view name, std::string_view bytes);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  /// Where bytes that weren't valid have become U+FFFD, in order.
  [[nodiscard]] const std::vector<Position>& invalid_bytes() const { return invalid_; }
  /// Counted from 1.
  [[nodiscard]] std::size_t line_number(Position at) const;
  /// The whole line, without its indentation.
  [[nodiscard]] std::string_view line(Position at) const;

  [[nodiscard]] Place place(Position at) const;
  /// The message at its place, with the line and a caret as its excerpt.
  [[nodiscard]] Diagnostic point_at(Position at, const Message& message) const;
  /// Throws that as an InputError.
  [[noreturn]] void refuse_at(Position at, const Message& message) const;

 private:
  std::string name_;
  std::string text_;
  std::vector<Position> line_starts_, invalid_;
};

inline bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace dicesim::script
