// A document as JSON text, in pieces, so that rows can be written as they are finished.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "dicesim/result/document.hpp"

namespace dicesim {

/// A row's members, but for its histogram and its exact pmf, which can be very long.
Json row_figures(const Row& row);

struct RowText {
  std::string json;
  std::uint32_t checksum = 0;
};

RowText row_text(const Row& row, Verb verb);

/// Covers what no other figure of a document vouches for: the seed, the rules and the tallies.
class Checksum {
 public:
  explicit Checksum(const Header& header);
  static std::uint32_t of_row(const Row& row);
  void add_row(std::uint32_t row_checksum);
  [[nodiscard]] std::string text() const;

 private:
  std::uint32_t value_;
};

/// Each function gives the next piece of the text.
class DocumentText {
 public:
  explicit DocumentText(const Header& header) : header_(header), checksum_(header) {}
  [[nodiscard]] std::string begin() const;
  std::string row(const RowText& row);
  /// `pending` holds JSON text.
  [[nodiscard]] std::string end(bool complete, const std::vector<std::string>& pending) const;

 private:
  const Header& header_;
  Checksum checksum_;
  bool first_row_ = true;
};

}  // namespace dicesim
