#pragma once

#include "chain/distribution.hpp"

namespace dicesim::chain {

/// The distribution of a total with any amounts at all. Games go round the chain's cycles until
/// about `tail` of the probability is left in them.
Distribution sparse_walk(const MarkovChain& chain, const Components& components, Amounts amounts,
                         double tail, WorkBudget& budget);

}  // namespace dicesim::chain
