// Experiments made again from their documents.
#pragma once

#include <optional>

#include "result/compare.hpp"
#include "result/reading.hpp"
#include "run/driver.hpp"

namespace dicesim {

using OnProgress = std::function<void(const Progress&)>;

/// Asks for these figures in the place of the document's own, unless there are none. Its rows get
/// them from solve_again().
void choose_figures(Document& document, const std::vector<std::string>& names);

/// Plays nothing, but gives each simulated row the figures of its tally, and the exact distribution
/// that a file leaves out. Throws RunError if it is stopped.
Document solve_again(Document document, Executor& executor, const OnProgress& on_progress);

struct Verification {
  std::optional<Difference> difference;  ///< The file's figure first, then the one found.
  RunReport report;
};

/// Plays the experiment again, and stops at the first row that differs.
Verification play_again(const StoredDocument& stored, Executor& executor,
                        const OnProgress& on_progress);

/// "differs at results[0].mean: 30 in the file, but 30.6 when it is run again"
std::string difference_text(const Difference& difference);

}  // namespace dicesim
