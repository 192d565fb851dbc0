// The workers of any game that is a process. They play on its table; or, if that is null or the
// target has no vectors, on `settings.replay`, which gives so many `results`.
#pragma once

#include <memory>

#include "chain/kernel.hpp"

namespace dicesim::chain {

/// For a game that takes as long as this many dice do on a table.
CostHint cost_of(double dice, bool is_scalar_by_choice);

std::unique_ptr<Worker> make_worker(const std::shared_ptr<const Table>& table, std::size_t results,
                                    const KernelSettings& settings, Tallied tallied = {});

}  // namespace dicesim::chain
