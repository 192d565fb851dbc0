#include "report/report.hpp"

#include "util/assert.hpp"

namespace dicesim {

Paragraph paragraph_of(const std::vector<std::string>& sentences) {
  return {{sentences.begin(), sentences.end()}};
}

Paragraph warning_unless(bool complete) {
  return {{complete ? "" : "INCOMPLETE: the run stopped before its end."},
          Paragraph::Tone::warning};
}

void Report::add(Block block) {
  if (auto* cells = std::get_if<Cells>(&block)) {
    DICESIM_EXPECT(!blocks.empty() && std::holds_alternative<Table>(blocks.back()));
    std::get<Table>(blocks.back()).rows.push_back(std::move(*cells));
  } else if (auto* record = std::get_if<Record>(&block)) {
    DICESIM_EXPECT(!blocks.empty() && std::holds_alternative<Dataset>(blocks.back()));
    std::get<Dataset>(blocks.back()).records.push_back(std::move(*record));
  } else {
    blocks.push_back(std::move(block));
  }
}

}  // namespace dicesim
