// Outcomes in groups, for display only.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "dicesim/result/document.hpp"

namespace dicesim {

struct Group {
  Outcome low = 0;
  Outcome high = 0;
  // On an axis.
  double middle = 0;
  double width = 1;
};

/// The share of the games that had each outcome.
std::vector<Chance> simulated_chances(const Row& row);
/// Empty if it isn't known.
std::vector<Chance> exact_chances(const Row& row);
/// The first of those two that the row has.
std::vector<Chance> main_chances(const Row& row);

/// The simulated and the exact distribution of each row: an outcome that is possible has its place,
/// whether or not it came up.
std::vector<std::vector<Chance>> all_chances(std::span<const Row> rows);

/// At most about `most` groups of one round width. Thin tails are left out if that helps.
std::vector<Group> even_groups(const std::vector<std::vector<Chance>>& distributions,
                               std::size_t most);

/// The same for floats. A few values have a group each. Otherwise a group may end just short of a
/// round number, on an outcome that no histogram has.
std::vector<Group> real_groups(const std::vector<std::vector<Chance>>& distributions,
                               std::size_t most);
/// Every outcome by itself if there are few; otherwise even groups, and one for each tail.
std::vector<Group> table_groups(const std::vector<std::vector<Chance>>& distributions,
                                std::size_t most, bool is_real);
/// "7", "10..19", ">= 90", "0.5 to <0.6"
std::string group_text(Group group, bool is_real);
/// From the lowest outcome to the highest, without tails of up to this chance.
Group extent(const std::vector<std::vector<Chance>>& distributions, double tail);
/// Less than this on either side is a thin tail.
inline constexpr double kThinTail = 5e-4;

/// If some of the rows are real and some are whole, copies that are all real. Otherwise none.
std::vector<Row> as_real_rows(std::span<const Row> rows);

/// At most so many of them, in their order.
std::vector<Chance> likeliest_chances(std::vector<Chance> chances, std::size_t most);

/// The chance in each of the groups, which rise and don't overlap.
std::vector<double> chance_by_group(std::span<const Chance> distribution,
                                    const std::vector<Group>& groups);

}  // namespace dicesim
