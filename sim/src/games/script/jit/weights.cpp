// The parts of random.choices(), as vm/natives/chance.cpp defines them.

#include "games/script/jit/translator.hpp"

namespace dicesim::script::jit {
namespace {

constexpr std::int64_t kMostWeightsScanned = 24;

}  // namespace

void Translator::running_weights(const Operand& sequence, const Operand& options) {
  const Items weights = items_of(sequence);
  const bool are_whole = weights.type.types == kIntegers;
  if (!are_whole && weights.type.types != kReals) return;
  out_.require(out_.compare("eq", weights.size, options.bits));
  const Operand zero = are_whole ? GameWriter::whole(0) : out_.real(Term::real(0));
  const Term total = out_.variable(zero.bits);
  const auto so_far = [&] { return GameWriter::typed(zero.type, out_.get(kWord, total), {}); };
  const auto add = [&](const Term& at) {
    const Operand weight = weights.at(at), before = so_far();
    out_.require(order_of(Operator::greater_equal, weight, zero));
    out_.set(total,
             are_whole
                 ? checked("add", before.bits, weight.bits)
                 : out_.real(out_.op("fadd", out_.real_of(before), out_.real_of(weight))).bits);
    return so_far();
  };
  const Operand ends = gathered(Type::tuple, {zero.type, weights.size, weights.known_size, add});
  out_.require(
      out_.both(order_of(Operator::greater, so_far(), zero), is_finite(out_.real_of(so_far()))));
  give(ends);
}

// The totals never fall, so the index is the number of them that the point has passed.
void Translator::weighted_index(const Operand& totals, const Operand& point) {
  Items ends = items_of(totals);
  const bool is_whole = point.type.is_within(kWholeTypes);
  const auto count_passed = [&] {
    const Term passed = out_.variable(0);
    ends.size = out_.op("sub", ends.size, 1);
    for_each_item(ends, [&](const Operand& end, const Term&) {
      const TypeSet wanted = is_whole ? kWholeTypes : kWholeOrReal;
      out_.require(out_.is(end, wanted));
      const Term has_passed = order_of(Operator::less_equal, end.as(wanted), point);
      out_.set(passed, out_.op("add", out_.get(kWord, passed), out_.boolean(has_passed).bits));
    });
    give(GameWriter::whole(out_.get(kWord, passed)));
  };
  if (!ends.type.may_be(type_set(Type::fraction)))
    out_.when(out_.compare("ule", ends.size, kMostWeightsScanned), count_passed);
}

}  // namespace dicesim::script::jit
