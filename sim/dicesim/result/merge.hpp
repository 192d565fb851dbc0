#pragma once

#include <string>
#include <vector>

#include "dicesim/result/document.hpp"

namespace dicesim {

struct Part {
  std::string name;
  Document document;
};

struct Merged {
  Document document;  ///< Its rows have tallies, but no summaries or exact figures.
  std::vector<std::string> notes;
};

/// Joins runs over adjoining games, given in any order. Refuses overlaps, gaps and other
/// experiments.
Merged merge(std::vector<Part> parts);

}  // namespace dicesim
