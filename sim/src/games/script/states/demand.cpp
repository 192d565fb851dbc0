#include "games/script/states/demand.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <span>

#include "games/script/compile/flow.hpp"
#include "games/script/vm/builtins.hpp"

namespace dicesim::script {
namespace {

using Kind = Demand::Kind;
using DemandRow = std::vector<Demand>;

// Instructions times registers. In a larger function every value is taken to be opaque.
constexpr std::size_t kMaxDemandCells = 200'000;

constexpr Demand kOpaque{Kind::opaque};

Demand linear_demand(Kind kind, int factor, int sum_factor = 0, bool summed = false) {
  if (std::max(std::abs(factor), std::abs(sum_factor)) > Demand::kMaxFactor) return kOpaque;
  return {kind, summed, static_cast<std::int16_t>(factor), static_cast<std::int16_t>(sum_factor)};
}

bool adds_nothing(Demand demand) {
  return demand.kind <= Kind::list && demand.factor == 0 && demand.sum_factor == 0;
}

// The demand on an operand that goes, times `factor`, into a number with this demand.
Demand scaled(Demand result, std::int64_t factor) {
  if (result.kind > Kind::number || std::abs(factor) > Demand::kMaxFactor) return kOpaque;
  return linear_demand(Kind::number, result.factor * static_cast<int>(factor));
}

// For a value that has both uses. One that adds nothing must not also be copied, or it could grow
// past 64 bits unseen.
Demand both(Demand a, Demand b) {
  if (a.kind == Kind::unused || b.kind == Kind::unused) return a.kind == Kind::unused ? b : a;
  if (a.kind != b.kind || a.kind > Kind::list) return kOpaque;
  if (a.kind == Kind::number && (a.factor == 0 || b.factor == 0)) return kOpaque;
  return linear_demand(a.kind, a.factor + b.factor, a.sum_factor + b.sum_factor,
                       a.summed || b.summed);
}

// For a value that has one use or the other.
Demand joined_demand(Demand a, Demand b) {
  if (a.kind == Kind::unused) return adds_nothing(b) ? b : kOpaque;
  if (b.kind == Kind::unused) return adds_nothing(a) ? a : kOpaque;
  a.summed = b.summed = a.summed || b.summed;
  return a == b ? a : kOpaque;
}

class DemandFinder {
 public:
  DemandFinder(const Function& function, Demand returned, const WantedMember& member)
      : function_(function), returned_(returned), member_(member), before_(function.code.size()) {}

  std::vector<SiteDemands> find() {
    // First come the paths that return. Then come those that never do, with nothing demanded, so
    // that an endless loop's counters are dropped too.
    settle();
    for (std::optional<DemandRow>& row : before_) {
      if (!row) row.emplace(function_.registers);
    }
    settle();
    std::vector<SiteDemands> sites(2 * before_.size());
    const auto list_linear = [&](std::size_t at, Register except, SiteDemands& site) {
      function_.live.for_each(at, [&](Register which) {
        const Demand demand = (*before_[at])[which];
        if (which != except && demand.kind <= Kind::list) site.linear.emplace_back(which, demand);
      });
    };
    for (std::size_t at = 0; at < before_.size(); ++at) {
      const Instruction& in = function_.code[at];
      list_linear(at, kNoRegister, sites[2 * at]);
      if (!enters_frame(in.op) && in.op != Op::roll) continue;
      list_linear(at + 1, in.a, sites[2 * at + 1]);
      if (in.op != Op::resume) sites[2 * at + 1].result = (*before_[at + 1])[in.a];
    }
    return sites;
  }

 private:
  void settle() {
    for (bool changed = true; std::exchange(changed, false);) {
      for (std::size_t at = before_.size(); at-- > 0;) {
        std::optional<DemandRow> row = demands_before(at);
        if (!row) continue;
        // Joining with the last pass keeps the analysis moving one way, so that it ends.
        if (before_[at]) join_into(*row, *before_[at]);
        changed = changed || row != before_[at];
        before_[at] = std::move(row);
      }
    }
  }

  static void join_into(DemandRow& row, const DemandRow& other) {
    std::ranges::transform(row, other, row.begin(), joined_demand);
  }

  // A failed assert has no result, so it needn't agree with the path on which it holds. In a game
  // without prints, all that comes before the failure is the loading of its message. Returning None
  // where a result is wanted is a failure too.
  [[nodiscard]] bool ends_in_failure(std::size_t at) const {
    const Instruction& in = function_.code[at];
    if (in.op == Op::fail || (in.op == Op::begin_print && in.flag)) return true;
    return (returned_.kind == Kind::number || returned_.kind == Kind::member) &&
           in.op == Op::load && static_cast<Type>(in.detail) == Type::none &&
           function_.code[at + 1].op == Op::return_value && function_.code[at + 1].b == in.a;
  }

