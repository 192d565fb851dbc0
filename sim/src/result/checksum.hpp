// The checksum covers what no other figure of a document vouches for: the seed, the rules and the
// tallies.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "dicesim/result/document.hpp"
#include "util/json.hpp"

namespace dicesim {

class Checksum {
 public:
  explicit Checksum(const Header& header);

  /// `rules` are as the file has them, and `histogram` is from histogram_text().
  static std::uint32_t of_row(const GameType& type, const Json& rules, const Row& row,
                              std::string_view histogram);
  void add_row(std::uint32_t row_checksum);
  [[nodiscard]] std::string text() const;

 private:
  std::uint32_t value_;
};

/// "[1,5],[2,7]"
std::string histogram_text(const Tally& tally);

}  // namespace dicesim
