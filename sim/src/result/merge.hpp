#pragma once

#include <string>
#include <vector>

#include "result/run_plan.hpp"

namespace dicesim {

struct MergePart {
  std::string name;
  Document document;
};

/// Joins runs over adjoining games, given in any order. Refuses overlaps, gaps and other
/// experiments. Only the rules and the tallies of the rows are right; solve_again() does the rest.
Document join_parts(std::vector<MergePart> parts, const Notify& note);

}  // namespace dicesim
