#include "games/script/states/amounts.hpp"

#include <cstdlib>

namespace dicesim::script {
namespace {

// With more results than this, the analyses would cost more than they are likely to save.
constexpr std::size_t kMostResultsAnalysed = 64;

constexpr std::size_t kDemandKinds = static_cast<std::size_t>(Demand::Kind::opaque) + 1;

using hidden::is_modest;

void add_amount(std::int64_t& amount, std::int64_t more) {
  if (__builtin_add_overflow(amount, more, &amount)) pass_64_bits();
}

}  // namespace

AmountExtractor::AmountExtractor(const Invocation& invocation, hidden::Secrets& secrets)
    : invocation_(invocation),
      secrets_(secrets),
      machine_(secrets.machine),
      analyses_(machine_.program().functions.size()),
      views_(invocation.shape().members.size()),
      demands_(views_.size()) {}

const SiteDemands& AmountExtractor::site_of(const Frame& frame, std::size_t result,
                                            Demand::Kind returned) {
  auto& analyses = analyses_[machine_.program().index_of(*frame.function)];
  if (analyses.empty()) analyses.resize(kDemandKinds + views_.size());
  std::vector<SiteDemands>& sites =
      analyses[returned == Demand::Kind::member ? kDemandKinds + result
                                                : static_cast<std::size_t>(returned)];
  if (sites.empty()) {
    const std::int16_t factor = returned == Demand::Kind::number ? 1 : 0;
    sites = find_demands(*frame.function, {returned, false, factor},
                         {result, invocation_.shape().members[result].name});
  }
  const bool is_early = secrets_.wait.is_early && &frame == &machine_.frames().back();
  static const SiteDemands kNoDemands;
  if (is_early && secrets_.wait.helper != 0) return kNoDemands;
  return sites[2 * frame.function->index_of(frame.at) + (is_early ? 0 : 1)];
}

// Whether every result is linear in this register, given the kind of value that it holds.
bool AmountExtractor::gather_demands(Register which, Demand::Kind kind) {
  for (std::size_t result = 0; result < views_.size(); ++result) {
    const auto& linear = views_[result].site->linear;
    const auto found =
        std::ranges::lower_bound(linear, which, {}, &std::pair<Register, Demand>::first);
    if (found == linear.end() || found->first != which) return false;
    demands_[result] = found->second;
    if (found->second.kind != kind && found->second.kind != Demand::Kind::unused) return false;
  }
  return true;
}

bool AmountExtractor::is_only_reference(const Value& list) {
  roots_ = list.items();
  secrets_.add_roots(roots_);
  hidden::for_each_held(secrets_, [&](const Frame& frame, Register which) {
    const Value& held = machine_.registers(frame)[which];
    if (&held != &list) roots_.push_back(held);
  });
  machine_.heap().spend(machine_.heap().reach(roots_).size() + roots_.size());
  return list.object->visit != machine_.heap().last_visit();
}

void AmountExtractor::extract_from(Value& value, std::span<std::int64_t> amounts) {
  std::int64_t size = value.number, sum = 0;
  if (value.is_number()) {
    if (!is_modest(size)) return;
    value = Value::integer(0);
  } else {
    if (value.object->frozen || value.object->mark != 0 || value.items().empty()) return;
    const bool summed = std::ranges::any_of(demands_, &Demand::summed);
    for (const Value item : value.items()) {
      if (!summed) break;
      if (!item.is_number() || !is_modest(item.number)) return;
      sum += item.number;
      if (!is_modest(sum)) return;
    }
    if (!is_only_reference(value)) return;
    for (const Object* object : machine_.heap().reach({&value, 1})) items_ += object->items.size();
    size = std::ssize(value.items());
    value.items().clear();
  }
  for (std::size_t result = 0; result < views_.size(); ++result) {
    const Demand& demand = demands_[result];
    add_amount(amounts[result],
               views_[result].factor * (demand.factor * size + demand.sum_factor * sum));
  }
}

std::span<const Value* const> AmountExtractor::extract(std::span<std::int64_t> amounts) {
  using Kind = Demand::Kind;
  extracted_.clear();
  if (views_.size() > kMostResultsAnalysed || invocation_.shape().is_coded()) return {};
  const Kind outermost = invocation_.shape().type == Type::integer ? Kind::number : Kind::member;
  for (View& view : views_) view = {outermost};
  items_ = 0;
  for (const Frame& frame : machine_.frames()) {
    for (std::size_t result = 0; result < views_.size(); ++result) {
      views_[result].site = &site_of(frame, result, views_[result].returned);
    }
    for (const auto& entry : views_[0].site->linear) {
      Value& value = machine_.registers(frame)[entry.first];
      if ((value.is_number() || value.is(Type::list)) &&
          gather_demands(entry.first, value.is_number() ? Kind::number : Kind::list)) {
        extract_from(value, amounts);
        extracted_.push_back(&value);
      }
    }
    for (View& view : views_) {
      const Demand callee = view.site->result;
      view.returned = callee.kind;
      if (callee.kind == Kind::number) view.factor *= callee.factor;
      if (callee.kind == Kind::list || std::abs(view.factor) > Demand::kMaxFactor) {
        view = {Kind::opaque};
      }
    }
  }
  most_items_ = std::max(most_items_, items_);
  return extracted_;
}

}  // namespace dicesim::script
