// What other tools write, where this notation doesn't read it or tools disagree. Each function
// names the form at the scanner's place, and offers a rewrite for each thing that it could mean.
#pragma once

#include "games/dice/scanner.hpp"

namespace dicesim::dice {

/// These return if what comes next is no form that they know.
void refuse_foreign_operand(const Scanner& in);
void refuse_foreign_sides(const Scanner& in);
/// `term` is where the dice term begins, and `pool` is what has been read of it.
void refuse_foreign_modifier(const Scanner& in, std::size_t term, const Pool& pool);

/// At `!=` straight after the sides.
[[noreturn]] void refuse_explode_or_compare(const Scanner& in, std::size_t term, const Pool& pool);
/// At the minus sign of `4dF!-1`.
[[noreturn]] void refuse_face_or_subtraction(const Scanner& in);
/// At a comparison straight after a term that keeps several dice, whose sides begin at `sides`.
[[noreturn]] void refuse_count_or_total(const Scanner& in, const Node& term, std::size_t sides);
/// At `//`.
[[noreturn]] void refuse_double_slash(const Scanner& in);
/// At anything that can't follow the operand that ended at `operand_end`.
[[noreturn]] void refuse_leftover(const Scanner& in, std::size_t operand_end);

}  // namespace dicesim::dice
