// A document as JSON text, in pieces, so that rows can be written as they are finished.
#pragma once

#include <cstdint>
#include <string>

#include "result/checksum.hpp"
#include "result/run_plan.hpp"

namespace dicesim {

inline constexpr int kFormatVersion = 1;

/// A row's members, but for its `variables` and `figures`, which older files lack, and its
/// histogram and exact pmf, which can be very long.
Json row_figures(const Row& row);

/// With the labels that its games computed, after those that the rules list.
Json stored_rules(const GameType& type, const Row& row);

/// "0.05"
std::string quantile_key(int percent);

struct RowText {
  std::string json;
  std::uint32_t checksum = 0;
};

RowText row_text(const Header& header, const Row& row);

/// Each function gives the next piece of the text.
class DocumentText {
 public:
  explicit DocumentText(RunPlan plan) : plan_(std::move(plan)), checksum_(plan_.header) {}
  [[nodiscard]] std::string begin() const;
  std::string row(const RowText& row);
  /// The rows that it wasn't given are listed as pending.
  [[nodiscard]] std::string end(bool complete) const;

 private:
  RunPlan plan_;
  Checksum checksum_;
  std::size_t rows_ = 0;
};

}  // namespace dicesim