  [[nodiscard]] std::optional<DemandRow> demands_before(std::size_t at) const {
    const Instruction& in = function_.code[at];
    std::optional<DemandRow> row;
    if (in.op == Op::return_value) {
      row.emplace(function_.registers)[in.b] = returned_;
      return row;
    }
    Demand result;
    for_each_successor(function_, at, [&](std::size_t next, bool jumping) {
      if (!before_[next] || ends_in_failure(next)) return;
      DemandRow after = *before_[next];
      if (in.a != kNoRegister) result = after[in.a];
      for_each_written(in, jumping, [&](Register which) { after[which] = {}; });
      if (row) join_into(after, *row);
      row = std::move(after);
    });
    if (!row && before_[at]) row.emplace(function_.registers);
    if (row) add_uses(at, result, *row);
    return row;
  }

  void add_uses(std::size_t at, Demand result, DemandRow& row) const {
    const Instruction& in = function_.code[at];
    const auto use = [&](Register which, Demand demand) { row[which] = both(row[which], demand); };
    const auto builtin = builtin_of(in);
    const bool measured = result.kind <= Kind::number;
    if (in.op == Op::move) {
      // A list may be renamed, but not given a second name.
      const bool shared = result.kind == Kind::list && function_.live.has(at + 1, in.b);
      use(in.b, shared ? kOpaque : result);
    } else if (in.op == Op::add && result.kind == Kind::list && in.a == in.b) {
      use(in.b, result);
      use(in.c, kOpaque);
    } else if (in.op == Op::add || in.op == Op::subtract) {
      use(in.b, scaled(result, 1));
      use(in.c, scaled(result, in.op == Op::add ? 1 : -1));
    } else if (in.op == Op::add_number || in.op == Op::subtract_number) {
      use(in.b, scaled(result, 1));
    } else if (in.op == Op::multiply_number && result.factor != 0) {
      use(in.b, scaled(result, in.n));
    } else if (in.op == Op::length && measured) {
      use(in.b, linear_demand(Kind::list, result.factor));
    } else if (in.op == Op::builtin && builtin == Builtin::sum && in.c == kNoRegister && measured) {
      use(in.b, linear_demand(Kind::list, 0, result.factor, true));
    } else if (in.op == Op::builtin && builtin == Builtin::negate) {
      use(in.b, scaled(result, -1));
    } else if (in.op == Op::builtin && builtin == Builtin::append) {
      use(in.b, {Kind::list});
      use(in.c, kOpaque);
    } else if (in.op != Op::check_bound && !uses_members(at, result, row)) {
      for_each_read(in, [&](Register which) { row[which] = kOpaque; });
    }
  }

  // The members that aren't this result add nothing to it.
  bool uses_members(std::size_t at, Demand result, DemandRow& row) const {
    const Instruction& in = function_.code[at];
    if (in.op != Op::make || (result.kind != Kind::member && result.kind != Kind::unused)) {
      return false;
    }
    const auto keys = function_.literal_keys.find(at);
    const bool keyed = keys != function_.literal_keys.end();
    if (!keyed && static_cast<Type>(in.detail) != Type::tuple) return false;
    std::size_t wanted = keyed ? 0 : member_.position;
    for (std::size_t pair = 0; keyed && pair < keys->second.size(); ++pair) {
      if (keys->second[pair] == member_.key) wanted = 2 * pair + 1;
    }
    for (std::size_t part = 0; part < static_cast<std::size_t>(in.n); ++part) {
      const int factor = result.kind == Kind::member && part == wanted ? 1 : 0;
      Demand& demand = row[in.b + part];
      demand = keyed && part % 2 == 0 ? kOpaque : both(demand, linear_demand(Kind::number, factor));
    }
    return true;
  }

  const Function& function_;
  Demand returned_;
  const WantedMember& member_;
  std::vector<std::optional<DemandRow>>
      before_;  // none where no return has yet been seen to follow
};

}  // namespace

std::vector<SiteDemands> find_demands(const Function& function, Demand returned,
                                      const WantedMember& member) {
  if (function.code.size() * function.registers > kMaxDemandCells) {
    return std::vector<SiteDemands>(2 * function.code.size());
  }
  return DemandFinder(function, returned, member).find();
}

}  // namespace dicesim::script
