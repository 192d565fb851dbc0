#include "result/checksum.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/crc.hpp>

#include "core/rules_json.hpp"
#include "core/schema.hpp"
#include "result/joint.hpp"
#include "result/outcome_kinds.hpp"
#include "result/row.hpp"
#include "result/tally_json.hpp"

namespace dicesim {
namespace {

std::uint32_t crc(std::string_view text) {
  boost::crc_32_type sum;
  sum.process_bytes(text.data(), text.size());
  return sum.checksum();
}

}  // namespace

Checksum::Checksum(const Header& header)
    : value_(crc(fmt::format("{} {} {}", header.game->name(), header.seed, header.first_game))) {}

std::uint32_t Checksum::of_row(const GameType& type, const Json& rules, const Row& row,
                               std::string_view histogram) {
  std::uint32_t of_rules = 0;  // a sum, since tools that rewrite JSON may reorder members
  for (const auto& item : rules.items()) {
    // A newer rule that is off leaves an experiment's checksum as older releases had it.
    const Rule* rule = find_rule(type.rules(), item.key());
    if (rule != nullptr && rule->if_absent && json_of(*rule->if_absent) == item.value()) continue;
    of_rules += crc(item.key() + nlohmann::json(item.value()).dump());
  }
  std::string text =
      fmt::format("{} {} {} {}", of_rules, row.tally.min().game, row.tally.max().game, histogram);
  for (std::size_t i = 0; row.summary && i < row.counters.size(); ++i) {
    text += fmt::format(" {}", fmt::join(counter_totals(row, i), ","));
  }
  if (const Json more = tally_members(row.tally); !more.empty()) text += more.dump();
  if (row.joint) text += pairs_json(row.tally.pairs()).dump();
  if (row.is_conditional) text += fmt::format(" {}", row.tally.games());
  if (row.tally.is_real())
    text += fmt::format(" {} {}", row.tally.min().value, row.tally.max().value);
  return crc(text);
}

void Checksum::add_row(std::uint32_t row_checksum) {
  value_ = crc(fmt::format("{} {}", value_, row_checksum));
}

std::string Checksum::text() const { return fmt::format("{:08x}", value_); }

std::string histogram_text(const Tally& tally) {
  fmt::memory_buffer text;
  for (const Bin& bin : tally.histogram()) {
    fmt::format_to(fmt::appender(text), FMT_COMPILE("[{},{}],"),
                   outcome_digits(bin.value, tally.is_real()), bin.count);
  }
  return {text.data(), text.size() - std::min<std::size_t>(text.size(), 1)};
}

}  // namespace dicesim
