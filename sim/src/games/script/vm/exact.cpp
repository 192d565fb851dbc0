#include "games/script/vm/exact.hpp"

#include <array>
#include <cmath>

namespace dicesim::script {
namespace {

// What an operation on Fractions costs, in instructions.
constexpr std::uint64_t kFractionWork = 100;

}  // namespace

mpq_class exact_value(Value value) {
  if (value.is(Type::fraction)) return {value.items()[0].number, value.items()[1].number};
  if (!value.is(Type::real)) return whole_number(value, "this");
  if (!std::isfinite(value.as_real())) fault("inf and nan have no exact value");
  return value.as_real();
}

std::int64_t whole_of(const mpz_class& number) {
  if (!number.fits_slong_p()) pass_64_bits();
  return number.get_si();
}

Value make_fraction(Heap& heap, const mpq_class& number) {
  heap.spend(kFractionWork);
  return heap.make(Type::fraction, std::array{Value::integer(whole_of(number.get_num())),
                                              Value::integer(whole_of(number.get_den()))});
}

mpz_class floor_of(const mpq_class& number) {
  mpz_class below;
  mpz_fdiv_q(below.get_mpz_t(), number.get_num_mpz_t(), number.get_den_mpz_t());
  return below;
}

mpz_class nearest_whole(const mpq_class& number) {
  mpz_class nearest = floor_of(number + mpq_class(1, 2));
  if (number.get_den() == 2 && nearest % 2 != 0) --nearest;
  return nearest;
}

mpq_class power_of_ten(std::int64_t exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, static_cast<std::uint64_t>(std::abs(exponent)));
  return exponent < 0 ? mpq_class(1, power) : mpq_class(power);
}

}  // namespace dicesim::script
