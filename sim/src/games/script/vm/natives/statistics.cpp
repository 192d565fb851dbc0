// The functions of `statistics` that work exactly, and round once. library/statistics.py has the
// rest.

#include <fmt/format.h>

#include <cmath>

#include "games/script/vm/containers.hpp"
#include "games/script/vm/exact.hpp"
#include "games/script/vm/natives/natives.hpp"
#include "games/script/vm/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::script::natives {
namespace {

// What adding an item costs, in instructions.
constexpr std::uint64_t kExactSumWork = 50;

class ExactSums {
 public:
  ExactSums(Heap& heap, Value data, std::int64_t least_count) : heap_(heap) {
    for_each_item(heap, data, Order::any, [&](Value item) { include(item); });
    if (count_ < least_count) {
      fault(fmt::format("this needs at least {}",
                        counted(static_cast<std::uint64_t>(least_count), "number")));
    }
  }

  [[nodiscard]] mpq_class mean() const { return sum_ / count_; }
  [[nodiscard]] mpq_class variance(std::int64_t lost_freedom) const {
    return (squares_ - sum_ * sum_ / count_) / (count_ - lost_freedom);
  }

  // In the type of the data. Whole numbers give a float if they must.
  [[nodiscard]] Value like_data(const mpq_class& number) const {
    if (type_ == Type::fraction) return make_fraction(heap_, number);
    if (type_ == Type::integer && number.get_den() == 1) {
      return Value::integer(whole_of(number.get_num()));
    }
    const double real = nearest_real(number);
    if (std::isinf(real)) fault("this is too large for a float");
    return Value::real(real);
  }

 private:
  void include(Value item) {
    heap_.spend(kExactSumWork);
    if (!std::isfinite(real_of(item, "each item"))) {
      leave_subset("statistics takes no inf or nan in scripts");
    }
    if (!item.is_number() && type_ != Type::real) type_ = item.type;
    const mpq_class number = exact_value(item);
    sum_ += number;
    squares_ += number * number;
    ++count_;
  }

  Heap& heap_;
  mpq_class sum_, squares_;
  std::int64_t count_ = 0;
  Type type_ = Type::integer;
};

}  // namespace

Value mean(Heap& heap, Value data) {
  const ExactSums sums(heap, data, 1);
  return sums.like_data(sums.mean());
}

Value pvariance(Heap& heap, Value data) {
  const ExactSums sums(heap, data, 1);
  return sums.like_data(sums.variance(0));
}

Value variance(Heap& heap, Value data) {
  const ExactSums sums(heap, data, 2);
  return sums.like_data(sums.variance(1));
}

Value pstdev(Heap& heap, Value data) {
  return Value::real(nearest_root(ExactSums(heap, data, 1).variance(0)));
}

Value stdev(Heap& heap, Value data) {
  return Value::real(nearest_root(ExactSums(heap, data, 2).variance(1)));
}

}  // namespace dicesim::script::natives
