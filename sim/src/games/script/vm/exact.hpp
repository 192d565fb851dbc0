// A script's numbers as GMP's, for the steps that must be exact.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <string_view>

#include "games/script/vm/heap.hpp"

namespace dicesim::script {

/// Of a numeric value. inf and nan are faults.
mpq_class exact_value(Value value);
/// These two are faults beyond 64 bits.
std::int64_t whole_of(const mpz_class& number);
Value make_fraction(Heap& heap, const mpq_class& number);

/// What Fraction() makes of a string, or nothing where it raises an error.
std::optional<mpq_class> fraction_written(std::string_view text);

mpz_class floor_of(const mpq_class& number);
/// A tie goes to the even one.
mpz_class nearest_whole(const mpq_class& number);
mpq_class power_of_ten(std::int64_t exponent);

double nearest_real(const mpq_class& number);
double nearest_root(const mpq_class& number);

}  // namespace dicesim::script
