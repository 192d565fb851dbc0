// A row's games and its solver each meet floats and computed labels by themselves. These make them
// agree on what each outcome stands for.
#pragma once

#include "dicesim/result/document.hpp"
#include "util/json.hpp"

namespace dicesim {

/// The row gets the labels that either has, and is real if either is.
void agree_on_outcomes(Row& row);
/// The same, but that it leaves the tally as it is, so that more games may be added.
void take_exact_outcomes(Row& row);
/// For a row of numbers.
void make_real(Row& row);

/// An outcome as a file has it: a whole number or a float.
Json outcome_json(Outcome outcome, bool is_real);
Json outcome_json(const std::optional<Outcome>& outcome, bool is_real);
Outcome as_outcome(const Json& value, std::string_view what, bool is_real);
/// The same text, quickly.
std::string outcome_digits(Outcome outcome, bool is_real);

}  // namespace dicesim
